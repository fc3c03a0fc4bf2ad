//! Light, sight range, and the information that fog of war hides from a side.

use highground::simulation::{
    ai::{AiLevel, AiPlayer},
    battle::{
        AbilitySlot, BattleCommand, CommandError, TimelineEntry, UnitStatus,
        forecast::forecast_command, movement, targeting, timeline, vision,
    },
    map::Side,
    visibility::LightLevel,
};

use crate::support::{event_summary::*, scenario_builder::*};

/// Returns the maximum distance on grass at which a soldier on `observer_cell` sees `enemy_type`.
fn measure_sight_range(observer_cell: &str, time: &str, enemy_type: &str) -> usize {
    let is_visible_at = |distance: &usize| {
        let battle = ScenarioBuilder::from_column(&format!("{observer_cell} {}", "0g ".repeat(18)))
            .with_field(&format!(r#"hour: "{time}", fog: true"#))
            .add_ally(SOLDIER, "0,0")
            .add_enemy(enemy_type, &format!("0,{distance}"))
            .build();
        battle.ally_view()[ENEMY].is_on_field()
    };
    (1..=18).take_while(is_visible_at).count()
}

/// Returns a battle in the ally's second turn, after a hidden enemy has moved to `enemy_coord`.
fn create_ambush(ally_type: &str, enemy_coord: &str) -> BattleDriver {
    let mut battle = ScenarioBuilder::flat(3, 12)
        .at_night()
        .add_ally(ally_type, "1,0")
        .add_enemy(SOLDIER, "1,9")
        .build();
    battle.end_turn();
    battle.move_to(enemy_coord).unwrap();
    battle.wait_for_turn(ALLY);
    battle
}

#[test]
fn sight_range_depends_on_the_light_level() {
    for (time, expected) in [("12:00", 12), ("19:30", 8), ("23:00", 4), ("05:30", 8)] {
        assert_eq!(measure_sight_range("0g", time, SOLDIER), expected, "{time}");
    }
}

#[test]
fn sight_range_grows_with_height() {
    for (cell, expected) in [("1g", 4), ("2g", 5), ("4g", 6), ("9g", 7)] {
        assert_eq!(measure_sight_range(cell, "23:00", SOLDIER), expected, "{cell}");
    }
}

#[test]
fn unit_with_a_light_is_visible_at_day_range() {
    assert_eq!(measure_sight_range("0g", "23:00", "lantern-bearer"), 12);
}

#[test]
fn flare_reveals_nearby_units() {
    let mut battle = ScenarioBuilder::flat(1, 10)
        .at_night()
        .add_ally("lantern-bearer", "0,0")
        .add_enemy(SOLDIER, "0,8")
        .build();
    battle.use_ability("Flare", "0,6").unwrap();
    assert_eq!(battle.list_events_seen_by(Side::ONE), [torch_lit("0,6"), spotted(ENEMY, "0,8")]);
}

#[test]
fn village_is_lit_at_night_and_cave_is_dark_by_day() {
    let is_enemy_visible = |builder: ScenarioBuilder| {
        let battle = builder.add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,6").build();
        battle.ally_view()[ENEMY].is_on_field()
    };
    assert!(!is_enemy_visible(ScenarioBuilder::flat(1, 7).at_night()));
    assert!(is_enemy_visible(
        ScenarioBuilder::from_column("0g 0g 0g 0g 0g 0g 0village").at_night()
    ));
    assert!(is_enemy_visible(ScenarioBuilder::flat(1, 7)));
    assert!(!is_enemy_visible(ScenarioBuilder::from_column("0g 0g 0g 0g 0g 0g 0cave")));
}

#[test]
fn sunrise_during_a_battle_reveals_hidden_units() {
    let mut battle = ScenarioBuilder::flat(1, 8)
        .with_field(r#"hour: "04:50""#)
        .add_ally(SOLDIER, "0,0")
        .add_enemy(SOLDIER, "0,7")
        .build();
    let view = battle.ally_view();
    assert_eq!(vision::sun_light_level(&view), LightLevel::Night);
    assert_eq!(view[ENEMY].status, UnitStatus::Unseen);

    battle.wait_for_turn(ALLY);
    let view = battle.ally_view();
    assert_eq!(view.time_of_day().to_string(), "05:05");
    assert_eq!(vision::sun_light_level(&view), LightLevel::Twilight);
    assert_eq!(view[ENEMY].status, UnitStatus::OnField);
}

#[test]
fn view_does_not_depend_on_the_tile_of_a_hidden_enemy() {
    for ally_type in ["rider", "catapult", "crossbowman", "lantern-bearer"] {
        let left = create_ambush(ally_type, "1,5").ally_view();
        let right = create_ambush(ally_type, "2,11").ally_view();
        assert_eq!(left.all_units(), right.all_units());
        assert_eq!(movement::list_legal_moves(&left), movement::list_legal_moves(&right));
        assert_eq!(targeting::list_legal_actions(&left), targeting::list_legal_actions(&right));
        assert_eq!(timeline::list_upcoming_entries(&left), timeline::list_upcoming_entries(&right));
        for tile in left.map().tile_ids() {
            for command in [
                BattleCommand::Move { to: tile },
                BattleCommand::Act { slot: AbilitySlot(0), target: tile },
            ] {
                assert_eq!(
                    forecast_command(&left, command).map(|forecast| forecast.events),
                    forecast_command(&right, command).map(|forecast| forecast.events),
                );
            }
        }
        for level in [AiLevel::Easy, AiLevel::Normal, AiLevel::Hard] {
            assert_eq!(
                AiPlayer::new(level, 1).choose_command(&left),
                AiPlayer::new(level, 1).choose_command(&right)
            );
        }
    }
}

#[test]
fn hidden_zone_of_control_interrupts_a_move() {
    let mut battle = create_ambush("rider", "1,5");
    let view = battle.ally_view();
    let destination = battle.require_tile("1,6");
    let forecast = forecast_command(&view, BattleCommand::Move { to: destination }).unwrap();
    assert_eq!(view.find_blind_spots(&forecast), [battle.require_tile("1,5"), destination]);
    assert_eq!(battle.move_to("1,6").unwrap(), [walked(ALLY, "1,4", 4), surprised(ALLY, ENEMY)]);
    assert_eq!(battle.undo_command(), Err(CommandError::EnemyRevealed));
}

#[test]
fn hidden_units_turn_produces_no_events_or_timeline_entry() {
    let mut battle = ScenarioBuilder::flat(3, 12)
        .at_night()
        .add_ally(SOLDIER, "1,0")
        .add_enemy(SOLDIER, "1,9")
        .build();
    let entries = timeline::list_upcoming_entries(&battle.ally_view());
    assert!(entries.iter().all(|&(_, entry)| entry != TimelineEntry::Turn(ENEMY)));
    battle.end_turn();
    assert_eq!(battle.list_events_seen_by(Side::ONE), [turn_ended(ALLY, 60)]);
    battle.move_to("2,7").unwrap();
    assert_eq!(battle.list_events_seen_by(Side::ONE), []);
    battle.end_turn();
    assert_eq!(battle.list_events_seen_by(Side::ONE), [turn_began(ALLY, 60)]);
    assert_eq!(battle.ally_view()[ENEMY].tile, battle.require_tile("1,9"));
}

#[test]
fn side_observes_only_the_visible_segment_of_a_move() {
    let mut battle = ScenarioBuilder::flat(1, 12)
        .at_night()
        .add_ally(SOLDIER, "0,0")
        .add_enemy(SOLDIER, "0,7")
        .build();
    battle.end_turn();
    battle.move_to("0,3").unwrap();
    assert_eq!(
        battle.list_events_seen_by(Side::ONE),
        [spotted(ENEMY, "0,4"), turn_began(ENEMY, 10), walked(ENEMY, "0,3", 1)]
    );
    battle.wait_for_turn(ALLY);
    battle.end_turn();
    battle.move_to("0,7").unwrap();
    assert_eq!(battle.list_events_seen_by(Side::ONE), [walked(ENEMY, "0,4", 1), vanished(ENEMY)]);
}

#[test]
fn attack_reveals_the_attacker_until_its_next_turn() {
    let mut battle = ScenarioBuilder::flat(1, 9)
        .at_night()
        .add_ally(SOLDIER, "0,0")
        .add_enemy("catapult", "0,8")
        .build();
    battle.end_turn();
    battle.attack("0,0").unwrap();
    battle.wait_for_turn(ALLY);
    assert_eq!(battle.ally_view()[ENEMY].status, UnitStatus::OnField);
    battle.wait_for_turn(ENEMY);
    assert_eq!(battle.ally_view()[ENEMY].status, UnitStatus::Unseen);
}

#[test]
fn collision_with_a_hidden_unit_reveals_it() {
    let mut battle = ScenarioBuilder::from_column("0g 0f 0g 0g")
        .with_field("fog: true")
        .add_ally(SHIELD_BEARER, "0,0")
        .add_enemy(SOLDIER, "0,1")
        .add_enemy(SOLDIER, "0,2")
        .build();
    assert_eq!(battle.forecast_damage("0,1"), Ok(1));
    assert_eq!(battle.attack("0,1").unwrap().last(), Some(&surprised(ALLY, THIRD_UNIT)));
    assert_eq!(
        battle.list_events_seen_by(Side::ONE)[3..5],
        [spotted(THIRD_UNIT, "0,2"), collision_damage(THIRD_UNIT, 3)]
    );
}

#[test]
fn enemy_visible_only_during_a_move_disables_undo() {
    let mut rows = ["0g 0h 0h 0h"; 7];
    rows[3] = "0g 0h 0h 0g";
    rows[4] = "0g 0g 0g 0h";
    let mut battle = ScenarioBuilder::from_rows(&rows)
        .with_field("fog: true")
        .add_ally(SOLDIER, "0,2")
        .add_enemy(DUMMY, "3,3")
        .build();
    assert_eq!(battle.ally_view()[ENEMY].status, UnitStatus::Unseen);
    let initial_digest = battle.compute_digest();
    battle.move_to("0,1").unwrap();
    battle.undo_command().unwrap();
    assert_eq!(battle.compute_digest(), initial_digest);

    battle.move_to("0,6").unwrap();
    assert!(battle.list_events_seen_by(Side::ONE).contains(&spotted(ENEMY, "3,3")));
    assert_eq!(battle.ally_view()[ENEMY].status, UnitStatus::Unseen);
    assert_eq!(battle.undo_command(), Err(CommandError::EnemyRevealed));
}
