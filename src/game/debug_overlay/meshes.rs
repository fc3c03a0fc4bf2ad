//! Attaches an overlay mesh to each chunk while the overlay is enabled.

use bevy::{light::NotShadowCaster, prelude::*};

use super::{DebugOverlay, is_overlay_enabled};
use crate::{
    game::{
        displayed_map::{ChunksInvalidated, DisplayedMap},
        gpu_data::MeshLayer,
        hex_mesh::{BoardChunk, MeshSpawner},
        screens::GameSystems,
    },
    render_data::{DetailLevel, overlay::build_overlay_mesh},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            despawn_overlay_meshes.run_if(resource_changed::<DebugOverlay>),
            invalidate_overlay_meshes,
            spawn_overlay_meshes.run_if(is_overlay_enabled),
        )
            .chain()
            .in_set(GameSystems::Presentation),
    );
}

/// The meshes are built on the main thread, so this bounds the frame time.
const MAX_CHUNKS_PER_FRAME: usize = 4;

/// A child of a `BoardChunk`.
#[derive(Component)]
struct DebugOverlayMesh;

/// Marks a chunk whose overlay mesh matches the map.
#[derive(Component)]
struct OverlayUpToDate;

fn despawn_overlay_meshes(
    meshes: Query<Entity, With<DebugOverlayMesh>>,
    chunks: Query<Entity, With<OverlayUpToDate>>,
    mut commands: Commands,
) {
    for mesh in &meshes {
        commands.entity(mesh).try_despawn();
    }
    for chunk in &chunks {
        commands.entity(chunk).try_remove::<OverlayUpToDate>();
    }
}

/// The stale mesh of a chunk stays visible until its replacement is built.
fn invalidate_overlay_meshes(
    mut invalidations: MessageReader<ChunksInvalidated>,
    chunks: Query<(Entity, &BoardChunk), With<OverlayUpToDate>>,
    mut commands: Commands,
) {
    for chunk_ids in invalidations.read() {
        for (chunk, BoardChunk(chunk_id, _)) in &chunks {
            if chunk_ids.contains(chunk_id) {
                commands.entity(chunk).try_remove::<OverlayUpToDate>();
            }
        }
    }
}

fn spawn_overlay_meshes(
    map: Res<DisplayedMap>,
    overlay: Res<DebugOverlay>,
    chunks: Query<(Entity, &BoardChunk), Without<OverlayUpToDate>>,
    meshes: Query<(Entity, &ChildOf), With<DebugOverlayMesh>>,
    mut spawner: MeshSpawner,
    mut commands: Commands,
) {
    let stale_chunks = chunks
        .iter()
        .filter(|(_, BoardChunk(_, detail_level))| *detail_level != DetailLevel::Distant);
    for (chunk, &BoardChunk(chunk_id, _)) in stale_chunks.take(MAX_CHUNKS_PER_FRAME) {
        commands.entity(chunk).insert(OverlayUpToDate);
        for (stale_mesh, child_of) in &meshes {
            if child_of.parent() == chunk {
                commands.entity(stale_mesh).try_despawn();
            }
        }
        let mesh = build_overlay_mesh(overlay.create_nav_graph(&map), chunk_id);
        if let Some(bundle) = spawner.create_bundle(&mesh, MeshLayer::DebugOverlay) {
            commands.entity(chunk).with_child((DebugOverlayMesh, NotShadowCaster, bundle));
        }
    }
}
