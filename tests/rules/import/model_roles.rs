//! Which objects of a model are water, data tiles and starts.

use glam::{Affine3A, Vec2, Vec3, vec3};
use highground::{
    import::LoadedMap,
    simulation::{content::Height, map::Hex},
};

use crate::{support::model_builder::*, support::test_directory::*};

/// A flat 7x3 level with a data layer, and one more object.
fn load_level_with(header: &str, faces: &[Face]) -> LoadedMap {
    let ground = build_hex_grid(7, 3, |_| 0.0);
    load_obj(&[("o Ground", &ground), ("o data", &lower_faces(&ground)), (header, faces)])
}

fn build_sheet(y: f32) -> Vec<Face> {
    vec![build_rectangle(Vec2::splat(-2.0), Vec2::splat(12.0), y)]
}

fn build_house() -> Vec<Face> {
    build_box(vec3(3.6, 0.0, -2.0), vec3(5.4, 4.0, 7.0))
}

fn shift_vertically(faces: &[Face], offset: f32) -> Vec<Face> {
    transform_faces(faces, Affine3A::from_translation(Vec3::Y * offset))
}

#[test]
fn word_water_makes_water_without_a_warning() {
    for name in ["Water.001", "PondWater", "seawater", "WATER", "Water_Plane.002", "waterplane"] {
        let level = load_level_with(&format!("o {name}"), &build_sheet(0.4));
        assert_eq!(get_tile(&level, "3,1").water_depth, Height(40), "{name}");
        assert_eq!(level.warnings, [], "{name}");
    }
}

#[test]
fn buildings_with_keywords_in_their_names_block_sight() {
    for (name, expects_warning) in [
        ("Watermill", false),
        ("Breakwater", false),
        ("StartingGate", false),
        ("WaterTower", true),
        ("Database", true),
        ("DataCenter", true),
        ("Start2ndFloor", true),
    ] {
        let level = load_level_with(&format!("o {name}"), &build_house());
        assert_eq!(get_tile(&level, "3,1").water_depth, Height(0), "{name}");
        assert!(!has_line_of_sight(&level, "0,1", "6,1"), "{name}");
        assert_eq!(has_warning(&level, name), expects_warning, "{name}");
    }
}

#[test]
fn shape_decides_an_ambiguous_water_name() {
    let sheet = load_level_with("o WaterHazard", &build_sheet(0.4));
    assert_eq!(get_tile(&sheet, "3,1").water_depth, Height(40));
    assert!(has_warning(&sheet, "`WaterHazard` is read as water"));
    let house = load_level_with("o House\nusemtl water_stained_wood", &build_house());
    assert_eq!(get_tile(&house, "3,1").water_depth, Height(0));
    assert!(has_warning(&house, "material `water_stained_wood` is not read as water"));
}

#[test]
fn marker_with_several_materials_is_one_start() {
    let [west, east] = [1, 5].map(|col| [build_hexagon(Hex::new(col, 1), 0.1)]);
    let ground = build_hex_grid(7, 3, |_| 0.0);
    let level = load_obj(&[
        ("o data", &ground),
        ("o start1\nusemtl red", &west),
        ("usemtl blue", &east),
        ("o start2\nv 9 0 0", &[]),
    ]);
    assert_eq!(format_starts(&level), ["1 at 3,1", "2 at 6,0"]);
}

#[test]
fn low_floor_under_a_small_deck_is_not_a_data_layer() {
    let floor = [build_rectangle(Vec2::ZERO, Vec2::splat(30.0), -2.0)];
    let deck = [build_rectangle(Vec2::splat(8.0), Vec2::splat(22.0), 8.0)];
    let level = load_obj(&[("o Floor", &floor), ("o Deck", &deck)]);
    assert_eq!(get_tile(&level, "1,1").height, Height(-200));
    assert_eq!(level.warnings, []);
}

#[test]
fn unnamed_layer_lands_on_visible_ground_that_is_also_low() {
    let ground = build_hex_grid(7, 3, |hex| if hex.col < 3 { -2.0 } else { 0.0 });
    let roof = [build_rectangle(Vec2::splat(-2.0), Vec2::new(3.5, 6.0), 8.0)];
    let level =
        load_obj(&[("o Ground", &ground), ("o Roof", &roof), ("o Tiles", &lower_faces(&ground))]);
    assert_eq!(level.scenario.map.tile_ids().len(), 21);
    assert_eq!(get_tile(&level, "1,1").height, Height(-200));
}

#[test]
fn layer_that_misses_the_ground_causes_a_warning() {
    let ground = build_hex_grid(7, 3, |_| 0.0);
    let named = load_obj(&[("o Ground", &ground), ("o data", &shift_vertically(&ground, -9.0))]);
    assert!(has_warning(&named, "does not land on the visible ground"));
    let unnamed =
        load_obj(&[("o Ground", &ground), ("o Tiles", &shift_vertically(&ground, -20.0))]);
    assert!(has_warning(&unnamed, "do not land on the visible ground: `Tiles`"));
}
