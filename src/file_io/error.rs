//! The error type for files, and the sanitizing of file contents that an error quotes.

use std::fmt::{self, Display};

/// A cause is truncated to this length, because it may quote an arbitrarily long line.
const MAX_CAUSE_CHARS: usize = 400;
const MAX_EXCERPT_CHARS: usize = 40;

/// A line and a column, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextPosition {
    pub line: usize,
    pub column: usize,
}

/// Prints as `file:line:column: cause`, which editors and terminals display as a link.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub file: String,
    pub position: Option<TextPosition>,
    pub cause: String,
}

impl FileError {
    pub fn new(file: impl Display, cause: impl Display) -> Self {
        let cause = truncate_with_ellipsis(&cause.to_string(), MAX_CAUSE_CHARS);
        Self {
            file: truncate_with_ellipsis(&file.to_string(), MAX_CAUSE_CHARS),
            position: None,
            cause,
        }
    }

    pub fn with_position(self, position: Option<TextPosition>) -> Self {
        Self { position, ..self }
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", to_printable(&self.file))?;
        if let Some(TextPosition { line, column }) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", to_printable(&self.cause))
    }
}

/// Returns `text` in backticks, truncated to `MAX_EXCERPT_CHARS`.
pub fn quote_excerpt(text: &str) -> String {
    format!("`{}`", truncate_with_ellipsis(text, MAX_EXCERPT_CHARS))
}

/// Whether `character` is a control code or a bidirectional override, which terminals interpret.
pub fn is_terminal_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Returns a user's `text` as one line, with U+FFFD in place of each terminal control.
pub fn to_printable(text: &str) -> String {
    text.replace(is_terminal_control, "\u{fffd}")
}

fn truncate_with_ellipsis(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
