//! The consequences of a command that a player has not given yet.

use super::{
    AbilitySlot, BattleCommand, BattleState, CommandError, DelayedAttack, Threat, TimelineEntry,
    Turn, Unit, UnitId,
    forecast::simulate_delayed_attack,
    targeting::validate_target,
    timeline::{can_dodge, compute_next_turn_time, list_upcoming_entries},
};
use crate::simulation::content::{Health, Ticks};

/// The damage that a unit can take after a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DangerAssessment {
    pub delayed_hits: Vec<DelayedHit>,
    /// The total damage of all enemies that can attack the unit.
    pub threat_damage: Health,
    pub threat_lethality: Lethality,
}

/// A pending delayed attack that damages a unit where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DelayedHit {
    pub attacker: UnitId,
    pub slot: AbilitySlot,
    pub damage: Health,
    /// Whether this hit and those listed before it defeat the unit.
    pub is_fatal: bool,
    pub can_dodge: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lethality {
    Survivable,
    /// Fatal only if the delayed attacks hit too.
    FatalWithDelayedHits,
    Fatal,
}

/// Sums the danger to `unit_id` in `after`, from `threats` and from the delayed attacks that were
/// already pending in `before`.
pub fn assess_danger(
    before: &BattleState,
    after: &BattleState,
    unit_id: UnitId,
    threats: &[Threat],
) -> DangerAssessment {
    let unit = &after[unit_id];
    let mut delayed_hits = Vec::new();
    let mut delayed_damage = Health::ZERO;
    for attack in before.delayed_attacks() {
        if !unit.is_on_field() || !after.is_occupying_any(unit, &attack.tiles) {
            continue;
        }
        let damage = unit.health - simulate_delayed_attack(after, attack).after[unit_id].health;
        delayed_damage += damage;
        if damage > Health::ZERO {
            delayed_hits.push(DelayedHit {
                attacker: attack.unit,
                slot: attack.slot,
                damage,
                is_fatal: delayed_damage >= unit.health,
                can_dodge: can_dodge(after, unit_id, attack.lands_at),
            });
        }
    }

    let threat_damage: Health = threats.iter().map(|threat| threat.damage).sum();
    let threat_lethality = if threat_damage >= unit.health {
        Lethality::Fatal
    } else if threat_damage + delayed_damage >= unit.health {
        Lethality::FatalWithDelayedHits
    } else {
        Lethality::Survivable
    };
    DangerAssessment { delayed_hits, threat_damage, threat_lethality }
}

/// Returns the number of enemies that the active unit can still attack in this turn, without
/// moving.
pub fn count_attackable_enemies(state: &BattleState) -> usize {
    let Some(turn) = state.turn().filter(|turn| !turn.has_acted) else { return 0 };
    let unit = &state[turn.unit];
    let can_attack = |enemy: &&Unit| {
        state.abilities_of(unit).any(|(slot, ability)| {
            ability.is_attack() && validate_target(state, unit, slot, enemy.tile).is_ok()
        })
    };
    state.enemies_of(unit.side).filter(can_attack).count()
}

/// Returns whether an adjacent enemy prevents `unit` from using a ranged ability on any enemy.
pub fn is_engaged(state: &BattleState, unit: &Unit) -> bool {
    state.enemies_of(unit.side).any(|enemy| {
        state.abilities_of(unit).any(|(slot, _)| {
            matches!(validate_target(state, unit, slot, enemy.tile), Err(CommandError::Engaged))
        })
    })
}

/// Returns the current turn and all upcoming entries, sorted by time. They include the active
/// unit's next turn if it ends this one after `command`, and the `delayed_attack` of `command`.
pub fn list_planned_entries(
    state: &BattleState,
    command: Option<BattleCommand>,
    delayed_attack: Option<&DelayedAttack>,
) -> Vec<(Ticks, TimelineEntry)> {
    let mut entries = list_upcoming_entries(state);
    if let Some(attack) = delayed_attack {
        let index = entries.partition_point(|&(time, _)| time < attack.lands_at);
        let entry = TimelineEntry::DelayedAttack(attack.unit, attack.slot);
        entries.insert(index, (attack.lands_at, entry));
    }
    if let Some(turn) = state.turn() {
        let has_moved = turn.has_moved || matches!(command, Some(BattleCommand::Move { .. }));
        let has_acted = turn.has_acted || matches!(command, Some(BattleCommand::Act { .. }));
        let next_turn_time = compute_next_turn_time(state, Turn { has_moved, has_acted, ..turn });
        let index = entries.partition_point(|&(time, _)| time <= next_turn_time);
        entries.insert(index, (next_turn_time, TimelineEntry::Turn(turn.unit)));
        entries.insert(0, (state.now(), TimelineEntry::Turn(turn.unit)));
    }
    entries
}
