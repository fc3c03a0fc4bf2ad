//! Computes the drawn heights of hex corners, which smooth relief averages with the neighbors.

use glam::{Vec2, Vec3};

use super::{
    MapBounds,
    faces::get_tile_center,
    mesh::{compute_triangle_normal, to_world_position},
};
use crate::simulation::{
    content::{Height, Steps},
    map::{Edge, Hex, Map, Slope, Tile},
};

/// A larger height difference is drawn as a cliff.
const MAX_SMOOTHED_STEPS: Steps = Steps(2);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReliefMode {
    #[default]
    Stepped,
    Smooth,
}

/// A map with the settings that determine its drawn geometry.
#[derive(Clone, Copy)]
pub(super) struct TerrainGeometry<'a> {
    pub map: &'a Map,
    pub bounds: MapBounds,
    pub relief_mode: ReliefMode,
}

impl TerrainGeometry<'_> {
    /// Returns the height of the corner at which `edge` starts. Hexes that are smoothed together
    /// return the same value.
    #[inline(always)]
    pub fn compute_corner_height(&self, tile: &Tile, edge: Edge) -> Height {
        if self.is_smoothed(tile) {
            self.compute_smoothed_height(tile, edge)
        } else {
            tile.corner_height(edge)
        }
    }

    #[inline(never)]
    fn compute_smoothed_height(&self, tile: &Tile, edge: Edge) -> Height {
        let neighbor_heights = self
            .find_smoothed_neighbors(tile, edge)
            .map(|other| other.map(|neighbor| neighbor.height));
        let is_near = |a: Height, b: Height| (a - b).to_steps().abs() <= MAX_SMOOTHED_STEPS;
        let is_linked = |height| {
            neighbor_heights.into_iter().flatten().any(|intermediate| {
                is_near(tile.height, intermediate) && is_near(intermediate, height)
            })
        };
        let linked = neighbor_heights
            .into_iter()
            .flatten()
            .filter(|&height| is_linked(height))
            .chain([tile.height]);
        let (sum, count) = linked.fold((0, 0), |(sum, count), height| (sum + height.0, count + 1));
        Height(sum.div_euclid(count))
    }

    /// Returns the point on the top of `tile` at `offset` from its center.
    pub fn compute_surface_point(&self, tile: &Tile, offset: Vec2) -> Vec3 {
        let origin = Hex::default();
        let edge = Edge::from_direction(offset);
        let [a, b] = [edge, edge.rotate_clockwise(1)];
        let get_corner_rise =
            |end| (self.compute_corner_height(tile, end) - tile.height).to_world_units();
        let to_a = origin.corner_position(a);
        let to_b = origin.corner_position(b);
        let rise = (offset.perp_dot(to_b) * get_corner_rise(a)
            + to_a.perp_dot(offset) * get_corner_rise(b))
            / to_a.perp_dot(to_b);
        get_tile_center(tile) + to_world_position(offset, rise)
    }

    /// Returns the normal at the corner where `edge` starts, if all three of its hexes are
    /// smoothed.
    #[inline]
    pub fn compute_smoothed_normal(&self, tile: &Tile, edge: Edge) -> Option<Vec3> {
        let [across, previous] =
            self.is_smoothed(tile).then(|| self.find_smoothed_neighbors(tile, edge))?;
        Some(compute_triangle_normal([tile, across?, previous?].map(get_tile_center)))
    }

    fn find_smoothed_neighbors(&self, tile: &Tile, edge: Edge) -> [Option<&Tile>; 2] {
        let find_ground =
            |across| Some(&self.map[self.map.ground_tile(tile.hex.neighbor(across))?]);
        [edge, edge.rotate_clockwise(5)]
            .map(|across| find_ground(across).filter(|other| self.is_smoothed(other)))
    }

    #[inline(always)]
    fn is_smoothed(&self, tile: &Tile) -> bool {
        self.relief_mode == ReliefMode::Smooth && self.is_natural_ground(tile)
    }

    fn is_natural_ground(&self, tile: &Tile) -> bool {
        !tile.is_wet()
            && tile.thickness.is_none()
            && tile.slope == Slope::FLAT
            && tile.barriers == [None; 6]
            && self.map.tiles_in_hex(tile.hex).count() == 1
    }
}
