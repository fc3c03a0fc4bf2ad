//! Map files that reference other files, and conversion to the native format.

use highground::{
    import::{ImportProgress, MapOrigin},
    render_data::ModelScene,
    simulation::lint::lint_scenario,
};
use image::{Rgba, RgbaImage};
use proptest::prelude::*;

use crate::{
    support::random_map::create_proptest_config, support::scenario_builder::CONTENT,
    support::test_directory::*,
};

const EXAMPLES: [&str; 7] = [
    "blender/keep.glb",
    "blender/keep.obj",
    "heightmap/island.png",
    "tiled/hill.tmx",
    "wesnoth/crossing.map",
    "wrapper/island.ron",
    "wrapper/siege.ron",
];

#[test]
fn every_example_passes_lint_and_equals_its_conversion() {
    let directory = TestDirectory::new();
    for name in EXAMPLES {
        let source = load_map_file(&get_example_path(name));
        assert_eq!(lint_scenario(&source.scenario), [], "{name}");
        directory.convert(&source, "out.ron");
        let converted = directory.open("out.ron");
        assert_eq!(
            describe_map(&converted.scenario.map),
            describe_map(&source.scenario.map),
            "{name}"
        );
        assert_eq!(format_starts(&converted), format_starts(&source), "{name}");
        assert_eq!(converted.scenario.squads, source.scenario.squads, "{name}");
        let get_first_vertex = |scene: ModelScene| scene.parts[0].positions[0];
        assert_eq!(
            converted.scene.map(get_first_vertex),
            source.scene.map(get_first_vertex),
            "{name}"
        );
    }
}

#[test]
fn converted_model_still_opens_without_its_scenery() {
    let loaded = TestDirectory::new()
        .load("a.ron", r#"(version: 1, scenery: "gone.glb", rows: ["0grass"])"#);
    assert!(loaded.scene.is_none());
    assert!(has_warning(&loaded, "plain blocks are drawn in its place"));
}

#[test]
fn wrapper_adds_to_its_source_and_replaces_the_starts() {
    let directory = TestDirectory::new();
    directory.write("b.map", std::fs::read(get_example_path("wesnoth/crossing.map")).unwrap());
    let lists = r#"starts: [(side: 1, at: "3,1"), (side: 2, at: "11,1")], barriers: [(at: "3,1", edges: "N", kind: "wall")]"#;
    let loaded = directory.load("a.ron", format!(r#"(version: 1, source: ".\\b.map", {lists})"#));
    assert_eq!(format_starts(&loaded), ["1 at 3,1", "2 at 11,1"]);
    assert_eq!(get_tile(&loaded, "3,1").blocked_edges().count(), 1);
    assert_eq!(loaded.scenario.name, "a");
}

#[test]
fn terrain_appearances_of_a_map_use_its_atlas() {
    let directory = TestDirectory::new();
    RgbaImage::from_pixel(8, 8, Rgba([9, 8, 7, 255])).save(directory.path("own.png")).unwrap();
    let appearance = r##"(colour: "#ffffff", atlas_position: (0, 0), atlas_size: (8, 8), side: "#000000", height_line: "#000000")"##;
    directory.write(
        "own.ron",
        format!(r#"(version: 1, terrains: [(name: "tar", cost: 3, looks: [{appearance}])])"#),
    );
    let loaded = directory.load(
        "a.ron",
        r#"(version: 1, terrain: "own.ron", atlas: "own.png", rows: ["0tar 0grass"])"#,
    );
    let map = &loaded.scenario.map;
    let tar = get_tile(&loaded, "0,0").terrain;
    let [x, y] = map.content().terrains[tar].appearances[0].atlas_position.map(u32::from);
    assert_eq!(map.content().atlas.image()[(x, y)], Rgba([9, 8, 7, 255]));
    assert_eq!(map.content().atlas.image()[(5, 5)], CONTENT.atlas.image()[(5, 5)]);
}

#[test]
fn invalid_wrapper_reports_its_cause() {
    let get_error = |fields: &str| {
        TestDirectory::new().get_load_error("a.ron", format!("(version: 1,\n{fields})"))
    };
    assert!(
        get_error(r#"source: "a.ron""#)
            .starts_with("a.ron:2:10: a map file can name another program's file")
    );
    assert!(
        get_error(r#"source: "b.png", import: (size: 5000)"#)
            .starts_with("a.ron:2:27: `size` must be")
    );
    assert!(get_error(r#"source: "b.png", import: (sealevel: 0)"#).contains("`sealevel`"));
    assert!(get_error(r#"source: "b.png""#).starts_with("b.png: cannot be read"));
}

#[test]
fn failed_load_reports_every_requested_file() {
    let directory = TestDirectory::new();
    let progress = ImportProgress::default();
    let map = directory.write("a.ron", r#"(version: 1, source: "later.obj")"#);
    assert!(
        MapOrigin::File(map.clone())
            .load_with_progress(&CONTENT, &directory.create_asset_store(), &progress)
            .is_err()
    );
    assert_eq!(
        progress.list_files().into_iter().map(|file| file.path).collect::<Vec<_>>(),
        [map, directory.path("later.obj")]
    );
}

proptest! {
    #![proptest_config(create_proptest_config(150))]

    #[test]
    fn corrupted_file_loads_or_the_error_names_it(
        example_index in 0..5usize,
        position in 0.0..1f64,
        replacement in "[-0-9a-z\"<>,^ ]{0,4}",
        is_truncated: bool,
    ) {
        let directory = TestDirectory::new();
        let mut bytes = std::fs::read(get_example_path(EXAMPLES[example_index])).unwrap();
        // The offset is biased toward the start of the file, where the headers are.
        let start = (position.powi(4) * (bytes.len() - 4) as f64) as usize;
        let end = if is_truncated { bytes.len() } else { start + replacement.len() };
        bytes.splice(start..end, replacement.bytes());
        let name = EXAMPLES[example_index].replace('/', "-");
        if let Err(error) = MapOrigin::File(directory.write(&name, bytes)).load(&CONTENT) {
            prop_assert!(error.to_string().contains(&name), "{}", error);
        }
    }
}

#[test]
fn saving_preserves_the_reference_to_missing_scenery() {
    let directory = TestDirectory::new();
    let map = r#"(version: 1, rows: ["1grass"], scenery: "away.glb", import: (scale: 2))"#;
    directory.convert(&directory.load("a.ron", map), "b.ron");
    let scenery = directory.open("b.ron").links.scenery.unwrap();
    assert_eq!(scenery.link.path, directory.path("away.glb"));
    assert_eq!(scenery.options.scale, Some(2.0));
}
