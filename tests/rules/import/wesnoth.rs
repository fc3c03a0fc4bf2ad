//! Importing Battle for Wesnoth's maps.

mod scenarios;

use highground::{
    import::LoadedMap,
    simulation::{map::Hex, nav::NavGraph},
};
use proptest::prelude::*;
use rand::seq::IndexedRandom;

use crate::{
    support::random_map::{create_proptest_config, create_rng},
    support::test_directory::*,
};

/// Adds the border around `rows`.
fn format_grid(rows: &[&str]) -> String {
    let border = vec!["Xu"; rows[0].split(',').count() + 2].join(", ");
    format!(
        "{border}\n{}{border}\n",
        rows.iter().map(|row| format!("Xu, {row}, Xu\n")).collect::<String>()
    )
}

fn load_rows(rows: &[&str]) -> LoadedMap {
    TestDirectory::new().load("a.map", format_grid(rows))
}

#[test]
fn codes_become_terrain_bridges_and_holes() {
    let loaded = load_rows(&["Gg^Fp, Hh^Vhh, Wo^Bw|, Uu^Br|, _off^_usr, Mm^Xm, Rr^Pr/, Rr^Pr/o"]);
    let terrains = ["0,0", "1,0", "2,0", "2,0,1", "3,0", "5,0", "6,0", "7,0"]
        .map(|coord| get_terrain_key(&loaded, coord));
    assert_eq!(
        terrains,
        ["pinewood", "village", "deep", "planks", "cave", "crag", "gate", "stone"]
    );
    assert_eq!(loaded.scenario.map.ground_tile(Hex::new(4, 0)), None);
}

#[test]
fn digits_are_starts_and_other_labels_are_not() {
    assert_eq!(
        format_starts(&load_rows(&["7 Kh, Bree Gg, Gg, old 3 Kh"])),
        ["3 at 3,0", "7 at 0,0"]
    );
    assert_eq!(format_starts(&load_rows(&["1 Kh, Gg, Gg, Gg"])), ["1 at 0,0", "2 at 3,0"]);
}

#[test]
fn unknown_code_falls_back_to_its_first_letter_with_a_warning() {
    let loaded = load_rows(&["Gg, Mzzy, Gg^Zq"]);
    assert!(has_warning(
        &loaded,
        "1,0: the terrain code `Mzzy` is unknown, and was read as mountain"
    ));
    assert!(has_warning(&loaded, "`Gg^Zq`"));
    assert!(!has_warning(&loaded, "`Gg`"));
}

#[test]
fn off_map_codes_have_no_ground() {
    let loaded = load_rows(&["Gg, _off^_usr, Xv, Gg^_fme, Wo^_fme, Gg"]);
    let map = &loaded.scenario.map;
    assert_eq!(map.tile_ids().map(|id| map[id].hex.col).collect::<Vec<_>>(), [0, 5]);
    assert!(!has_warning(&loaded, "unknown"));
}

#[test]
fn one_cell_can_have_several_labels() {
    let loaded = load_rows(&["1 camp 3 Kh, Gg, ford 2 Gg"]);
    assert_eq!(format_starts(&loaded), ["1 at 0,0", "2 at 2,0", "3 at 0,0"]);
    assert_eq!(loaded.warnings, []);
}

#[test]
fn old_header_gives_the_same_map() {
    let rows = ["1 Kh, Hh, Ww", "Gg, Mm, 2 Kh"];
    let text =
        format!("border_size=1\r\nusage=map\r\n\r\n{}", format_grid(&rows).replace('\n', ",\r\n"));
    let loaded = TestDirectory::new().load("a.map", text);
    assert_eq!(describe_map(&loaded.scenario.map), describe_map(&load_rows(&rows).scenario.map));
}

#[test]
fn ragged_row_is_rejected_with_its_position() {
    let message = TestDirectory::new().get_load_error("a.map", "Gg,Gg,Gg\nGg,Gg\nGg,Gg,Gg");
    assert_eq!(message, "a.map:2:1: this row has 2 cells, but the first has 3");
}

#[test]
fn example_loads_without_warnings() {
    assert_eq!(load_map_file(&get_example_path("wesnoth/crossing.map")).warnings, []);
}

proptest! {
    #![proptest_config(create_proptest_config(60))]

    #[test]
    fn adjacent_walkable_hexes_connect_for_a_soldier(seed: u64) {
        let walkable_codes = ["Gg", "Hh", "Mm", "Mm", "Ww", "Ch", "Ch", "Kh", "Ss", "Wo^Bw/", "Qxu^Bs|", "Ww^Bw|", "Ww^Vm"];
        let all_codes = [&walkable_codes[..], &["Wo", "Xu", "Qxu", "Xv", "Mm^Xm"]].concat();
        let mut rng = create_rng(seed);
        let codes: Vec<Vec<_>> = (0..9).map(|_| (0..12).map(|_| *all_codes.choose(&mut rng).unwrap()).collect()).collect();
        let rows: Vec<_> = codes.iter().map(|row| row.join(", ")).collect();
        let map = load_rows(&rows.iter().map(String::as_str).collect::<Vec<_>>()).scenario.map;
        let get_top_tile = |hex: Hex| map.tiles_in_hex(hex).last().filter(|_| walkable_codes.contains(&codes[hex.row as usize][hex.col as usize]));
        for from in map.size().hexes().filter_map(get_top_tile) {
            let reached = NavGraph::for_standard_unit(&map).find_reachable_from(from);
            prop_assert!(map[from].hex.neighbors().filter_map(|(_, hex)| get_top_tile(hex)).all(|to| reached.contains(to)));
        }
    }
}
