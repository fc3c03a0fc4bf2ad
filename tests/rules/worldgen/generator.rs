//! The invariants of every generated battlefield.

use std::collections::BTreeSet;

use highground::{
    localization::Localize,
    simulation::{
        lint::lint_scenario,
        map::{MapSize, Scenario, Side, TileId},
        map_format::write_map,
        nav::{NavGraph, Passability, always_open},
        worldgen::{BattlefieldParams, Landform, Structure, generate_battlefield},
    },
};
use proptest::prelude::*;
use strum::VariantArray;

use crate::support::{random_map::create_proptest_config, scenario_builder::CONTENT};

fn generate_from_seed(seed: u64) -> Scenario {
    generate_battlefield(&CONTENT, BattlefieldParams::new(seed)).unwrap()
}

fn generate_with_landform(seed: u64, landform: Landform) -> Scenario {
    let params = BattlefieldParams { landform: Some(landform), ..BattlefieldParams::new(seed) };
    generate_battlefield(&CONTENT, params).unwrap()
}

/// Returns the path cost from each start position of `side` to the capture zone.
fn compute_costs_to_capture_zone(scenario: &Scenario, side: Side) -> Vec<i32> {
    let graph = NavGraph::for_standard_unit(&scenario.map);
    let compute_cost = |start| {
        let goals = scenario.objective.capture_zone.iter();
        goals.map(|&goal| graph.find_route(start, goal, always_open).unwrap().cost.0).min().unwrap()
    };
    scenario.starts_of(side).map(compute_cost).collect()
}

proptest! {
    #![proptest_config(create_proptest_config(120))]

    #[test]
    fn any_size_has_equal_path_costs_and_no_lint_warnings(
        seed: u64,
        columns in 12..40usize,
        rows in 8..30usize,
    ) {
        let size = MapSize::new(columns, rows).unwrap();
        let params = BattlefieldParams { size, ..BattlefieldParams::new(seed) };
        let scenario = generate_battlefield(&CONTENT, params).unwrap();
        prop_assert_eq!(lint_scenario(&scenario), []);

        let costs = compute_costs_to_capture_zone(&scenario, Side::ONE);
        prop_assert_eq!(costs.len(), CONTENT.default_squad.len());
        prop_assert_eq!(costs, compute_costs_to_capture_zone(&scenario, Side::TWO));
    }

    #[test]
    fn default_size_has_every_terrain_feature(seed: u64) {
        let map = generate_from_seed(seed).map;
        let graph = NavGraph::for_standard_unit(&map);
        let iter_walkable = || map.tile_ids().filter(|&id| graph.can_stand(id));
        let is_below_cliff = |id| {
            map.neighbor_tiles(id).any(|(_, neighbor)| map.height_difference(id, neighbor).0 > 2)
        };
        let fence = CONTENT.barriers.require_id("fence").ok();
        let heights: BTreeSet<_> = iter_walkable().map(|id| map[id].height).collect();


        prop_assert!(iter_walkable().any(|id| map.terrain_of(id).cover), "no cover");
        prop_assert!(iter_walkable().any(is_below_cliff), "no cliff");
        prop_assert!(iter_walkable().any(|id| map[id].barriers.contains(&fence)), "no fence");
        prop_assert!(heights.len() >= 5, "fewer than five heights: {heights:?}");
    }

    #[test]
    fn river_landform_has_bridge_with_underpass(seed: u64, index in 0..6usize) {
        let map = generate_with_landform(seed, Landform::VARIANTS[index]).map;
        let graph = NavGraph::for_standard_unit(&map);
        let iter_walkable = || map.tile_ids().filter(|&id| graph.can_stand(id));
        prop_assert!(iter_walkable().any(|id| map.coord(id).floor == 1), "no bridge");
        prop_assert!(iter_walkable().any(|id| map.ceiling_height(id).is_some()), "no underpass");
    }

    #[test]
    fn capture_zone_is_reachable_without_bridges(seed: u64) {
        let scenario = generate_from_seed(seed);
        let map = &scenario.map;
        let graph = NavGraph::for_standard_unit(map);
        let avoid_bridges = |id: TileId| match map.tiles_in_hex(map[id].hex).count() {
            1 => Passability::Open,
            _ => Passability::Blocked,
        };
        let capture_zone = &scenario.objective.capture_zone;
        for &goal in capture_zone.iter().filter(|&&id| map.coord(id).floor == 0) {
            for start in &scenario.starts {
                prop_assert!(graph.find_route(start.tile, goal, avoid_bridges).is_some());
            }
        }
    }
}

/// Also fails if a new version of `rand` samples differently, which would change every seed's map.
#[test]
fn seed_generates_same_map_on_every_platform() {
    let expected = include_str!("../../fixtures/seed-7.ron").replace("\r\n", "\n");
    assert_eq!(write_map(&generate_with_landform(7, Landform::Valley)), expected);
}

#[test]
fn seed_generates_same_upland_on_every_platform() {
    let expected = include_str!("../../fixtures/seed-7-crater.ron").replace("\r\n", "\n");
    assert_eq!(write_map(&generate_with_landform(7, Landform::Crater)), expected);
}

#[test]
fn size_below_minimum_is_rejected() {
    let create_params =
        |size: &str| BattlefieldParams { size: size.parse().unwrap(), ..BattlefieldParams::new(1) };
    for (params, expected) in [
        (create_params("11x8"), "a battlefield needs at least 12x8 hexes"),
        (
            BattlefieldParams { landform: Some(Landform::Peak), ..create_params("19x14") },
            "this landform needs at least 20x14 hexes",
        ),
        (
            BattlefieldParams { structure: Some(Structure::Fort), ..create_params("24x17") },
            "a structure needs at least 24x18 hexes",
        ),
    ] {
        let error = generate_battlefield(&CONTENT, params).unwrap_err();
        assert_eq!(error.to_string(), expected);
        assert_eq!(error.localize(), expected);
    }
}
