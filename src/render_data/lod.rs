//! Selects a quadtree of chunks: small and detailed near the camera, large and coarse far away.

use glam::{Vec2, Vec3Swizzles};

use super::OrbitCamera;
use crate::simulation::map::{Hex, Map, MapSize, TileId};

const MIN_CHUNK_SIDE_HEXES: i32 = 16;
/// A map up to this size is always drawn at full detail.
const MAX_FULL_DETAIL_MAP_SIZE: MapSize = MapSize::new_unchecked(40, 32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkId {
    /// The hex in the north-west corner.
    pub(super) first_hex: Hex,
    /// In hexes. A power of two, and at least `MIN_CHUNK_SIDE_HEXES`.
    pub(super) side_length: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DetailLevel {
    Full,
    /// All hexes, with fewer and simpler props.
    Simplified,
    /// A heightfield that takes its colors from the map view.
    Distant,
}

/// The maximum camera distance for each [`DetailLevel`], in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LodDistances {
    pub full_distance: f32,
    pub simplified_distance: f32,
    /// A chunk is subdivided if it is nearer than this multiple of its side length.
    pub subdivision_factor: f32,
}

impl ChunkId {
    /// Iterates over the chunks of the minimum size that cover a map of `size`.
    pub fn iter_all(size: MapSize) -> impl Iterator<Item = Self> {
        let iter_origins = |end: i32| (0..end).step_by(MIN_CHUNK_SIDE_HEXES as usize);
        iter_origins(size.rows()).flat_map(move |row| {
            iter_origins(size.columns()).map(move |col| Self::from_hex(Hex { col, row }))
        })
    }

    /// Returns the chunk of the minimum size that contains `hex`.
    pub fn from_hex(hex: Hex) -> Self {
        let align_down = |index: i32| index - index.rem_euclid(MIN_CHUNK_SIDE_HEXES);
        Self {
            first_hex: Hex::new(align_down(hex.col), align_down(hex.row)),
            side_length: MIN_CHUNK_SIDE_HEXES,
        }
    }

    /// Iterates from south to north. That is front to back for the default camera, which reduces
    /// overdraw.
    pub fn iter_hexes(self) -> impl Iterator<Item = Hex> {
        let Self { first_hex: Hex { col, row }, side_length } = self;
        (row..row + side_length)
            .rev()
            .flat_map(move |row| (col..col + side_length).map(move |col| Hex { col, row }))
    }

    pub fn iter_tiles(self, map: &Map) -> impl Iterator<Item = TileId> {
        self.iter_hexes().flat_map(|hex| map.tiles_in_hex(hex))
    }

    /// Returns the distance from the world-space `(x, z)` position `point` to the chunk.
    pub fn distance_to(self, point: Vec2) -> f32 {
        let last = Hex::new(
            self.first_hex.col + self.side_length - 1,
            self.first_hex.row + self.side_length - 1,
        );
        point.distance(point.clamp(self.first_hex.center(), last.center()))
    }

    pub fn overlaps(self, other: Self) -> bool {
        let intervals_overlap =
            |a: i32, b: i32| a < b + other.side_length && b < a + self.side_length;
        intervals_overlap(self.first_hex.col, other.first_hex.col)
            && intervals_overlap(self.first_hex.row, other.first_hex.row)
    }
}

impl LodDistances {
    /// Returns chunks that cover the map exactly once, independent of the camera's rotation.
    pub fn select_chunks(self, size: MapSize, camera: OrbitCamera) -> Vec<(ChunkId, DetailLevel)> {
        let side_length = (size.columns().max(size.rows()).max(MIN_CHUNK_SIDE_HEXES) as u32)
            .next_power_of_two() as i32;
        let mut pending = vec![ChunkId { first_hex: Hex::default(), side_length }];
        let mut selected = Vec::new();
        while let Some(id) = pending.pop() {
            let ground_distance = id.distance_to(camera.focus.xz());
            let camera_distance = if MAX_FULL_DETAIL_MAP_SIZE.can_contain(size) {
                0.0
            } else {
                ground_distance.hypot(camera.distance)
            };
            let subdivision_distance = self
                .simplified_distance
                .max(self.subdivision_factor * Hex::SPACING.y * id.side_length as f32);
            if id.side_length > MIN_CHUNK_SIDE_HEXES && camera_distance < subdivision_distance {
                let side_length = id.side_length / 2;
                let children =
                    [(0, 0), (side_length, 0), (0, side_length), (side_length, side_length)].map(
                        |(col, row)| ChunkId {
                            first_hex: Hex::new(id.first_hex.col + col, id.first_hex.row + row),
                            side_length,
                        },
                    );
                pending.extend(
                    children.into_iter().filter(|child| size.index_of(child.first_hex).is_some()),
                );
            } else {
                let detail = if camera_distance < self.full_distance {
                    DetailLevel::Full
                } else if camera_distance < self.simplified_distance {
                    DetailLevel::Simplified
                } else {
                    DetailLevel::Distant
                };
                selected.push((id, detail));
            }
        }
        selected
    }
}
