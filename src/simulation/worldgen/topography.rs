//! Derives terrain from heights and water, for the battlefield generator and for heightmaps.

use super::palette::TerrainPalette;
use crate::simulation::{
    content::{Height, Steps, TerrainId, UnknownNameError},
    map::{Map, Tile, TileId},
};

/// The drop of a 45° slope between the centers of adjacent hexes.
const CLIFF_DROP_THRESHOLD: Height = Height(173);

/// The minimum heights of bare rock and of snow.
#[derive(Clone, Copy, Debug)]
pub struct AltitudeThresholds {
    pub rock: Steps,
    pub snow: Steps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TopographyClass {
    /// Water whose neighbors are all water.
    Deep,
    Shallows,
    /// Land that touches water.
    Beach,
    Cliff,
    Snow,
    Rock,
    Grass,
}

impl TopographyClass {
    pub fn from_tile(map: &Map, id: TileId, thresholds: AltitudeThresholds) -> Self {
        let tile = &map[id];
        let iter_neighbors = || map.neighbor_tiles(id).map(|(_, neighbor)| &map[neighbor]);
        if tile.is_wet() {
            return if iter_neighbors().all(Tile::is_wet) { Self::Deep } else { Self::Shallows };
        }
        let is_far_below = |neighbor: &Tile| {
            tile.height - neighbor.height - neighbor.water_depth > CLIFF_DROP_THRESHOLD
        };
        if iter_neighbors().any(is_far_below) {
            Self::Cliff
        } else if iter_neighbors().any(Tile::is_wet) {
            Self::Beach
        } else if tile.height >= thresholds.snow.to_height() {
            Self::Snow
        } else if tile.height >= thresholds.rock.to_height() {
            Self::Rock
        } else {
            Self::Grass
        }
    }

    pub fn to_terrain(self, palette: &TerrainPalette) -> TerrainId {
        match self {
            Self::Deep => palette.deep,
            Self::Shallows => palette.shallows,
            Self::Beach => palette.sand,
            Self::Cliff => palette.cliff,
            Self::Snow => palette.snow,
            Self::Rock => palette.rock,
            Self::Grass => palette.grass,
        }
    }
}

/// Sets the terrain of every tile from its topography. Water gets the default depth of its terrain,
/// and keeps its surface height.
pub fn paint_by_topography(
    map: &mut Map,
    thresholds: AltitudeThresholds,
) -> Result<(), UnknownNameError> {
    let palette = TerrainPalette::new(map.content())?;
    for id in map.tile_ids() {
        let class = TopographyClass::from_tile(map, id, thresholds);
        map.tile_mut(id).terrain = class.to_terrain(&palette);
        let depth = map.terrain_of(id).default_water_depth.to_height();
        let tile = map.tile_mut(id);
        if tile.is_wet() && depth > Height::ZERO {
            tile.height = tile.height + tile.water_depth - depth;
            tile.water_depth = depth;
        }
    }
    Ok(())
}
