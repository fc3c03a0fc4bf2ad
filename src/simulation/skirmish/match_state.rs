//! A battle, with the controller of each side and the rewinds used.

use serde::{Deserialize, Serialize};

use super::Seat;
use crate::simulation::{
    ai::{AiLevel, AiPlayer},
    battle::{Battle, CommandError},
    map::Side,
};

const MAX_REWINDS: u8 = 1;

#[derive(Clone, Debug)]
pub struct Match {
    pub battle: Battle,
    pub settings: MatchSettings,
}

/// The part of a match that a save stores in addition to the battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchSettings {
    /// One for each side, in order.
    pub seats: Vec<Seat>,
    /// The side that took each rewind.
    rewinds: Vec<Side>,
    seed: u64,
}

impl Match {
    pub(super) fn new(battle: Battle, seats: Vec<Seat>, seed: u64) -> Self {
        Self { battle, settings: MatchSettings { seats, rewinds: Vec::new(), seed } }
    }

    /// Returns this match at its initial state, with no rewinds used.
    pub fn to_restarted(&self) -> Self {
        let mut battle = self.battle.clone();
        battle.rewind_to_step(0);
        Self::new(battle, self.settings.seats.clone(), self.settings.seed)
    }

    pub fn seats(&self) -> impl Iterator<Item = (Side, Seat)> {
        self.battle
            .scenario()
            .participating_sides()
            .into_iter()
            .zip(self.settings.seats.iter().copied())
    }

    pub fn human_sides(&self) -> impl Iterator<Item = Side> {
        self.seats().filter(|&(_, seat)| seat == Seat::Human).map(|(side, _)| side)
    }

    /// Creates the AI player for `side`, with a seed derived from the match seed. `None` for a
    /// human side.
    pub fn create_ai_player(&self, side: Side) -> Option<AiPlayer> {
        let seed = self.settings.seed.wrapping_mul(5).wrapping_add(side.0.get().into());
        self.seats().find_map(|side_and_seat| match side_and_seat {
            (other, Seat::Ai(level)) if other == side => Some(AiPlayer::new(level, seed)),
            _ => None,
        })
    }

    /// Whether a human has submitted a command and the battle is not over.
    pub fn is_in_progress(&self) -> bool {
        let has_played = |step_index| {
            let side = self.battle.true_state_after(step_index).side_to_act();
            self.human_sides().any(|human_side| Some(human_side) == side)
        };
        self.battle.outcome().is_none() && (0..self.battle.last_step_index()).any(has_played)
    }

    /// Whether the battle continues although every side that a human plays has lost all its units.
    pub fn are_all_humans_eliminated(&self) -> bool {
        let has_units = |side| self.battle.side_view(side).units_of(side).next().is_some();
        self.battle.outcome().is_none()
            && self.human_sides().next().is_some()
            && !self.human_sides().any(has_units)
    }

    /// Whether the battle is unfinished and has fog, so that a replay would reveal hidden units.
    pub fn has_hidden_information(&self) -> bool {
        let has_fog = |side| self.battle.side_view(side).has_fog();
        self.battle.outcome().is_none()
            && !self.are_all_humans_eliminated()
            && self.human_sides().any(has_fog)
    }

    /// Returns `None` (unlimited) if every opponent of `side` is the easy AI.
    pub fn rewinds_left(&self, side: Side) -> Option<u8> {
        let is_unlimited =
            self.seats().all(|(other, seat)| other == side || seat == Seat::Ai(AiLevel::Easy));
        let used_count = self.settings.rewinds.iter().filter(|&&other| other == side).count();
        (!is_unlimited)
            .then(|| MAX_REWINDS.saturating_sub(used_count.min(MAX_REWINDS.into()) as u8))
    }

    /// Returns the step index that [`Self::rewind_turn`] would restore for `side`.
    pub fn find_rewind_step(&self, side: Side) -> Result<usize, CommandError> {
        match self.rewinds_left(side) {
            Some(0) => Err(CommandError::NoRewindLeft),
            _ => self.battle.find_previous_turn(side).ok_or(CommandError::NothingToRewind),
        }
    }

    /// Restores the start of the last turn in which `side` submitted a command.
    pub fn rewind_turn(&mut self, side: Side) -> Result<(), CommandError> {
        self.battle.rewind_to_step(self.find_rewind_step(side)?);
        self.settings.rewinds.push(side);
        Ok(())
    }
}
