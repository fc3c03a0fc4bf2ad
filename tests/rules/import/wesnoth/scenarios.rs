//! Scenarios in WML.

use super::*;

const ROWS: [&str; 2] = ["1 Kh, Hh, Ww", "Gg, camp Mm, Gg"];

fn describe_expected_map() -> Vec<String> {
    describe_map(&load_rows(&ROWS).scenario.map)
}

fn load_scenario(content: &str) -> LoadedMap {
    let grid = format_grid(&ROWS);
    TestDirectory::new()
        .load("a.cfg", format!("[scenario]\nmap_data=\"{grid}\"\n{content}\n[/scenario]"))
}

#[test]
fn scenario_uses_its_own_map_data() {
    let grid = format_grid(&ROWS);
    let other = format!("map_data=\"{}\"", format_grid(&["Wo, Wo"]));
    let own = format!("map_data=\"{grid}\"");
    let (first_row, other_rows) = grid.split_once('\n').unwrap();
    for content in [
        format!("map_data = <<{grid}>>"),
        format!("map_data=\"{first_row}\n\" + # continued\n \"{other_rows}\""),
        format!("# map_data=\"a, b\n{own}"),
        format!("[event]\n[replace_map]\n{other}\n[/replace_map]\n[/event]\n{own}"),
        format!("{own}\ndescription= _ \"A \"\"[b]\"\" #1\nmap_data=x\""),
        format!("{own}\n{{ON_TURN 3 ({other} {{NESTED \"}}\"}})}}"),
        format!("{own}\n#define FLOOD\n{other}\n#enddef"),
        format!("#define GRID\n{grid}#enddef\nmap_data=\"{{GRID}}\""),
        format!("#ifdef EASY\n{other}\n#else\n{own}\n#endif\n#ifdef HARD\n{other}\n#endif"),
        format!("{other}\n[/multiplayer]\n[+multiplayer]\n{own}"),
    ] {
        let loaded =
            TestDirectory::new().load("a.cfg", format!("[multiplayer]\n{content}\n[/multiplayer]"));
        assert_eq!(describe_map(&loaded.scenario.map), describe_expected_map(), "{content}");
    }
}

#[test]
fn map_file_is_found_in_an_add_on_layout() {
    let directory = TestDirectory::new();
    for name in ["maps", "scenarios"] {
        std::fs::create_dir(directory.path(name)).unwrap();
    }
    directory.write("maps/fort.map", format_grid(&ROWS));
    directory.write("scenarios/local.map", format_grid(&ROWS));
    for reference in [
        "map_file=local.map # the sibling",
        "map_file=\"fort.map\"",
        "map_file=campaigns/Saga/maps/fort.map",
        "map_data=\"{~add-ons/Saga/maps/fort.map}\"",
        "map_data={./local.map}",
        "{SAGA_MAP fort.map}",
    ] {
        let loaded =
            directory.load("scenarios/a.cfg", format!("[scenario]\n{reference}\n[/scenario]"));
        assert_eq!(describe_map(&loaded.scenario.map), describe_expected_map(), "{reference}");
    }
}

#[test]
fn side_position_is_a_start_where_the_grid_has_none() {
    let loaded = load_scenario(
        "[side]\nx,y=3,1\n[/side]\n[side]\nx=3\ny=2\n[/side]
        [side]\nside=5\n[leader]\nlocation_id=camp\n[/leader]\n[/side]
        [side]\nside=6\nx,y=40,-2\n[/side]",
    );
    assert_eq!(format_starts(&loaded), ["1 at 0,0", "2 at 2,1", "5 at 1,1"]);
    assert!(has_warning(&loaded, "[side] `1` was ignored: the map has a start for that side"));
    assert!(has_warning(&loaded, "the start `6` at 39,-3 was ignored"));
}

#[test]
fn dropped_content_is_named() {
    let loaded = load_scenario(
        "[event]\nname=turn 9\n[/event]\n[unit]\n[/unit]\n{DEFAULT_SCHEDULE}
        [side]\ntype=Knight\n[unit]\n[/unit]\n[/side]",
    );
    assert!(has_warning(&loaded, "events were dropped: `turn 9`"));
    assert!(has_warning(&loaded, "tags were dropped: `unit` (2 times)"));
    assert!(has_warning(&loaded, "leader units were dropped: `Knight`"));
    assert!(has_warning(&loaded, "macros were dropped: `DEFAULT_SCHEDULE`"));
}

#[test]
fn scenario_with_only_a_map_and_starts_has_no_warnings() {
    assert_eq!(load_scenario("[side]\nside=2\nx,y=3,2\n[/side]").warnings, []);
}

#[test]
fn invalid_scenario_is_rejected_with_its_position() {
    for (text, expected) in [
        ("[scenario]\nmap_file=x.map\n[/scenario]", "a.cfg:2:1: the map `x.map` cannot be read"),
        ("[scenario]\nmap_data=\"Gg, Gg", "a.cfg:2:10: this `\"` is not closed"),
        ("[scenario]\nid=a\n", "a.cfg:1:2: the tag `scenario` is not closed"),
        ("[scenario]\n[/side]", "a.cfg:2:3: `side` is not the open tag"),
        ("[scenario]\n[/scenario]", "a.cfg:1:2: there is no scenario with a `map_data`"),
        ("map_data=\"Gg,Gg,Gg\nGg,Gg\nGg,Gg,Gg\"", "a.cfg:2:1: this row has 2 cells"),
        (&"[a]".repeat(10_000), "a.cfg:1:302: tags are nested more than 100 deep"),
    ] {
        let message = TestDirectory::new().get_load_error("a.cfg", text);
        assert!(message.starts_with(expected), "{message}");
    }
}
