//! Importing Tiled's maps. The default grid has flat-top cells of 32x28 pixels.

mod json;
mod layers;
mod limits;
mod objects;
mod tilesets;

use std::io::Write;

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::ZlibEncoder};
use highground::import::LoadedMap;

use crate::support::test_directory::*;

const FLAT_GRID: &str = r#"orientation="hexagonal" staggeraxis="x" staggerindex="odd" tilewidth="32" tileheight="28" hexsidelength="16""#;
const TILESET: &str = r#"<tileset firstgid="1" name="named" tilewidth="32" tileheight="28">
 <tile id="0" class="Sand"/>
 <tile id="1"><properties><property name="Terrain" value="water"/></properties></tile>
 <tile id="2"><properties><property name="height" value="1.5"/></properties></tile>
</tileset>"#;

/// `content` starts on line 6.
fn format_map(grid: &str, content: &str) -> String {
    format!("<map {grid}>{TILESET}\n{content}</map>")
}

fn load_map(content: &str) -> LoadedMap {
    TestDirectory::new().load("a.tmx", format_map(FLAT_GRID, content))
}

/// A layer of 2x2 cells.
fn format_layer(content: &str) -> String {
    format!(r#"<layer name="a" width="2" height="2">{content}</layer>"#)
}

fn format_csv_layer(gids: &str) -> String {
    format_layer(&format!(r#"<data encoding="csv">{gids}</data>"#))
}

/// A square layer of sand.
fn format_filled_layer(side: usize) -> String {
    let gids = vec!["1"; side * side].join(",");
    format!(r#"<layer width="{side}" height="{side}"><data encoding="csv">{gids}</data></layer>"#)
}

fn format_binary_data(compression: &str, bytes: &[u8]) -> String {
    let text = BASE64_STANDARD.encode(bytes);
    format!(r#"<data encoding="base64" compression="{compression}">{text}</data>"#)
}

fn compress_zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn format_property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

#[test]
fn example_loads_without_warnings() {
    let loaded = load_map_file(&get_example_path("tiled/hill.tmx"));
    assert_eq!(format_starts(&loaded), ["1 at 1,3", "2 at 13,3"]);
    assert_eq!(loaded.warnings, []);
}
