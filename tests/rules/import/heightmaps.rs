//! Importing images as heightmaps.

use std::{collections::BTreeSet, io::Cursor};

use highground::{import::LoadedMap, simulation::content::Height};
use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma, Rgb, RgbImage};

use crate::support::test_directory::*;

/// Rises toward the north-east.
fn build_slope() -> GrayImage {
    GrayImage::from_fn(120, 60, |x, y| Luma([(x + 59 - y) as u8]))
}

fn import_image(name: &str, image: impl Into<DynamicImage>) -> LoadedMap {
    let directory = TestDirectory::new();
    image.into().save(directory.path(name)).unwrap();
    load_map_file(&directory.path(name))
}

#[test]
fn terrain_follows_from_the_shape_and_the_top_is_north() {
    let loaded = import_image("a.png", build_slope());
    assert_eq!(loaded.scenario.map.size().to_string(), "96x42");
    assert_eq!(
        [
            get_terrain_key(&loaded, "0,41"),
            get_terrain_key(&loaded, "48,20"),
            get_terrain_key(&loaded, "95,0")
        ],
        ["deep", "grass", "snow"]
    );
    let map = &loaded.scenario.map;
    let terrains: BTreeSet<_> = map.tile_ids().map(|id| map.terrain_of(id).key.as_str()).collect();
    assert_eq!(Vec::from_iter(terrains), ["deep", "grass", "rock", "sand", "shallows", "snow"]);
}

#[test]
fn narrow_range_of_sixteen_bits_gives_the_same_map() {
    let gray = build_slope();
    let narrow = ImageBuffer::from_fn(120, 60, |x, y| Luma([30_000 + u16::from(gray[(x, y)][0])]));
    let [a, b] = [import_image("a.png", gray.clone()), import_image("a.png", narrow)]
        .map(|loaded| describe_map(&loaded.scenario.map));
    assert!(a.iter().zip(&b).filter(|(a, b)| a != b).count() < 20);
}

#[test]
fn sheer_step_is_a_cliff() {
    let mesa = import_image(
        "a.png",
        GrayImage::from_fn(96, 96, |x, _| Luma([if x < 48 { 0 } else { 255 }])),
    );
    assert_eq!(get_terrain_key(&mesa, "48,9"), "cliff");
}

#[test]
fn color_and_flat_images_load_with_a_warning() {
    assert!(has_warning(
        &import_image("a.jpg", RgbImage::from_fn(64, 64, |x, _| Rgb([x as u8 * 4, 90, 0]))),
        "colour picture"
    ));
    assert!(!has_warning(
        &import_image("a.jpg", DynamicImage::from(build_slope()).into_rgb8()),
        "colour picture"
    ));
    let flat = import_image("a.png", GrayImage::new(1, 1));
    assert!(has_warning(&flat, "flat"));
    assert_eq!(get_terrain_key(&flat, "0,0"), "grass");
}

#[test]
fn options_set_the_size_the_height_and_the_sea() {
    let directory = TestDirectory::new();
    build_slope().save(directory.path("a.png")).unwrap();
    let loaded = directory.load(
        "a.ron",
        r#"(version: 1, source: "a.png", import: (size: 20, scale: 6, sea_level: 0))"#,
    );
    assert_eq!(loaded.scenario.map.size().to_string(), "20x9");
    assert_eq!(
        [get_tile(&loaded, "19,0").height, get_tile(&loaded, "0,8").water_depth],
        [Height(300), Height(0)]
    );
}

#[test]
fn image_over_the_limit_is_rejected() {
    let directory = TestDirectory::new();
    GrayImage::new(8194, 1).save(directory.path("wide.png")).unwrap();
    let message =
        directory.get_load_error("a.png", std::fs::read(directory.path("wide.png")).unwrap());
    assert_eq!(message, "a.png: has 8194x1 pixels; the limit is 8193x8193");
}

fn encode_image(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Inserts an application segment that holds a complete JPEG after the start marker of `jpeg`.
fn insert_thumbnail(jpeg: &[u8]) -> Vec<u8> {
    let thumbnail = encode_image(GrayImage::new(8, 8), ImageFormat::Jpeg);
    let length = (thumbnail.len() as u16 + 2).to_be_bytes();
    [&jpeg[..2], &[0xff, 0xe9], &length, &thumbnail, &jpeg[2..]].concat()
}

#[test]
fn trailing_data_is_ignored() {
    let directory = TestDirectory::new();
    let second_image = encode_image(GrayImage::new(8, 8), ImageFormat::Jpeg);
    for (name, format) in [("a.jpg", ImageFormat::Jpeg), ("a.png", ImageFormat::Png)] {
        let bytes = encode_image(build_slope(), format);
        let expected = describe_map(&directory.load(name, &bytes).scenario.map);
        for trailer in [&b"ftypmp42\xff\xda\0\0"[..], &second_image, &second_image[..200]] {
            let loaded = directory.load(name, [&bytes, trailer].concat());
            assert_eq!(describe_map(&loaded.scenario.map), expected, "{name}");
        }
    }
}

#[test]
fn truncated_jpeg_is_rejected_despite_a_complete_thumbnail() {
    let directory = TestDirectory::new();
    let jpeg = insert_thumbnail(&encode_image(build_slope(), ImageFormat::Jpeg));
    assert_eq!(directory.load("a.jpg", &jpeg).scenario.map.size().to_string(), "96x42");
    for missing_length in [10, 40, 200] {
        let message = directory.get_load_error("a.jpg", &jpeg[..jpeg.len() - missing_length]);
        assert_eq!(message, "a.jpg: the image is truncated");
    }
}

#[test]
fn transparency_is_a_warning_only_if_a_pixel_is_transparent() {
    let mut image = DynamicImage::from(build_slope()).into_rgba8();
    assert_eq!(import_image("a.png", image.clone()).warnings, []);
    image[(7, 3)][3] = 0;
    assert!(has_warning(&import_image("a.png", image), "transparent"));
}

#[test]
fn example_loads_without_warnings() {
    assert_eq!(load_map_file(&get_example_path("heightmap/island.png")).warnings, []);
}
