//! The AI's decisions.

use std::{collections::BTreeSet, sync::Arc};

use highground::{
    import::{BuiltInMap, MapOrigin},
    simulation::{
        ai::{AiLevel, AiPlayer},
        battle::{BattleCommand, BattleEvent, SideView, threat, victory},
        content::Content,
        map::Side,
        skirmish::{Arena, ArenaConditions},
    },
};
use proptest::prelude::*;

use crate::{
    battle::properties::{create_random_battle, play_battle},
    support::{event_summary::*, random_map::create_proptest_config, scenario_builder::*},
};

const LEVELS: [AiLevel; 5] =
    [AiLevel::Random, AiLevel::Camper, AiLevel::Easy, AiLevel::Normal, AiLevel::Hard];

/// Plays the active unit's turn at `level`, and returns its events.
fn play_turn(driver: &mut BattleDriver, level: AiLevel) -> Vec<EventSummary> {
    let mut ai_player = AiPlayer::new(level, 1);
    let mut events = Vec::<EventSummary>::new();
    while let Some(side) = driver.side_to_act()
        && !events.iter().any(|event| matches!(event, EventSummary::TurnEnded { .. }))
    {
        let command = ai_player.choose_command(driver.0.side_view(side));
        events.extend(driver.submit_command(command).unwrap());
    }
    events
}

fn play_to_end(mut driver: BattleDriver, level: AiLevel) -> SideView {
    let mut ai_player = AiPlayer::new(level, 1);
    play_battle(&mut driver.0, |_, view| ai_player.choose_command(view));
    driver.ally_view()
}

fn create_arena(levels: &[AiLevel], conditions: ArenaConditions) -> Arena {
    let content = Arc::new(Content::load_built_in().unwrap());
    Arena { content, map: None, seed: 1, levels: levels.to_vec(), conditions }
}

proptest! {
    #![proptest_config(create_proptest_config(16))]

    #[test]
    fn ai_commands_are_legal_on_random_maps(seed: u64) {
        let Some(mut battle) = create_random_battle(seed) else {
            return Err(TestCaseError::reject("no room"));
        };
        let mut ai_players =
            [AiLevel::Normal, LEVELS[seed as usize % 4]].map(|level| AiPlayer::new(level, seed));
        play_battle(&mut battle, |_, view| {
            ai_players[view.side_index(view.side().unwrap())].choose_command(view)
        });
        prop_assert!(battle.outcome().is_some());
    }
}

#[test]
fn normal_beats_random_and_a_camper_from_either_side() {
    for loser in [AiLevel::Random, AiLevel::Camper] {
        let arena = create_arena(&[AiLevel::Normal, loser], ArenaConditions::default());
        let is_won = |&battle_index: &_| {
            let result = arena.run_battle(battle_index).unwrap();
            let winner = result.finished_match.battle.outcome().unwrap().winner.unwrap();
            result.player_indices[usize::from(winner != Side::ONE)] == 0
        };
        // The hill that a camper holds on an upland can be the capture zone.
        let min_win_count = if loser == AiLevel::Camper { 6 } else { 8 };
        let win_count = (0..8).filter(is_won).count();
        assert!(win_count >= min_win_count, "{win_count} of 8 against {loser}");
    }
}

#[test]
fn ai_uses_every_ability_of_every_unit_type() {
    let arena = create_arena(
        &[AiLevel::Normal; 2],
        ArenaConditions { is_randomized: true, ..ArenaConditions::default() },
    );
    let unit_types = arena.content.unit_types.iter();
    let mut unused: BTreeSet<_> = unit_types
        .flat_map(|(_, unit_type)| {
            unit_type.abilities.iter().map(|ability| (&unit_type.key, &ability.key))
        })
        .collect();
    for index in (0..400).step_by(2) {
        let battle = arena.run_battle(index).unwrap().finished_match.battle;
        let final_state = battle.true_state_after(battle.last_step_index()).clone();
        for event in battle.steps().flat_map(|step| &step.events) {
            if let BattleEvent::Used { unit, slot, .. } = *event {
                unused.retain(|&used| {
                    used != (
                        &final_state.unit_type_of(&final_state[unit]).key,
                        &final_state.ability_in_slot(unit, slot).key,
                    )
                });
            }
        }
        if unused.is_empty() {
            return;
        }
    }
    panic!("never used: {unused:?}");
}

#[test]
fn ai_defeats_a_unit_on_every_built_in_map() {
    for map in BuiltInMap::ALL {
        let final_state = play_to_end(
            BattleDriver::from_scenario(MapOrigin::BuiltIn(map).load(&CONTENT).unwrap().scenario),
            AiLevel::Normal,
        );
        assert!(
            final_state.units().count() < final_state.all_units().len(),
            "no unit was defeated on {}",
            map.name
        );
    }
}

#[test]
fn ai_flanks_an_enemy_to_push_it_off_a_ledge() {
    let ledge = ScenarioBuilder::from_rows(&["4g 4g 4g", "4g 4g 4g", "4g 4g 4g", "4g 0g 4g"])
        .add_ally(SHIELD_BEARER, "0,0")
        .add_enemy(ARCHER, "1,2");
    assert!(play_turn(&mut ledge.build(), AiLevel::Normal).contains(&fall_damage(ENEMY, 4, 9)));
}

#[test]
fn ai_attacks_from_a_tile_without_a_ledge_behind_it() {
    let field =
        ScenarioBuilder::from_rows(&["4g 0g 4g", "4g 4g 4g", "4g 4g 4g", "0g 4g 0g", "4g 4g 4g"]);
    let mut driver = field.add_ally(SOLDIER, "1,1").add_enemy(SHIELD_BEARER, "1,2").build();
    assert!(play_turn(&mut driver, AiLevel::Normal).contains(&attack_damage(ENEMY, 3)));
    let view = driver.ally_view();
    assert!(threat::find_threats_to(&view, &view.all_units()[0]).all(|threat| threat.damage.0 < 7));
}

#[test]
fn an_archer_climbs_before_it_shoots() {
    let mut driver = ScenarioBuilder::from_column("0g 1g 2g 0g 0g 0g")
        .add_ally(ARCHER, "0,1")
        .add_enemy(DUMMY, "0,5")
        .build();
    assert_eq!(
        play_turn(&mut driver, AiLevel::Normal)[..2],
        [walked(ALLY, "0,2", 1), attack_damage(ENEMY, 4)]
    );
}

#[test]
fn ai_leaves_the_capture_zone_to_dodge_a_delayed_attack() {
    for level in [AiLevel::Easy, AiLevel::Normal, AiLevel::Hard] {
        let builder = ScenarioBuilder::from_column("0g 9g 0g 0g 0g 0g 0g 0g")
            .with_field(r#"objective: Hold(["0,4"])"#);
        let mut driver = builder.add_ally("catapult", "0,0").add_enemy(DUMMY, "0,4").build();
        driver.attack("0,4").unwrap();
        driver.end_turn();
        let events = play_turn(&mut driver, level);
        assert!(events.contains(&attack_landed(60)), "{level}: {events:?}");
        assert!(!events.contains(&attack_damage(ENEMY, 4)), "{level}: {events:?}");
    }
}

#[test]
fn ai_builds_a_ladder_to_an_unreachable_objective() {
    let builder = ScenarioBuilder::from_column("0g 6g 6g 6g 20g")
        .with_field(r#"objective: Hold(["0,3"])"#)
        .add_ally("mason", "0,0")
        .add_enemy(DUMMY, "0,4");
    assert_eq!(
        play_turn(&mut builder.build(), AiLevel::Normal)[..2],
        [ladder_built("0,0"), walked(ALLY, "0,3", 4)]
    );
}

#[test]
fn ai_finds_an_unseen_enemy_at_night() {
    let mut driver = ScenarioBuilder::flat(9, 14)
        .at_night()
        .add_ally(SOLDIER, "4,0")
        .add_enemy(DUMMY, "4,10")
        .build();
    driver.end_turn();
    driver.move_to("7,12").unwrap();
    let mut ai_player = AiPlayer::new(AiLevel::Normal, 1);
    play_battle(&mut driver.0, |_, view| {
        if view.side() == Some(Side::ONE) {
            ai_player.choose_command(view)
        } else {
            BattleCommand::EndTurn
        }
    });
    assert_eq!(victory::count_units_in_play(&driver.ally_view(), Side::TWO), 0);
}

#[test]
fn battle_between_disconnected_units_ends_in_a_draw() {
    let bridge = r#"floors: [(at: "0,1", height: 9, terrain: "stone")]"#;
    for builder in [
        ScenarioBuilder::from_column("9g 0g~2 0g~2 2g"),
        ScenarioBuilder::from_column("0g 0tower 0tower 0g"),
        ScenarioBuilder::from_column("9g . . 0g").with_field(bridge),
    ] {
        for level in LEVELS {
            let final_state = play_to_end(
                builder.clone().add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,3").build(),
                level,
            );
            assert_eq!(final_state.outcome().unwrap().winner, None, "{level}");
        }
    }
}

#[test]
fn ai_does_not_swap_an_ally_into_danger() {
    let bank = ScenarioBuilder::from_column("1g 0g~ 0g~2 0g~2 0g~2 1g");
    let mut driver =
        bank.add_ally(SOLDIER, "0,1").add_ally(SOLDIER, "0,0").add_enemy(ARCHER, "0,5").build();
    let events = play_turn(&mut driver, AiLevel::Normal);
    assert!(!events.iter().any(|event| matches!(event, EventSummary::Swapped(..))), "{events:?}");
}

#[test]
fn the_same_seed_gives_the_same_battle_with_four_sides() {
    let arena = create_arena(
        &[AiLevel::Easy, AiLevel::Normal, AiLevel::Camper, AiLevel::Random],
        ArenaConditions::default(),
    );
    let compute_digest =
        |index| arena.run_battle(index).unwrap().finished_match.battle.compute_digest();
    assert_eq!(compute_digest(0), compute_digest(0));
    assert_ne!(compute_digest(0), compute_digest(1));
}

#[test]
fn normal_ai_prefers_the_push_whose_fall_staggers() {
    // Both falls do the same damage, because water halves that of the longer one.
    for (cells, expected) in [("1g 3g 3g 3g 0g~", THIRD_UNIT), ("0g~ 3g 3g 3g 1g", ENEMY)] {
        let mut driver = ScenarioBuilder::from_column(cells)
            .add_ally(SHIELD_BEARER, "0,2")
            .add_enemy(DUMMY, "0,1")
            .add_enemy(DUMMY, "0,3")
            .build();
        assert!(play_turn(&mut driver, AiLevel::Normal).contains(&staggered(expected, 40)));
    }
}

#[test]
fn normal_ai_attacks_from_the_higher_tile() {
    let mut driver = ScenarioBuilder::from_rows(&["1g 1g", "0g 2g", "1g 1g"])
        .add_ally(SOLDIER, "0,0")
        .add_enemy(DUMMY, "0,1")
        .build();
    assert!(play_turn(&mut driver, AiLevel::Normal).contains(&attack_damage(ENEMY, 5)));
}

#[test]
fn threat_from_below_includes_the_uphill_penalty_and_excludes_the_push() {
    for (attacker, expected) in [(SOLDIER, 2), (SHIELD_BEARER, 1)] {
        let view = ScenarioBuilder::from_column("0g 6g 4g 4g")
            .add_ally(SOLDIER, "0,1")
            .add_enemy(attacker, "0,3")
            .build()
            .ally_view();
        let threat = threat::find_threats_to(&view, &view[ALLY]).next().unwrap();
        assert_eq!(threat.damage.0, expected);
    }
}
