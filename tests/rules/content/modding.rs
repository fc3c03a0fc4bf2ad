//! Abilities that a unit file can define, but that no built-in unit type has.

use std::sync::Arc;

use highground::{
    file_io::SourceText,
    save::BattleSave,
    simulation::{
        ai::{AiLevel, AiPlayer},
        battle::{BattleCommand, BattleEvent},
        content::{Content, ContentLayer},
        map_format::{read_map, write_map},
        skirmish::{Match, SkirmishSetup},
    },
};

use crate::support::event_summary::*;
use crate::support::scenario_builder::*;

/// Starts a battle in which soldiers cannot move, and have only the ability with these RON fields.
fn start_with_ability(scene: ScenarioBuilder, ability: &str) -> BattleDriver {
    let units = format!(
        r#"(version: 1, kinds: [(name: "soldier", health: 20, movement: 0, speed: 400, models: [],
            gait: (tall: 2, climb: 2, drop: 3, wade: 1),
            abilities: [(name: "It", icon: "sword", about: "", {ability})])])"#
    );
    let layer = ContentLayer {
        units: Some(SourceText::new("units.ron", units)),
        ..ContentLayer::default()
    };
    let content = Arc::new(Content::clone(&CONTENT).with_layer(layer).unwrap());
    let map = SourceText::new("map.ron", write_map(&scene.scenario()));
    BattleDriver::from_scenario(read_map(&map, &content).unwrap())
}

#[test]
fn pushing_thrust_has_the_same_events_for_any_target_on_its_line() {
    let [near, far] = ["0,1", "0,2"].map(|target| {
        let scene = ScenarioBuilder::flat(1, 6)
            .add_ally(SOLDIER, "0,0")
            .add_enemy(DUMMY, "0,1")
            .add_enemy(DUMMY, "0,2");
        let thrust = "delivery: Thrust(2), targets: Enemies, effects: [Push(1)]";
        start_with_ability(scene, thrust).attack(target).unwrap()
    });
    assert_eq!(near, [pushed(THIRD_UNIT, "0,3"), pushed(ENEMY, "0,2")]);
    assert_eq!(far, near);
}

#[test]
fn ai_uses_damage_with_light_and_swap_with_an_enemy() {
    for ability in [
        "delivery: Lob(nearest: 1, farthest: 5), targets: Ground, effects: [Damage(6), Light(2)]",
        "delivery: Cast(nearest: 1, farthest: 5), targets: Enemies, effects: [Swap]",
    ] {
        let scene = ScenarioBuilder::flat(1, 6).add_ally(SOLDIER, "0,0").add_enemy(DUMMY, "0,4");
        let driver = start_with_ability(scene.with_field(r#"objective: Hold(["0,4"])"#), ability);
        let command = AiPlayer::new(AiLevel::Normal, 1).choose_command(&driver.ally_view());
        assert!(matches!(command, BattleCommand::Act { .. }), "{ability}");
    }
}

#[test]
fn battle_beyond_the_load_limits_is_not_saved() {
    let scene = ScenarioBuilder::flat(24, 12).add_ally(SOLDIER, "6,6").add_enemy(DUMMY, "23,0");
    let quake = "delivery: Lob(nearest: 0, farthest: 4), targets: Ground, radius: 4,
        effects: [Raise(1), Lower(1), Raise(1), Lower(1), Raise(1), Lower(1), Raise(1), Lower(1)]";
    let mut driver = start_with_ability(scene.clone(), quake);
    let count_map_changes = |driver: &BattleDriver| {
        let events = driver.0.steps().flat_map(|step| &step.events);
        events.filter(|event| matches!(event, BattleEvent::Reworked(_))).count()
    };
    while count_map_changes(&driver) <= 10_000 {
        _ = driver.attack("6,5");
        driver.end_turn();
    }
    let base = scene.scenario();
    let played_match = Match {
        battle: driver.0,
        ..SkirmishSetup::from_scenario(&base, AiLevel::Easy).start_match(&base).unwrap()
    };
    let error = BattleSave::new("", played_match).write(&mut Vec::new()).unwrap_err();
    assert_eq!(error.to_string(), "it is far longer than any battle");
}
