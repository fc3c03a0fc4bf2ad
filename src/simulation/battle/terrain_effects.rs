//! Destroying, building, raising and lowering tiles, and the consequences for units on them.

use super::{
    BattleEvent, BattleState, CommandError, DamageSource, Unit,
    delivery::{self, AimTarget},
    executor::Executor,
    targeting,
};
use crate::simulation::{
    content::{Ability, AbilityEffect, Steps, TargetFilter, TerrainId},
    map::{Edge, Map, MapChange, Tile, TileId},
    nav::NavGraph,
};

/// A map change can invalidate the tile of a unit whose center is within this distance.
const REVALIDATION_RADIUS_HEXES: u32 = 2;

/// What an attack can destroy.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DestructionScope {
    FragileOnly,
    AllBreakable,
}

/// Returns the map changes of `effect` on `tile`. They are empty for an effect on units.
pub(super) fn plan_terrain_effect(
    state: &BattleState,
    user: &Unit,
    effect: &AbilityEffect,
    tile: TileId,
) -> Result<Vec<MapChange>, CommandError> {
    let change = match *effect {
        AbilityEffect::Damage(_)
        | AbilityEffect::Heal(_)
        | AbilityEffect::Push(_)
        | AbilityEffect::Pull(_)
        | AbilityEffect::Throw(_)
        | AbilityEffect::Swap
        | AbilityEffect::Light(_) => return Ok(Vec::new()),
        _ if !state.map().contains_tile(tile) => return Err(CommandError::NoSuchTile),
        AbilityEffect::Break => {
            let changes = plan_tile_destruction(state, tile, DestructionScope::AllBreakable);
            return if changes.is_empty() {
                Err(CommandError::NothingToBreak)
            } else {
                Ok(changes)
            };
        }
        AbilityEffect::Raise(steps) => plan_height_change(state, tile, steps)?,
        AbilityEffect::Lower(steps) => plan_height_change(state, tile, -steps)?,
        AbilityEffect::Wall(ref key) => plan_wall(state, user, tile, find_terrain(state, key)?)?,
        AbilityEffect::Bridge(ref key) => {
            plan_bridge(state, user, tile, find_terrain(state, key)?)?
        }
        AbilityEffect::Ladder => plan_ladder(state, user.tile, tile)?,
    };
    Map::clone(state.map()).apply_change(change).map_err(|_| CommandError::NoRoomToBuild)?;
    Ok(vec![change])
}

/// Returns what a unit-targeted attack destroys on an empty `tile`. A barrier between `user` and
/// `tile` absorbs the whole attack.
pub(super) fn plan_attack_destruction(
    state: &BattleState,
    user: &Unit,
    ability: &Ability,
    tile: TileId,
) -> Result<Vec<MapChange>, CommandError> {
    let scope = if ability.effects.contains(&AbilityEffect::Break) {
        DestructionScope::AllBreakable
    } else if ability.base_damage().is_some() {
        DestructionScope::FragileOnly
    } else {
        return Err(CommandError::NoTarget);
    };
    let map = state.map();
    if ability.delivery.is_melee()
        && map.height_difference(user.tile, tile).abs() <= state.rules().attacks.melee_reach
        && let Some(edge) = state.hex_of(user).edge_to(map[tile].hex)
    {
        let removals: Vec<_> = [(user.tile, edge), (tile, edge.opposite())]
            .into_iter()
            .filter_map(|(tile, edge)| plan_barrier_removal(map, tile, edge, scope))
            .collect();
        if !removals.is_empty() {
            return Ok(removals);
        }
    }
    let changes = plan_tile_destruction(state, tile, scope);
    if changes.is_empty() {
        return Err(CommandError::NoTarget);
    }
    delivery::validate_delivery(state, user, ability.delivery, AimTarget::Tile(tile))?;
    Ok(changes)
}

/// Returns whether a melee attack on `tile` destroys a high barrier instead of hitting a unit.
pub(super) fn hits_high_barrier(
    state: &BattleState,
    user: &Unit,
    ability: &Ability,
    tile: TileId,
) -> bool {
    let map = state.map();
    let is_walled_off = |edge| map.is_walled_off(user.tile, edge, tile);
    ability.targets != TargetFilter::Ground
        && ability.delivery.is_melee()
        && state.hex_of(user).edge_to(map[tile].hex).is_some_and(is_walled_off)
        && plan_attack_destruction(state, user, ability, tile).is_ok()
}

fn plan_tile_destruction(
    state: &BattleState,
    tile: TileId,
    scope: DestructionScope,
) -> Vec<MapChange> {
    let map = state.map();
    let breaks_all = scope == DestructionScope::AllBreakable;
    let mut changes = Vec::new();
    if breaks_all {
        let own_edges = Edge::ALL.into_iter().map(|edge| (tile, edge));
        let facing_edges = map
            .neighbor_tiles(tile)
            .filter(|&(_, neighbor)| map.height_difference(tile, neighbor).abs() <= Steps(1))
            .map(|(edge, neighbor)| (neighbor, edge.opposite()));
        for (owner, edge) in own_edges.chain(facing_edges) {
            changes.extend(plan_barrier_removal(map, owner, edge, scope));
        }
    }
    if is_protected(state, tile) {
        return changes;
    }
    let terrain = map.terrain_of(tile);
    if (breaks_all || terrain.fragile)
        && let Some(key) = terrain.destroyed_terrain.as_deref()
        && let Ok(destroyed_terrain) = find_terrain(state, key)
    {
        changes.push(MapChange::Surface { tile, terrain: destroyed_terrain });
    } else if breaks_all && terrain.collapses && map[tile].thickness.is_some() {
        changes.push(MapChange::Collapse { tile });
    }
    changes
}

fn plan_barrier_removal(
    map: &Map,
    tile: TileId,
    edge: Edge,
    scope: DestructionScope,
) -> Option<MapChange> {
    let barrier = map.barrier_type(map[tile].barrier_at(edge)?);
    let is_in_scope = barrier.fragile || scope == DestructionScope::AllBreakable;
    (barrier.breakable && is_in_scope).then_some(MapChange::Unbar { tile, edge })
}

/// The new height stays within `max_height_change` of the tile's initial height.
fn plan_height_change(
    state: &BattleState,
    tile: TileId,
    offset: Steps,
) -> Result<MapChange, CommandError> {
    let map = state.map();
    validate_bare_ground(state, tile)?;
    if map.terrain_of(tile).cost.is_none() || map.ceiling_height(tile).is_some() {
        return Err(CommandError::NotOpenGround);
    }
    let initial = &state.scenario().map[tile];
    let max_change = state.rules().terrain_effects.max_height_change.to_height();
    let height = (map[tile].height + offset.to_height())
        .clamp(initial.height - max_change, initial.height + max_change);
    if height == map[tile].height {
        return Err(CommandError::HeightLimitReached);
    }
    Ok(MapChange::from_new_height(tile, initial, height))
}

fn plan_wall(
    state: &BattleState,
    user: &Unit,
    tile: TileId,
    terrain: TerrainId,
) -> Result<MapChange, CommandError> {
    validate_bare_ground(state, tile)?;
    if state.map()[tile].is_wet() || !NavGraph::for_standard_unit(state.map()).can_stand(tile) {
        return Err(CommandError::NotOpenGround);
    }
    if targeting::find_occupant(state, user, tile).is_some() {
        return Err(CommandError::Occupied);
    }
    Ok(MapChange::Surface { tile, terrain })
}

/// The deck is level with `user`, or just above the water surface if that is higher.
fn plan_bridge(
    state: &BattleState,
    user: &Unit,
    tile: TileId,
    terrain: TerrainId,
) -> Result<MapChange, CommandError> {
    let map = state.map();
    let height = map[user.tile].height.max(map[tile].surface_height() + Tile::DEFAULT_THICKNESS);
    let min_drop = state.rules().terrain_effects.min_ladder_height;
    if is_protected(state, tile) {
        Err(CommandError::ProtectedTile)
    } else if !map[tile].is_wet() && map.height_difference(tile, user.tile) < min_drop {
        Err(CommandError::NothingToBridge)
    } else if targeting::find_occupant(state, user, tile).is_some() {
        Err(CommandError::Occupied)
    } else if map.ceiling_height(tile).is_some() || map.obstacle_top(tile) >= height {
        Err(CommandError::NoRoomToBuild)
    } else {
        Ok(MapChange::Span { tile, height, terrain })
    }
}

fn plan_ladder(state: &BattleState, from: TileId, to: TileId) -> Result<MapChange, CommandError> {
    let map = state.map();
    let min_height = state.rules().terrain_effects.min_ladder_height;
    let max_height = state.rules().terrain_effects.max_ladder_height;
    if !(min_height..=max_height).contains(&map.height_difference(from, to).abs()) {
        return Err(CommandError::InvalidLadderHeight { min_height, max_height });
    }
    NavGraph::for_standard_unit(map).entry_cost(to).map_err(CommandError::Unwalkable)?;
    Ok(MapChange::Ladder { tile: from, to })
}

/// Rejects objective tiles, floors, and tiles with a ladder.
fn validate_bare_ground(state: &BattleState, id: TileId) -> Result<(), CommandError> {
    let tile = &state.map()[id];
    if is_protected(state, id) {
        Err(CommandError::ProtectedTile)
    } else if tile.thickness.is_some() || tile.ladder().is_some() {
        Err(CommandError::NotOpenGround)
    } else {
        Ok(())
    }
}

fn is_protected(state: &BattleState, tile: TileId) -> bool {
    state.objective().tiles().any(|objective_tile| objective_tile == tile)
}

fn find_terrain(state: &BattleState, key: &str) -> Result<TerrainId, CommandError> {
    state.map().content().terrains.find_id(key).ok_or(CommandError::NoSuchAbility)
}

impl Executor {
    /// Applies each change, and resolves the falls and displacements that it causes.
    pub(super) fn apply_map_changes(&mut self, changes: Vec<MapChange>) {
        for change in changes {
            let before = self.state.clone();
            let tile = change.tile();
            self.emit_event(BattleEvent::Reworked(change));
            match change {
                MapChange::Collapse { .. } => self.apply_collapse_to_units(&before, tile),
                MapChange::Level { height, .. } => {
                    if let Some(occupant) = before.unit_at(tile)
                        && !before.is_large(occupant)
                    {
                        let drop = (before.map()[tile].height - height).to_steps();
                        self.resolve_landing(occupant.id, drop);
                    }
                }
                _ => {}
            }
            let hex = before.map()[tile].hex;
            for unit in before.units() {
                if before.hex_of(unit).distance(hex) <= REVALIDATION_RADIUS_HEXES {
                    self.ensure_valid_tile(unit.id);
                }
            }
        }
    }

    /// `before` is the state before `floor` collapsed.
    fn apply_collapse_to_units(&mut self, before: &BattleState, floor: TileId) {
        let occupant = before.unit_at(floor);
        let below = before.map().tile_below(floor);
        // An occupant centered on `floor` deals this damage when it lands, so it is dealt once.
        if occupant.is_none_or(|occupant| occupant.tile != floor)
            && let Some(unit_below) = below.and_then(|tile| before.unit_at(tile))
        {
            self.deal_damage(unit_below.id, before.rules().falls.landed_on, DamageSource::LandedOn);
        }
        if let Some(occupant) = occupant {
            self.fall_through_floor(occupant.id, floor, below);
        }
    }
}
