//! The deployment phase, in which a side places its units before the first turn.

use super::{BattleEvent, BattleState, CommandError, Unit, UnitId, executor::Executor, movement};
use crate::simulation::{
    content::Ticks,
    map::{Scenario, Side, TileId},
    nav::{NavGraph, always_open},
};

/// Returns the time added to the first scoring and the deadline if the sides start far apart.
pub fn compute_approach_time(scenario: &Scenario) -> Ticks {
    let map = &scenario.map;
    let rules = &map.content().rules.victory;
    let start_hexes: Vec<_> = scenario
        .participating_sides()
        .into_iter()
        .filter_map(|side| scenario.starts_of(side).next())
        .map(|tile| map[tile].hex)
        .collect();
    let max_distance = start_hexes
        .iter()
        .flat_map(|&from| start_hexes.iter().map(move |&to| from.distance(to)))
        .max()
        .unwrap_or(0);
    let extra_hexes = max_distance.saturating_sub(rules.base_start_distance.into());
    rules.delay_per_extra_hex * extra_hexes as i32
}

/// Returns the tiles within `deployment_range` of the starts of `side`, sorted by id. Excludes
/// tiles closer to an enemy start than the side's own starts are, and the first side's exit.
pub fn compute_deployment_zone(state: &BattleState, side: Side) -> Vec<TileId> {
    let map = state.map();
    let scenario = state.scenario();
    let graph = NavGraph::for_standard_unit(map);
    let compute_enemy_distance = |tile: TileId| {
        let enemy_starts = scenario.starts.iter().filter(|start| start.side != side);
        enemy_starts.map(|start| map[start.tile].hex.distance(map[tile].hex)).min()
    };
    let min_enemy_distance = scenario.starts_of(side).filter_map(compute_enemy_distance).min();
    let mut zone: Vec<_> = scenario
        .starts_of(side)
        .take(state.squad_of(side).count())
        .flat_map(|start| {
            graph
                .search_from(start, &always_open)
                .take_while(|reached| reached.cost <= state.rules().squads.deployment_range)
                .map(|reached| reached.tile)
        })
        .filter(|&tile| graph.can_stand(tile) && compute_enemy_distance(tile) >= min_enemy_distance)
        .filter(|tile| state.side_index(side) > 0 || !state.objective().exit.contains(tile))
        .collect();
    zone.sort();
    zone.dedup();
    zone
}

pub(super) fn validate_deployment(
    state: &BattleState,
    side: Side,
    id: UnitId,
    to: TileId,
) -> Result<(), CommandError> {
    let unit = state.units_of(side).find(|unit| unit.id == id).ok_or(CommandError::NotAnAlly)?;
    if to == unit.tile {
        return Err(CommandError::AlreadyThere);
    }
    if !compute_deployment_zone(state, side).contains(&to) {
        return Err(CommandError::OutsideDeploymentZone);
    }
    let moved_units = compute_redeployment(state, unit, to);
    let after = state.with_units(&moved_units);
    for unit in &moved_units {
        after.nav_graph_for(unit).entry_cost(unit.tile).map_err(CommandError::Unwalkable)?;
        if !movement::has_room_for(&after, unit) {
            return Err(CommandError::Occupied);
        }
    }
    Ok(())
}

/// Returns `unit` on `to`, followed by the ally that swaps tiles with it, if any.
fn compute_redeployment(state: &BattleState, unit: &Unit, to: TileId) -> Vec<Unit> {
    let mut moved_units = vec![unit.with_tile(to)];
    if let Some(ally) = state.units_of(unit.side).find(|ally| ally.tile == to) {
        moved_units.push(ally.with_tile(unit.tile));
    }
    moved_units
}

impl Executor {
    /// Does nothing if an enemy that the side has not seen occupies `to`.
    pub(super) fn deploy_unit(&mut self, id: UnitId, to: TileId) {
        let unit = self.state[id];
        if validate_deployment(&self.state, unit.side, id, to).is_ok() {
            for moved in compute_redeployment(&self.state, &unit, to) {
                self.emit_event(BattleEvent::Deployed { unit: moved.id, to: moved.tile });
            }
        }
    }
}
