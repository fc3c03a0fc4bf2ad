//! Step costs, blocked edges, and the effect of other units on a move.

use highground::{
    localization::battle::format_command_error,
    simulation::{
        battle::CommandError,
        content::{Cost, Height, Steps},
        map::{Hex, Tile, TileCoord},
        nav::MoveError,
    },
};

use crate::support::{event_summary::*, scenario_builder::*};

/// Returns the cost of a step from the first of `cells` to the second.
fn evaluate_step(cells: &str) -> Result<i32, MoveError> {
    ScenarioBuilder::from_column(cells).evaluate_step("0,0", "0,1")
}

/// Returns a column with a floor at `height` above `0,1`.
fn create_bridge(cells: &str, height: f32) -> ScenarioBuilder {
    ScenarioBuilder::from_column(cells)
        .with_field(&format!(r#"floors: [(at: "0,1", height: {height}, terrain: "planks")]"#))
}

#[test]
fn soldier_climbs_two_steps_and_drops_three() {
    for (cells, expected_cost) in [("0g 0g", 1), ("0g 1g", 1), ("0g 2g", 2), ("3g 0g", 1)] {
        assert_eq!(evaluate_step(cells), Ok(expected_cost), "{cells}");
    }
    assert_eq!(evaluate_step("0g 3g"), Err(MoveError::TooHigh { rise: Steps(3), limit: Steps(2) }));
    assert_eq!(
        evaluate_step("4g 0g"),
        Err(MoveError::TooFarDown { drop: Steps(4), limit: Steps(3) })
    );
}

#[test]
fn height_difference_is_rounded_after_subtraction() {
    assert_eq!(evaluate_step("0.4g 2.8g"), Ok(2));
    assert!(evaluate_step("0.6g 3.2g").is_err());
}

#[test]
fn forest_and_shallow_water_cost_extra() {
    assert_eq!(evaluate_step("0g 0f"), Ok(2));
    assert_eq!(evaluate_step("1g 0g~"), Ok(2));
}

#[test]
fn deep_water_and_houses_are_impassable() {
    assert_eq!(
        evaluate_step("2g 0g~2"),
        Err(MoveError::TooDeep { depth: Steps(2), limit: Steps(1) })
    );
    assert!(matches!(evaluate_step("0g 0h"), Err(MoveError::Impassable(_))));
}

#[test]
fn slope_is_walkable_up_to_fifty_degrees() {
    let evaluate_ramp = |rise| {
        let field = format!(r#"ramps: [(at: "0,1", up: "S", rise: {rise})]"#);
        ScenarioBuilder::from_column("0g 2g").with_field(&field).evaluate_step("0,0", "0,1")
    };
    assert_eq!(evaluate_ramp(4.1), Ok(2));
    assert_eq!(evaluate_ramp(4.2), Err(MoveError::TooSteep));
}

#[test]
fn barrier_on_one_tile_blocks_both_directions() {
    let builder = ScenarioBuilder::flat(1, 2)
        .with_field(r#"barriers: [(at: "0,0", edges: "S", kind: "fence")]"#);
    assert!(matches!(builder.evaluate_step("0,0", "0,1"), Err(MoveError::Barrier(_))));
    assert!(matches!(builder.evaluate_step("0,1", "0,0"), Err(MoveError::Barrier(_))));
}

#[test]
fn bridge_and_the_tile_below_it_have_separate_edges() {
    let builder = create_bridge("3g 0g~ 0g~", 3.0)
        .with_field(r#"barriers: [(at: "0,1,1", edges: "S", kind: "railing")]"#);
    assert_eq!(builder.evaluate_step("0,0", "0,1,1"), Ok(1));
    assert_eq!(builder.evaluate_step("0,2", "0,1"), Ok(2));
    assert!(matches!(builder.evaluate_step("0,1,1", "0,2"), Err(MoveError::Barrier(_))));
}

#[test]
fn step_requires_headroom_at_both_ends() {
    assert_eq!(
        create_bridge("0g 0g", 1.5).evaluate_step("0,0", "0,1"),
        Err(MoveError::TooLow { headroom: Steps(1), unit_height: Steps(2) })
    );
    let builder = create_bridge("2g 0g", 3.0);
    assert!(matches!(builder.evaluate_step("0,0", "0,1"), Err(MoveError::TooLow { .. })));
    assert!(matches!(builder.evaluate_step("0,1", "0,0"), Err(MoveError::TooLow { .. })));
}

#[test]
fn ladder_connects_tiles_beyond_the_climb_limit() {
    let mut battle = ScenarioBuilder::from_column("0g 6g 6g 6g 6g 6g")
        .with_field(r#"ladders: [(from: "0,0", to: "0,1")]"#)
        .add_ally(SOLDIER, "0,0")
        .add_enemy(SOLDIER, "0,5")
        .build();
    assert_eq!(battle.move_to("0,2").unwrap(), [walked(ALLY, "0,2", 3)]);
}

#[test]
fn tile_id_is_stable_when_a_floor_is_inserted_below() {
    let mut map = create_bridge("0g 0g", 8.0).scenario().map;
    let top = map.tile_at(TileCoord::new(0, 1, 1)).unwrap();
    let mut tile = Tile::new(Hex::new(0, 1), Height(200), map[top].terrain);
    tile.thickness = Some(Height(20));
    let middle = map.add_tile(tile).unwrap();
    assert_eq!(map.coord(middle).floor, 1);
    assert_eq!(map.coord(top).floor, 2);
    assert_eq!(map[top].height, Height(400));
    assert_eq!(map.ceiling_height(middle), Some(Height(380)));
}

#[test]
fn move_can_pass_an_ally_but_not_end_on_it() {
    let mut battle = ScenarioBuilder::flat(1, 9)
        .add_ally(SOLDIER, "0,0")
        .add_ally(ARCHER, "0,1")
        .add_enemy(SOLDIER, "0,8")
        .build();
    assert_eq!(battle.move_to("0,1"), Err(CommandError::Occupied));
    assert_eq!(battle.move_to("0,3").unwrap(), [walked(ALLY, "0,3", 3)]);
}

#[test]
fn only_melee_units_have_a_zone_of_control() {
    let move_past = |enemy_type, destination| {
        let builder = ScenarioBuilder::from_rows(&["0g .", "0g .", "0g 0g", "0g .", "0g ."]);
        builder.add_ally(SOLDIER, "0,0").add_enemy(enemy_type, "1,2").build().move_to(destination)
    };
    assert_eq!(move_past(SOLDIER, "0,4"), Err(CommandError::BlockedByEnemy));
    assert!(move_past(SOLDIER, "0,2").is_ok());
    assert!(move_past(ARCHER, "0,4").is_ok());
}

#[test]
fn unit_can_leave_a_zone_of_control() {
    let mut battle =
        ScenarioBuilder::flat(1, 6).add_ally(SOLDIER, "0,1").add_enemy(SOLDIER, "0,0").build();
    assert!(battle.move_to("0,5").is_ok());
}

#[test]
fn zone_of_control_is_limited_to_melee_reach() {
    let mut battle = ScenarioBuilder::from_rows(&["0g .", "0g .", "0g 3g", "0g .", "0g ."])
        .add_ally(SOLDIER, "0,0")
        .add_enemy(SOLDIER, "1,2")
        .build();
    assert!(battle.move_to("0,4").is_ok());
}

#[test]
fn enemy_under_a_bridge_does_not_block_it() {
    let mut battle =
        create_bridge("3g 0g~ 3g", 3.0).add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,1").build();
    assert_eq!(battle.move_to("0,2").unwrap(), [walked(ALLY, "0,2", 2)]);
}

#[test]
fn distant_tile_reports_its_path_cost() {
    let rows = ["0g 1g", "3g 2g", "3g 3g", "3g 3g", "3g 3g", "3g 3f", "3g 3g"];
    let mut battle =
        ScenarioBuilder::from_rows(&rows).add_ally(SOLDIER, "0,0").add_enemy(ARCHER, "1,6").build();
    assert_eq!(
        battle.move_to("0,6"),
        Err(CommandError::TooFar { cost: Some(Cost(7)), movement: Cost(4) })
    );
}

#[test]
fn blocked_tile_reports_the_obstacle() {
    let mut battle = ScenarioBuilder::from_column("0g 3g 3g")
        .add_ally(SOLDIER, "0,0")
        .add_enemy(ARCHER, "0,2")
        .build();
    let error = battle.move_to("0,1").unwrap_err();
    assert_eq!(format_command_error(error, &CONTENT), "A cliff 3 steps high; this unit climbs 2");
}

#[test]
fn large_unit_occupies_and_requires_its_whole_footprint() {
    let mut battle =
        ScenarioBuilder::flat(5, 9).add_ally(GIANT, "2,1").add_enemy(SOLDIER, "2,6").build();
    assert!(battle.ally_view().unit_at(battle.require_tile("1,1")).is_some());
    assert_eq!(battle.move_to("0,3"), Err(CommandError::Unwalkable(MoveError::TooNarrow)));
    assert_eq!(battle.move_to("2,5"), Err(CommandError::Occupied));
    battle.move_to("2,4").unwrap();
    battle.end_turn();
    assert_eq!(battle.attack("2,5").unwrap(), [attack_damage(ALLY, 3)]);
}
