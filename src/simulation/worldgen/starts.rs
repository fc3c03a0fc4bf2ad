//! Finds start positions that give neither side an advantage.

use crate::simulation::{
    content::Cost,
    map::{Hex, Map, Side, StartPosition, TileId},
    nav::{BreakPower, NavGraph, ReachedTile, TileSet, always_open},
};

/// The maximum distance of a start position from its side's start center.
const START_AREA_RADIUS_HEXES: u32 = 3;
/// With a higher path cost, the squads would not meet by their second or third turn.
const MAX_COST_TO_GOAL: Cost = Cost(18);
const TARGET_SEPARATION_HEXES: u32 = 14;
/// The penalty for each adjacent start position. It keeps the unit models from hiding each other.
const CROWDING_PENALTY: u32 = 5;
/// Penalties for a start tile, in hexes of deviation from [`TARGET_SEPARATION_HEXES`].
const WET_TILE_PENALTY: u32 = 4;
const ROOFED_TILE_PENALTY: u32 = 8;

/// Returns a start position for each unit of two default squads, around `start_centers`.
///
/// The positions are chosen in pairs, one for each side, with equal path costs to `goals`.
pub(super) fn find_equidistant_starts(
    graph: NavGraph,
    start_centers: [Hex; 2],
    goals: &[TileId],
) -> Option<Vec<StartPosition>> {
    let map = graph.map;
    let tiles_in_range: Vec<_> =
        graph.search_backward_from(goals).take_while(is_within_max_cost).collect();
    let distance_to_center =
        |tile: TileId, side_index: usize| map[tile].hex.distance(start_centers[side_index]);
    let is_open =
        |tile: TileId| !map[tile].is_wet() && !map.terrain_of(tile).cover && !goals.contains(&tile);
    let mut candidates = [0, 1].map(|side_index| -> Vec<_> {
        tiles_in_range
            .iter()
            .filter(|reached| {
                distance_to_center(reached.tile, side_index) <= START_AREA_RADIUS_HEXES
                    && is_open(reached.tile)
            })
            .collect()
    });

    let mut starts = Vec::new();
    for _ in &map.content().default_squad {
        let compute_penalty = |tile: TileId, side_index| {
            let is_adjacent =
                |start: &&StartPosition| map[start.tile].hex.distance(map[tile].hex) <= 1;
            let adjacent_count = starts.iter().filter(is_adjacent).count() as u32;
            distance_to_center(tile, side_index).pow(2) + CROWDING_PENALTY * adjacent_count
        };
        let (first, second) = candidates[0]
            .iter()
            .flat_map(|&first| candidates[1].iter().map(move |&second| (first, second)))
            .filter(|(first, second)| first.cost == second.cost && first.tile != second.tile)
            .min_by_key(|(first, second)| {
                compute_penalty(first.tile, 0) + compute_penalty(second.tile, 1)
            })?;
        starts.push(StartPosition { side: Side::ONE, tile: first.tile });
        starts.push(StartPosition { side: Side::TWO, tile: second.tile });
        for side_candidates in &mut candidates {
            side_candidates.retain(|&candidate| candidate != first && candidate != second);
        }
    }
    starts.sort_by_key(|start| start.side);
    Some(starts)
}

/// Returns two connected start positions for a map that defines none.
///
/// They have equal path costs to `goals` or, if no goal is walkable, to the center of the largest
/// walkable region. Paths may lead through doors, fences and gates. The result is empty if the map
/// is too small.
pub fn find_fair_starts(map: &Map, goals: &[TileId]) -> Vec<StartPosition> {
    let graph = NavGraph::for_standard_unit(map);
    let breaching_graph = graph.with_break_power(BreakPower::Flimsy);
    let hub = goals.iter().copied().find(|&goal| graph.can_stand(goal)).or_else(|| {
        let regions = breaching_graph.find_regions(|_| true);
        let largest_region = regions.into_iter().max_by_key(Vec::len)?;
        let center = map.size().center_hex();
        largest_region
            .into_iter()
            .filter(|&id| graph.can_stand(id))
            .min_by_key(|&id| map[id].hex.distance(center))
    });
    match hub.and_then(|hub| find_start_pair(breaching_graph, hub, goals)) {
        Some([first, second]) => vec![
            StartPosition { side: Side::ONE, tile: first },
            StartPosition { side: Side::TWO, tile: second },
        ],
        None => Vec::new(),
    }
}

/// Returns two tiles that are reachable from `hub`, with equal path costs to `goals` or `hub`.
fn find_start_pair(graph: NavGraph, hub: TileId, goals: &[TileId]) -> Option<[TileId; 2]> {
    let map = graph.map;
    let reachable_from_hub = TileSet::new(
        map,
        graph
            .search_from(hub, &always_open)
            .take_while(is_within_max_cost)
            .map(|reached| reached.tile),
    );
    let goals = [goals, &[hub]].concat();
    let candidates: Vec<_> = graph
        .search_backward_from(&goals)
        .take_while(is_within_max_cost)
        .filter(|reached| reachable_from_hub.contains(reached.tile))
        .filter(|reached| NavGraph::for_standard_unit(map).can_stand(reached.tile))
        .collect();

    let rank_pair = |(first, second): &(&ReachedTile, &ReachedTile)| {
        let first_hex = map[first.tile].hex;
        let second_hex = map[second.tile].hex;
        let penalty = first_hex.distance(second_hex).abs_diff(TARGET_SEPARATION_HEXES)
            + compute_start_penalty(map, first.tile)
            + compute_start_penalty(map, second.tile)
            + map.height_difference(first.tile, second.tile).0.unsigned_abs();
        // The last key puts the first side in the west.
        (penalty, first.cost, first_hex.col - second_hex.col)
    };
    let (first, second) = candidates
        .chunk_by(|left, right| left.cost == right.cost)
        .flat_map(|ring| {
            ring.iter().flat_map(move |first| ring.iter().map(move |second| (first, second)))
        })
        .filter(|(first, second)| first.tile != second.tile)
        .min_by_key(rank_pair)?;
    Some([first.tile, second.tile])
}

/// Returns a start position for the opponent of `start`, connected to it in both directions and
/// about `TARGET_SEPARATION_HEXES` away.
pub fn find_opposing_start(map: &Map, start: StartPosition) -> Option<StartPosition> {
    let graph = NavGraph::for_standard_unit(map);
    let breaching_graph = graph.with_break_power(BreakPower::Flimsy);
    let tiles_reaching_start = TileSet::new(
        map,
        breaching_graph
            .search_backward_from(&[start.tile])
            .take_while(is_within_max_cost)
            .map(|reached| reached.tile),
    );
    let tile = breaching_graph
        .search_from(start.tile, &always_open)
        .take_while(is_within_max_cost)
        .skip(1)
        .map(|reached| reached.tile)
        .filter(|&tile| tiles_reaching_start.contains(tile) && graph.can_stand(tile))
        .min_by_key(|&tile| {
            let separation = map[tile].hex.distance(map[start.tile].hex);
            let penalty =
                separation.abs_diff(TARGET_SEPARATION_HEXES) + compute_start_penalty(map, tile);
            (penalty, map.height_difference(start.tile, tile).abs())
        })?;
    let side = if start.side == Side::ONE { Side::TWO } else { Side::ONE };
    Some(StartPosition { side, tile })
}

fn is_within_max_cost(reached: &ReachedTile) -> bool {
    reached.cost <= MAX_COST_TO_GOAL
}

/// Penalizes a `tile` that is wet, or that is hidden from the camera by a roof.
fn compute_start_penalty(map: &Map, tile: TileId) -> u32 {
    WET_TILE_PENALTY * u32::from(map[tile].is_wet())
        + ROOFED_TILE_PENALTY * u32::from(map.ceiling_height(tile).is_some())
}
