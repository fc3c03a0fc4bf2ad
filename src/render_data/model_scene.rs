//! The geometry and materials of an imported 3D model.

use std::{path::Path, sync::Arc};

use glam::{Affine3A, Vec2, Vec3};
use image::RgbaImage;

use super::{MeshData, MeshVertex, SurfaceKind, mesh::compute_triangle_normal};
use crate::{
    file_io::{FileError, decode_image},
    simulation::content::Rgba,
};

/// Larger textures are downscaled to this size.
const MAX_TEXTURE_SIDE_PIXELS: u32 = 2048;

#[derive(Clone, Debug, Default)]
pub struct ModelScene {
    pub parts: Vec<ScenePart>,
}

/// Triangles with one material. Each list of attributes is empty or as long as `positions`.
#[derive(Clone, Debug, Default)]
pub struct ScenePart {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub vertex_colors: Vec<Rgba>,
    pub triangles: Vec<[u32; 3]>,
    pub color: Rgba,
    pub texture: Option<EncodedTexture>,
    /// Whether the part uses alpha blending.
    pub is_transparent: bool,
}

/// An image file that is decoded only if the model is drawn. Clones share the bytes.
#[derive(Clone, Debug)]
pub struct EncodedTexture {
    pub name: Arc<Path>,
    pub bytes: Arc<[u8]>,
    pub sampler: Sampler,
    /// If set, a pixel is opaque if its alpha is at least this, and otherwise fully transparent.
    pub alpha_cutoff: Option<u8>,
}

/// The filtering of a texture, and its wrapping for UVs outside 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub wrap_u: WrapMode,
    pub wrap_v: WrapMode,
    pub mag_filter: FilterMode,
    pub min_filter: FilterMode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum WrapMode {
    #[default]
    Repeat,
    MirroredRepeat,
    ClampToEdge,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FilterMode {
    #[default]
    Linear,
    Nearest,
}

impl EncodedTexture {
    pub fn decode(&self) -> Result<RgbaImage, FileError> {
        let decoded = decode_image(&self.name, &self.bytes)?;
        let is_large = decoded.width().max(decoded.height()) > MAX_TEXTURE_SIDE_PIXELS;
        let mut image = if is_large {
            decoded.thumbnail(MAX_TEXTURE_SIDE_PIXELS, MAX_TEXTURE_SIDE_PIXELS)
        } else {
            decoded
        }
        .into_rgba8();
        if let Some(cutoff) = self.alpha_cutoff {
            for pixel in image.pixels_mut() {
                pixel[3] = if pixel[3] >= cutoff { u8::MAX } else { 0 };
            }
        }
        Ok(image)
    }
}

impl ScenePart {
    pub fn get_triangle_positions(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|index| self.positions[index as usize])
    }

    pub fn apply_transform(&mut self, transform: Affine3A) {
        let normal_matrix = transform.matrix3.inverse().transpose();
        for position in &mut self.positions {
            *position = transform.transform_point3(*position);
        }
        for normal in &mut self.normals {
            *normal = (normal_matrix * *normal).normalize_or(Vec3::Y);
        }
        // A reflection reverses the winding order.
        if transform.matrix3.determinant() < 0.0 {
            for triangle in &mut self.triangles {
                triangle.swap(1, 2);
            }
        }
    }

    /// Converts the part to a mesh, with flat shading if `normals` is empty.
    pub fn to_mesh(&self) -> MeshData {
        let create_vertex = |index: usize, normal| MeshVertex {
            position: self.positions[index],
            normal,
            uv: self.uvs.get(index).copied().unwrap_or_default(),
            color: self
                .vertex_colors
                .get(index)
                .map_or(self.color, |&tint| self.color.with_tint(tint)),
            surface: SurfaceKind::ImportedModel,
            ..MeshVertex::default()
        };
        if self.normals.is_empty() {
            let corners = self.triangles.iter().flat_map(|&triangle| {
                let normal = compute_triangle_normal(self.get_triangle_positions(triangle));
                triangle.map(|index| create_vertex(index as usize, normal))
            });
            return MeshData {
                vertices: corners.collect(),
                indices: (0..3 * self.triangles.len() as u32).collect(),
            };
        }
        let vertices =
            self.normals.iter().enumerate().map(|(index, &normal)| create_vertex(index, normal));
        MeshData { vertices: vertices.collect(), indices: self.triangles.as_flattened().to_vec() }
    }
}
