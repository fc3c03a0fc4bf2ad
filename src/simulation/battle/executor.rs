//! Turns a validated command into events, and advances the timeline to the next turn.

use super::{
    BattleEvent, BattleState, DamageSource, Forecast, TimelineEntry, UnitId, apply::apply_event,
    movement, timeline, validation::ValidatedCommand,
};
use crate::simulation::content::Health;

/// Applies each event to its own copy of the state at once, so that later rules see the result.
///
/// Each rule's module adds the methods that emit its events.
pub(super) struct Executor {
    pub events: Vec<BattleEvent>,
    pub state: BattleState,
}

impl Executor {
    pub fn new(state: BattleState) -> Self {
        Self { events: Vec::new(), state }
    }

    pub fn into_forecast(self) -> Forecast {
        Forecast { events: self.events, after: self.state }
    }

    /// Emits the direct effects of `command`. The state may contain hidden units that validation
    /// did not see.
    pub fn execute_command(&mut self, command: &ValidatedCommand) {
        match *command {
            ValidatedCommand::Deploy { unit, to } => self.deploy_unit(unit, to),
            ValidatedCommand::Ready(side) => self.emit_event(BattleEvent::Ready { side }),
            ValidatedCommand::Move { unit, ref route } => {
                if let Some(route) = movement::truncate_route(&self.state, &self.state[unit], route)
                {
                    self.emit_event(BattleEvent::Walked { unit, route });
                }
            }
            ValidatedCommand::Act { unit, slot, target } => self.use_ability(unit, slot, target),
            ValidatedCommand::EndTurn => {}
        }
    }

    /// Resolves casualties, and ends the turn if the active unit can do nothing more.
    pub fn finish_command(&mut self, command: &ValidatedCommand) {
        if self.state.turn().is_some() {
            self.resolve_casualties();
        }
        // `resolve_casualties` clears the turn if it ends the battle.
        let Some(turn) = self.state.turn() else { return };
        let is_turn_over = matches!(command, ValidatedCommand::EndTurn)
            || (turn.has_moved && turn.has_acted)
            || !self.state[turn.unit].is_on_field();
        if is_turn_over {
            let returns_at = timeline::compute_next_turn_time(&self.state, turn);
            self.emit_event(BattleEvent::TurnEnded { unit: turn.unit, returns_at });
        }
    }

    /// Processes timeline entries until a side has to act or the battle is over.
    pub fn advance_to_next_turn(&mut self) {
        while self.state.side_to_act().is_none() && self.state.outcome().is_none() {
            match timeline::find_next_entry(&self.state) {
                Some((at, TimelineEntry::Turn(unit))) => {
                    self.emit_event(BattleEvent::TurnBegan { unit, at });
                }
                Some((_, TimelineEntry::DelayedAttack(unit, slot))) => {
                    if let Some(attack) = self.state.find_delayed_attack(unit, slot).cloned() {
                        self.resolve_delayed_attack(&attack);
                    }
                }
                Some((at, TimelineEntry::Scoring)) => self.score_capture_zone(at),
                Some((_, TimelineEntry::Deadline)) | None => self.resolve_deadline(),
            }
        }
    }

    pub fn emit_event(&mut self, event: BattleEvent) {
        apply_event(&mut self.state, &event);
        self.events.push(event);
    }

    /// Emits nothing if `amount` is zero.
    pub fn deal_damage(&mut self, unit: UnitId, amount: Health, source: DamageSource) {
        if amount > Health::ZERO {
            self.emit_event(BattleEvent::Hurt { unit, amount, source });
        }
    }
}
