//! The tools that change heights, terrain and water.

use pathfinding::prelude::bfs_reach;
use rustc_hash::FxHashSet;

use super::{Brush, BrushSample, BrushStroke, MapDraft};
use crate::simulation::{
    content::{Height, Steps, TerrainId},
    map::{Edge, Hex, Map, MapChange, Slope, Tile, TileId},
};

/// The terrain that the water tool places under water, if the map's content defines it.
const WATER_BED_TERRAIN_KEY: &str = "riverbed";

impl MapDraft {
    /// Sets the tile's height, clamped between the floors below and above it.
    pub(super) fn set_tile_height(&mut self, id: TileId, height: Height) {
        let height = self.clamp_tile_height(id, height);
        self.apply_change(MapChange::from_new_height(id, &self.map()[id], height));
    }

    pub(super) fn flatten_hex(&mut self, stroke: &BrushStroke, hex: Hex, tile: Option<TileId>) {
        match (tile, stroke.first_sample.find_tile(&stroke.original_map)) {
            (Some(tile), _) => {
                self.set_tile_height(tile, stroke.first_sample.height);
                self.set_tile_slope(tile, Slope::FLAT);
            }
            (None, Some(template)) => {
                self.add_ground(hex, stroke.first_sample, stroke.original_map[template].terrain)
            }
            (None, None) => {}
        }
    }

    /// Sets the height of `tile` to the mean of it and its neighbors, rounded to whole steps.
    pub(super) fn smooth_tile(&mut self, stroke: &BrushStroke, tile: TileId) {
        let map = &stroke.original_map;
        let neighborhood = map[tile]
            .hex
            .hexes_within(1)
            .filter_map(|hex| stroke.first_sample.find_tile_in_hex(map, hex));
        let (sum, count) =
            neighborhood.fold((0, 0), |(sum, count), id| (sum + map[id].height.0, count + 1));
        self.set_tile_height(tile, Height(sum / count.max(1)).to_steps().to_height());
    }

    /// Interpolates heights from `from` to `to` along `line`, excluding its two end hexes.
    pub(super) fn build_ramp(
        &mut self,
        line: &[Hex],
        (from, to): (Height, Height),
        brush: &Brush,
        painted_hexes: &mut FxHashSet<Hex>,
    ) {
        let (Some(&start), Some(&end)) = (line.first(), line.last()) else { return };
        let run = line.len() as i32 - 1;
        let inner_hexes = line.iter().skip(1).take(line.len().saturating_sub(2));
        let rise = Height((to - from).0 / run.max(1));
        let covered_hexes = inner_hexes.clone().flat_map(|&hex| brush.list_covered_hexes(hex));
        for hex in inner_hexes.copied().chain(covered_hexes) {
            let line_index = (start.distance(hex) as i32 - end.distance(hex) as i32 + run) / 2;
            let tile = self.map().ground_tile(hex).filter(|&id| self.map()[id].thickness.is_none());
            let Some(tile) =
                tile.filter(|_| (1..run).contains(&line_index) && painted_hexes.insert(hex))
            else {
                continue;
            };
            self.set_tile_height(tile, from + Height((to - from).0 * line_index / run));
            let [behind, ahead] =
                [line_index - 1, line_index + 1].map(|index| line[index as usize]);
            let is_straight = behind.edge_to(line[line_index as usize])
                == line[line_index as usize].edge_to(ahead);
            let slope = Slope::from_ramp(
                behind.edge_to(line[line_index as usize]).unwrap_or(Edge::N),
                rise,
            );
            self.set_tile_slope(
                tile,
                if is_straight && !slope.is_too_steep() { slope } else { Slope::FLAT },
            );
        }
    }

    /// Adds a ground tile to the empty `hex`, unless `sample` is on a floor.
    pub(super) fn add_ground(&mut self, hex: Hex, sample: BrushSample, terrain: TerrainId) {
        if !sample.is_on_floor {
            _ = self.edit_hex(hex).add_tile(Tile::new(hex, sample.height, terrain));
        }
    }

    pub(super) fn flood_fill_terrain(
        &mut self,
        original_map: &Map,
        from: BrushSample,
        terrain: TerrainId,
    ) {
        let Some(first) = from.find_tile(original_map) else { return };
        let get_fill_key = |id: TileId| {
            (
                original_map[id].terrain,
                original_map[id].is_wet(),
                original_map[id].thickness.is_some(),
            )
        };
        let list_matching_neighbors = |&id: &TileId| {
            let neighbors = original_map.neighbor_tiles(id).map(|(_, neighbor)| neighbor);
            neighbors.filter(|&neighbor| get_fill_key(neighbor) == get_fill_key(first))
        };
        for tile in bfs_reach(first, list_matching_neighbors) {
            self.apply_change(MapChange::Surface { tile, terrain });
        }
    }

    pub(super) fn add_water(&mut self, stroke: &BrushStroke, hex: Hex, depth: Steps) {
        let find_ground = |hex| {
            stroke
                .original_map
                .ground_tile(hex)
                .filter(|&id| stroke.original_map[id].thickness.is_none())
        };
        let (Some(tile), Some(first)) =
            (find_ground(hex), find_ground(stroke.first_sample.to_hex()))
        else {
            return;
        };
        let first = &stroke.original_map[first];
        let surface =
            if first.is_wet() { first.surface_height() } else { first.height - Height::STEP };
        let height = self.clamp_tile_height(tile, surface - depth.to_height());
        self.apply_change(MapChange::Level {
            tile,
            height,
            water: (surface - height).max(Height::ZERO),
        });
        self.set_tile_slope(tile, Slope::FLAT);
        if let Some(terrain) = self.map().content().terrains.find_id(WATER_BED_TERRAIN_KEY) {
            self.apply_change(MapChange::Surface { tile, terrain });
        }
    }

    pub(super) fn set_tile_slope(&mut self, id: TileId, slope: Slope) {
        self.edit_hex(self.map()[id].hex).tile_mut(id).slope = slope;
    }

    fn clamp_tile_height(&self, id: TileId, height: Height) -> Height {
        let map = self.map();
        let tile = &self.map()[id];
        let min_height =
            map.tile_below(id).map(|below| map[below].height + tile.thickness.unwrap_or_default());
        let above = map.tiles_in_hex(tile.hex).skip_while(|&other| other != id).nth(1);
        let max_height = above.and_then(|above| map[above].underside_height());
        let height = height.clamp(*self.height_range().start(), *self.height_range().end());
        height.max(min_height.unwrap_or(height)).min(max_height.unwrap_or(Height::MAX_MAGNITUDE))
    }
}
