//! One write to, or deletion from, the player's directories.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::ActiveExpedition;
use crate::{
    file_io::{self, AssetStore, FileError, LockedFile},
    host::{MatchSnapshot, SaveDetails},
    map_edit::MapDocument,
    save::ExpeditionSave,
    simulation::{map::Scenario, map_format},
    tr,
};

pub enum SaveJob {
    Autosave {
        file: LockedFile,
        save: Box<MatchSave>,
    },
    NamedSave {
        path: PathBuf,
        save: Box<MatchSave>,
    },
    /// `autosave` is deleted once the replay is written.
    Replay {
        path: PathBuf,
        save: Box<MatchSave>,
        autosave: LockedFile,
    },
    Expedition(Box<ActiveExpedition>),
    /// Saves `world` as a map in `directory`, under a name that no file has.
    World {
        world: Arc<Scenario>,
        directory: PathBuf,
    },
    Delete(LockedFile),
}

/// The contents of a battle save or a replay.
pub struct MatchSave {
    pub name: String,
    pub snapshot: MatchSnapshot,
    pub details: SaveDetails,
}

/// On success, the notice to show, if any.
pub(super) type SaveJobResult = Result<Option<String>, FileError>;

impl SaveJob {
    /// Whether `earlier` need not run, as this job stores later progress of the same game.
    pub(super) fn supersedes(&self, earlier: &Self) -> bool {
        matches!(earlier, Self::Autosave { .. } | Self::Expedition(_))
            && self.get_progress_path() == earlier.get_progress_path()
    }

    /// Returns the file that holds the progress of the job's battle or expedition.
    fn get_progress_path(&self) -> Option<&Path> {
        match self {
            Self::Autosave { file, .. }
            | Self::Replay { autosave: file, .. }
            | Self::Delete(file) => Some(file.path()),
            Self::Expedition(active) => Some(active.file.path()),
            Self::NamedSave { .. } | Self::World { .. } => None,
        }
    }

    pub(super) fn execute(&self, store: &AssetStore) -> SaveJobResult {
        match self {
            Self::Autosave { file, save } => save.write_file(file.path(), store)?,
            Self::NamedSave { path, save } => {
                save.write_file(path, store)?;
                return Ok(Some(tr!("save-done", name = save.name.as_str())));
            }
            Self::Replay { path, save, autosave } => {
                save.write_file(path, store)?;
                delete_file(autosave.path())?;
            }
            Self::Expedition(active) => ExpeditionSave::save(active, active.file.path(), store)?,
            Self::World { world, directory } => {
                let path = MapDocument::find_free_path(directory, &world.name);
                file_io::create_directory(directory)?;
                file_io::write_file(&path, map_format::write_map(world).as_bytes())?;
                return Ok(Some(tr!("save-world-done", name = file_io::get_file_name(&path))));
            }
            Self::Delete(file) => delete_file(file.path())?,
        }
        Ok(None)
    }
}

impl MatchSave {
    fn write_file(&self, path: &Path, store: &AssetStore) -> Result<(), FileError> {
        self.snapshot.save(&self.name, &self.details, path, store)
    }
}

/// A file that does not exist is no error.
fn delete_file(path: &Path) -> Result<(), FileError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(FileError::new(path.display(), format!("cannot be deleted: {error}")))
        }
        _ => Ok(()),
    }
}
