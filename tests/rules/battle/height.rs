//! Uphill attacks, resistance to forced movement, and the delay after a long fall.

use std::sync::Arc;

use highground::{
    file_io::SourceText,
    save::BattleSave,
    simulation::{
        battle::{CommandError, Resistance},
        content::{Content, ContentLayer, Steps, Ticks},
        map::Side,
        map_format::{read_map, write_map},
    },
};

use crate::support::{event_summary::*, scenario_builder::*};

const HOOK_THROWER: &str = "hook-thrower";

/// Places an `attacker` on the first of `cells`, and a `victim` on `0,{victim_row}`.
fn create_duel(cells: &str, attacker: &str, victim: &str, victim_row: usize) -> ScenarioBuilder {
    ScenarioBuilder::from_column(cells)
        .add_ally(attacker, "0,0")
        .add_enemy(victim, &format!("0,{victim_row}"))
}

fn start_with_content(builder: &ScenarioBuilder, content: Content) -> BattleDriver {
    let map = SourceText::new("map.ron", write_map(&builder.scenario()));
    BattleDriver::from_scenario(read_map(&map, &Arc::new(content)).unwrap())
}

/// The rules and unit types that are embedded in a save of version 0.1.0.
fn load_version_1_content() -> Content {
    let bytes = include_bytes!("../../fixtures/in-progress-v1.battle");
    let save = BattleSave::read("old.battle".as_ref(), bytes, &Default::default());
    Content::clone(save.unwrap().current_match.battle.scenario().map.content())
}

#[test]
fn height_bonus_grows_with_each_step_up_to_a_limit() {
    let damages = [0, 1, 2, 3, 9].map(|height| {
        let cells = format!("{height}g 0g 0g 0g");
        create_duel(&cells, ARCHER, SOLDIER, 3).build().forecast_damage("0,3").unwrap()
    });
    assert_eq!(damages, [2, 3, 4, 5, 5]);
}

#[test]
fn flyer_ignores_height() {
    let damages = ["0g 2g", "0g 0g", "2g 0g"]
        .map(|cells| create_duel(cells, "harpy", SOLDIER, 1).build().forecast_damage("0,1"));
    assert_eq!(damages, [damages[1]; 3]);
}

#[test]
fn push_works_from_one_step_below_but_not_from_two() {
    let push = |cells| create_duel(cells, SHIELD_BEARER, SOLDIER, 1).build().attack("0,1").unwrap();
    assert_eq!(push("0g 1g 1g")[1..], [pushed(ENEMY, "0,2")]);
    assert_eq!(push("0g 2g 2g")[1..], [resisted(ENEMY, Resistance::TooHigh { limit: Steps(1) })]);
}

#[test]
fn pull_works_from_three_steps_below_but_not_from_four() {
    let pull = |cells| create_duel(cells, HOOK_THROWER, SOLDIER, 2).build().attack("0,2").unwrap();
    assert_eq!(pull("0g 0g 3g")[1], pushed(ENEMY, "0,1"));
    assert_eq!(pull("0g 0g 4g")[1..], [resisted(ENEMY, Resistance::TooHigh { limit: Steps(3) })]);
}

#[test]
fn hook_damages_an_ogre_but_does_not_pull_it() {
    let events = create_duel("0g 0g 0g", HOOK_THROWER, "ogre", 2).build().attack("0,2").unwrap();
    assert_eq!(events, [attack_damage(ENEMY, 1), resisted(ENEMY, Resistance::TooHeavy)]);
}

#[test]
fn ability_that_only_pulls_is_rejected_against_a_heavier_unit() {
    let result = create_duel("0g 0g 0g", "naga", "ogre", 2).build().use_ability("Undertow", "0,2");
    assert_eq!(result, Err(CommandError::Resisted(Resistance::TooHeavy)));
}

#[test]
fn bomb_pushes_a_heavier_unit_from_any_height() {
    let mut battle = create_duel("0g 0g 0g 4g 4g", "sapper", "ogre", 3).build();
    battle.attack("0,3").unwrap();
    assert!(battle.wait_for_landing().contains(&pushed(ENEMY, "0,4")));
}

#[test]
fn fall_of_three_steps_postpones_the_next_turn() {
    for (cells, expected_delay) in [("2g 2g 0g", 0), ("3g 3g 0g", 40)] {
        let mut battle = create_duel(cells, SHIELD_BEARER, SOLDIER, 1).build();
        let turn_time = battle.ally_view().next_turn_time(ENEMY).unwrap();
        battle.attack("0,1").unwrap();
        for side in [Side::ONE, Side::TWO] {
            let expected = turn_time + Ticks(expected_delay);
            assert_eq!(battle.side_view(side).next_turn_time(ENEMY), Some(expected), "{cells}");
        }
    }
}

#[test]
fn weight_outside_its_range_is_rejected() {
    let units = include_str!("../../../assets/units.ron").replacen("weight: 2", "weight: 0", 1);
    let units = Some(SourceText::new("units.ron", units));
    let layer = ContentLayer { units, ..ContentLayer::default() };
    let error = Content::clone(&CONTENT).with_layer(layer).unwrap_err();
    assert_eq!(error.cause, "`weight` is 0; expected 1 to 9");
}

#[test]
fn version_1_content_has_a_constant_height_bonus_and_no_uphill_penalty() {
    let content = load_version_1_content();
    let damages = ["0g 0g 2g", "1g 0g 0g", "2g 0g 0g", "4g 0g 0g"].map(|cells| {
        let duel = create_duel(cells, ARCHER, SOLDIER, 2);
        start_with_content(&duel, content.clone()).forecast_damage("0,2").unwrap()
    });
    assert_eq!(damages, [2, 2, 3, 3]);
}

#[test]
fn version_1_content_has_no_weight_push_limit_or_delay() {
    let duel = create_duel("2g 4g 0g", SHIELD_BEARER, "ogre", 1);
    let events = start_with_content(&duel, load_version_1_content()).attack("0,1").unwrap();
    assert_eq!(events, [attack_damage(ENEMY, 1), pushed(ENEMY, "0,2"), fall_damage(ENEMY, 4, 6)]);
}
