//! Save files for battles and expeditions. A replay is the save of a battle.
//!
//! A file is gzip-compressed JSON Lines, and its first line is a [`SaveHeader`]. `docs/saves.md`
//! describes the format.

mod battle_save;
mod directory;
mod expedition_save;
mod header;
mod json_lines;
mod stored_history;
mod stored_scenario;
mod version_1;

use std::{
    io::{self, Write},
    path::Path,
};

pub use battle_save::BattleSave;
pub use directory::SaveDirectory;
pub use expedition_save::ExpeditionSave;
pub use header::{ExpeditionStatus, SaveHeader, SaveSummary};

use crate::file_io::{self, AssetData, AssetStore, FileError, FormatVersion, get_parent_directory};

pub const BATTLE_EXTENSION: &str = "battle";

type SaveVersion = FormatVersion<2>;

/// Whether `path` has the extension of a battle or an expedition.
pub fn is_save_path(path: &Path) -> bool {
    has_extension(path, BATTLE_EXTENSION) || ExpeditionSave::is_expedition_path(path)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Copies `assets` into `store`, then writes `path` atomically. If an asset cannot be stored, the
/// file is still written, so that no progress is lost, and the asset's error is returned.
fn save_with_assets<'a>(
    path: &Path,
    store: &AssetStore,
    mut assets: impl Iterator<Item = &'a AssetData>,
    write_contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let store_result = assets.try_for_each(|asset| store.insert(asset));
    file_io::create_directory(get_parent_directory(path))?;
    file_io::write_file_with(path, write_contents).and(store_result)
}
