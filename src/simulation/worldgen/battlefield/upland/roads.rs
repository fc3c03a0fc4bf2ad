//! Builds roads that rise by at most one step per hex, so that every unit type can use them.

use std::iter;

use super::{
    frame::Frame,
    grid::{Cell, Grid, Surface},
    plan::RoadPlan,
    relief::LEDGE_HEIGHT,
};
use crate::simulation::{content::Steps, map::Hex};

/// Builds `road` from `start` to the capture zone, and its counterpart for the other side.
///
/// Returns `None` if it leaves the map.
pub(super) fn build_road_pair(
    grid: &mut Grid,
    frame: &Frame,
    start: Hex,
    road: &RoadPlan,
) -> Option<()> {
    let waypoints = road.waypoints.iter().map(|&waypoint| frame.local_to_hex(waypoint));
    let corners: Vec<_> = iter::once(start).chain(waypoints).chain([frame.origin]).collect();
    let mut hexes: Vec<_> =
        corners.array_windows().flat_map(|&[from, to]| from.line_to(to, 1.0)).collect();
    hexes.dedup();
    let cells: Vec<_> = hexes.iter().map(|&hex| grid.get_cell(hex)).collect::<Option<_>>()?;
    for (&hex, height) in hexes.iter().zip(compute_road_heights(&cells)) {
        for hex in [hex, frame.mirror_hex(hex)] {
            let ground = grid.get_cell(hex)?;
            let cell = if road.has_bridges && height - ground.height >= LEDGE_HEIGHT {
                Cell { deck_height: Some(height), is_reserved: true, ..ground }
            } else {
                Cell::new_reserved(height, Surface::Road)
            };
            grid.set_cell(hex, cell);
        }
    }
    Some(())
}

/// Returns heights that span the depressions in `cells`, ramp up to their ledges, and meet the
/// reserved cells.
fn compute_road_heights(cells: &[Cell]) -> Vec<Steps> {
    let heights: Vec<_> =
        cells.iter().map(|cell| cell.deck_height.unwrap_or(cell.get_surface_height()).0).collect();
    let compute_height = |index: usize| {
        let iter_others = || {
            heights.iter().zip(cells).enumerate().map(move |(other, (&height, cell))| {
                (height, index.abs_diff(other) as i32, cell.is_reserved)
            })
        };
        let span_height = heights[..=index].iter().max().min(heights[index..].iter().max());
        let min_height = iter_others()
            .map(|(height, distance, _)| height - distance)
            .chain(span_height.copied())
            .max();
        let max_heights = iter_others()
            .filter(|&(.., is_reserved)| is_reserved)
            .map(|(height, distance, _)| height + distance);
        Steps(max_heights.chain(min_height).min().unwrap_or(heights[index]))
    };
    (0..cells.len()).map(compute_height).collect()
}
