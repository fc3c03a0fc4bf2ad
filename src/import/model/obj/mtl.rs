//! Parses MTL material libraries. An invalid statement is skipped with a warning.

use std::{collections::HashMap, path::Path, sync::Arc};

use glam::{Affine2, Vec2, Vec3};

use super::statements::{Statement, iter_statements};
use crate::{
    file_io::{SourceText, quote_excerpt},
    import::model::diagnostics::ModelDiagnostics,
};

/// Computing a warning's position scans the file, so only this many get one.
const MAX_WARNING_COUNT: usize = 5;
/// Parameters of lighting models that the game does not use.
const LIGHTING_KEYWORDS: &[&str] = &[
    "aniso",
    "anisor",
    "illum",
    "ka",
    "ke",
    "km",
    "ks",
    "kt",
    "map_aat",
    "ni",
    "ns",
    "pc",
    "pcr",
    "pm",
    "pr",
    "ps",
    "sharpness",
    "tf",
];
const TEXTURE_KEYWORDS: &[&str] = &["bump", "decal", "disp", "norm", "refl"];
const OPTIONS_WITH_NUMBERS: &[&str] = &["-bm", "-boost", "-mm", "-o", "-s", "-t", "-texres"];
const OPTIONS_WITH_WORD: &[&str] =
    &["-blendu", "-blendv", "-cc", "-clamp", "-colorspace", "-imfchan", "-type"];

#[derive(Default)]
pub(super) struct MtlMaterial {
    /// `Kd`, in linear RGB.
    pub diffuse: Option<Vec3>,
    /// From `d`, or else from `Tr`.
    pub opacity: Option<f32>,
    pub diffuse_map: Option<TextureMap>,
    pub opacity_map: Option<TextureMap>,
}

pub(super) struct TextureMap {
    /// The MTL file, to which `reference` is relative.
    pub library_path: Arc<Path>,
    pub reference: String,
    pub uv_transform: Affine2,
    pub is_clamped: bool,
}

/// Adds the library's materials to `materials`. The first definition of a name takes precedence.
pub(super) fn parse_library(
    path: &Path,
    source: &SourceText,
    materials: &mut HashMap<String, MtlMaterial>,
    diagnostics: &mut ModelDiagnostics,
) {
    let path = Arc::from(path);
    let mut current = None::<(String, MtlMaterial)>;
    let mut ignored_maps = Vec::new();
    let mut warning_count = 0;
    for statement in iter_statements(source.text()) {
        let keyword = statement.keyword.to_ascii_lowercase();
        let result = match (keyword.as_str(), &mut current) {
            ("newmtl", _) => {
                let next = (statement.parse_text().into_owned(), MtlMaterial::default());
                if let Some((name, material)) = current.replace(next) {
                    materials.entry(name).or_insert(material);
                }
                Ok(())
            }
            (_, None) => Err("it precedes the first `newmtl`"),
            ("kd" | "d" | "tr" | "map_kd" | "map_d", Some((_, material))) => {
                material.apply_statement(&keyword, statement, &path)
            }
            (keyword, _) if LIGHTING_KEYWORDS.contains(&keyword) => Ok(()),
            (keyword, _) if keyword.starts_with("map_") || TEXTURE_KEYWORDS.contains(&keyword) => {
                ignored_maps.push(statement.keyword);
                Ok(())
            }
            _ => Err("it is not an MTL statement"),
        };
        if let Err(cause) = result {
            warning_count += 1;
            if warning_count <= MAX_WARNING_COUNT {
                let message = format!("{} is ignored: {cause}", quote_excerpt(statement.keyword));
                diagnostics
                    .warnings
                    .push(source.error_at_substring(statement.keyword, message).to_string());
            }
        }
    }
    if let Some((name, material)) = current {
        materials.entry(name).or_insert(material);
    }
    if warning_count > MAX_WARNING_COUNT {
        let message = format!("{} more statements are ignored", warning_count - MAX_WARNING_COUNT);
        diagnostics.warnings.push(source.create_error(message).to_string());
    }
    diagnostics.notes.push_names("only base color textures are drawn, not", ignored_maps);
}

impl MtlMaterial {
    /// `keyword` is that of `statement`, in lowercase.
    fn apply_statement(
        &mut self,
        keyword: &str,
        statement: Statement,
        library_path: &Arc<Path>,
    ) -> Result<(), &'static str> {
        let words = statement.iter_words().filter(|word| !word.eq_ignore_ascii_case("-halo"));
        let numbers: Option<Vec<_>> = words.take(5).map(parse_number).collect();
        match (keyword, numbers.as_deref()) {
            ("map_kd", _) => self.diffuse_map = Some(parse_texture_map(statement, library_path)?),
            ("map_d", _) => self.opacity_map = Some(parse_texture_map(statement, library_path)?),
            ("kd", Some(&[gray])) => self.diffuse = Some(Vec3::splat(gray)),
            ("kd", Some(&[red, green, blue, ..])) => {
                self.diffuse = Some(Vec3::new(red, green, blue));
            }
            ("kd", _) => return Err("expected one number, or red, green and blue"),
            ("d", Some(&[opacity, ..])) => self.opacity = Some(opacity),
            ("tr", Some(_)) if self.opacity.is_some() => {}
            // Some exporters write the opacity here, and an invisible material is improbable.
            ("tr", Some(&[1.0, ..])) => return Err("1 would make the material invisible"),
            ("tr", Some(&[transparency, ..])) => self.opacity = Some(1.0 - transparency),
            _ => return Err("expected a number from 0 to 1"),
        }
        Ok(())
    }
}

fn parse_number(word: &str) -> Option<f32> {
    word.parse().ok().filter(|number: &f32| number.is_finite())
}

/// Options can precede or follow the file name, which can contain spaces.
fn parse_texture_map(
    statement: Statement,
    library_path: &Arc<Path>,
) -> Result<TextureMap, &'static str> {
    let text = statement.parse_text();
    let mut words = text.split([' ', '\t']).peekable();
    let mut name_words = Vec::new();
    let mut offset = Vec2::ZERO;
    let mut scale = Vec2::ONE;
    let mut is_clamped = false;
    while let Some(word) = words.next() {
        if OPTIONS_WITH_WORD.contains(&word) {
            let value = words.find(|value| !value.is_empty()).unwrap_or_default();
            is_clamped |= word == "-clamp" && value.eq_ignore_ascii_case("on");
        } else if OPTIONS_WITH_NUMBERS.contains(&word) {
            let mut numbers = Vec::new();
            let max_count = if word.len() == 2 { 3 } else { 1 + usize::from(word == "-mm") };
            while numbers.len() < max_count
                && let Some(value) =
                    words.next_if(|value| value.is_empty() || parse_number(value).is_some())
            {
                numbers.extend(parse_number(value));
            }
            let target = match word {
                "-o" => &mut offset,
                "-s" => &mut scale,
                _ => continue,
            };
            for (axis, &number) in numbers.iter().take(2).enumerate() {
                target[axis] = number;
            }
        } else {
            name_words.push(word);
        }
    }
    let reference = name_words.join(" ").trim().to_owned();
    if reference.is_empty() {
        return Err("it has no file name");
    }
    let uv_transform = Affine2::from_scale_angle_translation(scale, 0.0, offset);
    Ok(TextureMap { library_path: library_path.clone(), reference, uv_transform, is_clamped })
}
