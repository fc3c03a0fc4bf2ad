//! Reads Tiled's XML formats: `.tmx`, `.tsx` and `.tx`.

mod cursor;
mod layers;
mod tilesets;

use std::path::Path;

use super::{
    lattice::{GridAttributes, Lattice},
    loader::TiledLoader,
    model::{Properties, Template, TiledMap, TiledObject, TilesetTable},
};
use crate::file_io::{FileError, SourceText, quote_excerpt};
use cursor::{Cursor, Element};

pub(super) struct XmlReader<'a, 'context> {
    loader: &'a mut TiledLoader<'context>,
    path: &'a Path,
    source: &'a SourceText,
    cursor: Cursor<'a>,
    is_infinite: bool,
}

impl<'a, 'context> XmlReader<'a, 'context> {
    pub fn new(
        loader: &'a mut TiledLoader<'context>,
        path: &'a Path,
        source: &'a SourceText,
    ) -> Self {
        Self { loader, path, source, cursor: Cursor::new(source), is_infinite: false }
    }

    pub fn read_map(mut self) -> Result<TiledMap, FileError> {
        let root = self.read_root("map")?;
        let lattice = Lattice::new(&GridAttributes {
            orientation: &root.get_text("orientation")?,
            stagger_axis: &root.get_text("staggeraxis")?,
            stagger_index: &root.get_text("staggerindex")?,
            tile_size: root.get_pair("tilewidth", "tileheight")?.into(),
            side_length: root.get_number("hexsidelength")?.unwrap_or(0),
        })
        .map_err(|cause| root.error(cause))?;
        self.is_infinite = matches!(&*root.get_text("infinite")?, "1" | "true");
        let mut tilesets = Vec::new();
        let mut layers = Vec::new();
        while let Some(child) = self.cursor.next_child(&root)? {
            match child.name() {
                "tileset" => tilesets.push(self.read_tileset_entry(&child)?),
                _ => layers.extend(self.read_layer(&child)?),
            }
        }
        Ok(TiledMap { lattice, tilesets: TilesetTable::new(tilesets), layers })
    }

    pub fn read_template_file(mut self) -> Result<Template, FileError> {
        let root = self.read_root("template")?;
        let mut tilesets = Vec::new();
        let mut object = TiledObject::default();
        while let Some(child) = self.cursor.next_child(&root)? {
            match child.name() {
                "tileset" => tilesets.push(self.read_tileset_entry(&child)?),
                "object" => object = self.read_object(&child)?,
                _ => {}
            }
        }
        Ok(Template { tilesets: TilesetTable::new(tilesets), object })
    }

    fn read_root(&mut self, expected_name: &str) -> Result<Element<'a>, FileError> {
        let prefix = format!("this is not a Tiled {expected_name}");
        match self.cursor.read_root()? {
            Some(root) if root.name() == expected_name => Ok(root),
            Some(root) => {
                Err(root
                    .error(format!("{prefix}: its root element is {}", quote_excerpt(root.name()))))
            }
            None => {
                Err(self.source.error_at_offset(0, format!("{prefix}: it is neither XML nor JSON")))
            }
        }
    }

    /// Adds the children of the `<properties>` `element` to `properties`.
    fn read_properties(
        &mut self,
        element: &Element,
        properties: &mut Properties,
    ) -> Result<(), FileError> {
        while let Some(property) = self.cursor.next_child(element)? {
            let value = match (&*property.get_text("type")?, property.get_text("value")?) {
                ("class" | "list", _) => Properties::COMPOSITE_VALUE.into(),
                // A multiline string is the element's text.
                (_, value) if value.is_empty() => self.cursor.read_text(&property)?.into(),
                (_, value) => value,
            };
            properties.insert(&property.get_text("name")?, &value);
        }
        Ok(())
    }
}
