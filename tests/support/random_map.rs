//! Small random maps that use every map feature, for property tests.

use highground::simulation::map::{Edge, Scenario};
use proptest::test_runner::{Config, RngSeed};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::support::scenario_builder::ScenarioBuilder;

pub type TestRng = Xoshiro256PlusPlus;

pub fn create_rng(seed: u64) -> TestRng {
    TestRng::seed_from_u64(seed)
}

/// Uses a fixed seed, so that every run tests the same `case_count` cases.
pub fn create_proptest_config(case_count: u32) -> Config {
    Config {
        cases: case_count,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Generates holes, water, floors, ramps, barriers and ladders, on partly fractional heights.
pub fn generate_random_map(seed: u64) -> Scenario {
    let mut rng = create_rng(seed);
    let column_count = rng.random_range(4..20);
    let row_count = rng.random_range(4..10);
    let mut features = MapFeatures::default();
    let mut rows = Vec::new();
    for row in 0..row_count {
        let cells =
            (0..column_count).map(|col| features.generate_cell(&mut rng, &format!("{col},{row}")));
        rows.push(cells.collect::<String>());
    }
    let rows: Vec<_> = rows.iter().map(String::as_str).collect();
    ScenarioBuilder::from_rows(&rows).with_field(&features.format_fields()).scenario()
}

/// The entries of a map file's lists, as RON.
#[derive(Default)]
struct MapFeatures {
    floors: String,
    ramps: String,
    barriers: String,
    ladders: String,
}

impl MapFeatures {
    /// Returns the cell for the hex at `coord`, and adds that hex's features to the lists.
    fn generate_cell(&mut self, rng: &mut TestRng, coord: &str) -> String {
        if rng.random_ratio(1, 25) {
            return ". ".into();
        }
        let height = *[0.0, 1.0, 1.0, 1.5, 2.0, 2.0, 3.0, 4.3].choose(rng).unwrap();
        let mut top_coord = coord.to_owned();
        if rng.random_ratio(1, 6) {
            let floor_height = height + f64::from(rng.random_range(2..6));
            self.floors +=
                &format!(r#"(at: "{coord}", height: {floor_height}, terrain: "planks"),"#);
            top_coord += ",1";
            if rng.random_ratio(1, 3) {
                self.ladders += &format!(r#"(from: "{coord}", to: "{top_coord}"),"#);
            }
        }
        let edge = Edge::ALL.choose(rng).unwrap();
        if rng.random_ratio(1, 10) {
            let rise = rng.random_range(1..3);
            self.ramps += &format!(r#"(at: "{coord}", up: "{edge}", rise: {rise}),"#);
        } else if rng.random_ratio(1, 5) {
            let kind = ["fence", "wall"].choose(rng).unwrap();
            self.barriers += &format!(r#"(at: "{top_coord}", edges: "{edge}", kind: "{kind}"),"#);
        }
        let terrain = ["g", "g", "g", "g", "g", "g", "f", "h", "g~", "g~2"].choose(rng).unwrap();
        format!("{height}{terrain} ")
    }

    fn format_fields(&self) -> String {
        let Self { floors, ramps, barriers, ladders } = self;
        format!(
            "floors: [{floors}], ramps: [{ramps}], barriers: [{barriers}], ladders: [{ladders}]"
        )
    }
}
