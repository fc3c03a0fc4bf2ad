//! The messages between a [`MatchHost`](super::MatchHost) and its clients.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::simulation::{
    battle::{BattleCommand, CommandError, ViewEvent},
    map::{Scenario, Side},
};

/// The recipient of updates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Viewer {
    Side(Side),
    /// Sees every unit, so it is admitted only while no human has anything to learn from that.
    Spectator,
}

/// What every viewer knows before the first update.
#[derive(Clone, Debug)]
pub struct MatchInfo {
    pub scenario: Arc<Scenario>,
    pub human_sides: Vec<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    Command(BattleCommand),
    /// Reverts the last command of the current turn.
    Undo,
    /// Returns to the start of the side's previous turn.
    Rewind,
}

/// The stream of updates to a side depends only on what that side can see. Each event is a
/// message of its own, because the way that they are grouped would reveal hidden commands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Update {
    /// The following events result from a command that the viewer saw being given.
    BeginStep,
    Event(ViewEvent),
    /// Only the first `event_count` events remain, after an undo or a rewind.
    Truncate {
        event_count: usize,
    },
    Status(MatchStatus),
    /// The viewer's request changed nothing.
    Rejected(RequestError),
}

/// What a viewer can request now, beyond the commands that its view allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchStatus {
    pub undo: Result<(), CommandError>,
    pub rewind: Result<(), CommandError>,
    /// `None` is unlimited.
    pub rewinds_left: Option<u8>,
    /// Whether a human has given a command, and the battle is not over.
    pub is_in_progress: bool,
    /// Whether only AI sides are left. The match waits until a spectator joins.
    pub are_all_humans_eliminated: bool,
    /// The index of the tutorial step that is due, until the lesson's script has ended.
    pub lesson_step_index: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RequestError {
    /// The side is not in the match, or the AI plays it.
    NotYourSide,
    NotYourTurn,
    /// The tutorial's script expects another command.
    NotInLesson,
    Command(CommandError),
}

impl Viewer {
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Side(side) => Some(side),
            Self::Spectator => None,
        }
    }
}

impl Default for MatchStatus {
    fn default() -> Self {
        Self {
            undo: Err(CommandError::NothingToUndo),
            rewind: Err(CommandError::NothingToRewind),
            rewinds_left: None,
            is_in_progress: false,
            are_all_humans_eliminated: false,
            lesson_step_index: None,
        }
    }
}

impl From<CommandError> for RequestError {
    fn from(error: CommandError) -> Self {
        Self::Command(error)
    }
}
