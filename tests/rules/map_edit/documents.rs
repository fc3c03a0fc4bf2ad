//! Where the editor saves, which parts of a file it preserves, and which files it never overwrites.

use std::fs;

use highground::{
    map_edit::{BrushTool, MapBorder, MapDocument, MapDraft, MapSaveError, ScenarioProperties},
    simulation::{content::Steps, map::Hex, map_format::write_map},
};
use proptest::prelude::*;

use crate::{
    map_edit::tools::{apply_random_edit, create_blank_draft, describe_scenario, paint},
    support::random_map::{create_proptest_config, create_rng},
    support::scenario_builder::CONTENT,
    support::test_directory::{
        TestDirectory, format_starts, get_example_path, get_terrain_key, get_tile, has_warning,
    },
};

const COMMENTED_MAP: &str = r#"// Header, with a ) and a "quote.
#![enable(implicit_some)]
Map(
    version: 1, // After the version.
    name: r"A // b", /* Block /* nested */ comment. */
    legend: {
        "M": "grass", // Meadow.
        "x": "sand",
    },
    // Above the rows.
    rows: [
        // North.
        "3M 3M 3M 3M", // First row.
        "3M 3M 3M 3M",
        "3M   3x 3M 3M" // Last row.
        // Below the rows.
    ],
    barriers: [
        // The only fence.
        (at: "3,0", /* Inside. */ edges: "S", kind: "fence"),
    ],
    starts: [(side: 1, at: "0,2"), (side: 2, at: "3,2")],
    objective: Hold(["1,2" /* The sand. */]),
    // At the end.
) // Footer.
"#;

/// A map file that is open in the editor.
struct OpenMap<'a> {
    directory: &'a TestDirectory,
    draft: MapDraft,
    document: MapDocument,
}

impl<'a> OpenMap<'a> {
    fn new(directory: &'a TestDirectory, name: &str) -> Self {
        let loaded = directory.open(name);
        let document = MapDocument::new(loaded.native_file, loaded.links);
        Self { directory, draft: MapDraft::new(loaded.scenario), document }
    }

    fn try_save(&mut self) -> Result<(), MapSaveError> {
        let maps_directory = self.directory.path("maps");
        self.document.save(
            self.draft.scenario(),
            &maps_directory,
            &self.directory.create_asset_store(),
        )
    }

    /// Asserts that the file loads as the draft, and returns its text.
    fn save(&mut self) -> String {
        self.try_save().unwrap();
        let saved = self.directory.open(&self.get_file_name());
        assert_eq!(describe_scenario(&saved.scenario), describe_scenario(self.draft.scenario()));
        fs::read_to_string(self.document.path().unwrap()).unwrap()
    }

    fn get_file_name(&self) -> String {
        let path = self.document.path().unwrap();
        path.strip_prefix(self.directory.path("")).unwrap().display().to_string()
    }
}

fn copy_examples(directory: &TestDirectory) {
    for subdirectory in ["blender", "heightmap", "tiled", "wesnoth", "wrapper"] {
        for entry in fs::read_dir(get_example_path(subdirectory)).unwrap().map(Result::unwrap) {
            let name = format!("{subdirectory}/{}", entry.file_name().display());
            directory.write(&name, fs::read(entry.path()).unwrap());
        }
    }
}

/// Returns a Wesnoth map of one row of `cells`, inside its border.
fn format_wesnoth_row(cells: &str) -> String {
    let border = vec!["Gg"; cells.split(',').count() + 2].join(", ");
    format!("{border}\nGg, {cells}, Gg\n{border}\n")
}

fn assert_has_all_comments(text: &str) {
    let comments = [
        "// Header, with a ) and a \"quote.",
        "// After the version.",
        "/* Block /* nested */ comment. */",
        "// Meadow.",
        "// Above the rows.",
        "// North.",
        "// First row.",
        "// Last row.",
        "// Below the rows.",
        "// The only fence.",
        "/* Inside. */",
        "/* The sand. */",
        "// At the end.",
        "// Footer.",
    ];
    for comment in comments {
        assert_eq!(text.matches(comment).count(), 1, "{comment} in:\n{text}");
    }
}

#[test]
fn save_overwrites_file_unless_modified_externally() {
    let directory = TestDirectory::new();
    let path = directory.write("mine.ron", write_map(create_blank_draft(6, 4).scenario()));
    let mut map = OpenMap::new(&directory, "mine.ron");
    paint(&mut map.draft, BrushTool::Raise(Steps(1)), 1, "2,2");
    map.save();
    assert_eq!(map.get_file_name(), "mine.ron");

    fs::write(&path, "theirs").unwrap();
    std::assert_matches!(map.try_save(), Err(MapSaveError::ModifiedExternally(_)));
    assert_eq!(fs::read(&path).unwrap(), b"theirs");
    map.document.allow_overwrite();
    map.save();
}

#[test]
fn save_preserves_comments_and_legend() {
    let directory = TestDirectory::new();
    directory.write("a.ron", COMMENTED_MAP);
    let mut map = OpenMap::new(&directory, "a.ron");
    paint(&mut map.draft, BrushTool::Raise(Steps(1)), 0, "0,0");
    let text = map.save();
    assert_has_all_comments(&text);
    assert!(text.contains("// North.\n        \"4M 3M 3M 3M\", // First row.\n"), "{text}");
    assert!(text.contains("\"3M   3x 3M 3M\", // Last row.\n"), "{text}");
    assert_eq!(map.save(), text);

    map.draft.resize_map(MapBorder::North, true).unwrap();
    paint(&mut map.draft, BrushTool::Erase, 0, "3,1");
    let text = map.save();
    assert_has_all_comments(&text);
    assert!(text.contains("\"3M   3x 3M 3M\", // Last row.\n"), "{text}");
}

#[test]
fn imported_map_is_saved_as_edits_in_source_directory() {
    let directory = TestDirectory::new();
    copy_examples(&directory);
    for (source, expected_name) in [
        ("blender/keep.glb", "blender/keep.ron"),
        ("wesnoth/crossing.map", "wesnoth/crossing.ron"),
        ("tiled/hill.tmx", "tiled/hill.ron"),
        ("wrapper/island.ron", "wrapper/island.ron"),
    ] {
        let mut map = OpenMap::new(&directory, source);
        let start = map.draft.map().coord(map.draft.scenario().starts[0].tile).to_string();
        paint(&mut map.draft, BrushTool::Raise(Steps(1)), 0, &start);
        let text = map.save();
        assert_eq!(map.get_file_name(), expected_name);
        assert_eq!(text.matches("height:").count(), 1, "{text}");
        assert!(!text.contains("rows:"), "{text}");
    }
}

#[test]
fn unedited_tiles_reflect_source_changes() {
    let directory = TestDirectory::new();
    directory.write("a.map", format_wesnoth_row("1 Gg, Gg, Gg, Gg, 2 Gg, Gg"));
    let mut map = OpenMap::new(&directory, "a.map");
    let sand = CONTENT.terrains.require_id("sand").unwrap();
    paint(&mut map.draft, BrushTool::Terrain(sand), 0, "2,0");
    paint(&mut map.draft, BrushTool::Terrain(sand), 0, "5,0");
    map.save();

    directory.write("a.map", format_wesnoth_row("1 Gg, Gg, Hh, 2 Gg, Gg"));
    let edited = directory.open("a.ron");
    let source = directory.open("a.map");
    assert_eq!(get_terrain_key(&edited, "2,0"), "sand");
    assert_eq!(get_tile(&edited, "2,0").height, get_tile(&source, "2,0").height);
    assert_eq!(format_starts(&edited), ["1 at 0,0", "2 at 3,0"]);
    assert!(has_warning(&edited, "the source had 6x1 hexes"));
    assert!(has_warning(&edited, "5,0 is off the map"));
}

#[test]
fn solids_added_to_source_model_appear_in_edited_map() {
    let directory = TestDirectory::new();
    copy_examples(&directory);
    let mut map = OpenMap::new(&directory, "blender/keep.obj");
    let start = map.draft.map().coord(map.draft.scenario().starts[0].tile).to_string();
    paint(
        &mut map.draft,
        BrushTool::Terrain(CONTENT.terrains.require_id("sand").unwrap()),
        0,
        &start,
    );
    map.save();
    let list_solids = |name| {
        let map = directory.open(name).scenario.map;
        map.size().hexes().map(|hex: Hex| map.solids(hex).to_vec()).collect::<Vec<_>>()
    };
    let before = list_solids("blender/keep.ron");

    let tower = "o Tower\nv 0 0 0\nv 6 0 0\nv 6 30 0\nv 0 30 0\nf -4 -3 -2 -1\n";
    let text = fs::read_to_string(directory.path("blender/keep.obj")).unwrap();
    directory.write("blender/keep.obj", text + tower);
    assert_ne!(list_solids("blender/keep.ron"), before);
    assert_eq!(list_solids("blender/keep.ron"), list_solids("blender/keep.obj"));
}

#[test]
fn detached_copy_embeds_tiles_and_omits_source_path() {
    let directory = TestDirectory::new();
    copy_examples(&directory);
    let mut map = OpenMap::new(&directory, "blender/keep.glb");
    map.document.detach_from_files();
    for _ in 0..2 {
        let text = map.save();
        assert!(text.contains("rows:"), "{text}");
        assert!(!text.contains("blender/"), "{text}");
    }
    assert!(directory.open("maps/keep.ron").scene.is_some());
}

proptest! {
    #![proptest_config(create_proptest_config(24))]

    #[test]
    fn random_edits_round_trip_and_preserve_comments(seed: u64) {
        let directory = TestDirectory::new();
        directory.write("a.ron", COMMENTED_MAP);
        let mut map = OpenMap::new(&directory, "a.ron");
        let mut rng = create_rng(seed);
        for _ in 0..6 {
            apply_random_edit(&mut map.draft, &mut rng);
            if !map.draft.scenario().starts.is_empty() && map.draft.scenario().sides().len() > 1 {
                assert_has_all_comments(&map.save());
            }
        }
    }

    #[test]
    fn random_edits_of_imported_map_round_trip(seed: u64, is_model: bool) {
        let directory = TestDirectory::new();
        copy_examples(&directory);
        let source = if is_model { "blender/keep.glb" } else { "wesnoth/crossing.map" };
        let mut map = OpenMap::new(&directory, source);
        let mut rng = create_rng(seed);
        for _ in 0..12 {
            apply_random_edit(&mut map.draft, &mut rng);
        }
        // Loading adds starts to a map that has fewer than two sides.
        prop_assume!(map.draft.scenario().sides().len() > 1);
        map.save();
        let saved = directory.open(&map.get_file_name()).scenario.map;
        for hex in saved.size().hexes() {
            prop_assert_eq!(saved.solids(hex), map.draft.map().solids(hex));
        }
    }
}

#[test]
fn first_save_sanitizes_name_and_never_overwrites() {
    let directory = TestDirectory::new();
    let save_as = |name: &str| {
        let mut draft = create_blank_draft(4, 4);
        draft.set_properties(ScenarioProperties {
            name: name.into(),
            ..ScenarioProperties::from_scenario(draft.scenario())
        });
        let mut map = OpenMap { directory: &directory, draft, document: MapDocument::default() };
        map.try_save().unwrap();
        map.get_file_name().trim_prefix("maps/").to_owned()
    };
    let names = ["Hill fort", "hill/FORT", "../../x", "/", "Škoda 2"].map(save_as);
    assert_eq!(names, ["hill-fort.ron", "hill-fort-2.ron", "x.ron", "map.ron", "škoda-2.ron"]);
}
