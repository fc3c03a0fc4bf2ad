//! Movement, abilities, fog, hotseat, saves and replays in a real window.

use glam::vec2;
use highground::{file_io::AssetStore, save::BattleSave, simulation::battle::BattleCommand};

use crate::support::{
    fixtures::{BROOK_MAP, create_night_map, start_hotseat_match},
    windowed_game::WindowedGame,
};

const HOTSEAT_SAVE_PATH: &str = "highground/saves/two.battle";

/// Saves a hotseat match on `map_text` in which `turn_count` turns were ended without an action.
fn write_hotseat_save(game: &WindowedGame, map_text: &str, turn_count: usize) {
    let mut hotseat_match = start_hotseat_match(map_text);
    for _ in 0..turn_count {
        hotseat_match.battle.submit_command(BattleCommand::EndTurn).unwrap();
    }
    let path = game.display.resolve_path(HOTSEAT_SAVE_PATH);
    BattleSave::new("two", hotseat_match).save(&path, &AssetStore::default()).unwrap();
}

#[test]
fn clicked_unit_moves_to_clicked_tile() {
    let mut game = WindowedGame::play_map(BROOK_MAP);
    game.click_unit("2,5");
    game.wait_for_log("Blue archer at 2,5 is selected");
    game.click_unit("3,3");
    game.wait_for_log("Blue soldier at 3,3 is selected");
    assert!(game.is_blue_unit_drawn("3,3"));
    assert!(!game.is_blue_unit_drawn("6,3,1"));

    game.click_tile("6,3,1");
    game.wait_for_log("Blue soldier arrives at 6,3,1");
    game.wait_until("the unit model is on the bridge", |game| {
        game.is_blue_unit_drawn("6,3,1") && !game.is_blue_unit_drawn("3,3")
    });
}

#[test]
fn menus_and_panels_block_clicks_and_scrolling() {
    let mut game = WindowedGame::play_map(BROOK_MAP);
    // The menu's backdrop covers the whole board.
    game.display.press_key("Escape");
    game.wait_until("the menu dims the board", WindowedGame::is_board_dimmed);
    game.click_tile("3,2");
    game.display.scroll_at(vec2(300.0, 300.0));
    game.display.press_key("Escape");
    game.wait_until("the menu is closed", |game| !game.is_board_dimmed());
    // The debug overlay's left panel covers this tile, which is in movement range.
    game.display.press_key("F3");
    game.wait_until("the panel covers the tile", |game| game.is_tile_under_panel("0,3"));
    game.click_tile("0,3");
    game.display.scroll_at(game.project_tile("0,3", 0.0));

    // An unblocked click would have used the move, and an unblocked scroll would have zoomed.
    game.click_tile("6,3,1");
    assert_eq!(game.wait_for_log("arrives at"), "Blue soldier arrives at 6,3,1");
}

#[test]
fn lost_battle_becomes_a_replay_and_can_be_restarted() {
    let mut game = WindowedGame::play_map(BROOK_MAP);
    game.display.hold_key("shift");
    let mut message = String::new();
    while !message.contains("wins") {
        game.display.press_key("space");
        message = game.wait_for_any_log(&[": Blue", "wins"]);
    }
    assert_eq!(message, "Red wins");
    game.wait_until("the result dialog is open", WindowedGame::is_board_dimmed);
    game.wait_until("a replay replaces the autosave", |game| {
        game.load_battles("replays").len() == 1 && game.load_battles("saves").is_empty()
    });
    game.click_primary_button(520.0);
    game.wait_for_log("The battle stands at tick 0");
}

#[test]
fn raised_tile_is_drawn_and_picked_at_its_new_height() {
    let mut game =
        WindowedGame::play_map(&BROOK_MAP.replacen(r#"["soldier""#, r#"["geomancer""#, 1));
    let is_earth_drawn = |game: &WindowedGame| {
        let [red, green, blue] = game.read_tile_color("4,1", -0.2);
        red > green && green > blue
    };
    assert!(!is_earth_drawn(&game));
    game.display.press_key("2");
    game.click_tile("4,1");
    game.wait_for_log("The land changes at 4,1");
    game.wait_until("the side of the raised tile is drawn", is_earth_drawn);
    game.display.click_at(game.project_tile("4,1", 1.0));
    assert_eq!(game.wait_for_log("arrives"), "Blue geomancer arrives at 4,1");
}

#[test]
fn click_without_cursor_motion_commands_the_new_active_unit() {
    let mut game = WindowedGame::play_map(BROOK_MAP);
    game.display.move_cursor(game.project_tile("3,5", 0.0));
    game.display.press_key("space");
    game.wait_for_log(": Blue archer");
    game.click_tile("3,5");
    assert_eq!(game.wait_for_log("arrives"), "Blue archer arrives at 3,5");
}

#[test]
fn enemy_turns_in_fog_do_not_affect_the_log_or_the_camera() {
    let mut game = WindowedGame::play_map(&create_night_map());
    game.display.press_key("space");
    let log = game.read_log_until(": Blue archer");
    assert!(log.iter().all(|line| !line.contains("Red")), "{log:?}");
    game.click_tile("2,3");
    assert_eq!(game.wait_for_log("arrives"), "Blue archer arrives at 2,3");
}

#[test]
fn hotseat_screen_hides_each_players_units_from_the_other() {
    let game = WindowedGame::play_map(&create_night_map());
    write_hotseat_save(&game, &create_night_map(), 0);
    let mut game = game.restart(&[]);
    game.click_primary_button(100.0);
    game.wait_for_log("The screen waits for Blue");
    game.wait_until("Blue's hotseat screen is drawn", WindowedGame::is_hotseat_screen_drawn);
    game.display.press_key("space");
    game.wait_until("Blue's soldier is drawn", |game| {
        !game.is_hotseat_screen_drawn() && game.is_blue_unit_drawn("3,3")
    });

    game.display.press_key("space");
    game.wait_for_log("The screen waits for Red");
    game.wait_until("Red's hotseat screen is drawn", WindowedGame::is_hotseat_screen_drawn);
    game.display.press_key("space");
    game.wait_until("the hotseat screen is closed", |game| {
        let is_hidden = !game.is_blue_unit_drawn("3,3") || game.is_hotseat_screen_drawn();
        assert!(is_hidden, "a frame shows Blue's soldier to Red");
        !game.is_hotseat_screen_drawn()
    });
    game.click_tile("10,3");
    let log = game.read_log_until("arrives");
    assert!(log.iter().all(|line| !line.contains("Blue")), "{log:?}");
    assert!(!game.is_blue_unit_drawn("3,3"));
}

#[test]
fn killed_game_continues_from_its_autosave_with_undo_history() {
    let mut game = WindowedGame::play_map(BROOK_MAP);
    game.click_tile("6,3,1");
    game.wait_for_log("arrives");
    game.display.press_key("F5");
    game.wait_for_log("Saved as Quick save");
    assert_eq!(game.load_battles("saves").len(), 2);
    std::fs::remove_file(game.display.resolve_path("brook.ron")).unwrap();

    let mut game = game.restart(&[]);
    game.click_primary_button(100.0);
    game.wait_for_log("Blue soldier at 6,3,1 is selected");
    game.display.press_key("z");
    game.wait_until("the soldier is back at its start", |game| game.is_blue_unit_drawn("3,3"));
}

#[test]
fn replay_steps_backward_and_forward_and_resumes() {
    let game = WindowedGame::play_map(BROOK_MAP);
    write_hotseat_save(&game, BROOK_MAP, 3);
    let mut game = game.restart(&["replay", HOTSEAT_SAVE_PATH]);
    // Playback may end before the first complete frame. Three steps back reach step 0 in any case.
    for key in ["z", "z", "z", "x"] {
        let was_overlay_open = game.is_tile_under_panel("0,3");
        game.display.press_key(key);
        // Toggling the debug overlay shows when the input has been processed.
        game.display.press_key("F3");
        game.wait_until("the key is processed", |game| {
            game.is_tile_under_panel("0,3") != was_overlay_open
        });
    }
    game.wait_for_log("Tick 10: Red soldier");
    game.display.press_key("space");
    game.wait_for_log("Tick 30: Blue archer");
}

#[test]
fn undo_removes_a_bridge_that_is_under_the_cursor() {
    let map_text = BROOK_MAP
        .replacen(r#"["soldier""#, r#"["mason""#, 1)
        .replacen(r#"at: "3,3""#, r#"at: "5,1""#, 1)
        .replace("2g 1r~", "3g 1r~");
    let mut game = WindowedGame::play_map(&map_text);
    let is_path_end_on_bridge = |game: &WindowedGame| {
        game.read_tile_color("6,1", 1.03).iter().all(|&channel| channel > 190)
    };
    game.display.press_key("4");
    game.click_tile("6,1");
    game.wait_for_log("The land changes at 6,1");
    game.display.move_cursor(game.project_tile("6,1", 1.0));
    game.wait_until("the path preview ends on the bridge", is_path_end_on_bridge);
    game.display.press_key("z");
    game.wait_until("the bridge is removed", |game| !is_path_end_on_bridge(game));
    game.click_tile("6,1");
    assert_eq!(game.wait_for_log("arrives"), "Blue mason arrives at 6,1");
}

#[test]
fn click_passes_through_a_faded_bridge_to_the_unit_below() {
    let map_text =
        BROOK_MAP.replace(r#"at: "2,5""#, r#"at: "6,3""#).replace("height: 4,", "height: 4.5,");
    let mut game = WindowedGame::play_map(&map_text);
    game.click_unit("6,3");
    game.wait_for_log("Blue archer at 6,3 is selected");
}
