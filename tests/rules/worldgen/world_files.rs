//! Worlds in the map format.

use highground::{
    file_io::SourceText,
    simulation::{
        map::{MapSize, Season},
        map_format::{read_map, write_map},
        worldgen::WorldParams,
    },
};

use crate::support::scenario_builder::CONTENT;

#[test]
fn world_round_trips_with_byte_order_mark_crlf_and_capitalized_season() {
    let size = MapSize::new(96, 72).unwrap();
    let params = WorldParams { size, season: Season::Autumn, ..WorldParams::new(3) };
    let world = params.generate_world(&CONTENT).unwrap();
    let text = write_map(&world);
    let edited_text = text.replace('\n', "\r\n").replace("\"autumn\", rows", "\"Autumn\", rows");
    let bytes = format!("\u{feff}{edited_text}").into_bytes();

    let restored = read_map(&SourceText::decode("world.ron".as_ref(), &bytes), &CONTENT).unwrap();
    assert_eq!(restored.map.climate, world.map.climate);
    assert_eq!(write_map(&restored), text);
}

#[test]
fn invalid_climate_is_reported_with_its_position() {
    for (climate, expected_cause) in [
        (r#"season: "monsoon", rows: ["1/1 1/1"]"#, "a season is"),
        (r#"season: "winter", rows: ["1/1"]"#, "needs 2x1 cells"),
        (r#"season: "winter", rows: []"#, "needs 2x1 cells"),
        (r#"season: "winter", rows: ["1/1 1/300"]"#, "`1/300` is not degrees"),
    ] {
        let text = format!("Map(version: 1, rows: [\"0grass 0grass\"],\nclimate: ({climate}))");
        let message = read_map(&SourceText::new("w.ron", text), &CONTENT).unwrap_err().to_string();
        assert!(message.starts_with("w.ron:2:"), "{message}");
        assert!(message.contains(expected_cause), "{message}");
    }
}

#[test]
fn version_1_world_round_trips() {
    let text = include_str!("../../fixtures/world-v1.ron");
    let world = read_map(&SourceText::new("world-v1.ron", text), &CONTENT).unwrap();
    assert!(world.map.size().hexes().all(|hex| world.map.weather_at(hex).is_some()));
    assert_eq!(write_map(&world), text);
}
