//! Engine-independent rendering data: meshes, picking, the orbit camera and map images.

mod baked_shadows;
mod bounds;
mod chunk;
mod distant_mesh;
mod faces;
pub mod highlight_mesh;
mod legend_image;
mod lod;
mod map_image;
mod map_view;
mod mesh;
mod model_meshes;
mod model_scene;
pub mod occlusion;
mod orbit;
pub mod overlay;
mod picking;
mod scenery;
mod smoothing;
mod tile_mesh;
mod water;

pub use bounds::MapBounds;
pub use chunk::{ChunkMeshes, MeshStyle};
pub use faces::{get_tile_center, get_tile_corner};
pub use legend_image::render_map_with_legends;
pub use lod::{ChunkId, DetailLevel, LodDistances};
pub use map_image::{MAP_IMAGE_MARGIN, render_thumbnail};
pub use map_view::{
    ColorLegend, LegendLabel, LegendText, LegendTitle, MapColoring, MapView, MapViewOptions,
    Quadrant, TileTint,
};
pub use mesh::{MeshData, MeshVertex, SurfaceKind};
pub use model_meshes::{ModelMeshes, add_cuboid};
pub use model_scene::{EncodedTexture, FilterMode, ModelScene, Sampler, ScenePart, WrapMode};
pub use orbit::OrbitCamera;
pub use picking::{PickRay, TileCenterIndex, TileHit};
pub use smoothing::ReliefMode;
