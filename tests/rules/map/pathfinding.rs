//! Compares the searches with a reference Dijkstra that shares only the graph's edges with them.

use std::collections::{BTreeMap, BTreeSet};

use highground::simulation::{
    content::{Cost, Height},
    map::{Edge, MapChange, TileId},
    nav::{NavGraph, always_open},
};
use proptest::prelude::*;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::{
    support::random_map::{create_proptest_config, create_rng, generate_random_map},
    support::scenario_builder::{CONTENT, generate_scenario},
};

fn run_reference_dijkstra(graph: NavGraph, from: TileId) -> BTreeMap<TileId, Cost> {
    let mut costs = BTreeMap::new();
    let mut queue = BTreeSet::from([(Cost(0), from)]);
    while let Some((cost, tile)) = queue.pop_first() {
        if *costs.entry(tile).or_insert(cost) == cost {
            let successors = graph.moves_from(tile).filter(|step| !costs.contains_key(&step.to));
            queue.extend(successors.map(|step| (cost + step.cost, step.to)));
        }
    }
    costs
}

proptest! {
    #![proptest_config(create_proptest_config(48))]

    #[test]
    fn a_star_and_search_match_reference_dijkstra(seed: u64, is_random_map: bool) {
        let map = if is_random_map { generate_random_map(seed) } else { generate_scenario(seed) }.map;
        let graph = NavGraph::for_standard_unit(&map);
        let from =
            map.tile_ids().filter(|&id| graph.can_stand(id)).choose(&mut create_rng(seed)).unwrap();
        let costs = run_reference_dijkstra(graph, from);
        let searched_costs: BTreeMap<_, _> = graph
            .search_from(from, &always_open)
            .map(|reached| (reached.tile, reached.cost))
            .collect();
        prop_assert_eq!(&searched_costs, &costs);
        for to in map.tile_ids() {
            let route = graph.find_route(from, to, always_open);
            prop_assert_eq!(route.as_ref().map(|route| route.cost), costs.get(&to).copied());
            let Some(route) = route else { continue };
            let cost = |pair: &[TileId]| {
                graph
                    .moves_from(pair[0])
                    .filter(|step| step.to == pair[1])
                    .map(|step| step.cost)
                    .min()
            };
            prop_assert_eq!(
                route.tiles().windows(2).map(cost).sum::<Option<Cost>>(),
                Some(route.cost)
            );
            prop_assert_eq!((route.tiles()[0], route.destination()), (from, to));
        }
    }

    #[test]
    fn searching_backward_gives_the_costs_of_searching_forward(seed: u64) {
        let map = generate_random_map(seed).map;
        let graph = NavGraph::for_standard_unit(&map);
        let goal =
            map.tile_ids().filter(|&id| graph.can_stand(id)).choose(&mut create_rng(seed)).unwrap();
        let backward: BTreeMap<_, _> = graph
            .search_backward_from(&[goal])
            .map(|reached| (reached.tile, reached.cost))
            .collect();
        for from in map.tile_ids() {
            prop_assert_eq!(
                backward.get(&from).copied(),
                graph.find_route(from, goal, always_open).map(|reached| reached.cost)
            );
        }
    }
}

/// The cost from `from` to every tile, computed without the link cache.
fn compute_uncached_costs(graph: NavGraph, from: TileId) -> BTreeMap<TileId, Cost> {
    let successors = |&tile: &TileId| graph.moves_from(tile).map(|step| (step.to, step.cost));
    pathfinding::prelude::dijkstra_reach(&from, successors)
        .map(|item| (item.node, item.total_cost))
        .collect()
}

proptest! {
    #![proptest_config(create_proptest_config(200))]

    #[test]
    fn cached_links_and_landmarks_give_optimal_routes_after_map_changes(
        seed: u64,
        unit_type_index in 0..18usize
    ) {
        let mut map = generate_random_map(seed).map;
        let mut rng = create_rng(seed);
        let movement_profile =
            CONTENT.unit_types.iter().nth(unit_type_index).unwrap().1.movement_profile;
        let original_map = map.clone();
        let planks = CONTENT.terrains.require_id("planks").unwrap();
        for round in 0..8 {
            for map in [&map, &original_map] {
                let graph = NavGraph::new(map, movement_profile);
                let tiles: Vec<_> =
                    map.tile_ids().filter(|&tile| map.contains_tile(tile)).collect();
                graph.precompute_landmarks();
                let from = *tiles.choose(&mut rng).unwrap();
                let costs = compute_uncached_costs(graph, from);
                for &to in tiles.iter().filter(|&&to| graph.can_stand(to)) {
                    prop_assert_eq!(
                        graph.find_route(from, to, always_open).map(|route| route.cost),
                        costs.get(&to).copied()
                    );
                }
                let costs_within_budget: BTreeMap<_, _> = graph
                    .search_within_budget(from, Cost(round), always_open)
                    .iter()
                    .map(|reached| (reached.tile, reached.cost))
                    .collect();
                prop_assert_eq!(
                    costs_within_budget,
                    costs
                        .into_iter()
                        .filter(|entry| entry.1 <= Cost(round))
                        .collect::<BTreeMap<_, _>>()
                );
                for reached in graph.search_backward_from(&[from]).take(12) {
                    prop_assert_eq!(
                        compute_uncached_costs(graph, reached.tile)[&from],
                        reached.cost
                    );
                }
            }
            let tile = *map
                .tile_ids()
                .filter(|&tile| map.contains_tile(tile))
                .collect::<Vec<_>>()
                .choose(&mut rng)
                .unwrap();
            let height = map[tile].height;
            let to = map.neighbor_tiles(tile).last().map_or(tile, |(_, neighbor)| neighbor);
            let changes = [
                MapChange::Level { tile, height: height - Height::STEP, water: Height::ZERO },
                MapChange::Span { tile, height: height + Height::STEP * 2, terrain: planks },
                MapChange::Ladder { tile, to },
                MapChange::Collapse { tile },
                MapChange::Unbar { tile, edge: *Edge::ALL.choose(&mut rng).unwrap() },
            ];
            _ = map.apply_change(*changes.choose(&mut rng).unwrap());
        }
    }
}
