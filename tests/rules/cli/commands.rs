//! The subcommands that open no window, run as child processes.

use std::{
    fs,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::support::test_directory::{TestDirectory, get_example_path};

struct CommandResult {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl CommandResult {
    fn from_command(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn parse_json(&self) -> Value {
        serde_json::from_str(&self.stdout).expect(&self.stderr)
    }
}

/// `arguments` are separated by spaces. The working directory is `tests/fixtures`.
fn create_command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_highground"));
    command
        .args(arguments.split(' '))
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"));
    command
}

fn run_command(arguments: &str) -> CommandResult {
    CommandResult::from_command(&mut create_command(arguments))
}

fn run_command_in(directory: &TestDirectory, arguments: &str) -> CommandResult {
    CommandResult::from_command(create_command(arguments).current_dir(directory.path("")))
}

#[test]
fn every_built_in_map_passes_check() {
    let list = run_command("map list --json").parse_json();
    let names = list["maps"].as_array().unwrap();
    assert_eq!(names.len(), 10);
    for name in names {
        let result = run_command(&format!("map check {} --json", name.as_str().unwrap()));
        assert_eq!(result.status, Some(0));
        assert_eq!(result.parse_json()["warnings"], json!([]));
    }
}

#[test]
fn tiles_lists_heights_blocked_edges_and_moves() {
    let report = run_command("map tiles map-v1.ron --json").parse_json();
    let tiles = report["tiles"].as_array().unwrap();
    assert_eq!(tiles[0]["blocked"], json!(["N", "NW"]));

    let deck = tiles.iter().find(|tile| tile["at"] == json!([1, 1, 1])).unwrap();
    let ladder_move = json!({"to": [1, 1, 0], "cost": 3, "via": "ladder"});
    assert_eq!(deck["y"], json!(2.5));
    assert_eq!(deck["terrain"], json!("planks"));
    assert!(deck["moves"].as_array().unwrap().contains(&ladder_move));
}

#[test]
fn path_leads_under_gate_or_over_it() {
    let under = run_command("map path gatehouse 9,7 9,5 --json").parse_json();
    assert_eq!(under, json!({"cost": 2, "path": [[9, 7, 0], [9, 6, 0], [9, 5, 0]]}));
    let over = run_command("map path gatehouse 8,6 10,6 --unit Archer --json").parse_json();
    assert_eq!(over["path"][1], json!([9, 6, 1]));
}

#[test]
fn sight_passes_through_gate_but_not_wall() {
    let report = run_command("map sight gatehouse 9,10 --range 8 --json").parse_json();
    let visible = report["visible"].as_array().unwrap();
    assert!(visible.contains(&json!([9, 3, 0])));
    assert!(!visible.contains(&json!([6, 4, 0])));
}

#[test]
fn missing_path_prints_null_cost_and_exits_1_with_reason() {
    let result = run_command("map path map-v1.ron 0,0 2,1 --json");
    assert_eq!(result.status, Some(1));
    assert_eq!(result.parse_json(), json!({"cost": null, "path": []}));
    assert!(result.stderr.contains("map-v1.ron"), "{}", result.stderr);
    assert!(result.stderr.contains("2 steps deep"), "{}", result.stderr);
}

#[test]
fn usage_error_exits_2() {
    assert_eq!(run_command("map path gatehouse here there").status, Some(2));
    assert_eq!(run_command("map generate --size 2000x9 -o never.ron").status, Some(2));
    assert_eq!(run_command("arena --ai hard").status, Some(2));
}

#[test]
fn misspelled_map_name_exits_1_with_suggestion() {
    let result = run_command("map check gatehuose");
    assert_eq!(result.status, Some(1));
    assert!(result.stderr.contains("gatehouse"), "{}", result.stderr);
}

#[test]
fn enum_option_accepts_alias_and_ignores_case() {
    let options = "--landform River-Crossing --biome DESERT --season spring";
    let arguments = format!("map generate --seed 1 {options} -o a.ron --json");
    let report = run_command_in(&TestDirectory::new(), &arguments).parse_json();
    assert_eq!(report["name"], json!("River crossing, desert, spring"));
}

#[test]
fn invalid_enum_option_lists_possible_values() {
    let result = run_command("map world --climate arctic -o never.ron");
    assert_eq!(result.status, Some(2));
    assert!(result.stderr.contains("ice-age, temperate, tropical"), "{}", result.stderr);
}

#[test]
fn broken_pipe_exits_0_without_message() {
    let mut child = create_command("map tiles seed-7.ron --json")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert!(output.stderr.is_empty());
}

#[test]
fn picture_renders_heightmap_but_never_overwrites_it() {
    let directory = TestDirectory::new();
    let heightmap = fs::read(get_example_path("heightmap/island.png")).unwrap();
    directory.write("island.png", &heightmap);

    let overwrite = run_command_in(&directory, "map picture island.png -o ./island.png");
    assert_eq!(overwrite.status, Some(1));
    assert_eq!(fs::read(directory.path("island.png")).unwrap(), heightmap);

    assert_eq!(run_command_in(&directory, "map picture island.png -o above.png").status, Some(0));
    let image = image::open(directory.path("above.png")).unwrap().into_rgb8();
    let sea_color = image[(100, 100)];
    let peak_color = image[(image.width() / 2, image.height() / 2)];
    assert!(sea_color[2] > sea_color[0] + 80, "{sea_color:?}");
    assert!(peak_color[0] > 120, "{peak_color:?}");
}

#[test]
fn arena_swaps_sides_and_records_replays_with_matching_digests() {
    let directory = TestDirectory::new();
    let arguments = "arena --seed 5 --battles 2 --ai Easy,random --json --record new";
    let report = run_command_in(&directory, arguments).parse_json();
    let [first, second] = [0, 1].map(|index| &report["battles"][index]);
    assert_eq!(report["wins"], json!([2, 0]));
    assert_eq!(first["squads"][0], second["squads"][1]);
    assert_ne!(first["first"], second["first"]);
    assert_eq!(fs::read_dir(directory.path("new")).unwrap().count(), 2);

    let replay = run_command_in(&directory, "replay --verify --json new/5-1.battle").parse_json();
    assert_eq!(replay["digest"], second["digest"]);
}

#[test]
fn arena_stats_agree_with_battles_and_ability_uses() {
    let arguments = "arena --seed 5 --battles 2 --ai easy,easy";
    let report = run_command(&format!("{arguments} --json")).parse_json();
    let stats = &report["stats"];
    let get_count = |value: &Value| value.as_u64().unwrap();
    let battles = report["battles"].as_array().unwrap();
    let turn_count: u64 = battles.iter().map(|battle| get_count(&battle["turns"])).sum();
    let use_count: u64 = report["uses"].as_object().unwrap().values().map(get_count).sum();
    assert_eq!(stats["turn_count"], turn_count);
    assert_eq!(stats["idle_turn_count"], turn_count - use_count);
    assert!(get_count(&stats["damage"]["attack"]) >= get_count(&stats["median_attacks_per_kill"]));
    assert!(get_count(&stats["height_attack_count"]) < get_count(&stats["attack_count"]));
    for ability in stats["unused_abilities"].as_array().unwrap() {
        assert_eq!(report["uses"].get(ability.as_str().unwrap()), None);
    }
    let text = run_command(arguments).stdout;
    assert!(text.contains(&format!("of {turn_count} turns used no ability")), "{text}");
}

#[test]
fn verifying_map_file_as_replay_exits_1() {
    assert_eq!(run_command("replay map-v1.ron --verify").status, Some(1));
}

#[test]
fn completions_list_subcommands_options_and_values() {
    for shell in ["bash", "fish", "zsh"] {
        let script = run_command(&format!("completions {shell}")).stdout;
        for word in ["expedition", "landform", "canyon"] {
            assert!(script.contains(word), "the {shell} script lacks {word}");
        }
    }
}

#[test]
fn control_characters_in_names_are_not_printed() {
    let directory = TestDirectory::new();
    let name = r"a\u{1b}[2J\u{9b}\u{202e}\nwarning: forged";
    directory.write("a.ron", format!(r#"(version: 1, name: "{name}", rows: ["0grass"])"#));
    for arguments in [
        "map check a.ron",
        "map check a.ron --json",
        "map check \u{1b}[2J.ron",
        "map \u{9b}2J\u{7}",
    ] {
        let result = run_command_in(&directory, arguments);
        let text = result.stdout + &result.stderr;
        assert!(!text.contains(['\u{7}', '\u{1b}', '\u{9b}', '\u{202e}']), "{text:?}");
        assert!(!text.contains("\nwarning: forged"), "{text:?}");
    }
}
