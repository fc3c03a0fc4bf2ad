//! The geography of generated worlds, and the effects of `WorldParams`.

use std::{cmp::Reverse, collections::BTreeSet, ops::Range};

use highground::simulation::{
    content::{Height, Percent, Steps},
    map::{Edge, Hex, Map, MapSize, Season, TileId},
    worldgen::{ClimatePreset, LandmassLayout, WorldParams, compute_east_wind_fraction},
};
use pathfinding::prelude::bfs_reach;
use proptest::{prelude::*, sample::select};
use strum::VariantArray;

use crate::support::{random_map::create_proptest_config, scenario_builder::CONTENT};

const MIN_AMOUNT: Percent = Percent(0);
const MAX_AMOUNT: Percent = Percent(100);

fn create_small_params(seed: u64) -> WorldParams {
    WorldParams { size: MapSize::new(96, 72).unwrap(), ..WorldParams::new(seed) }
}

fn generate_map(params: WorldParams) -> Map {
    params.generate_world(&CONTENT).unwrap().map
}

fn has_terrain(map: &Map, id: TileId, keys: &[&str]) -> bool {
    keys.contains(&map.terrain_of(id).key.as_str())
}

fn is_water(map: &Map, id: TileId) -> bool {
    map[id].is_wet() || has_terrain(map, id, &["ice"])
}

/// Whether `id` is water with dry land on two sides.
fn is_river(map: &Map, id: TileId) -> bool {
    let borders_water = |edge| {
        map.ground_tile(map[id].hex.neighbor(edge)).is_none_or(|neighbor| is_water(map, neighbor))
    };
    let is_bank_start =
        |&edge: &Edge| borders_water(edge) && !borders_water(edge.rotate_clockwise(1));
    is_water(map, id) && Edge::ALL.into_iter().filter(is_bank_start).count() >= 2
}

fn is_highland(map: &Map, id: TileId) -> bool {
    map[id].height.to_steps() >= Steps(6)
}

fn iter_neighbors(map: &Map, id: TileId) -> impl Iterator<Item = TileId> {
    map.neighbor_tiles(id).map(|(_, neighbor)| neighbor)
}

/// Returns the connected components of the tiles for which `predicate` holds, largest first.
fn find_components(map: &Map, predicate: impl Fn(TileId) -> bool) -> Vec<Vec<TileId>> {
    let mut unvisited: BTreeSet<_> = map.tile_ids().filter(|&id| predicate(id)).collect();
    let mut components = Vec::new();
    while let Some(&start) = unvisited.first() {
        let successors = |&id: &TileId| iter_neighbors(map, id).filter(|&next| predicate(next));
        let component: Vec<_> = bfs_reach(start, successors).collect();
        for id in &component {
            unvisited.remove(id);
        }
        components.push(component);
    }
    components.sort_by_key(|component| Reverse(component.len()));
    components
}

/// Returns the water tiles that a search upstream from the sea, lakes and ponds reaches.
fn find_drained_tiles(map: &Map) -> BTreeSet<TileId> {
    let get_level = |id: TileId| map[id].surface_height();
    let iter_water_neighbors = |id| iter_neighbors(map, id).filter(|&next| is_water(map, next));
    let is_lake =
        |id| iter_water_neighbors(id).filter(|&next| get_level(next) == get_level(id)).count() >= 4;
    let is_pond = |tiles: &Vec<TileId>| {
        tiles.len() < 8 && tiles.iter().all(|&id| get_level(id) == get_level(tiles[0]))
    };
    let ponds = find_components(map, |id| is_water(map, id)).into_iter().filter(is_pond);

    let mut stack: Vec<_> = map
        .tile_ids()
        .filter(|&id| is_water(map, id) && (get_level(id) == Height::ZERO || is_lake(id)))
        .chain(ponds.flatten())
        .collect();
    let mut drained = BTreeSet::new();
    while let Some(id) = stack.pop() {
        if drained.insert(id) {
            stack.extend(iter_water_neighbors(id).filter(|&next| get_level(next) >= get_level(id)));
        }
    }
    drained
}

/// Returns the rainfall at the foot of `peak`, east of it if `direction` is 1 and west if −1.
fn find_rainfall_at_foot(map: &Map, peak: TileId, direction: i32) -> Option<u32> {
    let Hex { col, row } = map[peak].hex;
    let foot = (4..20)
        .filter_map(|distance| map.ground_tile(Hex::new(col + direction * distance, row)))
        .find(|&id| map.height_difference(id, peak) > Steps(4))?;
    Some(map.weather_at(map[foot].hex)?.rainfall.0.into())
}

/// Asserts that each of `worlds` has more tiles for which `predicate` holds than the previous one.
#[track_caller]
fn assert_tile_count_increases(worlds: &[WorldParams], predicate: impl Fn(&Map, TileId) -> bool) {
    let count_tiles = |&params: &WorldParams| {
        let map = generate_map(params);
        map.tile_ids().filter(|&id| predicate(&map, id)).count()
    };
    let counts: Vec<_> = worlds.iter().map(count_tiles).collect();
    assert!(counts.is_sorted_by(|left, right| left < right), "tile counts: {counts:?}");
}

fn get_temperature(map: &Map, id: TileId) -> i32 {
    map.weather_at(map[id].hex).unwrap().mean_temperature.0.into()
}

/// Returns `None` if `predicate` holds for no tile in `rows`.
fn compute_mean_temperature(
    map: &Map,
    rows: Range<i32>,
    predicate: impl Fn(TileId) -> bool,
) -> Option<i32> {
    let temperatures: Vec<_> = map
        .tile_ids()
        .filter(|&id| rows.contains(&map[id].hex.row) && predicate(id))
        .map(|id| get_temperature(map, id))
        .collect();
    temperatures.iter().sum::<i32>().checked_div(temperatures.len() as i32)
}

proptest! {
    #![proptest_config(create_proptest_config(16))]

    #[test]
    fn layout_limits_hold_for_any_size_climate_and_season(
        seed: u64,
        columns in 48..130usize,
        rows in 36..100usize,
        climate in select(ClimatePreset::VARIANTS),
        season in select(Season::VARIANTS),
    ) {
        let size = MapSize::new(columns, rows).unwrap();
        for &layout in LandmassLayout::VARIANTS {
            let params = WorldParams { layout, size, climate, season, ..WorldParams::new(seed) };
            let map = generate_map(params);
            let landmasses = find_components(&map, |id| !is_water(&map, id));
            let areas: Vec<_> = landmasses.iter().map(Vec::len).collect();
            let largest_percent = 100 * areas[0] / areas.iter().sum::<usize>();
            let count = areas.iter().filter(|&&area| area >= 12).count();
            let is_satisfied = match layout {
                LandmassLayout::Pangaea => largest_percent >= 80,
                LandmassLayout::Continents => count >= 2 && (20..75).contains(&largest_percent),
                LandmassLayout::Islands => count >= 8 && largest_percent < 35,
            };
            prop_assert!(is_satisfied, "{layout}: {areas:?}");
        }
    }

    #[test]
    fn rivers_merge_and_flow_downhill_to_sea_or_lake(seed: u64) {
        let map = &generate_map(WorldParams::new(seed));
        let iter_water = || map.tile_ids().filter(|&id| is_water(map, id));
        let get_level = |id: TileId| map[id].surface_height();

        let drained = find_drained_tiles(map);
        let undrained: Vec<_> =
            iter_water().filter(|id| !drained.contains(id)).map(|id| map[id].hex).collect();
        prop_assert_eq!(undrained, []);

        let rivers: Vec<_> = iter_water().filter(|&id| is_river(map, id)).collect();
        let is_confluence =
            |&id: &TileId| iter_neighbors(map, id).filter(|&next| is_river(map, next)).count() >= 3;
        prop_assert!(rivers.iter().filter(|&&id| get_level(id) > Height::ZERO).count() > 30);
        prop_assert!(rivers.iter().any(is_confluence), "no confluence");

        let is_above_bank = |id| {
            iter_neighbors(map, id)
                .any(|bank| !is_water(map, bank) && get_level(bank) < get_level(id))
        };
        prop_assert!(!iter_water().any(is_above_bank), "water is higher than its bank");
    }

    #[test]
    fn mountains_cast_rain_shadow(seed: u64) {
        let layout = LandmassLayout::Pangaea;
        let map = &generate_map(WorldParams { layout, ..WorldParams::new(seed) });
        let mut windward_total = 0;
        let mut leeward_total = 0;
        for peak in map.tile_ids().filter(|&id| has_terrain(map, id, &["mountain", "snowy peak"])) {
            let latitude = (map[peak].hex.row as f32 / 60.0 - 1.0).abs();
            let downwind = if compute_east_wind_fraction(latitude) > 0.5 { -1 } else { 1 };
            if let Some(windward) = find_rainfall_at_foot(map, peak, -downwind)
                && let Some(leeward) = find_rainfall_at_foot(map, peak, downwind)
            {
                windward_total += windward;
                leeward_total += leeward;
            }
        }
        prop_assume!(windward_total > 5000);
        prop_assert!(
            leeward_total * 10 < windward_total * 9,
            "windward rainfall is {windward_total}, and leeward {leeward_total}"
        );
    }

    #[test]
    fn forests_parameter_increases_forest_tiles(seed: u64) {
        let defaults = create_small_params(seed);
        let worlds = [MIN_AMOUNT, defaults.forests, MAX_AMOUNT]
            .map(|forests| WorldParams { forests, ..defaults });
        assert_tile_count_increases(&worlds, |map, id| {
            has_terrain(map, id, &["forest", "jungle", "pinewood"])
        });
    }

    #[test]
    fn rivers_parameter_increases_river_tiles(seed: u64) {
        let defaults = create_small_params(seed);
        let worlds = [MIN_AMOUNT, defaults.rivers, MAX_AMOUNT]
            .map(|rivers| WorldParams { rivers, ..defaults });
        assert_tile_count_increases(&worlds, is_river);
    }

    #[test]
    fn tectonics_parameter_increases_highland_tiles(seed: u64) {
        let worlds = [MIN_AMOUNT, MAX_AMOUNT]
            .map(|tectonics| WorldParams { tectonics, ..create_small_params(seed) });
        assert_tile_count_increases(&worlds, is_highland);
    }

    #[test]
    fn colder_climate_or_season_increases_frozen_tiles(seed: u64) {
        let defaults = create_small_params(seed);
        let is_frozen =
            |map: &Map, id| has_terrain(map, id, &["ice", "snow", "snowy wood", "snowy peak"]);
        let by_climate = [ClimatePreset::Tropical, ClimatePreset::Temperate, ClimatePreset::IceAge]
            .map(|climate| WorldParams { climate, ..defaults });
        let by_season =
            [Season::Summer, Season::Winter].map(|season| WorldParams { season, ..defaults });
        assert_tile_count_increases(&by_climate, is_frozen);
        assert_tile_count_increases(&by_season, is_frozen);
    }

    #[test]
    fn land_parameter_sets_land_percentage(seed: u64) {
        for expected in [15, 50, 80] {
            let land = Percent(expected);
            let map =
                generate_map(WorldParams { land, rivers: MIN_AMOUNT, ..create_small_params(seed) });
            let land_count = map.tile_ids().filter(|&id| !is_water(&map, id)).count();
            let actual = (100 * land_count / map.tile_ids().len()) as i32;
            prop_assert!(actual.abs_diff(expected) <= 3, "land is {actual}%; expected {expected}%");
        }
    }

    #[test]
    fn temperature_falls_with_latitude_and_altitude(seed: u64) {
        let map = &generate_map(create_small_params(seed));
        let compute_sea_level_mean = |rows| {
            compute_mean_temperature(map, rows, |id| map[id].surface_height() == Height::ZERO)
        };
        let [north, temperate, equator, south] =
            [0..6, 14..20, 33..39, 66..72].map(compute_sea_level_mean);
        prop_assert!(north < temperate);
        prop_assert!(temperate < equator);
        prop_assert!(south < equator);

        let highland_mean = compute_mean_temperature(map, 30..42, |id| is_highland(map, id));
        prop_assert!(highland_mean < compute_sea_level_mean(30..42));
    }

    #[test]
    fn ziggurats_are_only_in_tropics(seed: u64) {
        let map = &generate_map(create_small_params(seed));
        for id in map.tile_ids().filter(|&id| has_terrain(map, id, &["ziggurat"])) {
            prop_assert!(get_temperature(map, id) >= 22);
        }
    }
}

#[test]
fn eight_worlds_contain_every_land_cover_landmark_and_structure() {
    let maps: Vec<_> = (1..=8).map(|seed| generate_map(WorldParams::new(seed))).collect();
    let common_keys = "deep,shallows,sand,desert,grass,light forest,forest,jungle,vines,swamp,\
        tundra,pinewood,hills,cliff,rock,mountain,snowy peak,ice,lava,basalt,village,fort,ruins,\
        ziggurat";
    let rare_keys = "redrock,salt flat,geyser";
    for (keys, min_world_count) in [(common_keys, 6), (rare_keys, 1)] {
        for key in keys.split(',') {
            let has_key = |map: &&Map| map.tile_ids().any(|id| has_terrain(map, id, &[key]));
            let world_count = maps.iter().filter(has_key).count();
            assert!(world_count >= min_world_count, "{key} is in {world_count} worlds");
        }
    }
}
