//! The references from a loaded map to other files, which saving it has to preserve.

use std::path::{Path, PathBuf};

use super::ImportOptions;
use crate::{
    file_io::{AssetData, AssetRef, FileRef, get_file_name},
    simulation::{
        content::FileRole,
        map::{Map, Scenario, Side, TileCoord},
    },
};

#[derive(Clone, Debug, Default)]
pub struct MapLinks {
    pub content: Vec<(FileRole, FileLink)>,
    pub scenery: Option<SceneryLink>,
    pub source: Option<ImportedSource>,
}

/// One file that a map or a save references.
#[derive(Clone, Debug)]
pub struct FileLink {
    pub path: PathBuf,
    /// The version that was read or is pinned. `None` for a missing file that is not pinned.
    pub asset: Option<AssetData>,
    /// Whether it is referenced by hash, so that a later version at `path` is not used.
    pub is_pinned: bool,
}

/// The 3D model that is drawn instead of the hex mesh.
#[derive(Clone, Debug)]
pub struct SceneryLink {
    pub link: FileLink,
    pub options: ImportOptions,
}

/// A file in another program's format as it was imported, before any edit.
#[derive(Clone, Debug)]
pub struct ImportedSource {
    pub path: PathBuf,
    pub options: ImportOptions,
    pub map: Map,
    /// The starts in the file. A wrapper map without `starts` inherits them.
    pub starts: Vec<(Side, TileCoord)>,
}

impl FileLink {
    /// Returns the link to a file that has not been read yet. `directory` holds the referring file.
    pub fn from_reference(reference: &FileRef, directory: &Path) -> Self {
        let asset = match reference {
            FileRef::Path(_) => None,
            FileRef::Pinned(pinned) => Some(AssetData::from(pinned.clone())),
        };
        Self { path: reference.to_path(directory), is_pinned: asset.is_some(), asset }
    }

    /// Returns a reference with the hash, if that is known, and the file name but no directory.
    pub fn to_shareable_reference(&self) -> FileRef {
        self.to_pinned_reference(get_file_name(&self.path))
    }

    pub(super) fn to_pinned_reference(&self, name: String) -> FileRef {
        match &self.asset {
            Some(asset) => FileRef::Pinned(AssetRef { name, ..asset.reference.clone() }),
            None => FileRef::Path(name),
        }
    }

    pub(super) fn pinned_version(&self) -> Option<&AssetRef> {
        self.asset.as_ref().filter(|_| self.is_pinned).map(|asset| &asset.reference)
    }
}

pub(super) fn list_start_coords(scenario: &Scenario) -> Vec<(Side, TileCoord)> {
    scenario.starts.iter().map(|start| (start.side, scenario.map.coord(start.tile))).collect()
}
