//! Movement among other units. Allies are passable, enemies block their tiles, and an enemy with
//! a melee attack has a zone of control that ends a move.

use smallvec::SmallVec;

use super::{
    BattleCommand, BattleState, CommandError, Unit,
    delivery::{self, AimTarget},
};
use crate::simulation::{
    content::Cost,
    map::{Hex, TileId},
    nav::{MoveError, NavConnection, Passability, ReachedTile, Route, always_open},
};

/// Bounds the search for the cost of an unreachable tile, as a multiple of the movement budget.
const MAX_COST_SEARCH_MOVES: i32 = 8;

/// An enemy that can block or end a move.
struct NearbyEnemy<'a> {
    unit: &'a Unit,
    hex: Hex,
    /// The distance between centers, in hexes, at which the two footprints are adjacent.
    contact_distance: u32,
}

/// The movement points of `unit` for a move that starts on its tile.
pub fn movement_budget(state: &BattleState, unit: &Unit) -> Cost {
    let stats = state.unit_type_of(unit);
    match stats.swim_movement {
        Some(swim_movement) if state.map()[unit.tile].is_wet() => swim_movement,
        _ => stats.movement,
    }
}

/// Returns the tiles on which `unit` can end a move, including its own, in order of cost.
pub fn find_reachable_tiles(state: &BattleState, unit: &Unit) -> Vec<ReachedTile> {
    let graph = state.nav_graph_for(unit);
    let can_fly = state.unit_type_of(unit).movement_profile.can_fly;
    let budget = movement_budget(state, unit);
    let mut tiles = graph.search_within_budget(unit.tile, budget, build_passability(state, unit));
    tiles.retain(|reached| {
        (!can_fly || graph.can_stand(reached.tile))
            && has_room_for(state, &unit.with_tile(reached.tile))
    });
    tiles
}

/// Returns every move of the active unit, in order of cost.
pub fn list_legal_moves(state: &BattleState) -> Vec<BattleCommand> {
    let Some(turn) = state.turn().filter(|turn| !turn.has_moved) else { return Vec::new() };
    let unit = &state[turn.unit];
    find_reachable_tiles(state, unit)
        .into_iter()
        .filter(|reached| reached.tile != unit.tile)
        .map(|reached| BattleCommand::Move { to: reached.tile })
        .collect()
}

/// Returns whether no other unit occupies a tile of the footprint of `unit`.
pub fn has_room_for(state: &BattleState, unit: &Unit) -> bool {
    if state.is_large(unit) {
        return find_overlapping_units(state, unit).next().is_none();
    }
    !state.units().any(|other| state.is_occupying(other, unit.tile) && other.id != unit.id)
}

pub(super) fn find_overlapping_units<'a>(
    state: &'a BattleState,
    unit: &Unit,
) -> impl Iterator<Item = &'a Unit> + use<'a> {
    let id = unit.id;
    let tiles = state.occupied_tiles(unit);
    state.units().filter(move |other| other.id != id && state.is_occupying_any(other, &tiles))
}

pub(super) fn find_route(
    state: &BattleState,
    unit: &Unit,
    to: TileId,
) -> Result<Route, CommandError> {
    if to == unit.tile {
        return Err(CommandError::AlreadyThere);
    }
    let graph = state.nav_graph_for(unit);
    graph.entry_cost(to).map_err(CommandError::Unwalkable)?;
    if !has_room_for(state, &unit.with_tile(to)) {
        return Err(CommandError::Occupied);
    }
    let budget = movement_budget(state, unit);
    let get_passability = build_passability(state, unit);
    let get_bounded_passability = |tile: TileId| {
        let distance = state.map()[tile].hex.distance(state.hex_of(unit));
        if distance as i32 <= budget.0 { get_passability(tile) } else { Passability::Blocked }
    };
    graph
        .find_route(unit.tile, to, get_bounded_passability)
        .filter(|route| route.cost <= budget)
        .ok_or_else(|| diagnose_unreachable(state, unit, to))
}

/// Returns the prefix of `route` that `unit` can walk in `state`, which may contain enemies that
/// were hidden when the route was found. Returns `None` if the unit cannot move at all.
pub(super) fn truncate_route(state: &BattleState, unit: &Unit, route: &Route) -> Option<Route> {
    let tiles = route.tiles();
    let last_index = tiles.len() - 1;
    let graph = state.nav_graph_for(unit);
    let get_passability = build_passability(state, unit);
    let stop_index = (1..=last_index)
        .find(|&index| get_passability(tiles[index]) != Passability::Open)
        .unwrap_or(last_index);
    let end_index = (1..=stop_index).rfind(|&index| {
        graph.can_stand(tiles[index]) && has_room_for(state, &unit.with_tile(tiles[index]))
    })?;
    if end_index == last_index {
        return Some(route.clone());
    }
    Some(graph.build_route(&tiles[..=end_index]))
}

/// Returns whether `unit` is in the zone of control of any enemy.
pub(super) fn is_engaged(state: &BattleState, unit: &Unit) -> bool {
    state.enemies_of(unit.side).any(|enemy| is_in_zone_of_control(state, enemy, unit))
}

fn is_in_zone_of_control(state: &BattleState, enemy: &Unit, unit: &Unit) -> bool {
    delivery::validate_melee(state, enemy, AimTarget::Unit(unit)).is_ok()
        && state.unit_type_of(enemy).has_melee_attack()
}

/// Returns a function from a tile to its passability for `unit`. Flying units ignore enemies.
fn build_passability(state: &BattleState, unit: &Unit) -> impl Fn(TileId) -> Passability {
    let can_fly = state.unit_type_of(unit).movement_profile.can_fly;
    let max_distance = movement_budget(state, unit).0 + 2;
    let enemies: SmallVec<_, 8> = state
        .enemies_of(unit.side)
        .filter(|enemy| !can_fly && state.distance_between(unit, enemy) as i32 <= max_distance)
        .map(|enemy| NearbyEnemy {
            unit: enemy,
            hex: state.hex_of(enemy),
            contact_distance: state.footprint_radius(unit) + state.footprint_radius(enemy) + 1,
        })
        .collect();
    move |tile| {
        let moved_unit = unit.with_tile(tile);
        let hex = state.map()[tile].hex;
        let mut passability = Passability::Open;
        for enemy in
            enemies.iter().filter(|enemy| hex.distance(enemy.hex) <= enemy.contact_distance)
        {
            if state.is_occupying_any(enemy.unit, &state.occupied_tiles(&moved_unit)) {
                return Passability::Blocked;
            }
            if is_in_zone_of_control(state, enemy.unit, &moved_unit) {
                passability = Passability::EndsMove;
            }
        }
        passability
    }
}

fn diagnose_unreachable(state: &BattleState, unit: &Unit, to: TileId) -> CommandError {
    let graph = state.nav_graph_for(unit);
    let budget = movement_budget(state, unit);
    let cost = graph
        .search_from(unit.tile, &always_open)
        .take_while(|reached| reached.cost <= budget * MAX_COST_SEARCH_MOVES)
        .find_map(|reached| (reached.tile == to).then_some(reached.cost));
    if cost.is_some_and(|cost| cost <= budget) {
        return CommandError::BlockedByEnemy;
    }
    match find_last_step_error(state, unit, to, budget) {
        Some(cause) => CommandError::PathBlocked { cause, detour_cost: cost },
        None => CommandError::TooFar { cost, movement: budget },
    }
}

/// Returns the error of the step onto `to` from its cheapest neighbor that costs under `budget`.
fn find_last_step_error(
    state: &BattleState,
    unit: &Unit,
    to: TileId,
    budget: Cost,
) -> Option<MoveError> {
    let map = state.map();
    let graph = state.nav_graph_for(unit);
    let (from, edge) = graph
        .search_from(unit.tile, &always_open)
        .take_while(|reached| reached.cost < budget)
        .find_map(|reached| Some((reached.tile, map[reached.tile].hex.edge_to(map[to].hex)?)))?;
    graph.evaluate_move(from, NavConnection::Edge(edge), to).err()
}
