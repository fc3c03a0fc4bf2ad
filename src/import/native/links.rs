//! Loads the files that a map file references: content, `source` and `scenery`.

use std::{path::Path, sync::Arc};

use crate::{
    file_io::{
        AssetData, FileError, SourceText, get_file_name, get_parent_directory, is_inside_directory,
    },
    import::{FileLink, ImportContext, LoadedMap, SceneryLink, format, scenery},
    simulation::{
        content::{ContentLayer, FileRole},
        map_format::{MapFile, create_empty_scenario},
    },
};

/// Returns the map that the file's own rows and lists apply to: an imported or an empty one.
pub(super) fn load_base_map(
    context: &ImportContext,
    source: &SourceText,
    file: &MapFile,
) -> Result<LoadedMap, FileError> {
    let mut additions = ContentLayer::default();
    let mut content_links = Vec::new();
    for (role, reference) in file.content_references() {
        let mut link = FileLink::from_reference(reference, get_base_directory(context));
        load_content_file(context, role, &mut link, &mut additions)?;
        content_links.push((role, link));
    }
    let content = Arc::new(context.content.as_ref().clone().with_layer(additions)?);
    let context = &ImportContext { content, ..context.clone() };
    let mut base = match (&file.source, file.rows.as_slice()) {
        (Some(name), []) => {
            let path = &context.resolve_relative_path(name);
            if format::has_extension(path, &["ron"]) {
                let cause = "a map file can name another program's file, but not a .ron";
                return Err(source.error_at_substring(name, cause));
            }
            format::import_file(&ImportContext { path, options: file.import, ..context.clone() })?
        }
        (Some(name), _) => {
            return Err(
                source.error_at_substring(name, "a map has either a `source` or `rows`, not both")
            );
        }
        (None, rows) => create_empty_scenario(source, rows, context.content.clone())?.into(),
    };
    base.links.content = content_links;
    Ok(base)
}

/// Loads the model that `scenery` names. A missing one stays in the links, so saving keeps it.
pub(super) fn load_scenery(context: &ImportContext, file: &MapFile, loaded: &mut LoadedMap) {
    let Some(reference) = &file.scenery else { return };
    let link = FileLink::from_reference(reference, get_base_directory(context));
    let mut model = SceneryLink { link, options: file.import };
    if model.link.is_pinned {
        context.progress.record_file(&model.link.path);
    }
    let context = ImportContext {
        content: Arc::new(loaded.scenario.map.content().clone()),
        ..context.clone()
    };
    loaded.scene =
        scenery::load_model_scene(&context, &mut model, &loaded.scenario.map, &mut loaded.warnings);
    if loaded.scene.is_some() {
        loaded.warnings.extend(scenery::find_newer_version(&model));
    }
    loaded.links.scenery = Some(model);
}

fn get_base_directory<'a>(context: &ImportContext<'a>) -> &'a Path {
    context.path.parent().unwrap_or(Path::new(""))
}

fn load_content_file(
    context: &ImportContext,
    role: FileRole,
    link: &mut FileLink,
    additions: &mut ContentLayer,
) -> Result<(), FileError> {
    let bytes: Arc<[u8]> = match link.pinned_version() {
        Some(pinned) => context.asset_store.read_by_hash(pinned.hash, &link.path)?,
        None => context.read_bytes(&link.path)?,
    }
    .into();
    additions.set_file(role, &link.path, bytes.clone());
    let asset = AssetData::new(get_file_name(&link.path), bytes);
    // A pinned file can come from the store, which also holds the user's private files.
    if link.is_pinned || !is_inside_directory(&link.path, get_parent_directory(context.path)) {
        additions.mark_external(role, asset.clone())?;
    }
    link.asset = Some(asset);
    Ok(())
}
