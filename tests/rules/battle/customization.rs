//! Per-unit labels and modifiers.

use std::sync::Arc;

use highground::{
    localization::battle::format_unit_name,
    simulation::{
        battle::{Battle, BattleEvent, BattleSetupError, BattleStep, OpeningOptions, RestoreError},
        content::{Health, Modifier, UnitCustomization},
        map::{Scenario, Side},
    },
};

use crate::support::{event_summary::*, scenario_builder::*};

/// Returns two adjacent soldiers, of which the ally is wounded and has a label and `modifiers`.
fn create_scenario(modifiers: Vec<Modifier>) -> Scenario {
    let mut scenario =
        ScenarioBuilder::flat(1, 2).add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,1").scenario();
    scenario.squads[0].customize_last_units(vec![UnitCustomization {
        label: Some("Eda".to_owned()),
        is_wounded: true,
        modifiers,
        ..UnitCustomization::default()
    }]);
    scenario
}

#[test]
fn modifiers_apply_to_one_unit_and_not_to_its_type() {
    let scenario = create_scenario(vec![Modifier::Health(4), Modifier::Damage(Health(2))]);
    let mut battle = BattleDriver::from_scenario(scenario);
    let view = battle.ally_view();
    assert_eq!(view[ALLY].unit_type, view[ENEMY].unit_type);
    assert_eq!(view[ALLY].health, view[ENEMY].health + Health(4));
    assert_eq!(battle.attack("0,1").unwrap(), [attack_damage(ENEMY, 5)]);
    battle.end_turn();
    assert_eq!(battle.attack("0,0").unwrap(), [attack_damage(ALLY, 3)]);
}

#[test]
fn customization_is_restored_from_the_serialized_steps() {
    let battle = BattleDriver::from_scenario(create_scenario(vec![Modifier::Health(4)]));
    let json = serde_json::to_string(&battle.steps().collect::<Vec<_>>()).unwrap();
    let scenario = Scenario { squads: Vec::new(), ..Scenario::clone(battle.scenario()) };
    let restored =
        Battle::from_steps(Arc::new(scenario), serde_json::from_str(&json).unwrap()).unwrap();
    assert_eq!(restored.compute_digest(), battle.compute_digest());
    let view = restored.side_view(Side::ONE);
    let name = format_unit_name(view.unit_type_of(&view[ALLY]), view.customization_of(&view[ALLY]));
    assert_eq!(name, "soldier Eda (wounded)");
}

#[test]
fn scenario_with_out_of_range_stats_is_rejected() {
    let scenario = create_scenario(vec![Modifier::Speed(-100)]);
    let error = Battle::new(Arc::new(scenario), OpeningOptions::default()).unwrap_err();
    assert_eq!(error, BattleSetupError::InvalidUnit { side: Side::ONE, index: 0 });
}

#[test]
fn stored_step_with_out_of_range_stats_is_rejected() {
    let battle = BattleDriver::from_scenario(create_scenario(Vec::new()));
    let mut steps: Vec<BattleStep> = battle.steps().cloned().collect();
    for event in &mut steps[0].events {
        if let BattleEvent::Entered { customization: Some(customization), .. } = event {
            Arc::make_mut(customization).modifiers.push(Modifier::Speed(-100));
        }
    }
    let error = Battle::from_steps(battle.scenario().clone(), steps).unwrap_err();
    assert_eq!(error, RestoreError::InvalidStep(0));
}
