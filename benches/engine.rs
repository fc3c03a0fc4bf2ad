//! Compares the game with Bevy's own picking, material and startup. It needs a display.
//!
//! `cargo bench --features races --bench engine`

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::{
    env,
    hint::black_box,
    path::Path,
    process::Command,
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::{
    asset::RenderAssetUsages,
    camera::primitives::MeshAabb,
    core_pipeline::tonemapping::Tonemapping,
    ecs::system::SystemState,
    light::CascadeShadowConfigBuilder,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::{
        RenderPlugin,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    tasks::{ComputeTaskPool, TaskPool},
};
use bevy_picking::mesh_picking::ray_cast::{MeshRayCast, MeshRayCastSettings, RayCastVisibility};
use highground::{
    render_data::{
        ChunkId, ChunkMeshes, MeshData, MeshStyle, OrbitCamera, PickRay, TileCenterIndex,
    },
    simulation::{
        content::Content,
        map::Scenario,
        worldgen::{BattlefieldParams, generate_battlefield},
    },
};

const SEED: u64 = 918_273;
const MEASUREMENT_SECONDS: f32 = 6.0;
const WARM_UP_FRAME_COUNT: u32 = 8;
const SCREEN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

/// A process can create only one event loop, so each baseline app runs in a child process.
fn main() {
    match env::args().nth(1).as_deref() {
        Some("empty") => run_minimal_app(),
        Some("standard") => run_standard_material_app(),
        _ => {
            compare_picking("24x18");
            compare_picking("1024x1024");
            compare_frame_time();
            compare_launch_time();
        }
    }
}

fn create_battlefield(map_size: &str) -> Scenario {
    let content = Arc::new(Content::load_built_in().unwrap());
    let size = map_size.parse().unwrap();
    generate_battlefield(&content, BattlefieldParams { size, ..BattlefieldParams::new(SEED) })
        .unwrap()
}

fn convert_mesh(mesh: &MeshData) -> Mesh {
    let to_linear = |[red, green, blue, alpha]: [u8; 4]| {
        Color::srgba_u8(red, green, blue, alpha).to_linear().to_f32_array()
    };
    let positions: Vec<_> = mesh.vertices.iter().map(|vertex| vertex.position).collect();
    let normals: Vec<_> = mesh.vertices.iter().map(|vertex| vertex.normal).collect();
    let colors: Vec<_> = mesh.vertices.iter().map(|vertex| to_linear(vertex.color.0)).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::all())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
        .with_inserted_indices(Indices::U32(mesh.indices.clone()))
}

fn print_comparison(name: &str, map_size: &str, game_time: Duration, bevy_time: Duration) {
    let ratio = bevy_time.div_duration_f64(game_time);
    println!(
        "race {name} size={map_size} ours={game_time:.1?} peer={bevy_time:.1?} ratio={ratio:.1}"
    );
}

/// Returns the shortest time of `run_count` calls of `action`.
fn measure_best_time(run_count: usize, mut action: impl FnMut()) -> Duration {
    let measure_run = |_| {
        let start = Instant::now();
        action();
        start.elapsed()
    };
    (0..run_count).map(measure_run).min().unwrap()
}

/// Returns the time for one of `rays`.
fn measure_picking(rays: &[PickRay], mut pick: impl FnMut(PickRay) -> Option<f32>) -> Duration {
    let total_time = measure_best_time(9, || {
        for &ray in rays {
            black_box(pick(ray));
        }
    });
    total_time / rays.len() as u32
}

fn compare_picking(map_size: &str) {
    ComputeTaskPool::get_or_init(TaskPool::new);
    let scenario = create_battlefield(map_size);
    let map = &scenario.map;
    let style = MeshStyle::new(map);
    let mut world = World::new();
    let mut tile_centers = TileCenterIndex::default();
    let mut meshes = Assets::<Mesh>::default();
    for chunk_id in ChunkId::iter_all(map.size()) {
        tile_centers.insert_centers(&ChunkMeshes::build_for_picking(map, chunk_id).tile_centers);
        let mesh = convert_mesh(&ChunkMeshes::terrain_mesh(map, &style, chunk_id));
        world.spawn((mesh.get_aabb().unwrap(), Mesh3d(meshes.add(mesh)), Visibility::Visible));
    }
    world.insert_resource(meshes);
    let mut system_state = SystemState::<MeshRayCast>::new(&mut world);
    let mut ray_cast = system_state.get_mut(&mut world).unwrap();
    let settings = MeshRayCastSettings::default().with_visibility(RayCastVisibility::Any);

    let camera = OrbitCamera::frame_scenario(&scenario, style.bounds);
    let pixels = (0..400u16).map(|index| {
        vec2(f32::from(index % 20) + 0.37, f32::from(index / 20) + 0.41) / 20.0 * SCREEN_SIZE
    });
    let rays: Vec<_> = pixels.map(|pixel| camera.screen_to_ray(pixel, SCREEN_SIZE)).collect();
    let pick_with_game = |ray: PickRay| {
        tile_centers.pick_tile(map, &style, ray, |_| true).unwrap().map(|hit| hit.distance)
    };
    let mut pick_with_bevy = |ray: PickRay| {
        let ray = Ray3d::new(ray.origin, Dir3::new(ray.direction).unwrap());
        ray_cast.cast_ray(ray, &settings).first().map(|(_, hit)| hit.distance)
    };
    for &ray in &rays {
        let difference = pick_with_game(ray).unwrap_or(0.0) - pick_with_bevy(ray).unwrap_or(0.0);
        assert!(difference.abs() < 0.01, "the hit distances differ by {difference}");
    }
    let game_time = measure_picking(&rays, pick_with_game);
    let bevy_time = measure_picking(&rays, pick_with_bevy);
    print_comparison("picking", map_size, game_time, bevy_time);
}

fn create_game_command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_highground"));
    command.args(format!("play --seed {SEED} {arguments}").split(' '));
    command
}

fn create_baseline_command(app_name: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg(app_name);
    command
}

fn compare_frame_time() {
    let read_frame_time = |mut command: Command| {
        let output = command.output().unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        Duration::from_secs_f64(1.0 / report["fps"].as_f64().unwrap())
    };
    let bevy_time = read_frame_time(create_baseline_command("standard"));
    for preset in ["low", "high"] {
        let arguments = format!("--graphics {preset} --benchmark {MEASUREMENT_SECONDS} --json");
        let game_time = read_frame_time(create_game_command(&arguments));
        print_comparison(&format!("frame_{preset}"), "24x18", game_time, bevy_time);
    }
}

fn compare_launch_time() {
    let measure_command = |command: &mut Command| {
        measure_best_time(5, || assert!(command.output().unwrap().status.success()))
    };
    let screenshot_path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("launch.png");
    let game_time = measure_command(create_game_command("--screenshot").arg(screenshot_path));
    let bevy_time = measure_command(&mut create_baseline_command("empty"));
    print_comparison("launch", "24x18", game_time, bevy_time);
}

fn create_app() -> App {
    let render_plugin = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(render_plugin));
    app
}

/// Draws one cube. Like the game's `--screenshot`, it exits after reading back a complete frame.
fn run_minimal_app() {
    create_app().add_systems(Startup, spawn_cube).add_systems(Update, exit_after_screenshot).run();
}

fn spawn_cube(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mesh = meshes.add(Cuboid::default());
    commands.spawn((Mesh3d(mesh), MeshMaterial3d(materials.add(Color::WHITE))));
    commands.spawn(DirectionalLight::default());
    commands.spawn((Camera3d::default(), Tonemapping::None, Transform::from_xyz(0.0, 0.0, 5.0)));
}

fn exit_after_screenshot(mut frame_count: Local<u32>, mut commands: Commands) {
    *frame_count += 1;
    if *frame_count == WARM_UP_FRAME_COUNT {
        commands.spawn(Screenshot::primary_window()).observe(
            |_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
                exit.write(AppExit::Success);
            },
        );
    }
}

/// The state of the camera orbit over which the frame rate is measured.
#[derive(Resource)]
struct OrbitMeasurement {
    initial_camera: OrbitCamera,
    /// Includes the warm-up frames.
    frame_count: u32,
    /// Excludes the warm-up frames.
    elapsed_seconds: f32,
}

/// Draws the game's terrain, scenery and water with `StandardMaterial`, the game's camera and one
/// shadow map. Unlike the game, it draws no units and no UI.
fn run_standard_material_app() {
    let scenario = create_battlefield("24x18");
    let style = MeshStyle::new(&scenario.map);
    let initial_camera = OrbitCamera::frame_scenario(&scenario, style.bounds);
    let mut app = create_app();
    let world = app.world_mut();
    let [opaque, blended] = [AlphaMode::Opaque, AlphaMode::Blend].map(|alpha_mode| {
        world.add_asset::<StandardMaterial>(StandardMaterial { alpha_mode, ..default() })
    });
    for chunk_id in ChunkId::iter_all(scenario.map.size()) {
        let chunk = ChunkMeshes::build(&scenario.map, &style, chunk_id);
        for (mesh, material) in
            [(chunk.terrain_mesh, &opaque), (chunk.scenery, &opaque), (chunk.water, &blended)]
        {
            if !mesh.is_empty() {
                let mesh = world.add_asset::<Mesh>(convert_mesh(&mesh));
                world.spawn((Mesh3d(mesh), MeshMaterial3d(material.clone())));
            }
        }
    }
    let cascades = CascadeShadowConfigBuilder {
        num_cascades: 1,
        maximum_distance: initial_camera.distance * 1.5 + 12.0,
        ..default()
    };
    world.spawn((
        DirectionalLight { shadow_maps_enabled: true, ..default() },
        cascades.build(),
        Transform::default().looking_to(vec3(0.5, -1.0, -0.4), Vec3::Y),
    ));
    let projection = PerspectiveProjection { fov: OrbitCamera::VERTICAL_FOV_RADIANS, ..default() };
    world.spawn((Camera3d::default(), Projection::from(projection), Tonemapping::None));
    app.insert_resource(OrbitMeasurement { initial_camera, frame_count: 0, elapsed_seconds: 0.0 });
    app.add_systems(Update, orbit_and_report_frame_rate).run();
}

fn orbit_and_report_frame_rate(
    time: Res<Time<Real>>,
    mut transform: Single<&mut Transform, With<Camera3d>>,
    mut measurement: ResMut<OrbitMeasurement>,
    mut exit: MessageWriter<AppExit>,
) {
    measurement.frame_count += 1;
    if measurement.frame_count > WARM_UP_FRAME_COUNT {
        measurement.elapsed_seconds += time.delta_secs();
    }
    let OrbitMeasurement { initial_camera, frame_count, elapsed_seconds } = *measurement;
    let camera = OrbitCamera { yaw: initial_camera.yaw + 0.5 * elapsed_seconds, ..initial_camera };
    **transform =
        Transform::from_translation(camera.eye_position()).with_rotation(camera.rotation());
    if elapsed_seconds >= MEASUREMENT_SECONDS {
        let frame_rate = (frame_count - WARM_UP_FRAME_COUNT) as f32 / elapsed_seconds;
        println!(r#"{{"fps": {frame_rate}}}"#);
        exit.write(AppExit::Success);
    }
}
