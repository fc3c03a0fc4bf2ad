//! Reads Tiled's JSON formats: `.tmj`, `.tsj`, `.tj` and `.json`.

mod layers;
mod schema;
mod tilesets;

use std::{collections::BTreeMap, fmt::Display, path::Path};

use glam::UVec2;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    lattice::{GridAttributes, Lattice},
    loader::TiledLoader,
    model::{Properties, ShortText, Template, TiledMap},
};
use crate::file_io::{FileError, SourceText};
use schema::{HeaderFields, MapFields, PropertyFields, TemplateFields};

pub(super) struct JsonReader<'a, 'context> {
    loader: &'a mut TiledLoader<'context>,
    path: &'a Path,
    source: &'a SourceText,
}

impl<'a, 'context> JsonReader<'a, 'context> {
    pub fn new(
        loader: &'a mut TiledLoader<'context>,
        path: &'a Path,
        source: &'a SourceText,
    ) -> Self {
        Self { loader, path, source }
    }

    pub fn read_map(mut self) -> Result<TiledMap, FileError> {
        let header = self.read_header()?;
        if header.orientation.is_none() || header.layers.is_none() {
            let cause = match header.kind.map(RawValue::get) {
                Some(r#""tileset""#) => "this is a Tiled tileset. Open the map that uses it",
                Some(r#""template""#) => "this is a Tiled template. Open the map that uses it",
                _ => "this JSON is not a Tiled map, which has `orientation` and `layers`",
            };
            return Err(self.source.error_at_offset(0, cause));
        }
        let fields: MapFields = self.parse(self.source.text())?;
        let lattice = Lattice::new(&GridAttributes {
            orientation: &fields.orientation,
            stagger_axis: &fields.staggeraxis,
            stagger_index: &fields.staggerindex,
            tile_size: UVec2::new(fields.tilewidth, fields.tileheight),
            side_length: fields.hexsidelength,
        })
        .map_err(|cause| {
            self.source.error_at_substring(header.orientation.map_or("", RawValue::get), cause)
        })?;
        let tilesets = self.read_tileset_table(&fields.tilesets)?;
        Ok(TiledMap { lattice, tilesets, layers: self.read_layers(&fields.layers, 1)? })
    }

    pub fn read_template_file(mut self) -> Result<Template, FileError> {
        if self.read_header()?.object.is_none() {
            let cause = "this JSON is not a Tiled template, which has `object`";
            return Err(self.source.error_at_offset(0, cause));
        }
        let fields: TemplateFields = self.parse(self.source.text())?;
        let tilesets = self.read_tileset_table(fields.tileset.as_slice())?;
        Ok(Template { tilesets, object: self.read_object(&fields.object)? })
    }

    fn read_header(&self) -> Result<HeaderFields<'a>, FileError> {
        let text = self.source.text();
        if text.trim_start().starts_with('{') { self.parse(text) } else { Ok(Default::default()) }
    }

    /// `json` is a slice of the source, so that an error has its position in the file.
    fn parse<T: Deserialize<'a>>(&self, json: &'a str) -> Result<T, FileError> {
        serde_json::from_str(json).map_err(|error| {
            let lines_before = json.split_inclusive('\n').take(error.line().saturating_sub(1));
            let offset = lines_before.map(str::len).sum::<usize>() + error.column();
            let remainder = &json[json.floor_char_boundary(offset.saturating_sub(1))..];
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            self.source.error_at_substring(remainder, cause)
        })
    }

    fn error_at(&self, value: &RawValue, cause: impl Display) -> FileError {
        self.source.error_at_substring(value.get(), cause)
    }

    /// `json` is an array, or before Tiled 1.2 an object keyed by name.
    fn read_properties(&self, json: Option<&'a RawValue>) -> Result<Properties, FileError> {
        let entries: Vec<PropertyFields> = match json.map(RawValue::get) {
            None => Vec::new(),
            Some(array) if array.starts_with('[') => self.parse(array)?,
            Some(object) => {
                let values: BTreeMap<String, Option<&RawValue>> = self.parse(object)?;
                values.into_iter().map(|(name, value)| PropertyFields { name, value }).collect()
            }
        };
        let mut properties = Properties::default();
        for PropertyFields { name, value } in entries {
            match value.map_or("", RawValue::get) {
                text if text.starts_with('"') => {
                    properties.insert(&name, &self.parse::<String>(text)?);
                }
                text if text.starts_with(['{', '[']) => {
                    properties.insert(&name, Properties::COMPOSITE_VALUE);
                }
                text => properties.insert(&name, text),
            }
        }
        Ok(properties)
    }
}

/// Tiled 1.9 writes `class`, and every other version `type`.
fn select_class(kind: &str, class: &str) -> Option<ShortText> {
    ShortText::new(kind).or_else(|| ShortText::new(class))
}
