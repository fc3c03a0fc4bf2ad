//! Loads the 3D model that a save or a converted map names, to be drawn over its stored tiles.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{ImportContext, SceneryLink, format};
use crate::{
    file_io::{self, AssetData, AssetRef, ContentHash, get_file_name},
    render_data::ModelScene,
    simulation::{
        lint::MapWarning,
        map::{Hex, Map},
    },
};

/// The files that a model's importer has read, in order.
pub(super) type ModelFiles = Vec<(PathBuf, Arc<[u8]>)>;

/// Returns the model, or `None` with a warning if it is missing. Stores the files that were read
/// in `scenery`. `map` has the tiles that the model is drawn over.
pub(super) fn load_model_scene(
    context: &ImportContext,
    scenery: &mut SceneryLink,
    map: &Map,
    warnings: &mut Vec<MapWarning>,
) -> Option<ModelScene> {
    let link = scenery.link.clone();
    let pinned = link.pinned_version();
    let context = ImportContext {
        path: &link.path,
        options: scenery.options,
        pinned_version: pinned,
        ..context.clone()
    };
    let mut warn = |text: String| warnings.push(MapWarning::without_coord(text));
    let model = match format::import_model(&context) {
        Ok(model) => model,
        Err(error) => {
            warn(format!("{error}; hexes and plain blocks are drawn in its place"));
            return None;
        }
    };
    let name = get_file_name(&link.path);
    let asset = model.links.scenery.and_then(|scenery| scenery.link.asset);
    if let Some(pinned) = pinned {
        let loaded_hashes = asset.as_ref().map(|asset| &asset.reference.dependencies);
        let is_found = |hash: &ContentHash| {
            loaded_hashes.is_some_and(|hashes| hashes.values().any(|loaded| loaded == hash))
        };
        for (dependency, _) in pinned.dependencies.iter().filter(|(_, hash)| !is_found(hash)) {
            warn(format!("{dependency}, a part of {name}, is missing or has changed"));
        }
    } else if let count @ 1.. = count_differing_hexes(&model.scenario.map, map) {
        warn(format!(
            "{name} differs from the stored tiles in {count} hexes, so what is drawn there is not \
             what blocks. To follow the model, name it as the map's `source`"
        ));
    }
    if let Some(mut asset) = asset {
        if let Some(pinned) = pinned {
            asset.reference = pinned.clone();
        }
        scenery.link.asset = Some(asset);
    }
    model.scene
}

/// Returns a warning if the file at the path of a pinned `scenery` is another version.
pub(super) fn find_newer_version(scenery: &SceneryLink) -> Option<MapWarning> {
    let pinned = scenery.link.pinned_version()?;
    let bytes = file_io::read_file(&scenery.link.path).ok()?;
    (ContentHash::from_bytes(&bytes) != pinned.hash).then(|| {
        MapWarning::without_coord(format!(
            "{} has changed since this map was converted, and the map keeps the old version. \
             Convert it again, or name the model as the map's `source`",
            pinned.name
        ))
    })
}

fn count_differing_hexes(model: &Map, stored: &Map) -> usize {
    let differs = |&hex: &Hex| {
        let model_heights = model.tiles_in_hex(hex).map(|id| model[id].height);
        model.solids(hex) != stored.solids(hex)
            || !model_heights.eq(stored.tiles_in_hex(hex).map(|id| stored[id].height))
    };
    let added_hexes = model.size().hexes().filter(|&hex| stored.size().index_of(hex).is_none());
    stored.size().hexes().chain(added_hexes).filter(differs).count()
}

/// Returns the model at `model_path` and its dependencies as one asset.
pub(super) fn create_asset(model_path: &Path, files: ModelFiles) -> Option<AssetData> {
    let (_, model_bytes) = files.iter().find(|(path, _)| path == model_path)?;
    let mut asset = AssetData::new(get_file_name(model_path), model_bytes.clone());
    for (path, bytes) in files.into_iter().filter(|(path, _)| path != model_path) {
        let [unique_name, name] = get_dependency_names(model_path, &path);
        let is_taken = asset.reference.dependencies.contains_key(&name);
        asset.add_dependency(if is_taken { unique_name } else { name }, bytes);
    }
    Some(asset)
}

/// Returns the hash that `pinned` records for `path`, which the model at `model_path` names.
pub(super) fn find_hash(pinned: &AssetRef, model_path: &Path, path: &Path) -> Option<ContentHash> {
    if path == model_path {
        return Some(pinned.hash);
    }
    let names = get_dependency_names(model_path, path);
    // An importer also accepts another letter case, or an absolute path's file name.
    let file_name = get_file_name(path);
    let has_file_name = |(name, _): &(&String, _)| {
        name.rsplit('/').next().is_some_and(|last| last.eq_ignore_ascii_case(&file_name))
    };
    let exact = names.iter().find_map(|name| pinned.dependencies.get(name));
    exact.or_else(|| pinned.dependencies.iter().find(has_file_name).map(|(_, hash)| hash)).copied()
}

/// Returns a name for `path` with a suffix that makes it unique, and the name without the
/// suffix. A directory is included only below the model's own.
fn get_dependency_names(model_path: &Path, path: &Path) -> [String; 2] {
    let relative = path.strip_prefix(model_path.parent().unwrap_or(Path::new(""))).unwrap_or(path);
    let relative_name = relative.to_string_lossy().replace('\\', "/");
    let is_below = relative.is_relative() && relative.iter().all(|component| component != "..");
    let suffix = ContentHash::from_bytes(relative_name.as_bytes()).to_string();
    let name = if is_below { relative_name } else { get_file_name(path) };
    [format!("{name}#{suffix:.4}"), name]
}
