//! Associates a draft with its map file, and saves it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::MapDraft;
use crate::{
    file_io::{self, AssetStore, FileError, SourceText, get_parent_directory},
    import::{
        FileStamp, MapLinks, NativeMapFile,
        native::{ExternalRefMode, MapWriter},
    },
    simulation::map::Scenario,
};

const MAX_STEM_LENGTH: usize = 40;

#[derive(Clone, Debug, Default)]
pub struct MapDocument {
    /// The file's state when it was last read or written. `None` until an imported or generated map
    /// is saved.
    stamp: Option<FileStamp>,
    /// The text whose comments the next save keeps.
    text: Option<Arc<SourceText>>,
    links: MapLinks,
}

#[derive(Debug, thiserror::Error)]
pub enum MapSaveError {
    #[error("{} has been changed by another program", .0.display())]
    ModifiedExternally(PathBuf),
    #[error(transparent)]
    File(#[from] FileError),
}

impl MapDocument {
    pub fn new(file: Option<NativeMapFile>, links: MapLinks) -> Self {
        let (stamp, text) = file.map(|file| (file.stamp, file.text)).unzip();
        Self { stamp, text, links }
    }

    pub fn path(&self) -> Option<&Path> {
        self.stamp.as_ref().map(|stamp| stamp.path.as_path())
    }

    pub fn stamp(&self) -> Option<&FileStamp> {
        self.stamp.as_ref()
    }

    /// Makes the next save go to the file of `stamp`, or with `None` to a new file.
    pub fn set_stamp(&mut self, stamp: Option<FileStamp>) {
        self.stamp = stamp;
    }

    /// Saves into the document's file. The first save creates one that is named after the map:
    /// beside its source if it has one, and otherwise in `maps_directory`.
    pub fn save(
        &mut self,
        scenario: &Scenario,
        maps_directory: &Path,
        store: &AssetStore,
    ) -> Result<(), MapSaveError> {
        let (path, external_ref_mode) = match &self.stamp {
            Some(stamp) if stamp.path.exists() && FileStamp::from_path(&stamp.path) != *stamp => {
                return Err(MapSaveError::ModifiedExternally(stamp.path.clone()));
            }
            Some(stamp) => (stamp.path.clone(), ExternalRefMode::ByPath),
            None => {
                let source = self.links.source.as_ref();
                let directory =
                    source.map_or(maps_directory, |source| get_parent_directory(&source.path));
                (Self::find_free_path(directory, &scenario.name), ExternalRefMode::ByHash)
            }
        };
        let (text, links) = self.write_map_file(scenario, &path, external_ref_mode, store)?;
        *self =
            Self { stamp: Some(FileStamp::from_path(&path)), text: Some(Arc::new(text)), links };
        Ok(())
    }

    /// Makes the next save replace the file even if another program has changed it.
    pub fn allow_overwrite(&mut self) {
        self.stamp = self.path().map(FileStamp::from_path);
    }

    /// Makes the next save create a file in the maps directory that holds its own tiles.
    pub fn detach_from_files(&mut self) {
        self.stamp = None;
        self.links.source = None;
    }

    /// Writes a private copy, which keeps the paths of other files, for recovery after a crash.
    pub fn write_recovery_copy(
        &self,
        scenario: &Scenario,
        path: &Path,
        store: &AssetStore,
    ) -> Result<(), FileError> {
        self.write_map_file(scenario, path, ExternalRefMode::ByPath, store).map(drop)
    }

    /// Returns a path in `directory` that no file has. Only letters and digits of `name` are used.
    pub fn find_free_path(directory: &Path, name: &str) -> PathBuf {
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem = words.collect::<Vec<_>>().join("-").to_lowercase();
        let stem: String = stem.chars().take(MAX_STEM_LENGTH).collect();
        let stem = if stem.is_empty() { "map" } else { &stem };
        let to_path = |number: u32| match number {
            1 => directory.join(format!("{stem}.ron")),
            _ => directory.join(format!("{stem}-{number}.ron")),
        };
        (1..=u32::MAX)
            .map(to_path)
            .find(|path| path.symlink_metadata().is_err())
            .unwrap_or_default()
    }

    fn write_map_file(
        &self,
        scenario: &Scenario,
        path: &Path,
        external_ref_mode: ExternalRefMode,
        store: &AssetStore,
    ) -> Result<(SourceText, MapLinks), FileError> {
        file_io::create_directory(get_parent_directory(path))?;
        let previous_text = self.text.as_deref();
        MapWriter { links: &self.links, previous_text, external_ref_mode, asset_store: store }
            .save(&MapDraft::compact_scenario(scenario), path)
    }
}
