//! Selects the tiles on which unseen enemies may be.

use crate::simulation::{
    battle::{BattleState, UnitStatus, vision},
    map::{Side, TileId},
    nav::NavGraph,
};

const MAX_SCOUTING_TILES: usize = 16;
/// The search radius around an enemy's last known position.
const SCOUTING_RADIUS_HEXES: u32 = 3;

/// Samples the tiles that `side` cannot see around the capture zone and around the last known
/// positions of enemies. Empty if every enemy is visible.
pub(super) fn find_scouting_tiles(state: &BattleState, side: Side) -> Vec<TileId> {
    let map = state.map();
    let vision = vision::compute_vision(state, side);
    let unseen = state.all_units().iter().filter(|unit| unit.status == UnitStatus::Unseen);
    let mut centers: Vec<_> = unseen.map(|unit| unit.tile).collect();
    if !centers.is_empty() {
        centers.extend(state.objective().capture_zone.first());
    }
    let mut tiles: Vec<_> = centers
        .iter()
        .flat_map(|&center| map.tiles_within(map[center].hex, SCOUTING_RADIUS_HEXES))
        .collect();
    tiles.sort();
    tiles.dedup();
    tiles.retain(|&tile| {
        NavGraph::for_standard_unit(map).can_stand(tile) && !vision.can_see_tile(tile)
    });
    let stride = tiles.len().div_ceil(MAX_SCOUTING_TILES).max(1);
    tiles.into_iter().step_by(stride).collect()
}
