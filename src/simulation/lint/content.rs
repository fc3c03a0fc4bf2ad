//! Finds the values in terrain and unit files that load, but are not drawn as written.

use std::io::Cursor;

use glam::UVec2;
use image::{ImageDecoder, ImageReader, metadata::Orientation};

use super::{MapWarning, warning::truncate_warnings};
use crate::{
    file_io::quote_excerpt,
    simulation::content::{AtlasFile, Content, TerrainAppearance},
};

/// The names of the Phosphor icons, one per line.
const ICON_NAMES: &str = include_str!("../../../assets/icons.txt");

pub fn lint_content(content: &Content) -> Vec<MapWarning> {
    let mut warnings = limit_warnings(list_appearances_outside_atlas(content));
    warnings.extend(limit_warnings(list_unknown_icons(content)));
    warnings
}

fn limit_warnings(messages: impl Iterator<Item = String>) -> Vec<MapWarning> {
    truncate_warnings(messages.map(MapWarning::without_coord), MapWarning::from_omitted_count)
}

fn list_unknown_icons(content: &Content) -> impl Iterator<Item = String> {
    content.unit_types.iter().flat_map(|(_, unit_type)| {
        unit_type.abilities.iter().filter(|ability| !is_known_icon(&ability.icon)).map(|ability| {
            format!(
                "the icon {} of the ability {} of {} is unknown, and is drawn as a star",
                quote_excerpt(&ability.icon),
                quote_excerpt(&ability.key),
                quote_excerpt(&unit_type.key)
            )
        })
    })
}

/// Ignores letter case, and treats `_` as `-`.
fn is_known_icon(name: &str) -> bool {
    let name = name.replace('_', "-");
    ICON_NAMES.lines().any(|known| known.eq_ignore_ascii_case(&name))
}

/// The rectangle that one image occupies in the combined atlas, in pixels. Images are stacked
/// vertically, so a narrow one has blank space on its right, which an appearance can point into.
struct AtlasRegion {
    top: u32,
    size: UVec2,
}

fn list_appearances_outside_atlas(content: &Content) -> impl Iterator<Item = String> {
    let regions = list_atlas_regions(content).unwrap_or_default();
    content.terrains.iter().filter_map(move |(_, terrain)| {
        terrain.appearances.iter().find_map(|appearance| {
            let region = find_exceeded_region(&regions, appearance)?;
            let [x, y] = appearance.atlas_position.map(u32::from);
            Some(format!(
                "the terrain {} has a look at `atlas_position` ({x}, {}) that extends outside the \
                 atlas of {}x{} pixels",
                quote_excerpt(&terrain.key),
                y - region.top,
                region.size.x,
                region.size.y
            ))
        })
    })
}

/// The region in which `appearance` starts, if `appearance` extends beyond it.
fn find_exceeded_region<'a>(
    regions: &'a [AtlasRegion],
    appearance: &TerrainAppearance,
) -> Option<&'a AtlasRegion> {
    let position = UVec2::from(appearance.atlas_position.map(u32::from));
    let region = regions.iter().rfind(|region| region.top <= position.y)?;
    let end = position + UVec2::from(appearance.atlas_size.map(u32::from));
    (end.x > region.size.x || end.y > region.top + region.size.y).then_some(region)
}

/// From the top down. An image that comes without a terrain file replaces those before it.
fn list_atlas_regions(content: &Content) -> Option<Vec<AtlasRegion>> {
    let mut regions: Vec<AtlasRegion> = Vec::new();
    for layer in &content.sources().layers {
        let Some(file) = &layer.atlas else { continue };
        if layer.terrain.is_none() {
            regions.clear();
        }
        let top = regions.last().map_or(0, |region| region.top + region.size.y);
        regions.push(AtlasRegion { top, size: read_image_size(file)? });
    }
    Some(regions)
}

/// Reads only the header, and applies its EXIF orientation.
fn read_image_size(file: &AtlasFile) -> Option<UVec2> {
    let reader = ImageReader::new(Cursor::new(&*file.bytes.0)).with_guessed_format().ok()?;
    let mut decoder = reader.into_decoder().ok()?;
    let (width, height) = decoder.dimensions();
    Some(match decoder.orientation().ok()? {
        Orientation::Rotate90
        | Orientation::Rotate270
        | Orientation::Rotate90FlipH
        | Orientation::Rotate270FlipH => UVec2::new(height, width),
        _ => UVec2::new(width, height),
    })
}

#[cfg(all(test, feature = "game"))]
mod tests {
    use super::*;

    #[test]
    fn icon_names_match_the_icon_font() {
        let icons = egui_phosphor::regular::ICONS.iter();
        let expected: Vec<_> =
            icons.map(|(name, _)| name.to_lowercase().replace('_', "-")).collect();
        assert_eq!(ICON_NAMES.lines().collect::<Vec<_>>(), expected);
    }
}
