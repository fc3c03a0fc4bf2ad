//! The abilities and movement profiles that distinguish the unit types.

use highground::{
    file_io::SourceText,
    simulation::{
        battle::{AbilitySlot, BattleCommand, CommandError, TimelineEntry, movement, timeline},
        content::{Content, ContentLayer, Footprint, Ticks},
        nav::MoveError,
    },
};

use crate::support::{event_summary::*, scenario_builder::*, test_directory::TestDirectory};

const SHAMAN_UNIT_FILE: &str = r#"(version: 1, kinds: [(name: "shaman", health: 9, movement: 3, speed: 100, models: ["figure"],
    gait: (tall: 2, climb: 2, drop: 3, wade: 1), abilities: [(name: "Quake", icon: "x", about: "",
    delivery: Cast(nearest: 2, farthest: 4), targets: Ground, radius: 1, effects: [Lower(2), Light(1)])])])"#;

#[test]
fn built_in_content_has_sixteen_purchasable_types_and_a_large_dragon() {
    let content = Content::load_built_in().unwrap();
    let unit_types = &content.unit_types;
    assert!(unit_types.iter().filter(|(_, unit_type)| unit_type.price.is_some()).count() >= 16);
    let dragon = &unit_types[unit_types.require_id("dragon").unwrap()];
    assert_eq!(dragon.movement_profile.footprint, Footprint::Seven);
}

#[test]
fn thrust_hits_two_enemies_in_line() {
    let mut battle = ScenarioBuilder::flat(1, 4)
        .add_ally("spearman", "0,0")
        .add_enemy(SOLDIER, "0,1")
        .add_enemy(SOLDIER, "0,2")
        .build();
    assert_eq!(
        battle.attack("0,1").unwrap(),
        [
            attack_damage(THIRD_UNIT, 2),
            attack_damage(ENEMY, 2),
            pushed(THIRD_UNIT, "0,3"),
            pushed(ENEMY, "0,2")
        ]
    );
}

#[test]
fn thrust_passes_an_ally() {
    let mut battle = ScenarioBuilder::flat(1, 4)
        .add_ally("spearman", "0,0")
        .add_ally(DUMMY, "0,1")
        .add_enemy(SOLDIER, "0,2")
        .build();
    assert_eq!(battle.attack("0,2").unwrap(), [attack_damage(ENEMY, 2), pushed(ENEMY, "0,3")]);
}

#[test]
fn thrust_requires_a_straight_line() {
    let battle =
        ScenarioBuilder::flat(3, 1).add_ally("spearman", "0,0").add_enemy(SOLDIER, "2,0").build();
    assert_eq!(battle.forecast_damage("2,0"), Err(CommandError::NotInLine));
}

#[test]
fn unit_blocks_a_level_bolt_but_not_an_arrow() {
    let forecast_shot = |shooter, cells| {
        let builder = ScenarioBuilder::from_column(cells)
            .add_ally(shooter, "0,0")
            .add_ally(DUMMY, "0,1")
            .add_enemy(DUMMY, "0,3");
        builder.build().forecast_damage("0,3")
    };
    assert_eq!(forecast_shot(ARCHER, "0g 0g 0g 0g"), Ok(2));
    assert_eq!(forecast_shot("crossbowman", "0g 0g 0g 0g"), Err(CommandError::LineBlockedByUnit));
    assert_eq!(forecast_shot("crossbowman", "1g 0g 0g 0f 0g"), Ok(3));
}

#[test]
fn pull_causes_falls_and_collisions() {
    let pull_enemy = |builder: ScenarioBuilder| {
        let mut battle =
            builder.add_ally("hook-thrower", "0,0").prepend_enemy(SOLDIER, "0,3").build();
        battle.attack("0,3").unwrap().split_off(1)
    };
    assert_eq!(
        pull_enemy(ScenarioBuilder::flat(1, 4)),
        [pushed(ENEMY, "0,2"), pushed(ENEMY, "0,1")]
    );
    assert_eq!(
        pull_enemy(ScenarioBuilder::from_column("0g 0g 0g 3g")),
        [pushed(ENEMY, "0,2"), fall_damage(ENEMY, 3, 6), staggered(ENEMY, 40)]
    );
    assert_eq!(
        pull_enemy(ScenarioBuilder::from_column("3g 2g 0g 0g")),
        [pushed(ENEMY, "0,2"), bumped(ENEMY), collision_damage(ENEMY, 3)]
    );
    assert_eq!(
        pull_enemy(ScenarioBuilder::from_column("2g 0g 0g 1g").add_enemy(DUMMY, "0,2")),
        [bumped(ENEMY), collision_damage(ENEMY, 3), collision_damage(THIRD_UNIT, 3)]
    );
}

#[test]
fn momentum_bonus_applies_only_in_the_turn_of_the_move() {
    for (attacker, cells, expected_damage) in [
        ("rider", "0g 0g 0g 0g 0g 0g", 4),
        ("climber", "5g 5g 5g 0g 0g", 4),
        ("climber", "1g 1g 1g 0g 0g", 2),
    ] {
        let mut battle = ScenarioBuilder::from_column(cells)
            .add_ally(attacker, "0,0")
            .add_enemy(DUMMY, "0,4")
            .build();
        battle.move_to("0,3").unwrap();
        assert_eq!(battle.forecast_damage("0,4"), Ok(expected_damage), "{attacker} on {cells}");
        battle.wait_for_turn(ALLY);
        assert_eq!(battle.forecast_damage("0,4"), Ok(2), "{attacker} on {cells}");
    }
}

#[test]
fn flying_unit_crosses_cliffs_water_and_enemies_but_must_land() {
    let builder = ScenarioBuilder::from_column("0g 9g 0g~2 0g 0g 0g")
        .add_ally("harpy", "0,0")
        .add_enemy(SOLDIER, "0,3");
    assert_eq!(builder.build().move_to("0,5").unwrap(), [walked(ALLY, "0,5", 5)]);
    let result = builder.build().move_to("0,2");
    assert!(matches!(result, Err(CommandError::Unwalkable(MoveError::TooDeep { .. }))));
}

#[test]
fn flying_unit_takes_no_fall_damage() {
    let mut battle = ScenarioBuilder::from_column("4g 4g 0g")
        .add_ally(SHIELD_BEARER, "0,0")
        .add_enemy("harpy", "0,1")
        .build();
    assert_eq!(battle.attack("0,1").unwrap()[1..], [pushed(ENEMY, "0,2")]);
}

#[test]
fn swimmer_has_more_movement_in_water() {
    let mut battle = ScenarioBuilder::from_column("0g~2 0g~2 0g~2 0g~2 0g~2 0g~2 2g 2g")
        .add_ally("naga", "0,0")
        .add_enemy(DUMMY, "0,7")
        .build();
    assert_eq!(battle.move_to("0,6").unwrap(), [walked(ALLY, "0,6", 6)]);
}

#[test]
fn swimmer_takes_no_wading_or_drowning_damage() {
    let mut battle = ScenarioBuilder::from_column("1g 1g~ 0g~2")
        .add_ally(SHIELD_BEARER, "0,0")
        .add_enemy("naga", "0,1")
        .build();
    assert_eq!(battle.attack("0,1").unwrap(), [attack_damage(ENEMY, 1), pushed(ENEMY, "0,2")]);
}

#[test]
fn throw_passes_over_another_unit() {
    let mut battle = ScenarioBuilder::flat(1, 4)
        .add_ally("ogre", "0,0")
        .add_enemy(SOLDIER, "0,1")
        .add_enemy(DUMMY, "0,2")
        .build();
    let events = battle.use_ability("Throw", "0,1").unwrap();
    assert_eq!(events, [thrown(ENEMY, "0,3"), fall_damage(ENEMY, 2, 3)]);
}

#[test]
fn throw_lifts_an_ally_up_to_the_throwers_height() {
    let throw_ally = |cells| {
        let mut battle = ScenarioBuilder::from_column(cells)
            .add_ally("ogre", "0,0")
            .add_ally(ARCHER, "0,1")
            .add_enemy(DUMMY, "0,4")
            .build();
        battle.use_ability("Throw", "0,1").unwrap()
    };
    assert_eq!(throw_ally("0g 0g 3g 3g 3g"), [thrown(THIRD_UNIT, "0,3")]);
    assert_eq!(throw_ally("0g 0g 4g 3g 3g"), [bumped(THIRD_UNIT), collision_damage(THIRD_UNIT, 3)]);
}

#[test]
fn tall_unit_does_not_fit_under_a_low_floor() {
    let move_under_floor = |unit_type| {
        let builder = ScenarioBuilder::flat(1, 3)
            .with_field(r#"floors: [(at: "0,1", height: 2.4, terrain: "planks")]"#);
        builder.add_ally(unit_type, "0,0").add_enemy(DUMMY, "0,2").build().move_to("0,1")
    };
    assert!(move_under_floor(SOLDIER).is_ok());
    assert!(matches!(move_under_floor("ogre"), Err(CommandError::Unwalkable(_))));
}

#[test]
fn healing_is_limited_by_maximum_health_and_supplies() {
    let mut battle = ScenarioBuilder::flat(1, 2)
        .add_ally("lantern-bearer", "0,0")
        .add_enemy(SHIELD_BEARER, "0,1")
        .build();
    assert_eq!(battle.use_ability("Heal", "0,0"), Err(CommandError::AtFullHealth));
    assert_eq!(battle.use_ability("Heal", "0,1"), Err(CommandError::NotAnAlly));
    battle.end_turn();
    for supply_count in (0..=3).rev() {
        battle.attack("0,0").unwrap();
        battle.wait_for_turn(ALLY);
        let expected = if supply_count > 0 {
            Ok(vec![EventSummary::Healed { unit: ALLY, amount: 3 }])
        } else {
            Err(CommandError::NoSupplies)
        };
        assert_eq!(battle.use_ability("Heal", "0,0"), expected);
        battle.wait_for_turn(ENEMY);
    }
}

#[test]
fn delayed_attack_hits_the_units_on_its_tiles_when_it_lands() {
    let mut battle = ScenarioBuilder::from_column("0g 9g 0g 0g 0g 0g 0g 0g")
        .add_ally("catapult", "0,0")
        .add_enemy(SOLDIER, "0,4")
        .add_enemy(SOLDIER, "0,7")
        .build();
    assert_eq!(
        battle.attack("0,4").unwrap(),
        [EventSummary::AttackScheduled { tile_count: 3, time: 60 }]
    );
    let expected_entry = (Ticks(60), TimelineEntry::DelayedAttack(ALLY, AbilitySlot(0)));
    assert!(timeline::list_upcoming_entries(&battle.ally_view()).contains(&expected_entry));
    assert_eq!(
        battle.clone().wait_for_landing(),
        [attack_landed(60), attack_damage(ENEMY, 4), pushed(ENEMY, "0,5")]
    );

    battle.end_turn();
    battle.move_to("0,2").unwrap();
    battle.end_turn();
    battle.move_to("0,5").unwrap();
    assert_eq!(
        battle.wait_for_landing(),
        [attack_landed(60), attack_damage(THIRD_UNIT, 1), pushed(THIRD_UNIT, "0,6")]
    );
}

#[test]
fn blast_pushes_allies_and_enemies_away_from_its_center() {
    let mut battle = ScenarioBuilder::flat(1, 6)
        .add_ally("sapper", "0,0")
        .add_ally(SOLDIER, "0,2")
        .add_enemy(SOLDIER, "0,4")
        .build();
    battle.attack("0,3").unwrap();
    assert_eq!(battle.wait_for_landing()[3..], [pushed(ENEMY, "0,5"), pushed(THIRD_UNIT, "0,1")]);
}

#[test]
fn ceiling_blocks_a_lob() {
    let mut battle = ScenarioBuilder::flat(1, 5)
        .with_field(r#"floors: [(at: "0,3", height: 4, terrain: "stone")]"#)
        .add_ally("catapult", "0,0")
        .add_enemy(DUMMY, "0,3")
        .build();
    assert_eq!(battle.attack("0,3"), Err(CommandError::BlockedByCeiling));
}

#[test]
fn breath_hits_units_and_forest_only_inside_its_cone() {
    let mut rows = ["0g 0g 0g 0g 0g 0g 0g"; 8];
    rows[6] = "0g 0g 0g 0f 0g 0g 0g";
    let mut battle = ScenarioBuilder::from_rows(&rows)
        .add_ally("dragon", "3,1")
        .add_enemy(SOLDIER, "3,5")
        .add_enemy(SOLDIER, "0,1")
        .build();
    battle.use_ability("Breath", "3,5").unwrap();
    battle.wait_for_turn(ALLY);
    assert_eq!(battle.use_ability("Breath", "3,5"), Err(CommandError::DelayedAttackPending));
    assert_eq!(
        battle.wait_for_landing(),
        [attack_landed(130), attack_damage(ENEMY, 6), terrain_changed("3,6", "stumps")]
    );
}

#[test]
fn large_unit_needs_a_gap_of_three_hexes() {
    let can_pass = |gap_row| {
        let mut rows = ["0g 0g 0g 0g 0g"; 8];
        rows[3] = gap_row;
        let battle = ScenarioBuilder::from_rows(&rows)
            .add_ally("dragon", "2,1")
            .add_enemy(DUMMY, "0,7")
            .build();
        let command = BattleCommand::Move { to: battle.require_tile("2,5") };
        movement::list_legal_moves(&battle.ally_view()).contains(&command)
    };
    assert!(can_pass("0h 0g 0g 0g 0h"));
    assert!(!can_pass("0h 0h 0g 0g 0h"));
}

#[test]
fn unit_file_can_combine_effects_into_a_new_ability() {
    let directory = TestDirectory::new();
    directory.write("units.ron", SHAMAN_UNIT_FILE);
    let map_file = r#"(version: 1, units: "units.ron", rows: ["3grass", "3grass", "3grass", "3grass"],
        starts: [(side: 1, at: "0,0"), (side: 2, at: "0,3")],
        squads: [(side: 1, units: ["shaman"]), (side: 2, units: ["soldier"])])"#;
    let mut battle = BattleDriver::from_scenario(directory.load("map.ron", map_file).scenario);
    assert_eq!(
        battle.attack("0,3").unwrap(),
        [
            height_changed("0,2", 1),
            height_changed("0,3", 1),
            fall_damage(ENEMY, 2, 3),
            torch_lit("0,3")
        ]
    );
}

#[test]
fn unknown_terrain_in_an_effect_is_reported_with_its_line() {
    let text = SHAMAN_UNIT_FILE.replace("Light(1)", r#"Wall("brick")"#);
    let layer =
        ContentLayer { units: Some(SourceText::new("mine.ron", text)), ..ContentLayer::default() };
    let error = Content::load_built_in().unwrap().with_layer(layer).unwrap_err();
    assert!(error.to_string().starts_with("mine.ron:3:"), "{error}");
}
