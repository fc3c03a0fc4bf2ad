//! Reach, range and line of sight, and the terms of an attack's damage.

use highground::simulation::{
    battle::{AbilitySlot, BattleCommand, CommandError, Threat, threat},
    content::{Health, Steps},
};

use crate::support::{event_summary::*, scenario_builder::*};

/// Returns the damage of a soldier on `0,0` to a soldier on `0,1`.
fn forecast_melee(builder: ScenarioBuilder) -> Result<i32, CommandError> {
    builder.add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,1").build().forecast_damage("0,1")
}

/// Returns the damage of an archer on the first of `cells` to an archer on the last.
fn forecast_shot(cells: &str) -> Result<i32, CommandError> {
    let target = format!("0,{}", cells.split(' ').count() - 1);
    ScenarioBuilder::from_column(cells)
        .add_ally(ARCHER, "0,0")
        .add_enemy(ARCHER, &target)
        .build()
        .forecast_damage(&target)
}

#[test]
fn melee_gains_damage_for_each_step_above_and_loses_one_uphill() {
    for (cells, expected) in [("0g 0g", 3), ("1g 0g", 4), ("2g 0g", 5), ("0g 1g", 2), ("0g 2g", 2)]
    {
        assert_eq!(forecast_melee(ScenarioBuilder::from_column(cells)), Ok(expected), "{cells}");
    }
}

#[test]
fn three_steps_are_out_of_melee_reach() {
    let expected = CommandError::OutOfMeleeReach { height_difference: Steps(3), limit: Steps(2) };
    assert_eq!(forecast_melee(ScenarioBuilder::from_column("3g 0g")), Err(expected));
}

#[test]
fn melee_passes_a_fence_but_not_a_wall() {
    let forecast_across = |barrier| {
        let field = format!(r#"barriers: [(at: "0,1", edges: "N", kind: "{barrier}")]"#);
        forecast_melee(ScenarioBuilder::flat(1, 2).with_field(&field))
    };
    assert_eq!(forecast_across("fence"), Ok(3));
    assert_eq!(forecast_across("wall"), Err(CommandError::WalledOff));
}

#[test]
fn wading_target_takes_extra_damage() {
    assert_eq!(forecast_melee(ScenarioBuilder::from_column("0g 0g~")), Ok(4));
}

#[test]
fn ally_on_the_opposite_side_adds_flank_damage() {
    let forecast_with_ally = |coord| {
        let builder = ScenarioBuilder::flat(2, 3)
            .add_ally(SOLDIER, "0,0")
            .add_ally(SHIELD_BEARER, coord)
            .add_enemy(SOLDIER, "0,1");
        builder.build().forecast_damage("0,1")
    };
    assert_eq!(forecast_with_ally("0,2"), Ok(4));
    assert_eq!(forecast_with_ally("1,1"), Ok(3));
}

#[test]
fn melee_reaches_a_level_floor_but_not_the_tile_below_it() {
    let forecast_against = |coord| {
        ScenarioBuilder::from_column("2g 0g~")
            .with_field(r#"floors: [(at: "0,1", height: 2.4, terrain: "planks")], fog: false"#)
            .add_ally(SOLDIER, "0,0")
            .add_enemy(SOLDIER, coord)
            .build()
            .forecast_damage(coord)
    };
    assert_eq!(forecast_against("0,1,1"), Ok(3));
    assert_eq!(forecast_against("0,1"), Err(CommandError::WalledOff));
}

#[test]
fn shot_gains_one_hex_of_range_per_two_steps_up_to_two_hexes() {
    let create_range_error =
        |distance, max_range| CommandError::OutOfRange { distance, min_range: 2, max_range };
    assert_eq!(forecast_shot("0g 0g"), Err(create_range_error(1, 4)));
    assert_eq!(forecast_shot("0g 0g 0g 0g 0g"), Ok(2));
    assert_eq!(forecast_shot("1g 0g 0g 0g 0g 0g"), Err(create_range_error(5, 4)));
    assert_eq!(forecast_shot("2g 0g 0g 0g 0g 0g"), Ok(4));
    assert_eq!(forecast_shot("9g 0g 0g 0g 0g 0g 0g 0g"), Err(create_range_error(7, 6)));
}

#[test]
fn hills_and_forest_block_a_shot_except_from_above() {
    assert_eq!(forecast_shot("0g 2g 0g"), Err(CommandError::NoLineOfSight));
    assert_eq!(forecast_shot("0g 0f 0g"), Err(CommandError::NoLineOfSight));
    assert_eq!(forecast_shot("4g 0f 0g"), Ok(5));
}

#[test]
fn cover_from_forest_and_a_facing_fence_does_not_stack() {
    let forecast_with_fence = |cells, edge| {
        let field = format!(r#"barriers: [(at: "0,2", edges: "{edge}", kind: "fence")]"#);
        let builder = ScenarioBuilder::from_column(cells).with_field(&field);
        builder.add_ally(ARCHER, "0,0").add_enemy(ARCHER, "0,2").build().forecast_damage("0,2")
    };
    assert_eq!(forecast_shot("0g 0g 0f"), Ok(1));
    assert_eq!(forecast_with_fence("0g 0g 0g", "N"), Ok(1));
    assert_eq!(forecast_with_fence("0g 0g 0g", "S"), Ok(2));
    assert_eq!(forecast_with_fence("2g 0g 0f", "N"), Ok(3));
}

#[test]
fn engaged_unit_cannot_shoot() {
    let battle = ScenarioBuilder::flat(1, 5)
        .add_ally(ARCHER, "0,1")
        .add_enemy(SOLDIER, "0,0")
        .add_enemy(ARCHER, "0,4")
        .build();
    assert_eq!(battle.forecast_damage("0,4"), Err(CommandError::Engaged));
}

#[test]
fn soldier_can_swap_with_an_ally_but_not_attack_it() {
    let mut battle = ScenarioBuilder::flat(1, 5)
        .add_ally(SOLDIER, "0,0")
        .add_ally(ARCHER, "0,1")
        .add_enemy(SOLDIER, "0,4")
        .build();
    assert_eq!(battle.attack("0,1"), Err(CommandError::NotAnEnemy));
    let target = battle.require_tile("0,1");
    let events =
        battle.submit_command(BattleCommand::Act { slot: AbilitySlot(1), target }).unwrap();
    assert_eq!(events, [EventSummary::Swapped(ALLY, THIRD_UNIT)]);
    assert_eq!(battle.ally_view()[ALLY].tile, target);
}

#[test]
fn threat_includes_the_fall_damage_of_a_push() {
    let view = ScenarioBuilder::from_column("0g 4g 4g 4g 4g")
        .add_ally(SOLDIER, "0,1")
        .add_enemy(SHIELD_BEARER, "0,4")
        .build()
        .ally_view();
    let threats: Vec<_> = threat::find_threats_to(&view, &view[ALLY]).collect();
    assert_eq!(threats, [Threat { attacker: ENEMY, damage: Health(10) }]);
}
