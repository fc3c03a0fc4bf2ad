//! Resolves an object against its template and its tile, and reads it as a start.

use std::num::NonZeroU8;

use glam::DVec2;

use super::{
    diagnostics::{MessageTopic, TiledMessageList},
    model::{ObjectShape, TileRef, TiledObject, TilesetTable},
};
use crate::{file_io::quote_excerpt, simulation::map::Side};

/// As in Tiled, an object overrides its template, which overrides its tile.
pub(super) struct ResolvedObject<'a> {
    object: &'a TiledObject,
    tile: Option<TileRef<'a>>,
}

impl<'a> ResolvedObject<'a> {
    /// `tilesets` are those of the map.
    pub fn new(object: &'a TiledObject, tilesets: &'a TilesetTable) -> Self {
        let tile = match (object.gid, &object.template) {
            (Some(gid), _) => tilesets.find_tile(gid),
            (None, Some(template)) => {
                template.object.gid.and_then(|gid| template.tilesets.find_tile(gid))
            }
            (None, None) => None,
        };
        Self { object, tile }
    }

    pub fn get_name(&self) -> Option<&'a str> {
        self.inherit_field(|object| object.name.as_deref())
    }

    /// Whether the class is `start`, or the name is one such as `start2`.
    pub fn is_start(&self) -> bool {
        let class = self
            .inherit_field(|object| object.class.as_deref())
            .or_else(|| self.tile?.get_definition()?.class.as_deref());
        let is_suffix = |symbol: char| symbol.is_ascii_digit() || " _-".contains(symbol);
        let stem = self.get_name().map(|name| name.trim_end_matches(is_suffix));
        [class, stem].into_iter().flatten().any(|word| word.eq_ignore_ascii_case("start"))
    }

    /// From the `side` property, or else the number in the name, or else `start_index`.
    /// `None` if that number is not an integer from 1 to 255.
    pub fn get_side(&self, start_index: usize, warnings: &mut TiledMessageList) -> Option<Side> {
        let property = self
            .inherit_field(|object| object.properties.side.as_ref())
            .or_else(|| self.tile?.get_definition()?.properties.side.as_ref());
        let in_property = property.and_then(|value| value.parse_number());
        if let (Some(value), None) = (property, in_property) {
            warnings.add(
                MessageTopic::Properties,
                format!("the `side` {} is not a number, and was ignored", quote_excerpt(value)),
            );
        }
        let in_name = || {
            let digits = self.get_name()?.trim_matches(|symbol: char| !symbol.is_ascii_digit());
            digits.parse().ok()
        };
        let number = in_property.or_else(in_name).unwrap_or(start_index as f32 + 1.0);
        NonZeroU8::new(number as u8).filter(|side| f32::from(side.get()) == number).map(Side)
    }

    /// The center of the object as Tiled draws it, in pixels from the origin of its layer.
    pub fn compute_center(&self) -> DVec2 {
        let size = DVec2::new(
            self.inherit_field(|object| object.width).unwrap_or(0.0),
            self.inherit_field(|object| object.height).unwrap_or(0.0),
        );
        let offset = match (self.tile, self.inherit_field(|object| object.shape)) {
            (Some(tile), _) => compute_tile_center(tile, size),
            (None, Some(ObjectShape::Point)) => DVec2::ZERO,
            (None, Some(ObjectShape::Polygon { center })) => center,
            (None, Some(ObjectShape::Box) | None) => size / 2.0,
        };
        let rotation = self.inherit_field(|object| object.rotation).unwrap_or(0.0);
        self.object.position + DVec2::from_angle(rotation.to_radians()).rotate(offset)
    }

    fn inherit_field<T>(&self, get_field: impl Fn(&'a TiledObject) -> Option<T>) -> Option<T> {
        get_field(self.object).or_else(|| get_field(&self.object.template.as_ref()?.object))
    }
}

/// Relative to the object's position. A zero in `object_size` stands for the tile's own size.
fn compute_tile_center(tile: TileRef, object_size: DVec2) -> DVec2 {
    let tile_size = tile.get_size().as_dvec2().max(DVec2::ONE);
    let size = DVec2::select(object_size.cmpeq(DVec2::ZERO), tile_size, object_size);
    // The tile offset scales with the object, but does not flip with it.
    let tile_offset = tile.tileset.tile_offset * size / tile_size;
    (0.5 - tile.tileset.object_alignment.0) * size + tile_offset
}
