//! Formats a scenario as text that is easy to edit and to diff: one line per row or entry.

use super::{
    cell::{HeightInSteps, MapCell, NO_GROUND_CELL},
    climate,
    difference::MapDifference,
    legend::TerrainLegend,
    schema::MAP_FORMAT_VERSION,
    syntax::{format_list, join_strings, quote_string},
};
use crate::simulation::{
    content::{Height, ObjectiveKind},
    map::{Hex, Map, Scenario, Slope, Tile, TileId},
};

const ROWS_COMMENT: &str =
    "    // A cell is a height in steps and a terrain; ~ is water over it.\n";

pub(crate) struct MapFormatter<'a> {
    scenario: &'a Scenario,
    map: &'a Map,
    /// The formatted fields that reference other files.
    pub link_fields: String,
    /// The keys and terrain names of an earlier legend, which are preserved.
    pub legend_entries: Vec<(&'a str, &'a str)>,
    /// If set, only the differences from the map's source are written.
    pub difference: Option<MapDifference<'a>>,
    pub writes_starts: bool,
}

impl<'a> MapFormatter<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self {
            scenario,
            map: &scenario.map,
            link_fields: String::new(),
            legend_entries: Vec::new(),
            difference: None,
            writes_starts: true,
        }
    }

    pub fn format(&self) -> String {
        let Scenario { name, map, starts, squads, start_time, fog, .. } = self.scenario;
        let tiles = || map.size().hexes().flat_map(|hex| map.tiles_in_hex(hex));
        let starts = starts
            .iter()
            .filter(|_| self.writes_starts)
            .map(|start| format!("(side: {}, at: {})", start.side, self.format_coord(start.tile)));
        let squads = squads.iter().map(|squad| {
            let units = squad
                .unit_types
                .iter()
                .map(|&unit_type| quote_string(&map.content().unit_types[unit_type].key));
            format!("(side: {}, units: [{}])", squad.side, join_strings(units, ", "))
        });
        [
            format!(
                "Map(\n    version: {MAP_FORMAT_VERSION},\n    name: {},\n",
                quote_string(name)
            ),
            format!("    seed: {},\n", map.seed),
            self.link_fields.clone(),
            self.format_ground(),
            format_list("floors", tiles().filter_map(|id| self.format_floor(id))),
            format_list("ramps", tiles().filter_map(|id| self.format_ramp(id))),
            format_list("slopes", tiles().filter_map(|id| self.format_slope(id))),
            format_list("solids", map.size().hexes().flat_map(|hex| self.format_solids(hex))),
            format_list("barriers", tiles().flat_map(|id| self.format_barriers(id))),
            format_list("ladders", tiles().filter_map(|id| self.format_ladder(id))),
            format_list("starts", starts),
            format_list("squads", squads),
            map.climate.as_ref().map_or_default(|value| climate::format_climate(value, map.size())),
            format!("    hour: \"{start_time}\",\n"),
            fog.map_or_default(|fog| format!("    fog: {fog},\n")),
            format!("    objective: {},\n)\n", self.format_objective()),
        ]
        .concat()
    }

    fn format_ground(&self) -> String {
        if let Some(difference) = &self.difference {
            return format_list("edits", difference.format_edits().into_iter());
        }
        let legend = TerrainLegend::new(self.map, &self.legend_entries);
        let rows = format_list("rows", format_rows(self.map, &legend).into_iter());
        legend.format(self.map) + ROWS_COMMENT + &rows
    }

    fn format_objective(&self) -> String {
        let objective = &self.scenario.objective;
        let [ground, exit] = [&objective.capture_zone, &objective.exit]
            .map(|tiles| join_strings(tiles.iter().map(|&id| self.format_coord(id)), ", "));
        match objective.kind {
            ObjectiveKind::Rout => "Rout".to_owned(),
            kind if kind.has_exit() => format!("{kind}(ground: [{ground}], exit: [{exit}])"),
            kind => format!("{kind}([{ground}])"),
        }
    }

    fn format_floor(&self, id: TileId) -> Option<String> {
        let Tile { hex, height, thickness, water_depth, .. } = self.map[id];
        let thickness = thickness.filter(|_| self.find_original(id).is_none())?;
        let format_field = |field: &str, value: Height, default: Height| {
            if value == default {
                String::new()
            } else {
                format!(", {field}: {}", HeightInSteps(value))
            }
        };
        Some(format!(
            "(at: \"{},{}\", height: {}, terrain: {}{}{})",
            hex.col,
            hex.row,
            HeightInSteps(height),
            quote_string(&self.map.terrain_of(id).key),
            format_field("thickness", thickness, Tile::DEFAULT_THICKNESS),
            format_field("water", water_depth, Height::ZERO),
        ))
    }

    fn format_ramp(&self, id: TileId) -> Option<String> {
        let (up, rise) = self.get_changed_slope(id)?.to_ramp()?;
        Some(format!(
            "(at: {}, up: \"{up}\", rise: {})",
            self.format_coord(id),
            HeightInSteps(rise)
        ))
    }

    fn format_slope(&self, id: TileId) -> Option<String> {
        let slope = self.get_changed_slope(id).filter(|slope| slope.to_ramp().is_none())?;
        let [east, south] = [slope.east, slope.south].map(HeightInSteps);
        Some(format!("(at: {}, east: {east}, south: {south})", self.format_coord(id)))
    }

    fn format_solids(&self, hex: Hex) -> impl Iterator<Item = String> {
        let kept_count = self.difference.as_ref().map_or(0, |diff| diff.count_kept_solids(hex));
        self.map.solids(hex).iter().skip(kept_count).map(move |solid| {
            let edge = solid.edge.map_or_default(|edge| format!(", edge: \"{edge}\""));
            let [from, to] = [solid.bottom, solid.top].map(HeightInSteps);
            format!("(at: \"{},{}\"{edge}, from: {from}, to: {to})", hex.col, hex.row)
        })
    }

    fn format_barriers(&self, id: TileId) -> impl Iterator<Item = String> {
        let original = self.find_original(id);
        self.map.content().barriers.iter().filter_map(move |(barrier_id, barrier)| {
            let edges = self.map[id].blocked_edges().filter(|&(edge, other_id)| {
                other_id == barrier_id
                    && original.is_none_or(|tile| tile.barrier_at(edge) != Some(barrier_id))
            });
            let edges = join_strings(edges.map(|(edge, _)| edge.to_string()), " ");
            (!edges.is_empty()).then(|| {
                let at = self.format_coord(id);
                format!("(at: {at}, edges: \"{edges}\", kind: {})", quote_string(&barrier.key))
            })
        })
    }

    fn format_ladder(&self, id: TileId) -> Option<String> {
        let other = self.map[id].ladder()?;
        let is_in_source =
            self.difference.as_ref().is_some_and(|diff| diff.has_original_ladder(id));
        (!is_in_source && self.map.coord(id) < self.map.coord(other))
            .then(|| format!("(from: {}, to: {})", self.format_coord(id), self.format_coord(other)))
    }

    fn format_coord(&self, id: TileId) -> String {
        format!("\"{}\"", self.map.coord(id))
    }

    /// Returns the slope of tile `id`, unless a reader would infer it without an entry.
    fn get_changed_slope(&self, id: TileId) -> Option<Slope> {
        let implied = self.find_original(id).map_or(Slope::FLAT, |tile| tile.slope);
        Some(self.map[id].slope).filter(|&slope| slope != implied)
    }

    fn find_original(&self, id: TileId) -> Option<&'a Tile> {
        self.difference.as_ref()?.find_original(id)
    }
}

/// Pads each column to its widest cell.
fn format_rows(map: &Map, legend: &TerrainLegend) -> Vec<String> {
    let format_cell = |hex: Hex| match map.ground_tile(hex).map(|id| &map[id]) {
        Some(&Tile { height, terrain, water_depth, thickness: None, .. }) => {
            MapCell { height, terrain: legend.get_key(terrain), water_depth }.to_string()
        }
        _ => NO_GROUND_CELL.to_owned(),
    };
    let cells: Vec<_> = map.size().hexes().map(format_cell).collect();
    let column_count = map.size().columns() as usize;
    let mut widths = vec![0; column_count];
    for (index, cell) in cells.iter().enumerate() {
        widths[index % column_count] = cell.len().max(widths[index % column_count]);
    }
    let format_row = |row: &[String]| {
        let padded = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}"));
        format!("\"{}\"", join_strings(padded, " "))
    };
    cells.chunks(column_count).map(format_row).collect()
}
