//! Decides whether a battle uses the map's own starts.

use rustc_hash::FxHashSet;

use super::{layout, relocation};
use crate::simulation::{
    content::{Cost, ObjectiveKind},
    map::{Scenario, TileId},
    nav::{BreakPower, NavGraph, always_open},
};

/// The route cost from each start to where the sides meet: three turns of ordinary movement.
const MAX_MEETING_COST: Cost = Cost(12);
/// The tile limits of the connectivity search. The first is enough for an ordinary battlefield.
const SEARCH_LIMITS: [usize; 2] = [2_000, layout::MAX_SEARCH_TILES];

/// Where the sides of a skirmish deploy.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
pub enum StartMode {
    /// On a connected part of the map, if its own starts do not connect or are far apart.
    #[default]
    #[strum(serialize = "auto")]
    Automatic,
    /// Always on the map's own starts.
    #[strum(serialize = "map")]
    MapDefined,
}

/// `base` with new starts for `side_count` sides. `None` if its own starts are suitable, or if no
/// part of the map is.
pub(super) fn relocate_if_needed(base: &Scenario, side_count: usize) -> Option<Scenario> {
    if side_count < 2 || base.starts.is_empty() {
        return None;
    }
    let sides = base.sides().into_iter().take(side_count);
    let starts: Vec<_> = sides.filter_map(|side| base.starts_of(side).next()).collect();
    let is_suitable = if base.has_authored_starts() {
        are_connected(base, &starts)
    } else {
        are_near_with_room(base, &starts, side_count)
            && (starts.len() == side_count
                || layout::lay_out_scenario(base, ObjectiveKind::Rout, side_count).sides().len()
                    == side_count)
    };
    if is_suitable { None } else { relocation::relocate(base, &starts, side_count) }
}

/// Whether the standard unit, or a unit type in the map's squads, can reach one tile from all
/// `starts`.
fn are_connected(scenario: &Scenario, starts: &[TileId]) -> bool {
    let map = &scenario.map;
    let mut profiles = vec![NavGraph::for_standard_unit(map).movement_profile];
    for &unit_type in scenario.squads.iter().flat_map(|squad| &squad.unit_types) {
        let profile = map.content().unit_types[unit_type].movement_profile;
        if !profiles.contains(&profile) {
            profiles.push(profile);
        }
    }
    profiles.into_iter().any(|profile| can_meet(NavGraph::new(map, profile), starts))
}

/// Also true if every search reaches its limit, because that proves no separation.
fn can_meet(graph: NavGraph, starts: &[TileId]) -> bool {
    let Some(starts) = snap_starts(graph, starts) else { return false };
    let graph = graph.with_break_power(BreakPower::Sturdy);
    let mut are_all_truncated = false;
    for limit in SEARCH_LIMITS {
        let list_reachable = |&start: &TileId| -> FxHashSet<_> {
            graph.search_from(start, &always_open).take(limit).map(|reached| reached.tile).collect()
        };
        let regions: Vec<_> = starts.iter().map(list_reachable).collect();
        if have_common_tile(&regions) {
            return true;
        }
        are_all_truncated = regions.iter().all(|region| region.len() == limit);
    }
    are_all_truncated
}

/// Whether all `starts` have room for the squads, and lie within [`MAX_MEETING_COST`] of the
/// capture zone or, if there is none, of one common tile.
fn are_near_with_room(scenario: &Scenario, starts: &[TileId], side_count: usize) -> bool {
    let graph = NavGraph::for_standard_unit(&scenario.map);
    let Some(starts) = snap_starts(graph, starts) else { return false };
    let graph = graph.with_break_power(BreakPower::Flimsy);
    let list_nearby = |&start: &TileId| -> FxHashSet<_> {
        let nearby = graph.search_within_budget(start, MAX_MEETING_COST, always_open);
        nearby.into_iter().map(|reached| reached.tile).collect()
    };
    let regions: Vec<_> = starts.iter().map(list_nearby).collect();
    let capture_zone = &scenario.objective.capture_zone;
    let is_near = if capture_zone.is_empty() {
        have_common_tile(&regions)
    } else {
        regions.iter().all(|region| capture_zone.iter().any(|tile| region.contains(tile)))
    };
    let tile_count = regions.iter().flatten().collect::<FxHashSet<_>>().len();
    is_near && tile_count >= relocation::MIN_TILES_PER_SIDE * side_count
}

fn snap_starts(graph: NavGraph, starts: &[TileId]) -> Option<Vec<TileId>> {
    starts.iter().map(|&start| graph.find_standable_near(start)).collect()
}

fn have_common_tile(regions: &[FxHashSet<TileId>]) -> bool {
    regions.split_first().is_some_and(|(first, others)| {
        first.iter().any(|tile| others.iter().all(|region| region.contains(tile)))
    })
}
