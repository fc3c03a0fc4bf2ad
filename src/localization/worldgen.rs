//! Generator settings and world features.

use super::Localize;
use crate::{
    simulation::worldgen::{
        BattlefieldParams, Biome, ClimatePreset, GenerateError, Landform, LandmassLayout,
        SizeRequirement, Structure,
    },
    tr,
};

impl Localize for Biome {
    fn localize(&self) -> String {
        match self {
            Self::Plains => tr!("worldgen-biome-plains"),
            Self::Forest => tr!("worldgen-biome-forest"),
            Self::Taiga => tr!("worldgen-biome-taiga"),
            Self::Tundra => tr!("worldgen-biome-tundra"),
            Self::Mountains => tr!("worldgen-biome-mountains"),
            Self::Swamp => tr!("worldgen-biome-swamp"),
            Self::Savanna => tr!("worldgen-biome-savanna"),
            Self::Desert => tr!("worldgen-biome-desert"),
            Self::Jungle => tr!("worldgen-biome-jungle"),
        }
    }
}

impl Localize for Landform {
    fn localize(&self) -> String {
        match self {
            Self::Peak => tr!("worldgen-landform-peak"),
            Self::Valley => tr!("worldgen-landform-valley"),
            Self::Slope => tr!("worldgen-landform-slope"),
            Self::Crossing => tr!("worldgen-landform-crossing"),
            Self::Coast => tr!("worldgen-landform-coast"),
            Self::Canyon => tr!("worldgen-landform-canyon"),
            Self::Mesa => tr!("worldgen-landform-mesa"),
            Self::Terraces => tr!("worldgen-landform-terraces"),
            Self::Switchbacks => tr!("worldgen-landform-switchbacks"),
            Self::Crater => tr!("worldgen-landform-crater"),
            Self::SeaStacks => tr!("worldgen-landform-sea-stacks"),
            Self::Dam => tr!("worldgen-landform-dam"),
            Self::CliffTown => tr!("worldgen-landform-cliff-town"),
            Self::TwinPeaks => tr!("worldgen-landform-twin-peaks"),
        }
    }
}

impl Localize for Structure {
    fn localize(&self) -> String {
        match self {
            Self::Fort => tr!("worldgen-structure-fort"),
            Self::Village => tr!("worldgen-structure-village"),
            Self::Ruins => tr!("worldgen-structure-ruins"),
            Self::Ziggurat => tr!("worldgen-structure-ziggurat"),
        }
    }
}

impl Localize for LandmassLayout {
    fn localize(&self) -> String {
        match self {
            Self::Continents => tr!("worldgen-layout-continents"),
            Self::Pangaea => tr!("worldgen-layout-pangaea"),
            Self::Islands => tr!("worldgen-layout-islands"),
        }
    }
}

impl Localize for ClimatePreset {
    fn localize(&self) -> String {
        match self {
            Self::IceAge => tr!("worldgen-climate-ice-age"),
            Self::Temperate => tr!("worldgen-climate-temperate"),
            Self::Tropical => tr!("worldgen-climate-tropical"),
        }
    }
}

/// The title of a world hex, in lower case: "fort, plains, peak".
impl Localize for BattlefieldParams {
    fn localize(&self) -> String {
        let biome = self.biome.map_or_else(|| tr!("worldgen-biome-any"), |biome| biome.localize());
        let landform = self
            .landform
            .map_or_else(|| tr!("worldgen-landform-any"), |landform| landform.localize());
        match self.structure {
            Some(structure) => tr!(
                "worldgen-battlefield-with-structure",
                structure = structure.localize(),
                biome = biome,
                landform = landform,
            ),
            None => tr!("worldgen-battlefield", biome = biome, landform = landform),
        }
    }
}

impl Localize for GenerateError {
    fn localize(&self) -> String {
        match self {
            Self::TooSmall { requirement, min_size } => {
                let size = min_size.to_string();
                match requirement {
                    SizeRequirement::Battlefield => {
                        tr!("worldgen-too-small-for-battlefield", size = size)
                    }
                    SizeRequirement::Landform => {
                        tr!("worldgen-too-small-for-landform", size = size)
                    }
                    SizeRequirement::Structure => {
                        tr!("worldgen-too-small-for-structure", size = size)
                    }
                    SizeRequirement::World => tr!("worldgen-too-small-for-world", size = size),
                }
            }
            // A string, because a Fluent number is an `f64` and would round a 64-bit seed.
            Self::NoFairLayout(seed) => tr!("worldgen-no-fair-layout", seed = seed.to_string()),
            Self::Edit(error) => error.localize(),
            // Diagnostics about files are not translated.
            Self::UnknownTerrain(_) | Self::File(_) => self.to_string(),
        }
    }
}
