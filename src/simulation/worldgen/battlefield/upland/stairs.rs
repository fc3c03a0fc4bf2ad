//! Connects the levels that no road reaches, by cutting stairs of one step per hex.
//!
//! The connected area grows from the capture zone, over the lowest ledge on its border first. Only
//! cells outside that area are changed, so no connection is lost.

use std::{cmp::Reverse, collections::BinaryHeap};

use rand::RngExt;

use super::{
    frame::Frame,
    grid::{Cell, Grid, Surface},
};
use crate::simulation::{content::Steps, map::Hex, worldgen::WorldgenRng};

/// A smaller region gets no stairs, which would consume most of it.
const MIN_REGION_HEXES: usize = 4;

/// An edge from a connected hex to one that is too high or too low to walk to.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ledge {
    height: Steps,
    tie_breaker: u32,
    from: Hex,
    to: Hex,
}

pub(super) fn cut_stairs(grid: &mut Grid, frame: &Frame, rng: &mut WorldgenRng) {
    let size = grid.size;
    let region_sizes = compute_region_sizes(grid);
    let mut is_connected = vec![false; size.hex_count()];
    let mut ledges = BinaryHeap::new();
    let mut new_hexes = flood_fill(grid, frame.origin, &mut is_connected);
    loop {
        for from in new_hexes.drain(..) {
            for (to, _) in grid.iter_neighbors(from) {
                if let Some(rise) = compute_rise(grid, from, to)
                    && size.index_of(to).is_some_and(|index| {
                        !is_connected[index] && region_sizes[index] >= MIN_REGION_HEXES
                    })
                {
                    ledges.push(Reverse(Ledge {
                        height: rise.abs(),
                        tie_breaker: rng.random(),
                        from,
                        to,
                    }));
                }
            }
        }
        let Some(Reverse(ledge)) = ledges.pop() else { return };
        let is_hex_connected = |hex| size.index_of(hex).map(|index| is_connected[index]);
        let can_cut = |&[from, to]: &[Hex; 2]| {
            is_hex_connected(from) == Some(true)
                && is_hex_connected(to) == Some(false)
                && compute_rise(grid, from, to).is_some_and(|rise| rise.abs() == ledge.height)
        };
        let edge = [ledge.from, ledge.to];
        if !can_cut(&edge) {
            continue;
        }
        let mirrored_edge = Some(edge.map(|hex| frame.mirror_hex(hex))).filter(can_cut);
        let edges = [Some(edge), mirrored_edge].into_iter().flatten();
        let steps: Vec<_> = edges.filter_map(|[from, to]| cut_step(grid, from, to)).collect();
        for step in steps {
            new_hexes.extend(flood_fill(grid, step, &mut is_connected));
        }
    }
}

/// Moves `to` within one step of `from`, and returns it. `None` if it is reserved or water.
fn cut_step(grid: &mut Grid, from: Hex, to: Hex) -> Option<Hex> {
    let cell =
        grid.get_cell(to).filter(|cell| !cell.is_reserved && cell.get_water_depth() == Steps(0))?;
    let height = grid.get_cell(from)?.get_walking_height()?
        + Steps(compute_rise(grid, from, to)?.0.signum());
    grid.set_cell(to, Cell { height, surface: Surface::Clearing, ..cell });
    Some(to)
}

/// Returns `None` if `from` or `to` is impassable.
fn compute_rise(grid: &Grid, from: Hex, to: Hex) -> Option<Steps> {
    Some(grid.get_cell(to)?.get_walking_height()? - grid.get_cell(from)?.get_walking_height()?)
}

/// Marks and returns the unvisited hexes that are connected to `start` by rises of at most a step.
fn flood_fill(grid: &Grid, start: Hex, is_visited: &mut [bool]) -> Vec<Hex> {
    let mut region = Vec::new();
    let mut pending = vec![start];
    while let Some(hex) = pending.pop() {
        if let Some(index) = grid.size.index_of(hex)
            && !is_visited[index]
        {
            is_visited[index] = true;
            region.push(hex);
            let is_walkable = |&neighbor: &Hex| {
                compute_rise(grid, hex, neighbor).is_some_and(|rise| rise.abs() <= Steps(1))
            };
            pending.extend(hex.neighbors().map(|(_, neighbor)| neighbor).filter(is_walkable));
        }
    }
    region
}

/// Returns the size of the region of each hex, by hex index.
fn compute_region_sizes(grid: &Grid) -> Vec<usize> {
    let mut is_visited = vec![false; grid.size.hex_count()];
    let mut region_sizes = vec![0; grid.size.hex_count()];
    for start in grid.size.hexes() {
        let region = flood_fill(grid, start, &mut is_visited);
        for index in region.iter().filter_map(|&hex| grid.size.index_of(hex)) {
            region_sizes[index] = region.len();
        }
    }
    region_sizes
}
