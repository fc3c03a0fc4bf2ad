//! A pull parser over XML elements, whose errors have a line and a column.

use std::{borrow::Cow, fmt::Display, str::FromStr};

use glam::DVec2;
use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};

use crate::{
    file_io::{FileError, SourceText, quote_excerpt},
    import::tiled::{limits::MAX_DEPTH, model::ShortText},
};

pub(super) struct Cursor<'a> {
    source: &'a SourceText,
    reader: Reader<&'a [u8]>,
    /// The number of open elements.
    depth: usize,
}

/// A start tag.
pub(super) struct Element<'a> {
    source: &'a SourceText,
    tag: BytesStart<'a>,
    /// In bytes from the start of `source`.
    offset: usize,
    /// 1 for the root.
    depth: usize,
}

pub(super) enum XmlNode<'a> {
    Element(Element<'a>),
    Text(Cow<'a, str>),
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a SourceText) -> Self {
        let mut reader = Reader::from_str(source.text());
        reader.config_mut().expand_empty_elements = true;
        Self { source, reader, depth: 0 }
    }

    /// `None` if the text has no element.
    pub fn read_root(&mut self) -> Result<Option<Element<'a>>, FileError> {
        while let Some(node) = self.read_node(0)? {
            if let XmlNode::Element(root) = node {
                return Ok(Some(root));
            }
        }
        Ok(None)
    }

    /// The next child of `parent`. Skips whatever is unread of the previous child.
    pub fn next_node(&mut self, parent: &Element) -> Result<Option<XmlNode<'a>>, FileError> {
        self.read_node(parent.depth)
    }

    /// Like [`Self::next_node`], but also skips text.
    pub fn next_child(&mut self, parent: &Element) -> Result<Option<Element<'a>>, FileError> {
        while let Some(node) = self.next_node(parent)? {
            if let XmlNode::Element(child) = node {
                return Ok(Some(child));
            }
        }
        Ok(None)
    }

    /// The text directly inside `parent`.
    pub fn read_text(&mut self, parent: &Element) -> Result<String, FileError> {
        let mut text = String::new();
        while let Some(node) = self.next_node(parent)? {
            if let XmlNode::Text(part) = node {
                text += &part;
            }
        }
        Ok(text)
    }

    fn read_node(&mut self, parent_depth: usize) -> Result<Option<XmlNode<'a>>, FileError> {
        let source = self.source;
        while self.depth >= parent_depth {
            let offset = self.reader.buffer_position() as usize;
            let is_child = self.depth == parent_depth;
            match self.reader.read_event().map_err(|error| source.error_at_offset(offset, error))? {
                Event::Start(_) if self.depth == MAX_DEPTH => {
                    let cause = format!("elements are nested more than {MAX_DEPTH} deep");
                    return Err(source.error_at_offset(offset, cause));
                }
                Event::Start(tag) => {
                    self.depth += 1;
                    if is_child {
                        let element = Element { source, tag, offset, depth: self.depth };
                        return Ok(Some(XmlNode::Element(element)));
                    }
                }
                Event::End(_) => self.depth = self.depth.saturating_sub(1),
                Event::Text(text) if is_child => return Ok(Some(XmlNode::Text(text.into_inner()))),
                Event::CData(text) if is_child => {
                    return Ok(Some(XmlNode::Text(text.into_inner())));
                }
                Event::GeneralRef(_) if is_child => {
                    let end = self.reader.buffer_position() as usize;
                    let text = unescape(source.text().get(offset..end).unwrap_or_default())
                        .map_err(|error| source.error_at_offset(offset, error))?;
                    return Ok(Some(XmlNode::Text(text)));
                }
                Event::Eof if self.depth == 0 => break,
                Event::Eof => return Err(source.error_at_offset(offset, "the file is truncated")),
                _ => {}
            }
        }
        Ok(None)
    }
}

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.tag.name().0
    }

    pub fn error(&self, cause: impl Display) -> FileError {
        self.source.error_at_offset(self.offset, cause)
    }

    /// The attribute `name`, or an empty string if it is absent.
    pub fn get_text(&self, name: &str) -> Result<Cow<'_, str>, FileError> {
        let Some(attribute) =
            self.tag.try_get_attribute(name).map_err(|error| self.error(error))?
        else {
            return Ok(Cow::Borrowed(""));
        };
        attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| self.error(error))
    }

    pub fn get_short_text(&self, name: &str) -> Result<Option<ShortText>, FileError> {
        Ok(ShortText::new(&self.get_text(name)?))
    }

    /// Tiled 1.9 writes `class`, and every other version `type`.
    pub fn get_class(&self) -> Result<Option<ShortText>, FileError> {
        Ok(self.get_short_text("type")?.or(self.get_short_text("class")?))
    }

    /// `None` if the attribute `name` is absent or empty.
    pub fn get_number<T: FromStr>(&self, name: &str) -> Result<Option<T>, FileError> {
        match self.get_text(name)?.trim() {
            "" => Ok(None),
            text => text.parse().map(Some).map_err(|_| {
                self.error(format!(
                    "`{name}` is {}, which is not a valid number",
                    quote_excerpt(text)
                ))
            }),
        }
    }

    /// Two attributes, each zero if it is absent.
    pub fn get_pair<T: FromStr + Default>(&self, x: &str, y: &str) -> Result<[T; 2], FileError> {
        Ok([self.get_number(x)?.unwrap_or_default(), self.get_number(y)?.unwrap_or_default()])
    }

    pub fn get_point(&self, x: &str, y: &str) -> Result<DVec2, FileError> {
        Some(DVec2::from(self.get_pair(x, y)?))
            .filter(|point| point.is_finite())
            .ok_or_else(|| self.error(format!("`{x}` and `{y}` must be finite")))
    }
}
