//! The layout of each screen, and the settings, reference, save and setup menus.

use std::{fs, sync::Arc};

use bevy::{prelude::KeyCode, window::PresentMode};
use highground::{
    import::MapOrigin,
    launch::{BattleOptions, LaunchOptions, LaunchTarget},
    localization::{Localize, content::get_unit_type_description},
    simulation::{
        content::ObjectiveKind,
        map::MapSize,
        map_format::write_map,
        tutorial::LessonId,
        worldgen::{BattlefieldParams, generate_battlefield},
    },
    tr,
};
use tempfile::TempDir;

use crate::support::{
    fixtures::{load_content, start_generated_battle},
    headless_game::{HeadlessGame, WILDCARD, create_user_directory, format_labeled_value},
    layout::assert_panels_fit,
};

fn assert_menus_fit(user_directory: Arc<TempDir>) {
    let mut game = HeadlessGame::with_directory(LaunchTarget::Title, user_directory);
    game.find_widget(tr!("title-tutorial"));
    assert_panels_fit(&mut game, "the title screen");
    for (menu_and_tabs, close_label) in [
        (
            [
                tr!("title-settings"),
                tr!("menus-settings-sound-tab"),
                tr!("menus-settings-controls-tab"),
            ],
            tr!("menus-close"),
        ),
        (
            [tr!("title-reference"), tr!("reference-terrain-tab"), tr!("reference-rules-tab")],
            tr!("reference-close"),
        ),
    ] {
        for label in menu_and_tabs {
            game.click(&label);
            assert_panels_fit(&mut game, &label);
        }
        game.click(close_label);
    }
    for (label, expected_label) in [
        (tr!("title-worlds"), tr!("world-layout")),
        (tr!("hud-views-split"), tr!("map-view-quadrant-south-east", title = WILDCARD)),
        (tr!("world-back"), tr!("title-quick-battle")),
        (tr!("title-skirmish"), tr!("setup-start")),
        (tr!("setup-add-side"), tr!("team-violet")),
        (tr!("setup-add-side"), tr!("team-white")),
        (tr!("setup-start"), tr!("battle-ui-begin")),
        (tr!("battle-ui-begin"), tr!("battle-ui-end-turn")),
    ] {
        game.click(&label);
        game.find_widget(expected_label);
        assert_panels_fit(&mut game, &label);
    }
    game.press_key(KeyCode::Escape);
    assert_panels_fit(&mut game, "the pause menu");
    game.click(tr!("menus-pause-views"));
    assert_panels_fit(&mut game, "the views menu");
    game.click(tr!("hud-views-close"));
    for key in [KeyCode::KeyM, KeyCode::KeyL, KeyCode::KeyH] {
        game.press_key(key);
        assert_panels_fit(&mut game, &format!("a legend after {key:?}"));
    }
}

fn assert_large_battle_fits(user_directory: Arc<TempDir>) {
    let params =
        BattlefieldParams { size: MapSize::new(64, 64).unwrap(), ..BattlefieldParams::new(1) };
    let scenario = generate_battlefield(&load_content(), params).unwrap();
    let path = user_directory.path().join("large.ron");
    fs::write(&path, write_map(&scenario)).unwrap();
    let options = LaunchOptions {
        target: LaunchTarget::Play(MapOrigin::File(path)),
        battle: BattleOptions { objective_kind: Some(ObjectiveKind::Escape), ..Default::default() },
        ..Default::default()
    };
    let mut game = HeadlessGame::with_directory(options, user_directory);
    game.find_widget(tr!("battle-ui-minimap"));
    for key in [KeyCode::KeyL, KeyCode::KeyH, KeyCode::Digit1] {
        game.press_key(key);
        assert_panels_fit(&mut game, &format!("a battle after {key:?}"));
    }
}

fn assert_lesson_fits(user_directory: Arc<TempDir>) {
    let lesson_id = LessonId::from_number(3).unwrap();
    let mut game = HeadlessGame::with_directory(LaunchTarget::Tutorial(lesson_id), user_directory);
    game.find_widget(lesson_id.localize());
    assert_panels_fit(&mut game, "a lesson");
}

#[test]
fn every_screen_fits_from_720p_to_4k_at_default_and_maximum_scale() {
    for scale_percent in [100, 150] {
        let user_directory = create_user_directory();
        let settings_text = format!("(interface_scale: {scale_percent})");
        fs::write(user_directory.path().join("settings.ron"), settings_text).unwrap();
        assert_menus_fit(user_directory.clone());
        assert_large_battle_fits(user_directory.clone());
        assert_lesson_fits(user_directory);
    }
}

#[test]
fn settings_apply_immediately_and_persist() {
    let format_end_turn_binding = |key: &str| format_labeled_value(tr!("action-end-turn"), key);
    let mut game = HeadlessGame::new(LaunchTarget::Title);
    game.click_each([
        tr!("title-settings"),
        format_labeled_value(tr!("menus-settings-vsync"), tr!("menus-settings-on")),
        tr!("menus-settings-palette-red-green"),
        tr!("menus-settings-controls-tab"),
    ]);
    game.click(format_end_turn_binding("Space"));
    game.press_key(KeyCode::KeyZ);
    game.find_widget(tr!("menus-controls-conflict", action = tr!("action-undo")));
    game.find_widget(tr!("menus-controls-conflict-count", count = 2));
    game.click(format_end_turn_binding("Z"));
    game.press_key(KeyCode::KeyN);
    game.find_widget(format_end_turn_binding("N"));
    assert!(!game.has_widget(tr!("menus-controls-conflict", action = WILDCARD)));
    assert_eq!(game.window_mut().present_mode, PresentMode::AutoNoVsync);

    let mut game = game.restart(LaunchTarget::Tutorial(LessonId::FIRST));
    game.find_widget(LessonId::FIRST.localize());
    assert!(game.read_settings_file().contains("RedGreen"));
    game.press_key(KeyCode::Space);
    assert!(!game.has_widget(tr!("match-not-in-lesson")));
    game.press_key(KeyCode::KeyN);
    game.find_widget(tr!("match-not-in-lesson"));
}

#[test]
fn each_invalid_settings_file_is_backed_up_with_an_alert() {
    let user_directory = create_user_directory();
    for (backup_number, invalid_text) in [(1, "(vsync: fals"), (2, "(version: 9)")] {
        fs::write(user_directory.path().join("settings.ron"), invalid_text).unwrap();
        let mut game = HeadlessGame::with_directory(LaunchTarget::Title, user_directory.clone());
        let backup_name = format!("settings.damaged-{backup_number}.ron");
        assert!(game.find_widget(&backup_name).text.contains("settings.ron:1:"));
        game.click_each([
            tr!("hud-alert-dismiss"),
            tr!("title-settings"),
            format_labeled_value(tr!("menus-settings-vsync"), tr!("menus-settings-on")),
        ]);
        assert_eq!(fs::read_to_string(game.resolve_path(&backup_name)).unwrap(), invalid_text);
        assert!(game.read_settings_file().contains("vsync: false"));
    }
}

#[test]
fn version_1_settings_load_with_a_byte_order_mark_and_crlf() {
    let user_directory = create_user_directory();
    let text = include_str!("../fixtures/settings-v1.ron").replace('\n', "\r\n");
    fs::write(user_directory.path().join("settings.ron"), format!("\u{feff}{text}")).unwrap();
    let mut game = HeadlessGame::with_directory(LaunchTarget::Title, user_directory);
    game.click_each([
        tr!("title-settings"),
        format_labeled_value(tr!("menus-settings-reduced-motion"), tr!("menus-settings-on")),
        tr!("menus-settings-controls-tab"),
    ]);
    game.click(format_labeled_value(
        tr!("action-undo"),
        tr!("input-mouse-button", button = "Back"),
    ));
    assert!(
        game.has_widget(format_labeled_value(tr!("action-log"), tr!("menus-controls-unbound")))
    );
    assert!(game.has_widget(tr!("input-left-stick", arrow = "↑")));
}

#[test]
fn reference_shows_the_values_of_the_content() {
    let mut game = start_generated_battle();
    let content = load_content();
    game.press_key(KeyCode::F1);
    for (_, unit_type) in content.unit_types.iter() {
        game.click(unit_type.localize());
        assert!(game.has_widget(get_unit_type_description(unit_type)), "{}", unit_type.key);
        let stats = tr!("unit-details-stats", health = unit_type.health.0, movement = WILDCARD);
        assert!(game.has_widget(stats), "{}", unit_type.key);
    }
    game.click(tr!("reference-terrain-tab"));
    game.click("Forest");
    assert!(game.has_widget(tr!("reference-terrain-cost", cost = 2)));
    assert!(game.has_widget(tr!("reference-terrain-breakable", terrain = "stumps")));
    game.click_each([tr!("reference-rules-tab"), tr!("reference-falls-title")]);
    let drowning_rule = tr!("reference-falls-drowning", damage = content.rules.falls.drowning.0);
    assert!(game.has_widget(drowning_rule));
}

#[test]
fn save_is_listed_with_its_date_and_deleted_only_after_confirmation() {
    let mut game = start_generated_battle();
    game.click_each([tr!("action-menu"), tr!("menus-pause-save")]);
    game.press_key(KeyCode::Enter);
    game.find_widget(tr!("save-done", name = WILDCARD));
    game.click_each([tr!("action-menu"), tr!("menus-pause-load")]);
    game.find_widget(tr!(
        "expedition-save-summary-battle",
        map = WILDCARD,
        objective = tr!("content-objective-short-hold"),
        time = "15:00"
    ));
    let is_timestamp = |text: &String| text.contains(" 20") && text.contains(':');
    assert!(game.list_texts().iter().any(is_timestamp));
    game.click(tr!("menus-saves-delete"));
    assert_eq!(game.load_saves().len(), 1);
    game.click(tr!("menus-saves-confirm-delete"));
    game.find_widget(tr!("menus-saves-empty"));
    assert!(game.load_saves().is_empty());
}

#[test]
fn squad_is_limited_by_its_points_and_enters_the_battle() {
    let mut game = HeadlessGame::new(LaunchTarget::Title);
    game.click_each([tr!("title-skirmish"), tr!("setup-clear-squad")]);
    assert!(game.has_widget(tr!("setup-empty-squad")));
    assert!(!game.has_widget(tr!("setup-start")));
    for _ in 0..4 {
        // A recruit button is wider than the button of a squad member with the same name.
        let recruit_button = game
            .list_widgets()
            .into_iter()
            .find(|widget| widget.text.starts_with("ogre") && widget.rect.width() > 60.0)
            .unwrap();
        game.click_widget(&recruit_button);
    }
    game.find_widget(tr!("setup-squad-price", price = 24, budget = 25));
    game.click_each([tr!("setup-start"), tr!("battle-ui-begin")]);
    game.wait_for_autosave();
    let state = game.load_saves()[0].current_match.battle.true_state_after(0).clone();
    let squad = state.squad_of(state.sides().next().unwrap());
    let unit_type_keys: Vec<_> = squad.map(|unit| state.unit_type_of(unit).key.clone()).collect();
    assert_eq!(unit_type_keys, ["ogre"; 3]);
}

#[test]
fn debug_overlay_is_hidden_on_the_title_screen() {
    let mut game = start_generated_battle();
    game.press_key(KeyCode::F3);
    game.find_widget(tr!("debug-overlay-unit-type"));
    game.press_key(KeyCode::Escape);
    game.click(tr!("menus-title-screen"));
    game.find_widget(tr!("title-quick-battle"));
    assert!(!game.has_widget(tr!("debug-overlay-unit-type")));
}
