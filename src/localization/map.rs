//! Map properties, edit errors and lint warnings.

use super::{Localize, skirmish::format_move_error};
use crate::{
    simulation::{
        content::Content,
        lint::{LintKind, MapWarning, TileRole, lint_scenario},
        map::{Celsius, Edge, Map, MapEditError, Rainfall, Scenario, Season},
    },
    tr,
};

/// Lints `scenario`, and returns the warnings as text.
pub fn list_lint_warnings(scenario: &Scenario) -> Vec<MapWarning> {
    lint_scenario(scenario)
        .into_iter()
        .map(|warning| MapWarning {
            coord: warning.coord,
            message: format_lint_kind(warning.kind, scenario.map.content()),
        })
        .collect()
}

fn format_lint_kind(kind: LintKind, content: &Content) -> String {
    match kind {
        LintKind::TooFewSides => tr!("map-lint-too-few-sides"),
        LintKind::Unwalkable { role, error } => {
            let reason = format_move_error(error, content);
            match role {
                TileRole::Start => tr!("map-lint-unwalkable-start", reason = reason),
                TileRole::CaptureZone => tr!("map-lint-unwalkable-capture-zone", reason = reason),
                TileRole::Exit => tr!("map-lint-unwalkable-exit", reason = reason),
            }
        }
        LintKind::SteepSlope => tr!("map-lint-steep-slope"),
        LintKind::StartCannotReachOrigin { side, origin_side } => {
            tr!("map-lint-start-cannot-reach", side = side.0.get(), origin = origin_side.0.get())
        }
        LintKind::UnreachableStart { side, origin_side } => {
            tr!("map-lint-unreachable-start", side = side.0.get(), origin = origin_side.0.get())
        }
        LintKind::UnreachableCaptureZone { origin_side } => {
            tr!("map-lint-unreachable-capture-zone", origin = origin_side.0.get())
        }
        LintKind::UnreachableExit { origin_side } => {
            tr!("map-lint-unreachable-exit", origin = origin_side.0.get())
        }
        LintKind::Pit { tile_count } => tr!("map-lint-pit", count = tile_count),
        LintKind::Island { tile_count, origin_side } => {
            tr!("map-lint-island", count = tile_count, origin = origin_side.0.get())
        }
        LintKind::Omitted { count } => tr!("map-lint-omitted", count = count),
        LintKind::Content(message) => message,
    }
}

impl Localize for Season {
    fn localize(&self) -> String {
        match self {
            Self::Spring => tr!("map-season-spring"),
            Self::Summer => tr!("map-season-summer"),
            Self::Autumn => tr!("map-season-autumn"),
            Self::Winter => tr!("map-season-winter"),
        }
    }
}

impl Localize for Celsius {
    fn localize(&self) -> String {
        tr!("map-temperature", degrees = self.0)
    }
}

impl Localize for Rainfall {
    fn localize(&self) -> String {
        tr!("map-rainfall", centimeters = self.0)
    }
}

impl Localize for Edge {
    fn localize(&self) -> String {
        match self {
            Self::N => tr!("map-edge-north"),
            Self::NE => tr!("map-edge-northeast"),
            Self::SE => tr!("map-edge-southeast"),
            Self::S => tr!("map-edge-south"),
            Self::SW => tr!("map-edge-southwest"),
            Self::NW => tr!("map-edge-northwest"),
        }
    }
}

impl Localize for MapEditError {
    fn localize(&self) -> String {
        match self {
            Self::OffMap => tr!("map-error-off-map"),
            Self::TooManyFloors => tr!("map-error-too-many-floors", limit = Map::MAX_FLOORS),
            Self::Overlaps => tr!("map-error-overlaps"),
            Self::LadderTooLong => tr!("map-error-ladder-too-long"),
            Self::SecondLadder => tr!("map-error-second-ladder"),
        }
    }
}
