//! The victory conditions of each objective.

use highground::simulation::{battle::OutcomeReason, map::Side, map_format};

use crate::support::{event_summary::*, scenario_builder::*};

#[test]
fn escort_is_won_only_by_the_envoy_reaching_the_exit() {
    let mut battle = ScenarioBuilder::flat(2, 6)
        .with_field(r#"objective: Escort(ground: ["1,5"], exit: ["0,4"])"#)
        .add_ally("envoy", "0,0")
        .add_ally(SOLDIER, "0,1")
        .add_enemy(DUMMY, "1,0")
        .build();
    assert_eq!(
        battle.clone().move_to("0,4").unwrap()[1..],
        [escaped(ALLY), won(Side::ONE, OutcomeReason::Escape)]
    );
    battle.wait_for_turn(THIRD_UNIT);
    assert_eq!(battle.move_to("0,4").unwrap(), [walked(THIRD_UNIT, "0,4", 3)]);
}

#[test]
fn escort_is_lost_at_the_deadline_or_with_the_key_unit() {
    let mut battle = ScenarioBuilder::from_column("0g 9g 11g 11g")
        .with_field(r#"objective: Escort(exit: ["0,3"])"#)
        .add_ally(DUMMY, "0,1")
        .add_enemy(SHIELD_BEARER, "0,2")
        .build();
    assert_eq!(battle.clone().wait_for_outcome(), won(Side::TWO, OutcomeReason::Deadline));
    battle.end_turn();
    assert_eq!(
        battle.attack("0,1").unwrap()[3..],
        [defeated(ALLY), won(Side::TWO, OutcomeReason::Slain)]
    );
}

#[test]
fn escape_requires_half_of_the_squad() {
    let mut battle = ScenarioBuilder::flat(3, 6)
        .with_field(r#"objective: Escape(exit: ["1,4"])"#)
        .add_enemy(DUMMY, "0,5")
        .add_ally(SOLDIER, "1,0")
        .add_ally(SOLDIER, "1,1")
        .add_ally(SOLDIER, "1,2")
        .build();
    assert_eq!(battle.move_to("1,4").unwrap()[1..3], [escaped(ALLY), turn_ended(ALLY, 80)]);
    battle.end_turn();
    assert_eq!(
        battle.move_to("1,4").unwrap()[1..],
        [escaped(THIRD_UNIT), won(Side::ONE, OutcomeReason::Escape)]
    );
}

#[test]
fn survive_is_won_at_the_deadline_unless_the_attacker_holds_the_zone() {
    let play_with_zone = |coord| {
        let builder =
            ScenarioBuilder::flat(1, 6).with_field(&format!(r#"objective: Survive(["{coord}"])"#));
        builder.add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,5").build().wait_for_outcome()
    };
    assert_eq!(play_with_zone("0,0"), won(Side::ONE, OutcomeReason::Deadline));
    assert_eq!(play_with_zone("0,5"), won(Side::TWO, OutcomeReason::Points));
}

fn create_slay_scenario() -> ScenarioBuilder {
    ScenarioBuilder::from_column("11g 9g 0g 0g 0g")
        .with_field("objective: Slay([])")
        .add_ally(SHIELD_BEARER, "0,0")
}

#[test]
fn slay_ends_when_the_key_unit_is_defeated() {
    let mut battle = create_slay_scenario()
        .add_enemy(DUMMY, "0,1")
        .add_enemy(SOLDIER, "0,3")
        .add_enemy(SOLDIER, "0,4")
        .build();
    assert_eq!(
        battle.attack("0,1").unwrap()[3..],
        [defeated(ENEMY), won(Side::ONE, OutcomeReason::Slain)]
    );
}

#[test]
fn side_with_the_key_unit_is_not_routed() {
    let mut battle =
        create_slay_scenario().add_enemy(SOLDIER, "0,4").add_enemy(DUMMY, "0,1").build();
    assert_eq!(battle.attack("0,1").unwrap()[3..], [defeated(THIRD_UNIT)]);
}

#[test]
fn points_decide_a_rout_objective_only_at_the_deadline() {
    let mut scenario =
        ScenarioBuilder::flat(1, 6).add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,5").scenario();
    scenario.objective.capture_zone = vec![require_tile(&scenario, "0,5")];
    let outcome = BattleDriver::from_scenario(scenario).wait_for_outcome();
    assert_eq!(outcome, won(Side::TWO, OutcomeReason::Deadline));
}

#[test]
fn objective_start_time_and_fog_round_trip_through_a_map_file() {
    for objective in [
        r#"Escort(ground: ["0,1"], exit: ["0,2"])"#,
        "Escape(ground: [], exit: [])",
        r#"Survive(["0,1"])"#,
        "Slay([])",
    ] {
        let fields = format!(r#"objective: {objective}, hour: " 4:05", fog: false"#);
        let text =
            map_format::write_map(&ScenarioBuilder::flat(1, 3).with_field(&fields).scenario());
        let expected_suffix =
            format!("hour: \"04:05\",\n    fog: false,\n    objective: {objective},\n)\n");
        assert!(text.ends_with(&expected_suffix), "{text}");
    }
}
