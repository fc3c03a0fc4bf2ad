//! A directory of saves or replays.

use std::{cmp::Reverse, fs, path::PathBuf};

use super::{BATTLE_EXTENSION, ExpeditionSave, is_save_path};

#[derive(Clone, Debug)]
pub struct SaveDirectory(pub PathBuf);

impl SaveDirectory {
    /// Returns a path with a random 64-bit suffix. The name that the user enters is never used.
    pub fn generate_battle_path(&self, prefix: &'static str) -> PathBuf {
        self.generate_path(prefix, BATTLE_EXTENSION)
    }

    pub fn generate_expedition_path(&self) -> PathBuf {
        self.generate_path("company", ExpeditionSave::EXTENSION)
    }

    /// Sorted by modification time, newest first. Empty if the directory cannot be read.
    pub fn list_saves(&self) -> Vec<PathBuf> {
        let Ok(entries) = fs::read_dir(&self.0) else { return Vec::new() };
        let mut paths: Vec<_> =
            entries.flatten().map(|entry| entry.path()).filter(|path| is_save_path(path)).collect();
        paths.sort_by_cached_key(|path| {
            Reverse(path.metadata().and_then(|metadata| metadata.modified()).ok())
        });
        paths
    }

    fn generate_path(&self, prefix: &str, extension: &str) -> PathBuf {
        self.0.join(format!("{prefix}-{:016x}.{extension}", rand::random::<u64>()))
    }
}
