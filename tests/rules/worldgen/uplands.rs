//! The height, the ledges and the variety of generated battlefields.

use highground::simulation::{
    content::Steps,
    lint::lint_scenario,
    map::{Map, MapSize, Scenario, Side, TileId},
    nav::NavGraph,
    worldgen::{BattlefieldParams, Landform, generate_battlefield},
};
use rayon::prelude::*;

use crate::support::scenario_builder::{CONTENT, generate_scenario};

const UPLANDS: [Landform; 8] = [
    Landform::Mesa,
    Landform::Terraces,
    Landform::Switchbacks,
    Landform::Crater,
    Landform::SeaStacks,
    Landform::Dam,
    Landform::CliffTown,
    Landform::TwinPeaks,
];

/// Calls `check_scenario` for several seeds of each upland, with the parameters from `create_params`.
fn check_uplands(
    create_params: impl Fn(u64) -> BattlefieldParams + Sync,
    check_scenario: impl Fn(&Scenario, BattlefieldParams) + Sync,
) {
    UPLANDS.into_par_iter().for_each(|landform| {
        for seed in 0..12 {
            let params = BattlefieldParams { landform: Some(landform), ..create_params(seed) };
            check_scenario(&generate_battlefield(&CONTENT, params).unwrap(), params);
        }
    });
}

fn generate_default_scenarios() -> Vec<Scenario> {
    (1..=60u64).into_par_iter().map(generate_scenario).collect()
}

/// Returns the walkable tiles that are nearer to each side's first start than the other side's is.
fn list_tiles_between_starts(scenario: &Scenario) -> Vec<TileId> {
    let map = &scenario.map;
    let graph = NavGraph::for_standard_unit(map);
    let starts =
        [Side::ONE, Side::TWO].map(|side| map[scenario.starts_of(side).next().unwrap()].hex);
    let separation = starts[0].distance(starts[1]);
    let is_between =
        |id: TileId| starts.iter().all(|start| start.distance(map[id].hex) < separation);
    map.tile_ids().filter(|&id| graph.can_stand(id) && is_between(id)).collect()
}

fn is_above_drop(map: &Map, id: TileId) -> bool {
    map[id]
        .hex
        .neighbors()
        .filter_map(|(_, hex)| map.top_tile(hex))
        .any(|neighbor| map[id].height - map[neighbor].surface_height() >= Steps(3).to_height())
}

fn compute_height_correlation(first: &Map, second: &Map) -> f64 {
    let [first, second] = [first, second].map(|map| -> Vec<f64> {
        let get_height = |hex| f64::from(map[map.ground_tile(hex).unwrap()].height.to_steps().0);
        let heights: Vec<_> = map.size().hexes().map(get_height).collect();
        let mean = heights.iter().sum::<f64>() / heights.len() as f64;
        heights.iter().map(|height| height - mean).collect()
    });
    let compute_dot =
        |left: &[f64], right: &[f64]| -> f64 { left.iter().zip(right).map(|(a, b)| a * b).sum() };
    compute_dot(&first, &second)
        / (compute_dot(&first, &first) * compute_dot(&second, &second)).sqrt()
}

/// Returns the intersection over the union of the hexes with water, or 0 if there are none.
fn compute_water_overlap(first: &Map, second: &Map) -> f64 {
    let count_hexes = |min_wet_maps| {
        let count_wet_maps = |hex| {
            [first, second]
                .into_iter()
                .filter(|map| map[map.ground_tile(hex).unwrap()].is_wet())
                .count()
        };
        first.size().hexes().filter(|&hex| count_wet_maps(hex) >= min_wet_maps).count()
    };
    count_hexes(2) as f64 / count_hexes(1).max(1) as f64
}

#[test]
fn quarter_of_tiles_between_starts_are_above_drop_of_three_steps() {
    let mut tile_count = 0;
    let mut ledge_count = 0;
    for scenario in generate_default_scenarios() {
        let tiles = list_tiles_between_starts(&scenario);
        tile_count += tiles.len();
        ledge_count += tiles.iter().filter(|&&id| is_above_drop(&scenario.map, id)).count();
    }
    assert!(ledge_count * 4 >= tile_count, "{ledge_count} of {tile_count}");
}

#[test]
fn at_most_quarter_of_maps_have_near_twin() {
    let maps: Vec<_> =
        generate_default_scenarios().into_iter().map(|scenario| scenario.map).collect();
    let has_twin = |map: &&Map| {
        maps.iter().filter(|other| other.seed != map.seed).any(|other| {
            compute_height_correlation(map, other) > 0.8 || compute_water_overlap(map, other) > 0.7
        })
    };
    let twin_count = maps.iter().filter(has_twin).count();
    assert!(twin_count * 4 <= maps.len(), "{twin_count} of {}", maps.len());
}

#[test]
fn capture_zone_of_upland_is_above_starts() {
    check_uplands(BattlefieldParams::new, |scenario, params| {
        let goal = scenario.objective.capture_zone[0];
        for start in &scenario.starts {
            assert!(scenario.map.height_difference(start.tile, goal) > Steps(0), "{params:?}");
        }
    });
}

#[test]
fn starts_of_upland_are_within_two_moves_of_capture_zone() {
    check_uplands(BattlefieldParams::new, |scenario, params| {
        let graph = NavGraph::for_standard_unit(&scenario.map);
        let start = scenario.starts[0].tile;
        let mut search = graph.search_backward_from(&scenario.objective.capture_zone);
        let cost = search.find(|reached| reached.tile == start).unwrap().cost;
        assert!(cost.0 <= 8, "{cost:?} with {params:?}");
    });
}

#[test]
fn water_of_upland_is_not_above_adjacent_surface() {
    check_uplands(BattlefieldParams::new, |Scenario { map, .. }, params| {
        for id in map.tile_ids().filter(|&id| map[id].is_wet()) {
            for (_, neighbor) in map.neighbor_tiles(id) {
                assert!(map[id].surface_height() <= map[neighbor].surface_height(), "{params:?}");
            }
        }
    });
}

#[test]
fn flooded_upland_of_minimum_size_has_no_lint_warnings() {
    let size = MapSize::new(20, 14).unwrap();
    let create_params =
        |seed| BattlefieldParams { size, is_flooded: true, ..BattlefieldParams::new(seed) };
    check_uplands(create_params, |scenario, params| {
        assert_eq!(lint_scenario(scenario), [], "{params:?}")
    });
}
