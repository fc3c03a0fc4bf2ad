//! Converts the cells of an upland to tiles.

use super::{
    BattlefieldContext,
    frame::{Frame, UplandNoise},
    grid::{Cell, Grid, Surface},
    relief::{LEDGE_HEIGHT, LOWER, SUMMIT, UPPER},
};
use crate::simulation::{
    content::{Steps, TerrainId},
    map::{Edge, Hex, Map, Slope, Tile},
    worldgen::battlefield::ground::choose_woods,
};

/// Returns `None` if `map` rejects a tile.
pub(super) fn add_tiles(
    map: &mut Map,
    grid: &Grid,
    frame: &Frame,
    context: &BattlefieldContext,
) -> Option<()> {
    for hex in grid.size.hexes() {
        let cell = contain_water(grid, hex)?;
        let terrain = choose_terrain(grid, frame, context, hex, cell);
        let mut tile = Tile::new(hex, cell.height.to_height(), terrain);
        tile.water_depth = cell.get_water_depth().to_height();
        if cell.surface == Surface::Road
            && let Some(uphill) = find_uphill_edge(grid, hex, cell.height)
        {
            tile.slope = Slope::from_ramp(uphill, Steps(1).to_height());
        }
        map.add_tile(tile).ok()?;
    }
    for hex in grid.size.hexes() {
        if let Some(height) = grid.get_cell(hex)?.deck_height {
            map.add_tile(Tile::new_floor(hex, height.to_height(), context.palette.planks)).ok()?;
        }
    }
    Some(())
}

/// Returns the cell at `hex`, or a bank in its place if its water is higher than a neighbor.
fn contain_water(grid: &Grid, hex: Hex) -> Option<Cell> {
    let cell = grid.get_cell(hex)?;
    let level = cell.get_surface_height();
    let is_leaking = level > cell.height
        && grid.iter_neighbors(hex).any(|(_, neighbor)| neighbor.get_surface_height() < level);
    Some(if is_leaking { Cell::from_height(level) } else { cell })
}

/// Returns the edge of `hex` at which the road is a step above `height`, if it is a step below at
/// the opposite edge.
fn find_uphill_edge(grid: &Grid, hex: Hex, height: Steps) -> Option<Edge> {
    let has_rise = |edge, rise| {
        grid.get_cell(hex.neighbor(edge)).is_some_and(|cell| {
            cell.is_reserved && cell.get_walking_height() == Some(height + Steps(rise))
        })
    };
    Edge::ALL.into_iter().find(|&edge| has_rise(edge, 1) && has_rise(edge.opposite(), -1))
}

fn choose_terrain(
    grid: &Grid,
    frame: &Frame,
    context: &BattlefieldContext,
    hex: Hex,
    cell: Cell,
) -> TerrainId {
    let palette = &context.palette;
    let pasture = if cell.height < UPPER { palette.grass } else { palette.meadow };
    let is_beach = || {
        cell.height == LOWER
            && grid.iter_neighbors(hex).any(|(_, neighbor)| neighbor.get_water_depth() > Steps(0))
    };
    let is_precipice = || {
        grid.iter_neighbors(hex).any(|(_, neighbor)| {
            cell.height - neighbor.get_surface_height() > LEDGE_HEIGHT + Steps(1)
        })
    };
    match cell.surface {
        Surface::Water { .. } => palette.riverbed,
        Surface::Rock => palette.rock,
        Surface::Field => palette.field,
        Surface::Paving | Surface::Town => palette.stone,
        Surface::House => palette.house,
        Surface::Crag => palette.crag,
        Surface::Road => palette.road,
        Surface::Clearing => pasture,
        Surface::Natural if cell.deck_height.is_some() => pasture,
        Surface::Natural if is_beach() => palette.sand,
        Surface::Natural if is_precipice() => palette.rock,
        Surface::Natural => {
            let woods_noise = frame.sample_noise(UplandNoise::Woods, hex, 9.0);
            let pines_noise = frame.sample_noise(UplandNoise::Pines, hex, 30.0);
            choose_woods(context, frame.get_offset(hex), cell.height, woods_noise, pines_noise)
                .unwrap_or(if cell.height < SUMMIT { pasture } else { palette.rock })
        }
    }
}
