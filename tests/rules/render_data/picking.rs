//! Picking and the camera.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use highground::{
    render_data::{
        ChunkId, ChunkMeshes, MapBounds, MeshStyle, OrbitCamera, PickRay, ReliefMode, SurfaceKind,
        TileCenterIndex, get_tile_center,
    },
    simulation::map::{Hex, Map, TileId},
};
use proptest::prelude::*;
use rand::RngExt;

use crate::{
    render_data::meshes::build_chunks,
    support::random_map::{TestRng, create_proptest_config, create_rng, generate_random_map},
    support::scenario_builder::*,
};

const SCREEN_SIZE: Vec2 = vec2(1280.0, 720.0);

fn build_center_index(chunks: &[ChunkMeshes]) -> TileCenterIndex {
    let mut center_index = TileCenterIndex::default();
    for chunk in chunks {
        center_index.insert_centers(&chunk.tile_centers);
    }
    center_index
}

fn pick_coord(scene: ScenarioBuilder, from: Vec3, target: Vec3) -> Option<String> {
    let map = scene.scenario().map;
    let (style, chunks) = build_chunks(&map);
    let hit = build_center_index(&chunks).pick_tile(
        &map,
        &style,
        PickRay { origin: from, direction: (target - from).normalize() },
        |_| true,
    );
    hit.unwrap().map(|hit| map.coord(hit.tile).to_string())
}

/// Tests every triangle with an independent `f64` implementation. Relies on each tile's faces
/// following its top face in the mesh.
fn pick_by_brute_force(chunks: &[ChunkMeshes], ray: PickRay) -> Option<(TileId, f64)> {
    let origin = ray.origin.as_dvec3();
    let direction = ray.direction.as_dvec3();
    let mut hits = Vec::new();
    for chunk in chunks {
        let mut owner = None;
        for triangle in chunk.terrain_mesh.iter_triangles() {
            if triangle[0].surface == SurfaceKind::Top {
                owner = chunk
                    .tile_centers
                    .iter()
                    .find(|(target, _)| *target == triangle[0].position)
                    .map(|&(_, id)| id);
            }
            let [a, b, c] = triangle.map(|vertex| vertex.position.as_dvec3());
            let normal = (b - a).cross(c - a);
            let distance = (a - origin).dot(normal) / direction.dot(normal);
            let point = origin + direction * distance;
            let is_inside = [(a, b), (b, c), (c, a)]
                .iter()
                .all(|&(p, q)| (q - p).cross(point - p).dot(normal) >= 0.0);
            if direction.dot(normal) < 0.0 && distance > 0.0 && is_inside {
                hits.push((owner.unwrap(), distance));
            }
        }
    }
    hits.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))
}

fn generate_random_camera(map: &Map, rng: &mut TestRng) -> OrbitCamera {
    let bounds = MapBounds::from_map(map);
    let focus =
        bounds.min + (bounds.max - bounds.min) * vec3(rng.random(), rng.random(), rng.random());
    let yaw = rng.random_range(0.0..TAU);
    let pitch = rng.random_range(0.0..1.6);
    OrbitCamera { focus, yaw, pitch, distance: rng.random_range(1.0..40.0) }.clamp_to_bounds(bounds)
}

proptest! {
    #![proptest_config(create_proptest_config(24))]

    #[test]
    fn picking_matches_brute_force_ray_cast(seed: u64, is_rough: bool, is_smooth: bool) {
        let map = if is_rough { generate_random_map(seed) } else { generate_scenario(seed) }.map;
        let mut rng = create_rng(seed);
        let style = MeshStyle { relief_mode: if is_smooth { ReliefMode::Smooth } else { ReliefMode::Stepped }, ..MeshStyle::new(&map) };
        let chunks: Vec<_> = ChunkId::iter_all(map.size()).map(|id| ChunkMeshes::build(&map, &style, id)).collect();
        let center_index = build_center_index(&chunks);
        let mut hits = 0;
        for _ in 0..200 {
            let ray = generate_random_camera(&map, &mut rng).raise_above_terrain(&map).screen_to_ray(SCREEN_SIZE * vec2(rng.random(), rng.random()), SCREEN_SIZE);
            let actual = center_index.pick_tile(&map, &style, ray, |_| true).unwrap();
            let expected = pick_by_brute_force(&chunks, ray);
            prop_assert_eq!(actual.map(|hit| hit.tile), expected.map(|hit| hit.0), "{:?}", ray);
            hits += usize::from(actual.is_some());
        }
        prop_assert!(hits > 10);
    }

    #[test]
    fn camera_stays_above_terrain(seed: u64) {
        let peaks = ScenarioBuilder::from_rows(&["0g 0g 0g 0g 30g 30g 0g 0g 0g 0g 0g 0g 12g 12g 0g 0g"; 14]);
        let map = peaks.scenario().map;
        let mut rng = create_rng(seed);
        for _ in 0..200 {
            let eye = generate_random_camera(&map, &mut rng).raise_above_terrain(&map).eye_position();
            prop_assert!(map.tiles_in_hex(Hex::from_world_position(eye.xz())).all(|id| eye.y > map.obstacle_top(id).to_world_units() + 1.0));
        }
    }

    #[test]
    fn zooming_keeps_the_point_under_the_cursor(seed: u64, factor in 0.3..3f32) {
        let map = ScenarioBuilder::flat(20, 20).scenario().map;
        let mut rng = create_rng(seed);
        let camera = generate_random_camera(&map, &mut rng);
        let cursor = SCREEN_SIZE * vec2(rng.random(), rng.random());
        let point = camera.screen_to_ray(cursor, SCREEN_SIZE).get_point(camera.distance);
        prop_assert!(camera.zoom_at_point(factor, point, MapBounds::from_map(&map)).world_to_screen(point, SCREEN_SIZE).unwrap().distance(cursor) < 0.1);
    }
}

#[test]
fn cliff_face_picks_upper_tile() {
    assert_eq!(
        pick_coord(
            ScenarioBuilder::from_column("6g 0g 0g"),
            vec3(0.1, 6.0, 9.0),
            vec3(0.1, 1.0, 0.87)
        )
        .unwrap(),
        "0,0"
    );
}

#[test]
fn ray_passes_under_bridge_and_through_water() {
    let bridge = ScenarioBuilder::from_column("0g~ 0g~ 0g~")
        .with_field(r#"floors: [(at: "0,1", height: 5, terrain: "planks")]"#);
    let bed = vec3(0.1, 0.0, 1.8);
    assert_eq!(pick_coord(bridge.clone(), bed + Vec3::Y * 9.0, bed).unwrap(), "0,1,1");
    assert_eq!(pick_coord(bridge, bed + vec3(0.0, 3.0, 9.0), bed).unwrap(), "0,1");
}

#[test]
fn traversed_hex_count_is_independent_of_map_size() {
    let count_crossed_hexes = |side| {
        let map = ScenarioBuilder::flat(side, side).scenario().map;
        let focus = get_tile_center(&map[map.ground_tile(Hex::new(10, 10)).unwrap()]);
        let camera = OrbitCamera { focus, yaw: 0.4, pitch: 0.5, distance: 40.0 };
        camera
            .screen_to_ray(SCREEN_SIZE / 2.0, SCREEN_SIZE)
            .traverse_hexes(MapBounds::from_map(&map))
            .count()
    };
    assert_eq!(count_crossed_hexes(300), count_crossed_hexes(20));
}
