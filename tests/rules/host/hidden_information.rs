//! What a side cannot see changes no byte that is sent to it.

use highground::{
    host::{Request, Viewer},
    simulation::{
        battle::{BattleCommand, deployment, movement},
        map::{Scenario, Side},
        skirmish::SeededRng,
    },
};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use super::{HostDriver, create_hotseat_match};
use crate::support::{random_map::create_proptest_config, scenario_builder::*};

/// At night, side 1 sees no tile from this row on. The capture zone is north of it.
const FIRST_HIDDEN_ROW: i32 = 16;
const OBSERVER_TURN_COUNT: usize = 8;

fn create_night_scenario() -> Scenario {
    (ScenarioBuilder::flat(5, 24).at_night())
        .add_ally(SOLDIER, "1,0")
        .add_ally(ARCHER, "3,0")
        .add_enemy(SOLDIER, "1,20")
        .add_enemy(ARCHER, "3,20")
        .add_enemy(SHIELD_BEARER, "2,22")
        .scenario()
}

/// Side 1 passes its turns. Side 2 moves at random to rows from `min_row` on, undoes, and sends
/// invalid requests. Returns the bytes that each side received.
fn play_random_moves(seed: u64, min_row: i32, has_deployment: bool) -> Vec<Vec<u8>> {
    let mut driver =
        HostDriver::new(create_hotseat_match(&create_night_scenario(), has_deployment));
    let mut rng = SeededRng::seed_from_u64(seed);
    let mut observer_turn_count = 0;
    loop {
        let view = driver.find_acting_client().unwrap().current_view().clone();
        let side = view.side().unwrap();
        if side == Side::ONE {
            observer_turn_count += 1;
            if observer_turn_count == OBSERVER_TURN_COUNT {
                return driver.received_bytes;
            }
            driver.send_request(side, Request::Command(BattleCommand::EndTurn)).unwrap();
            continue;
        }
        let mut commands = movement::list_legal_moves(&view);
        if view.deploying().is_some() {
            let zone = deployment::compute_deployment_zone(&view, side);
            for unit in view.units_of(side) {
                commands.extend(zone.iter().map(|&to| BattleCommand::Deploy { unit: unit.id, to }));
            }
        }
        commands.retain(|command| match *command {
            BattleCommand::Move { to } | BattleCommand::Deploy { to, .. } => {
                view.map()[to].hex.row >= min_row
            }
            _ => false,
        });
        let request = match (rng.random_range(0..5), commands.choose(&mut rng)) {
            (0, _) => Request::Undo,
            (1..4, Some(&command)) => Request::Command(command),
            _ => Request::Command(BattleCommand::EndTurn),
        };
        // A rejection is one more hidden fact.
        _ = driver.send_request(side, request);
    }
}

proptest! {
    #![proptest_config(create_proptest_config(48))]

    #[test]
    fn hidden_commands_change_no_byte_sent_to_the_other_side(seed: u32, has_deployment: bool) {
        let first = play_random_moves(seed.into(), FIRST_HIDDEN_ROW, has_deployment);
        let second = play_random_moves(u64::from(seed) + 1, FIRST_HIDDEN_ROW, has_deployment);
        prop_assert_ne!(&first[1], &second[1]);
        prop_assert_eq!(String::from_utf8_lossy(&first[0]), String::from_utf8_lossy(&second[0]));
    }
}

#[test]
fn visible_commands_change_the_bytes_sent_to_the_other_side() {
    let record_move = |to: &str| {
        let scenario = ScenarioBuilder::flat(3, 6)
            .at_night()
            .add_ally(SOLDIER, "1,0")
            .add_enemy(SOLDIER, "1,4")
            .scenario();
        let mut driver = HostDriver::new(create_hotseat_match(&scenario, false));
        driver.send_request(Side::ONE, Request::Command(BattleCommand::EndTurn)).unwrap();
        let side = driver.find_acting_client().unwrap().viewer().side().unwrap();
        let command = BattleCommand::Move { to: require_tile(&scenario, to) };
        driver.send_request(side, Request::Command(command)).unwrap();
        driver.received_bytes.remove(0)
    };
    assert_ne!(record_move("1,3"), record_move("0,3"));
}

#[test]
fn spectator_cannot_join_while_a_human_has_fog() {
    let mut driver = HostDriver::new(create_hotseat_match(&create_night_scenario(), false));
    assert_eq!(driver.host.join(Viewer::Spectator), None);
}
