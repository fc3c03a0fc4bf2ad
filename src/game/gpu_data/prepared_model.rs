//! Merges the parts of an imported model into batches, and decodes their textures.

use std::sync::Arc;

use bevy::{
    image::{ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
};
use rustc_hash::FxHashMap;

use super::{mesh_layer::MeshLayer, prepared_mesh::PreparedMesh, texture::create_color_texture};
use crate::{
    render_data::{EncodedTexture, FilterMode, MeshData, ModelScene, Sampler, WrapMode},
    simulation::lint::MapWarning,
};

/// Limits memory use: a decoded texture can take 16 MB, however small its file is.
const MAX_MODEL_TEXTURES: usize = 128;

/// An imported model whose meshes and textures are ready to be added as assets.
pub struct PreparedModel {
    pub batches: Vec<ModelBatch>,
    /// The height of the lowest vertex, in world units.
    pub min_y: f32,
}

/// All parts of a model that share a material, and so need only one draw call.
pub struct ModelBatch {
    pub mesh: PreparedMesh,
    pub texture: Option<Image>,
}

/// A [`ModelBatch`] before its conversion to Bevy's types.
struct MergedParts<'a> {
    mesh: MeshData,
    texture: Option<&'a EncodedTexture>,
    layer: MeshLayer,
}

impl PreparedModel {
    /// Appends to `warnings` if a texture is skipped.
    pub fn new(scene: &ModelScene, warnings: &mut Vec<MapWarning>) -> Self {
        let groups = merge_parts_by_material(scene);
        let min_y = groups
            .iter()
            .flat_map(|group| group.mesh.iter_triangles().flatten())
            .map(|vertex| vertex.position.y)
            .fold(f32::MAX, f32::min);
        if groups.len() > MAX_MODEL_TEXTURES {
            let message = format!("only {MAX_MODEL_TEXTURES} textures are drawn");
            warnings.push(MapWarning::without_coord(message));
        }

        let mut batches = Vec::new();
        for (index, group) in groups.into_iter().enumerate() {
            let texture = group
                .texture
                .filter(|_| index < MAX_MODEL_TEXTURES)
                .and_then(|texture| decode_texture(texture, warnings));
            if let Some(mesh) = PreparedMesh::from_mesh_data(&group.mesh, group.layer) {
                batches.push(ModelBatch { mesh, texture });
            }
        }
        Self { batches, min_y }
    }
}

fn merge_parts_by_material(scene: &ModelScene) -> Vec<MergedParts<'_>> {
    let mut groups = FxHashMap::default();
    for part in &scene.parts {
        let texture = part.texture.as_ref();
        let texture_key = texture
            .map(|texture| (Arc::as_ptr(&texture.bytes), texture.sampler, texture.alpha_cutoff));
        let layer = if part.is_transparent { MeshLayer::Water } else { MeshLayer::Scenery };
        let group = groups
            .entry((texture_key, part.is_transparent))
            .or_insert_with(|| MergedParts { mesh: MeshData::default(), texture, layer });
        group.mesh.append(part.to_mesh());
    }
    groups.into_values().collect()
}

/// Returns `None`, and appends to `warnings`, if `texture` is invalid.
fn decode_texture(texture: &EncodedTexture, warnings: &mut Vec<MapWarning>) -> Option<Image> {
    match texture.decode() {
        Ok(image) => {
            let sampler = convert_sampler(texture.sampler);
            Some(Image { sampler, ..create_color_texture(&image) })
        }
        Err(error) => {
            warnings.push(MapWarning::without_coord(format!("a texture in {error}")));
            None
        }
    }
}

fn convert_sampler(sampler: Sampler) -> ImageSampler {
    let convert_wrap_mode = |mode| match mode {
        WrapMode::Repeat => ImageAddressMode::Repeat,
        WrapMode::MirroredRepeat => ImageAddressMode::MirrorRepeat,
        WrapMode::ClampToEdge => ImageAddressMode::ClampToEdge,
    };
    let convert_filter_mode = |mode| match mode {
        FilterMode::Linear => ImageFilterMode::Linear,
        FilterMode::Nearest => ImageFilterMode::Nearest,
    };
    ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: convert_wrap_mode(sampler.wrap_u),
        address_mode_v: convert_wrap_mode(sampler.wrap_v),
        mag_filter: convert_filter_mode(sampler.mag_filter),
        min_filter: convert_filter_mode(sampler.min_filter),
        ..ImageSamplerDescriptor::linear()
    })
}
