//! A temporary directory for map files, and accessors for the maps that are loaded from it.

use std::path::{Path, PathBuf};

use highground::{
    file_io::AssetStore,
    import::{
        ImportProgress, LoadedMap, MapLinks, MapOrigin,
        native::{ExternalRefMode, MapWriter},
    },
    simulation::map::{Map, Tile},
};
use tempfile::TempDir;

use crate::support::scenario_builder::{CONTENT, require_tile};

pub struct TestDirectory(TempDir);

impl TestDirectory {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    pub fn load(&self, name: &str, bytes: impl AsRef<[u8]>) -> LoadedMap {
        load_map_file(&self.write(name, bytes))
    }

    pub fn create_asset_store(&self) -> AssetStore {
        AssetStore::new(self.path("store"))
    }

    /// Loads a map with this directory's asset store.
    pub fn open(&self, name: &str) -> LoadedMap {
        let origin = MapOrigin::File(self.path(name));
        origin
            .load_with_progress(&CONTENT, &self.create_asset_store(), &ImportProgress::default())
            .unwrap()
    }

    /// Does what `map convert` does, and returns the text.
    pub fn convert(&self, loaded: &LoadedMap, name: &str) -> String {
        let writer = MapWriter {
            links: &MapLinks { source: None, ..loaded.links.clone() },
            previous_text: None,
            external_ref_mode: ExternalRefMode::ByHash,
            asset_store: &self.create_asset_store(),
        };
        writer.save(&loaded.scenario, &self.path(name)).unwrap().0.text().to_owned()
    }

    /// Writes a map that must fail to load. Returns the error without the directory prefix.
    pub fn get_load_error(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        let error = MapOrigin::File(self.write(name, bytes))
            .load(&CONTENT)
            .map(|_| ())
            .unwrap_err()
            .to_string();
        error[self.0.path().as_os_str().len() + 1..].to_owned()
    }
}

pub fn load_map_file(path: &Path) -> LoadedMap {
    MapOrigin::File(path.into()).load(&CONTENT).unwrap()
}

pub fn get_example_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/maps").join(name)
}

pub fn get_tile<'a>(loaded: &'a LoadedMap, coord: &str) -> &'a Tile {
    &loaded.scenario.map[require_tile(&loaded.scenario, coord)]
}

pub fn get_terrain_key<'a>(loaded: &'a LoadedMap, coord: &str) -> &'a str {
    &loaded.scenario.map.terrain_of(require_tile(&loaded.scenario, coord)).key
}

pub fn format_starts(loaded: &LoadedMap) -> Vec<String> {
    let scenario = &loaded.scenario;
    scenario
        .starts
        .iter()
        .map(|start| format!("{} at {}", start.side, scenario.map.coord(start.tile)))
        .collect()
}

pub fn has_warning(loaded: &LoadedMap, text: &str) -> bool {
    loaded.warnings.iter().any(|warning| warning.to_string().contains(text))
}

pub fn has_note(loaded: &LoadedMap, text: &str) -> bool {
    loaded.notes.iter().any(|note| note.to_string().contains(text))
}

/// Returns a line for each tile and for each hex's solids. Uses coords, as files store no ids.
pub fn describe_map(map: &Map) -> Vec<String> {
    let tiles = map.size().hexes().flat_map(|hex| map.tiles_in_hex(hex)).map(|id| {
        let tile = &map[id];
        let ladder = tile.ladder().map(|other| map.coord(other));
        let shape = (tile.height, tile.slope, tile.water_depth, tile.thickness);
        format!(
            "{} {shape:?} {} {:?} {ladder:?}",
            map.coord(id),
            map.terrain_of(id).key,
            tile.barriers
        )
    });
    tiles.chain(map.size().hexes().map(|hex| format!("{:?}", map.solids(hex)))).collect()
}
