//! The inputs of an importer, and its access to files.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use super::{
    ImportOptions, ImportProgress,
    scenery::{self, ModelFiles},
};
use crate::{
    file_io::{self, AssetRef, AssetStore, FileError, SourceText},
    simulation::{
        content::{Content, TerrainId},
        map::{Map, MapSize},
    },
};

/// The byte budget of one map and its dependencies. Without it, a small file could reference a
/// large one any number of times.
const MAX_IMPORT_GIB: u64 = 2;

/// One file to import. All reads go through this type, so that hot reload can watch them.
#[derive(Clone)]
pub(super) struct ImportContext<'a> {
    pub path: &'a Path,
    pub content: Arc<Content>,
    pub options: ImportOptions,
    pub progress: &'a ImportProgress,
    pub asset_store: &'a AssetStore,
    /// The version of `path` and of its dependencies to read, instead of the files on disk.
    pub pinned_version: Option<&'a AssetRef>,
    /// Collects the files of a model, so that a save can store them.
    pub model_files: Option<&'a Mutex<ModelFiles>>,
}

impl<'a> ImportContext<'a> {
    pub fn new(
        path: &'a Path,
        content: &Arc<Content>,
        asset_store: &'a AssetStore,
        progress: &'a ImportProgress,
    ) -> Self {
        Self {
            path,
            content: content.clone(),
            options: ImportOptions::default(),
            progress,
            asset_store,
            pinned_version: None,
            model_files: None,
        }
    }

    pub fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        let bytes = match self.pinned_version {
            Some(pinned) => self.read_pinned(pinned, path)?,
            None => self.read_from_disk(path)?,
        };
        if let Some(Ok(mut files)) = self.model_files.map(Mutex::lock)
            && files.iter().all(|(known_path, _)| known_path != path)
        {
            files.push((path.into(), bytes.as_slice().into()));
        }
        Ok(bytes)
    }

    fn read_pinned(&self, pinned: &AssetRef, path: &Path) -> Result<Vec<u8>, FileError> {
        let hash = scenery::find_hash(pinned, self.path, path)
            .ok_or_else(|| FileError::new(path.display(), "was missing when the map was saved"))?;
        let bytes = self.asset_store.read_by_hash(hash, path)?;
        self.consume_byte_budget(bytes.len() as u64).map(|()| bytes)
    }

    fn read_from_disk(&self, path: &Path) -> Result<Vec<u8>, FileError> {
        self.consume_byte_budget(self.progress.record_file(path))?;
        let bytes = file_io::read_file(path).map_err(|error| {
            if path == self.path {
                return error;
            }
            FileError::new(error.file, format!("{}; {} names it", error.cause, self.path.display()))
        })?;
        match bytes.as_slice() {
            [] => Err(FileError::new(path.display(), "the file is empty")),
            pointer if pointer.starts_with(b"version https://git-lfs") => Err(FileError::new(
                path.display(),
                "this is only a Git LFS pointer: run `git lfs pull`",
            )),
            _ => Ok(bytes),
        }
    }

    /// Counts `byte_count` against the budget. Call it for all data that is read, copied or
    /// decompressed.
    pub fn consume_byte_budget(&self, byte_count: u64) -> Result<(), FileError> {
        if self.progress.record_bytes(byte_count) > MAX_IMPORT_GIB << 30 {
            return Err(self.create_error(format!(
                "the file and its dependencies exceed the limit of {MAX_IMPORT_GIB} GiB"
            )));
        }
        Ok(())
    }

    pub fn read_text(&self, path: &Path) -> Result<SourceText, FileError> {
        Ok(SourceText::decode(path, &self.read_bytes(path)?))
    }

    /// Resolves `name` relative to the imported file. Accepts `\` as a separator on any platform.
    pub fn resolve_relative_path(&self, name: &str) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(name.trim().replace('\\', "/"))
    }

    pub fn create_error(&self, cause: impl Display) -> FileError {
        FileError::new(self.path.display(), cause)
    }

    /// Looks up a built-in terrain, which a map's own files can change but not remove.
    pub fn find_terrain(&self, name: &str) -> Result<TerrainId, FileError> {
        self.content.terrains.require_id(name).map_err(|cause| self.create_error(cause))
    }

    pub fn create_empty_map(
        &self,
        column_count: usize,
        row_count: usize,
    ) -> Result<Map, FileError> {
        let size =
            MapSize::new(column_count, row_count).map_err(|cause| self.create_error(cause))?;
        Ok(Map::new(self.content.clone(), size, 0))
    }
}
