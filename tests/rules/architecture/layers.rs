//! A directory imports only from those below it, so there is no import cycle between directories.

use super::{ProjectFile, is_identifier_character, read_source_files, split_list};

/// From the lowest to the highest. `docs/architecture.md` describes them.
const LAYERS: &str = "statistics file_io
    simulation/content simulation/map simulation/map_format simulation/nav simulation/visibility
    simulation/worldgen simulation/battle simulation/ai simulation/skirmish simulation/lint
    simulation/tutorial simulation/expedition simulation
    audio_synthesis render_data import map_edit save host localization launch console
    game/third_party game/runtime game/screens game/bindings game/settings game/input game/text
    game/ui game/gpu_data game/storage game/map_generation game/match_session game/displayed_map
    game/camera game/hex_mesh game/lighting game/units game/audio game/selection game/movement
    game/battle_log game/debug_overlay game/editor game/world game/expedition game/setup game/menus
    game/title game/hud game/battle game/diagnostics game
    cli lib main";

/// The names through which the true state of a battle can be reached.
const TRUE_STATE_NAMES: [&str; 4] = ["Match", "BattleSave", "active_match", "initial_match"];

fn get_module_path(file: &ProjectFile) -> Vec<String> {
    let path = file.path.with_extension("");
    let segments = path.iter().map(|segment| segment.display().to_string());
    segments.filter(|segment| segment != "mod").collect()
}

/// Panics for a module that is not in [`LAYERS`].
fn find_layer_index(module_path: &[String]) -> usize {
    let depth = if matches!(module_path[0].as_str(), "game" | "simulation") { 2 } else { 1 };
    let layer = module_path[..depth.min(module_path.len())].join("/");
    (LAYERS.split_whitespace().position(|name| name == layer))
        .unwrap_or_else(|| panic!("{layer} is missing from LAYERS"))
}

/// Expands the path or the use tree at the start of `text`: `a::{b, c}` gives `a::b` and `a::c`.
fn expand_use_tree(text: &str) -> Vec<String> {
    let is_path_character = |character| is_identifier_character(character) || character == ':';
    let prefix_length = text.find(|character| !is_path_character(character)).unwrap_or(text.len());
    let (prefix, rest) = text.split_at(prefix_length);
    match rest.strip_prefix('{').filter(|_| prefix.ends_with("::")) {
        Some(list) => (split_list(list).into_iter().flat_map(expand_use_tree))
            .map(|path| format!("{prefix}{path}"))
            .collect(),
        None => vec![prefix.to_owned()],
    }
}

/// Returns the absolute form of every path in `file` that starts with `crate` or `super`.
fn list_imports(file: &ProjectFile) -> Vec<Vec<String>> {
    // `super` has another meaning in an inline test module.
    let text = file.text.split("#[cfg(test)]").next().unwrap();
    let starts = text.match_indices("crate::").chain(text.match_indices("super::"));
    let paths = starts
        .filter(|&(index, _)| !text[..index].ends_with([':', '$']))
        .flat_map(|(index, _)| expand_use_tree(&text[index..]));
    let resolve_path = |path: String| {
        let mut segments = get_module_path(file);
        for segment in path.split("::") {
            match segment {
                "crate" => segments.clear(),
                "super" => _ = segments.pop(),
                "self" | "" => {}
                "tr" if segments.is_empty() => segments.push("localization".to_owned()),
                _ => segments.push(segment.to_owned()),
            }
        }
        segments
    };
    paths.map(resolve_path).collect()
}

fn list_upward_imports(file: &ProjectFile) -> Vec<String> {
    let own_index = find_layer_index(&get_module_path(file));
    let imports = list_imports(file).into_iter();
    (imports.filter(|import| find_layer_index(import) > own_index))
        .map(|import| format!("{} imports {}", file.path.display(), import.join("::")))
        .collect()
}

/// Returns the paths of the files that are selected by `is_checked` and have one of `names`.
fn find_files_with_names(is_checked: impl Fn(&ProjectFile) -> bool, names: &[&str]) -> Vec<String> {
    let has_name = |file: &ProjectFile| {
        let mut words = file.text.split(|character| !is_identifier_character(character));
        words.any(|word| names.contains(&word))
    };
    (read_source_files().iter().filter(|file| is_checked(file) && has_name(file)))
        .map(|file| file.path.display().to_string())
        .collect()
}

#[test]
fn no_directory_imports_from_a_higher_one() {
    let violations: Vec<_> = read_source_files().iter().flat_map(list_upward_imports).collect();
    assert!(violations.is_empty(), "{violations:#?}");
}

#[test]
fn upward_import_in_a_use_tree_is_found() {
    let text =
        "use crate::{file_io, game::{ui::theme, battle::{A, B}}};\nuse super::super::hud::C;";
    let file = ProjectFile { path: "game/camera/controls.rs".into(), text: text.into() };
    assert_eq!(list_upward_imports(&file).len(), 3);
}

#[test]
fn only_game_uses_bevy() {
    let files =
        find_files_with_names(|file| !file.path.starts_with("game"), &["bevy", "bevy_egui"]);
    assert!(files.is_empty(), "{files:#?}");
}

#[test]
fn only_cli_uses_clap() {
    let files = find_files_with_names(|file| !file.path.starts_with("cli"), &["clap"]);
    assert!(files.is_empty(), "{files:#?}");
}

#[test]
fn simulation_has_no_file_access() {
    let names = ["fs", "read_file", "write_file", "AssetStore"];
    let files = find_files_with_names(|file| file.path.starts_with("simulation"), &names);
    assert!(files.is_empty(), "{files:#?}");
}

#[test]
fn game_cannot_name_the_true_state() {
    let is_in_game = |file: &ProjectFile| file.path.starts_with("game");
    let files = find_files_with_names(is_in_game, &TRUE_STATE_NAMES);
    assert!(files.is_empty(), "{files:#?}");
    // `Battle` is also a variant of `Screen`, so it is looked for among the imports.
    for file in read_source_files().iter().filter(|file| is_in_game(file)) {
        let has_battle =
            list_imports(file).iter().any(|path| path[..] == ["simulation", "battle", "Battle"]);
        assert!(!has_battle, "{} imports Battle", file.path.display());
    }
}
