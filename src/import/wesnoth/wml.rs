//! Parses WML, Wesnoth's markup language, into a tree of tags. Macros are recorded, not expanded.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::file_io::{FileError, SourceText, quote_excerpt};

const MAX_DEPTH: usize = 100;
/// `#ifdef` treats every other symbol as defined, which selects the normal difficulty.
const UNDEFINED_SYMBOLS: [&str; 6] =
    ["EASY", "HARD", "NIGHTMARE", "EDITOR", "DEBUG_MODE", "__UNUSED__"];

#[derive(Default)]
pub(super) struct WmlDocument<'a> {
    pub root: WmlTag<'a>,
    /// The body of each `#define`, by its name.
    pub definitions: FxHashMap<&'a str, &'a str>,
    /// Whether a branch of an `#ifdef` or a similar directive had to be chosen.
    pub has_conditionals: bool,
}

/// Every `&str` is a slice of the source, and so gives an error its position.
#[derive(Default)]
pub(super) struct WmlTag<'a> {
    pub name: &'a str,
    /// Whether it was opened as `[+name]`, which extends the previous tag of that name.
    pub is_amendment: bool,
    pub attributes: Vec<WmlAttribute<'a>>,
    pub children: Vec<WmlTag<'a>>,
    /// The text between the braces of each macro call.
    pub macro_calls: Vec<&'a str>,
}

pub(super) struct WmlAttribute<'a> {
    pub key: &'a str,
    pub value: Cow<'a, str>,
}

impl<'a> WmlTag<'a> {
    /// The last assignment to `key`, unless its value is blank.
    pub fn get_attribute(&self, key: &str) -> Option<&WmlAttribute<'a>> {
        let attribute = self.attributes.iter().rfind(|attribute| attribute.key == key)?;
        (!attribute.value.trim().is_empty()).then_some(attribute)
    }

    pub fn get_value(&self, key: &str) -> Option<&str> {
        Some(self.get_attribute(key)?.value.trim())
    }

    /// Merges each `[+name]` into the last sibling before it of that name.
    fn merge_amendments(&mut self) {
        let mut last_indices: FxHashMap<&str, usize> = FxHashMap::default();
        for mut child in std::mem::take(&mut self.children) {
            match last_indices.get(child.name).filter(|_| child.is_amendment) {
                Some(&index) => {
                    let original = &mut self.children[index];
                    original.attributes.append(&mut child.attributes);
                    original.children.append(&mut child.children);
                    original.macro_calls.append(&mut child.macro_calls);
                }
                None => {
                    last_indices.insert(child.name, self.children.len());
                    self.children.push(child);
                }
            }
        }
        for child in &mut self.children {
            child.merge_amendments();
        }
    }
}

/// Whether `text` is WML, as opposed to a bare grid of terrain codes.
pub(super) fn is_wml(text: &str) -> bool {
    let prefixes = ["[", "map_data", "map_file"];
    text.lines().any(|line| prefixes.iter().any(|prefix| line.trim_start().starts_with(prefix)))
}

pub(super) fn parse_document(source: &SourceText) -> Result<WmlDocument<'_>, FileError> {
    let mut parser =
        WmlParser { source, remainder: source.text(), document: WmlDocument::default() };
    let mut root = WmlTag::default();
    parser.parse_content(&mut root, 0)?;
    root.merge_amendments();
    Ok(WmlDocument { root, ..parser.document })
}

struct WmlParser<'a> {
    source: &'a SourceText,
    remainder: &'a str,
    document: WmlDocument<'a>,
}

impl<'a> WmlParser<'a> {
    /// Parses up to and including the closing tag of `tag`. `depth` is 0 for the root.
    fn parse_content(&mut self, tag: &mut WmlTag<'a>, depth: usize) -> Result<(), FileError> {
        loop {
            self.remainder = self.remainder.trim_start();
            match self.remainder.bytes().next() {
                None if depth == 0 => return Ok(()),
                None => {
                    let cause = format!("the tag {} is not closed", quote_excerpt(tag.name));
                    return Err(self.source.error_at_substring(tag.name, cause));
                }
                Some(b'#') => self.parse_directive()?,
                Some(b'{') => tag.macro_calls.push(self.parse_macro_call()?),
                Some(b'[') => {
                    let name = self.take_delimited("[", "]")?.trim();
                    match name.strip_prefix('/') {
                        None => tag.children.push(self.parse_tag(name, depth + 1)?),
                        Some(name) if depth > 0 && name == tag.name => return Ok(()),
                        // A macro may have opened it.
                        Some(_) if !tag.macro_calls.is_empty() => {}
                        Some(name) => {
                            let cause = format!("{} is not the open tag", quote_excerpt(name));
                            return Err(self.source.error_at_substring(name, cause));
                        }
                    }
                }
                Some(_) => self.parse_assignment(tag)?,
            }
        }
    }

    fn parse_tag(&mut self, name: &'a str, depth: usize) -> Result<WmlTag<'a>, FileError> {
        if depth > MAX_DEPTH {
            let cause = format!("tags are nested more than {MAX_DEPTH} deep");
            return Err(self.source.error_at_substring(name, cause));
        }
        let mut tag = WmlTag {
            name: name.trim_start_matches('+'),
            is_amendment: name.starts_with('+'),
            ..WmlTag::default()
        };
        self.parse_content(&mut tag, depth)?;
        Ok(tag)
    }

    /// Parses `key=value` or `x,y=1,2`.
    fn parse_assignment(&mut self, tag: &mut WmlTag<'a>) -> Result<(), FileError> {
        let keys = self.take_until(&['=', '\n']);
        if !self.skip_prefix("=") {
            let cause = format!("expected a tag or `key=value`, but found {}", quote_excerpt(keys));
            return Err(self.source.error_at_substring(keys, cause));
        }
        let value = self.parse_value()?;
        if !keys.contains(',') {
            tag.attributes.push(WmlAttribute { key: keys.trim(), value });
            return Ok(());
        }
        let mut values = value.splitn(keys.split(',').count(), ',');
        for key in keys.split(',').map(str::trim) {
            let value = values.next().unwrap_or_default().to_owned().into();
            tag.attributes.push(WmlAttribute { key, value });
        }
        Ok(())
    }

    /// Concatenates the quoted, raw and bare parts of a value. A `+` continues it on the next line.
    fn parse_value(&mut self) -> Result<Cow<'a, str>, FileError> {
        let mut value = Cow::Borrowed("");
        let mut is_continued = false;
        loop {
            self.remainder = self.remainder.trim_start_matches([' ', '\t']);
            let start = self.remainder;
            let part = match start.bytes().next() {
                Some(b'\n') if is_continued => {
                    self.take_bytes(1);
                    continue;
                }
                Some(b'#') if is_continued => {
                    self.parse_directive()?;
                    continue;
                }
                None | Some(b'\n' | b'#') => return Ok(value),
                Some(b'+') => {
                    self.take_bytes(1);
                    is_continued = true;
                    continue;
                }
                Some(b'"') => self.take_delimited("\"", "\"")?,
                Some(b'<') if start.starts_with("<<") => self.take_delimited("<<", ">>")?,
                Some(b'<') => self.take_bytes(1),
                Some(b'{') => {
                    self.parse_macro_call()?;
                    &start[..start.len() - self.remainder.len()]
                }
                Some(_) => match self.take_until(&['\n', '#', '+', '"', '<', '{']).trim_end() {
                    // The marker of a translatable string.
                    "_" => "",
                    text => text,
                },
            };
            is_continued = false;
            value += part;
        }
    }

    /// Returns the text between the braces, which may hold other calls, strings and comments.
    fn parse_macro_call(&mut self) -> Result<&'a str, FileError> {
        let start = self.remainder;
        let mut depth = 0usize;
        loop {
            self.take_until(&['{', '}', '"', '<', '#']);
            match self.remainder.bytes().next() {
                None => {
                    return Err(self.source.error_at_substring(start, "this `{` is not closed"));
                }
                Some(b'"') => self.take_delimited("\"", "\"")?,
                Some(b'<') if self.remainder.starts_with("<<") => {
                    self.take_delimited("<<", ">>")?
                }
                Some(b'#') => self.take_until(&['\n']),
                Some(symbol) => {
                    depth = depth + usize::from(symbol == b'{') - usize::from(symbol == b'}');
                    self.take_bytes(1)
                }
            };
            if depth == 0 {
                return Ok(&start[1..start.len() - self.remainder.len() - 1]);
            }
        }
    }

    /// Parses a comment or a preprocessor directive.
    fn parse_directive(&mut self) -> Result<(), FileError> {
        let line = self.take_until(&['\n']);
        let mut words = line.split_whitespace();
        let directive = words.next().unwrap_or_default();
        let argument = words.next().unwrap_or_default();
        let is_active = match directive {
            "#define" => {
                let (body, remainder) =
                    (self.remainder.split_once("#enddef")).ok_or_else(|| {
                        self.source.error_at_substring(line, "this `#define` has no `#enddef`")
                    })?;
                self.document.definitions.insert(argument, body);
                self.remainder = remainder;
                return Ok(());
            }
            "#ifdef" => !UNDEFINED_SYMBOLS.contains(&argument),
            "#ifndef" => UNDEFINED_SYMBOLS.contains(&argument),
            "#ifhave" => true,
            "#ifnver" => words.next().is_some_and(is_upper_bound),
            "#ifver" => !words.next().is_some_and(is_upper_bound),
            "#ifnhave" | "#else" => false,
            _ => return Ok(()),
        };
        self.document.has_conditionals = true;
        if is_active { Ok(()) } else { self.skip_branch(line) }
    }

    /// Skips to the end of the `#else` or `#endif` line that matches `directive`.
    fn skip_branch(&mut self, directive: &str) -> Result<(), FileError> {
        let mut depth = 0usize;
        while self.skip_prefix("\n") {
            match self.take_until(&['\n']).split_whitespace().next().unwrap_or_default() {
                "#ifdef" | "#ifndef" | "#ifhave" | "#ifnhave" | "#ifver" | "#ifnver" => depth += 1,
                "#else" | "#endif" if depth == 0 => return Ok(()),
                "#endif" => depth -= 1,
                _ => {}
            }
        }
        Err(self.source.error_at_substring(directive, "this directive has no `#endif`"))
    }

    /// The remainder starts with `open`. Returns the text between that and `close`.
    fn take_delimited(&mut self, open: &str, close: &str) -> Result<&'a str, FileError> {
        let start = self.remainder;
        let (content, remainder) = start[open.len()..].split_once(close).ok_or_else(|| {
            self.source.error_at_substring(start, format!("this `{open}` is not closed"))
        })?;
        self.remainder = remainder;
        Ok(content)
    }

    fn take_until(&mut self, terminators: &[char]) -> &'a str {
        self.take_bytes(self.remainder.find(terminators).unwrap_or(self.remainder.len()))
    }

    fn take_bytes(&mut self, count: usize) -> &'a str {
        let (taken, remainder) = self.remainder.split_at(count);
        self.remainder = remainder;
        taken
    }

    fn skip_prefix(&mut self, prefix: &str) -> bool {
        let is_present = self.remainder.starts_with(prefix);
        if is_present {
            self.take_bytes(prefix.len());
        }
        is_present
    }
}

/// Whether the `operator` of an `#ifver` is false for the newest version of Wesnoth.
fn is_upper_bound(operator: &str) -> bool {
    operator.starts_with(['<', '='])
}
