//! Checks that an event from an untrusted source can be applied.

use super::{AbilitySlot, BattleEvent, BattleState, UnitId};
use crate::simulation::{content::AbilityEffect, map::TileId};

const MAX_UNITS: usize = 64;
const MAX_ROUTE_TILES: usize = 32;

/// Returns whether every id in `event` exists in `state`, and every size is within its limit.
pub(super) fn is_valid_event(state: &BattleState, event: &BattleEvent) -> bool {
    let is_unit = |id: UnitId| id.index() < state.all_units().len();
    let is_tile = |id: &TileId| state.map().is_valid_tile_id(*id);
    let is_side = |side| state.sides().any(|other| other == side);
    let is_ability = |id, AbilitySlot(index)| {
        is_unit(id) && index < state.unit_type_of(&state[id]).abilities.len()
    };

    let audience = event.audience();
    if !audience.revealed_units().chain(audience.observed_unit()).all(is_unit) {
        return false;
    }
    match *event {
        BattleEvent::Opened { ref deploying, .. } => deploying.iter().copied().all(is_side),
        BattleEvent::Entered { unit_type, side, tile, ref customization, .. } => {
            let unit_types = &state.map().content().unit_types;
            state.all_units().len() < MAX_UNITS
                && state.turn().is_none()
                && unit_types.contains_id(unit_type)
                && is_side(side)
                && is_tile(&tile)
                && customization
                    .as_ref()
                    .is_none_or(|customization| customization.is_valid_for(&unit_types[unit_type]))
        }
        BattleEvent::Walked { ref route, .. } => {
            (2..=MAX_ROUTE_TILES).contains(&route.tiles().len())
                && route.tiles().iter().all(is_tile)
        }
        BattleEvent::Used { unit, slot, target } => is_ability(unit, slot) && is_tile(&target),
        BattleEvent::Marked(ref attack) => {
            is_ability(attack.unit, attack.slot)
                && attack.tiles.iter().chain([&attack.from, &attack.target]).all(is_tile)
        }
        BattleEvent::Landed { unit, slot, .. } => state.find_delayed_attack(unit, slot).is_some(),
        BattleEvent::Deployed { to, .. }
        | BattleEvent::Pushed { to, .. }
        | BattleEvent::Thrown { to, .. }
        | BattleEvent::Fell { to, .. }
        | BattleEvent::Scrambled { to, .. } => is_tile(&to),
        BattleEvent::Reworked(change) => state.map().is_valid_change(change),
        BattleEvent::Kindled(flame) => {
            is_tile(&flame.tile) && flame.radius <= AbilityEffect::MAX_LIGHT_RADIUS_HEXES
        }
        BattleEvent::Counted { scorer, .. } => scorer.is_none_or(is_side),
        BattleEvent::Ended(outcome) => outcome.winner.is_none_or(is_side),
        BattleEvent::Ready { .. }
        | BattleEvent::TurnBegan { .. }
        | BattleEvent::Hurt { .. }
        | BattleEvent::Healed { .. }
        | BattleEvent::Bumped { .. }
        | BattleEvent::Resisted { .. }
        | BattleEvent::Staggered { .. }
        | BattleEvent::Swapped { .. }
        | BattleEvent::Surprised { .. }
        | BattleEvent::Defeated { .. }
        | BattleEvent::Fled { .. }
        | BattleEvent::Escaped { .. }
        | BattleEvent::TurnEnded { .. } => true,
    }
}
