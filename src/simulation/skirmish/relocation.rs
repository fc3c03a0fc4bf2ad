//! Finds a connected, spacious and balanced part of a map to deploy on. All searches are bounded.

use std::{cmp::Reverse, num::NonZeroU8};

use rustc_hash::FxHashSet;

use super::{
    layout,
    start_ring::{StartCandidate, choose_starts},
};
use crate::simulation::{
    content::Cost,
    map::{Hex, Map, Objective, Scenario, Side, StartPosition, TileId},
    nav::{BreakPower, NavGraph, always_open},
};

/// A connected area with fewer tiles for each side cannot hold the squads.
pub(super) const MIN_TILES_PER_SIDE: usize = 6;
/// A connected area with fewer tiles than this is penalized as cramped.
const PREFERRED_TILE_COUNT: usize = 120;
/// The route cost from a start to the capture zone that gives contact in the second turn.
const PREFERRED_APPROACH_COST: Cost = Cost(6);
/// The highest such cost that still gives contact in the third turn.
const MAX_APPROACH_COST: Cost = Cost(9);
/// The maximum route cost from the capture zone back to a start, which can be uphill.
const MAX_RETURN_COST: Cost = Cost(16);
/// The route cost from the first start up to which the map's own exit is kept.
const MAX_EXIT_COST: Cost = Cost(36);
/// Sample points on the map's long side.
const MAX_SAMPLES_PER_AXIS: i32 = 32;
/// In hexes.
const MIN_SAMPLE_SPACING: i32 = 3;
/// How many usable sites are compared for each movement profile.
const MAX_SITE_COUNT: usize = 48;
/// The search stops at a site with at most this penalty.
const ACCEPTABLE_PENALTY: u32 = 4;
/// For a site that was not found passable for the least agile unit.
const STEEP_SITE_PENALTY: u32 = 10;

struct DeploymentSite {
    starts: Vec<TileId>,
    capture_zone: Vec<TileId>,
    /// 0 is ideal.
    penalty: u32,
}

/// Returns `base` with `side_count` new starts: around its capture zone if that has room, or else
/// around a new zone as near as possible to the center of `map_starts`.
pub(super) fn relocate(
    base: &Scenario,
    map_starts: &[TileId],
    side_count: usize,
) -> Option<Scenario> {
    let map = &base.map;
    let Objective { kind, capture_zone, exit } = &base.objective;
    let evaluate_map_zone =
        |graph: NavGraph| evaluate_site(graph, capture_zone.clone(), side_count);
    let anchors = if exit.is_empty() { map_starts } else { exit };
    let mut site = find_best_site(map, evaluate_map_zone)
        .or_else(|| find_best_site(map, |graph| search_sites(graph, anchors, side_count)))?;
    if let Some(&tile) = exit.first() {
        site.starts.sort_by_key(|&start| Reverse(map[start].hex.distance(map[tile].hex)));
    }
    let keeps_exit =
        site.capture_zone == *capture_zone || is_exit_near(map, *site.starts.first()?, exit);
    let exit = if keeps_exit { exit.clone() } else { Vec::new() };
    let starts = list_sides(base, side_count).into_iter().zip(site.starts);
    Some(Scenario {
        starts: starts.map(|(side, tile)| StartPosition { side, tile }).collect(),
        objective: Objective { kind: *kind, capture_zone: site.capture_zone, exit },
        ..base.clone()
    })
}

/// The map's lowest sides, with unused numbers added if it has fewer than `side_count`.
fn list_sides(base: &Scenario, side_count: usize) -> Vec<Side> {
    let map_sides = base.sides();
    let unused = (1..=u8::MAX).filter_map(NonZeroU8::new).map(Side);
    let unused = unused.filter(|side| !map_sides.contains(side));
    let mut sides: Vec<_> = map_sides.iter().copied().chain(unused).take(side_count).collect();
    sides.sort();
    sides
}

fn is_exit_near(map: &Map, start: TileId, exit: &[TileId]) -> bool {
    let graph = NavGraph::for_standard_unit(map).with_break_power(BreakPower::Flimsy);
    (graph.search_backward_from(exit))
        .take_while(|reached| reached.cost <= MAX_EXIT_COST)
        .any(|reached| reached.tile == start)
}

/// Runs `search` for the least agile unit, and for the standard one if that could do better.
fn find_best_site(
    map: &Map,
    search: impl Fn(NavGraph) -> Option<DeploymentSite>,
) -> Option<DeploymentSite> {
    let least_agile_site = search(NavGraph::least_agile(map));
    if least_agile_site.as_ref().is_some_and(|site| site.penalty <= STEEP_SITE_PENALTY) {
        return least_agile_site;
    }
    let standard_site = search(NavGraph::for_standard_unit(map))
        .map(|site| DeploymentSite { penalty: site.penalty + STEEP_SITE_PENALTY, ..site });
    least_agile_site.into_iter().chain(standard_site).min_by_key(|site| site.penalty)
}

fn search_sites(graph: NavGraph, anchors: &[TileId], side_count: usize) -> Option<DeploymentSite> {
    let anchor_tiles = anchors.iter().filter_map(|&tile| graph.find_standable_near(tile));
    let centers = sample_tiles(graph, get_mean_hex(graph.map, anchors)).chain(anchor_tiles);
    let sites = centers.filter_map(|center| {
        evaluate_site(graph, layout::collect_zone_tiles(graph.map, center, &[]), side_count)
    });
    let mut best = None::<DeploymentSite>;
    for site in sites.take(MAX_SITE_COUNT) {
        if site.penalty <= ACCEPTABLE_PENALTY {
            return Some(site);
        }
        if best.as_ref().is_none_or(|best| site.penalty < best.penalty) {
            best = Some(site);
        }
    }
    best
}

fn get_mean_hex(map: &Map, tiles: &[TileId]) -> Hex {
    let count = tiles.len().max(1) as i32;
    Hex {
        col: tiles.iter().map(|&tile| map[tile].hex.col).sum::<i32>() / count,
        row: tiles.iter().map(|&tile| map[tile].hex.row).sum::<i32>() / count,
    }
}

/// A standable tile near each point of a grid over the map, the nearest to `origin` first.
fn sample_tiles(graph: NavGraph, origin: Hex) -> impl Iterator<Item = TileId> {
    let map = graph.map;
    let size = map.size();
    let spacing = (size.columns().max(size.rows()) / MAX_SAMPLES_PER_AXIS).max(MIN_SAMPLE_SPACING);
    let list_coordinates = |origin_coordinate: i32, length: i32| {
        (origin_coordinate % spacing..length).step_by(spacing as usize)
    };
    let mut points: Vec<_> = list_coordinates(origin.col, size.columns())
        .flat_map(|col| list_coordinates(origin.row, size.rows()).map(move |row| Hex { col, row }))
        .collect();
    points.sort_by_key(|point| point.distance(origin));
    points.into_iter().filter_map(move |point| {
        [0, spacing.unsigned_abs() * 3 / 4].into_iter().find_map(|radius| {
            (map.tiles_within(point, radius)).filter(|&tile| graph.can_stand(tile)).min_by_key(
                |&tile| (map[tile].hex.distance(point), map.ceiling_height(tile).is_some()),
            )
        })
    })
}

/// Returns the best starts at one route cost from `capture_zone`, each with a route there and back.
fn evaluate_site(
    graph: NavGraph,
    capture_zone: Vec<TileId>,
    side_count: usize,
) -> Option<DeploymentSite> {
    let map = graph.map;
    let center = capture_zone.iter().copied().find(|&tile| graph.can_stand(tile))?;
    let breaking_graph = graph.with_break_power(BreakPower::Flimsy);
    let outward = breaking_graph.search_within_budget(center, MAX_RETURN_COST, always_open);
    let outward: FxHashSet<_> = outward.into_iter().map(|reached| reached.tile).collect();
    let area: Vec<_> = (breaking_graph.search_backward_from(&capture_zone))
        .take_while(|reached| reached.cost <= MAX_APPROACH_COST)
        .filter(|reached| outward.contains(&reached.tile) && graph.can_stand(reached.tile))
        .collect();
    if area.len() < MIN_TILES_PER_SIDE * side_count {
        return None;
    }
    let preferred_cost = PREFERRED_APPROACH_COST + Cost(i32::from(side_count > 2));
    let get_cost_penalty = |cost: Cost| 2 * (cost - preferred_cost).0.unsigned_abs();
    let mut rings: Vec<_> = area.chunk_by(|a, b| a.cost == b.cost).collect();
    rings.retain(|ring| ring[0].cost > Cost::ZERO);
    rings.sort_by_key(|ring| get_cost_penalty(ring[0].cost));
    let mut best = None::<(u32, Vec<TileId>)>;
    for ring in rings {
        let cost_penalty = get_cost_penalty(ring[0].cost);
        if best.as_ref().is_some_and(|&(penalty, _)| penalty <= cost_penalty) {
            break;
        }
        let candidates: Vec<_> =
            ring.iter().map(|reached| StartCandidate::new(graph, reached.tile)).collect();
        let chosen = choose_starts(&candidates, map[center].hex, side_count)
            .map(|(penalty, starts)| (penalty + cost_penalty, starts));
        best = best.into_iter().chain(chosen).min_by_key(|&(penalty, _)| penalty);
    }
    let (start_penalty, starts) = best?;
    let is_unsuitable = |&&tile: &&TileId| map[tile].is_wet() || map.ceiling_height(tile).is_some();
    let zone_penalty = layout::ZONE_TILE_COUNT.saturating_sub(capture_zone.len())
        + capture_zone.iter().filter(is_unsuitable).count();
    let area_penalty = PREFERRED_TILE_COUNT.saturating_sub(area.len()) / 8;
    let penalty = start_penalty + (zone_penalty + area_penalty) as u32;
    Some(DeploymentSite { starts, capture_zone, penalty })
}
