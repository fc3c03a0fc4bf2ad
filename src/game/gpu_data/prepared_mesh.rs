//! Converts `MeshData` to Bevy meshes with the vertex layout of `board.wesl`.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, MeshVertexAttribute, PrimitiveTopology, VertexAttributeValues, VertexFormat},
    prelude::*,
};

use super::mesh_layer::MeshLayer;
use crate::{
    render_data::{MeshData, MeshVertex},
    simulation::{content::Rgba, map::TileId},
};

const ATTRIBUTE_COLOR: MeshVertexAttribute =
    MeshVertexAttribute::new("Color", 7_100, VertexFormat::Unorm8x4);
const ATTRIBUTE_LINE_COLOR: MeshVertexAttribute =
    MeshVertexAttribute::new("LineColor", 7_101, VertexFormat::Unorm8x4);
/// `top_edge_color`, with `floors_above` in the alpha channel.
const ATTRIBUTE_TOP_EDGE_COLOR: MeshVertexAttribute =
    MeshVertexAttribute::new("TopEdgeColor", 7_102, VertexFormat::Unorm8x4);
/// `uv`, `surface_coord` and `surface`.
const ATTRIBUTE_SURFACE_DATA: MeshVertexAttribute =
    MeshVertexAttribute::new("SurfaceData", 7_103, VertexFormat::Float32x4);
/// The result of [`encode_owner_tile`], or 0 for a vertex without an `owner_tile`.
const ATTRIBUTE_OWNER_TILE: MeshVertexAttribute =
    MeshVertexAttribute::new("OwnerTile", 7_104, VertexFormat::Uint32);

/// In the order of their locations in `board.wesl`.
pub const VERTEX_ATTRIBUTES: [MeshVertexAttribute; 7] = [
    Mesh::ATTRIBUTE_POSITION,
    Mesh::ATTRIBUTE_NORMAL,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_LINE_COLOR,
    ATTRIBUTE_TOP_EDGE_COLOR,
    ATTRIBUTE_SURFACE_DATA,
    ATTRIBUTE_OWNER_TILE,
];

/// A Bevy mesh that is not yet an asset, and so can be created on any thread.
pub struct PreparedMesh {
    pub mesh: Mesh,
    pub triangle_count: TriangleCount,
    pub layer: MeshLayer,
}

impl PreparedMesh {
    /// Returns `None` if `data` is empty.
    pub fn from_mesh_data(data: &MeshData, layer: MeshLayer) -> Option<Self> {
        (!data.is_empty()).then(|| Self {
            mesh: convert_mesh(data),
            triangle_count: TriangleCount(data.indices.len() / 3),
            layer,
        })
    }
}

/// The number of triangles in an entity's mesh.
#[derive(Component, Deref)]
pub struct TriangleCount(usize);

/// Returns the shader's id for `tile`. It is never 0, which stands for no tile.
pub fn encode_owner_tile(tile: TileId) -> u32 {
    tile.index() as u32 + 1
}

fn convert_mesh(data: &MeshData) -> Mesh {
    let positions = map_vertices(data, |vertex| vertex.position);
    let normals = map_vertices(data, |vertex| vertex.normal);
    let colors = collect_colors(data, |vertex| vertex.color);
    let line_colors = collect_colors(data, |vertex| vertex.line_color);
    let top_edge_colors = collect_colors(data, |vertex| {
        let [red, green, blue, _] = vertex.top_edge_color.0;
        Rgba([red, green, blue, vertex.floors_above])
    });
    let surface_data = map_vertices(data, |vertex| {
        [vertex.uv.x, vertex.uv.y, vertex.surface_coord, f32::from(vertex.surface as u8)]
    });
    let owner_tiles = map_vertices(data, |vertex| vertex.owner_tile.map_or(0, encode_owner_tile));

    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(ATTRIBUTE_COLOR, colors)
        .with_inserted_attribute(ATTRIBUTE_LINE_COLOR, line_colors)
        .with_inserted_attribute(ATTRIBUTE_TOP_EDGE_COLOR, top_edge_colors)
        .with_inserted_attribute(ATTRIBUTE_SURFACE_DATA, surface_data)
        .with_inserted_attribute(ATTRIBUTE_OWNER_TILE, owner_tiles)
        .with_inserted_indices(Indices::U32(data.indices.clone()))
}

fn map_vertices<T>(data: &MeshData, get_value: impl Fn(&MeshVertex) -> T) -> Vec<T> {
    data.vertices.iter().map(get_value).collect()
}

fn collect_colors(data: &MeshData, get_color: fn(&MeshVertex) -> Rgba) -> VertexAttributeValues {
    VertexAttributeValues::Unorm8x4(map_vertices(data, |vertex| get_color(vertex).0))
}
