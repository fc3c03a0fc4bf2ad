//! Grows landmasses around random cores, and retries until they satisfy the [`LandmassLayout`].

use glam::Vec2;
use pathfinding::prelude::bfs_reach;
use rand::RngExt;

use super::{
    LandmassLayout, NoiseLayers, WorldFrame, WorldGrid, WorldParams,
    grid::{find_nearest_points, smoothstep},
};
use crate::{
    simulation::{content::Percent, map::Hex, worldgen::WorldgenRng},
    statistics::find_quantile,
};

const MAX_ATTEMPTS: usize = 40;
/// With more land than this, the landmasses cannot be kept apart, and the layout is not checked.
const MAX_SEPARABLE_LAND_PERCENT: Percent = Percent(55);
/// Smaller islands do not count as landmasses. Includes a margin for rivers and lakes.
const MIN_LANDMASS_HEXES: usize = 16;

/// Returns the continentality of each hex: negative in the sea, and about 1 far inland.
pub(super) fn generate_landmasses(
    params: &WorldParams,
    frame: WorldFrame,
    noise: &NoiseLayers,
    warped_positions: &WorldGrid<Vec2>,
    uplift: &WorldGrid<f32>,
    rng: &mut WorldgenRng,
) -> WorldGrid<f32> {
    // Smaller landmasses need a higher frequency of noise along their coasts.
    let (frequency, core_count_range) = match params.layout {
        LandmassLayout::Pangaea => (1.0, 1..=1),
        LandmassLayout::Continents => (1.3, 3..=5),
        LandmassLayout::Islands => (2.2, 17..=24),
    };
    let coast_noise = WorldGrid::new(frame.size, |hex| {
        0.2 * noise.height.sample_at(frame.hex_to_position(hex) * frequency) + 0.2 * uplift[hex]
    });

    let mut generate_attempt = |attempt_index: usize| {
        // Each attempt has less noise than the previous one, so it follows its cores more closely.
        let noise_weight = 1.0 - attempt_index as f32 / MAX_ATTEMPTS as f32;
        let core_count = rng.random_range::<i32, _>(core_count_range.clone()) as usize;
        let extent_fraction = match core_count {
            1 => 0.15,
            2..9 => 0.65,
            _ => 0.85,
        };
        let cores = frame.scatter_points(core_count, extent_fraction, rng);
        let mut continentality = WorldGrid::new(frame.size, |hex| {
            let position = frame.hex_to_position(hex);
            let warped = warped_positions[hex];
            let [(core_distance, _), (next_core_distance, _)] = find_nearest_points(&cores, warped);
            let strait_distance = (next_core_distance - core_distance) / 2.0;
            let edge_distance = (frame.half_extent - position.abs()).min_element();
            // The distance to a warped superellipse, or coasts would be parallel to the map's edge.
            let relative = (position.midpoint(warped) / frame.half_extent).abs();
            let margin = 0.46 * (0.97 + 0.04 * frequency - (relative * relative).length().sqrt());

            let clearance = strait_distance.min(margin).max(0.0);
            let core_weight = (clearance / (clearance + core_distance + 0.01)).sqrt();
            let sea_weight = smoothstep(0.04 / frequency, 0.0, strait_distance)
                + smoothstep(0.1, -0.04, margin)
                + smoothstep(0.025, 0.0, edge_distance);
            0.8 * core_weight + coast_noise[hex] * noise_weight - 0.7 * sea_weight
        });
        normalize_to_sea_level(&mut continentality, params.land);
        continentality
    };
    let is_valid = |continentality: &WorldGrid<f32>| {
        params.land > MAX_SEPARABLE_LAND_PERCENT
            || params.layout.is_satisfied_by(&compute_landmass_fractions(continentality))
    };
    let valid_attempt = (0..MAX_ATTEMPTS).map(&mut generate_attempt).find(is_valid);
    valid_attempt.unwrap_or_else(|| generate_attempt(0))
}

/// Rescales `grid` so that `land` of its cells are at least 0, and its 97th percentile is 1.
fn normalize_to_sea_level(grid: &mut WorldGrid<f32>, land: Percent) {
    let find_level =
        |fraction| find_quantile(grid.cells.iter().copied(), fraction).unwrap_or(f32::MAX);
    let sea_level = find_level(1.0 - land.0 as f32 / 100.0);
    let inland_level = find_level(0.97);
    for value in &mut grid.cells {
        *value = (*value - sea_level) / (inland_level - sea_level);
    }
}

/// Returns the fraction of all land that is in each landmass of at least [`MIN_LANDMASS_HEXES`].
fn compute_landmass_fractions(continentality: &WorldGrid<f32>) -> Vec<f32> {
    let iter_land_neighbors = |&hex: &Hex| {
        continentality
            .iter_neighbors(hex)
            .filter(|&(_, value)| value >= 0.0)
            .map(|(neighbor, _)| neighbor)
    };
    let mut is_visited = WorldGrid::new(continentality.size, |hex| continentality[hex] < 0.0);
    let mut hex_counts = Vec::new();
    for start in continentality.size.hexes() {
        if is_visited[start] {
            continue;
        }
        let mut hex_count = 0;
        for hex in bfs_reach(start, iter_land_neighbors) {
            is_visited[hex] = true;
            hex_count += 1;
        }
        hex_counts.push(hex_count);
    }
    let total = hex_counts.iter().sum::<usize>() as f32;
    hex_counts
        .into_iter()
        .filter(|&hex_count| hex_count >= MIN_LANDMASS_HEXES)
        .map(|hex_count| hex_count as f32 / total)
        .collect()
}

impl LandmassLayout {
    /// Stricter than the documented limits, because rivers, lakes and ice are added later.
    fn is_satisfied_by(self, landmass_fractions: &[f32]) -> bool {
        let count = landmass_fractions.len();
        let largest = landmass_fractions.iter().copied().fold(0.0, f32::max);
        match self {
            Self::Pangaea => largest >= 0.86,
            Self::Continents => count >= 2 && (0.25..0.65).contains(&largest),
            Self::Islands => count >= 10 && largest <= 0.28,
        }
    }
}
