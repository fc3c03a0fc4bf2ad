//! When the host asks for an autosave or a replay.

use highground::{
    host::{PendingSave, Request},
    simulation::battle::BattleCommand,
};

use super::{HostDriver, create_hotseat_match};
use crate::support::scenario_builder::*;

fn create_driver() -> HostDriver {
    let scenario =
        ScenarioBuilder::flat(1, 12).add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,11").scenario();
    HostDriver::new(create_hotseat_match(&scenario, false))
}

fn end_turn(driver: &mut HostDriver) {
    let side = driver.find_acting_client().unwrap().viewer().side().unwrap();
    driver.send_request(side, Request::Command(BattleCommand::EndTurn)).unwrap();
}

#[test]
fn each_command_requires_one_autosave() {
    let mut driver = create_driver();
    assert!(driver.host.take_pending_save().is_none());
    end_turn(&mut driver);
    assert!(matches!(driver.host.take_pending_save(), Some(PendingSave::Autosave(_))));
    assert!(driver.host.take_pending_save().is_none());
}

#[test]
fn finished_battle_requires_a_replay() {
    let mut driver = create_driver();
    while !driver.host.is_finished() {
        end_turn(&mut driver);
    }
    assert!(matches!(driver.host.take_pending_save(), Some(PendingSave::Replay(_))));
}

#[test]
fn restart_leaves_the_autosave_until_the_next_command() {
    let mut driver = create_driver();
    end_turn(&mut driver);
    assert!(driver.host.to_restarted().take_pending_save().is_none());
}
