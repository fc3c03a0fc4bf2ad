//! Raises scattered hexes in and around the capture zone by one step, so that units that fight on
//! the same level still compete for height.

use super::{
    CONTESTED_RADIUS_HEXES,
    frame::{Frame, UplandNoise},
    grid::{Grid, Surface},
};
use crate::simulation::{content::Steps, map::Hex};

/// In world units. At about two hexes, most knolls have lower neighbors.
const KNOLL_WAVELENGTH: f32 = 2.3;

pub(super) fn raise_knolls(grid: &mut Grid, frame: &Frame) {
    let is_knoll = |&hex: &Hex| {
        let is_selected = hex == frame.origin
            || frame.sample_noise(UplandNoise::Swell, hex, KNOLL_WAVELENGTH) > 0.0;
        is_selected && can_raise(grid, frame, hex)
    };
    let knolls: Vec<_> =
        frame.origin.hexes_within(CONTESTED_RADIUS_HEXES).filter(is_knoll).collect();
    for hex in knolls {
        grid.raise_cell(hex);
    }
}

/// Excludes water, roads and start areas, and the foot of a ledge, which would become climbable.
fn can_raise(grid: &Grid, frame: &Frame, hex: Hex) -> bool {
    let Some(cell) = grid.get_cell(hex) else { return false };
    let is_in_capture_zone = hex.distance(frame.origin) <= 1;
    (is_in_capture_zone || !cell.is_reserved)
        && !matches!(cell.surface, Surface::Water { .. })
        && grid.iter_neighbors(hex).all(|(_, neighbor)| neighbor.height <= cell.height + Steps(1))
}
