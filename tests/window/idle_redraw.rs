//! An unfocused window requests redraws only during an animation or a background task.

use bevy::prelude::KeyCode;
use highground::{launch::LaunchTarget, tr};

use crate::support::{fixtures::start_generated_battle, headless_game::HeadlessGame};

#[test]
fn unfocused_screens_stop_requesting_redraws() {
    let screens = [
        (LaunchTarget::Title, tr!("title-quick-battle")),
        (LaunchTarget::Edit(None), tr!("editor-tool-raise")),
        (LaunchTarget::PartySelection(21), tr!("world-start-expedition")),
    ];
    for (target, expected_label) in screens {
        let mut game = HeadlessGame::new(target);
        game.find_widget(expected_label);
        game.window_mut().focused = false;
        game.wait_until_idle();
    }
}

#[test]
fn battle_requests_redraws_during_the_ai_turn_and_then_becomes_idle() {
    let mut game = start_generated_battle();
    game.wait_until_idle();
    game.press_key(KeyCode::Space);
    assert!(!game.is_next_frame_idle());
    game.wait_until_idle();
    game.press_key(KeyCode::Escape);
    game.wait_until_idle();
}
