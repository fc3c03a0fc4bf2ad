//! Writes reports to standard output and errors to standard error.
//!
//! Both can quote untrusted files, so terminal control characters are replaced or escaped.

use std::{
    fmt::{self, Display},
    io::{self, BufWriter, Write},
    process::ExitCode,
};

use serde::Serialize;

use crate::{file_io::is_terminal_control, launch::GraphicsPreset};

/// Prints `error` to standard error, and returns the exit code of a failed command.
pub fn report_error(error: impl Display) -> ExitCode {
    // A failure to write to standard error cannot be reported anywhere.
    _ = writeln!(io::stderr(), "error: {}", replace_terminal_controls(error));
    ExitCode::FAILURE
}

/// Replaces each terminal control character in `text` with U+FFFD, except for line breaks.
pub fn replace_terminal_controls(text: impl Display) -> String {
    let is_replaced = |character: char| is_terminal_control(character) && character != '\n';
    text.to_string().replace(is_replaced, "\u{fffd}")
}

#[derive(Debug, thiserror::Error)]
#[error("cannot print: {0}")]
pub struct OutputError(#[from] io::Error);

impl OutputError {
    /// Whether the reader closed the pipe, as `| head` does.
    pub fn is_broken_pipe(&self) -> bool {
        self.0.kind() == io::ErrorKind::BrokenPipe
    }
}

/// Prints reports to standard output: with `Serialize` if `json`, otherwise with `Display`.
#[derive(Clone, Copy)]
pub struct ReportPrinter {
    pub json: bool,
}

impl ReportPrinter {
    pub fn print_report(self, report: &(impl Serialize + Display)) -> Result<(), OutputError> {
        let mut writer = BufWriter::new(io::stdout().lock());
        if self.json {
            let mut serializer =
                serde_json::Serializer::with_formatter(&mut writer, ControlEscapingFormatter);
            report.serialize(&mut serializer).map_err(io::Error::from)?;
            writeln!(writer)?;
        } else {
            write!(writer, "{}", replace_terminal_controls(report))?;
        }
        Ok(writer.flush()?)
    }
}

/// Also escapes the terminal control characters that JSON allows in strings, such as U+009B.
struct ControlEscapingFormatter;

impl serde_json::ser::Formatter for ControlEscapingFormatter {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        let mut start = 0;
        for (index, character) in fragment.char_indices() {
            if is_terminal_control(character) {
                write!(writer, "{}\\u{:04x}", &fragment[start..index], u32::from(character))?;
                start = index + character.len_utf8();
            }
        }
        writer.write_all(&fragment.as_bytes()[start..])
    }
}

/// The result of `play --benchmark`.
#[derive(Serialize)]
pub struct FrameRateReport {
    pub fps: f64,
    pub preset: GraphicsPreset,
    /// The name of the graphics adapter.
    pub adapter: String,
}

impl Display for FrameRateReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { fps, preset, adapter } = self;
        writeln!(f, "{fps} frames a second with {preset:?} graphics on {adapter}")
    }
}
