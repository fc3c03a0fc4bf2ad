//! Applies the `edits` list: differences from a map's `source`, which still apply after that is
//! exported again. A property that no edit sets keeps the value from the source.

use super::{
    cell::{HeightInSteps, validate_water_depth},
    schema::{EditEntry, MapFile},
    skipped_entries::SkippedEntries,
};
use crate::{
    file_io::{FileError, SourceText, quote_excerpt},
    simulation::map::{Edge, Hex, Map, MapSize, Scenario, StartPosition, Tile, TileCoord, TileId},
};

/// The tiles of a source while edits are applied to them.
struct EditedTiles<'a> {
    source: &'a SourceText,
    original: &'a Map,
    /// Indexed by the original `TileId`, followed by added ground. `None` is a removed tile.
    tiles: Vec<Option<Tile>>,
    has_ladder: Vec<bool>,
    /// Indexed by hex.
    has_solids: Vec<bool>,
}

/// Returns a warning if `original` no longer has the size that `file.source_size` records.
pub(super) fn check_source_size(
    source: &SourceText,
    file: &MapFile,
    original: &Map,
) -> Result<Option<String>, FileError> {
    let Some(text) = file.source_size else { return Ok(None) };
    let size: MapSize = text.parse().map_err(|cause| source.error_at_substring(text, cause))?;
    Ok((size != original.size()).then(|| {
        format!(
            "the source had {size} hexes when this map was edited, and now has {}: check that \
             the edits and starts are still on the right hexes",
            original.size()
        )
    }))
}

/// Applies `file.edits` to the map of `scenario`, and drops the starts on removed tiles.
pub(super) fn apply_edits(
    source: &SourceText,
    file: &MapFile,
    scenario: &mut Scenario,
    skipped: &mut SkippedEntries,
) -> Result<(), FileError> {
    let original = &scenario.map;
    let Some(first_edit) = file.edits.first() else { return Ok(()) };
    if file.source.is_none() {
        return Err(source.error_at_substring(
            first_edit.at,
            "`edits` need a `source`; edit the `rows` instead",
        ));
    }
    let mut edited = EditedTiles {
        source,
        original,
        tiles: original.tile_ids().map(|id| Some(original[id].clone())).collect(),
        has_ladder: vec![true; original.tile_ids().len()],
        has_solids: vec![true; original.size().hex_count()],
    };
    skipped.apply_each(&file.edits, |edit| edited.apply_edit(edit))?;
    let (map, new_ids) = edited.build_map(skipped)?;
    let remap_start = |start: &StartPosition| {
        Some(StartPosition { tile: new_ids[start.tile.index()]?, ..*start })
    };
    scenario.starts = scenario.starts.iter().filter_map(remap_start).collect();
    scenario.map = map;
    Ok(())
}

impl EditedTiles<'_> {
    fn apply_edit(&mut self, edit: &EditEntry) -> Result<(), FileError> {
        let error = |cause: String| self.source.error_at_substring(edit.at, cause);
        let coord: TileCoord =
            edit.at.parse().map_err(|cause| self.source.error_at_substring(edit.at, cause))?;
        let terrains = &self.original.content().terrains;
        let terrain =
            edit.terrain.map(|name| terrains.resolve_name(self.source, name)).transpose()?;
        if let Some(HeightInSteps(depth)) = edit.water {
            validate_water_depth(depth).map_err(error)?;
        }
        if edit.remove.trim() == "solids"
            && let Some(index) = self.original.size().index_of(coord.hex)
            && self.original.ground_tile(coord.hex).is_none()
        {
            self.has_solids[index] = false;
            return Ok(());
        }
        let index = if edit.add {
            let (HeightInSteps(height), terrain) = (edit.height.zip(terrain))
                .ok_or_else(|| error("added ground needs a `height` and a `terrain`".into()))?;
            self.tiles.push(Some(Tile::new(coord.hex, height, terrain)));
            self.has_ladder.push(false);
            self.tiles.len() - 1
        } else {
            self.original.require_tile(coord).map_err(error)?.index()
        };
        let Some(tile) = &mut self.tiles[index] else {
            return Err(error("an earlier edit removes this tile".into()));
        };
        tile.height = edit.height.map_or(tile.height, |HeightInSteps(height)| height);
        tile.water_depth = edit.water.map_or(tile.water_depth, |HeightInSteps(depth)| depth);
        tile.terrain = terrain.unwrap_or(tile.terrain);
        edit.remove.split_whitespace().try_for_each(|part| self.remove_part(index, coord.hex, part))
    }

    fn remove_part(&mut self, tile_index: usize, hex: Hex, part: &str) -> Result<(), FileError> {
        match part {
            "tile" => self.tiles[tile_index] = None,
            "ladder" => self.has_ladder[tile_index] = false,
            "solids" => {
                if let Some(index) = self.original.size().index_of(hex) {
                    self.has_solids[index] = false;
                }
            }
            _ => {
                let edge: Edge = part.parse().map_err(|_| {
                    let cause =
                        format!("{} is not tile, ladder, solids or an edge", quote_excerpt(part));
                    self.source.error_at_substring(part, cause)
                })?;
                if let Some(tile) = &mut self.tiles[tile_index] {
                    tile.barriers[edge.index()] = None;
                }
            }
        }
        Ok(())
    }

    /// Returns the map, and the new id of each tile by the index of its original id.
    fn build_map(
        self,
        skipped: &mut SkippedEntries,
    ) -> Result<(Map, Vec<Option<TileId>>), FileError> {
        let mut map = self.original.to_empty(self.original.size());
        let mut new_ids = vec![None; self.tiles.len()];
        for (new_id, tile) in new_ids.iter_mut().zip(self.tiles) {
            let Some(tile) = tile else { continue };
            let at = format!("{},{}", tile.hex.col, tile.hex.row);
            let added = map.add_tile(tile).map(|id| *new_id = Some(id));
            skipped.downgrade_error(added.map_err(|cause| {
                self.source.error_at_substring(
                    &at,
                    format!("the edited tile at {at} does not fit: {cause}"),
                )
            }))?;
        }
        let ladder_end = |id: TileId| new_ids[id.index()].filter(|_| self.has_ladder[id.index()]);
        for id in self.original.tile_ids() {
            // Each ladder is added once, from its end with the lower id.
            let other = self.original[id].ladder().filter(|&other| other > id);
            if let Some((from, to)) = ladder_end(id).zip(other.and_then(ladder_end)) {
                map.add_ladder(from, to).map_err(|cause| self.source.create_error(cause))?;
            }
        }
        for (hex, has_solids) in map.size().hexes().zip(self.has_solids) {
            if has_solids {
                map.set_solids(hex, self.original.solids(hex));
            }
        }
        Ok((map, new_ids))
    }
}
