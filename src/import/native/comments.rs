//! Carries the comments of a map file over to its newly formatted text.
//!
//! A field or list item whose value is unchanged keeps its text. A changed one keeps its comments.
//! The comments of a removed one move to the next that remains, so none is lost.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

const INDENT: &str = "    ";

#[derive(Clone, Copy, PartialEq, Eq)]
enum RonTokenKind {
    Whitespace,
    Comment,
    String,
    OpenBracket,
    CloseBracket,
    Comma,
    Other,
}

#[derive(Clone, Copy)]
struct RonToken<'a> {
    kind: RonTokenKind,
    text: &'a str,
}

/// The tokens up to an opening bracket, the entries inside it, and the tokens from its end on.
struct RonContainer<'a> {
    head: &'a [RonToken<'a>],
    entries: Vec<RonEntry<'a>>,
    /// The comments after the last entry.
    final_comments: Vec<&'a str>,
    tail: &'a [RonToken<'a>],
}

/// A field of the map, or an item of a list.
struct RonEntry<'a> {
    comments_above: Vec<&'a str>,
    body: &'a [RonToken<'a>],
    /// The comments on the line on which the body ends.
    comments_after: Vec<&'a str>,
}

/// Returns `new_text` with the comments of `old_text`. Both are valid map files.
pub(super) fn merge_comments(old_text: &str, new_text: &str) -> String {
    let old_tokens = tokenize(old_text);
    let new_tokens = tokenize(new_text);
    match RonContainer::parse(&old_tokens, "(").zip(RonContainer::parse(&new_tokens, "(")) {
        Some((old, new)) => merge_containers(&old, &new, 1),
        None => new_text.to_owned(),
    }
}

fn merge_containers(old: &RonContainer, new: &RonContainer, depth: usize) -> String {
    let indent = INDENT.repeat(depth);
    let matches = match_entries(&old.entries, &new.entries);
    let mut is_kept = vec![false; old.entries.len()];
    for &index in matches.iter().flatten() {
        is_kept[index] = true;
    }
    let mut text = concat_tokens(old.head) + "\n";
    let push_comments = |text: &mut String, comments: &[&str]| {
        text.extend(comments.iter().map(|comment| format!("{indent}{comment}\n")));
    };
    let list_removed_comments = |end: usize| {
        let start = is_kept[..end].iter().rposition(|&is_kept| is_kept).map_or(0, |last| last + 1);
        old.entries[start..end].iter().flat_map(RonEntry::iter_comments).collect::<Vec<_>>()
    };
    for (new_entry, old_index) in new.entries.iter().zip(matches) {
        let Some(old_index) = old_index else {
            text += &format!("{indent}{},\n", concat_tokens(new_entry.body));
            continue;
        };
        let old_entry = &old.entries[old_index];
        let (body, displaced_comments) = merge_bodies(old_entry, new_entry, depth);
        push_comments(&mut text, &list_removed_comments(old_index));
        push_comments(&mut text, &old_entry.comments_above);
        push_comments(&mut text, &displaced_comments);
        text += &format!("{indent}{body},");
        text.extend(old_entry.comments_after.iter().map(|comment| format!(" {comment}")));
        text.push('\n');
    }
    push_comments(&mut text, &list_removed_comments(old.entries.len()));
    push_comments(&mut text, &old.final_comments);
    text + &INDENT.repeat(depth - 1) + &concat_tokens(old.tail)
}

/// Returns the entry's text, and the comments from inside the old body that it no longer holds.
fn merge_bodies<'a>(old: &RonEntry<'a>, new: &RonEntry, depth: usize) -> (String, Vec<&'a str>) {
    if old.to_value() == new.to_value() {
        return (concat_tokens(old.body), Vec::new());
    }
    match old.parse_list().zip(new.parse_list()) {
        Some((old, new)) if depth == 1 => (merge_containers(&old, &new, depth + 1), Vec::new()),
        _ => (concat_tokens(new.body), list_comments(old.body).collect()),
    }
}

/// Returns for each new entry the index of the old one that it continues: one with the same
/// value, or else the same key, or else for a row the same index.
fn match_entries<'a>(old: &[RonEntry<'a>], new: &[RonEntry<'a>]) -> Vec<Option<usize>> {
    let mut matches = vec![None; new.len()];
    let mut is_matched = vec![false; old.len()];
    let passes: [fn(usize, &RonEntry) -> String; 3] = [
        |index, entry| format!("{index} {}", entry.to_value()),
        |index, entry| if entry.is_string() { index.to_string() } else { entry.to_value() },
        |_, entry| entry.to_key(),
    ];
    // Rows that were added or removed shift the others, so then values count before indices.
    let is_shifted = old.len() != new.len();
    let shifted_pass: fn(usize, &RonEntry) -> String = |_, entry| entry.to_value();
    for get_key in is_shifted.then_some(shifted_pass).into_iter().chain(passes) {
        let mut candidates = FxHashMap::<String, VecDeque<usize>>::default();
        for (index, entry) in old.iter().enumerate().filter(|&(index, _)| !is_matched[index]) {
            candidates.entry(get_key(index, entry)).or_default().push_back(index);
        }
        for (index, entry) in new.iter().enumerate() {
            if matches[index].is_none()
                && let Some(indices) = candidates.get_mut(&get_key(index, entry))
                && let Some(old_index) = indices.pop_front()
            {
                matches[index] = Some(old_index);
                is_matched[old_index] = true;
            }
        }
    }
    matches
}

impl<'a> RonContainer<'a> {
    /// Splits `tokens` at the first outermost bracket that is one of `brackets`.
    fn parse(tokens: &'a [RonToken<'a>], brackets: &str) -> Option<Self> {
        let mut depth = 0;
        let mut depths = tokens.iter().enumerate().map(|(index, token)| {
            depth -= i32::from(token.kind == RonTokenKind::CloseBracket);
            let token_depth = depth;
            depth += i32::from(token.kind == RonTokenKind::OpenBracket);
            (index, token, token_depth)
        });
        let (open_index, ..) = depths.find(|(_, token, depth)| {
            *depth == 0 && token.kind == RonTokenKind::OpenBracket && brackets.contains(token.text)
        })?;
        let head = &tokens[..=open_index];
        let mut container =
            Self { head, entries: Vec::new(), final_comments: Vec::new(), tail: &[] };
        let mut start = open_index + 1;
        for (index, token, depth) in depths {
            if depth == 0 || (depth == 1 && token.kind == RonTokenKind::Comma) {
                container.push_segment(&tokens[start..index]);
                start = index + 1;
            }
            if depth == 0 {
                container.tail = &tokens[index..];
                return Some(container);
            }
        }
        None
    }

    /// Adds the tokens between two commas.
    fn push_segment(&mut self, mut tokens: &'a [RonToken<'a>]) {
        let find_line_end = |tokens: &[RonToken]| {
            let ends_line = |token: &RonToken| {
                token.is_code()
                    || (token.kind == RonTokenKind::Whitespace && token.text.contains('\n'))
            };
            tokens.iter().position(ends_line).unwrap_or(tokens.len())
        };
        if let Some(previous) =
            self.entries.last_mut().filter(|last| last.comments_after.is_empty())
        {
            let (same_line, rest) = tokens.split_at(find_line_end(tokens));
            previous.comments_after.extend(list_comments(same_line));
            tokens = rest;
        }
        let start = tokens.iter().position(RonToken::is_code).unwrap_or(tokens.len());
        self.final_comments.extend(list_comments(&tokens[..start]));
        let Some(last) = tokens.iter().rposition(RonToken::is_code) else { return };
        let after = &tokens[last + 1..];
        let (same_line, below) = after.split_at(find_line_end(after));
        self.entries.push(RonEntry {
            comments_above: std::mem::replace(
                &mut self.final_comments,
                list_comments(below).collect(),
            ),
            body: &tokens[start..=last],
            comments_after: list_comments(same_line).collect(),
        });
    }
}

impl<'a> RonEntry<'a> {
    /// Returns the body without comments, commas and spacing, also inside strings.
    fn to_value(&self) -> String {
        let is_padded = self.is_string() || self.body[0].text == "rows";
        let parts = self.body.iter().filter(|token| token.is_code());
        let parts = parts.filter(|token| token.kind != RonTokenKind::Comma).map(|token| token.text);
        let words = parts.flat_map(|text| text.split(move |c| is_padded && (c == ' ' || c == '"')));
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// Returns a field's name, a legend's key, or the first value of an item, such as its `at`.
    fn to_key(&self) -> String {
        let token_count = if self.body[0].kind == RonTokenKind::OpenBracket { 4 } else { 1 };
        let code = self.body.iter().filter(|token| token.is_code());
        code.take(token_count).map(|token| token.text).collect()
    }

    fn is_string(&self) -> bool {
        matches!(self.body, [RonToken { kind: RonTokenKind::String, .. }])
    }

    /// Returns the items of a field of the form `name: [...]` or `name: {...}`.
    fn parse_list(&self) -> Option<RonContainer<'a>> {
        RonContainer::parse(self.body, "[{")
    }

    fn iter_comments(&self) -> impl Iterator<Item = &'a str> {
        let above = self.comments_above.iter().copied();
        above.chain(list_comments(self.body)).chain(self.comments_after.iter().copied())
    }
}

impl RonToken<'_> {
    fn is_code(&self) -> bool {
        !matches!(self.kind, RonTokenKind::Whitespace | RonTokenKind::Comment)
    }
}

fn list_comments<'a>(tokens: &[RonToken<'a>]) -> impl Iterator<Item = &'a str> {
    tokens.iter().filter(|token| token.kind == RonTokenKind::Comment).map(|token| token.text)
}

fn concat_tokens(tokens: &[RonToken]) -> String {
    tokens.iter().map(|token| token.text).collect()
}

fn tokenize(mut text: &str) -> Vec<RonToken<'_>> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let find_end = |is_part: fn(char) -> bool| text.find(|next| !is_part(next));
        let (kind, length) = match first {
            '(' | '[' | '{' => (RonTokenKind::OpenBracket, Some(1)),
            ')' | ']' | '}' => (RonTokenKind::CloseBracket, Some(1)),
            ',' => (RonTokenKind::Comma, Some(1)),
            '"' => (RonTokenKind::String, find_string_end(text)),
            'r' if let Some(end) = find_raw_string_end(text) => (RonTokenKind::String, Some(end)),
            _ if text.starts_with("//") => (RonTokenKind::Comment, text.find('\n')),
            _ if text.starts_with("/*") => (RonTokenKind::Comment, find_block_comment_end(text)),
            _ if first.is_whitespace() => (RonTokenKind::Whitespace, find_end(char::is_whitespace)),
            _ if is_word_part(first) => (RonTokenKind::Other, find_end(is_word_part)),
            _ => (RonTokenKind::Other, Some(first.len_utf8())),
        };
        let (token_text, rest) = text.split_at(length.unwrap_or(text.len()));
        tokens.push(RonToken { kind, text: token_text });
        text = rest;
    }
    tokens
}

fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.' | '-')
}

fn find_string_end(text: &str) -> Option<usize> {
    let mut is_escaped = true;
    let closing_index = text.bytes().position(|byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    closing_index.map(|index| index + 1)
}

fn find_raw_string_end(text: &str) -> Option<usize> {
    let after_hashes = text[1..].trim_start_matches('#');
    let terminator = format!("\"{}", &text[1..text.len() - after_hashes.len()]);
    let content = after_hashes.strip_prefix('"')?;
    Some(text.len() - content.len() + content.find(&terminator)? + terminator.len())
}

/// Block comments nest.
fn find_block_comment_end(text: &str) -> Option<usize> {
    let mut depth = 0;
    let mut index = 0;
    loop {
        match text.as_bytes().get(index..index + 2)? {
            b"/*" => depth += 1,
            b"*/" => depth -= 1,
            _ => {
                index += 1;
                continue;
            }
        }
        index += 2;
        if depth == 0 {
            return Some(index);
        }
    }
}
