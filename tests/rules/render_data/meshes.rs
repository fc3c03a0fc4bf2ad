//! Terrain mesh topology, occlusion and baked shadows.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use highground::{
    render_data::{ChunkId, ChunkMeshes, MeshStyle, SurfaceKind, get_tile_center, occlusion},
    simulation::map::Map,
};
use proptest::prelude::*;
use rand::RngExt;

use crate::{
    support::random_map::{create_proptest_config, create_rng},
    support::scenario_builder::*,
};

pub fn build_chunks(map: &Map) -> (MeshStyle, Vec<ChunkMeshes>) {
    let style = MeshStyle::new(map);
    let chunks =
        ChunkId::iter_all(map.size()).map(|id| ChunkMeshes::build(map, &style, id)).collect();
    (style, chunks)
}

fn count_triangles(scene: ScenarioBuilder, surface: SurfaceKind) -> usize {
    build_chunks(&scene.scenario().map).1[0]
        .terrain_mesh
        .iter_triangles()
        .filter(|[a, ..]| a.surface == surface)
        .count()
}

#[test]
fn top_face_is_fan_of_seven_vertices() {
    let terrain_mesh =
        build_chunks(&ScenarioBuilder::flat(3, 3).scenario().map).1.remove(0).terrain_mesh;
    assert_eq!(
        terrain_mesh.vertices.iter().filter(|vertex| vertex.surface == SurfaceKind::Top).count(),
        9 * 7
    );
    assert_eq!(count_triangles(ScenarioBuilder::flat(3, 3), SurfaceKind::Top), 9 * 6);
}

#[test]
fn sides_face_only_lower_or_missing_neighbors() {
    assert_eq!(count_triangles(ScenarioBuilder::from_column("0g"), SurfaceKind::Side), 6 * 2);
    assert_eq!(count_triangles(ScenarioBuilder::from_column("0g 0g"), SurfaceKind::Side), 10 * 2);
    // One more side, and one more triangle in each of the two that it meets.
    assert_eq!(
        count_triangles(ScenarioBuilder::from_column("0g 1g"), SurfaceKind::Side),
        11 * 2 + 2
    );
}

#[test]
fn hex_appearance_is_independent_of_other_hexes() {
    let list_colors_and_uvs = |cells| -> Vec<_> {
        build_chunks(&ScenarioBuilder::from_column(cells).scenario().map).1[0]
            .terrain_mesh
            .vertices
            .iter()
            .map(|vertex| (vertex.color, vertex.uv))
            .collect()
    };
    let before = list_colors_and_uvs("0g 0g 0g 0g");
    let after = list_colors_and_uvs("0g 0g 0g 0f");
    assert_ne!(before[0], after[0]);
    assert_eq!(before[before.len() / 2..], after[after.len() / 2..]);
}

proptest! {
    #![proptest_config(create_proptest_config(16))]

    /// Above the base, each triangle edge has a bit-identical edge in the opposite direction.
    #[test]
    fn terrain_mesh_is_watertight_across_chunks(seed: u64) {
        let mut rng = create_rng(seed);
        let mut generate_cell = || if rng.random_ratio(1, 12) { ". ".into() } else { format!("{}g ", rng.random_range(0..5)) };
        let rows: Vec<String> = (0..19).map(|_| (0..35).map(|_| generate_cell()).collect()).collect();
        let (style, chunks) = build_chunks(&ScenarioBuilder::from_rows(&rows.iter().map(String::as_str).collect::<Vec<_>>()).scenario().map);
        let mut unmatched = BTreeMap::<_, i32>::new();
        for [a, b, c] in chunks.iter().flat_map(|chunk| chunk.terrain_mesh.iter_triangles()) {
            for ends in [[a, b], [b, c], [c, a]].into_iter().filter(|ends| ends.iter().any(|end| end.position.y > style.bounds.min.y)) {
                let [from, to] = ends.map(|end| end.position.to_array().map(f32::to_bits));
                *unmatched.entry((from.min(to), from.max(to))).or_default() += if from < to { 1 } else { -1 };
            }
        }
        prop_assert!(unmatched.values().all(|&balance| balance == 0));
    }
}

#[test]
fn trees_and_floors_between_point_and_camera_are_occluders() {
    let scenario = ScenarioBuilder::from_column("0f 0g 0f 0g 0g 0g 0g")
        .with_field(r#"floors: [(at: "0,5", height: 3, terrain: "planks")]"#)
        .scenario();
    let list_occluders = |coord| {
        let point = get_tile_center(&scenario.map[require_tile(&scenario, coord)]) + Vec3::Y * 0.3;
        let tiles = occlusion::find_occluding_tiles(
            &scenario.map,
            point,
            point + Vec3::new(0.0, 20.0, 25.0),
        );
        tiles
            .map(|id| scenario.map.coord(id).to_string())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect::<Vec<_>>()
    };
    assert_eq!(
        ["0,1", "0,3", "0,4", "0,5,1"].map(list_occluders),
        [&["0,2"][..], &[], &["0,5,1"], &[]]
    );
}

#[test]
fn baked_shadow_falls_away_from_sun() {
    let map = ScenarioBuilder::from_column("0g 0g 0g 6g 0g 0g 0g").scenario().map;
    let style =
        MeshStyle { baked_sun_direction: Some(Vec3::new(0.0, 0.7, 0.7)), ..MeshStyle::new(&map) };
    let terrain_mesh =
        ChunkMeshes::build(&map, &style, ChunkId::iter_all(map.size()).next().unwrap())
            .terrain_mesh;
    let center_vertices = map.tile_ids().map(|id| {
        terrain_mesh
            .vertices
            .iter()
            .find(|vertex| vertex.position == get_tile_center(&map[id]))
            .unwrap()
    });
    assert_eq!(
        center_vertices.map(|vertex| vertex.line_color.0[3] > 128).collect::<Vec<_>>(),
        [false, true, true, false, false, false, false]
    );
}
