//! Crashes and failed saves.

use std::fs;

use bevy::prelude::KeyCode;
use highground::{file_io::AssetStore, launch::LaunchTarget, save::BattleSave, tr};

use crate::support::{
    fixtures::start_generated_battle,
    headless_game::{HeadlessGame, INJECTED_PANIC_MESSAGE},
};

/// Starts a battle with a file at the path of the save directory, and triggers an autosave.
fn start_battle_with_failing_autosave() -> HeadlessGame {
    let mut game = start_generated_battle();
    fs::write(game.resolve_path("saves"), "not a directory").unwrap();
    game.press_key(KeyCode::Space);
    game
}

#[test]
fn crash_writes_a_report_and_a_replay_and_the_next_launch_offers_the_autosave() {
    let mut game = start_generated_battle();
    game.press_key(KeyCode::Space);
    game.wait_for_autosave();
    let user_directory = game.inject_panic();
    let crash_directory = fs::read_dir(user_directory.path().join("crashes"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .find(|path| path.is_dir())
        .unwrap();
    let report = fs::read_to_string(crash_directory.join("report.txt")).unwrap();
    assert!(report.contains(INJECTED_PANIC_MESSAGE), "{report}");
    assert!(report.contains("seed: 1,"), "{report}");
    let replay_path = crash_directory.join("replay.battle");
    let replay = BattleSave::load(&replay_path, &AssetStore::default()).unwrap();
    assert!(replay.current_match.battle.last_step_index() > 0);

    let mut game = HeadlessGame::with_directory(LaunchTarget::Title, user_directory);
    game.click(tr!("hud-alert-load-save"));
    game.find_widget(tr!("battle-ui-end-turn"));
    let mut game = game.restart(LaunchTarget::Title);
    game.find_widget(tr!("title-continue"));
    assert!(!game.has_widget(tr!("crash-heading")));
}

#[test]
fn failed_save_shows_an_alert_and_the_battle_continues() {
    let mut game = start_battle_with_failing_autosave();
    game.find_widget("saves: cannot be made");
    game.click(tr!("hud-alert-dismiss"));
    game.find_widget(tr!("battle-ui-end-turn"));
}

#[test]
fn quitting_after_a_failed_save_offers_a_retry() {
    let mut game = start_battle_with_failing_autosave();
    game.click(tr!("hud-alert-dismiss"));
    assert!(!game.try_close_window());
    game.find_widget(tr!("menus-save-failed-heading"));

    fs::remove_file(game.resolve_path("saves")).unwrap();
    game.click(tr!("menus-save-failed-retry"));
    assert_eq!(game.load_saves().len(), 1);
    assert!(game.try_close_window());
}

#[test]
fn quitting_without_saving_is_possible_after_a_failed_save() {
    let mut game = start_battle_with_failing_autosave();
    game.click(tr!("hud-alert-dismiss"));
    assert!(!game.try_close_window());
    game.click(tr!("menus-save-failed-discard"));
    assert!(game.try_close_window());
}
