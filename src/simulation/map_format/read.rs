//! Validates the rows and lists of a map file and adds them to a scenario.

use std::{fmt::Display, str::FromStr, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    cell::{HeightInSteps, MapCell, NO_GROUND_CELL, validate_water_depth},
    climate::parse_climate,
    schema::{
        BarrierEntry, FloorEntry, LadderEntry, MapFile, ObjectiveEntry, RampEntry, SlopeEntry,
        SolidEntry, SquadEntry, StartEntry,
    },
    skipped_entries::SkippedEntries,
};
use crate::{
    file_io::{FileError, SourceText, quote_excerpt},
    simulation::{
        content::{Content, Height, MAX_SQUAD_SIZE, ObjectiveKind, TerrainId},
        map::{
            Edge, Hex, Map, MapSize, Objective, Scenario, Slope, Solid, Squad, StartPosition, Tile,
            TileCoord, TileId,
        },
    },
};

type ReadResult<T = ()> = Result<T, FileError>;

/// Returns a scenario without tiles that has the dimensions of `rows`.
pub(crate) fn create_empty_scenario(
    source: &SourceText,
    rows: &[&str],
    content: Arc<Content>,
) -> ReadResult<Scenario> {
    let first_row = rows
        .first()
        .ok_or_else(|| source.create_error("a map needs `rows`, or a `source` to import"))?;
    let column_count = first_row.split_whitespace().count();
    let size = MapSize::new(column_count, rows.len())
        .map_err(|cause| source.error_at_substring(first_row, cause))?;
    for row in rows {
        let cell_count = row.split_whitespace().count();
        if cell_count != column_count {
            let cause =
                format!("this row has {cell_count} cells, but the first has {column_count}");
            return Err(source.error_at_substring(row, cause));
        }
    }
    Ok(Scenario::from_map(Map::new(content, size, 0)))
}

/// Adds the rows and lists of `file` to `scenario`. If `file` has starts, they replace those that
/// were imported from its source.
pub(super) fn apply_entries(
    source: &SourceText,
    file: &MapFile,
    scenario: &mut Scenario,
    skipped: &mut SkippedEntries,
) -> ReadResult {
    let mut reader = MapFileReader { source, map: &mut scenario.map, legend: FxHashMap::default() };
    for &(key, name) in &file.legend.0 {
        reader.add_legend_entry(key, name)?;
    }
    for (row, text) in (0..).zip(&file.rows) {
        reader.add_row(row, text)?;
    }
    skipped.apply_each(&file.floors, |entry| reader.add_floor(entry))?;
    skipped.apply_each(&file.ramps, |entry| reader.add_ramp(entry))?;
    skipped.apply_each(&file.slopes, |entry| reader.add_slope(entry))?;
    skipped.apply_each(&file.solids, |entry| reader.add_solid(entry))?;
    skipped.apply_each(&file.barriers, |entry| reader.add_barrier(entry))?;
    skipped.apply_each(&file.ladders, |entry| reader.add_ladder(entry))?;

    scenario.inherits_starts = file.starts.is_empty();
    if !file.starts.is_empty() {
        scenario.starts.clear();
        skipped.apply_each(&file.starts, |entry| {
            scenario.starts.push(reader.resolve_start(entry)?);
            Ok(())
        })?;
    }
    scenario.squads = reader.resolve_squads(&file.squads)?;
    scenario.objective = reader.resolve_objective(&file.objective, skipped)?;
    scenario.start_time = file.hour.unwrap_or(scenario.start_time);
    scenario.fog = file.fog;
    scenario.name = file.name.clone();
    scenario.map.seed = file.seed;
    if let Some(entry) = &file.climate {
        scenario.map.climate = Some(parse_climate(source, entry, scenario.map.size())?.into());
    }
    Ok(())
}

struct MapFileReader<'a> {
    source: &'a SourceText,
    map: &'a mut Map,
    /// The keys are in lower case.
    legend: FxHashMap<String, TerrainId>,
}

impl MapFileReader<'_> {
    fn add_legend_entry(&mut self, key: &str, name: &str) -> ReadResult {
        if !key.starts_with(char::is_alphabetic) || key.contains([' ', '~']) {
            let excerpt = quote_excerpt(key);
            let cause =
                format!("{excerpt} is invalid: a key starts with a letter, and has no space or ~");
            return Err(self.source.error_at_substring(key, cause));
        }
        let terrain = self.map.content().terrains.resolve_name(self.source, name)?;
        if self.legend.insert(key.to_lowercase(), terrain).is_some_and(|other| other != terrain) {
            let cause =
                format!("{} is in the legend twice (case does not count)", quote_excerpt(key));
            return Err(self.source.error_at_substring(key, cause));
        }
        Ok(())
    }

    fn add_row(&mut self, row: i32, text: &str) -> ReadResult {
        for (col, text) in
            (0..).zip(text.split_whitespace()).filter(|&(_, cell)| cell != NO_GROUND_CELL)
        {
            let cell = self.locate_error(text, MapCell::parse(text))?;
            let mut tile =
                Tile::new(Hex { col, row }, cell.height, self.resolve_terrain(cell.terrain)?);
            tile.water_depth = cell.water_depth;
            let added = self.map.add_tile(tile);
            self.locate_error(text, added)?;
        }
        Ok(())
    }

    fn add_floor(&mut self, entry: &FloorEntry) -> ReadResult {
        let TileCoord { hex, .. } = self.parse_value(entry.at)?;
        let mut tile = Tile::new(hex, entry.height.0, self.resolve_terrain(entry.terrain)?);
        let thickness =
            entry.thickness.map_or(Tile::DEFAULT_THICKNESS, |HeightInSteps(thickness)| thickness);
        tile.thickness = Some(thickness);
        tile.water_depth = entry.water.map_or(Height::ZERO, |HeightInSteps(depth)| depth);
        self.require_positive(entry.at, "a floor's thickness", thickness)?;
        self.locate_error(entry.at, validate_water_depth(tile.water_depth))?;
        let added =
            self.map.add_tile(tile).map_err(|cause| format!("this floor cannot be laid: {cause}"));
        self.locate_error(entry.at, added).map(drop)
    }

    fn add_ramp(&mut self, entry: &RampEntry) -> ReadResult {
        let tile = self.resolve_tile(entry.at)?;
        let up = self.parse_value(entry.up)?;
        let HeightInSteps(rise) = entry.rise;
        self.require_positive(entry.at, "a ramp's rise", rise)?;
        self.map.tile_mut(tile).slope = Slope::from_ramp(up, rise);
        Ok(())
    }

    fn add_slope(&mut self, entry: &SlopeEntry) -> ReadResult {
        let tile = self.resolve_tile(entry.at)?;
        self.map.tile_mut(tile).slope = Slope { east: entry.east.0, south: entry.south.0 };
        Ok(())
    }

    fn add_solid(&mut self, entry: &SolidEntry) -> ReadResult {
        let TileCoord { hex, .. } = self.parse_value(entry.at)?;
        let edge = entry.edge.map(|edge| self.parse_value(edge)).transpose()?;
        let added = self.map.add_solid(hex, Solid { edge, bottom: entry.from.0, top: entry.to.0 });
        self.locate_error(entry.at, added)
    }

    fn add_barrier(&mut self, entry: &BarrierEntry) -> ReadResult {
        let tile = self.resolve_tile(entry.at)?;
        let barrier = self.map.content().barriers.resolve_name(self.source, entry.kind)?;
        for name in entry.edges.split([' ', ',']).filter(|name| !name.is_empty()) {
            let edge: Edge = self.parse_value(name)?;
            self.map.tile_mut(tile).barriers[edge.index()] = Some(barrier);
        }
        Ok(())
    }

    fn add_ladder(&mut self, entry: &LadderEntry) -> ReadResult {
        let from = self.resolve_tile(entry.from)?;
        let to = self.resolve_tile(entry.to)?;
        let added = self.map.add_ladder(from, to);
        self.locate_error(entry.from, added)
    }

    fn resolve_start(&self, entry: &StartEntry) -> ReadResult<StartPosition> {
        Ok(StartPosition { side: entry.side, tile: self.resolve_tile(entry.at)? })
    }

    fn resolve_squads(&self, entries: &[SquadEntry]) -> ReadResult<Vec<Squad>> {
        let mut squads = Vec::<Squad>::new();
        for &SquadEntry { side, ref units } in entries {
            let create_error = |cause: String| match units.first() {
                Some(first) => self.source.error_at_substring(first, cause),
                None => self.source.create_error(cause),
            };
            if !(1..=MAX_SQUAD_SIZE).contains(&units.len()) {
                let unit_count = units.len();
                return Err(create_error(format!(
                    "side {side}'s squad needs 1 to {MAX_SQUAD_SIZE} units, but has {unit_count}"
                )));
            }
            if squads.iter().any(|squad| squad.side == side) {
                return Err(create_error(format!("side {side} has two squads")));
            }
            let unit_types = units
                .iter()
                .map(|name| self.map.content().unit_types.resolve_name(self.source, name));
            squads.push(Squad::new(side, unit_types.collect::<ReadResult<_>>()?));
        }
        Ok(squads)
    }

    fn resolve_objective(
        &self,
        entry: &ObjectiveEntry,
        skipped: &mut SkippedEntries,
    ) -> ReadResult<Objective> {
        let none = &Vec::new();
        let (kind, ground, exit) = match entry {
            ObjectiveEntry::Rout => (ObjectiveKind::Rout, none, none),
            ObjectiveEntry::Hold(ground) => (ObjectiveKind::Hold, ground, none),
            ObjectiveEntry::Escort { ground, exit } => (ObjectiveKind::Escort, ground, exit),
            ObjectiveEntry::Escape { ground, exit } => (ObjectiveKind::Escape, ground, exit),
            ObjectiveEntry::Survive(ground) => (ObjectiveKind::Survive, ground, none),
            ObjectiveEntry::Slay(ground) => (ObjectiveKind::Slay, ground, none),
        };
        Ok(Objective {
            kind,
            capture_zone: self.resolve_tiles(ground, skipped)?,
            exit: self.resolve_tiles(exit, skipped)?,
        })
    }

    fn resolve_tiles(
        &self,
        coords: &[&str],
        skipped: &mut SkippedEntries,
    ) -> ReadResult<Vec<TileId>> {
        if let Some(extra) = coords.get(Objective::MAX_TILES) {
            let cause = format!("up to {} tiles can be listed here", Objective::MAX_TILES);
            return Err(self.source.error_at_substring(extra, cause));
        }
        let mut tiles = Vec::new();
        skipped.apply_each(coords, |coord| {
            tiles.push(self.resolve_tile(coord)?);
            Ok(())
        })?;
        Ok(tiles)
    }

    /// Looks `key` up in the legend, and otherwise as the name of a terrain.
    fn resolve_terrain(&self, key: &str) -> ReadResult<TerrainId> {
        if let Some(&terrain) =
            self.legend.get(key).or_else(|| self.legend.get(&key.to_lowercase()))
        {
            return Ok(terrain);
        }
        let terrain = self.map.content().terrains.require_id(key);
        self.locate_error(key, terrain.map_err(|cause| format!("not in the legend, and {cause}")))
    }

    fn resolve_tile(&self, coord: &str) -> ReadResult<TileId> {
        self.locate_error(coord, self.map.require_tile(self.parse_value(coord)?))
    }

    fn require_positive(&self, substring: &str, name: &str, value: Height) -> ReadResult {
        if value <= Height::ZERO {
            let cause = format!("{name} must be above 0, but is {}", HeightInSteps(value));
            return Err(self.source.error_at_substring(substring, cause));
        }
        Ok(())
    }

    fn parse_value<T: FromStr<Err: Display>>(&self, text: &str) -> ReadResult<T> {
        self.locate_error(text, text.parse())
    }

    /// Gives the error of `result` the position of `substring`.
    fn locate_error<T>(&self, substring: &str, result: Result<T, impl Display>) -> ReadResult<T> {
        result.map_err(|cause| self.source.error_at_substring(substring, cause))
    }
}
