//! Invalid and oversized files.

use serde_json::json;

use super::{json::format_json_map, *};

fn get_error(content: &str) -> String {
    TestDirectory::new().get_load_error("a.tmx", format_map(FLAT_GRID, content))
}

#[test]
fn short_layer_is_rejected_with_its_position() {
    assert_eq!(
        get_error(&format_csv_layer("1,1,1")),
        "a.tmx:6:38: this layer has 3 cells, but its size needs 4"
    );
}

#[test]
fn invalid_content_is_rejected_with_its_cause() {
    let oversized_data = format_binary_data("zlib", &compress_zlib(&vec![0; 1 << 20]));
    for (content, expected) in [
        (format_layer(&oversized_data), "more than the 4 cells"),
        (format_layer(""), "has no `<data>` element"),
        (format_csv_layer("1,x,1,1"), "`x` is not a tile ID"),
        (format_layer(&format_binary_data("lzma", &[0; 16])), "`lzma` is not zlib, gzip or zstd"),
        ("<group>".repeat(10_000), "nested more than 40 deep"),
        ("<unknown>".repeat(10_000), "nested more than 40 deep"),
        ("<group/>".repeat(70_000), "up to 65536 layers"),
        (r#"<group offsetx="inf"/>"#.into(), "must be finite"),
        (r#"<tileset firstgid="99" tilecount="4000000000"/>"#.into(), "up to 262144 tiles"),
        (r#"<layer width="1025" height="1"><data/></layer>"#.into(), "1024"),
    ] {
        let message = get_error(&content);
        assert!(message.starts_with("a.tmx:6:") && message.contains(expected), "{message}");
    }
}

#[test]
fn other_orientation_is_rejected_with_instructions() {
    let message =
        TestDirectory::new().get_load_error("a.tmx", format_map(r#"orientation="isometric""#, ""));
    assert!(message.contains("Orientation to Hexagonal"), "{message}");
}

#[test]
fn cell_limit_covers_all_layers() {
    let data = format_binary_data("zlib", &compress_zlib(&vec![0; 4 << 20]));
    let layer = format!(r#"<layer width="1024" height="1024">{data}</layer>"#);
    assert!(get_error(&layer.repeat(17)).contains("up to 16777216 cells"));
}

#[test]
fn tile_limit_covers_all_files() {
    let directory = TestDirectory::new();
    let references = ["a.tsx", "b.tsx"].map(|name| {
        directory.write(name, r#"<tileset tilecount="200000"/>"#);
        format!(r#"<tileset firstgid="1" source="{name}"/>"#)
    });
    let message = directory.get_load_error("a.tmx", format_map(FLAT_GRID, &references.concat()));
    assert_eq!(message, "b.tsx:1:1: tilesets can have up to 262144 tiles");
}

#[test]
fn file_count_is_limited() {
    let references: String =
        (0..101).map(|index| format!(r#"<tileset source="{index}.tsx"/>"#)).collect();
    assert!(get_error(&references).contains("up to 100 tileset and template files"));
}

#[test]
fn large_recursive_template_is_read_once() {
    let directory = TestDirectory::new();
    let name = "a".repeat(100_000);
    directory
        .write("a.tx", format!(r#"<template><object template="a.tx" name="{name}"/></template>"#));
    let objects = r#"<object template="a.tx"/>"#.repeat(1000);
    let content = format!("{}<objectgroup>{objects}</objectgroup>", format_filled_layer(2));
    assert!(has_warning(
        &directory.load("a.tmx", format_map(FLAT_GRID, &content)),
        "ignored: 1000 "
    ));
}

#[test]
fn json_nesting_is_limited() {
    let layers = (0..50).fold(json!([]), |layers, _| json!([{"type": "group", "layers": layers}]));
    let message = TestDirectory::new().get_load_error("a.tmj", format_json_map(json!({}), layers));
    assert!(message.contains("nested more than 40 deep"), "{message}");
}
