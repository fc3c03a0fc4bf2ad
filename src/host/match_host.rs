//! Validates requests against the true battle, and filters the results for each viewer.

use std::collections::BTreeMap;

use super::{
    AutosavePolicy, MatchInfo, MatchStatus, Request, RequestError, Update, Viewer,
    persistence::AutosaveState,
};
use crate::simulation::{
    ai::{AiLevel, AiPlayer},
    battle::{BattleCommand, BattleSetupError},
    map::{Scenario, Side},
    skirmish::{Match, Seat, SkirmishSetup},
    tutorial::Lesson,
};

/// Updates with their recipients, in the order of delivery.
pub type Outbox = Vec<(Viewer, Update)>;

#[derive(Clone)]
pub struct MatchHost {
    pub(super) current_match: Match,
    /// The commands that a lesson requires, by step index. Empty outside the tutorial.
    script: Vec<BattleCommand>,
    viewers: BTreeMap<Viewer, ViewerState>,
    /// Counts the changes to the battle, so that a stale AI decision can be told.
    pub(super) revision: u64,
    /// The AI that gave the last command, which may have planned the rest of its turn.
    pub(super) last_ai_player: Option<(Side, AiPlayer)>,
    pub(super) autosave: AutosaveState,
}

/// What has been sent to one viewer.
#[derive(Clone, Default)]
struct ViewerState {
    /// The total number of events up to the end of each step of the true battle.
    event_counts: Vec<usize>,
    status: MatchStatus,
}

impl MatchHost {
    pub fn new(current_match: Match, policy: AutosavePolicy) -> Self {
        Self {
            autosave: AutosaveState::new(policy, &current_match),
            current_match,
            script: Vec::new(),
            viewers: BTreeMap::new(),
            revision: 0,
            last_ai_player: None,
        }
    }

    pub fn from_setup(
        setup: &SkirmishSetup,
        scenario: &Scenario,
        policy: AutosavePolicy,
    ) -> Result<Self, BattleSetupError> {
        Ok(Self::new(setup.start_match(scenario)?, policy))
    }

    /// Returns a host at which the AI plays every side and nothing is saved.
    pub fn for_preview(
        setup: &SkirmishSetup,
        scenario: &Scenario,
    ) -> Result<Self, BattleSetupError> {
        let mut setup = SkirmishSetup { has_deployment: false, ..setup.clone() };
        for side in &mut setup.sides {
            side.seat = Seat::Ai(AiLevel::Normal);
        }
        Self::from_setup(&setup, scenario, AutosavePolicy::Disabled)
    }

    /// Returns a host of the same match at its opening, with no viewers.
    pub fn to_restarted(&self) -> Self {
        Self {
            script: self.script.clone(),
            autosave: self.autosave.to_restarted(self.is_finished()),
            ..Self::new(self.current_match.to_restarted(), AutosavePolicy::Disabled)
        }
    }

    pub fn from_lesson(lesson: &Lesson) -> Self {
        let script = lesson.steps.iter().map(|step| step.command).collect();
        Self { script, ..Self::new(lesson.initial_match.clone(), AutosavePolicy::Disabled) }
    }

    pub fn info(&self) -> MatchInfo {
        MatchInfo {
            scenario: self.current_match.battle.scenario().clone(),
            human_sides: self.current_match.human_sides().collect(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.current_match.battle.outcome().is_some()
    }

    /// Whether a spectator would see what is hidden from a human who is still playing.
    pub fn has_hidden_information(&self) -> bool {
        self.current_match.has_hidden_information()
    }

    pub(super) fn has_spectator(&self) -> bool {
        self.viewers.contains_key(&Viewer::Spectator)
    }

    /// Subscribes `viewer`, and returns the updates of the match so far. Returns `None` for a
    /// side that no human plays, and for a spectator while the match has hidden information.
    pub fn join(&mut self, viewer: Viewer) -> Option<Vec<Update>> {
        if !self.can_watch(viewer) {
            return None;
        }
        let mut state = ViewerState::default();
        let updates = self.synchronize_viewer(viewer, &mut state);
        self.viewers.insert(viewer, state);
        Some(updates)
    }

    /// Executes a request of the human who plays `side`. A rejected request changes nothing.
    pub fn handle_request(&mut self, side: Side, request: Request) -> Outbox {
        match self.execute_request(side, request) {
            Ok(()) => self.publish_change(),
            Err(error) => vec![(Viewer::Side(side), Update::Rejected(error))],
        }
    }

    fn execute_request(&mut self, side: Side, request: Request) -> Result<(), RequestError> {
        self.can_watch(Viewer::Side(side)).ok_or(RequestError::NotYourSide)?;
        let is_own_turn = self.current_match.battle.side_to_act() == Some(side);
        match request {
            Request::Command(_) | Request::Undo if !is_own_turn => Err(RequestError::NotYourTurn)?,
            Request::Command(command) => {
                let is_allowed = self.get_scripted_command().is_none_or(|due| due == command);
                is_allowed.ok_or(RequestError::NotInLesson)?;
                self.current_match.battle.submit_command(command)?;
            }
            Request::Undo => self.current_match.battle.undo_command()?,
            Request::Rewind => self.current_match.rewind_turn(side)?,
        }
        self.last_ai_player = None;
        Ok(())
    }

    pub(super) fn get_scripted_command(&self) -> Option<BattleCommand> {
        self.script.get(self.current_match.battle.last_step_index()).copied()
    }

    /// Must follow each change, which either adds one step or removes some.
    pub(super) fn publish_change(&mut self) -> Outbox {
        self.revision += 1;
        self.autosave.record_change(&self.current_match);
        let mut viewers = std::mem::take(&mut self.viewers);
        viewers.retain(|&viewer, _| self.can_watch(viewer));
        let mut outbox = Outbox::new();
        for (&viewer, state) in &mut viewers {
            let updates = self.synchronize_viewer(viewer, state);
            outbox.extend(updates.into_iter().map(|update| (viewer, update)));
        }
        self.viewers = viewers;
        outbox
    }

    fn can_watch(&self, viewer: Viewer) -> bool {
        match viewer {
            Viewer::Side(side) => self.current_match.human_sides().any(|human| human == side),
            Viewer::Spectator => !self.has_hidden_information(),
        }
    }

    /// Returns the updates that bring `state` up to date. A change that `viewer` cannot see
    /// produces none.
    fn synchronize_viewer(&self, viewer: Viewer, state: &mut ViewerState) -> Vec<Update> {
        let battle = &self.current_match.battle;
        let step_count = battle.last_step_index() + 1;
        let mut updates = Vec::new();
        let sent_count = state.event_count();
        state.event_counts.truncate(step_count);
        if state.event_count() < sent_count {
            updates.push(Update::Truncate { event_count: state.event_count() });
        }
        for step_index in state.event_counts.len()..step_count {
            let events = battle.list_visible_events(step_index, viewer.side());
            if !events.is_empty() && battle.is_actor_visible(step_index, viewer.side()) {
                updates.push(Update::BeginStep);
            }
            state.event_counts.push(state.event_count() + events.len());
            updates.extend(events.into_iter().map(Update::Event));
        }
        let status = self.compute_status(viewer);
        if std::mem::replace(&mut state.status, status) != status {
            updates.push(Update::Status(status));
        }
        updates
    }

    fn compute_status(&self, viewer: Viewer) -> MatchStatus {
        let current_match = &self.current_match;
        let battle = &current_match.battle;
        let mut status = MatchStatus {
            is_in_progress: current_match.is_in_progress(),
            are_all_humans_eliminated: current_match.are_all_humans_eliminated(),
            lesson_step_index: self.get_scripted_command().map(|_| battle.last_step_index()),
            ..MatchStatus::default()
        };
        if let Viewer::Side(side) = viewer {
            status.rewind = current_match.find_rewind_step(side).map(drop);
            status.rewinds_left = current_match.rewinds_left(side);
            if battle.side_to_act() == Some(side) {
                status.undo = battle.validate_undo();
            }
        }
        status
    }
}

impl ViewerState {
    fn event_count(&self) -> usize {
        self.event_counts.last().copied().unwrap_or(0)
    }
}
