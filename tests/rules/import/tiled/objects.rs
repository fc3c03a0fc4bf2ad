//! Objects as starts. The center of cell 2,1 is at pixel 64,42.

use super::*;

/// The first start on a map of 4x4 cells. `prefix` precedes the layers.
fn find_start(directory: &TestDirectory, prefix: &str, object: &str) -> String {
    let content = format!("{prefix}{}<objectgroup>{object}</objectgroup>", format_filled_layer(4));
    format_starts(&directory.load("a.tmx", format_map(FLAT_GRID, &content))).remove(0)
}

fn format_marker_tileset(attributes: &str, content: &str) -> String {
    format!(
        r#"<tileset firstgid="10" tilewidth="96" tileheight="84" {attributes}>{content}
        <tile id="0" type="start">{}</tile></tileset>"#,
        format_property("side", "3")
    )
}

#[test]
fn every_shape_starts_at_its_center() {
    for object in [
        r#"x="64" y="42" width="90" height="90"><point/>"#,
        r#"x="14" y="2" width="100" height="80">"#,
        r#"x="14" y="2" width="100" height="80"><ellipse/>"#,
        r#"x="104" y="-8" width="100" height="80" rotation="90">"#,
        r#"x="14" y="2"><polygon points="0,0 1,0 2,0 3,0 100,0 100,80 0,80"/>"#,
        r#"x="14" y="2"><polyline points="0,0 100,80"/>"#,
    ] {
        let object = format!(r#"<object class="Start" {object}</object>"#);
        assert_eq!(find_start(&TestDirectory::new(), "", &object), "1 at 2,1", "{object}");
    }
}

#[test]
fn tile_object_honors_every_alignment() {
    let alignments = [
        ["topleft", "top", "topright"],
        ["left", "center", "right"],
        ["bottomleft", "bottom", "bottomright"],
    ];
    for (row, names) in alignments.iter().enumerate() {
        for (column, name) in names.iter().enumerate() {
            let tileset = format_marker_tileset(&format!(r#"objectalignment="{name}""#), "");
            let object = format!(r#"<object gid="10" x="{}" y="{}"/>"#, 16 + 48 * column, 42 * row);
            assert_eq!(find_start(&TestDirectory::new(), &tileset, &object), "3 at 2,1", "{name}");
        }
    }
}

#[test]
fn tile_offset_scales_and_rotates_with_the_object() {
    let tileset = format_marker_tileset("", r#"<tileoffset x="48" y="-42"/>"#);
    // The center is 192,-168 from the position before the rotation. The horizontal flip is set.
    let object =
        r#"<object gid="2147483658" x="-104" y="-150" width="192" height="168" rotation="90"/>"#;
    assert_eq!(find_start(&TestDirectory::new(), &tileset, object), "3 at 2,1");
}

#[test]
fn side_comes_from_property_then_name_then_order() {
    let tileset = format_marker_tileset(r#"objectalignment="center""#, "");
    let side = format_property("side", "5");
    for (object, expected) in [
        (format!(r#"<object gid="10" x="64" y="42">{side}</object>"#), "5 at 2,1"),
        (r#"<object gid="10" name="start7" x="64" y="42"/>"#.into(), "3 at 2,1"),
        (r#"<object name="Start 7" x="64" y="42"/>"#.into(), "7 at 2,1"),
        (
            r#"<object gid="10" type="tree"/><object type="start" x="64" y="42"/>"#.into(),
            "1 at 2,1",
        ),
    ] {
        assert_eq!(find_start(&TestDirectory::new(), &tileset, &object), expected, "{object}");
    }
}

#[test]
fn template_supplies_its_tile_and_its_properties() {
    let directory = TestDirectory::new();
    std::fs::create_dir(directory.path("parts")).unwrap();
    directory.write("parts/markers.tsx", format_marker_tileset("", ""));
    directory.write(
        "parts/tile.tx",
        r#"<template><tileset firstgid="1" source="markers.tsx"/><object gid="1"/></template>"#,
    );
    directory.write(
        "box.tj",
        r#"{"type": "template", "object": {"type": "start", "width": 100, "height": 80,
            "properties": [{"name": "side", "type": "int", "value": 4}]}}"#,
    );
    let side = format_property("side", "6");
    for (object, expected) in [
        (r#"<object template="parts/tile.tx" x="16" y="84"/>"#.into(), "3 at 2,1"),
        (r#"<object template="box.tj" x="14" y="2"/>"#.into(), "4 at 2,1"),
        (
            format!(r#"<object template="box.tj" x="62" y="2" width="4">{side}</object>"#),
            "6 at 2,1",
        ),
    ] {
        assert_eq!(find_start(&directory, "", &object), expected, "{object}");
    }
}

#[test]
fn start_is_relative_to_the_offset_of_the_tile_layer() {
    let loaded = load_map(&format!(
        r#"<group offsetx="500" offsety="-70"><group offsetx="31">{}</group>
        <objectgroup offsety="40"><object name="start1" x="95" y="2"/></objectgroup></group>"#,
        format_filled_layer(4)
    ));
    assert_eq!(format_starts(&loaded)[0], "1 at 2,1");
}

#[test]
fn start_lands_on_its_cell_for_every_stagger_and_odd_sizes() {
    // Tiled lays these cells out as 32x28, with 23 pixels between columns.
    let gids: Vec<_> =
        (0..40 * 40).map(|index| if index == 40 * 39 + 39 { "2" } else { "1" }).collect();
    for (index, shift) in [("odd", 14), ("even", 0)] {
        let [along, across] = [16 + 39 * 23, 14 + 39 * 28 + shift];
        for (axis, [width, height], [x, y]) in
            [("x", [33, 29], [along, across]), ("y", [29, 33], [across, along])]
        {
            let grid = format!(
                r#"orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}"
                tilewidth="{width}" tileheight="{height}" hexsidelength="15""#
            );
            let content = format!(
                r#"<layer width="40" height="40"><data encoding="csv">{}</data></layer>
                <objectgroup><object name="start1" x="{x}" y="{y}"/></objectgroup>"#,
                gids.join(",")
            );
            let scenario = TestDirectory::new().load("a.tmx", format_map(&grid, &content)).scenario;
            let terrain = scenario.map.terrain_of(scenario.starts[0].tile);
            assert_eq!(terrain.key, "shallows", "{axis} {index}");
        }
    }
}

#[test]
fn unusable_start_is_a_warning() {
    let objects = r#"<objectgroup><object name="start1" x="900" y="1e300"/>
        <object name="start300" x="16" y="14"/><object template="lost.tx"/></objectgroup>"#;
    let loaded = load_map(&(format_filled_layer(2) + objects));
    assert!(has_warning(&loaded, "it is not on a painted cell"));
    assert!(has_warning(
        &loaded,
        "`start300` at pixel 16,14 was ignored: its side is not from 1 to 255"
    ));
    assert!(has_warning(&loaded, "lost.tx"));
}
