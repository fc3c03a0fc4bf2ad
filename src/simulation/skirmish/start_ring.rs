//! Chooses one start for each side among tiles with equal route costs to the capture zone.

use crate::simulation::{
    content::MAX_SQUAD_SIZE,
    map::{Hex, TileId},
    nav::{NavGraph, always_open},
};

/// In hexes, between any two starts.
const MIN_SEPARATION: u32 = 3;
/// In hexes, for two, three and four sides.
const PREFERRED_SEPARATIONS: [u32; 3] = [14, 12, 10];
/// The route cost from a start within which the largest squad fits on open ground.
const OPEN_GROUND_COST: u32 = 2;
/// For a start from which the largest squad finds too few tiles.
const NO_ROOM_PENALTY: u32 = 20;
const WET_PENALTY: u32 = 4;
const ROOFED_PENALTY: u32 = 4;
/// How many first starts are tried.
const MAX_SEED_COUNT: usize = 4;
/// How often each start is chosen again while the others stay.
const REFINEMENT_ROUNDS: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct StartCandidate {
    tile: TileId,
    hex: Hex,
    /// In steps.
    height: i32,
    /// For being cramped, wet or roofed.
    penalty: u32,
}

impl StartCandidate {
    pub fn new(graph: NavGraph, tile: TileId) -> Self {
        let map = graph.map;
        let last_tile = graph.search_from(tile, &always_open).nth(MAX_SQUAD_SIZE - 1);
        let room_penalty = last_tile.map_or(NO_ROOM_PENALTY, |reached| {
            reached.cost.0.unsigned_abs().saturating_sub(OPEN_GROUND_COST)
        });
        let penalty = room_penalty
            + WET_PENALTY * u32::from(map[tile].is_wet())
            + ROOFED_PENALTY * u32::from(map.ceiling_height(tile).is_some());
        Self { tile, hex: map[tile].hex, height: map[tile].height.to_steps().0, penalty }
    }
}

/// `side_count` of `candidates` spread around `center`, and their penalty.
pub(super) fn choose_starts(
    candidates: &[StartCandidate],
    center: Hex,
    side_count: usize,
) -> Option<(u32, Vec<TileId>)> {
    let separation = *PREFERRED_SEPARATIONS.get(side_count.checked_sub(2)?)?;
    let add_best = |starts: &mut Vec<StartCandidate>| {
        let scored = candidates.iter().filter_map(|&candidate| {
            starts.push(candidate);
            let penalty = compute_penalty(starts, center, separation, side_count);
            starts.pop();
            Some((penalty?, candidate))
        });
        let (penalty, best) = scored.min_by_key(|&(penalty, _)| penalty)?;
        starts.push(best);
        Some(penalty)
    };
    let complete = |&seed: &StartCandidate| {
        let mut starts = vec![seed];
        let mut penalty = 0;
        for _ in 1..side_count * (1 + REFINEMENT_ROUNDS) {
            if starts.len() == side_count {
                starts.remove(0);
            }
            penalty = add_best(&mut starts)?;
        }
        starts.sort_by_key(|start| (start.hex.col, start.hex.row));
        Some((penalty, starts.iter().map(|start| start.tile).collect()))
    };
    let seeds = candidates.iter().step_by(candidates.len().div_ceil(MAX_SEED_COUNT).max(1));
    seeds.filter_map(complete).min_by_key(|&(penalty, _)| penalty)
}

/// `None` if two of `starts` are closer than [`MIN_SEPARATION`].
fn compute_penalty(
    starts: &[StartCandidate],
    center: Hex,
    separation: u32,
    side_count: usize,
) -> Option<u32> {
    let mut penalty = 0;
    let mut max_rise = 0;
    for (index, start) in starts.iter().enumerate() {
        penalty += start.penalty;
        for other in &starts[..index] {
            let distance = start.hex.distance(other.hex);
            if distance < MIN_SEPARATION {
                return None;
            }
            penalty += separation.saturating_sub(distance);
            max_rise = max_rise.max(start.height.abs_diff(other.height));
        }
    }
    // The offsets cancel out when `center` lies between the sides.
    let offset: hexx::Hex =
        starts.iter().map(|start| start.hex.to_axial() - center.to_axial()).sum();
    let imbalance = if starts.len() == side_count { offset.ulength() } else { 0 };
    Some(penalty + 2 * max_rise + imbalance)
}
