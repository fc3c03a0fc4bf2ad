//! Reads starts from the grid's labels and from a scenario's `[side]` tags.

use rustc_hash::FxHashMap;

use super::{grid::WesnothGrid, wml::WmlTag};
use crate::{
    file_io::quote_excerpt,
    simulation::{
        lint::MapWarning,
        map::{Hex, Map, Side, StartPosition},
    },
};

/// Returns the starts, sorted by side. A `[side]` of `scenario` applies where `grid` has no start.
pub(super) fn read_starts(
    map: &Map,
    grid: &WesnothGrid,
    scenario: Option<&WmlTag>,
    warnings: &mut Vec<MapWarning>,
) -> Vec<StartPosition> {
    let mut starts = Vec::new();
    let mut start_hexes = FxHashMap::default();
    let mut locations = FxHashMap::default();
    for (hex, cell) in grid.size.hexes().zip(&grid.cells) {
        locations.extend(cell.list_location_ids().map(|id| (id, hex)));
        for label in cell.list_starts() {
            match build_start(map, label, hex) {
                Ok(start) => {
                    start_hexes.insert(start.side.0, hex);
                    starts.push(start);
                }
                Err(warning) => warnings.push(warning),
            }
        }
    }
    if grid.has_start_in_border {
        let text = "a start in the outer ring, which is only scenery, was ignored";
        warnings.push(MapWarning::without_coord(text));
    }
    let children = scenario.map(|scenario| scenario.children.as_slice()).unwrap_or_default();
    for (index, side) in children.iter().filter(|tag| tag.name == "side").enumerate() {
        let label = side.get_value("side").map_or_else(|| (index + 1).to_string(), str::to_owned);
        let existing_hex = label.parse().ok().and_then(|side| start_hexes.get(&side).copied());
        let mut warn = |cause| {
            let text =
                format!("the position in [side] {} was ignored: {cause}", quote_excerpt(&label));
            warnings.push(MapWarning::without_coord(text));
        };
        let Some(leader) = find_positioned_leader(side) else { continue };
        match (read_position(leader, &locations), existing_hex) {
            (None, _) => warn("it is neither an `x` and a `y` nor a `location_id` on the map"),
            (Some(hex), Some(existing_hex)) if hex == existing_hex => {}
            (Some(_), Some(_)) => warn("the map has a start for that side"),
            (Some(hex), None) => match build_start(map, &label, hex) {
                Ok(start) => {
                    start_hexes.insert(start.side.0, hex);
                    starts.push(start);
                }
                Err(warning) => warnings.push(warning),
            },
        }
    }
    starts.sort_by_key(|start| start.side);
    starts
}

/// The `[side]` itself, or a leader inside it, if that has a position.
fn find_positioned_leader<'a, 'text>(side: &'a WmlTag<'text>) -> Option<&'a WmlTag<'text>> {
    let leaders = side.children.iter().filter(|tag| match tag.name {
        "leader" => true,
        "unit" => matches!(tag.get_value("canrecruit"), Some("yes" | "true")),
        _ => false,
    });
    let has_position =
        |tag: &&WmlTag| ["x", "location_id"].iter().any(|key| tag.get_value(key).is_some());
    [side].into_iter().chain(leaders).find(has_position)
}

fn read_position(leader: &WmlTag, locations: &FxHashMap<&str, Hex>) -> Option<Hex> {
    if let Some(id) = leader.get_value("location_id") {
        return locations.get(id).copied();
    }
    // Wesnoth counts from 1.
    let read_coordinate = |key| Some(i32::from(leader.get_value(key)?.parse::<i16>().ok()?) - 1);
    Some(Hex::new(read_coordinate("x")?, read_coordinate("y")?))
}

/// `label` is the side's number.
fn build_start(map: &Map, label: &str, hex: Hex) -> Result<StartPosition, MapWarning> {
    let tile = map.size().index_of(hex).and_then(|_| map.tiles_in_hex(hex).last());
    let cause = match (label.parse().map(Side), tile) {
        (Ok(side), Some(tile)) => return Ok(StartPosition { side, tile }),
        (Err(_), _) => "its side is not from 1 to 255",
        (_, None) => "there is no ground there",
    };
    let text = format!(
        "the start {} at {},{} was ignored: {cause}",
        quote_excerpt(label),
        hex.col,
        hex.row
    );
    Err(MapWarning::without_coord(text))
}
