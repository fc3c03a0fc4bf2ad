//! Converts meshes, textures and imported models to Bevy's types, on any thread.

mod mesh_layer;
mod prepared_mesh;
mod prepared_model;
mod texture;

pub use mesh_layer::MeshLayer;
pub use prepared_mesh::{PreparedMesh, TriangleCount, VERTEX_ATTRIBUTES, encode_owner_tile};
pub use prepared_model::{ModelBatch, PreparedModel};
pub use texture::{create_color_texture, create_data_texture};
