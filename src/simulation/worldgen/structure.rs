//! The structures on worlds and battlefields. Each is an ordinary map in `assets/structures/`.

use std::sync::Arc;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::{
    file_io::{FileError, SourceText},
    simulation::{
        content::{Content, Terrain, TerrainTag},
        map::Scenario,
        map_format::read_map,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Structure {
    Fort,
    Village,
    Ruins,
    Ziggurat,
}

impl Structure {
    /// Returns the structure that a world hex with `terrain` stands for.
    pub fn from_terrain(terrain: &Terrain) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|structure| terrain.has_tag(structure.terrain_tag()))
    }

    /// The tag of the terrain that marks this structure on a world.
    pub fn terrain_tag(self) -> TerrainTag {
        match self {
            Self::Fort => TerrainTag::Fort,
            Self::Village => TerrainTag::Village,
            Self::Ruins => TerrainTag::Ruins,
            Self::Ziggurat => TerrainTag::Ziggurat,
        }
    }
}

/// Parses the embedded map of `structure`, without any surrounding land.
pub fn load_structure(content: &Arc<Content>, structure: Structure) -> Result<Scenario, FileError> {
    let text = match structure {
        Structure::Fort => include_str!("../../../assets/structures/fort.ron"),
        Structure::Village => include_str!("../../../assets/structures/village.ron"),
        Structure::Ruins => include_str!("../../../assets/structures/ruins.ron"),
        Structure::Ziggurat => include_str!("../../../assets/structures/ziggurat.ron"),
    };
    read_map(&SourceText::new(format!("{structure}.ron"), text), content)
}
