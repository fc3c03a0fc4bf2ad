//! Skirmish settings, movement errors and tutorial prompts.

use super::{Localize, format_message};
use crate::{
    simulation::{
        ai::AiLevel,
        content::{Content, Steps},
        nav::MoveError,
        skirmish::{Seat, StartMode},
        tutorial::{LessonId, PromptKey},
    },
    tr,
};

impl Localize for AiLevel {
    fn localize(&self) -> String {
        match self {
            Self::Random => tr!("skirmish-ai-level-random"),
            Self::Camper => tr!("skirmish-ai-level-camper"),
            Self::Easy => tr!("skirmish-ai-level-easy"),
            Self::Normal => tr!("skirmish-ai-level-normal"),
            Self::Hard => tr!("skirmish-ai-level-hard"),
        }
    }
}

impl Localize for Seat {
    fn localize(&self) -> String {
        match self {
            Self::Human => tr!("skirmish-seat-human"),
            Self::Ai(level) => level.localize(),
        }
    }
}

impl Localize for StartMode {
    fn localize(&self) -> String {
        match self {
            Self::Automatic => tr!("skirmish-start-mode-automatic"),
            Self::MapDefined => tr!("skirmish-start-mode-map-defined"),
        }
    }
}

impl Localize for LessonId {
    fn localize(&self) -> String {
        tr!("tutorial-lesson-title", number = self.number(), count = Self::COUNT)
    }
}

impl Localize for PromptKey {
    fn localize(&self) -> String {
        format_message(self.as_str(), None)
    }
}

/// Returns `error` as a sentence without a final period. `content` names terrains and barriers.
pub fn format_move_error(error: MoveError, content: &Content) -> String {
    match error {
        MoveError::Impassable(terrain) => {
            tr!("skirmish-move-impassable", terrain = content.terrains[terrain].localize())
        }
        MoveError::TooSteep => tr!("skirmish-move-too-steep"),
        MoveError::TooDeep { depth, limit } => {
            tr!("skirmish-move-too-deep", depth = depth.0, limit = limit.0)
        }
        MoveError::TooLow { headroom, .. } if headroom <= Steps::ZERO => {
            tr!("skirmish-move-no-headroom")
        }
        MoveError::TooLow { headroom, unit_height } => {
            tr!("skirmish-move-too-low", headroom = headroom.0, height = unit_height.0)
        }
        MoveError::TooNarrow => tr!("skirmish-move-too-narrow"),
        MoveError::Barrier(barrier) => {
            tr!("skirmish-move-barrier", barrier = content.barriers[barrier].localize())
        }
        MoveError::TooHigh { rise, limit } => {
            tr!("skirmish-move-too-high", rise = rise.0, limit = limit.0)
        }
        MoveError::TooFarDown { drop, limit } => {
            tr!("skirmish-move-too-far-down", drop = drop.0, limit = limit.0)
        }
    }
}
