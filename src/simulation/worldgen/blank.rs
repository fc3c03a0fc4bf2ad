//! The blank map that the editor starts with.

use std::sync::Arc;

use super::GenerateError;
use crate::simulation::{
    content::{Content, Steps},
    map::{Hex, Map, MapSize, Scenario, Side, StartPosition, Tile},
};

const GROUND_HEIGHT: Steps = Steps(3);

/// Returns level grass, with one start position for each of two sides.
pub fn create_blank_scenario(
    content: &Arc<Content>,
    size: MapSize,
) -> Result<Scenario, GenerateError> {
    let grass = content.terrains.require_id("grass")?;
    let mut map = Map::new(content.clone(), size, 0);
    for hex in size.hexes() {
        map.add_tile(Tile::new(hex, GROUND_HEIGHT.to_height(), grass))?;
    }

    // A sixth of the width, rounded down to an even column.
    let margin = (size.columns() / 6) & !1;
    let row = size.rows() / 2;
    let starts = [(Side::ONE, margin), (Side::TWO, size.columns() - 1 - margin)]
        .into_iter()
        .filter_map(|(side, col)| {
            Some(StartPosition { side, tile: map.ground_tile(Hex { col, row })? })
        })
        .collect();
    Ok(Scenario { name: "New map".into(), starts, ..Scenario::from_map(map) })
}
