//! Adds meshes as assets, and pairs them with the material of their layer.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::material::LayerMaterials;
use crate::{
    game::gpu_data::{MeshLayer, PreparedMesh},
    render_data::MeshData,
};

/// Creates the components that draw a mesh with the board's shader.
#[derive(SystemParam)]
pub struct MeshSpawner<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: Res<'w, LayerMaterials>,
}

impl MeshSpawner<'_> {
    /// Returns `None` if `mesh` is empty.
    pub fn create_bundle(
        &mut self,
        mesh: &MeshData,
        layer: MeshLayer,
    ) -> Option<impl Bundle + use<>> {
        PreparedMesh::from_mesh_data(mesh, layer).map(|prepared| self.upload_mesh(prepared))
    }

    pub(super) fn upload_mesh(&mut self, prepared: PreparedMesh) -> impl Bundle + use<> {
        (
            Mesh3d(self.meshes.add(prepared.mesh)),
            MeshMaterial3d(self.materials.get_handle(prepared.layer)),
            prepared.triangle_count,
        )
    }
}
