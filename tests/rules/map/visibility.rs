//! Lines of sight.

use highground::simulation::{
    content::Steps,
    map::{Map, TileId},
    visibility::Viewpoint,
};
use proptest::prelude::*;

use crate::{
    support::random_map::{create_proptest_config, generate_random_map},
    support::scenario_builder::*,
};

fn has_line_of_sight(map: &Map, from: TileId, to: TileId) -> bool {
    Viewpoint::new(map, from, Steps(2)).has_line_of_sight(map, Viewpoint::new(map, to, Steps(2)))
}

fn is_clear(builder: ScenarioBuilder, from: &str, to: &str) -> bool {
    let scenario = builder.scenario();
    has_line_of_sight(&scenario.map, require_tile(&scenario, from), require_tile(&scenario, to))
}

#[test]
fn a_wall_blocks_and_a_fence_does_not() {
    let is_clear_across = |kind| {
        let barrier = format!(r#"barriers: [(at: "0,1", edges: "S", kind: "{kind}")]"#);
        is_clear(ScenarioBuilder::flat(1, 4).with_field(&barrier), "0,0", "0,3")
    };
    assert_eq!(["wall", "fence"].map(is_clear_across), [false, true]);
}

#[test]
fn a_deck_hides_what_is_under_it_but_a_line_passes_below_it() {
    let bridge = ScenarioBuilder::flat(1, 3)
        .with_field(r#"floors: [(at: "0,1", height: 4, terrain: "planks")]"#);
    assert!(!is_clear(bridge.clone(), "0,1,1", "0,1"));
    assert!(is_clear(bridge, "0,0", "0,2"));
}

#[test]
fn a_line_along_an_edge_needs_only_one_open_side() {
    let is_clear_between = |north, south| {
        is_clear(
            ScenarioBuilder::from_rows(&[&format!("0g {north} 0g"), &format!("0g {south} 0g")]),
            "0,1",
            "2,1",
        )
    };
    assert_eq!(
        [is_clear_between("5g", "0g"), is_clear_between("0g", "5g"), is_clear_between("5g", "5g")],
        [true, true, false]
    );
}

proptest! {
    #![proptest_config(create_proptest_config(12))]

    #[test]
    fn sight_is_symmetric(seed: u64) {
        let map = generate_random_map(seed).map;
        for (a, b) in map.tile_ids().flat_map(|a| map.tile_ids().map(move |b| (a, b))) {
            prop_assert_eq!(has_line_of_sight(&map, a, b), has_line_of_sight(&map, b, a));
        }
    }
}

proptest! {
    #![proptest_config(create_proptest_config(40))]

    #[test]
    fn field_of_view_matches_line_of_sight(seed: u64, range in 0..20u32) {
        let map = generate_random_map(seed).map;
        let unit_height = Steps(2);
        for from in map.tile_ids().step_by(5) {
            let viewpoint = Viewpoint::new(&map, from, unit_height);
            let visible_tiles = map.tiles_within(map[from].hex, range).filter(|&to| {
                viewpoint.has_line_of_sight(&map, Viewpoint::new(&map, to, unit_height))
            });
            let mut expected: Vec<_> = visible_tiles.collect();
            let mut actual = viewpoint.compute_field_of_view(&map, range, unit_height);
            expected.sort();
            actual.sort();
            prop_assert_eq!(actual, expected);
        }
    }
}
