//! Loads the base color, texture, sampler and alpha mode of glTF materials.

use std::{collections::HashMap, path::Path, sync::Arc};

use glam::{Affine2, Vec2};
use percent_encoding::percent_decode_str;

use super::{
    container::{GltfFile, is_data_uri, read_uri},
    schema::{self, GltfAlphaMode, Integer},
};
use crate::{
    file_io::{FileError, quote_excerpt},
    import::model::{
        diagnostics::ModelDiagnostics,
        objects::{ColorSource, truncate_name},
        resolve::FileResolver,
        textures::create_texture,
    },
    render_data::{EncodedTexture, FilterMode, Sampler, ScenePart, WrapMode},
    simulation::content::Rgba,
};

const DEFAULT_ALPHA_CUTOFF: f32 = 0.5;
/// Bounds the search for a texture's image, which every material can repeat.
const MAX_EXTENSION_COUNT: usize = 16;
const NEAREST: usize = 9728;
const NEAREST_MIPMAP_NEAREST: usize = 9984;
const NEAREST_MIPMAP_LINEAR: usize = 9986;
const CLAMP_TO_EDGE: usize = 33071;
const MIRRORED_REPEAT: usize = 33648;

/// What one material contributes to a part.
pub(super) struct GltfAppearance {
    pub name: Arc<str>,
    pub color_source: ColorSource,
    /// The `TEXCOORD_n` set, if the material has a texture.
    pub uv_set: Option<Integer>,
    uv_transform: Affine2,
    color: Rgba,
    is_transparent: bool,
    texture: Option<EncodedTexture>,
}

impl GltfAppearance {
    pub fn apply_to_part(&self, part: &mut ScenePart) {
        for uv in &mut part.uvs {
            *uv = self.uv_transform.transform_point2(*uv);
        }
        part.color = self.color;
        part.is_transparent = self.is_transparent;
        part.texture = self.texture.clone();
    }
}

pub(super) struct MaterialLoader<'a> {
    file: &'a GltfFile<'a>,
    resolver: FileResolver<'a>,
    /// By material index. The key `None` is the default material.
    appearances: HashMap<Option<usize>, Arc<GltfAppearance>>,
    /// By image index.
    images: HashMap<usize, Result<EncodedTexture, FileError>>,
}

impl<'a> MaterialLoader<'a> {
    pub fn new(file: &'a GltfFile<'a>, resolver: FileResolver<'a>) -> Self {
        Self { file, resolver, appearances: HashMap::new(), images: HashMap::new() }
    }

    pub fn load_appearance(
        &mut self,
        index: Option<Integer>,
        diagnostics: &mut ModelDiagnostics,
    ) -> Result<Arc<GltfAppearance>, FileError> {
        let key = index.map(|index| index.0);
        if let Some(appearance) = self.appearances.get(&key) {
            return Ok(appearance.clone());
        }
        let mut appearance = match index {
            Some(index) => {
                let material =
                    self.file.get_item(&self.file.document.materials, "materials", index);
                self.convert_material(material?, diagnostics)
            }
            None => self.convert_material(&schema::GltfMaterial::default(), diagnostics),
        };
        if index.is_none() {
            appearance.color_source = ColorSource::Default;
        }
        Ok(self.appearances.entry(key).or_insert(Arc::new(appearance)).clone())
    }

    fn convert_material(
        &mut self,
        material: &schema::GltfMaterial,
        diagnostics: &mut ModelDiagnostics,
    ) -> GltfAppearance {
        let base_color = material.extensions.specular_glossiness.as_ref();
        let base_color = base_color.unwrap_or(&material.pbr_metallic_roughness);
        let factor = base_color.factor.as_deref().unwrap_or_default();
        let [red, green, blue, alpha] =
            std::array::from_fn(|channel| factor.get(channel).copied().unwrap_or(1.0));
        let info = base_color.texture.as_ref();
        let mut texture = info.and_then(|info| {
            self.load_texture(info.index, diagnostics)
                .inspect_err(|error| {
                    diagnostics.warnings.push(format!("{error}; drawn without it"))
                })
                .ok()
        });
        let cutoff = material.alpha_cutoff.unwrap_or(DEFAULT_ALPHA_CUTOFF);
        let (opacity, is_transparent) = match (material.alpha_mode, &mut texture) {
            (GltfAlphaMode::Blend, _) => (alpha, true),
            (GltfAlphaMode::Mask, _) if alpha < cutoff => (0.0, true),
            (GltfAlphaMode::Mask, Some(texture)) if cutoff > 0.0 => {
                texture.alpha_cutoff = Some((cutoff / alpha * 255.0).ceil() as u8);
                (1.0, true)
            }
            (GltfAlphaMode::Mask | GltfAlphaMode::Opaque, _) => (1.0, false),
        };
        let transform = info.and_then(|info| info.extensions.transform.as_ref());
        let uv_set = transform.and_then(|transform| transform.tex_coord);
        GltfAppearance {
            name: truncate_name(material.name.as_deref().unwrap_or_default()),
            color_source: ColorSource::File,
            uv_set: uv_set.or(info.map(|info| info.tex_coord)).filter(|_| texture.is_some()),
            uv_transform: transform.map_or(Affine2::IDENTITY, |transform| {
                // The rotation is counterclockwise in a space whose v axis points down.
                let scale = transform.scale.map_or(Vec2::ONE, Vec2::from);
                let offset = transform.offset.into();
                Affine2::from_scale_angle_translation(scale, -transform.rotation, offset)
            }),
            color: Rgba::from_linear([red, green, blue, opacity]),
            is_transparent,
            texture,
        }
    }

    fn load_texture(
        &mut self,
        index: Integer,
        diagnostics: &mut ModelDiagnostics,
    ) -> Result<EncodedTexture, FileError> {
        let file = self.file;
        let definition = file.get_item(&file.document.textures, "textures", index)?;
        // An extension's image fails the format check, whose message names the image.
        let source = (definition.source)
            .or_else(|| {
                definition
                    .extensions
                    .values()
                    .take(MAX_EXTENSION_COUNT)
                    .find_map(|extension| extension.source)
            })
            .ok_or_else(|| file.context.create_error(format!("textures[{index}] has no image")))?;
        let load = || load_image(file, source, &mut self.resolver, diagnostics);
        let mut texture = self.images.entry(source.0).or_insert_with(load).clone()?;
        if let Some(sampler) = definition.sampler {
            let sampler = file.get_item(&file.document.samplers, "samplers", sampler)?;
            texture.sampler = convert_sampler(sampler);
        }
        Ok(texture)
    }
}

fn load_image(
    file: &GltfFile,
    index: Integer,
    resolver: &mut FileResolver,
    diagnostics: &mut ModelDiagnostics,
) -> Result<EncodedTexture, FileError> {
    let context = file.context;
    let image = file.get_item(&file.document.images, "images", index)?;
    let create_embedded = |bytes: &[u8]| {
        context.consume_byte_budget(bytes.len() as u64)?;
        create_texture(context.path, bytes).map_err(|error| {
            let name = image.name.as_deref().map(|name| format!(" {}", quote_excerpt(name)));
            context.create_error(format!(
                "images[{index}]{}: {}",
                name.unwrap_or_default(),
                error.cause
            ))
        })
    };
    match (image.buffer_view, &image.uri) {
        (Some(view), _) => create_embedded(file.get_view(view)?.0),
        (None, Some(uri)) => {
            let bytes = read_uri(context, uri, resolver, diagnostics)?;
            if is_data_uri(uri) {
                return create_embedded(&bytes);
            }
            create_texture(Path::new(&*percent_decode_str(uri).decode_utf8_lossy()), &bytes)
        }
        (None, None) => {
            Err(context.create_error(format!("images[{index}] has no URI or buffer view")))
        }
    }
}

fn convert_sampler(sampler: &schema::GltfSampler) -> Sampler {
    let convert_wrap = |Integer(code)| match code {
        CLAMP_TO_EDGE => WrapMode::ClampToEdge,
        MIRRORED_REPEAT => WrapMode::MirroredRepeat,
        _ => WrapMode::Repeat,
    };
    let convert_filter = |Integer(code)| match code {
        NEAREST | NEAREST_MIPMAP_NEAREST | NEAREST_MIPMAP_LINEAR => FilterMode::Nearest,
        _ => FilterMode::Linear,
    };
    Sampler {
        wrap_u: convert_wrap(sampler.wrap_s),
        wrap_v: convert_wrap(sampler.wrap_t),
        mag_filter: convert_filter(sampler.mag_filter),
        min_filter: convert_filter(sampler.min_filter),
    }
}
