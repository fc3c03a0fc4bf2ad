//! Vertex and index buffers for the board's shader.

use glam::{Vec2, Vec3};

use crate::simulation::{content::Rgba, map::TileId};

/// Selects how the shader draws a face. The values must match those in `board.wesl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurfaceKind {
    /// Lit, with the vertex color.
    #[default]
    Plain = 0,
    /// Lit, with the atlas texture. `surface_coord` is 0 at the hex's center and 1 at its edges.
    Top = 1,
    /// Lit, with strata and height lines. `surface_coord` is the distance below the top.
    Side = 2,
    /// `surface_coord` is 1 at the shore.
    Water = 3,
    /// Part of an imported model, with its texture.
    ImportedModel = 4,
    Unlit = 5,
    /// Unlit, in diagonal stripes.
    Hatched = 6,
    /// Lit, with a minimum brightness that keeps the team color recognizable.
    UnitModel = 7,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MeshVertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Zero on a top that is drawn without its texture.
    pub uv: Vec2,
    pub color: Rgba,
    /// On a side, the color of height lines. On a top or water, alpha is the baked shadow.
    pub line_color: Rgba,
    /// On a side, the color of the band along its upper edge.
    pub top_edge_color: Rgba,
    pub surface: SurfaceKind,
    pub surface_coord: f32,
    /// The number of floors above the vertex's tile. Selects the layer of the map view's tints.
    pub floors_above: u8,
    /// For floors and scenery, the tile with which the vertex fades out when it is an occluder.
    pub owner_tile: Option<TileId>,
}

/// An indexed triangle list. Front faces are counterclockwise.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshData {
    pub vertices: Vec<MeshVertex>,
    pub indices: Vec<u32>,
}

impl MeshData {
    /// Reserves capacity for a top and two sides for each of `tile_count` tiles.
    pub(super) fn with_tile_capacity(tile_count: usize) -> Self {
        Self {
            vertices: Vec::with_capacity(16 * tile_count),
            indices: Vec::with_capacity(32 * tile_count),
        }
    }

    /// Appends `vertices` and `triangles`, whose indices are relative to `vertices`.
    #[inline(always)]
    pub fn add_triangles(
        &mut self,
        vertices: impl IntoIterator<Item = MeshVertex>,
        triangles: &[[u8; 3]],
    ) {
        let first_vertex = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.indices
            .extend(triangles.as_flattened().iter().map(|&index| first_vertex + u32::from(index)));
    }

    /// Appends a planar convex polygon as a triangle fan.
    pub fn add_polygon(&mut self, corners: &[Vec3], color: Rgba, surface: SurfaceKind) {
        let &[a, b, c, ..] = corners else { return };
        let first_vertex = self.vertices.len() as u32;
        let normal = compute_triangle_normal([a, b, c]);
        let template = MeshVertex { normal, color, surface, ..MeshVertex::default() };
        self.vertices.extend(corners.iter().map(|&position| MeshVertex { position, ..template }));
        let fan = (2..corners.len() as u32).flat_map(|last| [0, last - 1, last]);
        self.indices.extend(fan.map(|index| first_vertex + index));
    }

    pub fn append(&mut self, other: Self) {
        let first_vertex = self.vertices.len() as u32;
        self.vertices.extend(other.vertices);
        self.indices.extend(other.indices.into_iter().map(|index| first_vertex + index));
    }

    /// Calls `update` on every vertex from index `first_vertex` onward.
    pub fn update_vertices_from(
        &mut self,
        first_vertex: usize,
        update: impl FnMut(&mut MeshVertex),
    ) {
        self.vertices[first_vertex..].iter_mut().for_each(update);
    }

    /// Returns a copy with only the triangles whose first vertex satisfies `predicate`.
    pub fn filter_triangles(&self, predicate: impl Fn(&MeshVertex) -> bool) -> Self {
        let mut filtered = Self::default();
        let mut new_indices = vec![None; self.vertices.len()];
        let triangles = self
            .indices
            .chunks(3)
            .filter(|triangle| predicate(&self.vertices[triangle[0] as usize]));
        for &index in triangles.flatten() {
            let new_index = new_indices[index as usize].get_or_insert_with(|| {
                filtered.vertices.push(self.vertices[index as usize]);
                filtered.vertices.len() as u32 - 1
            });
            filtered.indices.push(*new_index);
        }
        filtered
    }

    pub fn iter_triangles(&self) -> impl Iterator<Item = [&MeshVertex; 3]> {
        let (triangles, _) = self.indices.as_chunks::<3>();
        triangles.iter().map(|triangle| triangle.map(|index| &self.vertices[index as usize]))
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }
}

pub(super) fn compute_triangle_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or(Vec3::Y)
}

/// Combines the `(x, z)` position `point` with the height `y`.
pub(super) fn to_world_position(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}
