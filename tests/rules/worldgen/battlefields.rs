//! The effects of `BattlefieldParams`, and the structures on battlefields.

use std::collections::BTreeSet;

use highground::{
    render_data::occlusion::{find_roof_tiles, is_inside_room},
    simulation::{
        content::{Steps, TimeOfDay},
        lint::lint_scenario,
        map::{Map, Scenario, Season, Side, TileId},
        nav::{NavGraph, Passability, always_open},
        visibility::{LightLevel, Lighting},
        worldgen::{
            BattlefieldParams, Biome, Landform, Structure, WorldParams, generate_battlefield,
        },
    },
};
use proptest::prelude::*;
use rayon::prelude::*;
use strum::VariantArray;

use crate::support::{random_map::create_proptest_config, scenario_builder::CONTENT};

fn generate_scenario(params: BattlefieldParams) -> Scenario {
    generate_battlefield(&CONTENT, params).unwrap()
}

fn collect_terrain_keys(params: BattlefieldParams) -> BTreeSet<String> {
    let map = generate_scenario(params).map;
    map.tile_ids().map(|id| map.terrain_of(id).key.clone()).collect()
}

/// Cycles through the variants of `T`, and then `None`, as `index` increases.
fn select_variant<T: VariantArray + Copy>(index: u64) -> Option<T> {
    T::VARIANTS.get(index as usize % (T::VARIANTS.len() + 1)).copied()
}

#[test]
fn starts_and_objective_are_connected_for_catapult_with_any_params() {
    let catapult = CONTENT.unit_types.require_id("catapult").unwrap();
    let movement_profile = CONTENT.unit_types[catapult].movement_profile;
    (0..1000u64).into_par_iter().for_each(|seed| {
        let params = BattlefieldParams {
            biome: select_variant(seed),
            landform: select_variant(seed),
            season: select_variant(seed / 3),
            structure: select_variant(seed / 11),
            ..BattlefieldParams::new(seed)
        };
        let scenario = generate_scenario(params);
        assert_eq!(lint_scenario(&scenario), [], "{params:?}");

        let graph = NavGraph::new(&scenario.map, movement_profile);
        let hub = scenario.objective.capture_zone[0];
        let reachable_from_hub = graph.find_reachable_from(hub);
        let reaching_hub = graph.find_tiles_reaching(hub);
        let start_tiles = scenario.starts.iter().map(|start| start.tile);
        for tile in start_tiles.chain(scenario.objective.tiles()) {
            assert!(reachable_from_hub.contains(tile), "{params:?}");
            assert!(reaching_hub.contains(tile), "{params:?}");
        }
    });
}

#[test]
fn biome_and_season_determine_terrains() {
    for (biome, season, present, absent) in [
        (Biome::Desert, Season::Winter, "palms", "snow"),
        (Biome::Jungle, Season::Autumn, "vines", "autumn wood"),
        (Biome::Forest, Season::Autumn, "autumn wood", "forest"),
        (Biome::Forest, Season::Summer, "forest", "ice"),
        (Biome::Forest, Season::Winter, "ice", "grass"),
        (Biome::Tundra, Season::Summer, "tundra", "grass"),
    ] {
        let keys = collect_terrain_keys(BattlefieldParams {
            biome: Some(biome),
            landform: Some(Landform::Valley),
            season: Some(season),
            ..BattlefieldParams::new(4)
        });
        assert!(keys.contains(present), "{biome} in {season}: {keys:?}");
        assert!(!keys.contains(absent), "{biome} in {season}: {keys:?}");
    }
}

#[test]
fn hour_becomes_start_time() {
    let hour = TimeOfDay::from_hour_minute(5, 30);
    let scenario = generate_scenario(BattlefieldParams { hour, ..BattlefieldParams::new(4) });
    assert_eq!(scenario.start_time, hour);
}

#[test]
fn world_hex_determines_battlefield_params() {
    let world_params = WorldParams { season: Season::Winter, ..WorldParams::new(5) };
    let world = world_params.generate_world(&CONTENT).unwrap();
    let map = &world.map;
    let classify_tile = |id: TileId| BattlefieldParams::from_world_hex(&world, map[id].hex);
    let find_params_on = |key: &str| {
        map.tile_ids().filter(|&id| map.terrain_of(id).key == key).take(3).find_map(classify_tile)
    };

    assert_eq!(find_params_on("deep"), None);
    assert_eq!(find_params_on("lava"), None);
    for (key, biome) in
        [("desert", Biome::Desert), ("jungle", Biome::Jungle), ("snowy wood", Biome::Taiga)]
    {
        let params = find_params_on(key).unwrap();
        assert_eq!(params.biome, Some(biome));
        assert_eq!(params.season, Some(Season::Winter));
        assert!(collect_terrain_keys(params).contains(key));
    }
    assert!(collect_terrain_keys(find_params_on("ziggurat").unwrap()).contains("shrine"));

    let landforms: Vec<_> =
        map.tile_ids().step_by(7).filter_map(|id| classify_tile(id)?.landform).collect();
    for landform in Landform::VARIANTS {
        assert!(landforms.contains(landform), "no hex has the landform {landform}");
    }
}

/// A battlefield with a ziggurat.
struct Ziggurat {
    scenario: Scenario,
    /// The top tile.
    shrine: TileId,
    /// The ground tile under `shrine`.
    hall: TileId,
    rooms: Vec<TileId>,
}

impl Ziggurat {
    fn from_seed(seed: u64) -> Self {
        let structure = Some(Structure::Ziggurat);
        let scenario =
            generate_scenario(BattlefieldParams { structure, ..BattlefieldParams::new(seed) });
        let map = &scenario.map;
        let shrine = scenario.objective.capture_zone[0];
        let hall = map.ground_tile(map[shrine].hex).unwrap();
        let rooms = map.tile_ids().filter(|&id| is_inside_room(map, id)).collect();
        Self { scenario, shrine, hall, rooms }
    }
}

fn compute_hex_distance(map: &Map, from: TileId, to: TileId) -> u32 {
    map[from].hex.distance(map[to].hex)
}

proptest! {
    #![proptest_config(create_proptest_config(20))]

    #[test]
    fn ziggurat_has_three_storeys_of_decreasing_radius(seed: u64) {
        let Ziggurat { scenario, shrine, rooms, .. } = Ziggurat::from_seed(seed);
        let map = &scenario.map;
        let depths: BTreeSet<_> =
            rooms.iter().map(|&room| map.height_difference(room, shrine)).collect();
        prop_assert_eq!(depths, [3, 6, 9].map(Steps).into());
        for &room in &rooms {
            prop_assert_eq!(map.headroom(room), Some(Steps(3)));
            let radius = compute_hex_distance(map, room, shrine) as i32;
            prop_assert!(radius * 3 <= map.height_difference(room, shrine).0);
        }
    }

    #[test]
    fn ziggurat_shrine_is_reachable_by_ladders_and_by_stairs(seed: u64) {
        let Ziggurat { scenario, shrine, hall, rooms } = Ziggurat::from_seed(seed);
        let graph = NavGraph::for_standard_unit(&scenario.map);
        let start = scenario.starts_of(Side::ONE).next().unwrap();
        let doorway_count = rooms
            .iter()
            .flat_map(|&room| graph.moves_from(room))
            .filter(|step| !rooms.contains(&step.to) && step.to != shrine)
            .count();
        prop_assert_eq!(doorway_count, 10);
        for &room in &rooms {
            prop_assert!(graph.find_route(start, room, always_open).is_some());
        }

        let open_if = |is_open| if is_open { Passability::Open } else { Passability::Blocked };
        let indoors_only = |id| open_if(rooms.contains(&id) || id == shrine);
        let outdoors_only = |id| open_if(!rooms.contains(&id) || id == shrine);
        prop_assert!(graph.find_route(hall, shrine, indoors_only).is_some(), "by ladders");
        prop_assert!(graph.find_route(start, shrine, outdoors_only).is_some(), "by stairs");
    }

    #[test]
    fn ziggurat_rooms_are_dark_at_noon_except_for_torches(seed: u64) {
        let Ziggurat { scenario, rooms, .. } = Ziggurat::from_seed(seed);
        let map = &scenario.map;
        let lighting = Lighting { map, sun: LightLevel::Day, flames: Vec::new() };
        for &room in rooms.iter().filter(|&&room| map.is_indoors(room)) {
            let has_torch = map.terrain_of(room).key == "torch";
            let expected = if has_torch { LightLevel::Day } else { LightLevel::Night };
            prop_assert_eq!(lighting.light_level_at(room), expected);
        }
    }

    #[test]
    fn ziggurat_roof_excludes_only_floors_with_ladders_from_hall(seed: u64) {
        let Ziggurat { scenario, shrine, hall, .. } = Ziggurat::from_seed(seed);
        let map = &scenario.map;
        let roof: Vec<_> = find_roof_tiles(map, hall).collect();
        let ladder_foot_heights: Vec<_> = map
            .tile_ids()
            .filter(|&id| map[id].thickness.is_some() && !roof.contains(&id))
            .filter(|&id| compute_hex_distance(map, id, shrine) <= 3)
            .map(|id| map[id].ladder().map(|foot| map[foot].height))
            .collect();
        prop_assert_eq!(ladder_foot_heights, [Some(map[hall].height); 2]);
    }
}
