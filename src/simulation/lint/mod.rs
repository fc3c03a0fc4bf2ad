//! Finds likely mistakes in a map, using the same pathfinding as a battle.

pub mod content;
mod warning;

use std::cmp::Reverse;

pub use warning::{LintKind, LintWarning, MapWarning, TileRole, collect_warnings};

use crate::simulation::{
    content::BreakPower,
    map::{Scenario, TileId},
    nav::NavGraph,
};

/// Lints `scenario` for the standard unit type.
///
/// Doors, fences and gates count as passable, and so does anything else that a squad can break. For
/// a world, which is expected to have islands and pits, only the content is linted.
pub fn lint_scenario(scenario: &Scenario) -> Vec<LintWarning> {
    let mut warnings = Vec::new();
    if !scenario.map.is_world() {
        let mut linter = MapLinter::new(scenario);
        linter.check_side_count();
        linter.check_walkability();
        linter.check_connectivity();
        warnings = linter.warnings;
    }
    for warning in content::lint_content(scenario.map.content()) {
        warnings.push(LintWarning::without_coord(LintKind::Content(warning.message)));
    }
    warnings
}

struct MapLinter<'a> {
    scenario: &'a Scenario,
    /// Determines where a unit can stand.
    nav_graph: NavGraph<'a>,
    /// Also passes through breakable obstacles. Determines which tiles are connected.
    breaking_graph: NavGraph<'a>,
    warnings: Vec<LintWarning>,
}

impl<'a> MapLinter<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        let nav_graph = NavGraph::for_standard_unit(&scenario.map);
        let break_power = scenario
            .participating_sides()
            .into_iter()
            .map(|side| BreakPower::from_squad(scenario.map.content(), scenario.squad_of(side)))
            .fold(BreakPower::Flimsy, Ord::max);
        let breaking_graph = nav_graph.with_break_power(break_power);
        Self { scenario, nav_graph, breaking_graph, warnings: Vec::new() }
    }

    fn check_side_count(&mut self) {
        if self.scenario.sides().len() < 2 {
            self.warnings.push(LintWarning::without_coord(LintKind::TooFewSides));
        }
    }

    fn check_walkability(&mut self) {
        let Scenario { map, starts, objective, .. } = self.scenario;
        self.report_unwalkable(TileRole::Start, starts.iter().map(|start| start.tile));
        self.report_unwalkable(TileRole::CaptureZone, objective.capture_zone.iter().copied());
        self.report_unwalkable(TileRole::Exit, objective.exit.iter().copied());
        let steep_tiles = map.tile_ids().filter(|&tile| map[tile].slope.is_too_steep());
        self.report_warnings(steep_tiles.map(|tile| (tile, LintKind::SteepSlope)));
    }

    /// Checks connectivity to and from the first walkable start.
    fn check_connectivity(&mut self) {
        let Scenario { starts, objective, .. } = self.scenario;
        let nav_graph = self.nav_graph;
        let starts = starts.iter().filter(|start| nav_graph.can_stand(start.tile));
        let Some(origin) = starts.clone().next() else { return };
        let origin_side = origin.side;
        let reachable = self.breaking_graph.find_reachable_from(origin.tile);
        let reaching_origin = self.breaking_graph.find_tiles_reaching(origin.tile);

        self.report_warnings(starts.filter_map(|start| {
            let side = start.side;
            if !reaching_origin.contains(start.tile) {
                Some((start.tile, LintKind::StartCannotReachOrigin { side, origin_side }))
            } else if !reachable.contains(start.tile) {
                Some((start.tile, LintKind::UnreachableStart { side, origin_side }))
            } else {
                None
            }
        }));
        for (tiles, kind) in [
            (&objective.capture_zone, LintKind::UnreachableCaptureZone { origin_side }),
            (&objective.exit, LintKind::UnreachableExit { origin_side }),
        ] {
            let unreachable = tiles
                .iter()
                .filter(|&&tile| nav_graph.can_stand(tile) && !reachable.contains(tile));
            self.report_warnings(unreachable.map(|&tile| (tile, kind.clone())));
        }
        self.report_regions(
            |tile| reachable.contains(tile) && !reaching_origin.contains(tile),
            |tile_count| LintKind::Pit { tile_count },
        );
        self.report_regions(
            |tile| !reachable.contains(tile),
            |tile_count| LintKind::Island { tile_count, origin_side },
        );
    }

    fn report_unwalkable(&mut self, role: TileRole, tiles: impl Iterator<Item = TileId>) {
        let nav_graph = self.nav_graph;
        self.report_warnings(tiles.filter_map(|tile| {
            let error = nav_graph.entry_cost(tile).err()?;
            Some((tile, LintKind::Unwalkable { role, error }))
        }));
    }

    /// Reports the connected regions of tiles that satisfy `is_included`, largest first.
    /// `create_kind` gets a region's number of walkable tiles.
    fn report_regions(
        &mut self,
        is_included: impl Fn(TileId) -> bool,
        create_kind: impl Fn(usize) -> LintKind,
    ) {
        let mut regions = self.breaking_graph.find_regions(is_included);
        for region in &mut regions {
            region.retain(|&tile| self.nav_graph.can_stand(tile));
        }
        regions.sort_by_key(|region| Reverse(region.len()));
        self.report_warnings(
            regions.iter().filter_map(|region| Some((*region.first()?, create_kind(region.len())))),
        );
    }

    fn report_warnings(&mut self, findings: impl Iterator<Item = (TileId, LintKind)>) {
        let map = &self.scenario.map;
        let warnings =
            findings.map(|(tile, kind)| LintWarning { coord: Some(map.coord(tile)), kind });
        self.warnings.extend(warning::truncate_warnings(warnings, |count| {
            LintWarning::without_coord(LintKind::Omitted { count })
        }));
    }
}
