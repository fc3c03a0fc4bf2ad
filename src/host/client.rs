//! One viewer's copy of a match, built from updates alone.

use super::{MatchInfo, MatchStatus, Update, Viewer};
use crate::simulation::battle::{SideView, ViewEvent};

/// A position in the history is the number of events that have been applied.
#[derive(Clone, Debug)]
pub struct MatchClient {
    viewer: Viewer,
    events: Vec<ViewEvent>,
    /// The position and the view at which each step begins. The opening is step 0.
    steps: Vec<(usize, SideView)>,
    current_view: SideView,
    status: MatchStatus,
}

impl MatchClient {
    pub fn new(info: &MatchInfo, viewer: Viewer) -> Self {
        let view = SideView::from_scenario(info.scenario.clone(), viewer.side());
        Self {
            viewer,
            events: Vec::new(),
            steps: vec![(0, view.clone())],
            current_view: view,
            status: MatchStatus::default(),
        }
    }

    pub fn apply_update(&mut self, update: Update) {
        match update {
            Update::BeginStep => self.steps.push((self.events.len(), self.current_view.clone())),
            Update::Event(event) => {
                self.current_view.apply_visible_event(&event);
                self.events.push(event);
            }
            Update::Truncate { event_count } => {
                self.current_view = self.compute_view_at(event_count);
                self.steps.truncate(self.find_step_at(event_count) + 1);
                self.events.truncate(event_count);
            }
            Update::Status(status) => self.status = status,
            Update::Rejected(_) => {}
        }
    }

    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    pub fn events(&self) -> &[ViewEvent] {
        &self.events
    }

    pub fn current_view(&self) -> &SideView {
        &self.current_view
    }

    pub fn status(&self) -> &MatchStatus {
        &self.status
    }

    pub fn last_step_index(&self) -> usize {
        self.steps.len() - 1
    }

    /// Returns the position after the step at `step_index`, or after the last step if it is larger.
    pub fn get_step_end(&self, step_index: usize) -> usize {
        self.steps.get(step_index.saturating_add(1)).map_or(self.events.len(), |&(start, _)| start)
    }

    /// Returns the index of the step that holds the last event before `position`.
    pub fn find_step_at(&self, position: usize) -> usize {
        self.steps.partition_point(|&(start, _)| start < position).saturating_sub(1)
    }

    pub fn compute_view_at(&self, position: usize) -> SideView {
        let position = position.min(self.events.len());
        let (start, view) = &self.steps[self.find_step_at(position)];
        let mut view = view.clone();
        for event in &self.events[*start..position] {
            view.apply_visible_event(event);
        }
        view
    }
}
