//! The tutorial's lessons.

use highground::{
    localization::find_message,
    simulation::{
        ai::{AiLevel, AiPlayer},
        battle::{BattleEvent, victory},
        map::Side,
        tutorial::{Lesson, LessonId},
    },
};

use crate::{battle::properties::play_battle, support::scenario_builder::*};

fn load_lessons() -> impl Iterator<Item = Lesson> {
    std::iter::successors(Some(LessonId::FIRST), |id| id.next())
        .map(|id| Lesson::load(id, &CONTENT).unwrap())
}

#[test]
fn every_prompt_has_a_message() {
    for lesson in load_lessons() {
        for step_index in (0..lesson.steps.len()).map(Some).chain([None]) {
            let key = lesson.get_prompt(step_index).as_str();
            assert!(find_message(key, None).is_some(), "{key}");
        }
    }
}

#[test]
fn scripts_prompt_only_the_player_and_defeat_enemies_without_interruption() {
    for (lesson, expected_defeat_count) in load_lessons().zip([1, 2, 1]) {
        let mut battle = lesson.initial_match.battle.clone();
        for step in &lesson.steps {
            assert_eq!(step.prompt.is_some(), battle.side_to_act() == Some(Side::ONE), "{step:?}");
            let events = battle.submit_command(step.command).unwrap();
            assert!(!events.iter().any(|event| matches!(event, BattleEvent::Surprised { .. })));
        }
        let view = battle.side_view(Side::ONE);
        let defeat_count =
            view.squad_of(Side::TWO).count() - victory::count_units_in_play(view, Side::TWO);
        assert_eq!(defeat_count, expected_defeat_count);
        assert_eq!(battle.outcome(), None);
    }
}

#[test]
fn easy_ai_wins_every_lesson_after_its_script() {
    for lesson in load_lessons() {
        for seed in 0..10 {
            let mut battle = lesson.initial_match.battle.clone();
            let mut ai_player = AiPlayer::new(AiLevel::Easy, seed);
            play_battle(&mut battle, |battle, view| {
                match lesson.get_step(Some(battle.last_step_index())) {
                    Some(step) => step.command,
                    None => ai_player.choose_command(view),
                }
            });
            let winner = battle.outcome().unwrap().winner;
            assert_eq!(winner, Some(Side::ONE), "{:?}, seed {seed}", lesson.id);
        }
    }
}
