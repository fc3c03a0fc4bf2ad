//! Autosaves, and what a continued battle or a replay shows.

use std::{fs, path::PathBuf};

use bevy::prelude::KeyCode;
use highground::{
    file_io::AssetStore,
    import::MapOrigin,
    launch::LaunchTarget,
    save::BattleSave,
    simulation::{
        ai::AiLevel,
        battle::{AbilitySlot, BattleCommand},
        skirmish::{Match, SkirmishSetup},
    },
    tr,
};

use crate::support::{
    fixtures::{
        BROOK_MAP, create_night_map, parse_map, start_generated_battle, start_hotseat_match,
    },
    headless_game::{HeadlessGame, WILDCARD, create_user_directory, format_labeled_value},
};

/// The sides start adjacent, so the AI attacks in its first turn. The ogre survives that attack.
const MELEE_MAP: &str = r#"(version: 1, rows: ["0grass 0grass 0grass", "0grass 0grass 0grass"],
    starts: [(side: 1, at: "0,0"), (side: 2, at: "1,0")],
    squads: [(side: 1, units: ["ogre"]), (side: 2, units: ["soldier"])])"#;

/// The human side is eliminated while the two AI sides still have units.
const THREE_SIDE_MAP: &str = r#"(version: 1,
    rows: ["0grass 0grass 0grass 0grass 0grass 0grass 0grass 0grass 0grass 0grass",
        "0grass 0grass 0grass 0grass 0grass 0grass 0grass 0grass 0grass 0grass"],
    starts: [(side: 1, at: "0,0"), (side: 2, at: "1,0"), (side: 2, at: "0,1"),
        (side: 3, at: "9,0")],
    squads: [(side: 1, units: ["sapper"]), (side: 2, units: ["ogre", "ogre", "ogre"]),
        (side: 3, units: ["ogre", "ogre", "ogre"])])"#;

fn end_turn_and_wait(game: &mut HeadlessGame) {
    game.find_widget(tr!("battle-ui-end-turn"));
    game.press_key(KeyCode::Space);
    game.wait_for_autosave();
    game.wait_until_idle();
}

/// Plays `map_text` until `condition` is true. The human side ends every turn without an action.
fn play_passively_until(map_text: &str, condition: impl Fn(&Match) -> bool) -> Match {
    let scenario = parse_map(map_text);
    let setup = SkirmishSetup::from_scenario(&scenario, AiLevel::Normal);
    let mut current_match = setup.start_match(&scenario).unwrap();
    while !condition(&current_match) {
        let side = current_match.battle.side_to_act().unwrap();
        let command = match current_match.create_ai_player(side) {
            Some(mut ai_player) => ai_player.choose_command(current_match.battle.side_view(side)),
            None => BattleCommand::EndTurn,
        };
        current_match.battle.submit_command(command).unwrap();
    }
    current_match
}

/// Starts the game with `saved_match` as the only save. `create_target` receives the save's path.
fn launch_with_save(
    saved_match: Match,
    create_target: impl FnOnce(PathBuf) -> LaunchTarget,
) -> HeadlessGame {
    let user_directory = create_user_directory();
    let path = user_directory.path().join("saves/auto-1.battle");
    BattleSave::new("Autosave", saved_match).save(&path, &AssetStore::default()).unwrap();
    HeadlessGame::with_directory(create_target(path), user_directory)
}

fn continue_from_title_screen(saved_match: Match) -> HeadlessGame {
    let mut game = launch_with_save(saved_match, |_| LaunchTarget::Title);
    game.click(tr!("title-continue"));
    game
}

fn is_human_turn_after_damage(current_match: &Match) -> bool {
    let battle = &current_match.battle;
    let state = battle.true_state_after(battle.last_step_index()).clone();
    let is_damaged = state.units().any(|unit| unit.health < state.unit_type_of(unit).health);
    is_damaged && battle.side_to_act() == current_match.human_sides().next()
}

#[test]
fn second_instance_continues_a_battle_in_a_new_autosave() {
    let mut first = start_generated_battle();
    end_turn_and_wait(&mut first);
    let path = first.list_save_paths().remove(0);
    let original_bytes = fs::read(&path).unwrap();

    let mut second = first.start_second_instance(LaunchTarget::Title);
    second.click(tr!("title-continue"));
    second.find_widget(tr!("load-copy-battle"));
    second.click(tr!("hud-alert-dismiss"));
    end_turn_and_wait(&mut second);
    assert_eq!(second.list_save_paths().len(), 2);
    assert_eq!(fs::read(&path).unwrap(), original_bytes);
}

#[test]
fn battle_reuses_its_autosave_after_a_kill_and_after_restarts() {
    let mut game = start_generated_battle();
    end_turn_and_wait(&mut game);
    let expected_paths = game.list_save_paths();
    let mut game = game.restart(LaunchTarget::Title);
    game.click(tr!("title-continue"));
    for _ in 0..2 {
        end_turn_and_wait(&mut game);
        game.click_each([
            tr!("action-menu"),
            tr!("menus-pause-restart"),
            tr!("menus-restart-confirm"),
        ]);
    }
    end_turn_and_wait(&mut game);
    assert_eq!(game.list_save_paths(), expected_paths);
}

#[test]
fn two_instances_merge_their_settings_changes() {
    let mut first = HeadlessGame::new(LaunchTarget::Title);
    let mut second = first.start_second_instance(LaunchTarget::Title);
    first.click_each([
        tr!("title-settings"),
        format_labeled_value(tr!("menus-settings-vsync"), tr!("menus-settings-on")),
    ]);
    second.click_each([tr!("title-settings"), tr!("menus-settings-palette-red-green")]);
    let settings_text = first.read_settings_file();
    assert!(settings_text.contains("vsync: false"), "{settings_text}");
    assert!(settings_text.contains("RedGreen"), "{settings_text}");
}

#[test]
fn log_of_a_continued_battle_has_the_earlier_attacks() {
    let saved_match = play_passively_until(MELEE_MAP, is_human_turn_after_damage);
    let mut game = continue_from_title_screen(saved_match);
    game.find_widget(tr!("battle-ui-end-turn"));
    game.press_key(KeyCode::KeyL);
    game.find_widget(tr!("text-event-hurt", unit = WILDCARD, amount = WILDCARD));
}

#[test]
fn log_has_a_public_line_once_after_a_hotseat_handover() {
    let map_text = create_night_map().replacen(r#"["soldier""#, r#"["geomancer""#, 1);
    let mut saved_match = start_hotseat_match(&map_text);
    let target = saved_match.battle.scenario().map.require_tile("4,1".parse().unwrap()).unwrap();
    saved_match.battle.submit_command(BattleCommand::Act { slot: AbilitySlot(1), target }).unwrap();
    let public_line = tr!("text-event-used", unit = WILDCARD, ability = WILDCARD);

    let mut game = continue_from_title_screen(saved_match);
    game.click(tr!("battle-ui-hotseat-ready"));
    game.find_widget(tr!("battle-ui-end-turn"));
    game.press_key(KeyCode::KeyL);
    game.find_widget(&public_line);

    game.press_key(KeyCode::Space);
    game.click(tr!("battle-ui-hotseat-ready"));
    game.find_widget(tr!("battle-ui-end-turn"));
    game.wait_until_idle();
    let line = game.find_widget(&public_line).text;
    assert_eq!(game.list_texts().iter().filter(|text| **text == line).count(), 1);
}

#[test]
fn log_of_a_replay_follows_a_seek() {
    let saved_match = play_passively_until(MELEE_MAP, is_human_turn_after_damage);
    let mut game = launch_with_save(saved_match, LaunchTarget::Replay);
    game.find_widget(tr!("battle-ui-replay-step-forward"));
    game.press_key(KeyCode::KeyL);
    for (key, has_damage_line) in [(KeyCode::ArrowRight, true), (KeyCode::ArrowLeft, false)] {
        for _ in 0..10 {
            game.press_key(key);
        }
        assert_eq!(
            game.has_widget(tr!("text-event-hurt", unit = WILDCARD, amount = WILDCARD)),
            has_damage_line,
            "after {key:?}"
        );
    }
}

#[test]
fn replay_opened_from_the_result_dialog_can_seek() {
    let saved_match = play_passively_until(MELEE_MAP, |_| true);
    let mut game = continue_from_title_screen(saved_match);
    game.wait_until("the battle is lost", |game| {
        if game.has_widget(tr!("battle-ui-end-turn")) {
            game.press_key(KeyCode::Space);
        }
        game.has_widget(tr!("battle-ui-result-watch-replay"))
    });
    game.click(tr!("battle-ui-result-watch-replay"));
    game.find_widget(tr!("battle-ui-replay-step-forward"));
    game.press_key(KeyCode::KeyL);
    for (key, has_damage_line) in [(KeyCode::ArrowRight, true), (KeyCode::ArrowLeft, false)] {
        game.wait_until(&format!("{key:?} updates the log"), |game| {
            game.press_key(key);
            game.has_widget(tr!("text-event-hurt", unit = WILDCARD, amount = WILDCARD))
                == has_damage_line
        });
    }
}

#[test]
fn replay_of_an_unfinished_battle_keeps_the_fog() {
    let count_visible_meshes = |has_fog: bool| {
        let map_text = create_night_map().replace("name:", &format!("fog: {has_fog}, name:"));
        let saved_match = play_passively_until(&map_text, |_| true);
        let mut game = launch_with_save(saved_match, LaunchTarget::Replay);
        game.find_widget(tr!("battle-ui-replay-step-forward"));
        game.wait_until_idle();
        game.count_visible_meshes()
    };
    assert!(count_visible_meshes(true) < count_visible_meshes(false));
}

#[test]
fn defeat_dialog_pauses_the_battle_when_the_only_human_is_eliminated() {
    let saved_match = play_passively_until(THREE_SIDE_MAP, Match::are_all_humans_eliminated);
    let expected_step_index = saved_match.battle.last_step_index();
    let mut game = continue_from_title_screen(saved_match);
    game.find_widget(tr!("battle-ui-result-rewind"));
    game.wait_until_idle();
    assert_eq!(game.load_saves()[0].current_match.battle.last_step_index(), expected_step_index);

    game.click(tr!("battle-ui-result-spectate"));
    game.find_widget(tr!("battle-ui-result-watch-replay"));
}

#[test]
fn save_dialog_lists_external_files_and_embeds_them_only_on_request() {
    let user_directory = create_user_directory();
    let root = user_directory.path();
    let map_path = root.join("maps/brook.ron");
    fs::create_dir(root.join("maps")).unwrap();
    fs::write(root.join("private.ron"), include_str!("../fixtures/units-v1.ron")).unwrap();
    fs::write(&map_path, BROOK_MAP.replace("name:", r#"units: "../private.ron", name:"#)).unwrap();
    let target = LaunchTarget::Play(MapOrigin::File(map_path));
    let mut game = HeadlessGame::with_directory(target, user_directory);
    game.click_each([
        tr!("action-menu"),
        tr!("menus-pause-save"),
        "private.ron".to_owned(),
        tr!("menus-save-confirm"),
    ]);
    game.click_each([
        tr!("action-menu"),
        tr!("menus-pause-save"),
        tr!("menus-save-embed-files"),
        tr!("menus-save-confirm"),
    ]);
    game.wait_until("both saves exist", |game| game.list_save_paths().len() == 2);
    // `load_saves` has no asset store, like another machine.
    assert_eq!(game.load_saves().len(), 1);
}

#[test]
fn setup_screen_offers_a_maps_own_starts_if_they_are_far_apart() {
    let mut game = HeadlessGame::new(LaunchTarget::Title);
    game.click(tr!("title-skirmish"));
    game.find_widget(tr!("setup-start"));
    assert!(!game.has_widget(tr!("setup-map-starts")));
    let rows = vec!["0grass ".repeat(80); 12];
    let starts = r#"[(side: 1, at: "0,5"), (side: 2, at: "79,5")]"#;
    let path = game.resolve_path("wide.ron");
    fs::write(&path, format!("(version: 1, rows: {rows:?}, starts: {starts})")).unwrap();
    game.drop_file(&path);
    game.click_each([tr!("setup-map-starts"), tr!("setup-start"), tr!("battle-ui-begin")]);
    game.wait_for_autosave();
    let scenario = game.load_saves()[0].current_match.battle.scenario().clone();
    let start_columns: Vec<_> =
        scenario.starts.iter().map(|start| scenario.map[start.tile].hex.col).collect();
    assert_eq!(start_columns, [0, 79]);
}
