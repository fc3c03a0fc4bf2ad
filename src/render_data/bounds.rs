//! A map's axis-aligned bounding box, with headroom for abilities that raise the ground.

use std::ops::RangeInclusive;

use glam::Vec3;

use super::mesh::to_world_position;
use crate::simulation::{
    content::Height,
    map::{Edge, Map},
};

/// How far the map's outer sides extend below its lowest tile.
const BASE_DEPTH: Height = Height(150);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapBounds {
    pub min: Vec3,
    pub max: Vec3,
    /// The value of `min.y`, without floating-point rounding.
    pub(super) base_height: Height,
}

impl MapBounds {
    pub fn from_map(map: &Map) -> Self {
        let iter_corner_heights =
            || map.tile_ids().flat_map(|id| Edge::ALL.map(|edge| map[id].corner_height(edge)));
        let undersides = map.tile_ids().filter_map(|id| map[id].underside_height());
        let base = iter_corner_heights().chain(undersides).min().unwrap_or_default() - BASE_DEPTH;
        let top = iter_corner_heights().max().unwrap_or_default()
            + map.content().rules.terrain_effects.max_height_change.to_height();
        let min = Vec3::new(-1.0, base.to_world_units(), -1.0);
        let max = map.size().world_extent() + 1.0;
        Self { min, max: to_world_position(max, top.to_world_units()), base_height: base }
    }

    /// Extends the box to contain a tile at any of `heights`.
    pub fn with_height_range(self, heights: &RangeInclusive<Height>) -> Self {
        let base = self.base_height.min(*heights.start() - Height::STEP);
        let top = self.max.y.max(heights.end().to_world_units() + 1.0);
        Self {
            min: self.min.with_y(base.to_world_units()),
            max: self.max.with_y(top),
            base_height: base,
        }
    }

    pub fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }
}
