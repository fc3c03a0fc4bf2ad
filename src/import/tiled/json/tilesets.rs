//! Reads tileset objects.

use std::{collections::BTreeMap, rc::Rc};

use glam::{DVec2, UVec2};
use serde_json::value::RawValue;

use super::{
    JsonReader,
    schema::{TileFields, TilesetFields},
    select_class,
};
use crate::{
    file_io::FileError,
    import::tiled::model::{
        ObjectAlignment, ShortText, TileDefinition, TiledImage, Tileset, TilesetTable, build_size,
        parse_color,
    },
};

impl<'a> JsonReader<'a, '_> {
    pub fn read_tileset_file(mut self) -> Result<Tileset, FileError> {
        let header = self.read_header()?;
        if header.tilewidth.is_none() || header.layers.is_some() {
            let cause = "this JSON is not a Tiled tileset, which has `tilewidth` and no `layers`";
            return Err(self.source.error_at_offset(0, cause));
        }
        let json = self.source.text();
        self.read_tileset(json, &self.parse(json)?)
    }

    /// Each of `entries` is an embedded tileset, or references an external one.
    pub(super) fn read_tileset_table(
        &mut self,
        entries: &[&'a RawValue],
    ) -> Result<TilesetTable, FileError> {
        let mut tilesets = Vec::new();
        for entry in entries {
            let fields: TilesetFields = self.parse(entry.get())?;
            let tileset = match fields.source.as_str() {
                "" => Rc::new(self.read_tileset(entry.get(), &fields)?),
                name => self.loader.load_tileset(self.path, name)?,
            };
            tilesets.push((fields.firstgid.unwrap_or(1), tileset));
        }
        Ok(TilesetTable::new(tilesets))
    }

    /// `fields` were parsed from `json`.
    fn read_tileset(
        &mut self,
        json: &str,
        fields: &TilesetFields<'a>,
    ) -> Result<Tileset, FileError> {
        let mut tileset = Tileset {
            name: ShortText::new(&fields.name),
            tile_size: UVec2::new(fields.tilewidth, fields.tileheight),
            margin: fields.margin,
            spacing: fields.spacing,
            tile_count: fields.tilecount,
            tile_offset: DVec2::new(fields.tileoffset.x, fields.tileoffset.y),
            object_alignment: ObjectAlignment::from_name(&fields.objectalignment),
            image: self.add_image(&fields.image, None, parse_color(&fields.transparentcolor)),
            ..Tileset::default()
        };
        let result = self.loader.budget.reserve_tileset(&tileset);
        result.map_err(|cause| self.source.error_at_substring(json, cause))?;
        for (key, entry) in self.list_entries(fields.tiles)? {
            let tile_fields: TileFields = self.parse(entry.get())?;
            let id = key.unwrap_or(tile_fields.id);
            let tile = self.read_tile(&tile_fields)?;
            let result = self.loader.budget.insert_tileset_tile(&mut tileset, id, tile);
            result.map_err(|cause| self.error_at(entry, cause))?;
        }
        for (key, entry) in self.list_entries(fields.tileproperties)? {
            let Some(id) = key else { continue };
            let mut tile = tileset.tiles.remove(&id).unwrap_or_default();
            tile.properties = self.read_properties(Some(entry))?;
            let result = self.loader.budget.insert_tileset_tile(&mut tileset, id, tile);
            result.map_err(|cause| self.error_at(entry, cause))?;
        }
        Ok(tileset)
    }

    /// The elements of an array, or the values of an object with the tile IDs that key them.
    fn list_entries(
        &self,
        json: Option<&'a RawValue>,
    ) -> Result<Vec<(Option<u32>, &'a RawValue)>, FileError> {
        Ok(match json.map(RawValue::get) {
            None => Vec::new(),
            Some(array) if array.starts_with('[') => {
                let entries: Vec<&RawValue> = self.parse(array)?;
                entries.into_iter().map(|entry| (None, entry)).collect()
            }
            Some(object) => {
                let entries: BTreeMap<u32, &RawValue> = self.parse(object)?;
                entries.into_iter().map(|(id, entry)| (Some(id), entry)).collect()
            }
        })
    }

    fn read_tile(&mut self, fields: &TileFields<'a>) -> Result<TileDefinition, FileError> {
        let image_size =
            build_size(fields.imagewidth.try_into().ok(), fields.imageheight.try_into().ok());
        Ok(TileDefinition {
            class: select_class(&fields.kind, &fields.class),
            properties: self.read_properties(fields.properties)?,
            image: self.add_image(&fields.image, image_size, None),
            region_origin: UVec2::new(fields.x, fields.y),
            region_size: build_size(fields.width, fields.height),
        })
    }

    /// `None` if `name` is empty.
    fn add_image(
        &mut self,
        name: &str,
        size: Option<UVec2>,
        transparent_color: Option<[u8; 3]>,
    ) -> Option<TiledImage> {
        let path = (!name.is_empty()).then(|| self.loader.resolve_path(self.path, name))?;
        Some(TiledImage { id: self.loader.images.add_file(path), size, transparent_color })
    }
}
