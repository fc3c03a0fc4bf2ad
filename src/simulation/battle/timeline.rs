//! The order of turns, delayed attacks, scoring and the deadline.

use super::{AbilitySlot, BattleState, Turn, UnitId};
use crate::simulation::content::Ticks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimelineEntry {
    Turn(UnitId),
    /// The delayed attack of this unit and ability lands.
    DelayedAttack(UnitId, AbilitySlot),
    /// The capture zone is scored.
    Scoring,
    Deadline,
}

/// The scheduled turns, sorted by time. Ties are in insertion order.
#[derive(Clone, Debug, Default)]
pub(super) struct TurnQueue(Vec<(Ticks, UnitId)>);

impl TurnQueue {
    pub fn schedule_turn(&mut self, unit: UnitId, time: Ticks) {
        let index = self.0.partition_point(|&(other_time, _)| other_time <= time);
        self.0.insert(index, (time, unit));
    }

    /// Does nothing if `unit` has no scheduled turn.
    pub fn postpone_turn(&mut self, unit: UnitId, delay: Ticks) {
        if let Some(time) = self.find_turn_time(unit) {
            self.remove_unit(unit);
            self.schedule_turn(unit, Ticks(time.0.saturating_add(delay.0)));
        }
    }

    pub fn remove_unit(&mut self, unit: UnitId) {
        self.0.retain(|&(_, other)| other != unit);
    }

    pub fn find_turn_time(&self, unit: UnitId) -> Option<Ticks> {
        self.0.iter().find(|&&(_, other)| other == unit).map(|&(time, _)| time)
    }
}

/// Returns the entries after the active unit's turn, sorted by time.
pub fn list_upcoming_entries(state: &BattleState) -> Vec<(Ticks, TimelineEntry)> {
    let mut entries: Vec<_> = iter_entries(state).collect();
    entries.sort_by_key(|&(time, _)| time);
    entries
}

pub(super) fn find_next_entry(state: &BattleState) -> Option<(Ticks, TimelineEntry)> {
    iter_entries(state).min_by_key(|&(time, _)| time)
}

/// Returns all entries in tie-break order.
fn iter_entries(state: &BattleState) -> impl Iterator<Item = (Ticks, TimelineEntry)> {
    let attacks = state
        .delayed_attacks()
        .map(|attack| (attack.lands_at, TimelineEntry::DelayedAttack(attack.unit, attack.slot)));
    let scoring = state.next_scoring().map(|time| (time, TimelineEntry::Scoring));
    let deadline = (state.deadline(), TimelineEntry::Deadline);
    let turns = state.turn_queue.0.iter().map(|&(time, unit)| (time, TimelineEntry::Turn(unit)));
    attacks.chain(scoring).chain([deadline]).chain(turns)
}

/// Returns whether the next turn of `unit` begins before `time`. `fallback_turn_time` is used
/// for a unit with no scheduled turn, such as the active unit.
pub fn has_turn_before(
    state: &BattleState,
    unit: UnitId,
    time: Ticks,
    fallback_turn_time: Option<Ticks>,
) -> bool {
    state.next_turn_time(unit).or(fallback_turn_time).is_some_and(|turn_time| turn_time < time)
}

/// Returns whether `unit` can still move before a delayed attack lands at `lands_at`.
pub fn can_dodge(state: &BattleState, unit: UnitId, lands_at: Ticks) -> bool {
    let own_turn = state.turn().filter(|turn| turn.unit == unit);
    let next_turn_time = own_turn.map(|turn| compute_next_turn_time(state, turn));
    own_turn.is_some_and(|turn| !turn.has_moved)
        || has_turn_before(state, unit, lands_at, next_turn_time)
}

/// Returns the time of the unit's next turn if `turn` ends now. Moving and acting each add to the
/// delay, which is divided by the unit's speed and rounded up.
pub fn compute_next_turn_time(state: &BattleState, turn: Turn) -> Ticks {
    let rules = &state.rules().time;
    let base_delay = rules.wait
        + rules.after_moving * turn.has_moved.into()
        + rules.after_acting * turn.has_acted.into();
    let speed_percent = state.unit_type_of(&state[turn.unit]).speed.0;
    state.now() + Ticks(((base_delay.0 * 100 + speed_percent - 1) / speed_percent).max(1))
}
