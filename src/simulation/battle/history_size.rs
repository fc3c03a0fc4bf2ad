//! Limits the size of a stored battle. Every step keeps a snapshot, so a small file could
//! otherwise allocate unbounded memory.

use super::{BattleEvent, BattleState, RestoreError};

/// About 20 times the step count of a long battle.
const MAX_STEPS: usize = 20_000;
const MAX_EVENTS: usize = 200_000;
/// Map changes, flames and delayed attacks, which accumulate in the state.
const MAX_PERSISTENT_EVENTS: usize = 10_000;
const MAX_MEMORY_WORDS: usize = 20_000_000;
const MEMORY_WORDS_PER_TILE: usize = 10;

#[derive(Default)]
pub(super) struct BattleHistorySize {
    step_count: usize,
    event_count: usize,
    persistent_event_count: usize,
    /// An estimate of the memory that consecutive snapshots do not share.
    memory_words: usize,
}

impl BattleHistorySize {
    /// `state` is the state before `events`.
    pub fn add_step(
        &mut self,
        events: &[BattleEvent],
        state: &BattleState,
    ) -> Result<(), RestoreError> {
        self.step_count += 1;
        self.event_count += events.len();
        self.persistent_event_count += events.iter().filter(|event| is_persistent(event)).count();
        self.memory_words += state.torches().len() + state.delayed_attacks().count();
        if events.iter().any(|event| matches!(event, BattleEvent::Reworked(_))) {
            self.memory_words += MEMORY_WORDS_PER_TILE * state.map().changed_hexes().len();
        }
        let is_within_limits = self.step_count <= MAX_STEPS
            && self.event_count <= MAX_EVENTS
            && self.persistent_event_count <= MAX_PERSISTENT_EVENTS
            && self.memory_words <= MAX_MEMORY_WORDS;
        if is_within_limits { Ok(()) } else { Err(RestoreError::TooLong) }
    }
}

fn is_persistent(event: &BattleEvent) -> bool {
    matches!(event, BattleEvent::Reworked(_) | BattleEvent::Kindled(_) | BattleEvent::Marked(_))
}
