//! Invariants that hold throughout battles of random squads on random maps.

use std::collections::BTreeMap;

use highground::simulation::{
    ai::AiLevel,
    battle::{
        Battle, BattleCommand, BattleEvent, SideView, forecast::forecast_command, movement,
        targeting, vision,
    },
    content::{ObjectiveKind, TimeOfDay},
    skirmish::SkirmishSetup,
    worldgen::find_fair_starts,
};
use proptest::prelude::*;
use rand::{RngExt, seq::IndexedRandom};

use crate::support::{
    battle_driver::assert_valid_unit_tiles,
    random_map::{TestRng, create_proptest_config, create_rng, generate_random_map},
};

/// Returns a random legal command, with a bias toward actions that target a unit.
pub fn choose_random_command(view: &SideView, rng: &mut TestRng) -> BattleCommand {
    let actions = targeting::list_legal_actions(view);
    let moves = movement::list_legal_moves(view);
    let mut attacks = actions.clone();
    attacks.retain(|command| matches!(command, BattleCommand::Act { target, .. } if view.unit_at(*target).is_some()));
    let candidates = *[&attacks, &attacks, &actions, &moves].choose(rng).unwrap();
    candidates.choose(rng).or_else(|| moves.choose(rng)).copied().unwrap_or(BattleCommand::EndTurn)
}

/// Chooses the objective, start time and fog at random. Returns `None` if the squads do not fit.
pub fn create_random_battle(seed: u64) -> Option<Battle> {
    let mut rng = create_rng(seed);
    let mut scenario = generate_random_map(seed);
    scenario.starts = find_fair_starts(&scenario.map, &[]);
    let content = scenario.map.content();
    let mut setup =
        SkirmishSetup { seed, ..SkirmishSetup::from_scenario(&scenario, AiLevel::Random) };
    setup.set_objective_kind(content, *ObjectiveKind::ALL.choose(&mut rng).unwrap());
    setup.randomize_squads(content, 0);
    setup.start_time = TimeOfDay::from_hour_minute(rng.random_range(0..24), 0);
    setup.fog = Some(rng.random());
    Some(setup.start_match(&scenario).ok()?.battle)
}

/// Plays until the battle ends. `choose_command` must return legal commands.
pub fn play_battle(
    battle: &mut Battle,
    mut choose_command: impl FnMut(&Battle, &SideView) -> BattleCommand,
) {
    while let Some(side) = battle.side_to_act() {
        battle.submit_command(choose_command(battle, battle.side_view(side))).unwrap();
    }
}

/// Plays a random battle, and calls `check` before each command is submitted.
fn check_random_battle(
    seed: u64,
    check: impl Fn(&Battle, &SideView, BattleCommand),
) -> Result<(), TestCaseError> {
    let mut battle = create_random_battle(seed).ok_or_else(|| TestCaseError::reject("no room"))?;
    let mut rng = create_rng(seed);
    play_battle(&mut battle, |battle, view| {
        let command = choose_random_command(view, &mut rng);
        check(battle, view, command);
        command
    });
    Ok(())
}

fn is_surprise(event: &BattleEvent) -> bool {
    matches!(event, BattleEvent::Surprised { .. })
}

fn assert_reachable_tiles_match_moves(battle: &Battle, view: &SideView) {
    let mut move_costs = BTreeMap::new();
    for to in view.map().tile_ids() {
        let command = BattleCommand::Move { to };
        let mut battle = battle.clone();
        let result = battle.submit_command(command);
        let forecast = forecast_command(view, command);
        assert_eq!(result.err(), forecast.as_ref().err().copied());
        if let (Ok(events), Ok(forecast)) = (result, forecast) {
            let BattleEvent::Walked { route, .. } = &forecast.events[0] else {
                panic!("expected Walked, found {:?}", forecast.events[0]);
            };
            assert!(events.iter().any(is_surprise) || events[0] == forecast.events[0]);
            move_costs.insert(to, route.cost);
        }
    }
    let reachable = movement::find_reachable_tiles(view, view.active_unit().unwrap());
    let reachable_costs: BTreeMap<_, _> =
        reachable.into_iter().skip(1).map(|reached| (reached.tile, reached.cost)).collect();
    assert_eq!(reachable_costs, move_costs);
}

fn assert_forecast_matches_events(battle: &Battle, view: &SideView, command: BattleCommand) {
    let expected_events = forecast_command(view, command).unwrap().events;
    let mut battle = battle.clone();
    let events = battle.submit_command(command).unwrap();
    match events.iter().find(|event| is_surprise(event)) {
        Some(BattleEvent::Surprised { by, .. }) => assert!(!view[*by].is_on_field()),
        _ => assert_eq!(expected_events, events[..expected_events.len()]),
    }
}

fn assert_views_match_vision(battle: &Battle) {
    let state = battle.true_state_after(battle.last_step_index());
    for side in state.sides() {
        let view = battle.side_view(side);
        let vision = vision::compute_vision(state, side);
        for unit in state.all_units() {
            let is_visible = unit.is_on_field() && vision.can_see_unit(unit);
            let observed = view[unit.id];
            assert_eq!(observed.is_on_field(), is_visible);
            assert_eq!(observed.is_in_play(), unit.is_in_play());
            assert_eq!(observed.health, unit.health);
            assert_eq!(
                view.next_turn_time(unit.id),
                state.next_turn_time(unit.id).filter(|_| is_visible)
            );
            if is_visible {
                assert_eq!(observed.tile, unit.tile);
            }
        }
    }
}

proptest! {
    #![proptest_config(create_proptest_config(48))]

    #[test]
    fn reachable_tiles_match_the_accepted_moves(seed: u64) {
        check_random_battle(seed, |battle, view, _| {
            // The check tries every tile, so it runs on a sample of the steps.
            if battle.last_step_index() % 16 == 0 && !view.turn().unwrap().has_moved {
                assert_reachable_tiles_match_moves(battle, view);
            }
        })?;
    }

    #[test]
    fn forecast_is_exact_unless_a_hidden_unit_is_reported(seed: u64) {
        check_random_battle(seed, assert_forecast_matches_events)?;
    }

    #[test]
    fn unit_tiles_are_valid_and_views_match_vision(seed: u64) {
        check_random_battle(seed, |battle, _, _| {
            assert_valid_unit_tiles(battle.true_state_after(battle.last_step_index()));
            assert_views_match_vision(battle);
        })?;
    }
}
