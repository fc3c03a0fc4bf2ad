//! Builds small scenarios through the map file format.

use std::sync::{Arc, LazyLock};

use highground::{
    file_io::{FileError, SourceText},
    simulation::{
        content::{Content, ContentLayer},
        map::{Scenario, TileId},
        map_format,
        nav::{MoveError, NavConnection, NavGraph},
        worldgen::{self, BattlefieldParams},
    },
};

pub use super::battle_driver::BattleDriver;

pub const SOLDIER: &str = "soldier";
pub const ARCHER: &str = "archer";
pub const SHIELD_BEARER: &str = "shield-bearer";
/// A test-only unit type with a seven-hex footprint.
pub const GIANT: &str = "giant";
/// A test-only unit type with 10 health and no abilities.
pub const DUMMY: &str = "dummy";

const TEST_UNIT_TYPES: &str = r#"(version: 1, kinds: [
    (name: "giant", health: 40, movement: 4, speed: 160, abilities: [], models: [], price: None,
        gait: (tall: 4, climb: 4, drop: 5, wade: 2, footprint: Seven)),
    (name: "dummy", health: 10, movement: 4, speed: 100, abilities: [], models: [], price: None,
        gait: (tall: 2, climb: 2, drop: 3, wade: 1)),
])"#;

/// The built-in content, with [`GIANT`] and [`DUMMY`].
pub static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let units = Some(SourceText::new("giant.ron", TEST_UNIT_TYPES));
    let layer = ContentLayer { units, ..ContentLayer::default() };
    Arc::new(Content::load_built_in().unwrap().with_layer(layer).unwrap())
});

pub fn parse_scenario(text: &str) -> Result<Scenario, FileError> {
    map_format::read_map(&SourceText::new("scene.ron", text), &CONTENT)
}

pub fn generate_scenario(seed: u64) -> Scenario {
    worldgen::generate_battlefield(&CONTENT, BattlefieldParams::new(seed)).unwrap()
}

pub fn require_tile(scenario: &Scenario, coord: &str) -> TileId {
    scenario.map.require_tile(coord.parse().unwrap()).unwrap()
}

/// Cells use the map file's syntax, with `g` for grass, `f` for forest and `h` for a house:
/// `2g` is grass 2 steps high, `0g~2` is under 2 steps of water, and `.` has no tile.
#[derive(Clone)]
pub struct ScenarioBuilder {
    rows: Vec<String>,
    extra_fields: String,
    units: Vec<UnitPlacement>,
}

#[derive(Clone)]
struct UnitPlacement {
    side: u8,
    unit_type: String,
    coord: String,
}

impl ScenarioBuilder {
    pub fn from_rows(rows: &[&str]) -> Self {
        let rows = rows.iter().map(|&row| row.to_owned()).collect();
        Self { rows, extra_fields: String::new(), units: Vec::new() }
    }

    /// One column from north to south, with the coordinates `0,0`, `0,1` and so on.
    pub fn from_column(cells: &str) -> Self {
        Self::from_rows(&cells.split_whitespace().collect::<Vec<_>>())
    }

    /// Grass at height 0.
    pub fn flat(column_count: usize, row_count: usize) -> Self {
        Self::from_rows(&vec!["0g ".repeat(column_count).as_str(); row_count])
    }

    /// Adds a RON field, such as `fog: true`, to the map file.
    pub fn with_field(mut self, field: &str) -> Self {
        self.extra_fields += &format!("{field},\n");
        self
    }

    pub fn at_night(self) -> Self {
        self.with_field(r#"hour: "23:00""#)
    }

    /// Adds a unit to side 1. The first ally has the first turn.
    pub fn add_ally(mut self, unit_type: &str, coord: &str) -> Self {
        self.units.push(UnitPlacement::new(1, unit_type, coord));
        self
    }

    /// Adds a unit to side 2.
    pub fn add_enemy(mut self, unit_type: &str, coord: &str) -> Self {
        self.units.push(UnitPlacement::new(2, unit_type, coord));
        self
    }

    /// Adds a unit to the front of side 2, so that its id is `ENEMY`.
    pub fn prepend_enemy(mut self, unit_type: &str, coord: &str) -> Self {
        self.units.insert(0, UnitPlacement::new(2, unit_type, coord));
        self
    }

    pub fn scenario(&self) -> Scenario {
        let Self { rows, extra_fields, units } = self;
        let mut starts = String::new();
        for UnitPlacement { side, coord, .. } in units {
            starts += &format!("(side: {side}, at: {coord:?}),");
        }
        let mut squads = String::new();
        for side in [1, 2] {
            let unit_types: Vec<_> =
                units.iter().filter(|unit| unit.side == side).map(|unit| &unit.unit_type).collect();
            if !unit_types.is_empty() {
                squads += &format!("(side: {side}, units: {unit_types:?}),");
            }
        }
        let text = format!(
            r#"(version: 1, legend: {{"g": "grass", "f": "forest", "h": "house"}}, rows: {rows:?},
                {extra_fields} starts: [{starts}], squads: [{squads}])"#
        );
        parse_scenario(&text).unwrap()
    }

    /// Returns the standard unit's cost for one step across an edge or along a ladder.
    pub fn evaluate_step(&self, from: &str, to: &str) -> Result<i32, MoveError> {
        let scenario = self.scenario();
        let map = &scenario.map;
        let from = require_tile(&scenario, from);
        let to = require_tile(&scenario, to);
        let edge = map[from].hex.edge_to(map[to].hex);
        let connection = edge.map_or(NavConnection::Ladder, NavConnection::Edge);
        let step = NavGraph::for_standard_unit(map).evaluate_move(from, connection, to)?;
        Ok(step.cost.0)
    }

    pub fn build(&self) -> BattleDriver {
        BattleDriver::from_scenario(self.scenario())
    }
}

impl UnitPlacement {
    fn new(side: u8, unit_type: &str, coord: &str) -> Self {
        Self { side, unit_type: unit_type.to_owned(), coord: coord.to_owned() }
    }
}
