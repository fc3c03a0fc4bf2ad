//! The timeline, undo, state identity, and the end of a battle.

use std::sync::Arc;

use highground::simulation::{
    battle::{
        Battle, BattleCommand, BattleOutcome, BattleSetupError, CommandError, OpeningOptions,
        OutcomeReason, StateHash, TimelineEntry, forecast::forecast_command, timeline,
    },
    map::Side,
};

use crate::support::{event_summary::*, scenario_builder::*};

fn create_duel() -> BattleDriver {
    ScenarioBuilder::flat(1, 6).add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,3").build()
}

#[test]
fn first_turns_are_in_snake_order_ten_ticks_apart() {
    let view = BattleDriver::from_scenario(generate_scenario(1)).ally_view();
    let turns: Vec<_> = timeline::list_upcoming_entries(&view)
        .into_iter()
        .filter_map(|(time, entry)| match entry {
            TimelineEntry::Turn(unit) => Some((time.0, view[unit].side.0.get())),
            _ => None,
        })
        .collect();
    assert_eq!(turns[..5], [(10, 2), (20, 2), (30, 1), (40, 1), (50, 2)]);
}

#[test]
fn moving_and_acting_each_delay_the_next_turn() {
    assert_eq!(create_duel().end_turn(), [turn_ended(ALLY, 60), turn_began(ENEMY, 10)]);
    let mut battle = create_duel();
    battle.move_to("0,2").unwrap();
    assert_eq!(battle.clone().end_turn()[0], turn_ended(ALLY, 80));
    assert_eq!(
        battle.attack("0,3").unwrap(),
        [attack_damage(ENEMY, 3), turn_ended(ALLY, 100), turn_began(ENEMY, 10)]
    );
}

#[test]
fn speed_divides_the_delay_rounding_up() {
    let mut battle =
        ScenarioBuilder::flat(3, 6).add_ally(GIANT, "1,1").add_enemy(SOLDIER, "1,5").build();
    assert_eq!(battle.end_turn()[0], turn_ended(ALLY, 38));
}

#[test]
fn turn_has_one_move_and_one_action_in_either_order() {
    let mut battle = create_duel();
    battle.move_to("0,2").unwrap();
    assert_eq!(battle.move_to("0,1"), Err(CommandError::AlreadyMoved));
    battle.end_turn();
    battle.attack("0,2").unwrap();
    assert_eq!(battle.attack("0,2"), Err(CommandError::AlreadyActed));
    assert!(battle.move_to("0,5").is_ok());
}

#[test]
fn undo_is_limited_to_the_current_turn() {
    let mut battle = create_duel();
    battle.move_to("0,2").unwrap();
    battle.undo_command().unwrap();
    assert_eq!(battle.move_to("0,1").unwrap(), [walked(ALLY, "0,1", 1)]);
    battle.end_turn();
    assert_eq!(battle.undo_command(), Err(CommandError::NothingToUndo));
}

#[test]
fn cloned_state_shares_the_map() {
    let view = create_duel().ally_view();
    let after = forecast_command(&view, BattleCommand::EndTurn).unwrap().after;
    assert!(Arc::ptr_eq(view.map(), after.map()));
}

#[test]
fn state_hash_of_a_forecast_matches_the_state_after_the_command() {
    let mut battle = create_duel();
    let view = battle.ally_view();
    let command = BattleCommand::Move { to: battle.require_tile("0,2") };
    let expected_hash = StateHash::from_state(&forecast_command(&view, command).unwrap().after);
    assert_ne!(StateHash::from_state(&view), expected_hash);
    battle.submit_command(command).unwrap();
    assert_eq!(StateHash::from_state(&battle.ally_view()), expected_hash);
}

#[test]
fn side_reduced_to_one_unit_is_routed() {
    let mut battle = ScenarioBuilder::from_column("9g 7g 0g 0g")
        .add_ally(SHIELD_BEARER, "0,0")
        .add_enemy(DUMMY, "0,1")
        .add_enemy(SOLDIER, "0,3")
        .build();
    assert_eq!(
        battle.attack("0,1").unwrap()[3..],
        [defeated(ENEMY), fled(THIRD_UNIT), won(Side::ONE, OutcomeReason::Rout)]
    );
    assert_eq!(battle.submit_command(BattleCommand::EndTurn), Err(CommandError::BattleOver));
}

#[test]
fn holding_the_capture_zone_wins_on_points() {
    let mut battle = ScenarioBuilder::flat(1, 6)
        .with_field(r#"objective: Hold(["0,5"])"#)
        .add_ally(SOLDIER, "0,0")
        .add_enemy(SOLDIER, "0,5")
        .build();
    let mut events = Vec::new();
    while battle.side_to_act().is_some() {
        events.extend(battle.end_turn());
    }
    events.retain(|event| matches!(event, EventSummary::Scored { .. } | EventSummary::Ended(_)));
    assert_eq!(events[0], scored(Side::TWO, 200));
    assert_eq!(events[3..], [scored(Side::TWO, 500), won(Side::TWO, OutcomeReason::Points)]);
}

#[test]
fn equal_health_at_the_deadline_is_a_draw() {
    let draw = BattleOutcome { winner: None, reason: OutcomeReason::Deadline };
    assert_eq!(create_duel().wait_for_outcome(), EventSummary::Ended(draw));
}

#[test]
fn more_health_wins_at_the_deadline() {
    let mut battle = create_duel();
    battle.move_to("0,2").unwrap();
    battle.attack("0,3").unwrap();
    assert_eq!(battle.wait_for_outcome(), won(Side::ONE, OutcomeReason::Deadline));
}

#[test]
fn battle_requires_two_sides_and_room_for_their_units() {
    let get_setup_error = |builder: ScenarioBuilder| {
        Battle::new(Arc::new(builder.scenario()), OpeningOptions::default()).unwrap_err()
    };
    let builder = ScenarioBuilder::flat(1, 1).add_ally(SOLDIER, "0,0");
    assert_eq!(get_setup_error(builder.clone()), BattleSetupError::TooFewSides);
    assert!(matches!(
        get_setup_error(builder.add_enemy(SOLDIER, "0,0")),
        BattleSetupError::NoRoom(_)
    ));
}
