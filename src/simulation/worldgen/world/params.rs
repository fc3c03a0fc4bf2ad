//! The parameters of the world generator.

use std::ops::RangeInclusive;

use strum::{Display, IntoStaticStr, VariantArray};

use crate::simulation::{
    content::Percent,
    map::{MapSize, Season},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum LandmassLayout {
    /// At least two landmasses, the largest with 20 to 75% of the land.
    Continents,
    /// One landmass with at least 80% of the land.
    Pangaea,
    /// At least eight landmasses, none with over 35% of the land.
    Islands,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ClimatePreset {
    IceAge,
    Temperate,
    Tropical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldParams {
    pub seed: u64,
    pub size: MapSize,
    pub layout: LandmassLayout,
    /// The part of the map that is land, in [`Self::LAND_PERCENT_RANGE`].
    pub land: Percent,
    pub climate: ClimatePreset,
    pub season: Season,
    /// The amount of mountains and volcanoes, in [`Self::AMOUNT_RANGE`].
    pub tectonics: Percent,
    /// In [`Self::AMOUNT_RANGE`].
    pub forests: Percent,
    /// In [`Self::AMOUNT_RANGE`].
    pub rivers: Percent,
}

impl WorldParams {
    pub const LAND_PERCENT_RANGE: RangeInclusive<i32> = 15..=80;
    pub const AMOUNT_RANGE: RangeInclusive<i32> = 0..=100;
    pub const DEFAULT: Self = Self {
        seed: 0,
        size: MapSize::new_unchecked(160, 120),
        layout: LandmassLayout::Continents,
        land: Percent(36),
        climate: ClimatePreset::Temperate,
        season: Season::Summer,
        tectonics: Percent(50),
        forests: Percent(50),
        rivers: Percent(50),
    };

    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::DEFAULT }
    }
}

/// Maps `amount` to a factor from 0 to 2. The default amount, 50, gives 1.
pub(super) fn amount_to_multiplier(amount: Percent) -> f32 {
    amount.0 as f32 / 50.0
}
