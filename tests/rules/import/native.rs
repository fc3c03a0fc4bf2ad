//! Reading and writing the native map format.

use highground::{
    import::{BuiltInMap, MapOrigin},
    simulation::{map::Scenario, map_format},
};
use proptest::prelude::*;

use crate::{
    support::random_map::{create_proptest_config, generate_random_map},
    support::scenario_builder::*,
    support::test_directory::describe_map,
};

/// Uses every field. Maps written like this must open in all later versions.
const EVERY_FIELD: &str = include_str!("../../fixtures/map-v1.ron");

fn assert_round_trips(scenario: &Scenario) {
    let text = map_format::write_map(scenario);
    let parsed = parse_scenario(&text).unwrap();
    assert_eq!(describe_map(&parsed.map), describe_map(&scenario.map));
    assert_eq!(parsed.name, scenario.name);
    assert_eq!(parsed.squads, scenario.squads);
    assert_eq!(parsed.map.seed, scenario.map.seed);
    assert_eq!(map_format::write_map(&parsed), text);
}

/// Returns the error from reading `EVERY_FIELD` with its first `from` replaced by `to`.
fn get_error_after_replacing(from: &str, to: &str) -> String {
    assert!(EVERY_FIELD.contains(from));
    parse_scenario(&EVERY_FIELD.replacen(from, to, 1)).unwrap_err().to_string()
}

proptest! {
    #![proptest_config(create_proptest_config(64))]

    #[test]
    fn random_map_round_trips(seed: u64, name in ".*") {
        assert_round_trips(&Scenario { name, ..generate_random_map(seed) });
    }

    #[test]
    fn corrupted_file_round_trips_or_returns_an_error(
        offset in 0..EVERY_FIELD.len(),
        removed_length in 0..12usize,
        inserted in "[-0-9a-z\"(),:~. é]{0,6}",
    ) {
        let suffix = EVERY_FIELD.get(offset + removed_length..).unwrap_or_default();
        match parse_scenario(&format!("{}{inserted}{suffix}", &EVERY_FIELD[..offset])) {
            Ok(scenario) => assert_round_trips(&scenario),
            Err(error) => prop_assert_eq!(error.file, "scene.ron"),
        }
    }
}

#[test]
fn built_in_maps_round_trip() {
    for map in BuiltInMap::ALL {
        assert_round_trips(&MapOrigin::BuiltIn(map).load(&CONTENT).unwrap().scenario);
    }
}

#[test]
fn every_field_of_version_one_is_read() {
    let scenario = parse_scenario(EVERY_FIELD).unwrap();
    let get_tile = |coord| &scenario.map[require_tile(&scenario, coord)];
    assert_eq!(get_tile("1,0").height.0, 125);
    assert_eq!(get_tile("1,1").water_depth.0, 50);
    assert_eq!(get_tile("2,1").water_depth.0, 100);
    assert_eq!(get_tile("1,1,1").height.0, 250);
    assert_eq!(get_tile("1,1,1").underside_height().unwrap().0, 200);
    assert_eq!(scenario.map.terrain_of(require_tile(&scenario, "2,0")).key, "forest");
    assert_eq!(get_tile("0,1").slope.south.0, 100);
    assert_eq!(get_tile("3,0").slope.east.0, 25);
    assert_eq!(get_tile("0,0").blocked_edges().count(), 2);
    assert_eq!(scenario.map.solids(get_tile("2,0").hex)[0].top.0, 200);
    assert_eq!(get_tile("1,1").ladder(), Some(require_tile(&scenario, "1,1,1")));
    assert_eq!(scenario.starts.len(), 2);
    assert_eq!(scenario.squads[0].unit_types.len(), 2);
    assert_eq!(scenario.objective.capture_zone.len(), 1);
}

#[test]
fn encoding_line_endings_case_and_spacing_do_not_change_the_map() {
    let utf16 = EVERY_FIELD.encode_utf16().flat_map(u16::to_le_bytes);
    let replace_text = |from, to| EVERY_FIELD.replace(from, to).into_bytes();
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("MY MAP.RON");
    for bytes in [
        format!("\u{feff}{EVERY_FIELD}").into_bytes(),
        [0xff, 0xfe].into_iter().chain(utf16).collect(),
        replace_text("\n", "\r\n\r\n"),
        replace_text("\n", " // note\r"),
        replace_text("g ", "G\t"),
        replace_text("\"N NW\"", "\"n, nw\""),
        replace_text("\"planks\"", "\"Planks\""),
        replace_text("1,1,1", "1, 1, 1"),
        replace_text("Map(", "("),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let loaded = MapOrigin::File(path.clone()).load(&CONTENT).unwrap().scenario;
        assert_eq!(
            map_format::write_map(&loaded),
            map_format::write_map(&parse_scenario(EVERY_FIELD).unwrap())
        );
    }
}

#[test]
fn invalid_file_reports_its_line_column_and_cause() {
    for (from, to, position, cause) in [
        ("version: 1", "version: 2", "2:", "needs a newer Highground"),
        ("ramps:", "rampz:", "11:5", "`rampz`"),
        ("2.5g", "2.5q", "7:16", "not in the legend, and there is no terrain called `q`"),
        ("2.5g", "g", "7:13", "`g` is not a cell"),
        ("2.5g", "99999g", "7:13", "between -2000 and 2000"),
        ("0r~2 .", "0r~2", "8:10", "this row has 3 cells, but the first has 4"),
        ("\"r\":", "\"G\":", "5:29", "in the legend twice"),
        ("height: 5", "height: 1", "10:20", "not clear of the ground"),
        ("N NW", "N W", "12:38", "`W` is not an edge"),
        ("\"3,0\"", "\"4,0\"", "14:51", "4,0 is off the map, which is 4x2"),
        ("\"3,0\"", "\"3,1\"", "14:51", "no ground at 3,1"),
        ("\"3,0\"", "\"3,0,1\"", "14:51", "the top floor there is 0"),
        ("\"archer\"", "\"wizard\"", "15:44", "no unit called `wizard`"),
    ] {
        let error = get_error_after_replacing(from, to);
        assert!(
            error.starts_with(&format!("scene.ron:{position}")) && error.contains(cause),
            "{error}"
        );
    }
}
