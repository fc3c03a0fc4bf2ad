//! Reads layers, their tile data and their objects.

use glam::{DVec2, IVec2};
use serde_json::value::RawValue;

use super::{
    JsonReader,
    schema::{ChunkFields, LayerFields, ObjectFields, PointFields},
    select_class,
};
use crate::{
    file_io::FileError,
    import::tiled::{
        encoding::{decode_binary, decode_csv},
        limits::{LimitedResource, MAX_DEPTH},
        model::{Gid, Layer, LayerChunk, LayerContent, ObjectShape, ShortText, TiledObject},
    },
};

impl<'a> JsonReader<'a, '_> {
    /// `depth` is 1 for the layers of the map itself.
    pub(super) fn read_layers(
        &mut self,
        entries: &[&'a RawValue],
        depth: usize,
    ) -> Result<Vec<Layer>, FileError> {
        entries.iter().map(|entry| self.read_layer(entry, depth)).collect()
    }

    fn read_layer(&mut self, json: &'a RawValue, depth: usize) -> Result<Layer, FileError> {
        if depth > MAX_DEPTH {
            let cause = format!("layers are nested more than {MAX_DEPTH} deep");
            return Err(self.error_at(json, cause));
        }
        let result = self.loader.budget.consume(LimitedResource::Layers, 1);
        result.map_err(|cause| self.error_at(json, cause))?;
        let fields: LayerFields = self.parse(json.get())?;
        let content = match fields.kind.as_str() {
            "tilelayer" => LayerContent::Tiles(self.read_chunks(json, &fields)?),
            "objectgroup" => {
                let objects = fields.objects.iter().map(|entry| self.read_object_instance(entry));
                LayerContent::Objects(objects.collect::<Result<_, _>>()?)
            }
            "group" => LayerContent::Group(self.read_layers(&fields.layers, depth + 1)?),
            _ => LayerContent::Unsupported,
        };
        Ok(Layer {
            name: ShortText::new(&fields.name),
            offset: DVec2::new(fields.offsetx, fields.offsety),
            is_visible: fields.visible.unwrap_or(true),
            properties: self.read_properties(fields.properties)?,
            content,
        })
    }

    /// `layer` was parsed from `json`.
    fn read_chunks(
        &mut self,
        json: &RawValue,
        layer: &LayerFields<'a>,
    ) -> Result<Vec<LayerChunk>, FileError> {
        let compression = layer.compression.as_deref().unwrap_or_default();
        match (&layer.chunks, layer.data) {
            (Some(chunks), _) => chunks
                .iter()
                .map(|chunk| self.read_chunk(&self.parse(chunk.get())?, compression))
                .collect(),
            (None, Some(data)) => {
                let LayerFields { x, y, width, height, .. } = *layer;
                let fields = ChunkFields { x: x as i32, y: y as i32, width, height, data };
                Ok(vec![self.read_chunk(&fields, compression)?])
            }
            (None, None) => Err(self.error_at(json, "this layer has neither `data` nor `chunks`")),
        }
    }

    fn read_chunk(
        &mut self,
        fields: &ChunkFields<'a>,
        compression: &str,
    ) -> Result<LayerChunk, FileError> {
        let origin = IVec2::new(fields.x, fields.y);
        let cell_count = self.loader.budget.reserve_chunk(origin, [fields.width, fields.height]);
        let cell_count = cell_count.map_err(|cause| self.error_at(fields.data, cause))?;
        let data = fields.data.get();
        let gids = match data.strip_prefix('[').and_then(|array| array.strip_suffix(']')) {
            Some(elements) => decode_csv(elements, cell_count),
            None => decode_binary(&self.parse::<String>(data)?, compression, cell_count),
        };
        let gids = gids.map_err(|cause| self.error_at(fields.data, cause))?;
        Ok(LayerChunk { origin, column_count: fields.width, gids })
    }

    /// An object of a layer, with its template.
    fn read_object_instance(&mut self, json: &'a RawValue) -> Result<TiledObject, FileError> {
        let result = self.loader.budget.consume(LimitedResource::Objects, 1);
        result.map_err(|cause| self.error_at(json, cause))?;
        let fields: ObjectFields = self.parse(json.get())?;
        let template = match fields.template.as_str() {
            "" => None,
            name => Some(self.loader.load_template(self.path, name)?),
        };
        Ok(TiledObject { template, ..self.read_object(&fields)? })
    }

    pub(super) fn read_object(&self, fields: &ObjectFields<'a>) -> Result<TiledObject, FileError> {
        let shape = match (&fields.polygon, &fields.polyline) {
            (Some(points), _) => Some(ObjectShape::from_polygon(&to_vertices(points))),
            (_, Some(points)) => Some(ObjectShape::from_polyline(&to_vertices(points))),
            _ if fields.point => Some(ObjectShape::Point),
            _ => fields.ellipse.then_some(ObjectShape::Box),
        };
        Ok(TiledObject {
            name: ShortText::new(&fields.name),
            class: select_class(&fields.kind, &fields.class),
            position: DVec2::new(fields.x, fields.y),
            width: fields.width,
            height: fields.height,
            rotation: fields.rotation,
            gid: fields.gid.map(Gid::new),
            shape,
            properties: self.read_properties(fields.properties)?,
            template: None,
        })
    }
}

fn to_vertices(points: &[PointFields]) -> Vec<DVec2> {
    points.iter().map(|point| DVec2::new(point.x, point.y)).collect()
}
