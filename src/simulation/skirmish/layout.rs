//! Uses pathfinding to choose the tiles that an objective needs and a map does not define.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::simulation::{
    content::{Cost, MAX_SQUAD_SIZE, ObjectiveKind},
    map::{Map, Objective, Scenario, Side, StartPosition, TileId},
    nav::{BreakPower, NavGraph, ReachedTile, always_open},
};

/// Bounds each search on a large map.
pub(super) const MAX_SEARCH_TILES: usize = 60_000;
pub(super) const ZONE_TILE_COUNT: usize = 7;
/// The maximum route cost from the second side's start to the exit.
const MAX_EXIT_COST: Cost = Cost(3);
/// The minimum distance between an added start and every other start.
const MIN_START_DISTANCE_HEXES: u32 = 4;
/// How many of the best candidates for an added start are checked for room for a squad.
const MAX_ROOM_CHECKS: usize = 256;
/// How far the search for a capture zone continues after the first tile that all sides reach.
const MEETING_COST_MARGIN: Cost = Cost(3);
/// How much more an added start's route to the capture zone may cost than the first start's.
const EXTRA_START_COST_MARGIN: Cost = Cost(2);

/// Returns `base` with starts for `side_count` sides and the tiles that `objective_kind` needs.
pub(super) fn lay_out_scenario(
    base: &Scenario,
    objective_kind: ObjectiveKind,
    side_count: usize,
) -> Scenario {
    let side_count = side_count.min(objective_kind.max_sides());
    let mut scenario = base.clone();
    let map_sides: Vec<_> = base.sides().into_iter().take(side_count).collect();
    scenario.starts.retain(|start| map_sides.contains(&start.side));
    let graph = NavGraph::for_standard_unit(&base.map);
    let starts: Vec<_> = map_sides
        .iter()
        .filter_map(|&side| base.starts_of(side).next())
        .map(|tile| graph.find_standable_near(tile).unwrap_or(tile))
        .collect();
    let Objective { mut capture_zone, mut exit, .. } = base.objective.clone();
    if capture_zone.is_empty() {
        let powers: &[_] = if graph.has_any_breakable() {
            &[BreakPower::Flimsy, BreakPower::Sturdy]
        } else {
            &[BreakPower::Flimsy]
        };
        capture_zone = powers
            .iter()
            .find_map(|&power| choose_capture_zone(&base.map, &starts, power))
            .unwrap_or_default();
    }
    if !objective_kind.has_exit() {
        exit.clear();
    } else if exit.is_empty() {
        exit = choose_exit(&base.map, &starts);
    }
    scenario.objective = Objective { kind: objective_kind, capture_zone, exit };
    for _ in map_sides.len()..side_count {
        let powers = [BreakPower::Nothing, BreakPower::Flimsy, BreakPower::Sturdy];
        let start = powers.into_iter().find_map(|power| choose_extra_start(&scenario, power));
        scenario.starts.extend(start);
    }
    if objective_kind == ObjectiveKind::Survive && base.objective.kind != objective_kind {
        arrange_siege_starts(&mut scenario);
    }
    scenario
}

fn search_costs_from(map: &Map, start: TileId) -> impl Iterator<Item = ReachedTile> {
    NavGraph::for_standard_unit(map).search_from(start, &always_open).take(MAX_SEARCH_TILES)
}

/// Returns a zone around the tile where units from `starts` would meet, preferring high, dry and
/// unroofed tiles. `None` if they cannot meet by breaking what `power` breaks.
fn choose_capture_zone(map: &Map, starts: &[TileId], power: BreakPower) -> Option<Vec<TileId>> {
    let graph = NavGraph::for_standard_unit(map);
    let search_from = |&start: &TileId| {
        graph
            .with_break_power(power)
            .search_from(start, &always_open)
            .take(MAX_SEARCH_TILES)
            .peekable()
    };
    let mut searches: Vec<_> = starts.iter().map(search_from).collect();
    let mut arrival_costs = FxHashMap::<TileId, Vec<Cost>>::default();
    let mut meeting_tiles = Vec::new();
    let mut max_cost = Cost(i32::MAX);
    // The searches advance in lockstep, and stop shortly after the first tile that all reach.
    for cost in (0..).map(Cost) {
        for search in &mut searches {
            while let Some(ReachedTile { tile, cost }) =
                search.next_if(|reached| reached.cost <= cost)
            {
                let costs = arrival_costs.entry(tile).or_default();
                costs.push(cost);
                if costs.len() == starts.len() && graph.can_stand(tile) {
                    meeting_tiles.push((tile, cost, cost - costs[0]));
                    max_cost = max_cost.min(cost + MEETING_COST_MARGIN);
                }
            }
        }
        if cost >= max_cost || searches.iter_mut().all(|search| search.peek().is_none()) {
            break;
        }
    }
    let compute_penalty = |&(tile, cost, cost_spread): &(TileId, Cost, Cost)| {
        let defect_count =
            i32::from(map[tile].is_wet()) + i32::from(map.ceiling_height(tile).is_some());
        cost.0 + 3 * cost_spread.0 + 4 * defect_count - map[tile].height.to_steps().0
    };
    let (tile, ..) = meeting_tiles.into_iter().min_by_key(compute_penalty)?;
    Some(collect_zone_tiles(map, tile, starts))
}

/// Returns a zone behind the second start, as seen from the first.
fn choose_exit(map: &Map, starts: &[TileId]) -> Vec<TileId> {
    let &[first_start, second_start, ..] = starts else { return Vec::new() };
    let nearby =
        search_costs_from(map, second_start).take_while(|reached| reached.cost <= MAX_EXIT_COST);
    let farthest = nearby.max_by_key(|reached| {
        (map[reached.tile].hex.distance(map[first_start].hex), Reverse(reached.cost))
    });
    farthest.map_or(Vec::new(), |reached| collect_zone_tiles(map, reached.tile, &[first_start]))
}

/// Returns `center` and its neighbors in order of route cost, excluding `starts`.
pub(super) fn collect_zone_tiles(map: &Map, center: TileId, starts: &[TileId]) -> Vec<TileId> {
    let nearby =
        search_costs_from(map, center).take(3 * ZONE_TILE_COUNT).map(|reached| reached.tile);
    let is_close =
        |tile: &TileId| map[*tile].hex.distance(map[center].hex) <= 1 && !starts.contains(tile);
    nearby.filter(is_close).take(ZONE_TILE_COUNT).collect()
}

/// Chooses a start for one more side: about as far from the capture zone as the first start, away
/// from all other starts, and if possible with room for any squad. Its route may break what `power`
/// breaks.
fn choose_extra_start(scenario: &Scenario, power: BreakPower) -> Option<StartPosition> {
    let map = &scenario.map;
    let graph = NavGraph::for_standard_unit(map);
    let first_start = graph.find_standable_near(scenario.starts.first()?.tile)?;
    let search =
        graph.with_break_power(power).search_backward_from(&scenario.objective.capture_zone);
    let mut nearby = Vec::new();
    let mut first_start_cost = None;
    for reached in search.take(MAX_SEARCH_TILES) {
        if reached.tile == first_start {
            first_start_cost.get_or_insert(reached.cost);
        }
        if first_start_cost.is_some_and(|cost| reached.cost > cost + EXTRA_START_COST_MARGIN) {
            break;
        }
        nearby.push(reached);
    }
    let reference_cost = first_start_cost?;
    let get_start_distance = |tile: TileId| {
        scenario
            .starts
            .iter()
            .map(|start| map[start.tile].hex.distance(map[tile].hex))
            .min()
            .unwrap_or(0)
    };
    let is_suitable = |reached: &&ReachedTile| {
        get_start_distance(reached.tile) >= MIN_START_DISTANCE_HEXES
            && !map[reached.tile].is_wet()
            && graph.can_stand(reached.tile)
    };
    let mut candidates: Vec<_> = nearby.iter().filter(is_suitable).collect();
    candidates.sort_by_cached_key(|reached| {
        get_start_distance(reached.tile) as i32 - 3 * (reached.cost - reference_cost).0.abs()
    });
    let least_agile = NavGraph::least_agile(map);
    let has_room =
        |tile| least_agile.search_from(tile, &always_open).nth(MAX_SQUAD_SIZE - 1).is_some();
    let best = (candidates.iter().rev().take(MAX_ROOM_CHECKS))
        .find(|reached| has_room(reached.tile))
        .or(candidates.last())?;
    let side = scenario.sides().last()?.0.checked_add(1).map(Side)?;
    Some(StartPosition { side, tile: best.tile })
}

/// Moves the first side into the capture zone, and gives both sides' starts to the second.
fn arrange_siege_starts(scenario: &mut Scenario) {
    let sides = scenario.sides();
    let capture_zone = &scenario.objective.capture_zone;
    let [defender, attacker] = sides[..] else { return };
    if !capture_zone.is_empty() {
        let starts = scenario.starts_of(attacker).zip(scenario.starts_of(defender));
        let attacker_starts =
            starts.flat_map(|(a, b)| [a, b]).map(|tile| StartPosition { side: attacker, tile });
        let defender_starts =
            capture_zone.iter().map(|&tile| StartPosition { side: defender, tile });
        scenario.starts = defender_starts.chain(attacker_starts).collect();
    }
}
