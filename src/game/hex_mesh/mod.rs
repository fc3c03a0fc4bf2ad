//! Draws the board as chunks of hexes, with one shader for everything on it.

mod battle_fog;
mod chunk_builder;
mod chunks;
mod fog_texture;
mod hidden_floors;
mod imported_model;
mod material;
mod mesh_spawner;
mod mesh_style;
mod occlusion_fade;
mod pipeline_key;
mod tint_texture;

use bevy::prelude::*;

pub use chunk_builder::BoardChunk;
pub use chunks::ChunksPending;
pub use fog_texture::{FogTexture, FogUploadSystems};
pub use hidden_floors::{HiddenFloors, MAX_HIDDEN_FLOORS};
pub use material::BoardMaterial;
pub use mesh_spawner::MeshSpawner;
pub use mesh_style::{ActiveMapView, ActiveMeshStyle, BakedSunDirection};
pub use occlusion_fade::{FadedOccluders, MAX_CUTOUTS, MAX_FADED_TILES, OcclusionSystems};
pub use tint_texture::TintTexture;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        mesh_style::plugin,
        material::plugin,
        chunks::plugin,
        imported_model::plugin,
        fog_texture::plugin,
        battle_fog::plugin,
        hidden_floors::plugin,
        occlusion_fade::plugin,
        tint_texture::plugin,
    ));
}
