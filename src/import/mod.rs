//! Loads a scenario from a map file of any supported format, a built-in map or a generator.

mod context;
mod crop;
mod format;
mod heightmap;
mod links;
mod model;
pub mod native;
mod progress;
mod scenery;
mod tiled;
mod wesnoth;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use format::find_format_index;
pub use links::{FileLink, ImportedSource, MapLinks, SceneryLink};
pub use progress::{FileStamp, ImportProgress, ImportStage};

pub use crate::simulation::map_format::{ImportOptions, UpAxis};
use crate::{
    file_io::{AssetStore, FileError, SourceText, get_parent_directory, is_inside_directory},
    render_data::ModelScene,
    simulation::{
        content::Content,
        lint::MapWarning,
        map::{Map, MapSize, Scenario},
        worldgen::{self, BattlefieldParams, GenerateError, WorldParams},
    },
};
use context::ImportContext;

/// A map that is embedded in the binary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltInMap {
    pub name: &'static str,
    text: &'static str,
}

impl BuiltInMap {
    pub const ALL: [Self; 10] = [
        Self { name: "gatehouse", text: include_str!("../../assets/maps/gatehouse.ron") },
        Self { name: "terraces", text: include_str!("../../assets/maps/terraces.ron") },
        Self { name: "chasm", text: include_str!("../../assets/maps/chasm.ron") },
        Self { name: "hillfort", text: include_str!("../../assets/maps/hillfort.ron") },
        Self { name: "causeway", text: include_str!("../../assets/maps/causeway.ron") },
        Self { name: "rooftops", text: include_str!("../../assets/maps/rooftops.ron") },
        Self { name: "quarry", text: include_str!("../../assets/maps/quarry.ron") },
        Self { name: "towers", text: include_str!("../../assets/maps/towers.ron") },
        Self { name: "aqueduct", text: include_str!("../../assets/maps/aqueduct.ron") },
        Self { name: "barrows", text: include_str!("../../assets/maps/barrows.ron") },
    ];
}

/// Where a scenario comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MapOrigin {
    /// A flat map for the editor to start from.
    Blank(MapSize),
    Generated(BattlefieldParams),
    World(WorldParams),
    BuiltIn(BuiltInMap),
    File(PathBuf),
}

/// A scenario with the diagnostics, model and file references from loading it.
#[derive(Clone, Debug)]
pub struct LoadedMap {
    pub scenario: Scenario,
    /// The input that was guessed or ignored. A correct file has none.
    pub warnings: Vec<MapWarning>,
    /// Descriptions of how the file was read, which need no action.
    pub notes: Vec<MapWarning>,
    /// A 3D model, drawn instead of the hex mesh.
    pub scene: Option<ModelScene>,
    pub links: MapLinks,
    /// The file, if it is in the native format. A file in another format is never overwritten.
    pub native_file: Option<NativeMapFile>,
}

/// The metadata and text of a native map file at the time it was read.
#[derive(Clone, Debug)]
pub struct NativeMapFile {
    pub stamp: FileStamp,
    pub text: Arc<SourceText>,
}

#[derive(Debug, thiserror::Error)]
pub enum MapLoadError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Generate(#[from] GenerateError),
}

impl MapOrigin {
    /// Returns a battlefield of the default size. If `seed` is `None`, a random one is used.
    pub fn from_seed(seed: Option<u64>) -> Self {
        Self::Generated(BattlefieldParams::new(seed.unwrap_or_else(worldgen::random_seed)))
    }

    /// Returns the built-in map called `name`, unless there is none or `name` is an existing file.
    pub fn from_name(name: &Path) -> Self {
        let built_in =
            BuiltInMap::ALL.into_iter().find(|map| name.as_os_str().eq_ignore_ascii_case(map.name));
        built_in.filter(|_| !name.is_file()).map_or_else(|| Self::File(name.into()), Self::BuiltIn)
    }

    /// Loads without an asset store, so a file that is referenced by hash must exist at its path.
    pub fn load(&self, content: &Arc<Content>) -> Result<LoadedMap, MapLoadError> {
        self.load_with_progress(content, &AssetStore::default(), &ImportProgress::default())
    }

    /// Records the current stage and each file that is read in `progress`, even if loading fails.
    pub fn load_with_progress(
        &self,
        content: &Arc<Content>,
        store: &AssetStore,
        progress: &ImportProgress,
    ) -> Result<LoadedMap, MapLoadError> {
        let create_context = |path| ImportContext::new(path, content, store, progress);
        let mut loaded = match self {
            Self::Blank(size) => worldgen::create_blank_scenario(content, *size)?.into(),
            Self::Generated(params) => worldgen::generate_battlefield(content, *params)?.into(),
            Self::World(params) => params.generate_world(content)?.into(),
            Self::BuiltIn(map) => native::load_map_text(
                &create_context(Path::new(map.name)),
                &SourceText::new(map.name, map.text),
            )?,
            Self::File(path) => format::import_file(&create_context(path))?,
        };
        progress.begin_stage(ImportStage::Checking);
        loaded.add_missing_starts();
        if let Self::File(path) = self {
            loaded.warnings.extend(list_external_file_warnings(path, progress));
        }
        Ok(loaded)
    }
}

/// Returns a warning for each file that was read from outside the directory of `map_path`.
fn list_external_file_warnings(map_path: &Path, progress: &ImportProgress) -> Vec<MapWarning> {
    let directory = get_parent_directory(map_path);
    let files = progress.list_files().into_iter().filter(FileStamp::exists).map(|file| file.path);
    let paths: BTreeSet<_> = files.filter(|path| path != map_path).collect();
    let warn = |path: &PathBuf| {
        MapWarning::without_coord(format!(
            "{} is outside the map's directory. It loads here, but is not part of a save or a \
             copy of the map that you share",
            path.strip_prefix(directory).unwrap_or(path).display()
        ))
    };
    paths.iter().filter(|path| !is_inside_directory(path, directory)).map(warn).collect()
}

impl SceneryLink {
    /// Loads the model of a save, to be drawn over `map`. Adds a warning for each missing file.
    pub fn load_scene(
        &mut self,
        map: &Map,
        store: &AssetStore,
        warnings: &mut Vec<MapWarning>,
    ) -> Option<ModelScene> {
        let progress = ImportProgress::default();
        let content = Arc::new(map.content().clone());
        scenery::load_model_scene(
            &ImportContext::new(Path::new(""), &content, store, &progress),
            self,
            map,
            warnings,
        )
    }
}

impl From<Scenario> for LoadedMap {
    fn from(scenario: Scenario) -> Self {
        Self {
            scenario,
            warnings: Vec::new(),
            notes: Vec::new(),
            scene: None,
            links: MapLinks::default(),
            native_file: None,
        }
    }
}

impl LoadedMap {
    /// Chooses start positions for a battlefield that has fewer than two sides.
    fn add_missing_starts(&mut self) {
        let side_count = self.scenario.sides().len();
        let Scenario { map, starts, objective, .. } = &mut self.scenario;
        let messages = if starts.is_empty() { &mut self.notes } else { &mut self.warnings };
        let (new_starts, reason) = match starts.first() {
            _ if map.is_world() => return,
            None => (
                worldgen::find_fair_starts(map, &objective.capture_zone),
                "the file names no starts",
            ),
            Some(&start) if side_count == 1 => (
                worldgen::find_opposing_start(map, start).into_iter().collect(),
                "the file names one side",
            ),
            Some(_) => return,
        };
        for start in new_starts {
            let message = format!("{reason}, so side {} starts here", start.side);
            messages.push(MapWarning { coord: Some(map.coord(start.tile)), message });
            starts.push(start);
        }
    }
}
