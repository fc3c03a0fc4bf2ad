//! The models file: units, props and barriers, each a list of primitives.

use serde::Deserialize;

use super::{
    CatalogEntry, Content, Rgba,
    validation::{check_length, check_range},
};
use crate::file_io::{FileError, FormatVersion, SourceText};

const MAX_PART_COUNT: usize = 64;
const MAX_TAPER_SIDES: u8 = 32;
/// Bounds every coordinate, size, angle and ratio of a primitive.
const MAX_MAGNITUDE: f32 = 360.0;

/// A model in world units, with its base at the origin, facing +z.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Model", deny_unknown_fields)]
pub struct ModelDefinition {
    /// The stable identifier.
    #[serde(rename = "name")]
    pub key: String,
    pub parts: Vec<ModelPrimitive>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Part")]
pub struct ModelPrimitive {
    pub shape: PrimitiveShape,
    /// The center of the bottom face.
    #[serde(rename = "at")]
    pub position: [f32; 3],
    pub size: [f32; 3],
    /// Rotation about the x, y and z axes through `position`.
    #[serde(default)]
    #[serde(rename = "turn")]
    pub rotation_degrees: [f32; 3],
    #[serde(rename = "paint")]
    pub color: PrimitiveColor,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum PrimitiveShape {
    Box,
    /// A box whose top is a ridge along x.
    Roof,
    Ball,
    /// A frustum: its side count, and its top width divided by its bottom width (0 is a cone).
    Taper(u8, f32),
}

/// `"team"` or a fixed color.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum PrimitiveColor {
    Team,
    Fixed(Rgba),
}

impl TryFrom<String> for PrimitiveColor {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("team") {
            Ok(Self::Team)
        } else {
            text.try_into().map(Self::Fixed)
        }
    }
}

impl CatalogEntry for ModelDefinition {
    const NOUN: &'static str = "model";

    fn key(&self) -> &str {
        &self.key
    }
}

#[derive(Deserialize)]
#[serde(rename = "Models", deny_unknown_fields)]
struct ModelDefinitionFile {
    #[serde(rename = "version")]
    _version: FormatVersion<1>,
    models: Vec<ModelDefinition>,
}

pub(super) fn load_models(content: &mut Content, source: &SourceText) -> Result<(), FileError> {
    let ModelDefinitionFile { models, .. } = source.parse_ron()?;
    for model in &models {
        model.validate().map_err(|cause| source.error_at_substring(&model.key, cause))?;
    }
    content.models.add_entries(source, models)
}

impl ModelDefinition {
    fn validate(&self) -> Result<(), String> {
        check_length("parts", self.parts.len(), 0..=MAX_PART_COUNT)?;
        self.parts.iter().try_for_each(ModelPrimitive::validate)
    }
}

impl ModelPrimitive {
    fn validate(&self) -> Result<(), String> {
        if let PrimitiveShape::Taper(side_count, top_ratio) = self.shape {
            check_range("Taper.sides", side_count, 3..=MAX_TAPER_SIDES)?;
            check_range("Taper.top", top_ratio, -MAX_MAGNITUDE..=MAX_MAGNITUDE)?;
        }
        let vectors = [("at", self.position), ("size", self.size), ("turn", self.rotation_degrees)];
        for (field, vector) in vectors {
            for component in vector {
                check_range(field, component, -MAX_MAGNITUDE..=MAX_MAGNITUDE)?;
            }
        }
        Ok(())
    }
}
