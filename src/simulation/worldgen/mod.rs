//! Deterministic generators of worlds and battlefields.

mod battlefield;
mod battlefield_params;
mod biomes;
mod blank;
mod palette;
mod starts;
mod structure;
mod topography;
mod world;

use rand::rngs::Xoshiro256PlusPlus;

pub use battlefield::generate_battlefield;
pub(crate) use battlefield::generate_battlefield_with_prefab;
pub use battlefield_params::{BattlefieldParams, Biome, Landform};
pub use biomes::{ReplacementTable, apply_replacements};
pub use blank::create_blank_scenario;
pub use starts::{find_fair_starts, find_opposing_start};
pub use structure::{Structure, load_structure};
pub use topography::{AltitudeThresholds, paint_by_topography};
pub use world::{
    ClimatePreset, LandmassLayout, WorldParams, compute_east_wind_fraction, convert_to_season,
};

use crate::{
    file_io::FileError,
    simulation::{
        content::UnknownNameError,
        map::{MapEditError, MapSize},
    },
};

/// A portable generator, so that a seed gives the same map on every platform. For the same reason,
/// this module calls no function whose rounding depends on the platform, such as `sin`.
type WorldgenRng = Xoshiro256PlusPlus;

#[derive(Debug, thiserror::Error)]
pub enum GenerateError {
    #[error("{requirement} needs at least {min_size} hexes")]
    TooSmall { requirement: SizeRequirement, min_size: MapSize },
    #[error("seed {0} gives no fair battlefield of this size; try another")]
    NoFairLayout(u64),
    #[error("the generator cannot use this terrain file: {0}")]
    UnknownTerrain(#[from] UnknownNameError),
    #[error(transparent)]
    Edit(#[from] MapEditError),
    #[error(transparent)]
    File(#[from] FileError),
}

/// The parameter that sets a minimum map size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum SizeRequirement {
    #[strum(to_string = "a battlefield")]
    Battlefield,
    #[strum(to_string = "this landform")]
    Landform,
    #[strum(to_string = "a structure")]
    Structure,
    #[strum(to_string = "a world")]
    World,
}

impl SizeRequirement {
    const fn min_size(self) -> MapSize {
        match self {
            // Room for a river, a bridge and two squads.
            Self::Battlefield => MapSize::new_unchecked(12, 8),
            // Applies to every landform except `Landform::Valley`.
            Self::Landform => MapSize::new_unchecked(20, 14),
            Self::Structure => MapSize::DEFAULT_BATTLEFIELD,
            Self::World => MapSize::new_unchecked(48, 36),
        }
    }

    fn validate_size(self, size: MapSize) -> Result<(), GenerateError> {
        let min_size = self.min_size();
        if !size.can_contain(min_size) {
            return Err(GenerateError::TooSmall { requirement: self, min_size });
        }
        Ok(())
    }
}

/// Returns a seed of at most five digits, so that a player can read it and type it again.
pub fn random_seed() -> u64 {
    rand::random_range(1..100_000)
}
