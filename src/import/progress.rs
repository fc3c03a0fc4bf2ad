//! The progress of a load and the files that it has read, shared between threads.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

const STAGE_COUNT: f32 = 3.0;

/// The stages of a load, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ImportStage {
    #[default]
    Reading,
    LayingTiles,
    Checking,
}

/// A snapshot of a file's metadata, for detecting changes. The file need not exist.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename = "Stamp")]
pub struct FileStamp {
    pub path: PathBuf,
    #[serde(rename = "state")]
    mtime_and_length: Option<(Option<SystemTime>, u64)>,
}

impl FileStamp {
    /// Ignores the inode, so it also works with an editor that saves by renaming.
    pub fn from_path(path: &Path) -> Self {
        let metadata = path.metadata().ok();
        let mtime_and_length = metadata.map(|metadata| (metadata.modified().ok(), metadata.len()));
        Self { path: path.into(), mtime_and_length }
    }

    pub fn to_absolute(&self) -> Option<Self> {
        Some(Self { path: std::path::absolute(&self.path).ok()?, ..*self })
    }

    pub fn exists(&self) -> bool {
        self.mtime_and_length.is_some()
    }
}

#[derive(Clone, Debug, Default)]
pub struct ImportProgress(Arc<Mutex<ImportProgressState>>);

#[derive(Debug, Default)]
struct ImportProgressState {
    stage: ImportStage,
    /// The completed fraction of `stage`, from 0 to 1.
    stage_fraction: f32,
    files: Vec<FileStamp>,
    /// Bytes read, copied and unpacked.
    bytes_consumed: u64,
}

impl ImportProgress {
    /// Returns the current stage and the completed fraction of the whole load.
    pub fn get_status(&self) -> (ImportStage, f32) {
        let state = self.lock_state();
        (state.stage, (f32::from(state.stage as u8) + state.stage_fraction) / STAGE_COUNT)
    }

    /// Returns a stamp of each requested file, taken just before it was read.
    pub fn list_files(&self) -> Vec<FileStamp> {
        self.lock_state().files.clone()
    }

    pub(super) fn begin_stage(&self, stage: ImportStage) {
        let mut state = self.lock_state();
        state.stage = stage;
        state.stage_fraction = 0.0;
    }

    pub(super) fn set_stage_fraction(&self, fraction: f32) {
        self.lock_state().stage_fraction = fraction;
    }

    /// Records a stamp of `path`. Returns its length in bytes, or 0 if it is missing.
    pub(super) fn record_file(&self, path: &Path) -> u64 {
        let stamp = FileStamp::from_path(path);
        let length = stamp.mtime_and_length.map_or(0, |(_, length)| length);
        self.lock_state().files.push(stamp);
        length
    }

    /// Adds `byte_count` to the total, and returns the new total.
    pub(super) fn record_bytes(&self, byte_count: u64) -> u64 {
        let mut state = self.lock_state();
        state.bytes_consumed = state.bytes_consumed.saturating_add(byte_count);
        state.bytes_consumed
    }

    fn lock_state(&self) -> MutexGuard<'_, ImportProgressState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
