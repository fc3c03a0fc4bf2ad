//! The tools that add floors, ladders and structures, and those that remove tiles.

use super::{BrushSample, BrushStroke, MapDraft, metadata::remove_markers};
use crate::simulation::{
    content::{Height, Steps, TerrainId},
    map::{Edge, Hex, Map, MapChange, Slope, StampTransform, Tile},
};

impl MapDraft {
    /// Adds a floor at `elevation` above the stroke's start, if it is at least one step above the
    /// ground or water. A stroke that starts in water uses the nearest bank's height.
    pub(super) fn add_floor(
        &mut self,
        stroke: &BrushStroke,
        hex: Hex,
        terrain: TerrainId,
        elevation: Steps,
    ) {
        let map = &stroke.original_map;
        let first = stroke.first_sample;
        let find_bank_height = |water: &Tile| {
            let dry_tiles = map
                .tiles_within(water.hex, 3)
                .filter(|&id| !map[id].is_wet() && map[id].height > water.surface_height());
            let nearest =
                dry_tiles.min_by_key(|&id| (map[id].hex.distance(water.hex), map[id].height));
            nearest.map_or(water.surface_height() + Height::STEP, |id| map[id].height)
        };
        let base_height = first
            .find_tile(map)
            .map(|id| &map[id])
            .filter(|tile| tile.is_wet())
            .map_or(first.height, find_bank_height);
        let height = (base_height + elevation.to_height()).min(*self.height_range().end());
        let is_obstructing = |id| {
            self.map()[id].height <= height
                && self.map()[id].surface_height() + Height::STEP > height
        };
        match self.map().ground_tile(hex) {
            _ if self.map().tiles_in_hex(hex).any(is_obstructing) => {}
            Some(tile) => self.apply_change(MapChange::Span { tile, height, terrain }),
            None => _ = self.edit_hex(hex).add_tile(Tile::new_floor(hex, height, terrain)),
        }
    }

    pub(super) fn add_ladder(&mut self, from: BrushSample, to: BrushSample) {
        if let Some((tile, to)) = from.find_tile(self.map()).zip(to.find_tile(self.map())) {
            self.apply_change(MapChange::Ladder { tile, to });
        }
    }

    pub(super) fn stamp_structure(&mut self, structure: &Map, placement: StampTransform) {
        let top = structure.tile_ids().map(|id| structure[id].height).max().unwrap_or_default();
        let height_offset = placement.height_offset.min(*self.height_range().end() - top);
        // `edit_hex` records each affected hex for undo.
        for hex in structure.size().hexes() {
            self.edit_hex(placement.transform_hex(hex));
        }
        self.edit_hex(placement.target_origin)
            .stamp_map(structure, StampTransform { height_offset, ..placement });
    }

    /// Removes floors, barriers, ladders, markers, slope and water from `hex`. Ground under water
    /// is raised to the water's surface.
    pub(super) fn erase_hex(&mut self, hex: Hex) {
        self.remove_tiles(hex, |tile| tile.thickness.is_some());
        let Some(tile) = self.map().ground_tile(hex) else { return };
        let height = self.map()[tile].surface_height().min(Height::MAX_MAGNITUDE);
        self.apply_change(MapChange::Level { tile, height, water: Height::ZERO });
        self.set_tile_slope(tile, Slope::FLAT);
        for edge in Edge::ALL {
            self.remove_barrier(tile, edge);
        }
        self.edit_hex(hex).remove_ladder(tile);
        remove_markers(&mut self.scenario, |marked_tile| marked_tile == tile);
    }

    /// Removes the tiles of `hex` that match `should_remove`, and all of its solids.
    pub(super) fn remove_tiles(&mut self, hex: Hex, should_remove: impl Fn(&Tile) -> bool) {
        let tiles: Vec<_> =
            self.map().tiles_in_hex(hex).filter(|&id| should_remove(&self.map()[id])).collect();
        for tile in tiles {
            self.apply_change(MapChange::Collapse { tile });
        }
        self.edit_hex(hex).set_solids(hex, &[]);
    }
}
