//! A grid with one value per hex, and coordinates that are independent of the world's size.

use std::{
    mem,
    ops::{Index, IndexMut},
};

use glam::Vec2;
use rand::RngExt;
use rayon::prelude::*;

use crate::simulation::{
    content::Steps,
    map::{Hex, MapSize},
    worldgen::WorldgenRng,
};

const MIN_CELLS_PER_TASK: usize = 2048;
const CANDIDATES_PER_SCATTERED_POINT: usize = 6;

/// Indexing requires a hex inside `size`; use [`Self::get`] for any other.
#[derive(Clone)]
pub(super) struct WorldGrid<T> {
    pub size: MapSize,
    /// In row-major order.
    pub cells: Vec<T>,
}

impl<T: Copy + Send> WorldGrid<T> {
    /// Calls `compute_cell` for each hex, in parallel.
    pub fn new(size: MapSize, compute_cell: impl Fn(Hex) -> T + Sync) -> Self {
        let indices = (0..size.hex_count()).into_par_iter().with_min_len(MIN_CELLS_PER_TASK);
        Self { size, cells: indices.map(|index| compute_cell(size.hex_at(index))).collect() }
    }

    pub fn get(&self, hex: Hex) -> Option<T> {
        self.size.index_of(hex).map(|index| self.cells[index])
    }

    /// Yields the neighbors of `hex` that are on the map, with their values.
    pub fn iter_neighbors(&self, hex: Hex) -> impl Iterator<Item = (Hex, T)> {
        hex.neighbors().filter_map(|(_, neighbor)| Some((neighbor, self.get(neighbor)?)))
    }
}

impl WorldGrid<f32> {
    /// Averages each cell with its six neighbors. One that is off the map counts as the cell.
    pub fn to_blurred(&self) -> Self {
        Self::new(self.size, |hex| {
            let value = self[hex];
            let neighbor_sum: f32 =
                hex.neighbors().map(|(_, neighbor)| self.get(neighbor).unwrap_or(value)).sum();
            (value + neighbor_sum) / 7.0
        })
    }
}

impl<T> WorldGrid<T> {
    fn cell_index(&self, hex: Hex) -> usize {
        (hex.row * self.size.columns() + hex.col) as usize
    }
}

impl<T> Index<Hex> for WorldGrid<T> {
    type Output = T;

    fn index(&self, hex: Hex) -> &T {
        &self.cells[self.cell_index(hex)]
    }
}

impl<T> IndexMut<Hex> for WorldGrid<T> {
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        let index = self.cell_index(hex);
        &mut self.cells[index]
    }
}

/// Normalized coordinates, with the origin at the center and a total area of 1.
///
/// They give a seed nearly the same geography at every map size.
#[derive(Clone, Copy)]
pub(super) struct WorldFrame {
    pub size: MapSize,
    /// The position of the south-east corner.
    pub half_extent: Vec2,
    /// World units per normalized unit.
    scale: f32,
}

impl WorldFrame {
    pub fn new(size: MapSize) -> Self {
        let scale = size.world_extent().element_product().sqrt();
        Self { size, half_extent: size.world_extent() / 2.0 / scale, scale }
    }

    pub fn hex_to_position(self, hex: Hex) -> Vec2 {
        hex.center() / self.scale - self.half_extent
    }

    pub fn distance_to_hexes(self, distance: f32) -> f32 {
        distance * self.scale / Hex::SPACING.y
    }

    /// Returns 0 at the equator and 1 at either pole.
    pub fn compute_latitude(self, hex: Hex) -> f32 {
        (self.hex_to_position(hex).y / self.half_extent.y).abs()
    }

    /// Heights grow with the square root of `scale`, so a larger world has higher but less steep
    /// mountains.
    pub fn altitude_to_steps(self, altitude: f32) -> Steps {
        Steps((altitude * 1.45 * self.scale.sqrt()).round() as i32)
    }

    /// Returns `count` evenly spread points within `extent_fraction` of the frame, by Mitchell's
    /// best-candidate algorithm.
    pub fn scatter_points(
        self,
        count: usize,
        extent_fraction: f32,
        rng: &mut WorldgenRng,
    ) -> Vec<Vec2> {
        let mut points = Vec::<Vec2>::new();
        for _ in 0..count {
            let candidates = [(); CANDIDATES_PER_SCATTERED_POINT]
                .map(|()| sample_signed_vector(rng) * self.half_extent * extent_fraction);
            let compute_clearance = |candidate: Vec2| {
                points.iter().map(|point| point.distance(candidate)).fold(f32::MAX, f32::min)
            };
            let best = candidates.into_iter().max_by(|&left, &right| {
                compute_clearance(left).total_cmp(&compute_clearance(right))
            });
            points.extend(best);
        }
        points
    }
}

/// Returns a vector whose components are uniformly distributed from −1 to 1.
pub(super) fn sample_signed_vector(rng: &mut WorldgenRng) -> Vec2 {
    Vec2::from(rng.random::<[f32; 2]>()) * 2.0 - 1.0
}

/// Returns the distance and index of the `N` of `points` nearest to `position`, nearest first.
pub(super) fn find_nearest_points<const N: usize>(
    points: &[Vec2],
    position: Vec2,
) -> [(f32, usize); N] {
    let mut nearest = [(f32::MAX, 0); N];
    for (index, point) in points.iter().enumerate() {
        let mut entry = (point.distance_squared(position), index);
        for slot in &mut nearest {
            if entry.0 < slot.0 {
                mem::swap(slot, &mut entry);
            }
        }
    }
    nearest.map(|(distance_squared, index)| (distance_squared.sqrt(), index))
}

/// Hermite interpolation from 0 at `from` to 1 at `to`. `from` may be greater than `to`.
pub(super) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let fraction = ((value - from) / (to - from)).clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}
