//! Tests of the source itself: the direction of its imports, and its Fluent messages.

mod layers;
mod messages;

use std::{
    fs,
    path::{Path, PathBuf},
};

struct ProjectFile {
    /// Relative to the listed directory.
    path: PathBuf,
    text: String,
}

/// Reads every file with `extension` under `directory`, which is relative to the package.
fn read_project_files(directory: &str, extension: &str) -> Vec<ProjectFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(directory);
    let mut pending_paths = vec![root.clone()];
    let mut files = Vec::new();
    while let Some(path) = pending_paths.pop() {
        if path.is_dir() {
            pending_paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension() == Some(extension.as_ref()) {
            let text = fs::read_to_string(&path).unwrap();
            files.push(ProjectFile { path: path.strip_prefix(&root).unwrap().into(), text });
        }
    }
    assert!(!files.is_empty(), "no .{extension} file in {directory}");
    files
}

/// Returns the Rust files of `src/`, without their comment lines.
fn read_source_files() -> Vec<ProjectFile> {
    let mut files = read_project_files("src", "rs");
    for file in &mut files {
        let lines = file.text.lines().filter(|line| !line.trim_start().starts_with("//"));
        file.text = lines.collect::<Vec<_>>().join("\n");
    }
    files
}

/// Splits `text` at the commas that are outside brackets, up to the first unmatched closing bracket.
fn split_list(text: &str) -> Vec<&str> {
    let mut items = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    let mut is_in_string = false;
    for (index, character) in text.char_indices() {
        match character {
            '"' => is_in_string = !is_in_string,
            _ if is_in_string => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth > 0 => depth -= 1,
            ',' if depth > 0 => {}
            ',' | ')' | ']' | '}' => {
                items.push(text[start..index].trim());
                start = index + 1;
                if character != ',' {
                    break;
                }
            }
            _ => {}
        }
    }
    items.retain(|item| !item.is_empty());
    items
}

fn is_identifier_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
