//! Tiled's JSON.

use serde_json::{Value, json};

use super::*;

pub(super) fn format_json_map(tileset: Value, layers: Value) -> String {
    let map = json!({"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd",
        "tilewidth": 32, "tileheight": 28, "hexsidelength": 16,
        "tilesets": [tileset], "layers": layers});
    format!("{map:#}")
}

#[test]
fn json_and_xml_give_the_same_map_in_any_mix() {
    let directory = TestDirectory::new();
    directory.write("named.tsx", TILESET);
    let expected = describe_map(&load_map(&format_csv_layer("1,2,3,0")).scenario.map);
    let bytes = compress_zlib(&[1u32, 2, 3, 0].map(u32::to_le_bytes).concat());
    let tilesets = [
        json!({"firstgid": 1, "source": "named.tsx"}),
        json!({"firstgid": 1, "tiles": [
            {"id": 0, "class": "sand", "properties": [{"name": "a", "value": {"height": 9}}]},
            {"id": 1, "type": "water"},
            {"id": 2, "properties": [{"name": "height", "type": "float", "value": 1.5}]}]}),
        // Before Tiled 1.2.
        json!({"firstgid": 1, "tiles": {"0": {"type": "sand"}},
            "tileproperties": {"1": {"terrain": "water"}, "2": {"height": "1.5"}}}),
    ];
    let layers = [
        json!({"type": "tilelayer", "width": 2, "height": 2, "data": [0x9000_0001u32, 2, 3, 0]}),
        json!({"type": "tilelayer", "width": 2, "height": 2, "encoding": "base64",
            "compression": "zlib", "data": BASE64_STANDARD.encode(bytes)}),
        json!({"type": "group", "layers": [{"type": "tilelayer", "width": 90, "height": 90,
            "chunks": [{"x": -16, "y": 32, "width": 2, "height": 2, "data": [1, 2, 3, 0]}]}]}),
    ];
    for ((name, tileset), layer) in ["a.tmj", "a.json", "a.TMJ"].iter().zip(tilesets).zip(layers) {
        let loaded = directory.load(name, format_json_map(tileset, json!([layer])));
        assert_eq!(describe_map(&loaded.scenario.map), expected, "{name}");
    }
}

#[test]
fn json_objects_are_starts() {
    let tileset = json!({"firstgid": 1, "tilewidth": 96, "tileheight": 84,
        "objectalignment": "topleft", "tileoffset": {"x": -48, "y": 0},
        "tiles": [{"id": 0, "type": "sand"}, {"id": 1, "type": "start"}]});
    let layers = json!([
        {"type": "tilelayer", "width": 4, "height": 4, "data": vec![1; 16]},
        {"type": "objectgroup", "offsety": 28, "objects": [
            {"gid": 2, "x": 64, "y": -28},
            {"class": "start", "x": 16, "y": 14, "point": true},
            {"name": "start9", "x": 0, "y": 0, "polyline": [{"x": 0, "y": 0}, {"x": 176, "y": 56}]}]}]);
    let loaded = TestDirectory::new().load("a.tmj", format_json_map(tileset, layers));
    assert_eq!(format_starts(&loaded), ["1 at 2,1", "2 at 0,1", "9 at 3,1"]);
}

#[test]
fn other_json_is_rejected() {
    for (text, expected) in [
        (r#"{"name": "package", "type": 3}"#, "a.json:1:1: this JSON is not a Tiled map"),
        ("[1, 2]", "a.json:1:1: this JSON is not a Tiled map"),
        (r#"{"type": "tileset"}"#, "a.json:1:1: this is a Tiled tileset"),
        ("{\n \"layers\": [", "a.json:2:12: EOF while parsing"),
    ] {
        let message = TestDirectory::new().get_load_error("a.json", text);
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn nested_json_error_has_its_position_in_the_file() {
    let text =
        "{\"orientation\": \"hexagonal\",\n\"layers\": [{\"name\": \"é\",\n  \"width\": true}]}";
    assert_eq!(
        TestDirectory::new().get_load_error("a.tmj", text),
        "a.tmj:3:15: invalid type: boolean `true`, expected usize"
    );
}
