//! Game data: terrains, unit types, models and rule parameters, parsed from RON text.
//!
//! Entries have stable keys. Their display names come from `localization::content`.

mod ability;
mod atlas;
mod break_power;
mod catalog;
mod color;
mod external;
mod model;
mod modifier;
mod objective_kind;
mod quantities;
mod rules;
mod terrain;
mod terrain_tag;
mod time_of_day;
mod unit_type;
mod validation;

use serde::{Deserialize, Serialize};

pub use ability::{Ability, AbilityEffect, Delivery, MomentumBonus, TargetFilter};
pub use atlas::{Atlas, AtlasFile};
pub use break_power::BreakPower;
pub use catalog::{Catalog, CatalogEntry, CatalogId, MAX_CATALOG_ENTRIES, UnknownNameError};
pub use color::Rgba;
pub use external::{ExternalFile, FileRole};
pub use model::{ModelDefinition, ModelPrimitive, PrimitiveColor, PrimitiveShape};
pub use modifier::{Modifier, UnitCustomization};
pub use objective_kind::ObjectiveKind;
pub use quantities::{Cost, Health, Height, Percent, Price, Steps, Ticks};
pub use rules::{Rules, VictoryTerms};
pub use terrain::{
    Barrier, BarrierHeight, BarrierId, FootstepSurface, PropPosition, Terrain, TerrainAppearance,
    TerrainId, TerrainProp,
};
pub use terrain_tag::TerrainTag;
pub use time_of_day::TimeOfDay;
pub use unit_type::{Footprint, MAX_SQUAD_SIZE, MovementProfile, UnitType, UnitTypeId};

use crate::file_io::{Base64Bytes, FileError, SourceText, quote_excerpt};

const MAX_LAYERS: usize = 8;

/// All game data, validated: every key that an entry refers to exists.
#[derive(Clone, Debug)]
pub struct Content {
    pub terrains: Catalog<Terrain>,
    pub barriers: Catalog<Barrier>,
    pub unit_types: Catalog<UnitType>,
    pub models: Catalog<ModelDefinition>,
    pub rules: Rules,
    pub atlas: Atlas,
    /// The unit types of a side for which the map specifies no squad. Never empty.
    pub default_squad: Vec<UnitTypeId>,
    sources: ContentSources,
}

/// The files that a [`Content`] is built from. Saves embed them, to be unaffected by edits.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Recipe")]
pub struct ContentSources {
    pub rules: SourceText,
    pub layers: Vec<ContentLayer>,
}

/// Files whose entries are added to the content, or replace those with the same key.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Additions")]
pub struct ContentLayer {
    pub terrain: Option<SourceText>,
    pub units: Option<SourceText>,
    pub models: Option<SourceText>,
    /// The image that `terrain` refers to. Without `terrain`, it replaces the atlas.
    pub atlas: Option<AtlasFile>,
    /// Those of the files above that came from outside the map's directory.
    #[serde(default)]
    pub external: Vec<ExternalFile>,
}

impl Content {
    /// Parses the content that is embedded in the binary.
    pub fn load_built_in() -> Result<Self, FileError> {
        let png = Base64Bytes(include_bytes!("../../../assets/atlas.png").as_slice().into());
        Self::new(ContentSources {
            rules: SourceText::new("rules.ron", include_str!("../../../assets/rules.ron")),
            layers: vec![ContentLayer {
                terrain: Some(SourceText::new(
                    "terrain.ron",
                    include_str!("../../../assets/terrain.ron"),
                )),
                units: Some(SourceText::new(
                    "units.ron",
                    include_str!("../../../assets/units.ron"),
                )),
                models: Some(SourceText::new(
                    "models.ron",
                    include_str!("../../../assets/models.ron"),
                )),
                atlas: Some(AtlasFile { path: "atlas.png".into(), bytes: png }),
                external: Vec::new(),
            }],
        })
    }

    pub fn new(ContentSources { rules, layers }: ContentSources) -> Result<Self, FileError> {
        let empty = Self {
            terrains: Catalog::EMPTY,
            barriers: Catalog::EMPTY,
            unit_types: Catalog::EMPTY,
            models: Catalog::EMPTY,
            atlas: Atlas::default(),
            rules: Rules::from_source(&rules)?,
            default_squad: Vec::new(),
            sources: ContentSources { rules, layers: Vec::new() },
        };
        let content = layers.into_iter().try_fold(empty, Self::with_layer)?;
        if content.default_squad.is_empty() {
            return Err(content.sources.rules.create_error("no unit file has a `squad` field"));
        }
        Ok(content)
    }

    pub fn with_layer(mut self, layer: ContentLayer) -> Result<Self, FileError> {
        self.sources.check_layer_count(self.sources.layers.len() + 1)?;
        let mut atlas_top = 0;
        if let Some(file) = &layer.atlas {
            if layer.terrain.is_none() {
                self.atlas = Atlas::default();
            }
            atlas_top = self.atlas.append_image(file)?;
            self.check_atlas_coverage(file)?;
        }
        // Terrains refer to models, and unit types to both.
        if let Some(source) = &layer.models {
            model::load_models(&mut self, source)?;
        }
        if let Some(source) = &layer.terrain {
            terrain::load_terrains(&mut self, source, atlas_top)?;
        }
        if let Some(source) = &layer.units {
            unit_type::load_unit_types(&mut self, source)?;
        }
        self.sources.layers.push(layer);
        Ok(self)
    }

    pub fn sources(&self) -> &ContentSources {
        &self.sources
    }

    /// The first unit type of `default_squad`, for which maps are generated and linted.
    pub fn standard_unit_type(&self) -> UnitTypeId {
        self.default_squad[0]
    }

    /// Fails if `file` has replaced the atlas with one that lacks a region that a terrain uses.
    fn check_atlas_coverage(&self, file: &AtlasFile) -> Result<(), FileError> {
        for (_, terrain) in self.terrains.iter() {
            if !terrain.appearances.iter().all(|appearance| self.atlas.contains_region(appearance))
            {
                let cause = format!(
                    "the image is too small to replace the atlas: the terrain {} uses a region \
                     outside it",
                    quote_excerpt(&terrain.key)
                );
                return Err(FileError::new(file.path.display(), cause));
            }
        }
        Ok(())
    }
}

impl ContentSources {
    fn check_layer_count(&self, layer_count: usize) -> Result<(), FileError> {
        if layer_count > MAX_LAYERS {
            let cause = format!(
                "too many files add to the content: {layer_count} layers; expected at most \
                 {MAX_LAYERS}"
            );
            return Err(self.rules.create_error(cause));
        }
        Ok(())
    }
}
