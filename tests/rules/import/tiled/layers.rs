//! Tile layers: encodings, properties, chunks and offsets.

use flate2::write::GzEncoder;
use highground::simulation::content::Height;

use super::*;

#[test]
fn top_named_terrain_wins_and_heights_add_up() {
    let group =
        format!("<group>{}{}</group>", format_property("height", "2"), format_csv_layer("2,3,0,0"));
    let loaded = load_map(&(format_csv_layer("1,1,1,0") + &group));
    let coords = ["0,0", "1,0", "0,1"];
    assert_eq!(coords.map(|coord| get_terrain_key(&loaded, coord)), ["shallows", "sand", "sand"]);
    assert_eq!(coords.map(|coord| get_tile(&loaded, coord).height.0), [50, 175, 0]);
    assert_eq!(get_tile(&loaded, "0,0").water_depth, Height(50));
    assert_eq!(loaded.scenario.map.tile_ids().len(), 3);
}

#[test]
fn flip_and_rotation_flags_do_not_change_the_tile() {
    let gids = [0x8000_0001u32, 0x4000_0001, 0x2000_0001, 0x1000_0001].map(|gid| gid.to_string());
    let loaded = load_map(&format_csv_layer(&gids.join(",")));
    assert_eq!(
        ["0,0", "1,0", "0,1", "1,1"].map(|coord| get_terrain_key(&loaded, coord)),
        ["sand"; 4]
    );
}

#[test]
fn every_encoding_gives_the_same_map() {
    let bytes = [1u32, 0, 2, 1].map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let expected = describe_map(&load_map(&format_csv_layer("1,0,2,1")).scenario.map);
    for data in [
        format_binary_data("", &bytes),
        format_binary_data("zlib", &compress_zlib(&bytes)),
        format_binary_data("gzip", &gzip.finish().unwrap()),
        format_binary_data("zstd", &zstd::encode_all(bytes.as_slice(), 1).unwrap()),
        "<data encoding=\"base64\">\n AQAAAAAAAAAC\n AAAAAQAAAA\n</data>".into(),
        "<data encoding=\"csv\">1,0,&#13;\r\n<!-- row 2 --><![CDATA[2,1,]]>\n</data>".into(),
        r#"<data><tile gid="1"/><tile/><tile gid="2"/><tile gid="1"/></data>"#.into(),
    ] {
        assert_eq!(describe_map(&load_map(&format_layer(&data)).scenario.map), expected, "{data}");
    }
}

#[test]
fn infinite_map_keeps_adjacency_when_it_starts_on_an_odd_column() {
    let data =
        r#"<data encoding="csv"><chunk x="-3" y="-40" width="2" height="1">1,2</chunk></data>"#;
    let layers = format_layer(data) + &format_layer(r#"<data encoding="csv"/>"#);
    let map = format_map(&format!(r#"{FLAT_GRID} infinite="1""#), &layers);
    let loaded = TestDirectory::new().load("a.tmx", map);
    // Column -3 is odd, so its neighbor in the same row lies to the north-east.
    assert_eq!(
        [get_terrain_key(&loaded, "0,1"), get_terrain_key(&loaded, "1,0")],
        ["sand", "shallows"]
    );
}

#[test]
fn empty_unknown_and_class_properties_are_accepted() {
    let content = r#"<properties>
        <property name="tint" type="color" value=""/>
        <property name="count" type="int" value=""/>
        <property name="curve" type="spline" value="?"/>
        <property name="height">3</property>
        <property name="body" type="class" propertytype="Body">
          <properties><property name="height" type="int" value="9"/></properties>
        </property>
      </properties><data encoding="csv">1,1,1,1</data>"#;
    let loaded = load_map(&format_layer(content));
    assert_eq!(get_tile(&loaded, "0,0").height, Height(150));
    assert_eq!(loaded.warnings, []);
}

#[test]
fn non_numeric_height_is_a_warning() {
    let group =
        format!("<group>{}{}</group>", format_property("height", "NaN"), format_filled_layer(2));
    assert!(has_warning(&load_map(&group), "the `height` `NaN` is not a number"));
}

fn load_offset_water(attributes: &str) -> LoadedMap {
    let water = format_csv_layer("0,2,0,0");
    load_map(&format!("{}<group {attributes}>{water}</group>", format_filled_layer(4)))
}

#[test]
fn layer_offset_of_whole_cells_moves_the_tiles() {
    // One column to the right and half a row down, from a column that is itself staggered.
    let loaded = load_offset_water(r#"offsetx="24" offsety="14""#);
    assert_eq!(
        [get_terrain_key(&loaded, "1,0"), get_terrain_key(&loaded, "2,1")],
        ["sand", "shallows"]
    );
    assert_eq!(loaded.warnings, []);
}

#[test]
fn layer_offset_between_cells_is_ignored_with_a_warning() {
    let loaded = load_offset_water(r#"offsety="-14""#);
    assert_eq!(get_terrain_key(&loaded, "1,0"), "shallows");
    assert!(has_warning(&loaded, "offset by 0,-14 pixels"));
}

#[test]
fn ignored_content_is_a_warning_and_a_hidden_layer_is_a_note() {
    let loaded = load_map(&format!(
        r#"<group name="secret" visible="0">{}</group><imagelayer name="sky"/>
        <objectgroup name="loot"><object type="chest"/></objectgroup>"#,
        format_filled_layer(2)
    ));
    assert!(has_warning(&loaded, "the layer `sky`"));
    assert!(has_warning(&loaded, "ignored: 1 on the layer `loot`"));
    assert!(has_note(&loaded, "the hidden layer `secret`"));
}
