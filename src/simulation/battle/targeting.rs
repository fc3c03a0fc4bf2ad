//! Whether a unit can use an ability on a tile, and which units the ability affects.
//!
//! `user` may be on another tile than it is in `state`, so that callers can test a position
//! without cloning the state.

use std::iter;

use super::{
    AbilitySlot, BattleCommand, BattleState, CommandError, Unit,
    delivery::{self, AimTarget},
    resistance::find_resistance,
    terrain_effects,
};
pub use super::{area_of_effect::compute_affected_tiles, delivery::compute_max_range};
use crate::simulation::{
    content::{Ability, AbilityEffect, TargetFilter},
    map::TileId,
};

/// Returns the ability in `slot`, or the reason that `user` cannot use it on any target.
pub fn check_ability_ready<'a>(
    state: &'a BattleState,
    user: &Unit,
    slot: AbilitySlot,
) -> Result<&'a Ability, CommandError> {
    let abilities = &state.unit_type_of(user).abilities;
    let ability = abilities.get(slot.0).ok_or(CommandError::NoSuchAbility)?;
    if ability.uses_supply && user.supplies == 0 {
        return Err(CommandError::NoSupplies);
    }
    if state.find_delayed_attack(user.id, slot).is_some() {
        return Err(CommandError::DelayedAttackPending);
    }
    Ok(ability)
}

pub fn validate_target(
    state: &BattleState,
    user: &Unit,
    slot: AbilitySlot,
    target: TileId,
) -> Result<(), CommandError> {
    let ability = check_ability_ready(state, user, slot)?;
    match find_occupant(state, user, target) {
        Some(_) if terrain_effects::hits_high_barrier(state, user, ability, target) => Ok(()),
        Some(occupant) => validate_unit_target(state, user, ability, occupant, target),
        None if ability.targets == TargetFilter::Ground => {
            validate_ground_target(state, user, ability, target)
        }
        None => terrain_effects::plan_attack_destruction(state, user, ability, target).map(drop),
    }
}

/// Returns every valid target tile. A large unit is listed once, by its center.
pub fn find_valid_targets(state: &BattleState, user: &Unit, slot: AbilitySlot) -> Vec<TileId> {
    let Ok(ability) = check_ability_ready(state, user, slot) else { return Vec::new() };
    let is_duplicate = |tile: TileId| {
        ability.targets != TargetFilter::Ground
            && find_occupant(state, user, tile).is_some_and(|occupant| occupant.tile != tile)
    };
    // The center of a large target can be one hex beyond the range.
    let search_radius = compute_max_range(state, user, ability.delivery) + 1;
    state
        .map()
        .tiles_within(state.hex_of(user), search_radius)
        .filter(|&tile| !is_duplicate(tile) && validate_target(state, user, slot, tile).is_ok())
        .collect()
}

/// Returns every action of the active unit from its current tile.
pub fn list_legal_actions(state: &BattleState) -> Vec<BattleCommand> {
    let Some(turn) = state.turn().filter(|turn| !turn.has_acted) else { return Vec::new() };
    let user = &state[turn.unit];
    let mut actions = Vec::new();
    for (slot, _) in state.abilities_of(user) {
        for target in find_valid_targets(state, user, slot) {
            actions.push(BattleCommand::Act { slot, target });
        }
    }
    actions
}

/// Returns whether an ability of `user` with `filter` affects `target`.
pub fn matches_target_filter(filter: TargetFilter, user: &Unit, target: &Unit) -> bool {
    check_target_filter(filter, user, target).is_ok()
}

fn check_target_filter(
    filter: TargetFilter,
    user: &Unit,
    target: &Unit,
) -> Result<(), CommandError> {
    match filter {
        TargetFilter::Enemies | TargetFilter::Anyone if user.id == target.id => {
            Err(CommandError::NoTarget)
        }
        TargetFilter::Enemies if user.side == target.side => Err(CommandError::NotAnEnemy),
        TargetFilter::Friends if user.side != target.side => Err(CommandError::NotAnAlly),
        _ => Ok(()),
    }
}

/// Like `unit_at`, but with `user` on its given tile.
pub(super) fn find_occupant<'a>(
    state: &'a BattleState,
    user: &'a Unit,
    tile: TileId,
) -> Option<&'a Unit> {
    let others = state.units().filter(|other| other.id != user.id);
    iter::once(user).chain(others).find(|unit| state.is_occupying(unit, tile))
}

/// `tile` is the tile of the footprint of `target` that is aimed at.
pub(super) fn validate_unit_target(
    state: &BattleState,
    user: &Unit,
    ability: &Ability,
    target: &Unit,
    tile: TileId,
) -> Result<(), CommandError> {
    if ability.targets == TargetFilter::Ground {
        return validate_ground_target(state, user, ability, tile);
    }
    check_target_filter(ability.targets, user, target)?;
    delivery::validate_delivery(state, user, ability.delivery, AimTarget::Unit(target))?;
    check_any_effect_applies(ability, |effect| {
        check_effect_applies(state, user, ability, effect, target)
    })
}

fn validate_ground_target(
    state: &BattleState,
    user: &Unit,
    ability: &Ability,
    tile: TileId,
) -> Result<(), CommandError> {
    delivery::validate_delivery(state, user, ability.delivery, AimTarget::Tile(tile))?;
    check_any_effect_applies(ability, |effect| {
        terrain_effects::plan_terrain_effect(state, user, effect, tile).map(drop)
    })
}

/// Fails, with the first effect's error, only if `check_effect` fails for every effect.
fn check_any_effect_applies(
    ability: &Ability,
    check_effect: impl Fn(&AbilityEffect) -> Result<(), CommandError>,
) -> Result<(), CommandError> {
    ability.effects.iter().map(check_effect).reduce(|first, next| next.or(first)).unwrap_or(Ok(()))
}

pub(super) fn check_effect_applies(
    state: &BattleState,
    user: &Unit,
    ability: &Ability,
    effect: &AbilityEffect,
    target: &Unit,
) -> Result<(), CommandError> {
    if let Some(cause) = find_resistance(state, user, ability.delivery, effect, target) {
        return Err(CommandError::Resisted(cause));
    }
    let can_swap_to =
        |unit: &Unit, tile| !state.is_large(unit) && state.nav_graph_for(unit).can_stand(tile);
    match effect {
        AbilityEffect::Heal(_) if target.health == state.unit_type_of(target).health => {
            Err(CommandError::AtFullHealth)
        }
        AbilityEffect::Swap
            if !(can_swap_to(user, target.tile) && can_swap_to(target, user.tile)) =>
        {
            Err(CommandError::CannotSwap)
        }
        AbilityEffect::Push(_) | AbilityEffect::Pull(_) | AbilityEffect::Throw(_)
            if state.is_large(target) =>
        {
            Err(CommandError::TooLargeToMove)
        }
        _ => terrain_effects::plan_terrain_effect(state, user, effect, target.tile).map(drop),
    }
}
