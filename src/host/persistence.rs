//! When a match is saved, and its conversion to and from saves and expeditions.

use std::path::Path;

use super::MatchHost;
use crate::{
    file_io::{AssetStore, FileError},
    import::SceneryLink,
    save::BattleSave,
    simulation::{expedition::Expedition, skirmish::Match},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AutosavePolicy {
    /// An autosave after every change, and a replay at the end.
    Enabled,
    /// For a battle whose progress is stored in an expedition's file.
    ReplayOnly,
    /// For lessons, test battles and previews.
    Disabled,
}

pub enum PendingSave {
    Autosave(MatchSnapshot),
    /// Replaces the autosave.
    Replay(MatchSnapshot),
}

/// A copy of the true match that can be written on any thread, but not inspected.
#[derive(Clone)]
pub struct MatchSnapshot(Match);

/// What a save holds about its map, beyond the tiles.
#[derive(Clone, Debug, Default)]
pub struct SaveDetails {
    pub scenery: Option<SceneryLink>,
    /// Whether the map came from the generator, so that its seed gives it again.
    pub is_generated: bool,
    /// Whether the user has agreed to embed the content files from outside the map's directory.
    pub embeds_external_files: bool,
}

pub struct LoadedMatch {
    pub host: MatchHost,
    pub details: SaveDetails,
    /// The images that were not found.
    pub missing_files: Vec<FileError>,
}

#[derive(Clone)]
pub(super) struct AutosaveState {
    policy: AutosavePolicy,
    /// Until a human has given a command, there is no progress to keep.
    has_had_progress: bool,
    has_unsaved_change: bool,
}

impl AutosaveState {
    pub fn new(policy: AutosavePolicy, current_match: &Match) -> Self {
        Self { policy, has_had_progress: current_match.is_in_progress(), has_unsaved_change: false }
    }

    /// The new attempt replaces the autosave of an unfinished one from its first change on.
    pub fn to_restarted(&self, was_finished: bool) -> Self {
        Self {
            policy: self.policy,
            has_had_progress: self.has_had_progress && !was_finished,
            has_unsaved_change: false,
        }
    }

    pub fn record_change(&mut self, current_match: &Match) {
        self.has_had_progress |= current_match.is_in_progress();
        self.has_unsaved_change = true;
    }
}

impl MatchHost {
    pub fn load(path: &Path, store: &AssetStore) -> Result<LoadedMatch, FileError> {
        let BattleSave { current_match, scenery, missing_files, is_generated, .. } =
            BattleSave::load(path, store)?;
        Ok(LoadedMatch {
            host: Self::new(current_match, AutosavePolicy::Enabled),
            details: SaveDetails { scenery, is_generated, embeds_external_files: false },
            missing_files,
        })
    }

    /// Returns the host of the battle that `expedition` is in, if it is in one.
    pub fn from_expedition(expedition: &Expedition) -> Option<Self> {
        Some(Self::new(expedition.active_match.clone()?, AutosavePolicy::ReplayOnly))
    }

    /// Copies the battle's progress into `expedition`, unless that has left the battle.
    pub fn store_in_expedition(&self, expedition: &mut Expedition) {
        if let Some(active_match) = &mut expedition.active_match {
            active_match.clone_from(&self.current_match);
        }
    }

    pub fn create_snapshot(&self) -> MatchSnapshot {
        MatchSnapshot(self.current_match.clone())
    }

    /// Returns what the policy requires to be written for the changes since the last call.
    pub fn take_pending_save(&mut self) -> Option<PendingSave> {
        if !std::mem::take(&mut self.autosave.has_unsaved_change) {
            return None;
        }
        match self.autosave.policy {
            AutosavePolicy::Disabled => None,
            _ if self.is_finished() => Some(PendingSave::Replay(self.create_snapshot())),
            AutosavePolicy::Enabled if self.autosave.has_had_progress => {
                Some(PendingSave::Autosave(self.create_snapshot()))
            }
            AutosavePolicy::Enabled | AutosavePolicy::ReplayOnly => None,
        }
    }
}

impl MatchSnapshot {
    /// Writes a save with a timestamp and a thumbnail.
    pub fn save(
        &self,
        name: &str,
        details: &SaveDetails,
        path: &Path,
        store: &AssetStore,
    ) -> Result<(), FileError> {
        let SaveDetails { scenery, is_generated, embeds_external_files } = details.clone();
        let save = BattleSave {
            scenery,
            is_generated,
            embeds_external_files,
            ..BattleSave::new(name, self.0.clone())
        };
        save.with_timestamp_and_thumbnail().save(path, store)
    }
}
