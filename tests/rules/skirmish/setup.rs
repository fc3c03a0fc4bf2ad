//! Setting a battle up on any map: sides, squads, deployment and rewinds.

use highground::{
    import::{BuiltInMap, MapOrigin},
    simulation::{
        ai::AiLevel,
        battle::{BattleCommand, BattleSetupError, CommandError, UnitId, victory, vision},
        content::{Content, ObjectiveKind},
        map::{Scenario, Side},
        nav::{NavGraph, always_open},
        skirmish::{Match, Seat, SkirmishSetup, SquadLimits, compute_squad_price},
        visibility::LightLevel,
    },
};
use proptest::prelude::*;

use crate::support::{
    battle_driver::assert_valid_unit_tiles,
    event_summary::*,
    random_map::{create_proptest_config, create_rng},
    scenario_builder::*,
};

fn assert_zone_is_reachable_by_rider(scenario: &Scenario) {
    let map = &scenario.map;
    let graph = NavGraph::new(
        map,
        CONTENT.unit_types[CONTENT.unit_types.require_id("rider").unwrap()].movement_profile,
    );
    let has_route = |from, to| graph.find_route(from, to, always_open).is_some();
    for start in &scenario.starts {
        let mut capture_zone = scenario.objective.capture_zone.iter();
        assert!(
            capture_zone.any(|&tile| has_route(start.tile, tile) && has_route(tile, start.tile)),
            "{}: {start:?}",
            scenario.name
        );
    }
}

proptest! {
    #![proptest_config(create_proptest_config(60))]

    #[test]
    fn least_agile_unit_has_routes_to_and_from_the_capture_zone(seed: u64) {
        assert_zone_is_reachable_by_rider(&generate_scenario(seed));
    }

    #[test]
    fn random_squad_spends_its_whole_budget(seed: u64) {
        let content = Content::load_built_in().unwrap();
        let squad = SquadLimits::for_side(&content, ObjectiveKind::Hold, 0)
            .generate_squad(&content, &mut create_rng(seed));
        prop_assert_eq!(compute_squad_price(&content, &squad).0, 25);
        prop_assert!((4..=6).contains(&squad.len()));
    }

    #[test]
    fn every_objective_and_side_count_can_be_set_up(
        seed: u64,
        objective_kind in 0..6usize,
        extra_side_count in 0..3usize
    ) {
        let base = generate_scenario(seed);
        let objective_kind = ObjectiveKind::ALL[objective_kind];
        let mut setup = SkirmishSetup::from_scenario(&base, AiLevel::Normal);
        setup.sides.extend(vec![setup.sides[1].clone(); extra_side_count]);
        setup.set_objective_kind(&CONTENT, objective_kind);
        let state = setup.start_match(&base).unwrap().battle.true_state_after(0).clone();
        assert_valid_unit_tiles(&state);
        prop_assert_eq!(
            state.sides().count(),
            objective_kind.max_sides().min(2 + extra_side_count)
        );
        prop_assert_eq!(state.objective().exit.is_empty(), !objective_kind.has_exit());
        let key = victory::key_unit(&state).map(|unit| state.unit_type_of(unit).key.as_str());
        let expected_key = match objective_kind {
            ObjectiveKind::Escort => Some("envoy"),
            ObjectiveKind::Slay => Some("dragon"),
            _ => None,
        };
        prop_assert_eq!(key, expected_key);
        prop_assert_eq!(
            vision::sun_light_level(&state) == LightLevel::Night
                && victory::count_units_in_zone(&state, Side::ONE) > 3,
            objective_kind == ObjectiveKind::Survive
        );
    }
}

#[test]
fn built_in_maps_are_traversable_and_the_default_squad_meets_its_limits() {
    for map in BuiltInMap::ALL {
        assert_zone_is_reachable_by_rider(
            &MapOrigin::BuiltIn(map).load(&CONTENT).unwrap().scenario,
        );
    }
    assert!(
        SquadLimits::for_side(&CONTENT, ObjectiveKind::Hold, 0)
            .is_met_by(&CONTENT, &CONTENT.default_squad)
    );
}

#[test]
fn default_capture_zone_is_halfway_between_the_starts() {
    let base =
        ScenarioBuilder::flat(1, 13).add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,12").scenario();
    let mut capture_zone = SkirmishSetup::from_scenario(&base, AiLevel::Easy)
        .build_scenario(&base)
        .objective
        .capture_zone;
    capture_zone.sort();
    assert_eq!(capture_zone, ["0,5", "0,6", "0,7"].map(|coord| require_tile(&base, coord)));
}

#[test]
fn setup_fails_without_room_for_a_third_side() {
    let base =
        ScenarioBuilder::flat(1, 5).add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,4").scenario();
    let mut setup = SkirmishSetup::from_scenario(&base, AiLevel::Easy);
    setup.sides.push(setup.sides[1].clone());
    assert_eq!(setup.start_match(&base).unwrap_err(), BattleSetupError::TooFewStarts(3));
}

fn create_match(opponent: Seat, has_deployment: bool) -> Match {
    let base = ScenarioBuilder::flat(3, 9)
        .with_field("fog: true")
        .add_ally(SOLDIER, "1,2")
        .add_ally(ARCHER, "0,2")
        .add_enemy(SOLDIER, "1,8")
        .scenario();
    let mut setup =
        SkirmishSetup { has_deployment, ..SkirmishSetup::from_scenario(&base, AiLevel::Easy) };
    setup.sides[1].seat = opponent;
    setup.start_match(&base).unwrap()
}

#[test]
fn humans_deploy_in_turn_inside_their_zone_with_enemies_hidden() {
    let mut driver = BattleDriver(create_match(Seat::Human, true).battle);
    let mut deploy = |unit, coord| {
        driver.submit_command(BattleCommand::Deploy {
            unit: UnitId(unit),
            to: driver.require_tile(coord),
        })
    };
    assert_eq!(deploy(0, "1,3"), Err(CommandError::OutsideDeploymentZone));
    assert_eq!(deploy(1, "1,1"), Err(CommandError::NotAnAlly));
    assert_eq!(deploy(0, "0,2").unwrap(), [deployed(ALLY, "0,2"), deployed(THIRD_UNIT, "1,2")]);
    assert_eq!(driver.list_events_seen_by(Side::TWO), []);
    assert_eq!(driver.move_to("1,1"), Err(CommandError::StillDeploying));
    assert_eq!(driver.end_turn(), [ready(Side::ONE)]);
    assert_eq!(driver.0.side_to_act(), Some(Side::TWO));
    assert_eq!(driver.ally_view().enemies_of(Side::ONE).count(), 0);
    assert_eq!(driver.end_turn(), [ready(Side::TWO), turn_began(ALLY, 0)]);
    assert_eq!(driver.ally_view().enemies_of(Side::ONE).count(), 1);
}

#[test]
fn rewinds_are_limited_to_one_except_against_easy_ai() {
    for (level, second) in
        [(AiLevel::Normal, Err(CommandError::NoRewindLeft)), (AiLevel::Easy, Ok(()))]
    {
        let mut game = create_match(Seat::Ai(level), false);
        let start = game.battle.compute_digest();
        assert_eq!(game.rewind_turn(Side::ONE), Err(CommandError::NothingToRewind));
        for expected in [Ok(()), second] {
            for _ in 0..2 {
                game.battle.submit_command(BattleCommand::EndTurn).unwrap();
            }
            assert_eq!(game.rewind_turn(Side::ONE), expected);
            assert_eq!(game.battle.compute_digest() == start, expected.is_ok());
        }
    }
}

#[test]
fn changing_the_objective_keeps_the_human_squad() {
    let mut setup = SkirmishSetup::from_scenario(&generate_scenario(1), AiLevel::Easy);
    setup.set_objective_kind(&CONTENT, ObjectiveKind::Slay);
    assert_eq!(setup.sides[0].squad, CONTENT.default_squad);
    let budget = SquadLimits::for_side(&CONTENT, ObjectiveKind::Slay, 1).budget;
    assert!(compute_squad_price(&CONTENT, &CONTENT.default_squad) > budget);
    assert!(compute_squad_price(&CONTENT, &setup.sides[1].squad) <= budget);
    assert!(!setup.sides[1].squad.is_empty());
}

#[test]
fn survive_deadline_is_sunrise_for_any_start_distance() {
    for (columns, enemy_coord) in [(12, "11,2"), (90, "89,2")] {
        let base = ScenarioBuilder::flat(columns, 5)
            .add_ally(SOLDIER, "0,2")
            .add_enemy(SOLDIER, enemy_coord)
            .scenario();
        let mut setup = SkirmishSetup::from_scenario(&base, AiLevel::Easy);
        setup.set_objective_kind(&CONTENT, ObjectiveKind::Survive);
        let state = setup.start_match(&base).unwrap().battle.true_state_after(0).clone();
        let end = state
            .scenario()
            .start_time
            .add_minutes(CONTENT.rules.ticks_to_minutes(state.deadline()));
        assert_eq!(end, CONTENT.rules.sight.sunrise);
    }
}
