//! The player's saves and replays: their directories, their list, and the queue that writes them.

mod deletion;
mod save_job;
mod save_list;
mod save_writer;

use std::path::Path;

use bevy::prelude::*;

pub use deletion::DeleteSaveRequest;
pub use save_job::{MatchSave, SaveJob};
pub use save_list::{SaveList, SaveListEntry};
pub use save_writer::SaveWriter;

use crate::{
    file_io::{
        AssetStore, FileLocks, LockedFile, get_file_name, is_inside_directory,
        remove_stale_temporaries,
    },
    game::runtime::AppDirectories,
    save::SaveDirectory,
    simulation::expedition::Expedition,
};

pub(super) fn plugin(app: &mut App) {
    let directories = app.world().resource::<AppDirectories>();
    for name in ["saves", "replays", "maps", "recovery", "assets"] {
        remove_stale_temporaries(&directories.data.join(name), |_| true);
    }
    let storage = SaveStorage {
        saves: SaveDirectory(directories.data.join("saves")),
        replays: SaveDirectory(directories.data.join("replays")),
        asset_store: directories.create_asset_store(),
        locks: directories.create_file_locks(),
    };
    app.insert_resource(storage).add_plugins((
        save_writer::plugin,
        save_list::plugin,
        deletion::plugin,
    ));
}

const AUTOSAVE_PREFIX: &str = "auto";

#[derive(Resource, Clone)]
pub struct SaveStorage {
    pub saves: SaveDirectory,
    pub replays: SaveDirectory,
    pub asset_store: AssetStore,
    pub locks: FileLocks,
}

impl SaveStorage {
    pub fn is_autosave(&self, path: &Path) -> bool {
        get_file_name(path).starts_with(AUTOSAVE_PREFIX) && is_inside_directory(path, &self.saves.0)
    }

    pub fn create_expedition_file(&self) -> LockedFile {
        self.locks.lock_new_file(self.saves.generate_expedition_path())
    }

    pub fn create_autosave_file(&self) -> LockedFile {
        self.locks.lock_new_file(self.saves.generate_battle_path(AUTOSAVE_PREFIX))
    }
}

/// The expedition that is being played, and the file that it is saved in.
#[derive(Resource, Clone, Debug, Deref)]
pub struct ActiveExpedition {
    #[deref]
    pub expedition: Expedition,
    pub file: LockedFile,
}

/// Compares identity, not progress.
impl PartialEq for ActiveExpedition {
    fn eq(&self, other: &Self) -> bool {
        self.file.path() == other.file.path()
    }
}
