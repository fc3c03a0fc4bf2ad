//! Imports Battle for Wesnoth's maps and scenarios, which have terrain codes but no heights.

mod castles;
mod codes;
mod grid;
mod relief;
mod scenario;
mod starts;
mod wml;

use std::collections::BTreeMap;

use super::{ImportContext, ImportStage, LoadedMap};
use crate::{
    file_io::{FileError, quote_excerpt},
    simulation::{
        content::Steps,
        lint::MapWarning,
        map::{Hex, Map, Scenario, Tile, TileCoord},
    },
};
use codes::{ElevationClass, HexGround, ParsedCode};
use grid::WesnothGrid;
use scenario::MapData;

/// For each category of warning.
const MAX_WARNING_COUNT: usize = 12;

pub(super) fn import_wesnoth(context: &ImportContext) -> Result<LoadedMap, FileError> {
    let source = context.read_text(context.path)?;
    if !wml::is_wml(source.text()) {
        return import_grid(context, &WesnothGrid::parse(&source, source.text())?, None);
    }
    let document = wml::parse_document(&source)?;
    let scenario = scenario::find_scenario(&document);
    let map_data = scenario::load_map_data(context, &source, &document, scenario)?;
    let grid = match &map_data {
        MapData::File(file) => WesnothGrid::parse(file, file.text())?,
        MapData::Inline { key, text } => WesnothGrid::parse(&source, text).map_err(|error| {
            if error.position.is_some() {
                error
            } else {
                source.error_at_substring(key, error.cause)
            }
        })?,
    };
    let mut loaded = import_grid(context, &grid, Some(scenario))?;
    loaded.warnings.extend(scenario::list_dropped_content(&document, scenario));
    Ok(loaded)
}

fn import_grid(
    context: &ImportContext,
    grid: &WesnothGrid,
    scenario: Option<&wml::WmlTag>,
) -> Result<LoadedMap, FileError> {
    context.progress.begin_stage(ImportStage::LayingTiles);
    let size = grid.size;
    let mut map = context.create_empty_map(size.columns() as usize, size.rows() as usize)?;

    // Each code is parsed once, and cached with the first hex that has it.
    let mut parsed_codes = BTreeMap::new();
    let mut grounds = Vec::with_capacity(size.hex_count());
    for (hex, cell) in size.hexes().zip(&grid.cells) {
        let (parsed, _) =
            parsed_codes.entry(cell.code).or_insert_with(|| (codes::parse_code(cell.code), hex));
        grounds.push(parsed.ground);
    }
    let heights = relief::generate_heights(size, &grounds);
    for ((hex, ground), height) in size.hexes().zip(&grounds).zip(heights) {
        if let Some(ground) = ground {
            add_tiles(context, &mut map, hex, ground, height)?;
        }
    }
    castles::add_barriers(&mut map, &grounds).map_err(|cause| context.create_error(cause))?;

    let mut start_warnings = Vec::new();
    let starts = starts::read_starts(&map, grid, scenario, &mut start_warnings);
    let mut loaded = LoadedMap::from(Scenario { starts, ..Scenario::from_map(map) });
    loaded.warnings = limit_warnings(start_warnings.into_iter(), "ignored starts");
    loaded.warnings.extend(list_unknown_codes(&parsed_codes));
    if let count @ 1.. = grid.cells.iter().flat_map(|cell| cell.list_location_ids()).count() {
        let text = format!("labels that are location names, and not starts: {count}");
        loaded.notes.push(MapWarning::without_coord(text));
    }
    Ok(loaded)
}

/// `height` is where a unit stands: on the bridge, if there is one.
fn add_tiles(
    context: &ImportContext,
    map: &mut Map,
    hex: Hex,
    ground: &HexGround,
    height: Steps,
) -> Result<(), FileError> {
    let is_snowy = ground.elevation == ElevationClass::Mountain && height >= relief::SNOW_LINE;
    let terrain = context.find_terrain(if is_snowy { "snow" } else { ground.terrain })?;
    let bed_height =
        relief::get_bed_height(ground.elevation).filter(|_| ground.is_bridged).unwrap_or(height);
    let mut tile = Tile::new(hex, bed_height.to_height(), terrain);
    if matches!(ground.elevation, ElevationClass::Shallow | ElevationClass::Deep) {
        tile.water_depth = (relief::WATERLINE - bed_height).to_height();
    }
    map.add_tile(tile).map_err(|cause| context.create_error(cause))?;
    if ground.is_bridged {
        let bridge = Tile::new_floor(hex, height.to_height(), context.find_terrain("planks")?);
        map.add_tile(bridge).map_err(|cause| context.create_error(cause))?;
    }
    Ok(())
}

fn list_unknown_codes(parsed_codes: &BTreeMap<&str, (ParsedCode, Hex)>) -> Vec<MapWarning> {
    let guesses = parsed_codes.iter().filter(|(_, (parsed, _))| parsed.is_guess);
    let warnings = guesses.map(|(code, (parsed, hex))| {
        let terrain = parsed.ground.map_or("no ground", |ground| ground.terrain);
        let text = format!(
            "the terrain code {} is unknown, and was read as {terrain}",
            quote_excerpt(code)
        );
        MapWarning { coord: Some(TileCoord { hex: *hex, floor: 0 }), message: text }
    });
    limit_warnings(warnings, "unknown terrain codes")
}

/// The first few of `warnings`, and a count of the others, which are called `category`.
fn limit_warnings(
    mut warnings: impl Iterator<Item = MapWarning>,
    category: &str,
) -> Vec<MapWarning> {
    let mut listed: Vec<_> = warnings.by_ref().take(MAX_WARNING_COUNT).collect();
    if let count @ 1.. = warnings.count() {
        listed.push(MapWarning::without_coord(format!("and {count} more {category}")));
    }
    listed
}
