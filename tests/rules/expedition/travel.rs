//! Site placement, offers, marches and seasons.

use std::collections::BTreeSet;

use highground::simulation::{
    content::{Steps, TerrainTag},
    expedition::*,
    map::{Season, Side},
    worldgen::{LandmassLayout, WorldParams, convert_to_season},
};
use proptest::prelude::*;
use strum::VariantArray;

use super::driver::*;
use crate::support::{
    random_map::create_proptest_config,
    scenario_builder::{CONTENT, ScenarioBuilder},
};

proptest! {
    #![proptest_config(create_proptest_config(6))]

    #[test]
    fn every_site_is_reachable_in_every_season(
        seed in 0..100_000u64,
        layout_index in 0..3usize,
        season_index in 0..4usize,
    ) {
        let mut expedition = create_expedition_on(WorldParams {
            layout: LandmassLayout::VARIANTS[layout_index],
            season: Season::VARIANTS[season_index],
            ..create_world_params(seed)
        });
        for &season in Season::VARIANTS {
            wait_until_season(&mut expedition, season);
            for site in expedition.history().sites() {
                let march = expedition.plan_march(expedition.history()[site].hex);
                prop_assert!(march.is_some(), "{site:?} in {season}");
            }
        }
    }

    #[test]
    fn three_sites_are_offered_until_only_the_lair_remains(seed in 0..100_000u64) {
        let mut expedition = create_expedition(seed);
        for battle_count in 0..MAX_BATTLES - 1 {
            let offers = &expedition.progress().offered_sites;
            prop_assert_eq!(offers.len(), 3);
            prop_assert_eq!(offers.contains(&SiteId::LAIR), battle_count + 1 >= MIN_BATTLES);
            retreat_from_sites(&mut expedition, 1);
        }
        prop_assert_eq!(&expedition.progress().offered_sites, &[SiteId::LAIR]);
        prop_assert_eq!(expedition.iter_discovered_sites().count(), 0);
        start_battle_at(&mut expedition, SiteId::LAIR);
        let result = expedition.execute_command(ExpeditionCommand::Retreat);
        prop_assert!(matches!(result, Err(ExpeditionCommandError::RetreatForbidden)));
    }

    #[test]
    fn march_follows_its_plan_and_sets_the_battle_start_time(seed in 0..100_000u64) {
        let mut expedition = create_expedition(seed);
        let site = get_first_offer(&expedition);
        let plan = expedition.try_plan_march(expedition.history()[site].hex).unwrap();
        let arrival_time = expedition.progress().now.add_duration(plan.duration);
        march_to(&mut expedition, site);
        prop_assert_eq!(expedition.progress().now, arrival_time);
        prop_assert_eq!(&expedition.trail()[1..], &plan.steps[..]);
        let state = preview_battle(&expedition);
        prop_assert_eq!(state.scenario().start_time, arrival_time.time_of_day());
    }
}

#[test]
fn lair_is_on_the_highest_passable_tile() {
    let expedition = create_expedition(3);
    let map = &expedition.current_world_map().map;
    let max_height = map
        .tile_ids()
        .filter(|&tile| map.terrain_of(tile).cost.is_some())
        .map(|tile| map[tile].height)
        .max();
    let lair = map.ground_tile(expedition.history()[SiteId::LAIR].hex).unwrap();
    assert_eq!(Some(map[lair].height), max_height);
}

#[test]
fn night_enables_fog_and_lowers_enemy_health() {
    let [day, night] = [12, 23].map(|hour| {
        let mut expedition = create_expedition(4);
        let mut offers = expedition.progress().offered_sites.iter().copied();
        let outdoor_site =
            offers.find(|&site| expedition.history()[site].kind != SiteKind::Ziggurat).unwrap();
        march_to(&mut expedition, outdoor_site);
        wait_until_hour(&mut expedition, hour);
        preview_battle(&expedition)
    });
    assert!(!day.has_fog());
    assert!(night.has_fog());
    let [day_health, night_health] =
        [day, night].map(|state| state.squad_of(Side::TWO).next().unwrap().health.0);
    assert_eq!(night_health, day_health - 2);
}

#[test]
fn sight_radius_grows_with_height() {
    let expedition = create_expedition(5);
    let lair_radius = expedition.compute_sight_radius(expedition.history()[SiteId::LAIR].hex);
    assert!(lair_radius > expedition.compute_sight_radius(expedition.position()) + 2);
}

#[test]
fn march_to_unexplored_hex_is_rejected() {
    let expedition = create_expedition(5);
    let result = expedition.try_plan_march(expedition.history()[SiteId::LAIR].hex);
    assert!(matches!(result, Err(ExpeditionCommandError::Unexplored)));
}

#[test]
fn march_explores_more_hexes() {
    let count_explored_hexes = |expedition: &Expedition| {
        let hexes = expedition.current_world_map().map.size().hexes();
        hexes.filter(|&hex| expedition.is_explored(hex)).count()
    };
    let mut expedition = create_expedition(5);
    let initial_count = count_explored_hexes(&expedition);
    let site = get_first_offer(&expedition);
    march_to(&mut expedition, site);
    assert!(count_explored_hexes(&expedition) > initial_count);
}

#[test]
fn battle_can_start_at_a_discovered_site() {
    let mut expedition = create_expedition(5);
    retreat_from_sites(&mut expedition, 1);
    let site = expedition.iter_discovered_sites().next().unwrap();
    march_to(&mut expedition, site);
    assert_eq!(preview_battle(&expedition).scenario().name, expedition.history()[site].name);
}

#[test]
fn winter_freezes_cold_fords_and_spring_floods_the_others() {
    let world_map = create_world_params(6).generate_world(&CONTENT).unwrap();
    let [winter, spring] = [Season::Winter, Season::Spring]
        .map(|season| convert_to_season(&world_map, season).unwrap().map);
    let summer = &world_map.map;
    let sea_level = summer.tile_ids().map(|tile| summer[tile].surface_height()).min().unwrap();
    let (cold_fords, mild_fords): (Vec<_>, Vec<_>) = summer
        .tile_ids()
        .filter(|&tile| summer[tile].water_depth.to_steps() == Steps(1))
        .filter(|&tile| summer[tile].surface_height() > sea_level)
        .partition(|&tile| winter.temperature_at(summer[tile].hex).unwrap().0 < 0);
    assert!(!cold_fords.is_empty());
    assert!(!mild_fords.is_empty());
    for tile in cold_fords {
        assert!(winter.terrain_of(tile).has_tag(TerrainTag::Ice));
    }
    for tile in mild_fords {
        assert!(winter[tile].is_wet());
        assert_eq!(spring[tile].water_depth.to_steps(), Steps(2));
    }
}

#[test]
fn season_changes_march_durations_and_battlefield_fords() {
    let mut expedition = create_expedition(6);
    let mut distinct_durations = BTreeSet::new();
    for &season in Season::VARIANTS {
        wait_until_season(&mut expedition, season);
        let history = expedition.history();
        let durations: Vec<_> = history
            .sites()
            .map(|site| expedition.plan_march(history[site].hex).unwrap().duration)
            .collect();
        distinct_durations.insert(durations);
    }
    assert!(distinct_durations.len() > 2);

    let site = get_first_offer(&expedition);
    march_to(&mut expedition, site);
    for (season, expects_fords) in [(Season::Spring, false), (Season::Summer, true)] {
        wait_until_season(&mut expedition, season);
        let state = preview_battle(&expedition);
        let map = &state.scenario().map;
        let has_fords = map.tile_ids().any(|tile| map[tile].water_depth.to_steps() == Steps(1));
        assert_eq!(has_fords, expects_fords, "{season}");
    }
}

#[test]
fn world_with_too_little_land_is_rejected() {
    let party = create_expedition(1).to_party_template();
    let result =
        Expedition::new(&ScenarioBuilder::flat(6, 6).scenario(), &party, Difficulty::Easy, 1);
    assert!(matches!(result, Err(ExpeditionError::TooLittleLand)));
}
