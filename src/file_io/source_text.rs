//! The text of a file, and errors with a position in it.

use std::{fmt::Display, path::Path};

use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::{FileError, TextPosition};

/// The text of one file, with the name that its errors report.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SourceText {
    /// Not stored, as it can be a path on the user's machine.
    #[serde(skip)]
    name: String,
    text: String,
}

impl SourceText {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// Decodes UTF-8, or UTF-16 with a byte-order mark, and normalizes line endings to `\n`.
    pub fn decode(path: &Path, bytes: &[u8]) -> Self {
        let (mut text, ..) = encoding_rs::UTF_8.decode(bytes);
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        Self::new(path.display().to_string(), text)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Parses the text as RON. A `&str` in the result can be passed to
    /// [`Self::error_at_substring`].
    pub fn parse_ron<'a, T: Deserialize<'a>>(&'a self) -> Result<T, FileError> {
        if self.text.trim().is_empty() {
            return Err(self.create_error("the file is empty"));
        }
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(&self.text).map_err(|error| {
            let start = error.span.start;
            self.create_error(error.code)
                .with_position(Some(TextPosition { line: start.line, column: start.col }))
        })
    }

    /// Returns an error without a position.
    pub fn create_error(&self, cause: impl Display) -> FileError {
        FileError::new(&self.name, cause)
    }

    /// Returns an error at the byte `offset`, or without a position if that is out of range.
    pub fn error_at_offset(&self, offset: usize, cause: impl Display) -> FileError {
        self.create_error(cause).with_position(self.text.get(..offset).map(compute_end_position))
    }

    /// Returns an error at `substring`: a slice of this text, or a copy of a string literal in it.
    pub fn error_at_substring(&self, substring: &str, cause: impl Display) -> FileError {
        let offset = (substring.as_ptr().addr().checked_sub(self.text.as_ptr().addr()))
            .filter(|&offset| offset <= self.text.len())
            .or_else(|| self.text.find(&format!("\"{substring}\"")).map(|quote| quote + 1));
        self.error_at_offset(offset.unwrap_or(usize::MAX), cause)
    }
}

fn compute_end_position(text: &str) -> TextPosition {
    TextPosition {
        line: 1 + text.matches('\n').count(),
        column: 1 + text.chars().rev().take_while(|&character| character != '\n').count(),
    }
}
