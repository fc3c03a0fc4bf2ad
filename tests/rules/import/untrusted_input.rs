//! The memory and time that an untrusted file can consume are bounded.

use std::fs::File;

use serde_json::json;

use crate::{support::scenario_builder::parse_scenario, support::test_directory::*};

const TRIANGLE: &str = "v 0 0 0\nv 0 0 200\nv 200 0 0\n";

#[test]
fn repeated_references_to_a_large_file_exceed_the_byte_budget() {
    let directory = TestDirectory::new();
    File::create(directory.path("big.bin")).unwrap().set_len(200 << 20).unwrap();
    let buffers = vec![json!({"uri": "big.bin", "byteLength": 1}); 500];
    let gltf = json!({"asset": {"version": "2.0"}, "scenes": [{"nodes": []}], "buffers": buffers});
    assert!(
        directory.get_load_error("a.gltf", gltf.to_string()).contains("exceed the limit of 2 GiB")
    );
}

#[test]
fn many_overlapping_large_faces_are_rejected() {
    let text = format!("{TRIANGLE}{}", "f 1 2 3\n".repeat(20_000));
    assert!(TestDirectory::new().get_load_error("a.obj", text).contains("lie over one another"));
}

#[test]
fn map_inside_a_save_cannot_reference_a_file() {
    let error = parse_scenario(r#"(version: 1, source: "level.obj")"#).unwrap_err();
    assert_eq!(error.cause, "a map inside a save cannot name other files");
}
