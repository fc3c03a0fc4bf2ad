//! Selects the variant of `board.wesl` that a material is compiled with.

use crate::game::gpu_data::MeshLayer;

/// The properties of a material for which its render pipeline is specialized.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BoardPipelineKey {
    pub(super) layer: MeshLayer,
    /// `None` unless the material belongs to an imported model.
    pub(super) model: Option<ModelShaderFlags>,
    pub(super) uses_fog_texture: bool,
    /// Whether the tint texture replaces the vertex colors.
    pub(super) is_tinted: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct ModelShaderFlags {
    pub is_textured: bool,
    /// Whether the fragments in front of occluded units are discarded.
    pub has_cutouts: bool,
}

impl BoardPipelineKey {
    pub(super) fn from_layer(layer: MeshLayer) -> Self {
        Self { layer, model: None, uses_fog_texture: false, is_tinted: false }
    }

    pub(super) fn list_shader_defs(self) -> Vec<&'static str> {
        let mut shader_defs = self.get_layer_shader_defs().to_vec();
        if self.is_part_of_map() {
            let model = self.model.unwrap_or_default();
            let optional_defs = [
                (self.uses_fog_texture, "FOG_TEXTURE"),
                (self.is_tinted, "TINT_TEXTURE"),
                (model.is_textured && !self.is_tinted, "MODEL_TEXTURE"),
                (model.has_cutouts, "CUTOUTS"),
            ];
            for (is_enabled, shader_def) in optional_defs {
                if is_enabled {
                    shader_defs.push(shader_def);
                }
            }
        }
        shader_defs
    }

    fn get_layer_shader_defs(self) -> &'static [&'static str] {
        match self.layer {
            _ if self.model.is_some() => &["IMPORTED_MODEL", "RECEIVES_SHADOWS"],
            MeshLayer::Tops if !self.is_tinted => &["TOPS", "ATLAS_TEXTURE", "RECEIVES_SHADOWS"],
            MeshLayer::Tops | MeshLayer::UntexturedTops => &["TOPS", "RECEIVES_SHADOWS"],
            MeshLayer::Sides => &["SIDES", "RECEIVES_SHADOWS"],
            MeshLayer::Faded => &["TOPS", "SIDES"],
            MeshLayer::Scenery => &["RECEIVES_SHADOWS"],
            MeshLayer::Water => &["WATER", "RECEIVES_SHADOWS"],
            MeshLayer::Dynamic => &["HAS_TRANSFORM", "RECEIVES_SHADOWS"],
            MeshLayer::Silhouette => &["HAS_TRANSFORM"],
            MeshLayer::Highlights => &["HIGHLIGHTS"],
            MeshLayer::Distant | MeshLayer::Backdrop | MeshLayer::DebugOverlay => &[],
        }
    }

    /// Whether fog and tints apply to the layer. An imported model uses `Scenery` and `Water`.
    fn is_part_of_map(self) -> bool {
        match self.layer {
            MeshLayer::Tops
            | MeshLayer::UntexturedTops
            | MeshLayer::Distant
            | MeshLayer::Sides
            | MeshLayer::Scenery
            | MeshLayer::Water
            | MeshLayer::Faded => true,
            MeshLayer::Dynamic
            | MeshLayer::Backdrop
            | MeshLayer::DebugOverlay
            | MeshLayer::Highlights
            | MeshLayer::Silhouette => false,
        }
    }
}
