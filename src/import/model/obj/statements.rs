//! The lexical layer of OBJ and MTL: statements, comments and line continuations.

use std::borrow::Cow;

/// Both fields are slices of the file's text, so errors can compute their position.
#[derive(Clone, Copy)]
pub(super) struct Statement<'a> {
    pub keyword: &'a str,
    /// Everything after `keyword`, including any comment and continuation lines.
    arguments: &'a str,
}

/// Skips blank lines and comment lines.
pub(super) fn iter_statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            // Concatenated files have byte-order marks inside, and DOS files end with Ctrl+Z.
            rest = rest.trim_start_matches(|character: char| {
                character.is_whitespace() || matches!(character, '\u{feff}' | '\u{1a}' | '\0')
            });
            let (line, remainder) = rest.split_at(find_statement_end(rest));
            rest = remainder;
            if line.is_empty() {
                return None;
            }
            let length = line.bytes().position(|byte| is_separator(byte) || byte == b'#');
            let (keyword, arguments) = line.split_at(length.unwrap_or(line.len()));
            if !keyword.is_empty() {
                return Some(Statement { keyword, arguments });
            }
        }
    })
}

fn find_statement_end(text: &str) -> usize {
    let mut start = 0;
    while let Some(length) = text[start..].find('\n') {
        let line = &text[start..start + length];
        if !line.trim_ascii_end().ends_with('\\') || line.contains('#') {
            return start + length;
        }
        start += length + 1;
    }
    text.len()
}

fn is_separator(byte: u8) -> bool {
    byte <= b' ' || byte == b'\\'
}

impl<'a> Statement<'a> {
    /// The arguments before any comment, for statements that hold no name or path.
    pub fn iter_words(self) -> impl Iterator<Item = &'a str> {
        let mut rest = self.arguments;
        std::iter::from_fn(move || {
            rest = &rest[rest.bytes().position(|byte| !is_separator(byte))?..];
            let length = rest.bytes().position(|byte| is_separator(byte) || byte == b'#');
            let (word, remainder) = rest.split_at(length.unwrap_or(rest.len()));
            rest = remainder;
            Some(word).filter(|word| !word.is_empty())
        })
    }

    /// The arguments as one name or path. `#` starts a comment only after whitespace, and not in
    /// names such as `Material #25` and `Paint #ff8800`.
    pub fn parse_text(self) -> Cow<'a, str> {
        let text = self.arguments;
        let comment = text.match_indices('#').find(|&(offset, _)| {
            let word = text[offset + 1..].split([' ', '\t', '.', '_', '#']).next();
            let is_number = word.filter(|word| !word.is_empty()).is_some_and(|word| {
                word.starts_with(|character: char| character.is_ascii_digit())
                    || word.bytes().all(|byte| byte.is_ascii_hexdigit())
            });
            text[..offset].ends_with(char::is_whitespace) && !is_number
        });
        let text = &text[..comment.map_or(text.len(), |(offset, _)| offset)];
        if !text.contains('\n') {
            return text.trim().into();
        }
        let lines: Vec<_> =
            text.lines().map(|line| line.trim().trim_end_matches('\\').trim_end()).collect();
        lines.join(" ").trim().to_owned().into()
    }
}
