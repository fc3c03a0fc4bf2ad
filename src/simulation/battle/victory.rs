//! Victory conditions: casualties, escapes, routs, points and the deadline.

use serde::{Deserialize, Serialize};

use super::{BattleEvent, BattleState, Unit, UnitId, UnitStatus, executor::Executor};
use crate::simulation::{
    content::{Health, ObjectiveKind, Ticks, VictoryTerms},
    map::Side,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BattleOutcome {
    /// `None` is a draw.
    pub winner: Option<Side>,
    pub reason: OutcomeReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum OutcomeReason {
    Rout,
    Points,
    Deadline,
    /// The required units reached the exit.
    Escape,
    /// The key unit was defeated.
    Slain,
}

pub fn victory_terms(state: &BattleState) -> VictoryTerms {
    state.rules().victory_terms(state.objective().kind)
}

/// The side that wins at the deadline. It never scores points.
pub fn defending_side(state: &BattleState) -> Option<Side> {
    state.sides().nth(state.objective().kind.defending_side_index()?)
}

/// The unit whose defeat loses the battle, under `Escort` and `Slay`.
pub fn key_unit(state: &BattleState) -> Option<&Unit> {
    let side = state.sides().nth(state.objective().kind.key_unit_side_index()?)?;
    state.squad_of(side).next()
}

/// Returns whether `unit` leaves the map when it reaches the exit.
pub fn can_use_exit(state: &BattleState, unit: &Unit) -> bool {
    match state.objective().kind {
        ObjectiveKind::Escort => key_unit(state).is_some_and(|key_unit| key_unit.id == unit.id),
        ObjectiveKind::Escape => state.side_index(unit.side) == 0,
        _ => false,
    }
}

/// Returns `(escaped_count, required_count)`. Half of the units that can use the exit, rounded
/// up, are required.
pub fn count_escapes(state: &BattleState) -> (usize, usize) {
    let mut eligible_count = 0_usize;
    let mut escaped_count = 0;
    for unit in state.all_units().iter().filter(|unit| can_use_exit(state, unit)) {
        eligible_count += 1;
        escaped_count += usize::from(unit.status == UnitStatus::Escaped);
    }
    (escaped_count, eligible_count.div_ceil(2))
}

/// Returns the side that would get a point if the capture zone were scored now.
pub fn find_zone_holder(state: &BattleState) -> Option<Side> {
    find_unique_leader(state.sides().map(|side| (side, count_units_in_zone(state, side))))
        .filter(|&side| Some(side) != defending_side(state))
}

pub fn count_units_in_zone(state: &BattleState, side: Side) -> usize {
    state.units_of(side).filter(|unit| is_in_capture_zone(state, unit)).count()
}

pub fn is_in_capture_zone(state: &BattleState, unit: &Unit) -> bool {
    state.is_occupying_any(unit, &state.objective().capture_zone)
}

/// Counts the units of `side` that are on the map, visible or not.
pub fn count_units_in_play(state: &BattleState, side: Side) -> usize {
    state.squad_of(side).filter(|unit| unit.is_in_play()).count()
}

/// A side with the key unit is never routed. A side that has to escape is routed when too few
/// units remain to win, and any other side at the rout threshold.
pub fn is_routed(state: &BattleState, side: Side) -> bool {
    let unit_count = count_units_in_play(state, side);
    if key_unit(state).is_some_and(|unit| unit.side == side) {
        false
    } else if state.squad_of(side).all(|unit| can_use_exit(state, unit)) {
        let (escaped_count, required_count) = count_escapes(state);
        escaped_count + unit_count < required_count
    } else {
        is_below_rout_threshold(state, side, unit_count)
    }
}

/// Returns whether `unit_count` is at most `rout_threshold`, and `side` started with more units.
pub fn is_below_rout_threshold(state: &BattleState, side: Side, unit_count: usize) -> bool {
    unit_count <= state.rules().victory.rout_threshold.into()
        && unit_count < state.squad_of(side).count()
}

impl Executor {
    /// Removes defeated, escaping and routed units, and ends the battle if it is decided.
    pub(super) fn resolve_casualties(&mut self) {
        self.remove_units_if(
            |_, unit| unit.health == Health::ZERO,
            |unit| BattleEvent::Defeated { unit },
        );
        self.remove_units_if(is_escaping, |unit| BattleEvent::Escaped { unit });
        if self.state.all_units().iter().all(Unit::is_in_play) {
            return;
        }
        if let Some(outcome) = find_objective_outcome(&self.state) {
            self.emit_event(BattleEvent::Ended(outcome));
            return;
        }
        self.remove_units_if(
            |state, unit| is_routed(state, unit.side),
            |unit| BattleEvent::Fled { unit },
        );
        if let Some(outcome) = find_rout_outcome(&self.state) {
            self.emit_event(BattleEvent::Ended(outcome));
        }
    }

    /// Evaluates `predicate` for all units in play before it emits any event.
    fn remove_units_if(
        &mut self,
        predicate: impl Fn(&BattleState, &Unit) -> bool,
        create_event: fn(UnitId) -> BattleEvent,
    ) {
        let removed_units: Vec<_> = self
            .state
            .all_units()
            .iter()
            .filter(|unit| unit.is_in_play() && predicate(&self.state, unit))
            .map(|unit| unit.id)
            .collect();
        for unit in removed_units {
            self.emit_event(create_event(unit));
        }
    }

    pub(super) fn score_capture_zone(&mut self, at: Ticks) {
        let scorer = find_zone_holder(&self.state);
        self.emit_event(BattleEvent::Counted { at, scorer });
        if let Some(side) = scorer
            && let Some(points_to_win) = victory_terms(&self.state).points_to_win
            && self.state.points(side) >= points_to_win
        {
            let outcome = BattleOutcome { winner: scorer, reason: OutcomeReason::Points };
            self.emit_event(BattleEvent::Ended(outcome));
        }
    }

    /// The defending side wins. Without one, points decide, and then the remaining health.
    pub(super) fn resolve_deadline(&mut self) {
        let state = &self.state;
        let scores = iter_sides_in_play(state)
            .map(|side| (side, (state.points(side), compute_health_fraction(state, side))));
        let winner = defending_side(state).or_else(|| find_unique_leader(scores));
        let outcome = BattleOutcome { winner, reason: OutcomeReason::Deadline };
        self.emit_event(BattleEvent::Ended(outcome));
    }
}

fn is_escaping(state: &BattleState, unit: &Unit) -> bool {
    unit.is_on_field()
        && can_use_exit(state, unit)
        && state.is_occupying_any(unit, &state.objective().exit)
}

fn find_objective_outcome(state: &BattleState) -> Option<BattleOutcome> {
    if let Some(unit) = key_unit(state)
        && unit.status == UnitStatus::Defeated
    {
        let winner = state.sides().find(|&side| side != unit.side);
        return Some(BattleOutcome { winner, reason: OutcomeReason::Slain });
    }
    let (escaped_count, required_count) = count_escapes(state);
    (required_count > 0 && escaped_count >= required_count)
        .then(|| BattleOutcome { winner: state.sides().next(), reason: OutcomeReason::Escape })
}

fn find_rout_outcome(state: &BattleState) -> Option<BattleOutcome> {
    let mut sides = iter_sides_in_play(state);
    let winner = sides.next();
    sides.next().is_none().then_some(BattleOutcome { winner, reason: OutcomeReason::Rout })
}

fn iter_sides_in_play(state: &BattleState) -> impl Iterator<Item = Side> {
    state.sides().filter(|&side| count_units_in_play(state, side) > 0)
}

/// Returns the remaining health of `side`, in units of 1/10,000 of its initial health.
fn compute_health_fraction(state: &BattleState, side: Side) -> i64 {
    let remaining: Health = state.squad_of(side).map(|unit| unit.health).sum();
    let initial: Health = state.squad_of(side).map(|unit| state.unit_type_of(unit).health).sum();
    i64::from(remaining.0) * 10_000 / i64::from(initial.0.max(1))
}

/// Returns the side with the highest score, or `None` in a tie.
fn find_unique_leader<Score: Ord>(scores: impl Iterator<Item = (Side, Score)>) -> Option<Side> {
    let mut scores: Vec<_> = scores.collect();
    scores.sort_by(|(_, left), (_, right)| right.cmp(left));
    match scores.as_slice() {
        [(_, first), (_, second), ..] if first == second => None,
        ranking => ranking.first().map(|&(side, _)| side),
    }
}
