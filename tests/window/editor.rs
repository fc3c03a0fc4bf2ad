//! The map editor: tools, saving, recovery and changes by other programs.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::Duration,
};

use bevy::prelude::{KeyCode, Vec2, vec2};
use highground::{
    import::MapOrigin,
    launch::LaunchTarget,
    simulation::{content::Steps, map::Map},
    tr,
};
use tempfile::TempDir;

use crate::support::{
    fixtures::{BROOK_MAP, load_content},
    headless_game::{HeadlessGame, WILDCARD, create_user_directory},
    layout::assert_panels_fit,
    windowed_game::WindowedGame,
};

/// The pixels of a brush stroke over the center of the map, from north to south.
const STROKE: [Vec2; 2] = [vec2(640.0, 200.0), vec2(640.0, 420.0)];
const BLANK_MAP_HEIGHT: Steps = Steps(3);

fn load_map(path: &Path) -> Map {
    MapOrigin::File(path.into()).load(&load_content()).unwrap().scenario.map
}

/// A missing `directory` has no files.
fn list_ron_files(directory: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron")).collect()
}

/// Counts the tiles that are higher than those of a blank map.
fn count_raised_tiles(path: &Path) -> usize {
    let map = load_map(path);
    map.tile_ids().filter(|&id| map[id].height.to_steps() > BLANK_MAP_HEIGHT).count()
}

fn open_editor(path: Option<PathBuf>, user_directory: Arc<TempDir>) -> HeadlessGame {
    let target = LaunchTarget::Edit(path.map(MapOrigin::File));
    let mut game = HeadlessGame::with_directory(target, user_directory);
    game.find_widget(tr!("editor-test-play"));
    game
}

fn edit_blank_map() -> HeadlessGame {
    open_editor(None, create_user_directory())
}

/// Writes `map_text` to `brook.ron`, and returns an editor on that file and its path.
fn edit_map_file(map_text: &str) -> (HeadlessGame, PathBuf) {
    let user_directory = create_user_directory();
    let path = user_directory.path().join("brook.ron");
    fs::write(&path, map_text).unwrap();
    (open_editor(Some(path.clone()), user_directory), path)
}

fn edit_commented_map() -> (HeadlessGame, PathBuf) {
    edit_map_file(&BROOK_MAP.replace("rows: [", "rows: [\n        // The north bank."))
}

fn save_map(game: &mut HeadlessGame) {
    game.click(tr!("editor-save"));
    game.find_widget(tr!("editor-saved", path = WILDCARD));
}

/// Waits for the status line of a map of `size`.
fn wait_for_map_size(game: &mut HeadlessGame, size: &str) {
    game.find_widget(tr!("editor-file-saved", size = size, name = WILDCARD));
}

#[test]
fn undo_history_survives_saving_and_test_play() {
    let mut game = WindowedGame::play_map(BROOK_MAP).restart(&["edit"]);
    let path = game.display.resolve_path("highground/maps/new-map.ron");
    let has_recovery_file = |game: &WindowedGame| {
        list_ron_files(&game.display.resolve_path("highground/recovery")).len() == 1
    };
    game.display.drag_mouse(STROKE[0], STROKE[1]);
    game.wait_until("the stroke is applied", has_recovery_file);
    game.display.press_key("F5");
    game.wait_for_log("Saved as");
    assert!(count_raised_tiles(&path) > 15);

    game.display.press_key("t");
    game.wait_for_log("The battle stands at tick 0");
    game.display.press_key("space");
    game.wait_for_log("Red soldier at");
    game.display.press_key("t");
    game.wait_for_log("Opened New map");
    game.display.press_key("z");
    game.wait_until("the stroke is undone", has_recovery_file);
    game.display.press_key("F5");
    game.wait_for_log("Saved as");
    assert_eq!(count_raised_tiles(&path), 0);
    assert!(game.load_battles("saves").is_empty());
}

#[test]
fn stroke_rebuilds_only_the_affected_chunks() {
    let mut game = edit_blank_map();
    game.click_each([tr!("editor-open-new-map"), tr!("editor-new-blank", size = "65x49")]);
    wait_for_map_size(&mut game, "65x49");
    game.wait_for_meshes();
    let old_meshes = game.list_meshes();
    game.click_at(STROKE[0]);
    game.find_widget(tr!("action-undo"));
    game.run_frames(60);
    let new_meshes = game.list_meshes();
    let rebuilt_count = old_meshes.iter().filter(|mesh| !new_meshes.contains(mesh)).count();
    let total_count = old_meshes.len();
    assert!((3..total_count / 2).contains(&rebuilt_count), "{rebuilt_count} of {total_count}");
}

#[test]
fn warnings_and_ruler_update_after_edits() {
    let format_measurement = |sight: &str| {
        tr!(
            "editor-ruler-route",
            sight = sight,
            unit = "soldier",
            cost = WILDCARD,
            hexes = WILDCARD,
            steps = WILDCARD
        )
    };
    let mut game = edit_blank_map();
    game.find_widget(tr!("editor-no-warnings"));
    game.click(tr!("editor-tool-ruler"));
    game.click_at(vec2(500.0, 300.0));
    game.click_at(vec2(780.0, 300.0));
    game.find_widget(format_measurement("clear"));
    game.click_each([
        tr!("editor-tool-raise"),
        tr!("editor-option-accessible-name", group = tr!("editor-option-strength"), option = 4),
    ]);
    game.click_at(vec2(640.0, 300.0));
    game.find_widget(tr!("map-lint-island", count = 7, origin = WILDCARD));
    game.click(tr!("editor-tool-ruler"));
    game.find_widget(format_measurement("blocked"));
    game.press_key(KeyCode::KeyZ);
    game.find_widget(tr!("editor-no-warnings"));
}

#[test]
fn unsaved_changes_prompt_before_quitting_or_opening_another_map() {
    let mut game = edit_blank_map();
    game.drag_mouse(&STROKE);
    assert!(!game.try_close_window());
    game.click(tr!("editor-unsaved-cancel"));
    game.press_key(KeyCode::Escape);
    game.click_each([tr!("menus-title-screen"), tr!("editor-unsaved-cancel")]);
    game.click_each([
        tr!("editor-open-new-map"),
        tr!("editor-new-generate"),
        tr!("editor-unsaved-save"),
    ]);
    wait_for_map_size(&mut game, "24x18");
    assert!(count_raised_tiles(&game.resolve_path("maps/new-map.ron")) > 15);
    assert!(game.try_close_window());
    assert!(list_ron_files(&game.resolve_path("recovery")).is_empty());
}

#[test]
fn externally_modified_file_is_not_overwritten_without_confirmation() {
    let (mut game, path) = edit_map_file(BROOK_MAP);
    game.drag_mouse(&STROKE);
    fs::write(&path, format!("// Theirs.\n{BROOK_MAP}")).unwrap();
    game.click_each([tr!("editor-unsaved-save"), tr!("editor-conflict-keep-both")]);
    game.find_widget("the-brook.ron");
    assert!(fs::read_to_string(&path).unwrap().starts_with("// Theirs."));
    assert_eq!(list_ron_files(&game.resolve_path("maps")).len(), 1);
}

#[test]
fn unsaved_changes_are_recovered_after_a_crash() {
    let mut game = edit_blank_map();
    let user_directory = game.user_directory.clone();
    let recovery_directory = game.resolve_path("recovery");
    let list_recovery_files = || list_ron_files(&recovery_directory);
    game.drag_mouse(&STROKE);
    game.wait_until("a recovery file exists", |_| !list_recovery_files().is_empty());
    let expected_count = count_raised_tiles(&list_recovery_files()[0]);
    drop(game);

    let mut game = open_editor(None, user_directory);
    game.click(tr!("editor-recovery-recover"));
    game.wait_until("the recovered map is loaded", |game| {
        !game.has_widget(tr!("import-stage-reading"))
            && !game.has_widget(tr!("import-stage-checking"))
    });
    game.run_frames(30);
    save_map(&mut game);
    assert_eq!(count_raised_tiles(&game.resolve_path("maps/new-map.ron")), expected_count);
    game.wait_until("the recovery file is deleted", |_| list_recovery_files().is_empty());
}

#[test]
fn every_tool_panel_fits_and_a_map_resize_can_be_undone() {
    let mut game = edit_blank_map();
    for label in [
        tr!("editor-tool-terrain"),
        tr!("editor-tool-barrier"),
        tr!("editor-tool-floor"),
        tr!("editor-tool-stamp"),
        tr!("editor-tool-start"),
        tr!("action-debug-overlay"),
        tr!("editor-open-map-details"),
        tr!("editor-details-extend", border = "West"),
    ] {
        game.click(&label);
        assert_panels_fit(&mut game, &label);
    }
    game.click(tr!("editor-details-done"));
    wait_for_map_size(&mut game, "25x17");
    game.press_key(KeyCode::KeyZ);
    wait_for_map_size(&mut game, "23x17");
}

#[test]
fn reopening_a_map_loads_the_changes_saved_at_the_prompt() {
    let (mut game, path) = edit_map_file(BROOK_MAP);
    game.drag_mouse(&STROKE);
    game.drop_file(&path);
    game.click(tr!("editor-unsaved-save"));
    game.wait_until_idle();
    let saved_text = fs::read_to_string(&path).unwrap();
    assert_ne!(saved_text, BROOK_MAP);
    save_map(&mut game);
    assert_eq!(fs::read_to_string(&path).unwrap(), saved_text);
}

#[test]
fn tool_settings_reset_a_unit_type_that_the_next_map_lacks() {
    let user_directory = create_user_directory();
    let path = user_directory.path().join("brook.ron");
    let units_path = user_directory.path().join("units.ron");
    fs::write(units_path, include_str!("../fixtures/units-v1.ron")).unwrap();
    let map_text = BROOK_MAP.replace("version: 1,", r#"version: 1, units: "units.ron","#);
    fs::write(&path, map_text).unwrap();
    let mut game = open_editor(Some(path), user_directory);
    game.click(tr!("editor-tool-ruler"));
    game.click("jack");
    game.click_each([tr!("editor-open-new-map"), tr!("editor-new-blank", size = "35x25")]);
    wait_for_map_size(&mut game, "35x25");
    game.click(tr!("editor-tool-ruler"));
    game.find_widget(tr!("editor-ruler-idle", unit = "soldier", movement = WILDCARD));
}

#[test]
fn recovered_changes_are_saved_to_the_original_file() {
    let (mut game, path) = edit_commented_map();
    let read_heights = || {
        let map = load_map(&path);
        map.tile_ids().map(|id| map[id].height).collect::<Vec<_>>()
    };
    let original_heights = read_heights();
    game.drag_mouse(&STROKE);
    game.wait_until_idle();

    let mut game = game.restart(LaunchTarget::Edit(None));
    game.find_widget(tr!("editor-recovery-offer", name = "brook.ron"));
    game.click(tr!("editor-recovery-recover"));
    game.find_widget(tr!("editor-file-changed", size = WILDCARD, name = "brook.ron"));
    save_map(&mut game);
    assert_ne!(read_heights(), original_heights);
    assert!(fs::read_to_string(&path).unwrap().contains("// The north bank."));
}

#[test]
fn second_instance_edits_a_copy_and_ignores_the_live_recovery_file() {
    let (mut first, path) = edit_commented_map();
    let original_text = fs::read_to_string(&path).unwrap();
    first.drag_mouse(&STROKE);
    first.wait_until_idle();
    assert_eq!(list_ron_files(&first.resolve_path("recovery")).len(), 1);

    let target = LaunchTarget::Edit(Some(MapOrigin::File(path.clone())));
    let mut second = first.start_second_instance(target);
    second.find_widget(tr!("editor-file-locked"));
    second.click(tr!("hud-alert-dismiss"));
    assert!(!second.has_widget(tr!("editor-recovery-recover")));
    second.click(tr!("editor-save"));
    second.find_widget("the-brook.ron");
    assert_eq!(fs::read_to_string(&path).unwrap(), original_text);
}

#[test]
fn editor_reloads_after_an_external_change_but_not_after_its_own_save() {
    let (mut game, path) = edit_commented_map();
    game.drag_mouse(&STROKE);
    save_map(&mut game);
    // Longer than the file watcher's debounce delay. A reload would clear the undo history.
    thread::sleep(Duration::from_millis(500));
    game.wait_until_idle();
    assert!(game.has_widget(tr!("action-undo")));

    fs::write(&path, BROOK_MAP.replace("The brook", "Changed elsewhere")).unwrap();
    game.find_widget("Changed elsewhere");
}

#[test]
fn editor_reloads_after_the_directory_of_its_map_is_replaced() {
    let user_directory = create_user_directory();
    let map_directory = user_directory.path().join("export");
    let path = map_directory.join("brook.ron");
    fs::create_dir(&map_directory).unwrap();
    fs::write(&path, BROOK_MAP).unwrap();
    let mut game = open_editor(Some(path.clone()), user_directory);
    for name in ["First export", "The second export"] {
        game.wait_until_idle();
        fs::remove_dir_all(&map_directory).unwrap();
        fs::create_dir(&map_directory).unwrap();
        fs::write(&path, BROOK_MAP.replace("The brook", name)).unwrap();
        game.find_widget(name);
    }
}
