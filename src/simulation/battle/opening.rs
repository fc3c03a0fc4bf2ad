//! Creates a battle's first events, which spawn the squads and schedule their first turns.

use std::sync::Arc;

use super::{BattleEvent, BattleState, Forecast, deployment, executor::Executor, victory};
use crate::simulation::{
    content::{MovementProfile, UnitTypeId},
    map::{Scenario, Side, TileId},
    nav::{NavGraph, always_open},
    visibility::LightLevel,
};

/// Limits the search with the standard unit's movement profile, the first spawn fallback.
const MAX_FALLBACK_SEARCH_TILES: usize = 4_096;
/// The radius of the second spawn fallback. The third scans the whole map.
const FALLBACK_RADIUS_HEXES: u32 = 16;

#[derive(Clone, Debug, Default)]
pub struct OpeningOptions {
    /// The index of the side that moves first.
    pub first_side_index: usize,
    /// The sides that place their units before the first turn.
    pub deploying_sides: Vec<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BattleSetupError {
    #[error("a battle needs starts for at least two sides")]
    TooFewSides,
    #[error("this map has no room for {0} sides to start apart")]
    TooFewStarts(usize),
    #[error(transparent)]
    NoRoom(DeploymentShortfall),
    #[error("the modifiers of unit {index} of side {side} exceed the limits of a unit type")]
    InvalidUnit { side: Side, index: usize },
}

/// A squad that does not fit on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this map has room for only {deployed_count} of the {squad_size} units of side {side}")]
pub struct DeploymentShortfall {
    pub side: Side,
    pub deployed_count: usize,
    pub squad_size: usize,
}

/// Returns the events up to the first command, and the state after them.
pub(super) fn start_battle(
    scenario: &Arc<Scenario>,
    options: OpeningOptions,
) -> Result<Forecast, BattleSetupError> {
    let mut side_order = scenario.participating_sides();
    let side_count = side_order.len();
    if side_count < 2 {
        return Err(BattleSetupError::TooFewSides);
    }
    side_order.rotate_left(options.first_side_index % side_count);

    let mut executor = Executor::new(BattleState::from_scenario(scenario.clone()));
    let approach_time = deployment::compute_approach_time(scenario);
    executor.emit_event(BattleEvent::Opened {
        first_scoring: executor.state.rules().victory.first_scoring + approach_time,
        deadline: victory::victory_terms(&executor.state).deadline + approach_time,
        fog: scenario.fog.unwrap_or_else(|| is_dark(scenario)),
        deploying: options.deploying_sides,
    });

    // Snake order (ABBAAB) limits the first-mover advantage.
    let max_squad_size = side_order.iter().map(|&side| scenario.squad_of(side).len()).max();
    for index in 0..max_squad_size.unwrap_or(0) {
        for &side in &side_order {
            if let Some(&unit_type) = scenario.squad_of(side).get(index) {
                executor.emit_event(create_spawn_event(&executor.state, side, index, unit_type)?);
            }
        }
        side_order.reverse();
    }
    executor.advance_to_next_turn();
    Ok(executor.into_forecast())
}

/// Returns the `Entered` event for the unit at `index` in the squad of `side`.
fn create_spawn_event(
    state: &BattleState,
    side: Side,
    index: usize,
    unit_type: UnitTypeId,
) -> Result<BattleEvent, BattleSetupError> {
    let scenario = state.scenario();
    let base = &state.map().content().unit_types[unit_type];
    let customization = scenario.find_customization(side, index);
    let movement_profile = match customization {
        None => base.movement_profile,
        Some(customization) if customization.is_valid_for(base) => {
            customization.resolve_stats(base).movement_profile
        }
        Some(_) => return Err(BattleSetupError::InvalidUnit { side, index }),
    };
    let Some(tile) = find_spawn_tile(state, side, index, movement_profile) else {
        let squad_size = scenario.squad_of(side).len();
        let shortfall = DeploymentShortfall { side, deployed_count: index, squad_size };
        return Err(BattleSetupError::NoRoom(shortfall));
    };
    Ok(BattleEvent::Entered {
        unit_type,
        side,
        tile,
        first_turn: state.rules().time.first_turn_interval * state.all_units().len() as i32,
        customization: customization.cloned().map(Arc::new),
    })
}

/// Returns whether the battle starts at night, or has a start or an objective tile indoors.
fn is_dark(scenario: &Scenario) -> bool {
    let map = &scenario.map;
    let mut tiles =
        scenario.starts.iter().map(|start| start.tile).chain(scenario.objective.tiles());
    LightLevel::from_time_of_day(&map.content().rules, scenario.start_time) == LightLevel::Night
        || tiles.any(|tile| map.is_indoors(tile))
}

/// Returns the free tile with the cheapest path from the unit's start. Falls back to the standard
/// unit's paths, and then to hex distance.
fn find_spawn_tile(
    state: &BattleState,
    side: Side,
    index: usize,
    movement_profile: MovementProfile,
) -> Option<TileId> {
    let map = state.map();
    let scenario = state.scenario();
    let graph = NavGraph::new(map, movement_profile);
    let start = scenario.starts_of(side).nth(index).or_else(|| scenario.starts_of(side).next())?;

    let is_free = |tile: TileId| {
        map.find_footprint_tiles(movement_profile.footprint, tile)
            .is_some_and(|tiles| !state.units().any(|unit| state.is_occupying_any(unit, &tiles)))
    };
    let can_spawn = |&tile: &TileId| graph.can_stand(tile) && is_free(tile);
    let search_by_path = |search_graph: NavGraph, max_tile_count: usize| {
        let reached =
            search_graph.search_from(search_graph.find_standable_near(start)?, &always_open);
        reached.take(max_tile_count).map(|reached| reached.tile).find(can_spawn)
    };
    let get_sort_key = |&tile: &TileId| {
        (scenario.objective.exit.contains(&tile), map[tile].hex.distance(map[start].hex))
    };
    search_by_path(graph, usize::MAX)
        .or_else(|| search_by_path(NavGraph::for_standard_unit(map), MAX_FALLBACK_SEARCH_TILES))
        .or_else(|| {
            map.tiles_within(map[start].hex, FALLBACK_RADIUS_HEXES)
                .filter(can_spawn)
                .min_by_key(get_sort_key)
        })
        .or_else(|| {
            map.tile_ids()
                .filter(|tile| can_spawn(tile) && map.contains_tile(*tile))
                .min_by_key(get_sort_key)
        })
}
