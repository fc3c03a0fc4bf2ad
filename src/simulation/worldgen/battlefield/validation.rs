//! The conditions that a generated battlefield must meet, checked with the game's pathfinder.

use super::TerrainPalette;
use crate::simulation::{
    content::Steps,
    map::{Hex, Map, StartPosition, TileId},
    nav::{NavGraph, Passability, always_open},
};

/// Ground that rises faster toward the camera hides the units behind it.
const MAX_VISIBLE_RISE_PER_HEX: Steps = Steps(3);

/// Whether each of `starts` has a path to `capture_zone` that avoids every hex with a bridge.
pub(super) fn has_ford_routes(
    graph: NavGraph,
    starts: &[StartPosition],
    capture_zone: &[TileId],
) -> bool {
    let map = graph.map;
    let has_bridge = |id: TileId| map.tiles_in_hex(map[id].hex).count() > 1;
    let avoid_bridges = |id| if has_bridge(id) { Passability::Blocked } else { Passability::Open };
    capture_zone.iter().filter(|&&id| !has_bridge(id)).all(|&goal| {
        starts.iter().all(|start| graph.find_route(start.tile, goal, avoid_bridges).is_some())
    })
}

/// Whether `starts` and `capture_zone` are connected in both directions for the purchasable unit
/// type with the lowest `max_climb`.
pub(super) fn is_reachable_by_all_units(
    map: &Map,
    starts: &[StartPosition],
    capture_zone: &[TileId],
) -> bool {
    let weakest_profile = map
        .content()
        .unit_types
        .iter()
        .filter(|(_, unit_type)| unit_type.price.is_some())
        .map(|(_, unit_type)| unit_type.movement_profile)
        .filter(|profile| !profile.can_fly && !profile.can_swim)
        .min_by_key(|profile| (profile.max_climb, profile.max_drop));
    let Some(profile) = weakest_profile else { return true };
    let Some(&hub) = capture_zone.first() else { return false };

    let graph = NavGraph::new(map, profile);
    let has_path = |from, to| graph.find_route(from, to, always_open).is_some();
    starts
        .iter()
        .map(|start| start.tile)
        .chain(capture_zone.iter().copied())
        .all(|tile| has_path(tile, hub) && has_path(hub, tile))
}

/// Whether the walkable tiles include cover, a fence and a cliff.
pub(super) fn has_varied_terrain(graph: NavGraph, palette: &TerrainPalette) -> bool {
    let map = graph.map;
    let has_walkable_tile = |predicate: &dyn Fn(TileId) -> bool| {
        map.tile_ids().any(|id| predicate(id) && graph.can_stand(id))
    };
    let is_below_cliff = |id| {
        map.neighbor_tiles(id).any(|(_, neighbor)| {
            map.height_difference(id, neighbor) > graph.movement_profile.max_climb
        })
    };
    has_walkable_tile(&|id| map.terrain_of(id).cover)
        && has_walkable_tile(&|id| map[id].barriers.contains(&Some(palette.fence)))
        && has_walkable_tile(&is_below_cliff)
}

/// Whether no ground south of `starts` and `capture_zone` rises steeply enough to hide them from
/// the default camera, which faces north.
pub(super) fn is_in_camera_view(
    map: &Map,
    starts: &[StartPosition],
    capture_zone: &[TileId],
) -> bool {
    starts.iter().map(|start| start.tile).chain(capture_zone.iter().copied()).all(|tile| {
        let Hex { col, row } = map[tile].hex;
        (1..=3).all(|distance| {
            map.top_tile(Hex::new(col, row + distance)).is_none_or(|other| {
                map.height_difference(tile, other).0 <= MAX_VISIBLE_RISE_PER_HEX.0 * distance
            })
        })
    })
}
