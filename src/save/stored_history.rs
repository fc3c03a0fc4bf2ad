//! The serialized form of a match, without its scenario.

use std::{io, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    file_io::FileRef,
    import::ImportOptions,
    simulation::{
        battle::{Battle, BattleStep, StateDigest},
        map::Scenario,
        skirmish::{Match, MatchSettings},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredHistory {
    #[serde(rename = "table")]
    pub settings: MatchSettings,
    pub scenery: Option<(FileRef, ImportOptions)>,
    pub is_generated: bool,
    pub steps: Vec<BattleStep>,
    /// Of the state after the last step.
    pub digest: StateDigest,
}

impl StoredHistory {
    /// Fails for a history too long to load, so that it never overwrites a loadable save.
    pub fn from_match(Match { battle, settings }: &Match) -> io::Result<Self> {
        battle.check_history_size().map_err(io::Error::other)?;
        Ok(Self {
            settings: settings.clone(),
            scenery: None,
            is_generated: false,
            steps: battle.steps().cloned().collect(),
            digest: battle.compute_digest(),
        })
    }

    /// Applies the steps to `scenario`, and verifies the digest.
    pub fn restore_match(self, scenario: Scenario) -> Result<Match, String> {
        let seat_count = self.settings.seats.len();
        let side_count = scenario.participating_sides().len();
        if seat_count != side_count {
            return Err(format!(
                "table.seats has {seat_count} entries, but side_count is {side_count}"
            ));
        }
        let battle = Battle::from_steps(Arc::new(scenario), self.steps)
            .map_err(|error| error.to_string())?;
        let digest = battle.compute_digest();
        if digest != self.digest {
            return Err(format!("it ends in state {digest}, but recorded {}", self.digest));
        }
        Ok(Match { battle, settings: self.settings })
    }
}
