//! How saves and converted maps embed or reference the files that a map uses.

use std::{fs, io::Read};

use flate2::read::GzDecoder;
use highground::{
    file_io::AssetStore,
    import::LoadedMap,
    render_data::{ChunkId, ChunkMeshes, MeshStyle, ModelScene},
    save::BattleSave,
    simulation::{ai::AiLevel, map::Hex, skirmish::SkirmishSetup},
};
use image::{Rgba, RgbaImage};

use crate::{
    save::battles::{downgrade_header, edit_save},
    support::scenario_builder::ScenarioBuilder,
    support::test_directory::*,
};

const ROWS: &str = r#"rows: ["0grass 0grass 0grass", "0grass 0grass 0grass"],
    starts: [(side: 1, at: "0,0"), (side: 2, at: "2,1")],
    squads: [(side: 1, units: ["soldier"]), (side: 2, units: ["soldier"])]"#;
const PRIVATE_UNITS: &str = include_str!("../../fixtures/units-v1.ron");
const PRIVATE_TEXT: &str = "Does a little of everything";
const ATLAS_COLOR: Rgba<u8> = Rgba([9, 8, 7, 255]);

fn create_save(loaded: &LoadedMap) -> BattleSave {
    let current_match = SkirmishSetup::from_scenario(&loaded.scenario, AiLevel::Easy)
        .start_match(&loaded.scenario)
        .unwrap();
    BattleSave { scenery: loaded.links.scenery.clone(), ..BattleSave::new("test", current_match) }
}

/// Writes `saves/a.battle`, and returns its uncompressed text.
fn write_save(directory: &TestDirectory, save: &BattleSave) -> String {
    let path = directory.path("saves/a.battle");
    save.save(&path, &directory.create_asset_store()).unwrap();
    let mut text = String::new();
    GzDecoder::new(fs::File::open(path).unwrap()).read_to_string(&mut text).unwrap();
    text
}

/// Returns the model that `saves/a.battle` is drawn with, and the warnings.
fn load_saved_model(directory: &TestDirectory, store: &AssetStore) -> (Option<ModelScene>, String) {
    let save = BattleSave::load(&directory.path("saves/a.battle"), store).unwrap();
    let mut warnings = Vec::new();
    let map = &save.current_match.battle.scenario().map;
    let scene = save.scenery.unwrap().load_scene(map, store, &mut warnings);
    (scene, warnings.iter().map(ToString::to_string).collect())
}

fn count_triangles(scene: Option<ModelScene>) -> usize {
    scene.unwrap().parts.iter().map(|part| part.triangles.len()).sum()
}

fn copy_keep(directory: &TestDirectory, subdirectory: &str) {
    for name in ["keep.obj", "keep.mtl"] {
        let bytes = fs::read(get_example_path("blender").join(name)).unwrap();
        directory.write(&format!("{subdirectory}/{name}"), bytes);
    }
}

fn append_triangle(directory: &TestDirectory, name: &str) {
    let text = fs::read_to_string(directory.path(name)).unwrap();
    directory.write(name, text + "o flag\nv 0 3 0\nv 0 4 0\nv 1 4 0\nf -3 -2 -1\n");
}

fn load_map_with_private_units(directory: &TestDirectory) -> LoadedMap {
    directory.write("secret/units.ron", PRIVATE_UNITS);
    directory.load("maps/a.ron", format!(r#"(version: 1, units: "../secret/units.ron", {ROWS})"#))
}

#[test]
fn an_external_unit_file_is_referenced_and_not_embedded() {
    let directory = TestDirectory::new();
    let loaded = load_map_with_private_units(&directory);
    assert!(has_warning(&loaded, "../secret/units.ron is outside the map's directory"));
    let text = write_save(&directory, &create_save(&loaded));
    assert!(!text.contains(PRIVATE_TEXT) && !text.contains("secret"));

    let path = directory.path("saves/a.battle");
    fs::remove_file(directory.path("secret/units.ron")).unwrap();
    let reloaded = BattleSave::load(&path, &directory.create_asset_store()).unwrap();
    assert!(
        reloaded.current_match.battle.scenario().map.content().unit_types.find_id("jack").is_some()
    );
    assert!(!write_save(&directory, &reloaded).contains(PRIVATE_TEXT));

    let error = BattleSave::load(&path, &AssetStore::default()).unwrap_err();
    assert!(error.cause.contains("needs the units file `units.ron`"), "{error}");
    directory.write("saves/units.ron", PRIVATE_UNITS);
    assert!(BattleSave::load(&path, &AssetStore::default()).is_ok());
}

#[test]
fn an_external_file_is_embedded_once_the_user_has_agreed() {
    let directory = TestDirectory::new();
    let save = create_save(&load_map_with_private_units(&directory));
    let text = write_save(&directory, &BattleSave { embeds_external_files: true, ..save });
    assert!(text.contains(PRIVATE_TEXT) && !text.contains("secret"));
    assert!(BattleSave::load(&directory.path("saves/a.battle"), &AssetStore::default()).is_ok());
}

#[cfg(unix)]
#[test]
fn a_symlink_out_of_the_directory_is_an_external_file() {
    let directory = TestDirectory::new();
    directory.write("maps/a.ron", format!(r#"(version: 1, units: "units.ron", {ROWS})"#));
    let target = directory.write("private.ron", PRIVATE_UNITS);
    std::os::unix::fs::symlink(target, directory.path("maps/units.ron")).unwrap();
    let loaded = directory.open("maps/a.ron");
    assert!(has_warning(&loaded, "units.ron is outside"));
    assert!(!write_save(&directory, &create_save(&loaded)).contains(PRIVATE_TEXT));
}

#[test]
fn an_external_atlas_is_drawn_from_the_store_and_is_white_elsewhere() {
    let directory = TestDirectory::new();
    RgbaImage::from_pixel(128, 128, ATLAS_COLOR).save(directory.path("private.png")).unwrap();
    directory.write("maps/terrain.ron", include_str!("../../fixtures/terrain-v1.ron"));
    let map = format!(r#"(version: 1, terrain: "terrain.ron", atlas: "../private.png", {ROWS})"#);
    write_save(&directory, &create_save(&directory.load("maps/a.ron", map)));
    for (store, color, missing_count) in [
        (directory.create_asset_store(), ATLAS_COLOR, 0),
        (AssetStore::default(), Rgba([255; 4]), 1),
    ] {
        let save = BattleSave::load(&directory.path("saves/a.battle"), &store).unwrap();
        let content = save.current_match.battle.scenario().map.content();
        let appearance =
            &content.terrains[content.terrains.find_id("forest").unwrap()].appearances[0];
        let [x, y] = appearance.atlas_position.map(u32::from);
        assert_eq!(content.atlas.image()[(x + 127, y + 127)], color);
        assert_eq!(save.missing_files.len(), missing_count);
    }
}

#[test]
fn a_save_keeps_its_model_without_holding_the_path() {
    let directory = TestDirectory::new();
    copy_keep(&directory, "alice");
    let loaded = directory.open("alice/keep.obj");
    let text = write_save(&directory, &create_save(&loaded));
    assert!(text.contains("keep.obj") && !text.contains("alice"));
    let expected = count_triangles(loaded.scene);

    append_triangle(&directory, "alice/keep.obj");
    let (scene, warnings) = load_saved_model(&directory, &directory.create_asset_store());
    assert_eq!((count_triangles(scene), warnings.as_str()), (expected, ""));

    let (scene, warnings) = load_saved_model(&directory, &AssetStore::default());
    assert!(scene.is_none() && warnings.contains("keep.obj: is missing"), "{warnings}");

    copy_keep(&directory, "saves");
    assert_eq!(count_triangles(load_saved_model(&directory, &AssetStore::default()).0), expected);
    fs::remove_file(directory.path("saves/keep.mtl")).unwrap();
    assert!(load_saved_model(&directory, &AssetStore::default()).1.contains("keep.mtl"));

    append_triangle(&directory, "saves/keep.obj");
    let (scene, warnings) = load_saved_model(&directory, &AssetStore::default());
    assert!(scene.is_none() && warnings.contains("keep.obj: has changed"), "{warnings}");
}

#[test]
fn a_version_one_save_finds_its_model_beside_it_and_loses_the_path_when_saved_again() {
    let directory = TestDirectory::new();
    copy_keep(&directory, "saves");
    let mut bytes = Vec::new();
    let save = BattleSave { scenery: None, ..create_save(&directory.open("saves/keep.obj")) };
    save.write(&mut bytes).unwrap();
    let old_reference = r#""scenery":["/home/alice/keep.obj",{}]"#;
    let path = directory.write(
        "saves/a.battle",
        edit_save(&bytes, |text| {
            downgrade_header(&text).replace(r#""scenery":null"#, old_reference)
        }),
    );
    let (scene, warnings) = load_saved_model(&directory, &AssetStore::default());
    assert!(scene.is_some() && warnings.is_empty(), "{warnings}");

    fs::remove_file(directory.path("saves/keep.obj")).unwrap();
    let text =
        write_save(&directory, &BattleSave::load(&path, &directory.create_asset_store()).unwrap());
    assert!(text.contains("keep.obj") && !text.contains("alice"));
}

#[test]
fn solids_are_drawn_where_the_model_is_missing() {
    let map = ScenarioBuilder::flat(2, 2)
        .with_field(r#"solids: [(at: "1,1", from: 0, to: 6)]"#)
        .scenario()
        .map;
    let get_scenery_top = |draws_solids| {
        let style = MeshStyle { draws_solids, ..MeshStyle::new(&map) };
        let chunk = ChunkMeshes::build(&map, &style, ChunkId::from_hex(Hex::new(0, 0)));
        let tops = chunk.scenery.vertices.iter().filter(|vertex| vertex.normal.y > 0.9);
        tops.map(|vertex| vertex.position.y).fold(0.0, f32::max)
    };
    assert!(get_scenery_top(false) < 1.0);
    assert_eq!(get_scenery_top(true), 3.0);
}

#[test]
fn a_converted_map_keeps_the_version_of_the_model_that_its_tiles_came_from() {
    let directory = TestDirectory::new();
    copy_keep(&directory, "maps");
    let loaded = directory.open("maps/keep.obj");
    directory.convert(&loaded, "maps/out.ron");
    assert_eq!(directory.open("maps/out.ron").warnings, []);

    append_triangle(&directory, "maps/keep.obj");
    let converted = directory.open("maps/out.ron");
    assert!(has_warning(&converted, "keep.obj has changed since this map was converted"));
    assert_eq!(count_triangles(converted.scene), count_triangles(loaded.scene));
}

#[test]
fn a_map_that_names_its_model_by_path_warns_when_the_tiles_differ() {
    let directory = TestDirectory::new();
    copy_keep(&directory, "maps");
    let loaded =
        directory.load("maps/a.ron", format!(r#"(version: 1, scenery: "keep.obj", {ROWS})"#));
    assert!(has_warning(&loaded, "keep.obj differs from the stored tiles"));
}

#[test]
fn a_converted_map_holds_no_path_outside_its_directory() {
    let directory = TestDirectory::new();
    let text = directory.convert(&load_map_with_private_units(&directory), "maps/out.ron");
    assert!(text.contains("units.ron") && !text.contains("secret"), "{text}");
    let converted = directory.open("maps/out.ron");
    assert!(converted.scenario.map.content().unit_types.find_id("jack").is_some());
    assert!(!write_save(&directory, &create_save(&converted)).contains(PRIVATE_TEXT));
}
