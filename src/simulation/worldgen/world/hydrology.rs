//! Places the sea, the rivers and the lakes.

use std::collections::VecDeque;

use super::{
    Drainage, Geography, LandmarkKind, WorldGrid, WorldParams, params::amount_to_multiplier,
};
use crate::{
    simulation::{
        content::Steps,
        map::{Edge, Hex},
    },
    statistics::find_quantile,
};

/// The fraction of the land that is river, on a world of [`REFERENCE_HEX_COUNT`] hexes.
const RIVER_FRACTION: f32 = 0.05;
const REFERENCE_HEX_COUNT: f32 = 160.0 * 120.0;
/// The fraction of the land that is lake, at any size.
const LAKE_FRACTION: f32 = 0.025;
/// The minimum depth of a depression that holds a lake, in units of altitude.
const MIN_LAKE_DEPRESSION: f32 = 0.004;
/// The sea is one step deeper below each of these altitudes.
const SEA_DEPTH_THRESHOLDS: [f32; 3] = [-0.13, -0.45, -0.9];

pub(super) fn compute_water_depths(
    params: &WorldParams,
    altitude: &WorldGrid<f32>,
    drainage: &Drainage,
    landmarks: &WorldGrid<Option<LandmarkKind>>,
) -> WorldGrid<Steps> {
    let mut depths = WorldGrid::new(params.size, |hex| compute_sea_depth(altitude[hex]));
    add_rivers(&mut depths, params, drainage, landmarks);
    add_lakes(&mut depths, altitude, drainage, landmarks);
    depths
}

fn compute_sea_depth(altitude: f32) -> Steps {
    if altitude >= 0.0 {
        return Steps::ZERO;
    }
    let extra_depth = SEA_DEPTH_THRESHOLDS.iter().filter(|&&limit| altitude < limit).count();
    Steps(1 + extra_depth as i32)
}

/// Floods the hexes with the largest flow, from the sea upstream.
fn add_rivers(
    depths: &mut WorldGrid<Steps>,
    params: &WorldParams,
    drainage: &Drainage,
    landmarks: &WorldGrid<Option<LandmarkKind>>,
) {
    let Drainage { flow, outlets, .. } = drainage;
    // A river is one hex wide, so the same rivers cover a smaller fraction of a larger world.
    let size_factor = (REFERENCE_HEX_COUNT / params.size.hex_count() as f32).sqrt().sqrt();
    let river_fraction = RIVER_FRACTION * amount_to_multiplier(params.rivers) * size_factor;
    let land_flows = outlets.iter().map(|&(hex, _)| flow[hex]);
    let Some(flow_threshold) = find_quantile(land_flows, 1.0 - river_fraction) else { return };

    let mut segments: Vec<_> =
        outlets.iter().copied().filter(|&(hex, _)| flow[hex] > flow_threshold).collect();
    segments.sort_by(|&(left, _), &(right, _)| flow[right].total_cmp(&flow[left]));
    for (hex, outlet) in segments {
        let is_lava = landmarks[hex] == Some(LandmarkKind::Lava);
        if depths[outlet] > Steps::ZERO && !is_lava && can_flood(depths, hex) {
            depths[hex] = Steps(1);
        }
    }
}

/// Floods the deepest depressions.
fn add_lakes(
    depths: &mut WorldGrid<Steps>,
    altitude: &WorldGrid<f32>,
    drainage: &Drainage,
    landmarks: &WorldGrid<Option<LandmarkKind>>,
) {
    let levels = &drainage.filled_altitude;
    let iter_land_hexes = || drainage.outlets.iter().map(|&(hex, _)| hex);
    let get_depression = |hex: Hex| levels[hex] - altitude[hex];
    let depressions = iter_land_hexes().map(get_depression);
    let Some(threshold) = find_quantile(depressions, 1.0 - LAKE_FRACTION) else { return };
    let threshold = threshold.max(MIN_LAKE_DEPRESSION);
    let is_basin =
        |hex: Hex| get_depression(hex) > threshold && landmarks[hex] != Some(LandmarkKind::Lava);
    let is_in_basin_of = |hex: Hex, start: Hex| is_basin(hex) && levels[hex] == levels[start];

    let (river_hexes, dry_hexes): (Vec<_>, Vec<_>) =
        iter_land_hexes().filter(|&hex| is_basin(hex)).partition(|&hex| depths[hex] > Steps::ZERO);
    // Without a river, a basin must be wide, or it would become a pond of a single hex.
    let is_wide = |&&hex: &&Hex| {
        let neighbors = levels.iter_neighbors(hex);
        neighbors.filter(|&(neighbor, _)| is_in_basin_of(neighbor, hex)).count() >= 4
    };
    for &start in river_hexes.iter().chain(dry_hexes.iter().filter(is_wide)) {
        fill_lake(depths, start, |hex| is_in_basin_of(hex, start));
    }

    let open_water: Vec<_> = river_hexes
        .into_iter()
        .chain(dry_hexes)
        .filter(|&hex| depths[hex] > Steps::ZERO)
        .filter(|&hex| depths.iter_neighbors(hex).all(|(_, depth)| depth > Steps::ZERO))
        .collect();
    for hex in open_water {
        depths[hex] = Steps(2);
    }
}

/// Whether the dry neighbors of `hex` form one arc, so that flooding it splits no landmass.
fn can_flood(depths: &WorldGrid<Steps>, hex: Hex) -> bool {
    let is_wet = Edge::ALL.map(|edge| depths.get(hex.neighbor(edge)) != Some(Steps::ZERO));
    (0..6).filter(|&index| is_wet[index] && !is_wet[(index + 1) % 6]).count() <= 1
}

/// Flood-fills the hexes for which `is_in_basin` holds, breadth-first from `start`.
fn fill_lake(depths: &mut WorldGrid<Steps>, start: Hex, is_in_basin: impl Fn(Hex) -> bool) {
    let mut queue = VecDeque::from([start]);
    while let Some(hex) = queue.pop_front() {
        let is_newly_flooded = depths[hex] == Steps::ZERO && can_flood(depths, hex);
        if is_newly_flooded {
            depths[hex] = Steps(1);
        }
        if is_newly_flooded || (hex == start && depths[hex] > Steps::ZERO) {
            for (neighbor, depth) in depths.iter_neighbors(hex) {
                if depth == Steps::ZERO && is_in_basin(neighbor) {
                    queue.push_back(neighbor);
                }
            }
        }
    }
}

/// Raises each dry hex to the surface of the highest adjacent water.
pub(super) fn raise_banks(geography: &mut Geography) {
    let Geography { surface, water_depth, .. } = &*geography;
    geography.surface = WorldGrid::new(surface.size, |hex| {
        if water_depth[hex] != Steps::ZERO {
            return surface[hex];
        }
        water_depth
            .iter_neighbors(hex)
            .filter(|&(_, depth)| depth > Steps::ZERO)
            .map(|(neighbor, _)| surface[neighbor])
            .fold(surface[hex], Steps::max)
    });
}
