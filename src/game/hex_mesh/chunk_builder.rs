//! Builds the meshes of one chunk off the main thread.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::mesh_style::ActiveMeshStyle;
use crate::{
    game::{
        displayed_map::DisplayedMap,
        gpu_data::{MeshLayer, PreparedMesh},
        map_generation::Board,
        runtime::BackgroundTask,
    },
    render_data::{ChunkId, ChunkMeshes, DetailLevel, MeshStyle, MeshVertex, SurfaceKind},
    simulation::map::TileId,
};

/// A square of hexes at one level of detail. Its meshes are its children.
#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
#[require(Transform, Visibility)]
pub struct BoardChunk(pub ChunkId, pub DetailLevel);

impl BoardChunk {
    pub(super) fn overlaps(self, other: Self) -> bool {
        self.0.overlaps(other.0)
    }
}

/// Present on a [`BoardChunk`] while its meshes are being built.
#[derive(Component, Deref, DerefMut)]
pub(super) struct ChunkBuildTask(BackgroundTask<BuiltChunk>);

pub(super) struct BuiltChunk {
    pub tile_centers: Vec<(Vec3, TileId)>,
    pub meshes: Vec<PreparedMesh>,
}

#[derive(SystemParam)]
pub(super) struct ChunkBuilder<'w> {
    board: Res<'w, Board>,
    map: Res<'w, DisplayedMap>,
    style: Res<'w, ActiveMeshStyle>,
}

impl ChunkBuilder<'_> {
    pub fn spawn_task(&self, BoardChunk(id, detail): BoardChunk) -> ChunkBuildTask {
        let map = Arc::clone(&self.map);
        let has_model = self.board.has_model();
        let is_model_missing = self.board.scenery.is_some() && !has_model;
        let style = MeshStyle { draws_solids: is_model_missing, ..MeshStyle::clone(&self.style) };
        ChunkBuildTask(BackgroundTask::spawn(move || {
            BuiltChunk::from_meshes(match detail {
                DetailLevel::Distant if has_model => ChunkMeshes::default(),
                _ if has_model => ChunkMeshes::build_for_imported_model(&map, &style, id),
                _ => ChunkMeshes::build_with_detail(&map, &style, id, detail),
            })
        }))
    }
}

impl BuiltChunk {
    fn from_meshes(chunk: ChunkMeshes) -> Self {
        let terrain_meshes =
            [MeshLayer::Tops, MeshLayer::UntexturedTops, MeshLayer::Sides].map(|layer| {
                let is_in_layer = |vertex: &MeshVertex| get_terrain_layer(vertex) == layer;
                (chunk.terrain_mesh.filter_triangles(is_in_layer), layer)
            });
        let other_meshes = [
            (chunk.scenery, MeshLayer::Scenery),
            (chunk.water, MeshLayer::Water),
            (chunk.distant_mesh, MeshLayer::Distant),
        ];
        let meshes = terrain_meshes
            .iter()
            .chain(&other_meshes)
            .filter_map(|(mesh, layer)| PreparedMesh::from_mesh_data(mesh, *layer))
            .collect();
        Self { tile_centers: chunk.tile_centers, meshes }
    }
}

fn get_terrain_layer(vertex: &MeshVertex) -> MeshLayer {
    match vertex.surface {
        SurfaceKind::Top if vertex.uv == Vec2::ZERO => MeshLayer::UntexturedTops,
        SurfaceKind::Top => MeshLayer::Tops,
        _ => MeshLayer::Sides,
    }
}
