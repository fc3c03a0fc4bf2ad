//! Computes the `edits` list of a map that was imported from another format and then edited.

use std::fmt::Write;

use super::{cell::HeightInSteps, syntax::quote_string};
use crate::simulation::{
    content::Height,
    map::{Hex, Map, Tile, TileId},
};

/// How an edited map differs from the map that its source gives, which has the same size.
pub(crate) struct MapDifference<'a> {
    original: &'a Map,
    edited: &'a Map,
}

impl<'a> MapDifference<'a> {
    pub fn new(original: &'a Map, edited: &'a Map) -> Self {
        Self { original, edited }
    }

    /// Returns the source's tile that corresponds to edited tile `id`. Floors match by height.
    pub fn find_original(&self, id: TileId) -> Option<&'a Tile> {
        find_counterpart(&self.edited[id], self.original).map(|id| &self.original[id])
    }

    /// Whether the source has the ladder of the edited tile `id`.
    pub fn has_original_ladder(&self, id: TileId) -> bool {
        let other_end = self.edited[id].ladder().map(|other| &self.edited[other]);
        let original_end = other_end.and_then(|tile| find_counterpart(tile, self.original));
        original_end.is_some() && self.find_original(id).and_then(Tile::ladder) == original_end
    }

    /// Whether the edited `hex` still has all of the source's solids.
    pub fn keeps_solids(&self, hex: Hex) -> bool {
        self.edited.solids(hex).starts_with(self.original.solids(hex))
    }

    pub fn count_kept_solids(&self, hex: Hex) -> usize {
        if self.keeps_solids(hex) { self.original.solids(hex).len() } else { 0 }
    }

    /// Returns the entries of `edits`. Added floors, barriers and ladders are in their own lists.
    pub fn format_edits(&self) -> Vec<String> {
        let mut entries = Vec::new();
        for hex in self.edited.size().hexes() {
            if !self.keeps_solids(hex) {
                entries.push(format!("(at: \"{},{}\", remove: \"solids\")", hex.col, hex.row));
            }
            entries
                .extend(self.original.tiles_in_hex(hex).filter_map(|id| self.format_tile_edit(id)));
            if let Some(id) = self.edited.ground_tile(hex)
                && self.edited[id].thickness.is_none()
                && self.find_original(id).is_none()
            {
                let fields = self.format_changed_fields(None, id);
                entries.push(format!("(at: \"{},{}\", add: true{fields})", hex.col, hex.row));
            }
        }
        entries
    }

    fn format_tile_edit(&self, original_id: TileId) -> Option<String> {
        let original = &self.original[original_id];
        let at = self.original.coord(original_id);
        let Some(id) = find_counterpart(original, self.edited) else {
            return Some(format!("(at: \"{at}\", remove: \"tile\")"));
        };
        let mut fields = self.format_changed_fields(Some(original), id);
        let opened_edges = (original.blocked_edges())
            .filter(|&(edge, _)| self.edited[id].barrier_at(edge).is_none());
        let mut removed: Vec<_> = opened_edges.map(|(edge, _)| edge.to_string()).collect();
        if original.ladder().is_some() && !self.has_original_ladder(id) {
            removed.push("ladder".into());
        }
        if !removed.is_empty() {
            _ = write!(fields, ", remove: \"{}\"", removed.join(" "));
        }
        (!fields.is_empty()).then(|| format!("(at: \"{at}\"{fields})"))
    }

    fn format_changed_fields(&self, original: Option<&Tile>, id: TileId) -> String {
        let tile = &self.edited[id];
        let mut fields = String::new();
        if original.is_none_or(|original| original.height != tile.height) {
            _ = write!(fields, ", height: {}", HeightInSteps(tile.height));
        }
        if original.is_none_or(|original| original.terrain != tile.terrain) {
            _ = write!(fields, ", terrain: {}", quote_string(&self.edited.terrain_of(id).key));
        }
        if original.map_or(Height::ZERO, |original| original.water_depth) != tile.water_depth {
            _ = write!(fields, ", water: {}", HeightInSteps(tile.water_depth));
        }
        fields
    }
}

/// Returns the ground of the same hex in `map`, or for a floor, the floor of the same height.
fn find_counterpart(tile: &Tile, map: &Map) -> Option<TileId> {
    map.tiles_in_hex(tile.hex).find(|&id| {
        map[id].thickness == tile.thickness
            && (tile.thickness.is_none() || map[id].height == tile.height)
    })
}
