//! The subset of the glTF 2.0 JSON schema that affects a map. Other properties are skipped.

use std::collections::BTreeMap;

use derive_more::Display;
use serde::{Deserialize, de::IgnoredAny};

/// An index, a count or a constant. The specification also allows spellings such as `3.0`.
#[derive(Clone, Copy, Debug, Default, Display, Deserialize, PartialEq, Eq)]
#[serde(try_from = "f64")]
pub(super) struct Integer(pub usize);

impl TryFrom<f64> for Integer {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        match number >= 0.0 && number.fract() == 0.0 {
            true => Ok(Self(number as usize)),
            false => Err(format!("expected a non-negative integer, found {number}")),
        }
    }
}

/// Accessor indices by semantic, such as `POSITION`.
pub(super) type Attributes = BTreeMap<String, Integer>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct GltfDocument {
    pub asset: GltfAsset,
    pub extensions_used: Vec<String>,
    pub extensions_required: Vec<String>,
    pub scene: Option<Integer>,
    pub scenes: Vec<GltfScene>,
    pub nodes: Vec<GltfNode>,
    pub meshes: Vec<GltfMesh>,
    pub skins: Vec<GltfSkin>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<BufferView>,
    pub buffers: Vec<GltfBuffer>,
    pub materials: Vec<GltfMaterial>,
    pub textures: Vec<GltfTexture>,
    pub images: Vec<GltfImage>,
    pub samplers: Vec<GltfSampler>,
    pub animations: Vec<IgnoredAny>,
}

/// The part of a document that every glTF version shares.
#[derive(Deserialize)]
pub(super) struct GltfHeader {
    pub asset: GltfAsset,
}

#[derive(Default, Deserialize)]
pub(super) struct GltfAsset {
    pub version: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct GltfScene {
    pub name: Option<String>,
    pub nodes: Vec<Integer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct GltfNode {
    pub name: Option<String>,
    pub children: Vec<Integer>,
    pub mesh: Option<Integer>,
    pub skin: Option<Integer>,
    pub matrix: Option<[f32; 16]>,
    pub translation: Option<[f32; 3]>,
    pub rotation: Option<[f32; 4]>,
    pub scale: Option<[f32; 3]>,
    pub weights: Option<Vec<f32>>,
    pub extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
pub(super) struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
    #[serde(rename = "KHR_node_visibility")]
    pub visibility: Option<NodeVisibility>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Instancing {
    pub attributes: Attributes,
}

#[derive(Deserialize)]
pub(super) struct NodeVisibility {
    pub visible: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct GltfMesh {
    pub name: Option<String>,
    pub primitives: Vec<GltfPrimitive>,
    pub weights: Vec<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct GltfPrimitive {
    pub attributes: Attributes,
    pub indices: Option<Integer>,
    pub material: Option<Integer>,
    pub mode: Topology,
    pub targets: Vec<Attributes>,
    pub extensions: BTreeMap<String, IgnoredAny>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq)]
#[serde(try_from = "Integer")]
pub(super) enum Topology {
    PointsOrLines,
    #[default]
    Triangles,
    TriangleStrip,
    TriangleFan,
}

impl TryFrom<Integer> for Topology {
    type Error = String;

    fn try_from(Integer(mode): Integer) -> Result<Self, String> {
        match mode {
            0..=3 => Ok(Self::PointsOrLines),
            4 => Ok(Self::Triangles),
            5 => Ok(Self::TriangleStrip),
            6 => Ok(Self::TriangleFan),
            _ => Err(format!("{mode} is not a primitive mode")),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct GltfSkin {
    pub joints: Vec<Integer>,
    pub inverse_bind_matrices: Option<Integer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    pub buffer_view: Option<Integer>,
    #[serde(default)]
    pub byte_offset: Integer,
    pub component_type: Integer,
    #[serde(default)]
    pub normalized: bool,
    pub count: Integer,
    #[serde(rename = "type")]
    pub element_type: String,
    pub sparse: Option<Sparse>,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub count: Integer,
    pub indices: SparseArray,
    pub values: SparseArray,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseArray {
    pub buffer_view: Integer,
    #[serde(default)]
    pub byte_offset: Integer,
    /// Only indices have one.
    #[serde(default)]
    pub component_type: Integer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BufferView {
    pub buffer: Integer,
    #[serde(default)]
    pub byte_offset: Integer,
    pub byte_length: Integer,
    /// 0 if the elements are tightly packed.
    #[serde(default)]
    pub byte_stride: Integer,
}

#[derive(Deserialize)]
pub(super) struct GltfBuffer {
    pub uri: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct GltfMaterial {
    pub name: Option<String>,
    pub pbr_metallic_roughness: BaseColor,
    pub alpha_mode: GltfAlphaMode,
    pub alpha_cutoff: Option<f32>,
    pub extensions: MaterialExtensions,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum GltfAlphaMode {
    Mask,
    Blend,
    #[default]
    #[serde(other)]
    Opaque,
}

#[derive(Default, Deserialize)]
pub(super) struct MaterialExtensions {
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    pub specular_glossiness: Option<BaseColor>,
}

#[derive(Default, Deserialize)]
pub(super) struct BaseColor {
    #[serde(rename = "baseColorFactor", alias = "diffuseFactor")]
    pub factor: Option<Vec<f32>>,
    #[serde(rename = "baseColorTexture", alias = "diffuseTexture")]
    pub texture: Option<TextureInfo>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TextureInfo {
    pub index: Integer,
    #[serde(default)]
    pub tex_coord: Integer,
    #[serde(default)]
    pub extensions: TextureInfoExtensions,
}

#[derive(Default, Deserialize)]
pub(super) struct TextureInfoExtensions {
    #[serde(rename = "KHR_texture_transform")]
    pub transform: Option<TextureTransform>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TextureTransform {
    pub offset: [f32; 2],
    pub rotation: f32,
    pub scale: Option<[f32; 2]>,
    pub tex_coord: Option<Integer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct GltfTexture {
    pub source: Option<Integer>,
    pub sampler: Option<Integer>,
    pub extensions: BTreeMap<String, TextureSource>,
}

/// What `EXT_texture_webp`, `KHR_texture_basisu` and similar extensions have in common.
#[derive(Deserialize)]
pub(super) struct TextureSource {
    pub source: Option<Integer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GltfImage {
    pub name: Option<String>,
    pub uri: Option<String>,
    pub buffer_view: Option<Integer>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct GltfSampler {
    pub mag_filter: Integer,
    pub min_filter: Integer,
    pub wrap_s: Integer,
    pub wrap_t: Integer,
}
