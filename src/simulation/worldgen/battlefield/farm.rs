//! Places houses with fenced fields.

use rand::RngExt;

use super::{TerrainPalette, WorldgenRng};
use crate::simulation::{
    content::Steps,
    map::{Edge, Hex, Map, TileId},
};

const HEXES_PER_FARM: usize = 200;
const MAX_ATTEMPTS_PER_FARM: usize = 60;
const MIN_FIELD_TILES: usize = 3;

pub(super) fn place_farms(
    map: &mut Map,
    distance_to_reserved_area: &impl Fn(Hex) -> u32,
    palette: &TerrainPalette,
    rng: &mut WorldgenRng,
) {
    let size = map.size();
    let farm_count = (size.hex_count() / HEXES_PER_FARM).max(1);
    for _ in 0..farm_count {
        let plot = (0..MAX_ATTEMPTS_PER_FARM).find_map(|_| {
            let col = rng.random_range(0..size.columns());
            let row = rng.random_range(0..size.rows());
            find_farm_plot(map, distance_to_reserved_area, palette, Hex::new(col, row))
        });
        if let Some(plot) = plot {
            build_farm(map, palette, &plot, rng);
        }
    }
}

/// Returns the level pasture around `center`, unless it is too small, or too close to a reserved
/// area or another farm.
fn find_farm_plot(
    map: &Map,
    distance_to_reserved_area: &impl Fn(Hex) -> u32,
    palette: &TerrainPalette,
    center: Hex,
) -> Option<Vec<TileId>> {
    let is_pasture = |id: TileId| palette.is_pasture(map[id].terrain);
    let center_tile = map.ground_tile(center).filter(|&id| is_pasture(id))?;
    let plot: Vec<_> = map
        .tiles_within(center, 1)
        .filter(|&id| is_pasture(id) && map.height_difference(center_tile, id) == Steps(0))
        .collect();
    let has_clearance = distance_to_reserved_area(center) > 2
        && map.tiles_within(center, 4).all(|id| map[id].terrain != palette.field);
    (plot.len() > MIN_FIELD_TILES && has_clearance).then_some(plot)
}

/// Makes the first tile of `plot` a house and the rest a field, fenced except in one direction.
fn build_farm(map: &mut Map, palette: &TerrainPalette, plot: &[TileId], rng: &mut WorldgenRng) {
    let Some((&house, field)) = plot.split_first() else { return };
    map.tile_mut(house).terrain = palette.house;
    let gate_direction = Edge::N.rotate_clockwise(rng.random_range(0..6u8).into());
    for &id in field {
        map.tile_mut(id).terrain = palette.field;
        let fenced_edges: Vec<_> = map
            .neighbor_tiles(id)
            .filter(|(edge, neighbor)| *edge != gate_direction && !plot.contains(neighbor))
            .map(|(edge, _)| edge)
            .collect();
        for edge in fenced_edges {
            map.tile_mut(id).barriers[edge.index()] = Some(palette.fence);
        }
    }
}
