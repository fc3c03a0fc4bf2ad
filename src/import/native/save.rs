//! Writes a map file with its references to other files.

use std::path::Path;

use ron::extensions::Extensions;

use super::comments;
use crate::{
    file_io::{
        self, AssetStore, FileError, FileRef, SourceText, get_file_name, get_parent_directory,
        is_inside_directory, to_relative_name,
    },
    import::{FileLink, ImportOptions, MapLinks, links::list_start_coords},
    simulation::{
        map::Scenario,
        map_format::{MapDifference, MapFile, MapFormatter, quote_string},
    },
};

/// How a saved map references the files outside its own directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExternalRefMode {
    /// By file name and hash, with a copy in the asset store. The map can be shared.
    ByHash,
    /// By path, for a map whose paths the user wrote, or that is never shared.
    ByPath,
}

pub struct MapWriter<'a> {
    /// With a `source` of the same size, the map is written as differences from it.
    pub links: &'a MapLinks,
    /// The file's earlier text, whose comments and legend are kept.
    pub previous_text: Option<&'a SourceText>,
    pub external_ref_mode: ExternalRefMode,
    pub asset_store: &'a AssetStore,
}

impl MapWriter<'_> {
    /// Writes `scenario` to `path`. Returns the text and the links that were written.
    pub fn save(
        &self,
        scenario: &Scenario,
        path: &Path,
    ) -> Result<(SourceText, MapLinks), FileError> {
        let directory = get_parent_directory(path);
        let mut links = self.links.clone();
        links.source.take_if(|source| source.map.size() != scenario.map.size());
        let earlier_file = self.previous_text.and_then(|text| text.parse_ron::<MapFile>().ok());
        let mut formatter = MapFormatter::new(scenario);
        formatter.legend_entries = earlier_file.map_or_default(|file| file.legend.0);
        formatter.link_fields = self.format_link_fields(&mut links, directory)?;
        if let Some(source) = &links.source {
            formatter.difference = Some(MapDifference::new(&source.map, &scenario.map));
            // An edit that removes or adds a floor renumbers the tiles that starts are on.
            formatter.writes_starts = list_start_coords(scenario) != source.starts
                || scenario.starts.iter().any(|start| {
                    let coord = scenario.map.coord(start.tile);
                    scenario.map.tiles_in_hex(coord.hex).count()
                        != source.map.tiles_in_hex(coord.hex).count()
                });
        }
        let mut text = formatter.format();
        if let Some(earlier_text) = self.previous_text {
            text = comments::merge_comments(earlier_text.text(), &text);
        }
        file_io::write_file(path, text.as_bytes())?;
        Ok((SourceText::new(path.display().to_string(), text), links))
    }

    fn format_link_fields(
        &self,
        links: &mut MapLinks,
        directory: &Path,
    ) -> Result<String, FileError> {
        let mut fields = Vec::new();
        for (role, link) in &mut links.content {
            fields.push((role.to_string(), self.format_link(link, directory)?));
        }
        let mut options = ImportOptions::default();
        if let Some(source) = &links.source {
            fields
                .push(("source".into(), quote_string(&to_relative_name(&source.path, directory))));
            fields.push(("source_size".into(), quote_string(&source.map.size().to_string())));
            options = source.options;
        } else if let Some(scenery) = &mut links.scenery {
            scenery.link.is_pinned |= self.external_ref_mode == ExternalRefMode::ByHash;
            fields.push(("scenery".into(), self.format_link(&mut scenery.link, directory)?));
            options = scenery.options;
        }
        if options != ImportOptions::default() {
            fields.push(("import".into(), format_value(&options)));
        }
        Ok(fields.iter().map(|(name, value)| format!("    {name}: {value},\n")).collect())
    }

    /// Updates `link` to match the reference that is returned.
    fn format_link(&self, link: &mut FileLink, directory: &Path) -> Result<String, FileError> {
        if self.external_ref_mode == ExternalRefMode::ByHash
            && !is_inside_directory(&link.path, directory)
        {
            link.path = directory.join(get_file_name(&link.path));
            link.is_pinned = true;
        }
        let name = to_relative_name(&link.path, directory);
        let reference = match &link.asset {
            Some(asset) if link.is_pinned => {
                self.asset_store.insert(asset)?;
                link.to_pinned_reference(name)
            }
            _ => FileRef::Path(name),
        };
        Ok(format_value(&reference))
    }
}

fn format_value(value: &impl serde::Serialize) -> String {
    let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    // Serializing strings, numbers and maps of strings cannot fail.
    ron.to_string_pretty(value, one_line).unwrap_or_default()
}
