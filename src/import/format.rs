//! Selects the importer by file extension. To add a format, add an entry to [`FORMATS`].

use std::{path::Path, sync::Mutex};

use super::{
    BuiltInMap, FileLink, ImportContext, ImportStage, ImportedSource, LoadedMap, SceneryLink,
    heightmap, links, model, native, scenery, tiled, wesnoth,
};
use crate::{
    file_io::{FileError, catch_panic},
    simulation::lint::MapWarning,
};

type ImportFn = fn(&ImportContext) -> Result<LoadedMap, FileError>;

struct MapFormat {
    extensions: &'static [&'static str],
    import: ImportFn,
    /// The fields of `ImportOptions` that the importer reads.
    supported_options: &'static [&'static str],
}

const MODEL_EXTENSIONS: &[&str] = &["obj", "gltf", "glb"];
const MODEL_OPTIONS: &[&str] = &["size", "scale", "up", "data_layer"];

/// In priority order: of several files that are dropped on the window, the first match opens.
const FORMATS: &[MapFormat] = &[
    MapFormat { extensions: &["ron"], import: native::import_native, supported_options: &[] },
    MapFormat { extensions: &["obj"], import: model::import_obj, supported_options: MODEL_OPTIONS },
    MapFormat {
        extensions: &["gltf", "glb"],
        import: model::import_gltf,
        supported_options: MODEL_OPTIONS,
    },
    MapFormat {
        extensions: &["map", "cfg"],
        import: wesnoth::import_wesnoth,
        supported_options: &[],
    },
    MapFormat { extensions: &["tmx", "tmj"], import: tiled::import_tiled, supported_options: &[] },
    MapFormat { extensions: &["json"], import: tiled::import_tiled, supported_options: &[] },
    MapFormat {
        extensions: &["png", "jpg", "jpeg"],
        import: heightmap::import_heightmap,
        supported_options: &["size", "scale", "sea_level"],
    },
];

/// Extensions that users mistake for maps, each with its error message.
const UNSUPPORTED_FORMAT_HINTS: [(&[&str], &str); 4] = [
    (&["tsx", "tsj"], "this is a Tiled tileset. Open the map that uses it"),
    (&["tx", "tj"], "this is a Tiled template. Open the map that uses it"),
    (
        &["blend", "fbx", "dae", "stl"],
        "export it as glTF (.glb) or Wavefront (.obj), and open that",
    ),
    (&["mtl", "bin"], "this is part of a model. Open the .obj or .gltf file that names it"),
];

/// Returns the priority of the format of `path`, or `None` if it is unsupported. A lower index is
/// more likely to be a map: an image may only be the texture of a model.
pub fn find_format_index(path: &Path) -> Option<usize> {
    FORMATS.iter().position(|format| has_extension(path, format.extensions))
}

/// Like [`import_file`], but accepts only a 3D model, and validates the options.
pub(super) fn import_model(context: &ImportContext) -> Result<LoadedMap, FileError> {
    context.options.validate().map_err(|error| context.create_error(error))?;
    has_extension(context.path, MODEL_EXTENSIONS)
        .ok_or_else(|| context.create_error("this is not a 3D model"))?;
    import_file(context)
}

pub(super) fn import_file(context: &ImportContext) -> Result<LoadedMap, FileError> {
    let model_files = Mutex::default();
    let is_model = has_extension(context.path, MODEL_EXTENSIONS);
    let context =
        ImportContext { model_files: is_model.then_some(&model_files), ..context.clone() };
    let mut loaded = run_importer(&context)?;
    if is_model && loaded.scene.is_some() {
        let files = model_files.lock().map(|mut files| std::mem::take(&mut *files));
        let asset = scenery::create_asset(context.path, files.unwrap_or_default());
        let link = FileLink { path: context.path.into(), asset, is_pinned: false };
        loaded.links.scenery = Some(SceneryLink { link, options: context.options });
    }
    if loaded.native_file.is_none() {
        loaded.links.source = Some(ImportedSource {
            path: context.path.into(),
            options: context.options,
            map: loaded.scenario.map.clone(),
            starts: links::list_start_coords(&loaded.scenario),
        });
    }
    Ok(loaded)
}

fn run_importer(context: &ImportContext) -> Result<LoadedMap, FileError> {
    let format_index = find_format_index(context.path)
        .ok_or_else(|| context.create_error(describe_unsupported_file(context)))?;
    let format = &FORMATS[format_index];
    context.progress.begin_stage(ImportStage::Reading);
    let imported = catch_panic(|| (format.import)(context));
    let mut loaded = imported
        .map_err(|cause| context.create_error(format!("the file is damaged ({cause})")))??;
    // Importers downgrade a failed texture read to a warning, but an exceeded budget is fatal.
    context.consume_byte_budget(0)?;
    let unsupported_options = context
        .options
        .list_specified_names()
        .filter(|option| !format.supported_options.contains(option));
    loaded.warnings.extend(unsupported_options.map(|option| {
        MapWarning::without_coord(format!("`{option}` does not apply to this format"))
    }));
    if loaded.scenario.name.is_empty() {
        let stem = context.path.file_stem().unwrap_or_default().to_string_lossy();
        loaded.scenario.name = stem.replace('_', " ");
    }
    Ok(loaded)
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|actual| {
        extensions.iter().any(|expected| actual.eq_ignore_ascii_case(expected))
    })
}

fn describe_unsupported_file(context: &ImportContext) -> String {
    if let Some((_, hint)) = UNSUPPORTED_FORMAT_HINTS
        .into_iter()
        .find(|(extensions, _)| has_extension(context.path, extensions))
    {
        hint.to_owned()
    } else if context.path.extension().is_none() && !context.path.exists() {
        let names = BuiltInMap::ALL.map(|map| map.name).join(", ");
        format!("there is no such file or built-in map; those are: {names}")
    } else {
        let extensions: Vec<_> =
            FORMATS.iter().flat_map(|format| format.extensions).copied().collect();
        format!("this is not a map. Maps end in .{}", extensions.join(", ."))
    }
}
