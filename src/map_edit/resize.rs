//! Grows or shrinks a map at one of its borders.

use std::sync::Arc;

use super::metadata::remove_markers;
use crate::simulation::map::{Climate, Hex, MapSize, Scenario, StampTransform, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum MapBorder {
    North,
    East,
    South,
    /// Moves by two columns, which preserves the vertical offset of odd columns.
    West,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResizeError {
    /// `columns` or `rows` would be outside `1..=MapSize::MAX_SIDE_HEXES`.
    InvalidSize { columns: usize, rows: usize },
    /// `Map::add_tile` rejected the ground tile of this new hex.
    TileRejected(Hex),
}

/// Returns a copy of `original` with `border` moved outward if `grows`, and otherwise inward.
/// Each new hex copies the ground and the weather of the nearest original hex.
pub(super) fn resize_scenario(
    original: &Scenario,
    border: MapBorder,
    grows: bool,
) -> Result<Scenario, ResizeError> {
    let original_size = original.map.size();
    let delta = if grows { 1 } else { -1 };
    let (column_delta, row_delta, offset) = match border {
        MapBorder::North => (0, delta, Hex::new(0, delta)),
        MapBorder::South => (0, delta, Hex::new(0, 0)),
        MapBorder::East => (delta, 0, Hex::new(0, 0)),
        MapBorder::West => (2 * delta, 0, Hex::new(2 * delta, 0)),
    };
    let columns = (original_size.columns() + column_delta).max(0) as usize;
    let rows = (original_size.rows() + row_delta).max(0) as usize;
    let size =
        MapSize::new(columns, rows).map_err(|_| ResizeError::InvalidSize { columns, rows })?;
    let mut resized = copy_with_size(original, size, offset);

    let to_original_hex = |hex: Hex| Hex::new(hex.col - offset.col, hex.row - offset.row);
    let find_nearest_original_hex = |hex: Hex| {
        let Hex { col, row } = to_original_hex(hex);
        Hex::new(col.clamp(0, original_size.columns() - 1), row.clamp(0, original_size.rows() - 1))
    };
    for hex in size.hexes().filter(|&hex| original_size.index_of(to_original_hex(hex)).is_none()) {
        if let Some(id) = original.map.ground_tile(find_nearest_original_hex(hex))
            && let template = &original.map[id]
            && template.thickness.is_none()
        {
            let mut tile = Tile::new(hex, template.height, template.terrain);
            tile.water_depth = template.water_depth;
            resized.map.add_tile(tile).map_err(|_| ResizeError::TileRejected(hex))?;
        }
    }
    if let Some(climate) = &original.map.climate {
        let weather =
            size.hexes().filter_map(|hex| original.map.weather_at(find_nearest_original_hex(hex)));
        resized.map.climate =
            Some(Arc::new(Climate { season: climate.season, weather: weather.collect() }));
    }
    Ok(resized)
}

/// Copies `original` onto a map of `size`, moving hex 0,0 to `offset`. Tiles and markers outside
/// `size` are dropped, and tile ids are reassigned.
pub(super) fn copy_with_size(original: &Scenario, size: MapSize, offset: Hex) -> Scenario {
    let mut map = original.map.to_empty(size);
    map.climate.clone_from(&original.map.climate);
    let transform = StampTransform { target_origin: offset, ..StampTransform::default() };
    let new_ids = map.stamp_map(&original.map, transform);

    let mut copy = Scenario { map, ..original.clone() };
    remove_markers(&mut copy, |tile| new_ids[tile.index()].is_none());
    let Scenario { starts, objective, .. } = &mut copy;
    let start_tiles = starts.iter_mut().map(|start| &mut start.tile);
    for tile in start_tiles.chain(&mut objective.capture_zone).chain(&mut objective.exit) {
        *tile = new_ids[tile.index()].unwrap_or(*tile);
    }
    copy
}
