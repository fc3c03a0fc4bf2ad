//! Applies events to a state. No rule is evaluated here, so that stored events keep their meaning
//! when the rules change.

use std::sync::Arc;

use super::{
    BattleEvent, BattleState, Turn, Unit, UnitId, UnitStatus, ViewEvent, unit::UnitProfile,
};
use crate::simulation::{content::Health, map::TileId};

/// `event` must come from the executor, or have passed `is_valid_event`.
pub(super) fn apply_event(state: &mut BattleState, event: &BattleEvent) {
    for unit in event.audience().revealed_units() {
        state.unit_mut(unit).is_exposed = true;
    }
    match *event {
        BattleEvent::Opened { first_scoring, deadline, fog, ref deploying } => {
            state.next_scoring = first_scoring;
            state.deadline = deadline;
            state.fog = fog;
            state.deploying.clone_from(deploying);
        }
        BattleEvent::Entered { unit_type, side, tile, first_turn, ref customization } => {
            let id = UnitId(state.units.len() as u8);
            let base = &state.map.content().unit_types[unit_type];
            let profile = UnitProfile::new(base, customization.clone().unwrap_or_default());
            state.units.push(Unit {
                id,
                unit_type,
                side,
                tile,
                move_origin: tile,
                health: profile.stats.health,
                supplies: profile.stats.supplies,
                status: UnitStatus::OnField,
                is_exposed: false,
            });
            Arc::make_mut(&mut state.profiles).push(profile);
            state.turn_queue.schedule_turn(id, first_turn);
        }
        BattleEvent::Ready { side } => state.deploying.retain(|&other| other != side),
        BattleEvent::TurnBegan { unit, at } => {
            state.turn_queue.remove_unit(unit);
            state.unit_mut(unit).is_exposed = false;
            state.now = at;
            state.turn = Some(Turn { unit, has_moved: false, has_acted: false });
        }
        BattleEvent::Walked { unit, ref route } => {
            state.unit_mut(unit).tile = route.destination();
            if let Some(turn) = &mut state.turn {
                turn.has_moved = true;
            }
        }
        BattleEvent::Used { unit, slot, .. } => {
            if state.ability_in_slot(unit, slot).uses_supply {
                state.unit_mut(unit).supplies = state[unit].supplies.saturating_sub(1);
            }
            if let Some(turn) = &mut state.turn {
                turn.has_acted = true;
            }
        }
        BattleEvent::Marked(ref attack) => state.delayed_attacks.push(attack.clone()),
        BattleEvent::Landed { at, unit, slot } => {
            state.now = at;
            state.delayed_attacks.retain(|attack| attack.unit != unit || attack.slot != slot);
        }
        BattleEvent::Hurt { unit, amount, .. } => {
            state.unit_mut(unit).health = (state[unit].health - amount).max(Health::ZERO);
        }
        BattleEvent::Healed { unit, amount } => {
            let max_health = state.unit_type_of(&state[unit]).health;
            state.unit_mut(unit).health = (state[unit].health + amount).min(max_health);
        }
        BattleEvent::Deployed { unit, to }
        | BattleEvent::Pushed { unit, to }
        | BattleEvent::Thrown { unit, to }
        | BattleEvent::Fell { unit, to }
        | BattleEvent::Scrambled { unit, to } => set_unit_tile(state, unit, to),
        BattleEvent::Swapped { unit, other } => {
            let unit_tile = state[unit].tile;
            let other_tile = state[other].tile;
            set_unit_tile(state, unit, other_tile);
            set_unit_tile(state, other, unit_tile);
        }
        BattleEvent::Staggered { unit, delay } => state.turn_queue.postpone_turn(unit, delay),
        BattleEvent::Bumped { .. }
        | BattleEvent::Resisted { .. }
        | BattleEvent::Surprised { .. } => {}
        // The executor emits only applicable changes. One from a corrupt file is a no-op.
        BattleEvent::Reworked(change) => _ = Arc::make_mut(&mut state.map).apply_change(change),
        BattleEvent::Kindled(flame) => state.torches.push(flame),
        BattleEvent::Defeated { unit } => remove_from_field(state, unit, UnitStatus::Defeated),
        BattleEvent::Fled { unit } => remove_from_field(state, unit, UnitStatus::Fled),
        BattleEvent::Escaped { unit } => remove_from_field(state, unit, UnitStatus::Escaped),
        BattleEvent::TurnEnded { unit, returns_at } => {
            state.turn = None;
            state.unit_mut(unit).move_origin = state[unit].tile;
            if state[unit].is_on_field() {
                state.turn_queue.schedule_turn(unit, returns_at);
            }
        }
        BattleEvent::Counted { at, scorer } => {
            state.now = at;
            state.next_scoring = at + state.rules().victory.scoring_interval;
            for (side, points) in &mut state.points {
                if Some(*side) == scorer {
                    *points = points.saturating_add(1);
                }
            }
        }
        BattleEvent::Ended(outcome) => {
            state.turn = None;
            state.outcome = Some(outcome);
        }
    }
}

pub(super) fn apply_view_event(state: &mut BattleState, event: &ViewEvent) {
    match *event {
        ViewEvent::Battle(ref event) => apply_event(state, event),
        ViewEvent::Spotted { unit, tile, next_turn } => {
            set_unit_tile(state, unit, tile);
            state.unit_mut(unit).status = UnitStatus::OnField;
            if let Some(time) = next_turn {
                state.turn_queue.schedule_turn(unit, time);
            }
        }
        ViewEvent::Vanished { unit } => {
            remove_from_field(state, unit, UnitStatus::Unseen);
            state.turn = state.turn.filter(|turn| turn.unit != unit);
        }
    }
}

fn set_unit_tile(state: &mut BattleState, id: UnitId, tile: TileId) {
    let unit = state.unit_mut(id);
    unit.tile = tile;
    unit.move_origin = tile;
}

fn remove_from_field(state: &mut BattleState, id: UnitId, status: UnitStatus) {
    state.unit_mut(id).status = status;
    state.turn_queue.remove_unit(id);
}
