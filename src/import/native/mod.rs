//! Loads and saves files in Highground's own map format, with the files that they reference.
//! `simulation::map_format` parses and formats the text.

mod comments;
mod links;
mod save;

use std::sync::Arc;

pub use save::{ExternalRefMode, MapWriter};

use super::{FileStamp, ImportContext, LoadedMap, NativeMapFile};
use crate::{
    file_io::{FileError, SourceText},
    simulation::{
        lint::MapWarning,
        map_format::{MapFile, apply_map_file},
    },
};

pub(super) fn import_native(context: &ImportContext) -> Result<LoadedMap, FileError> {
    let stamp = FileStamp::from_path(context.path);
    let text = Arc::new(context.read_text(context.path)?);
    let loaded = load_map_text(context, &text)?;
    Ok(LoadedMap { native_file: Some(NativeMapFile { stamp, text }), ..loaded })
}

pub(super) fn load_map_text(
    context: &ImportContext,
    source: &SourceText,
) -> Result<LoadedMap, FileError> {
    let file = MapFile::parse(source)?;
    let mut loaded = links::load_base_map(context, source, &file)?;
    let warnings = apply_map_file(source, &file, &mut loaded.scenario)?;
    loaded.warnings.extend(warnings.into_iter().map(MapWarning::without_coord));
    links::load_scenery(context, &file, &mut loaded);
    Ok(loaded)
}
