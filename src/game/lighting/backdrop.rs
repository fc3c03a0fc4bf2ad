//! Draws a disc under the board, with a radial gradient that ends in the background color.

use std::f32::consts::TAU;

use bevy::{light::NotShadowCaster, prelude::*};

use crate::{
    game::{
        gpu_data::MeshLayer, hex_mesh::MeshSpawner, map_generation::Board, screens::BoardState,
    },
    render_data::{MeshData, MeshVertex, SurfaceKind},
    simulation::content::Rgba,
};

pub(super) fn plugin(app: &mut App) {
    let [red, green, blue, _] = BACKGROUND_COLOR.0;
    app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)));
    app.add_systems(OnEnter(BoardState::Open), spawn_backdrop);
}

const BACKGROUND_COLOR: Rgba = Rgba::from_hex(0x222c43);
const CENTER_COLOR: Rgba = Rgba::from_hex(0x46597f);
const SEGMENT_COUNT: u8 = 24;
/// The disc's radius, as a fraction of the diagonal of the board's bounds.
const RADIUS_FRACTION: f32 = 0.75;
/// The gap below an imported model in world units, which prevents z-fighting.
const MODEL_CLEARANCE: f32 = 0.1;

fn spawn_backdrop(board: Res<Board>, mut spawner: MeshSpawner, mut commands: Commands) {
    let bounds = board.style.bounds;
    let height = board.model_min_y.map_or(bounds.min.y, |min_y| min_y - MODEL_CLEARANCE);
    let radius = bounds.min.distance(bounds.max) * RADIUS_FRACTION;
    let mesh = create_disc_mesh(bounds.center().with_y(height), radius);
    if let Some(bundle) = spawner.create_bundle(&mesh, MeshLayer::Backdrop) {
        commands.spawn((bundle, NotShadowCaster, DespawnOnExit(BoardState::Open)));
    }
}

fn create_disc_mesh(center: Vec3, radius: f32) -> MeshData {
    let create_vertex = |position, color| MeshVertex {
        position,
        color,
        normal: Vec3::Y,
        surface: SurfaceKind::Unlit,
        ..default()
    };
    let rim_vertices = (0..SEGMENT_COUNT).map(|index| {
        let angle = TAU * f32::from(index) / f32::from(SEGMENT_COUNT);
        let direction = Quat::from_rotation_y(angle) * Vec3::X;
        create_vertex(center + direction * radius, BACKGROUND_COLOR)
    });
    let center_index = SEGMENT_COUNT;
    let triangles: Vec<_> = (0..SEGMENT_COUNT)
        .map(|index| [center_index, index, (index + 1) % SEGMENT_COUNT])
        .collect();
    let mut mesh = MeshData::default();
    mesh.add_triangles(rim_vertices.chain([create_vertex(center, CENTER_COLOR)]), &triangles);
    mesh
}
