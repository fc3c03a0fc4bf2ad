//! A hilltop capture zone: seven stone tiles, surrounded by a ledge with ramps.

use glam::Vec2;

use super::{TerrainPalette, ground::WATER_LEVEL};
use crate::simulation::{
    content::Steps,
    map::{Edge, Hex, Map, Slope, TileId},
};

/// Too high to climb, and high enough to cause fall damage.
const LEDGE_HEIGHT: Steps = Steps(3);

#[derive(Clone, Copy)]
pub(super) struct Summit {
    pub position: Vec2,
    pub height: Steps,
    /// The downhill direction of each ramp.
    pub ramp_directions: &'static [Edge],
}

/// Returns the tiles of the top, starting with the one at `center`.
pub(super) fn build_summit(
    map: &mut Map,
    summit: Summit,
    center: Hex,
    palette: &TerrainPalette,
) -> Vec<TileId> {
    let mut tiles: Vec<_> = map.tiles_within(center, 3).filter(|&id| !map[id].is_wet()).collect();
    tiles.sort_by_key(|&id| map[id].hex.distance(center));

    let foot_height = (summit.height - LEDGE_HEIGHT).max(WATER_LEVEL).to_height();
    for &id in &tiles {
        let tile = map.tile_mut(id);
        match tile.hex.distance(center) {
            0 | 1 => {
                tile.height = summit.height.to_height();
                tile.terrain = palette.stone;
            }
            2 => {
                tile.height = foot_height;
                tile.terrain = palette.grass;
            }
            _ => tile.height = tile.height.min(foot_height + Steps(1).to_height()),
        }
    }
    for &downhill in summit.ramp_directions {
        build_ramp(map, center.neighbor(downhill), summit.height, downhill, palette);
    }

    tiles.retain(|&id| map[id].hex.distance(center) <= 1);
    tiles
}

/// Descends from `top` by one step per hex, so that mounted units and siege engines can climb it.
fn build_ramp(
    map: &mut Map,
    top: Hex,
    top_height: Steps,
    downhill: Edge,
    palette: &TerrainPalette,
) {
    let mut hex = top;
    for descent in (1..=LEDGE_HEIGHT.0).map(Steps) {
        hex = hex.neighbor(downhill);
        let height = (top_height - descent).to_height();
        if let Some(id) = map.ground_tile(hex)
            && !map[id].is_wet()
            && map[id].height < height
        {
            let tile = map.tile_mut(id);
            tile.height = height;
            tile.terrain = palette.road;
            tile.slope = Slope::from_ramp(downhill.opposite(), Steps(1).to_height());
        }
    }
}
