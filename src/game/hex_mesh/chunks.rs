//! Spawns the chunks around the camera, replaces them when their level of detail changes, and
//! rebuilds them when the map or the mesh style changes.

use bevy::{ecs::system::SystemParam, light::NotShadowCaster, prelude::*};
use rustc_hash::FxHashSet;

use super::{
    chunk_builder::{BoardChunk, ChunkBuildTask, ChunkBuilder},
    mesh_spawner::MeshSpawner,
    mesh_style::{ActiveMeshStyle, MeshStyleSystems},
    tint_texture::TintTexture,
};
use crate::{
    game::{
        camera::CameraRig,
        displayed_map::{BuiltTileCenters, ChunksInvalidated, DisplayedMap, MapSyncSystems},
        gpu_data::MeshLayer,
        runtime::schedule_redraws,
        screens::{BoardState, GameSystems},
        settings::ActiveGraphicsPreset,
    },
    launch::GraphicsPreset,
    render_data::{DetailLevel, LodDistances},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ChunksPending>();
    app.add_systems(
        Update,
        (
            rebuild_detailed_chunks.run_if(resource_exists_and_changed::<ActiveMeshStyle>),
            rebuild_stale_chunks,
            spawn_built_meshes,
            stream_chunks,
            schedule_redraws.run_if(|pending: Res<ChunksPending>| pending.0),
        )
            .chain()
            .after(MapSyncSystems)
            .after(MeshStyleSystems)
            .in_set(GameSystems::Presentation),
    );
}

/// Chosen for a software renderer, whose budget is about 40,000 triangles.
const LOW_PRESET_LOD: LodDistances =
    LodDistances { full_distance: 36.0, simplified_distance: 84.0, subdivision_factor: 2.5 };
const HIGH_PRESET_LOD: LodDistances =
    LodDistances { full_distance: 100.0, simplified_distance: 220.0, subdivision_factor: 6.0 };
const MAX_CONCURRENT_BUILDS: usize = 24;

/// Whether a required chunk or the tint texture is still being built.
#[derive(Resource, Default, Deref)]
pub struct ChunksPending(bool);

/// Marks a chunk that must be rebuilt after its current [`ChunkBuildTask`] has finished.
#[derive(Component)]
struct StaleChunk;

/// Distinguishes a chunk's own meshes from its other children, such as the debug overlay.
#[derive(Component)]
struct ChunkMeshPart;

/// Distant chunks depend on neither the sun direction nor the relief mode.
fn rebuild_detailed_chunks(
    builder: ChunkBuilder,
    chunks: Query<(Entity, &BoardChunk)>,
    mut commands: Commands,
) {
    for (entity, &chunk) in &chunks {
        let BoardChunk(_, detail) = chunk;
        if detail != DetailLevel::Distant {
            commands.entity(entity).insert(builder.spawn_task(chunk));
        }
    }
}

/// A running build is not canceled; otherwise none would finish during a long brush stroke.
fn rebuild_stale_chunks(
    builder: ChunkBuilder,
    mut invalidations: MessageReader<ChunksInvalidated>,
    chunks: Query<(Entity, &BoardChunk, Has<ChunkBuildTask>, Has<StaleChunk>)>,
    mut commands: Commands,
) {
    let invalid_ids: Vec<_> = invalidations.read().flat_map(|ids| ids.iter().copied()).collect();
    for (entity, &chunk, is_building, is_stale) in &chunks {
        if !is_stale && !invalid_ids.iter().any(|id| id.overlaps(chunk.0)) {
            continue;
        }
        if is_building {
            commands.entity(entity).insert(StaleChunk);
        } else {
            commands.entity(entity).remove::<StaleChunk>().insert(builder.spawn_task(chunk));
        }
    }
}

/// Replaces the meshes of each chunk whose build has finished.
fn spawn_built_meshes(
    mut chunks: Query<(Entity, &mut ChunkBuildTask, Option<&Children>)>,
    mesh_parts: Query<Entity, With<ChunkMeshPart>>,
    mut tile_centers: ResMut<BuiltTileCenters>,
    mut spawner: MeshSpawner,
    mut commands: Commands,
) {
    for (entity, mut task, children) in &mut chunks {
        let Some(built_chunk) = task.take_result() else { continue };
        commands.entity(entity).remove::<ChunkBuildTask>();
        tile_centers.insert_centers(&built_chunk.tile_centers);
        if let Some(children) = children {
            for old_part in mesh_parts.iter_many(children).matched() {
                commands.entity(old_part).despawn();
            }
        }
        for mesh in built_chunk.meshes {
            let is_flat = matches!(mesh.layer, MeshLayer::Water | MeshLayer::Distant);
            commands
                .spawn((ChunkMeshPart, spawner.upload_mesh(mesh), ChildOf(entity)))
                .insert_if(NotShadowCaster, || is_flat);
        }
    }
}

/// Spawns the required chunks, nearest first, and despawns the others. To avoid holes and overlaps,
/// an obsolete chunk is retained, and its replacements are hidden, until all of them are built.
fn stream_chunks(
    builder: ChunkBuilder,
    selector: ChunkSelector,
    tints: Res<TintTexture>,
    mut chunks: Query<(Entity, &BoardChunk, &mut Visibility, Has<ChunkBuildTask>)>,
    mut pending: ResMut<ChunksPending>,
    mut commands: Commands,
) {
    let required = selector.select_required_chunks();
    let spawned: FxHashSet<_> = chunks.iter().map(|(_, &chunk, ..)| chunk).collect();
    let mut missing: Vec<_> = required.difference(&spawned).copied().collect();
    let building: Vec<_> = chunks
        .iter()
        .filter(|&(_, chunk, _, is_building)| is_building && required.contains(chunk))
        .map(|(_, &chunk, ..)| chunk)
        .collect();

    let mut retained = Vec::new();
    for (entity, &chunk, visibility, _) in &chunks {
        if required.contains(&chunk) {
            continue;
        }
        let awaits_replacement = missing.iter().chain(&building).any(|other| other.overlaps(chunk));
        if *visibility != Visibility::Hidden && awaits_replacement {
            retained.push(chunk);
        } else {
            commands.entity(entity).despawn();
        }
    }

    for (_, &chunk, mut visibility, is_building) in &mut chunks {
        if *visibility == Visibility::Hidden
            && !is_building
            && tints.is_uploaded()
            && !retained.iter().any(|other| other.overlaps(chunk))
        {
            *visibility = Visibility::Inherited;
        }
    }

    pending.0 = !building.is_empty() || !missing.is_empty() || tints.is_pending();
    selector.sort_by_distance(&mut missing);
    let free_build_slots = MAX_CONCURRENT_BUILDS.saturating_sub(building.len());
    for chunk in missing.into_iter().take(free_build_slots) {
        commands.spawn((
            chunk,
            builder.spawn_task(chunk),
            Visibility::Hidden,
            DespawnOnExit(BoardState::Open),
        ));
    }
}

/// Decides which chunks the camera's target position requires.
#[derive(SystemParam)]
struct ChunkSelector<'w> {
    map: Res<'w, DisplayedMap>,
    rig: Res<'w, CameraRig>,
    preset: Res<'w, ActiveGraphicsPreset>,
}

impl ChunkSelector<'_> {
    fn select_required_chunks(&self) -> FxHashSet<BoardChunk> {
        let lod_distances = match self.preset.0 {
            GraphicsPreset::Low => LOW_PRESET_LOD,
            GraphicsPreset::High => HIGH_PRESET_LOD,
        };
        let selected = lod_distances.select_chunks(self.map.size(), self.rig.target);
        selected.into_iter().map(|(id, detail)| BoardChunk(id, detail)).collect()
    }

    fn sort_by_distance(&self, chunks: &mut [BoardChunk]) {
        let focus = self.rig.target.focus.xz();
        chunks.sort_by(|BoardChunk(left, _), BoardChunk(right, _)| {
            left.distance_to(focus).total_cmp(&right.distance_to(focus))
        });
    }
}
