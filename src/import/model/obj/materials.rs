//! Loads an OBJ file's material libraries and textures, and applies them to its parts.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
    sync::Arc,
};

use glam::{Affine2, Vec2, Vec3};

use super::mtl::{MtlMaterial, TextureMap, parse_library};
use crate::{
    file_io::{FileError, SourceText, quote_excerpt},
    import::{
        ImportContext,
        model::{
            diagnostics::ModelDiagnostics, objects::ColorSource, resolve::FileResolver,
            textures::create_texture,
        },
    },
    render_data::{EncodedTexture, ScenePart, WrapMode},
    simulation::content::Rgba,
};

/// What exporters write after `usemtl` for a face that has no material.
const PLACEHOLDER_NAMES: [&str; 5] = ["", "(null)", "none", "off", "default"];
/// An upper bound on the memory that a parsed library takes for each byte of its text.
const LIBRARY_COST_FACTOR: u64 = 32;

pub(super) struct MaterialSet<'a> {
    resolver: FileResolver<'a>,
    materials: HashMap<String, MtlMaterial>,
    is_library_missing: bool,
    /// Keyed by MTL path and texture reference. `None` if loading failed.
    textures: HashMap<(Arc<Path>, String), Option<EncodedTexture>>,
}

/// What one material contributes to a part.
#[derive(Clone)]
pub(super) struct MtlAppearance {
    pub color_source: ColorSource,
    color: Rgba,
    is_transparent: bool,
    texture: Option<EncodedTexture>,
    uv_transform: Affine2,
}

impl<'a> MaterialSet<'a> {
    /// `statements` holds the arguments of each `mtllib`.
    pub fn load_libraries(
        context: &'a ImportContext<'a>,
        statements: &[impl AsRef<str>],
        diagnostics: &mut ModelDiagnostics,
    ) -> Result<Self, FileError> {
        let mut set = Self {
            resolver: FileResolver::new(context),
            materials: HashMap::new(),
            is_library_missing: false,
            textures: HashMap::new(),
        };
        let mut seen = HashSet::new();
        for reference in statements.iter().flat_map(|text| split_library_names(text.as_ref())) {
            if !seen.insert(reference) {
                continue;
            }
            match set.resolver.read_file(context.path, reference, diagnostics) {
                Ok(file) => {
                    context.consume_byte_budget(file.bytes.len() as u64 * LIBRARY_COST_FACTOR)?;
                    let source = SourceText::decode(&file.path, &file.bytes);
                    parse_library(&file.path, &source, &mut set.materials, diagnostics);
                }
                Err(error) => {
                    context.consume_byte_budget(0)?;
                    set.is_library_missing = true;
                    diagnostics.warnings.push(format!("{error}; drawn without its materials"));
                }
            }
        }
        Ok(set)
    }

    pub fn load_appearance(
        &mut self,
        name: &str,
        diagnostics: &mut ModelDiagnostics,
    ) -> MtlAppearance {
        let undefined = MtlMaterial::default();
        let definition = self.materials.get(name);
        let material = definition.unwrap_or(&undefined);
        let map = material.diffuse_map.as_ref();
        let texture = map.and_then(|map| {
            let key = (map.library_path.clone(), map.reference.clone());
            let load = || load_texture(&mut self.resolver, map, diagnostics);
            let mut texture = self.textures.entry(key).or_insert_with(load).clone()?;
            if map.is_clamped {
                texture.sampler.wrap_u = WrapMode::ClampToEdge;
                texture.sampler.wrap_v = WrapMode::ClampToEdge;
            }
            Some(texture)
        });
        let opacity_reference = material.opacity_map.as_ref().map(|map| &map.reference);
        let has_texture_alpha =
            opacity_reference.is_some() && opacity_reference == map.map(|map| &map.reference);
        if let Some(reference) = opacity_reference.filter(|_| !has_texture_alpha) {
            diagnostics.warnings.push(format!(
                "the opacity map {} is ignored: only the alpha channel of `map_Kd` is drawn",
                quote_excerpt(reference)
            ));
        }
        // Exporters write an arbitrary `Kd` beside a texture, often black.
        let diffuse = if texture.is_some() { Some(Vec3::ONE) } else { material.diffuse };
        let opacity = material.opacity.unwrap_or(1.0);
        let is_placeholder = PLACEHOLDER_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known));
        let color_source = if diffuse.is_some() {
            ColorSource::File
        } else if definition.is_some() || is_placeholder || self.is_library_missing {
            ColorSource::Default
        } else {
            ColorSource::UndefinedMaterial
        };
        MtlAppearance {
            color_source,
            color: Rgba::from_linear(diffuse.unwrap_or(Vec3::ONE).extend(opacity).to_array()),
            is_transparent: opacity < 1.0 || (has_texture_alpha && texture.is_some()),
            uv_transform: map.map_or(Affine2::IDENTITY, |map| map.uv_transform),
            texture,
        }
    }
}

impl MtlAppearance {
    /// Also converts the UVs of `part` from OBJ's bottom-left origin to the top left.
    pub fn apply_to_part(&self, part: &mut ScenePart) {
        for uv in &mut part.uvs {
            let transformed = self.uv_transform.transform_point2(*uv);
            *uv = Vec2::new(transformed.x, 1.0 - transformed.y);
        }
        part.color = self.color;
        part.is_transparent = self.is_transparent;
        part.texture = self.texture.clone();
    }
}

fn load_texture(
    resolver: &mut FileResolver,
    map: &TextureMap,
    diagnostics: &mut ModelDiagnostics,
) -> Option<EncodedTexture> {
    let file = resolver.read_file(&map.library_path, &map.reference, diagnostics);
    file.and_then(|file| create_texture(&file.path, &file.bytes))
        .inspect_err(|error| diagnostics.warnings.push(format!("{error}; drawn without it")))
        .ok()
}

/// Spaces separate file names but also occur inside them, so a name ends at `.mtl`.
fn split_library_names(text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    let mut start = 0;
    for (end, _) in text.match_indices([' ', '\t']) {
        let name = &text[start..end];
        let unquoted = name.strip_suffix('"').unwrap_or(name).as_bytes();
        if unquoted.last_chunk::<4>().is_some_and(|suffix| suffix.eq_ignore_ascii_case(b".mtl")) {
            names.push(name.trim());
            start = end;
        }
    }
    names.push(text[start..].trim());
    names.retain(|name| !name.is_empty());
    names
}
