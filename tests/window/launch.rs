//! Starting the binary: screenshots, startup errors, and reloading the map that it was given.

use crate::support::{
    fixtures::BROOK_MAP, virtual_display::VirtualDisplay, windowed_game::WindowedGame,
};

#[test]
fn changed_map_reloads_unless_it_is_invalid_or_a_battle_is_in_progress() {
    let mut game = WindowedGame::play_map(BROOK_MAP);
    game.display.write_file("brook.ron", &BROOK_MAP.replace("The brook", "Second"));
    game.wait_for_log("Opened Second");

    game.display.write_file("brook.ron", &BROOK_MAP[..BROOK_MAP.len() / 2]);
    assert!(game.wait_for_any_log(&["Not loaded", "Opened"]).contains("brook.ron:"));
    game.click_tile("6,3,1");
    game.wait_for_log("Blue soldier arrives at 6,3,1");

    game.display.write_file("brook.ron", &BROOK_MAP.replace("The brook", "Third"));
    assert_eq!(game.wait_for_log("Third"), "Third waits, as a battle is under way");
    game.click_primary_button(430.0);
    game.wait_for_log("Opened Third");
}

#[test]
fn screenshot_needs_no_files_in_the_working_directory() {
    let display = VirtualDisplay::start();
    let working_directory = tempfile::tempdir().unwrap();
    let status = display
        .create_command(env!("CARGO_BIN_EXE_highground"))
        .args(["play", "--seed", "1", "--landform", "valley", "--biome", "forest"])
        .args(["--season", "summer", "--debug", "--screenshot", "first.png"])
        .current_dir(&working_directory)
        .status()
        .unwrap();
    assert!(status.success());
    let screenshot = image::open(working_directory.path().join("first.png")).unwrap().into_rgb8();
    let is_green = |&[red, green, blue]: &[u8; 3]| green > red && green > blue.saturating_add(40);
    assert!(screenshot.pixels().filter(|pixel| is_green(&pixel.0)).count() > 100_000);
}

#[test]
fn missing_display_or_map_exits_with_an_error_message() {
    let display = VirtualDisplay::start();
    let read_error = |removed_variable: &str, map_name: &str| {
        let mut command = display.create_command(env!("CARGO_BIN_EXE_highground"));
        command.args(["play", map_name]).env_remove(removed_variable);
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(read_error("DISPLAY", "gatehouse").contains("needs a desktop session"));
    assert!(read_error("WAYLAND_DISPLAY", "nowhere.ron").contains("nowhere.ron: cannot be read"));
}
