//! A battle as a list of steps, with the true state and each side's view after each step.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    BattleCommand, BattleEvent, BattleOutcome, BattleSetupError, BattleState, CommandError,
    Forecast, OpeningOptions, SideView, StateDigest, Unit, UnitStatus, ViewEvent,
    apply::apply_event,
    event_filter::{FilteredStep, filter_step},
    event_validation::is_valid_event,
    executor::Executor,
    history_size::BattleHistorySize,
    opening,
    validation::{ValidatedCommand, validate_command},
};
use crate::simulation::map::{Scenario, Side};

/// The authoritative battle. Cheap to clone, because snapshots are shared.
#[derive(Clone, Debug)]
pub struct Battle {
    /// One for the opening, and one for each command. Never empty.
    snapshots: Vec<Arc<BattleSnapshot>>,
}

/// One command and its events. `command` is `None` for the opening.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleStep {
    pub command: Option<BattleCommand>,
    pub events: Vec<BattleEvent>,
}

#[derive(Debug)]
struct BattleSnapshot {
    step: BattleStep,
    true_state: BattleState,
    /// Indexed by `side_index`.
    filtered_steps: Vec<FilteredStep>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    #[error("step {0} does not fit the battle before it")]
    InvalidStep(usize),
    #[error("it is far longer than any battle")]
    TooLong,
}

impl Battle {
    pub fn new(scenario: Arc<Scenario>, options: OpeningOptions) -> Result<Self, BattleSetupError> {
        let Forecast { events, after } = opening::start_battle(&scenario, options)?;
        let step = BattleStep { command: None, events };
        let snapshot = BattleSnapshot::from_scenario(scenario).with_next_step(step, after);
        Ok(Self { snapshots: vec![snapshot] })
    }

    /// Restores a stored battle by applying its events, without evaluating the current rules.
    pub fn from_steps(
        scenario: Arc<Scenario>,
        steps: Vec<BattleStep>,
    ) -> Result<Self, RestoreError> {
        let mut size = BattleHistorySize::default();
        let mut previous = Arc::new(BattleSnapshot::from_scenario(scenario));
        let mut snapshots = Vec::new();
        for (index, step) in steps.into_iter().enumerate() {
            let mut state = previous.true_state.clone();
            size.add_step(&step.events, &state)?;
            for event in &step.events {
                let is_opening_event =
                    matches!(event, BattleEvent::Opened { .. } | BattleEvent::Entered { .. });
                if (is_opening_event && index > 0) || !is_valid_event(&state, event) {
                    return Err(RestoreError::InvalidStep(index));
                }
                apply_event(&mut state, event);
            }
            // A step ends with either a side to act or an outcome.
            if state.side_to_act().is_some() == state.outcome().is_some() {
                return Err(RestoreError::InvalidStep(index));
            }
            previous = previous.with_next_step(step, state);
            snapshots.push(previous.clone());
        }
        if snapshots.is_empty() {
            return Err(RestoreError::InvalidStep(0));
        }
        Ok(Self { snapshots })
    }

    /// Fails if [`Self::from_steps`] would reject the battle as too long, which takes extreme
    /// custom units.
    pub fn check_history_size(&self) -> Result<(), RestoreError> {
        let mut size = BattleHistorySize::default();
        let initial_state = BattleState::from_scenario(self.scenario().clone());
        let mut previous_state = &initial_state;
        for snapshot in &self.snapshots {
            size.add_step(&snapshot.step.events, previous_state)?;
            previous_state = &snapshot.true_state;
        }
        Ok(())
    }

    /// Executes a command of the side to act, and returns the unfiltered events. A rejected
    /// command changes nothing.
    pub fn submit_command(
        &mut self,
        command: BattleCommand,
    ) -> Result<&[BattleEvent], CommandError> {
        let view = self.side_view(self.side_to_act().ok_or(CommandError::BattleOver)?);
        let validated = validate_command(view, command)?;
        let true_state = &self.last_snapshot().true_state;

        let mut executor = Executor::new(true_state.clone());
        executor.execute_command(&validated);
        if let Some(surprise) = detect_surprise(view, true_state, &validated, &executor.events) {
            executor.emit_event(surprise);
        }
        executor.finish_command(&validated);
        executor.advance_to_next_turn();

        let step = BattleStep { command: Some(command), events: executor.events };
        self.snapshots.push(self.last_snapshot().with_next_step(step, executor.state));
        Ok(&self.last_snapshot().step.events)
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        self.last_snapshot().true_state.scenario()
    }

    /// `None` once the battle is over.
    pub fn side_to_act(&self) -> Option<Side> {
        self.last_snapshot().true_state.side_to_act()
    }

    pub fn outcome(&self) -> Option<BattleOutcome> {
        self.last_snapshot().true_state.outcome()
    }

    pub fn compute_digest(&self) -> StateDigest {
        StateDigest::from_state(&self.last_snapshot().true_state)
    }

    /// `side` must participate in the battle.
    pub fn side_view(&self, side: Side) -> &SideView {
        &self.last_snapshot().filtered_step(side).view
    }

    /// The opening, followed by one step for each command.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = &BattleStep> {
        self.snapshots.iter().map(|snapshot| &snapshot.step)
    }

    pub fn last_step_index(&self) -> usize {
        self.snapshots.len() - 1
    }

    /// `step_index` is clamped to the last step, here and in the next two functions.
    pub fn true_state_after(&self, step_index: usize) -> &BattleState {
        &self.get_snapshot(step_index).true_state
    }

    /// Returns the events of a step that `side` observed. A spectator (`None`) observes all.
    pub fn list_visible_events(&self, step_index: usize, side: Option<Side>) -> Vec<ViewEvent> {
        let snapshot = self.get_snapshot(step_index);
        match side {
            Some(side) => snapshot.filtered_step(side).events.clone(),
            None => snapshot.step.events.iter().cloned().map(ViewEvent::Battle).collect(),
        }
    }

    /// Returns whether `side` knew who issued the command of a step. The opening has no command.
    pub fn is_actor_visible(&self, step_index: usize, side: Option<Side>) -> bool {
        let Some(previous_index) = step_index.checked_sub(1) else { return false };
        let previous = self.get_snapshot(previous_index);
        side.is_none_or(|side| previous.filtered_step(side).view.side_to_act().is_some())
    }

    /// Undo is allowed within a turn, unless the last command revealed an enemy.
    pub fn validate_undo(&self) -> Result<(), CommandError> {
        let BattleStep { command, events } = &self.last_snapshot().step;
        if command.is_none() || events.iter().any(BattleEvent::is_turn_end) {
            return Err(CommandError::NothingToUndo);
        }
        let visible_events = self.list_visible_events(self.last_step_index(), self.side_to_act());
        let has_revealed_enemy = visible_events.iter().any(|event| {
            matches!(
                event,
                ViewEvent::Spotted { .. } | ViewEvent::Battle(BattleEvent::Surprised { .. })
            )
        });
        if has_revealed_enemy {
            return Err(CommandError::EnemyRevealed);
        }
        Ok(())
    }

    pub fn undo_command(&mut self) -> Result<(), CommandError> {
        self.validate_undo()?;
        self.rewind_to_step(self.last_step_index() - 1);
        Ok(())
    }

    /// Returns the index of the latest step, excluding the last, that began a turn of `side`.
    pub fn find_previous_turn(&self, side: Side) -> Option<usize> {
        self.snapshots[..self.last_step_index()].iter().rposition(|snapshot| {
            let state = &snapshot.true_state;
            state.turn().is_some_and(|turn| !turn.has_moved && !turn.has_acted)
                && state.side_to_act() == Some(side)
        })
    }

    /// Returns whether the current rules produce the recorded events from the recorded commands.
    pub fn is_reproducible(&self) -> bool {
        let mut replay = Self { snapshots: self.snapshots[..1].to_vec() };
        self.steps().skip(1).all(|BattleStep { command, events }| {
            command.is_some_and(|command| replay.submit_command(command) == Ok(events))
        })
    }

    /// Discards every step after `step_index`.
    pub fn rewind_to_step(&mut self, step_index: usize) {
        self.snapshots.truncate(step_index + 1);
    }

    fn get_snapshot(&self, step_index: usize) -> &BattleSnapshot {
        &self.snapshots[step_index.min(self.last_step_index())]
    }

    fn last_snapshot(&self) -> &BattleSnapshot {
        &self.snapshots[self.last_step_index()]
    }
}

impl BattleSnapshot {
    /// Returns the snapshot before the opening.
    fn from_scenario(scenario: Arc<Scenario>) -> Self {
        let true_state = BattleState::from_scenario(scenario);
        let filtered_steps = true_state
            .sides()
            .map(|side| FilteredStep {
                events: Vec::new(),
                view: SideView::new(Some(side), true_state.clone()),
            })
            .collect();
        Self { step: BattleStep { command: None, events: Vec::new() }, true_state, filtered_steps }
    }

    /// `true_state` is the state after `step`.
    fn with_next_step(&self, step: BattleStep, true_state: BattleState) -> Arc<Self> {
        let filtered_steps = self
            .true_state
            .sides()
            .zip(&self.filtered_steps)
            .map(|(side, previous)| {
                filter_step(side, &previous.view, &self.true_state, &step.events)
            })
            .collect();
        Arc::new(Self { step, true_state, filtered_steps })
    }

    fn filtered_step(&self, side: Side) -> &FilteredStep {
        &self.filtered_steps[self.true_state.side_index(side)]
    }
}

/// Returns a `Surprised` event if a hidden unit made `actual_events` differ from the forecast.
fn detect_surprise(
    view: &SideView,
    true_state: &BattleState,
    command: &ValidatedCommand,
    actual_events: &[BattleEvent],
) -> Option<BattleEvent> {
    let unit = true_state.active_unit()?.id;
    let produces_actual_events = |state: &BattleState| {
        let mut executor = Executor::new(state.clone());
        executor.execute_command(command);
        executor.events == actual_events
    };
    let hidden_units: Vec<_> =
        true_state.units().filter(|other| !view[other.id].is_on_field()).collect();
    if hidden_units.is_empty() || produces_actual_events(view) {
        return None;
    }
    // Removal is cumulative, because either of two units can be sufficient to stop a move.
    let mut reduced_state = true_state.clone();
    for &Unit { id, .. } in hidden_units {
        reduced_state.unit_mut(id).status = UnitStatus::Unseen;
        if !produces_actual_events(&reduced_state) {
            return Some(BattleEvent::Surprised { unit, by: id });
        }
    }
    None
}
