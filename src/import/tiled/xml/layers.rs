//! Reads layers, their tile data and their objects.

use glam::{DVec2, IVec2};

use super::{
    XmlReader,
    cursor::{Element, XmlNode},
};
use crate::{
    file_io::{FileError, quote_excerpt},
    import::tiled::{
        encoding::{check_cell_count, decode_binary, decode_csv},
        limits::LimitedResource,
        model::{Gid, Layer, LayerChunk, LayerContent, ObjectShape, Properties, TiledObject},
    },
};

/// The attributes of a `<data>` element, which also apply to its chunks.
enum Encoding {
    /// One `<tile>` element per cell.
    Elements,
    Csv,
    Base64 {
        compression: String,
    },
}

impl XmlReader<'_, '_> {
    /// `None` if `element` is not a layer.
    pub(super) fn read_layer(&mut self, element: &Element) -> Result<Option<Layer>, FileError> {
        let mut content = match element.name() {
            "layer" => LayerContent::Tiles(Vec::new()),
            "objectgroup" => LayerContent::Objects(Vec::new()),
            "group" => LayerContent::Group(Vec::new()),
            "imagelayer" => LayerContent::Unsupported,
            _ => return Ok(None),
        };
        self.loader
            .budget
            .consume(LimitedResource::Layers, 1)
            .map_err(|cause| element.error(cause))?;
        let mut properties = Properties::default();
        while let Some(child) = self.cursor.next_child(element)? {
            match (child.name(), &mut content) {
                ("properties", _) => self.read_properties(&child, &mut properties)?,
                ("data", LayerContent::Tiles(chunks)) => {
                    *chunks = self.read_data(element, &child)?
                }
                ("object", LayerContent::Objects(objects)) => {
                    objects.push(self.read_object_instance(&child)?);
                }
                (_, LayerContent::Group(layers)) => layers.extend(self.read_layer(&child)?),
                _ => {}
            }
        }
        if matches!(&content, LayerContent::Tiles(chunks) if chunks.is_empty()) && !self.is_infinite
        {
            return Err(element.error("this layer has no `<data>` element"));
        }
        Ok(Some(Layer {
            name: element.get_short_text("name")?,
            offset: element.get_point("offsetx", "offsety")?,
            is_visible: element.get_text("visible")? != "0",
            properties,
            content,
        }))
    }

    fn read_data(&mut self, layer: &Element, data: &Element) -> Result<Vec<LayerChunk>, FileError> {
        let encoding = match &*data.get_text("encoding")? {
            "" => Encoding::Elements,
            "csv" => Encoding::Csv,
            "base64" => Encoding::Base64 { compression: data.get_text("compression")?.into() },
            other => {
                return Err(
                    data.error(format!("encoding {} is not csv or base64", quote_excerpt(other)))
                );
            }
        };
        if !self.is_infinite {
            return Ok(vec![self.read_chunk(layer, data, &encoding)?]);
        }
        let mut chunks = Vec::new();
        while let Some(node) = self.cursor.next_node(data)? {
            match node {
                XmlNode::Element(chunk) if chunk.name() == "chunk" => {
                    chunks.push(self.read_chunk(&chunk, &chunk, &encoding)?);
                }
                XmlNode::Text(text) if text.trim().is_empty() => {}
                _ => return Err(data.error("the data of an infinite map must be in chunks")),
            }
        }
        Ok(chunks)
    }

    /// `bounds` has the position and the size, and `data` contains the cells.
    fn read_chunk(
        &mut self,
        bounds: &Element,
        data: &Element,
        encoding: &Encoding,
    ) -> Result<LayerChunk, FileError> {
        let origin = IVec2::from(bounds.get_pair("x", "y")?);
        let size = bounds.get_pair("width", "height")?;
        let cell_count =
            self.loader.budget.reserve_chunk(origin, size).map_err(|cause| bounds.error(cause))?;
        let gids = match encoding {
            Encoding::Csv => decode_csv(&self.cursor.read_text(data)?, cell_count),
            Encoding::Base64 { compression } => {
                decode_binary(&self.cursor.read_text(data)?, compression, cell_count)
            }
            Encoding::Elements => {
                let mut gids = Vec::new();
                while gids.len() <= cell_count
                    && let Some(tile) = self.cursor.next_child(data)?
                {
                    gids.push(Gid::new(tile.get_number("gid")?.unwrap_or(0)));
                }
                check_cell_count(gids.len(), cell_count).map(|()| gids)
            }
        };
        Ok(LayerChunk {
            origin,
            column_count: size[0],
            gids: gids.map_err(|cause| data.error(cause))?,
        })
    }

    /// An object of a layer, with its template.
    fn read_object_instance(&mut self, element: &Element) -> Result<TiledObject, FileError> {
        self.loader
            .budget
            .consume(LimitedResource::Objects, 1)
            .map_err(|cause| element.error(cause))?;
        let template = match &*element.get_text("template")? {
            "" => None,
            name => Some(self.loader.load_template(self.path, name)?),
        };
        Ok(TiledObject { template, ..self.read_object(element)? })
    }

    pub(super) fn read_object(&mut self, element: &Element) -> Result<TiledObject, FileError> {
        let mut object = TiledObject {
            name: element.get_short_text("name")?,
            class: element.get_class()?,
            position: element.get_point("x", "y")?,
            width: element.get_number("width")?,
            height: element.get_number("height")?,
            rotation: element.get_number("rotation")?,
            gid: element.get_number("gid")?.map(Gid::new),
            ..TiledObject::default()
        };
        while let Some(child) = self.cursor.next_child(element)? {
            match child.name() {
                "properties" => self.read_properties(&child, &mut object.properties)?,
                "point" => object.shape = Some(ObjectShape::Point),
                "ellipse" | "capsule" | "text" => object.shape = Some(ObjectShape::Box),
                "polygon" => {
                    object.shape = Some(ObjectShape::from_polygon(&read_vertices(&child)?))
                }
                "polyline" => {
                    object.shape = Some(ObjectShape::from_polyline(&read_vertices(&child)?))
                }
                _ => {}
            }
        }
        Ok(object)
    }
}

fn read_vertices(element: &Element) -> Result<Vec<DVec2>, FileError> {
    let parse_vertex = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(DVec2::new(x.parse().ok()?, y.parse().ok()?))
    };
    let vertices: Option<_> =
        element.get_text("points")?.split_whitespace().map(parse_vertex).collect();
    vertices.ok_or_else(|| element.error("`points` must be a list of x,y pairs"))
}
