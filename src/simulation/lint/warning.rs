//! Warnings about a map: typed ones from the linter, and text from importers.

use std::fmt;

use crate::{
    file_io::to_printable,
    simulation::{
        map::{Map, Side, TileCoord, TileId},
        nav::MoveError,
    },
};

const MAX_WARNINGS_PER_CHECK: usize = 8;

/// A finding of [`super::lint_scenario`]. `localization::map` converts it to a [`MapWarning`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LintWarning {
    pub coord: Option<TileCoord>,
    pub kind: LintKind,
}

/// `origin_side` owns the first walkable start, from which connectivity is checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LintKind {
    TooFewSides,
    Unwalkable {
        role: TileRole,
        error: MoveError,
    },
    SteepSlope,
    StartCannotReachOrigin {
        side: Side,
        origin_side: Side,
    },
    UnreachableStart {
        side: Side,
        origin_side: Side,
    },
    UnreachableCaptureZone {
        origin_side: Side,
    },
    UnreachableExit {
        origin_side: Side,
    },
    /// A region that units can enter but not leave.
    Pit {
        tile_count: usize,
    },
    /// A region that units cannot enter.
    Island {
        tile_count: usize,
        origin_side: Side,
    },
    /// Stands for `count` further findings of the preceding check.
    Omitted {
        count: usize,
    },
    /// A diagnostic about a content file.
    Content(String),
}

/// What a scenario uses a tile for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileRole {
    Start,
    CaptureZone,
    Exit,
}

/// A warning as text, such as a diagnostic of an importer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapWarning {
    pub coord: Option<TileCoord>,
    pub message: String,
}

impl LintWarning {
    pub(super) fn without_coord(kind: LintKind) -> Self {
        Self { coord: None, kind }
    }
}

impl MapWarning {
    pub fn without_coord(message: impl Into<String>) -> Self {
        Self { coord: None, message: message.into() }
    }

    pub(super) fn from_omitted_count(count: usize) -> Self {
        Self::without_coord(format!("and {count} more like the last"))
    }
}

impl fmt::Display for MapWarning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let message = to_printable(&self.message);
        match self.coord {
            Some(coord) => write!(f, "{coord}: {message}"),
            None => write!(f, "{message}"),
        }
    }
}

/// Converts the first few `findings` of one check to warnings, followed by a count of the rest.
pub fn collect_warnings(
    map: &Map,
    findings: impl Iterator<Item = (TileId, String)>,
) -> Vec<MapWarning> {
    let warnings =
        findings.map(|(tile, message)| MapWarning { coord: Some(map.coord(tile)), message });
    truncate_warnings(warnings, MapWarning::from_omitted_count)
}

/// Keeps the first few `warnings`, and replaces the rest with `summarize(omitted_count)`.
pub(super) fn truncate_warnings<T>(
    mut warnings: impl Iterator<Item = T>,
    summarize: impl FnOnce(usize) -> T,
) -> Vec<T> {
    let mut listed: Vec<_> = warnings.by_ref().take(MAX_WARNINGS_PER_CHECK).collect();
    if let omitted_count @ 1.. = warnings.count() {
        listed.push(summarize(omitted_count));
    }
    listed
}
