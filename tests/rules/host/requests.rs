//! Who can request what, and that clients stay equal to the host's views.

use highground::{
    host::{MatchHost, Request, RequestError, Update, Viewer},
    simulation::{
        ai::{AiLevel, AiPlayer},
        battle::{BattleCommand, StateHash},
        map::Side,
        skirmish::SkirmishSetup,
        tutorial::{Lesson, LessonId},
    },
};
use proptest::prelude::*;

use super::{HostDriver, create_hotseat_match};
use crate::support::{random_map::create_proptest_config, scenario_builder::*};

const END_TURN: Request = Request::Command(BattleCommand::EndTurn);

proptest! {
    #![proptest_config(create_proptest_config(12))]

    #[test]
    fn clients_equal_the_side_views_through_undo_and_rewind(seed in 0..1000u64, fog: bool) {
        let mut scenario = generate_scenario(seed);
        scenario.fog = Some(fog);
        let mut expected = create_hotseat_match(&scenario, true);
        let mut driver = HostDriver::new(expected.clone());
        let mut ai_player = AiPlayer::new(AiLevel::Easy, seed);
        for index in 0..150 {
            let Some(side) = expected.battle.side_to_act() else { break };
            let (request, expected_result) = match index % 23 {
                22 => (Request::Rewind, expected.rewind_turn(side)),
                5 | 11 => (Request::Undo, expected.battle.undo_command()),
                _ => {
                    let command = ai_player.choose_command(expected.battle.side_view(side));
                    (Request::Command(command), expected.battle.submit_command(command).map(drop))
                }
            };
            prop_assert_eq!(driver.send_request(side, request), expected_result.map_err(Into::into));
            for client in &driver.clients {
                let expected_view = expected.battle.side_view(client.viewer().side().unwrap());
                prop_assert!(StateHash::from_state(client.current_view()) == StateHash::from_state(expected_view));
            }
        }
    }
}

#[test]
fn command_out_of_turn_is_rejected() {
    let scenario =
        ScenarioBuilder::flat(1, 6).add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,5").scenario();
    let mut driver = HostDriver::new(create_hotseat_match(&scenario, false));
    let waiting_side = driver.host.info().human_sides[1];
    assert_eq!(driver.send_request(waiting_side, END_TURN), Err(RequestError::NotYourTurn));
}

#[test]
fn ai_side_has_no_viewer_and_takes_no_requests() {
    let scenario =
        ScenarioBuilder::flat(1, 6).add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,5").scenario();
    let setup = SkirmishSetup::from_scenario(&scenario, AiLevel::Easy);
    let mut host = MatchHost::for_preview(&setup, &scenario).unwrap();
    let viewer = Viewer::Side(Side::ONE);
    assert_eq!(host.join(viewer), None);
    let rejection = Update::Rejected(RequestError::NotYourSide);
    assert_eq!(host.handle_request(Side::ONE, END_TURN), [(viewer, rejection)]);
}

#[test]
fn ai_decision_from_before_a_rewind_is_ignored() {
    let scenario =
        ScenarioBuilder::flat(1, 12).add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,11").scenario();
    let setup = SkirmishSetup::from_scenario(&scenario, AiLevel::Easy);
    let mut driver = HostDriver::new(setup.start_match(&scenario).unwrap());
    driver.send_request(Side::ONE, END_TURN).unwrap();
    let decision = driver.host.start_ai_turn().unwrap().choose_command();
    driver.send_request(Side::ONE, Request::Rewind).unwrap();
    assert_eq!(driver.host.apply_ai_decision(decision), []);
}

#[test]
fn lesson_accepts_only_its_scripted_command() {
    let lesson = Lesson::load(LessonId::FIRST, &CONTENT).unwrap();
    let mut host = MatchHost::from_lesson(&lesson);
    host.join(Viewer::Side(Side::ONE)).unwrap();
    let rejection = (Viewer::Side(Side::ONE), Update::Rejected(RequestError::NotInLesson));
    assert_eq!(host.handle_request(Side::ONE, END_TURN), std::slice::from_ref(&rejection));
    let outbox = host.handle_request(Side::ONE, Request::Command(lesson.steps[0].command));
    assert!(!outbox.is_empty() && !outbox.contains(&rejection));
}
