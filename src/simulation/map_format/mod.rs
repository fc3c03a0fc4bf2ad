//! Converts between a [`Scenario`] and the text of Highground's own map format, which
//! `docs/maps.md` describes.
//!
//! A map file can reference other files. `import` loads those and then calls `apply_map_file`.

mod cell;
mod climate;
mod difference;
mod edits;
mod import_options;
mod legend;
mod read;
mod schema;
mod skipped_entries;
mod syntax;
mod write;

use std::sync::Arc;

pub(crate) use difference::MapDifference;
pub use import_options::{ImportOptions, UpAxis};
pub(crate) use read::create_empty_scenario;
pub(crate) use schema::MapFile;
pub(crate) use syntax::quote_string;
pub(crate) use write::MapFormatter;

use crate::{
    file_io::{FileError, FileRef, SourceText},
    simulation::{
        content::{Content, ContentLayer},
        map::Scenario,
    },
};
use skipped_entries::SkippedEntries;

/// Parses a self-contained map. `source` may come from an untrusted save, so a reference to
/// another file is an error.
pub fn read_map(source: &SourceText, content: &Arc<Content>) -> Result<Scenario, FileError> {
    let file = MapFile::parse(source)?;
    let references = file.content_references().map(|(_, reference)| reference).chain(&file.scenery);
    if let Some(name) = references.map(FileRef::name).chain(file.source.as_deref()).next() {
        return Err(source.error_at_substring(name, "a map inside a save cannot name other files"));
    }
    // Every map file adds one content layer, even an empty one.
    let content = Arc::new(content.as_ref().clone().with_layer(ContentLayer::default())?);
    let mut scenario = create_empty_scenario(source, &file.rows, content)?;
    apply_map_file(source, &file, &mut scenario)?;
    Ok(scenario)
}

/// Returns the text of a self-contained map file for `scenario`.
pub fn write_map(scenario: &Scenario) -> String {
    MapFormatter::new(scenario).format()
}

/// Applies the edits, rows and lists of `file` to `scenario`, which is either empty or imported
/// from `file.source`. Returns the warning messages.
pub(crate) fn apply_map_file(
    source: &SourceText,
    file: &MapFile,
    scenario: &mut Scenario,
) -> Result<Vec<String>, FileError> {
    let mut warnings = Vec::from_iter(edits::check_source_size(source, file, &scenario.map)?);
    let mut skipped = SkippedEntries::new(file, &mut warnings);
    edits::apply_edits(source, file, scenario, &mut skipped)?;
    read::apply_entries(source, file, scenario, &mut skipped)?;
    Ok(warnings)
}
