//! The field of view of one viewpoint.
//!
//! Computes the slope to the top of each hex, ring by ring, and the maximum slope along each ray.
//! That decides most tiles. Ties and hexes with floors or walls fall back to
//! [`Viewpoint::has_line_of_sight`]. All six sextants are processed together, as rotations of one
//! offset.

use super::{Viewpoint, height_cache::HeightCacheLookup, rays};
use crate::simulation::{
    content::{Height, Steps},
    map::{Hex, Map, TileId},
};

/// The blocking slope of one hex or ray, in each of the six sextants.
#[derive(Clone, Copy)]
struct Horizon {
    /// Indexed by sextant, and padded to eight for SIMD.
    slopes: [f32; 8],
    /// One bit for each sextant that has floors or walls.
    structure_mask: u8,
}

/// For one offset in each sextant: the ground tile, and the slope to a target on it.
#[derive(Default)]
struct TargetSlopes {
    ground_tiles: [Option<TileId>; 6],
    slopes: [f32; 6],
}

impl Viewpoint {
    /// The tiles within `range` hexes on which a unit of `target_height` is in line of sight,
    /// nearest first.
    pub fn compute_field_of_view(self, map: &Map, range: u32, target_height: Steps) -> Vec<TileId> {
        let is_visible =
            |&tile: &TileId| self.has_line_of_sight(map, Self::new(map, tile, target_height));
        let (obstacle_slopes, targets) = self.compute_slopes(map, range, target_height);
        let mut visible_tiles = Vec::with_capacity(6 * targets.len() + 1);
        visible_tiles.extend(map.tiles_in_hex(self.hex).filter(is_visible));
        for (offset, TargetSlopes { ground_tiles, slopes }) in
            (1..=range).flat_map(sextant_offsets).zip(&targets)
        {
            let horizon = Horizon::compute_toward(offset, &obstacle_slopes);
            let target_structure_mask = obstacle_slopes[sextant_index(offset)].structure_mask;
            for (sextant, &ground) in ground_tiles.iter().enumerate() {
                let Some(ground) = ground else { continue };
                let target_slope = slopes[sextant];
                let horizon_slope = horizon.slopes[sextant];
                let bit = 1 << sextant;
                if (target_slope == horizon_slope)
                    | (target_structure_mask & bit != 0)
                    | (horizon.structure_mask & bit != 0) & (target_slope > horizon_slope)
                {
                    visible_tiles.extend(map.tiles_in_hex(map[ground].hex).filter(is_visible));
                } else {
                    // A branchless conditional push, because the comparison is unpredictable.
                    visible_tiles.push(ground);
                    visible_tiles
                        .truncate(visible_tiles.len() - usize::from(target_slope < horizon_slope));
                }
            }
        }
        visible_tiles
    }

    /// Returns the obstacle slopes of a sextant with both its borders, indexed by
    /// [`sextant_index`], and the target slopes in ring order. Rounding can make two slopes equal,
    /// but never reverses their order.
    fn compute_slopes(
        self,
        map: &Map,
        range: u32,
        target_height: Steps,
    ) -> (Vec<Horizon>, Vec<TargetSlopes>) {
        let height_cache = HeightCacheLookup::from_map(map);
        let capacity = sextant_index(hexx::Hex::new(0, range as i32)) + 1;
        let mut obstacle_slopes = Vec::with_capacity(capacity);
        let mut target_slopes = Vec::with_capacity(capacity);
        let structure_mask =
            if height_cache.heights_at(self.hex).has_structures() { u8::MAX } else { 0 };
        obstacle_slopes.push(Horizon { structure_mask, ..Horizon::OPEN });
        for distance in 1..=range {
            let slope = |height: Height| (height - self.height).0 as f32 / distance as f32;
            for mut offset in sextant_offsets(distance) {
                let mut horizon = Horizon::OPEN;
                let mut targets = TargetSlopes::default();
                for sextant in 0..6 {
                    let hex = Hex::from_axial(self.hex.to_axial() + offset);
                    let heights = height_cache.heights_at(hex);
                    horizon.slopes[sextant] = slope(heights.obstacle_top);
                    horizon.structure_mask |= u8::from(heights.has_structures()) << sextant;
                    targets.ground_tiles[sextant] = map.ground_tile(hex);
                    targets.slopes[sextant] =
                        slope(Self::from_ground_height(hex, heights.ground, target_height).height);
                    offset = offset.clockwise();
                }
                obstacle_slopes.push(horizon);
                target_slopes.push(targets);
            }
            obstacle_slopes
                .push(obstacle_slopes[obstacle_slopes.len() - distance as usize].rotate_sextants());
        }
        (obstacle_slopes, target_slopes)
    }
}

impl Horizon {
    const OPEN: Self = Self { slopes: [f32::MIN; 8], structure_mask: 0 };

    /// The maximum slope between the viewpoint and `offset`. Of two rays, the lower maximum
    /// applies.
    #[inline]
    fn compute_toward(offset: hexx::Hex, obstacle_slopes: &[Self]) -> Self {
        let compute_along_ray = |ray: &rays::HexRay| {
            let between =
                ray[1..ray.len() - 1].iter().map(|&hex| obstacle_slopes[sextant_index(hex)]);
            between.fold(obstacle_slopes[0], |a, b| a.merge_with(b, |a, b| a > b))
        };
        let merge_min = |a: Self, b| a.merge_with(b, |a, b| a < b);
        rays::get_or_trace_rays(offset)
            .iter()
            .map(compute_along_ray)
            .reduce(merge_min)
            .unwrap_or(Self::OPEN)
    }

    #[inline(always)]
    fn merge_with(self, other: Self, is_preferred: impl Fn(f32, f32) -> bool) -> Self {
        let select = |a, b| if is_preferred(a, b) { a } else { b };
        let slopes =
            std::array::from_fn(|sextant| select(self.slopes[sextant], other.slopes[sextant]));
        Self { slopes, structure_mask: self.structure_mask | other.structure_mask }
    }

    /// Moves each sextant's values to the previous sextant.
    fn rotate_sextants(mut self) -> Self {
        self.slopes[..6].rotate_left(1);
        Self { structure_mask: self.structure_mask >> 1 | (self.structure_mask & 1) << 5, ..self }
    }
}

/// The offsets of one sextant at `distance`, clockwise.
fn sextant_offsets(distance: u32) -> impl Iterator<Item = hexx::Hex> {
    (0..distance as i32).map(move |y| hexx::Hex::new(distance as i32 - y, y))
}

/// The index of an `offset` with non-negative coordinates: by ring, then clockwise.
#[inline(always)]
fn sextant_index(offset: hexx::Hex) -> usize {
    let ring = (offset.x + offset.y) as usize;
    ring * (ring + 1) / 2 + offset.y as usize
}
