//! Finds the first tile that a ray hits.

use std::iter;

use glam::{IVec3, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::{
    MapBounds, MeshStyle,
    faces::{TileOutline, get_tile_center},
    smoothing::TerrainGeometry,
};
use crate::simulation::map::{Edge, Hex, Map, TileId};

/// Keeps a ray along a shared edge from missing both triangles.
const BARYCENTRIC_EPSILON: f32 = 1e-5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PickRay {
    pub origin: Vec3,
    /// Normalized.
    pub direction: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileHit {
    pub tile: TileId,
    pub distance: f32,
}

/// Maps the center vertex of each meshed tile to its `TileId`.
#[derive(Clone, Debug, Default)]
pub struct TileCenterIndex(FxHashMap<IVec3, TileId>);

impl TileCenterIndex {
    pub fn insert_centers(&mut self, centers: &[(Vec3, TileId)]) {
        self.0.extend(centers.iter().map(|&(position, tile)| (quantize_position(position), tile)));
    }

    /// Returns the first tile that `ray` hits among those that satisfy `is_pickable`. The error is
    /// the hit hex, if its chunk's centers have not been inserted.
    pub fn pick_tile(
        &self,
        map: &Map,
        style: &MeshStyle,
        ray: PickRay,
        is_pickable: impl Fn(TileId) -> bool,
    ) -> Result<Option<TileHit>, Hex> {
        let Some((position, distance)) =
            ray.intersect_terrain(style.to_terrain_geometry(map), is_pickable)
        else {
            return Ok(None);
        };
        let tile = *self
            .0
            .get(&quantize_position(position))
            .ok_or(Hex::from_world_position(position.xz()))?;
        Ok(Some(TileHit { tile, distance }))
    }
}

/// Rounds to 0.01 world units, the smallest height difference between two tiles.
fn quantize_position(position: Vec3) -> IVec3 {
    (position * 100.0).round().as_ivec3()
}

impl PickRay {
    pub fn get_point(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Returns the center of the first tile hit, and the distance to the hit. Tests only the hexes
    /// that the ray crosses, and ignores water and scenery.
    fn intersect_terrain(
        self,
        geometry: TerrainGeometry,
        is_pickable: impl Fn(TileId) -> bool,
    ) -> Option<(Vec3, f32)> {
        self.traverse_hexes(geometry.bounds).find_map(|hex| {
            let mut nearest: Option<(Vec3, f32)> = None;
            for id in geometry.map.tiles_in_hex(hex).filter(|&id| is_pickable(id)) {
                TileOutline::new(geometry, id).for_each_face(|face| {
                    let hit = face
                        .iter_triangles()
                        .find_map(|triangle| self.intersect_triangle(triangle));
                    if let Some(distance) = hit
                        && nearest.is_none_or(|(_, nearest_distance)| distance < nearest_distance)
                    {
                        nearest = Some((get_tile_center(&geometry.map[id]), distance));
                    }
                });
            }
            nearest
        })
    }

    /// Möller–Trumbore intersection with back-face culling. Returns the distance to the hit.
    fn intersect_triangle(self, [a, b, c]: [Vec3; 3]) -> Option<f32> {
        let ab = b - a;
        let ac = c - a;
        let from_a = self.origin - a;
        let p = self.direction.cross(ac);
        let q = from_a.cross(ab);
        let determinant = ab.dot(p);
        let u = from_a.dot(p) / determinant;
        let v = self.direction.dot(q) / determinant;
        let distance = ac.dot(q) / determinant;
        let is_inside = u >= -BARYCENTRIC_EPSILON
            && v >= -BARYCENTRIC_EPSILON
            && u + v <= 1.0 + BARYCENTRIC_EPSILON;
        (determinant > 0.0 && is_inside && distance >= 0.0).then_some(distance)
    }

    /// Returns the approximate distance to a vertical capsule that stands on `base`.
    pub fn intersect_capsule(self, base: Vec3, height: f32, radius: f32) -> Option<f32> {
        let horizontal_direction = self.direction.xz();
        let closest_approach = (base - self.origin).xz().dot(horizontal_direction)
            / horizontal_direction.length_squared().max(1e-6);
        let axis_point = base.with_y(
            self.get_point(closest_approach)
                .y
                .clamp(base.y + radius / 2.0, base.y + height - radius),
        );
        let distance = (axis_point - self.origin).dot(self.direction);
        (distance > 0.0 && self.get_point(distance).distance(axis_point) <= radius)
            .then_some(distance - radius)
    }

    /// Returns the distance to the plane at height `y`, if it is in front of the origin.
    pub fn intersect_horizontal_plane(self, y: f32) -> Option<f32> {
        Some((y - self.origin.y) / self.direction.y)
            .filter(|distance| distance.is_finite() && *distance > 0.0)
    }

    /// Iterates over the hexes that the ray crosses inside `bounds`, nearest first.
    pub fn traverse_hexes(self, bounds: MapBounds) -> impl Iterator<Item = Hex> {
        let [to_min, to_max] = [bounds.min - 0.01, bounds.max + 0.01]
            .map(|corner| (corner - self.origin) / self.direction);
        let entry_distance = to_min.min(to_max).max_element().max(0.0);
        let exit_distance = to_min.max(to_max).min_element();
        let first = (entry_distance <= exit_distance)
            .then(|| Hex::from_world_position(self.get_point(entry_distance).xz()));
        iter::successors(first, move |&hex| {
            let (edge, distance) = self.find_exit_edge(hex)?;
            (distance <= exit_distance).then(|| hex.neighbor(edge))
        })
    }

    /// Returns the edge through which the ray leaves `hex`, and the distance to it.
    fn find_exit_edge(self, hex: Hex) -> Option<(Edge, f32)> {
        let exits = Edge::ALL.into_iter().filter_map(|edge| {
            let outward = Hex::default().edge_midpoint(edge);
            let speed = self.direction.xz().dot(outward);
            (speed > 0.0)
                .then(|| (edge, (hex.edge_midpoint(edge) - self.origin.xz()).dot(outward) / speed))
        });
        exits.min_by(|(_, a), (_, b)| a.total_cmp(b))
    }
}
