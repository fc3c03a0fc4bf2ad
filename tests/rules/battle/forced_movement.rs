//! Pushes into walls, units, drops and deep water.

use highground::simulation::{
    battle::{
        AbilitySlot, BattleCommand, Forecast, OutcomeReason, Unit, forecast::forecast_command,
    },
    content::Health,
    map::Side,
};

use crate::support::{
    battle_driver::assert_valid_unit_tiles, event_summary::*, scenario_builder::*,
};

const FENCE: &str = r#"barriers: [(at: "0,2", edges: "N", kind: "fence")]"#;
const DECK: &str = r#"floors: [(at: "0,1", height: 3, terrain: "planks")]"#;

/// A shield-bearer on `0,0` pushes a soldier on `0,1`. Returns the events after the attack damage.
fn push_enemy(builder: ScenarioBuilder) -> Vec<EventSummary> {
    let mut battle = builder.add_ally(SHIELD_BEARER, "0,0").add_enemy(SOLDIER, "0,1").build();
    let mut events = battle.attack("0,1").unwrap();
    assert_eq!(events.remove(0), attack_damage(ENEMY, 1));
    events
}

#[test]
fn push_off_ledge_adds_fall_damage_up_to_a_limit() {
    assert_eq!(push_enemy(ScenarioBuilder::from_column("1g 1g 0g")), [pushed(ENEMY, "0,2")]);
    assert_eq!(
        push_enemy(ScenarioBuilder::from_column("4g 4g 0g")),
        [pushed(ENEMY, "0,2"), fall_damage(ENEMY, 4, 9), staggered(ENEMY, 40)]
    );
    assert_eq!(
        push_enemy(ScenarioBuilder::from_column("9g 9g 0g")),
        [pushed(ENEMY, "0,2"), fall_damage(ENEMY, 9, 9), staggered(ENEMY, 40)]
    );
}

#[test]
fn voluntary_drop_deals_no_damage() {
    let mut battle = ScenarioBuilder::from_column("3g 0g 0g 0g")
        .add_ally(SOLDIER, "0,0")
        .add_enemy(SOLDIER, "0,3")
        .build();
    assert_eq!(battle.move_to("0,1").unwrap(), [walked(ALLY, "0,1", 1)]);
}

#[test]
fn cliff_house_map_border_and_fence_each_cause_a_collision() {
    for builder in [
        ScenarioBuilder::from_column("0g 0g 2g"),
        ScenarioBuilder::from_column("0g 0g 0h"),
        ScenarioBuilder::from_column("0g 0g"),
        ScenarioBuilder::from_column("0g 0g ."),
        ScenarioBuilder::from_column("0g 0g 0g").with_field(FENCE),
    ] {
        assert_eq!(push_enemy(builder), [bumped(ENEMY), collision_damage(ENEMY, 3)]);
    }
}

#[test]
fn push_climbs_one_step() {
    assert_eq!(push_enemy(ScenarioBuilder::from_column("0g 0g 1g")), [pushed(ENEMY, "0,2")]);
}

#[test]
fn fence_below_a_cliff_does_not_stop_a_fall() {
    let events = push_enemy(ScenarioBuilder::from_column("3g 3g 0g").with_field(FENCE));
    assert_eq!(events, [pushed(ENEMY, "0,2"), fall_damage(ENEMY, 3, 6), staggered(ENEMY, 40)]);
}

#[test]
fn collision_damages_both_units_including_an_ally() {
    let mut battle = ScenarioBuilder::flat(1, 3)
        .add_ally(SHIELD_BEARER, "0,0")
        .add_ally(ARCHER, "0,2")
        .add_enemy(SOLDIER, "0,1")
        .build();
    assert_eq!(
        battle.attack("0,1").unwrap(),
        [
            attack_damage(ENEMY, 2),
            bumped(ENEMY),
            collision_damage(ENEMY, 3),
            collision_damage(THIRD_UNIT, 3)
        ]
    );
}

#[test]
fn water_halves_fall_damage() {
    assert_eq!(
        push_enemy(ScenarioBuilder::from_column("3g 3g 0g~")),
        [pushed(ENEMY, "0,2"), fall_damage(ENEMY, 3, 3), staggered(ENEMY, 40)]
    );
}

#[test]
fn deep_water_deals_drowning_damage_and_relocates_the_unit() {
    assert_eq!(
        push_enemy(ScenarioBuilder::from_column("4g 4g 0g~2 2g")),
        [
            pushed(ENEMY, "0,2"),
            fall_damage(ENEMY, 4, 4),
            drowning_damage(ENEMY, 4),
            staggered(ENEMY, 40),
            scrambled(ENEMY, "0,3")
        ]
    );
}

#[test]
fn fall_onto_a_unit_damages_both_and_ends_on_a_free_tile() {
    let mut battle = ScenarioBuilder::from_column("3g 0g 0g 0g")
        .with_field(DECK)
        .add_ally(SHIELD_BEARER, "0,0")
        .add_enemy(SOLDIER, "0,1,1")
        .add_enemy(ARCHER, "0,2")
        .build();
    assert_eq!(
        battle.attack("0,1,1").unwrap()[1..],
        [
            pushed(ENEMY, "0,2"),
            fall_damage(ENEMY, 3, 6),
            staggered(ENEMY, 40),
            landed_on_damage(THIRD_UNIT, 2),
            scrambled(ENEMY, "0,1")
        ]
    );
}

#[test]
fn push_ends_on_a_level_floor_and_not_below_it() {
    let builder = ScenarioBuilder::from_column("3g 3g 0g~")
        .with_field(r#"floors: [(at: "0,2", height: 3, terrain: "planks")]"#);
    assert_eq!(push_enemy(builder), [pushed(ENEMY, "0,2,1")]);
}

#[test]
fn unit_defeated_by_a_fall_is_not_relocated() {
    let mut battle = ScenarioBuilder::from_column("11g 9g 0g~2 2g")
        .add_ally(SHIELD_BEARER, "0,0")
        .add_enemy(DUMMY, "0,1")
        .build();
    assert_eq!(
        battle.attack("0,1").unwrap()[3..],
        [drowning_damage(ENEMY, 4), defeated(ENEMY), won(Side::ONE, OutcomeReason::Rout)]
    );
}

#[test]
fn large_unit_cannot_be_pushed() {
    let mut battle =
        ScenarioBuilder::flat(3, 6).add_ally(SHIELD_BEARER, "1,0").add_enemy(GIANT, "1,2").build();
    assert_eq!(battle.attack("1,1").unwrap(), [attack_damage(ENEMY, 1)]);
}

#[test]
fn unit_pushed_into_a_chasm_falls_and_is_relocated() {
    assert_eq!(
        push_enemy(ScenarioBuilder::from_column("4g 4g 0chasm")),
        [
            pushed(ENEMY, "0,2"),
            fall_damage(ENEMY, 4, 9),
            staggered(ENEMY, 40),
            scrambled(ENEMY, "0,1")
        ]
    );
}

#[test]
fn push_is_resolved_for_a_unit_that_the_attack_reduces_to_zero_health() {
    for (builder, coord, expected_event) in [
        (
            ScenarioBuilder::from_column("0g 0g 3g 0g").add_enemy(SOLDIER, "0,3"),
            "0,1",
            bumped(ENEMY),
        ),
        (
            ScenarioBuilder::from_column("0g 0g 0g").add_enemy(SOLDIER, "0,2"),
            "0,1",
            collision_damage(THIRD_UNIT, 3),
        ),
        (ScenarioBuilder::flat(2, 2).add_enemy(SOLDIER, "1,1"), "0,1", bumped(ENEMY)),
        (
            ScenarioBuilder::from_column("4g 4g 0g 0g").add_enemy(SOLDIER, "0,3"),
            "0,1",
            fall_damage(ENEMY, 4, 9),
        ),
        (
            ScenarioBuilder::from_column("2g 2g 0g~2 2g").add_enemy(SOLDIER, "0,3"),
            "0,1",
            drowning_damage(ENEMY, 4),
        ),
        (
            ScenarioBuilder::from_column("3g 0g 0g").with_field(DECK).add_enemy(SOLDIER, "0,2"),
            "0,1,1",
            landed_on_damage(THIRD_UNIT, 2),
        ),
    ] {
        let view =
            builder.add_ally(SHIELD_BEARER, "0,0").prepend_enemy(DUMMY, coord).build().ally_view();
        let victim = Unit { health: Health(1), ..view[ENEMY] };
        let command = BattleCommand::Act { slot: AbilitySlot(0), target: victim.tile };
        let Forecast { events, after } =
            forecast_command(&view.with_units(&[victim]), command).unwrap();
        let events: Vec<_> =
            events.iter().filter_map(|event| EventSummary::from_event(view.map(), event)).collect();
        assert!(events.contains(&expected_event), "{events:?}");
        assert!(events.contains(&defeated(ENEMY)), "{events:?}");
        assert_valid_unit_tiles(&after);
    }
}
