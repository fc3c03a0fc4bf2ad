//! Reads `<tileset>` elements.

use std::rc::Rc;

use super::{XmlReader, cursor::Element};
use crate::{
    file_io::FileError,
    import::tiled::{
        encoding::decode_base64,
        model::{ObjectAlignment, TileDefinition, TiledImage, Tileset, build_size, parse_color},
    },
};

impl XmlReader<'_, '_> {
    pub fn read_tileset_file(mut self) -> Result<Tileset, FileError> {
        let root = self.read_root("tileset")?;
        self.read_tileset(&root)
    }

    /// An embedded or external tileset, with its first global tile ID.
    pub(super) fn read_tileset_entry(
        &mut self,
        element: &Element,
    ) -> Result<(u32, Rc<Tileset>), FileError> {
        let tileset = match &*element.get_text("source")? {
            "" => Rc::new(self.read_tileset(element)?),
            name => self.loader.load_tileset(self.path, name)?,
        };
        Ok((element.get_number("firstgid")?.unwrap_or(1), tileset))
    }

    fn read_tileset(&mut self, element: &Element) -> Result<Tileset, FileError> {
        let mut tileset = Tileset {
            name: element.get_short_text("name")?,
            tile_size: element.get_pair("tilewidth", "tileheight")?.into(),
            margin: element.get_number("margin")?.unwrap_or(0),
            spacing: element.get_number("spacing")?.unwrap_or(0),
            tile_count: element.get_number("tilecount")?,
            object_alignment: ObjectAlignment::from_name(&element.get_text("objectalignment")?),
            ..Tileset::default()
        };
        self.loader.budget.reserve_tileset(&tileset).map_err(|cause| element.error(cause))?;
        while let Some(child) = self.cursor.next_child(element)? {
            match child.name() {
                "tileoffset" => tileset.tile_offset = child.get_point("x", "y")?,
                "image" => tileset.image = self.read_image(&child)?,
                "tile" => {
                    let id = child.get_number("id")?.unwrap_or(0);
                    let tile = self.read_tile(&child)?;
                    let result = self.loader.budget.insert_tileset_tile(&mut tileset, id, tile);
                    result.map_err(|cause| child.error(cause))?;
                }
                _ => {}
            }
        }
        Ok(tileset)
    }

    fn read_tile(&mut self, element: &Element) -> Result<TileDefinition, FileError> {
        let mut tile = TileDefinition {
            class: element.get_class()?,
            region_origin: element.get_pair("x", "y")?.into(),
            region_size: build_size(element.get_number("width")?, element.get_number("height")?),
            ..TileDefinition::default()
        };
        while let Some(child) = self.cursor.next_child(element)? {
            match child.name() {
                "properties" => self.read_properties(&child, &mut tile.properties)?,
                "image" => tile.image = self.read_image(&child)?,
                _ => {}
            }
        }
        Ok(tile)
    }

    /// `None` if `element` has neither a `source` nor embedded data.
    fn read_image(&mut self, element: &Element) -> Result<Option<TiledImage>, FileError> {
        let name = element.get_text("source")?;
        let id = if !name.is_empty() {
            let path = self.loader.resolve_path(self.path, &name);
            self.loader.images.add_file(path)
        } else if let Some(data) = self.cursor.next_child(element)? {
            let bytes = decode_base64(&self.cursor.read_text(&data)?);
            let bytes = bytes.map_err(|cause| data.error(cause))?;
            self.loader.images.add_embedded(self.path.into(), bytes)
        } else {
            return Ok(None);
        };
        // Tiled writes -1 for the size of an image that it could not load.
        let get_length = |name| element.get_number(name).ok().flatten();
        Ok(Some(TiledImage {
            id,
            size: build_size(get_length("width"), get_length("height")),
            transparent_color: parse_color(&element.get_text("trans")?),
        }))
    }
}
