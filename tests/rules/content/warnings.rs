//! The warnings of `map check` about terrain and unit files.

use highground::{localization::map::list_lint_warnings, simulation::lint::content::lint_content};
use image::RgbaImage;

use crate::{support::scenario_builder::CONTENT, support::test_directory::*};

/// The warnings about a map with the extra `fields`, which name files in `directory`.
fn lint_map(directory: &TestDirectory, fields: &str) -> Vec<String> {
    directory.write("a.map", "Gg,Gg,Gg,Gg\nGg,1 Gg,2 Gg,Gg\nGg,Gg,Gg,Gg");
    let loaded = directory.load("a.ron", format!(r#"(version: 1, source: "a.map", {fields})"#));
    list_lint_warnings(&loaded.scenario).into_iter().map(|warning| warning.message).collect()
}

fn lint_icon(icon: &str) -> Vec<String> {
    let directory = TestDirectory::new();
    let units = format!(
        r#"(version: 1, kinds: [(name: "ogre", health: 20, movement: 3, speed: 100, models: [],
            gait: (tall: 2, climb: 2, drop: 3, wade: 1),
            abilities: [(name: "Smash", icon: "{icon}", about: "", delivery: Melee,
                targets: Enemies, effects: [Damage(1)])])])"#
    );
    directory.write("units.ron", units);
    lint_map(&directory, r#"units: "units.ron""#)
}

/// The appearance is 8x8 pixels, in an atlas of 16x8.
fn lint_atlas_position(x: u16) -> Vec<String> {
    let directory = TestDirectory::new();
    RgbaImage::new(16, 8).save(directory.path("atlas.png")).unwrap();
    let terrain = format!(
        r##"(version: 1, terrains: [(name: "moss", cost: 2, looks: [(colour: "#ffffff",
            atlas_position: ({x}, 0), atlas_size: (8, 8), side: "#ffffff", height_line: "#000000")])])"##
    );
    directory.write("terrain.ron", terrain);
    lint_map(&directory, r#"terrain: "terrain.ron", atlas: "atlas.png""#)
}

#[test]
fn built_in_content_has_no_warnings() {
    assert_eq!(lint_content(&CONTENT), []);
}

#[test]
fn unknown_icon_is_named() {
    assert_eq!(
        lint_icon("hamer"),
        ["the icon `hamer` of the ability `Smash` of `ogre` is unknown, and is drawn as a star"]
    );
    assert!(lint_icon("Arrow_line-right").is_empty());
}

#[test]
fn appearance_outside_a_narrow_atlas_is_named() {
    assert_eq!(
        lint_atlas_position(9),
        [
            "the terrain `moss` has a look at `atlas_position` (9, 0) that extends outside the atlas \
          of 16x8 pixels"
        ]
    );
    assert!(lint_atlas_position(8).is_empty());
}
