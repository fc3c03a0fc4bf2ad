//! The reports of the `map` subcommands. `Serialize` is the JSON output, and `Display` the text.

use std::{
    fmt::{self, Display},
    path::Path,
};

use serde::Serialize;

use crate::{
    file_io::to_printable,
    import::LoadedMap,
    localization::map::list_lint_warnings,
    simulation::{
        ai::AiLevel,
        lint::MapWarning,
        map::{Map, Scenario, TileCoord},
        nav::{NavGraph, Route},
        skirmish::SkirmishSetup,
    },
};

#[derive(Serialize)]
pub(super) struct MapListReport {
    pub maps: Vec<&'static str>,
}

impl Display for MapListReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_lines(f, "", &self.maps)
    }
}

#[derive(Serialize)]
pub(super) struct GeneratedMapReport {
    pub file: String,
    pub name: String,
    pub seed: u64,
}

impl Display for GeneratedMapReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Wrote {}: {}, from seed {}", to_printable(&self.file), self.name, self.seed)
    }
}

#[derive(Serialize)]
pub(super) struct WrittenFileReport {
    file: String,
    warnings: Vec<String>,
}

impl WrittenFileReport {
    pub fn new(path: &Path, warnings: &[MapWarning]) -> Self {
        Self {
            file: path.display().to_string(),
            warnings: warnings.iter().map(ToString::to_string).collect(),
        }
    }
}

impl Display for WrittenFileReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Wrote {}", to_printable(&self.file))?;
        write_lines(f, "warning: ", &self.warnings)
    }
}

#[derive(Serialize)]
pub(super) struct MapCheckReport<'a> {
    name: &'a str,
    columns: i32,
    rows: i32,
    tiles: usize,
    walkable: usize,
    sides: usize,
    warnings: Vec<String>,
    notes: Vec<String>,
}

impl<'a> MapCheckReport<'a> {
    pub fn new(loaded: &'a LoadedMap) -> Self {
        let LoadedMap { scenario, warnings, notes, .. } = loaded;
        let map = &scenario.map;
        let graph = NavGraph::for_standard_unit(map);
        let lint_warnings = list_lint_warnings(scenario);
        Self {
            name: &scenario.name,
            columns: map.size().columns(),
            rows: map.size().rows(),
            tiles: map.tile_ids().len(),
            walkable: map.tile_ids().filter(|&id| graph.can_stand(id)).count(),
            sides: scenario.sides().len(),
            warnings: warnings.iter().chain(&lint_warnings).map(ToString::to_string).collect(),
            notes: notes
                .iter()
                .map(ToString::to_string)
                .chain(describe_automatic_starts(scenario))
                .collect(),
        }
    }
}

/// Describes where battles deploy by default, if that is not on the starts of `scenario`.
fn describe_automatic_starts(scenario: &Scenario) -> Option<String> {
    let setup = SkirmishSetup::from_scenario(scenario, AiLevel::Normal);
    if !setup.has_start_choice(scenario) {
        return None;
    }
    let starts = setup.build_scenario(scenario).starts;
    let coords: Vec<_> =
        starts.iter().map(|start| scenario.map.coord(start.tile).to_string()).collect();
    Some(format!(
        "the starts are far apart, cramped or not connected, so by default battles deploy at {}; \
         `--starts map` uses the map's own",
        coords.join(" and ")
    ))
}

impl Display for MapCheckReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, columns, rows, tiles, walkable, sides, warnings, notes } = self;
        let name = to_printable(name);
        writeln!(f, "{name}: {columns}x{rows}, {tiles} tiles, {walkable} walkable, {sides} sides")?;
        write_lines(f, "note: ", notes)?;
        if warnings.is_empty() {
            writeln!(f, "Nothing looks wrong.")?;
        }
        write_lines(f, "warning: ", warnings)
    }
}

#[derive(Serialize)]
pub(super) struct PathReport {
    /// `None` if there is no path.
    cost: Option<i32>,
    path: Vec<TileCoord>,
}

impl PathReport {
    pub fn new(map: &Map, route: Option<&Route>) -> Self {
        let Some(route) = route else { return Self { cost: None, path: Vec::new() } };
        let path = route.tiles().iter().map(|&id| map.coord(id)).collect();
        Self { cost: Some(route.cost.0), path }
    }
}

impl Display for PathReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(cost) = self.cost else { return Ok(()) };
        write!(f, "cost {cost}:")?;
        for coord in &self.path {
            write!(f, " {coord}")?;
        }
        writeln!(f)
    }
}

#[derive(Serialize)]
pub(super) struct VisibleTilesReport {
    pub visible: Vec<TileCoord>,
}

impl Display for VisibleTilesReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_lines(f, "", &self.visible)
    }
}

fn write_lines(f: &mut fmt::Formatter, prefix: &str, lines: &[impl Display]) -> fmt::Result {
    lines.iter().try_for_each(|line| writeln!(f, "{prefix}{line}"))
}
