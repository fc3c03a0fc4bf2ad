//! Terrain from the color of a tile, and tileset files.

use image::{Rgb, RgbImage};

use super::*;

const WHITE: Rgb<u8> = Rgb([250, 250, 255]);
const BLUE: Rgb<u8> = Rgb([20, 90, 190]);
const MAGENTA: Rgb<u8> = Rgb([255, 0, 255]);

/// Two 8x8 tiles, white and blue, with a magenta margin of 10 and spacing of 6.
fn create_tileset_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    let image = RgbImage::from_fn(42, 28, |x, y| match (x, y) {
        (10..18, 10..18) => WHITE,
        (24..32, 10..18) => BLUE,
        _ => MAGENTA,
    });
    image.save(directory.path("tiles.png")).unwrap();
    directory
}

/// Paints the first two tiles of `tileset`.
fn load_tileset(directory: &TestDirectory, attributes: &str, content: &str) -> LoadedMap {
    let tileset = format!(r#"<tileset firstgid="10" name="art" {attributes}>{content}</tileset>"#);
    directory.load("a.tmx", format_map(FLAT_GRID, &(tileset + &format_csv_layer("10,11,0,0"))))
}

fn get_terrains(loaded: &LoadedMap) -> [&str; 2] {
    [get_terrain_key(loaded, "0,0"), get_terrain_key(loaded, "1,0")]
}

#[test]
fn tileset_without_tile_count_uses_margin_and_spacing() {
    let attributes = r#"tilewidth="8" tileheight="8" margin="10" spacing="6""#;
    let loaded =
        load_tileset(&create_tileset_directory(), attributes, r#"<image source="tiles.png"/>"#);
    assert_eq!(get_terrains(&loaded), ["snow", "deep"]);
    assert!(has_warning(&loaded, "nearest in colour"));
}

#[test]
fn transparent_color_is_not_sampled() {
    let attributes = r#"tilewidth="12" tileheight="12" margin="8" spacing="2""#;
    let image = r##"<image source="tiles.png" trans="#FF00FF"/>"##;
    let loaded = load_tileset(&create_tileset_directory(), attributes, image);
    assert_eq!(get_terrains(&loaded), ["snow", "deep"]);
}

#[test]
fn image_collection_uses_sub_rectangles_and_embedded_images() {
    let directory = create_tileset_directory();
    let encoded = BASE64_STANDARD.encode(std::fs::read(directory.path("tiles.png")).unwrap());
    let tiles = format!(
        r#"<tile id="0" x="24" y="10" width="8" height="8"><image source="tiles.png"/></tile>
        <tile id="1" x="10" y="10" width="8" height="8">
        <image format="png"><data encoding="base64">{encoded}</data></image></tile>"#
    );
    assert_eq!(get_terrains(&load_tileset(&directory, "", &tiles)), ["deep", "snow"]);
}

#[test]
fn missing_image_is_a_warning() {
    let content = r#"<image source="lost.png"/><tile id="0" type="sand"/>"#;
    let loaded = load_tileset(&TestDirectory::new(), r#"tilewidth="8" tileheight="8""#, content);
    assert_eq!(get_terrains(&loaded), ["sand", "grass"]);
    assert!(has_warning(&loaded, "lost.png"));
}

#[test]
fn missing_tileset_is_a_warning() {
    let loaded = load_tileset(&TestDirectory::new(), r#"source="lost.tsx""#, "");
    assert_eq!(get_terrains(&loaded), ["grass", "grass"]);
    assert!(has_warning(&loaded, "lost.tsx"));
}

#[test]
fn tile_beyond_the_tileset_is_a_warning() {
    let loaded = load_tileset(&TestDirectory::new(), r#"tilecount="1""#, "");
    assert!(has_warning(&loaded, "the tileset `art` has no tile 1"));
}

#[test]
fn image_path_is_relative_to_its_json_tileset() {
    let directory = create_tileset_directory();
    std::fs::create_dir(directory.path("sets")).unwrap();
    directory.write(
        "sets/art.tsj",
        r##"{"tilewidth": 12, "tileheight": 12, "margin": 8, "spacing": 2,
            "image": "..\/tiles.png", "transparentcolor": "#ff00ff"}"##,
    );
    let loaded = load_tileset(&directory, r#"source="sets\art.tsj""#, "");
    assert_eq!(get_terrains(&loaded), ["snow", "deep"]);
}
