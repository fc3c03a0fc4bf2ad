//! Decides which glTF extensions are read, ignored or a reason to refuse the file.

use super::schema::GltfDocument;
use crate::{
    file_io::{FileError, quote_excerpt},
    import::{ImportContext, model::diagnostics::ModelDiagnostics},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ExtensionSupport {
    /// Read, or reported where it is used.
    Handled,
    /// Has no effect on geometry.
    Cosmetic,
    Compression,
    Unknown,
}

fn get_support(name: &str) -> ExtensionSupport {
    match name {
        "EXT_mesh_gpu_instancing"
        | "EXT_texture_astc"
        | "EXT_texture_avif"
        | "EXT_texture_webp"
        | "KHR_materials_pbrSpecularGlossiness"
        | "KHR_mesh_quantization"
        | "KHR_node_visibility"
        | "KHR_texture_basisu"
        | "KHR_texture_transform"
        | "MSFT_texture_dds" => ExtensionSupport::Handled,
        "EXT_meshopt_compression" | "KHR_draco_mesh_compression" | "KHR_meshopt_compression" => {
            ExtensionSupport::Compression
        }
        "KHR_animation_pointer"
        | "KHR_node_hoverability"
        | "KHR_node_selectability"
        | "KHR_techniques_webgl"
        | "KHR_xmp"
        | "KHR_xmp_json_ld" => ExtensionSupport::Cosmetic,
        _ if matches!(name.split('_').nth(1), Some("materials" | "lights")) => {
            ExtensionSupport::Cosmetic
        }
        _ => ExtensionSupport::Unknown,
    }
}

pub(super) fn check_extensions(
    context: &ImportContext,
    document: &GltfDocument,
    diagnostics: &mut ModelDiagnostics,
) -> Result<(), FileError> {
    for name in &document.extensions_required {
        match get_support(name) {
            ExtensionSupport::Compression => return Err(create_compression_error(context, name)),
            ExtensionSupport::Unknown => {
                let name = quote_excerpt(name);
                return Err(
                    context.create_error(format!("it requires the unsupported extension {name}"))
                );
            }
            ExtensionSupport::Handled | ExtensionSupport::Cosmetic => {}
        }
    }
    diagnostics.warnings.push_names(
        "these required extensions only affect the appearance, and are ignored",
        filter_names(&document.extensions_required, ExtensionSupport::Cosmetic),
    );
    diagnostics.warnings.push_names(
        "these unknown extensions are ignored",
        filter_names(&document.extensions_used, ExtensionSupport::Unknown),
    );
    diagnostics.notes.push_names(
        "the game's own lighting and shading replace these extensions",
        filter_names(&document.extensions_used, ExtensionSupport::Cosmetic),
    );
    Ok(())
}

fn filter_names(names: &[String], support: ExtensionSupport) -> impl Iterator<Item = &str> {
    names.iter().map(String::as_str).filter(move |name| get_support(name) == support)
}

pub(super) fn create_compression_error(context: &ImportContext, extension: &str) -> FileError {
    context.create_error(format!(
        "its meshes are compressed ({extension}): export it without compression"
    ))
}
