//! Spawns the board's imported model, which is drawn with the board's shader.

use bevy::{ecs::system::SystemParam, light::NotShadowCaster, prelude::*};

use super::material::{BoardMaterial, LayerMaterials};
use crate::game::{
    gpu_data::{MeshLayer, ModelBatch},
    map_generation::{BoardOrigin, PendingModel},
    screens::BoardState,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(BoardState::Open), replace_imported_model);
}

/// Has no `DespawnOnExit`, because the model persists when the editor reopens its draft.
#[derive(Component)]
struct ImportedModelMesh;

fn replace_imported_model(
    origin: Res<BoardOrigin>,
    old_meshes: Query<Entity, With<ImportedModelMesh>>,
    mut pending_model: ResMut<PendingModel>,
    mut assets: ModelAssets,
    mut commands: Commands,
) {
    let model = pending_model.0.take();
    if origin.is_draft && model.is_none() {
        return;
    }
    for entity in &old_meshes {
        commands.entity(entity).despawn();
    }
    let Some(model) = model else { return };
    for batch in model.batches {
        let is_transparent = batch.mesh.layer == MeshLayer::Water;
        if let Some(bundle) = assets.upload_batch(batch) {
            commands
                .spawn((ImportedModelMesh, bundle))
                .insert_if(NotShadowCaster, || is_transparent);
        }
    }
}

#[derive(SystemParam)]
struct ModelAssets<'w> {
    layer_materials: Res<'w, LayerMaterials>,
    materials: ResMut<'w, Assets<BoardMaterial>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
}

impl ModelAssets<'_> {
    /// Returns the components that draw `batch`, with a copy of its layer's material.
    fn upload_batch(&mut self, batch: ModelBatch) -> Option<impl Bundle + use<>> {
        let layer_handle = self.layer_materials.get_handle(batch.mesh.layer);
        let layer_material = self.materials.get(&layer_handle)?.clone();
        let texture = batch.texture.map(|image| self.images.add(image));
        Some((
            Mesh3d(self.meshes.add(batch.mesh.mesh)),
            MeshMaterial3d(self.materials.add(layer_material.into_model_material(texture))),
            batch.mesh.triangle_count,
        ))
    }
}
