//! Seasons, and the temperature and rainfall of each hex of a world.

use derive_more::Display;
use enum_map::Enum;
use serde::Deserialize;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Hex, Map};

/// `Display` and `FromStr` use the spelling of files and flags.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    Enum,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Season {
    Spring,
    #[default]
    Summer,
    Autumn,
    Winter,
}

/// A temperature in degrees Celsius.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[display("{_0} °C")]
#[serde(transparent)]
pub struct Celsius(pub i8);

/// Annual precipitation in centimeters.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord)]
#[display("{_0} cm")]
pub struct Rainfall(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weather {
    /// The annual mean.
    pub mean_temperature: Celsius,
    pub rainfall: Rainfall,
}

/// A world map has a climate, and a battlefield has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Climate {
    /// Applies to both hemispheres.
    pub season: Season,
    /// In the order of [`super::MapSize::hexes`].
    pub weather: Vec<Weather>,
}

impl Celsius {
    pub const FREEZING: Self = Self(0);

    /// Converts an annual mean to the mean of `season`. A lower mean has a larger amplitude.
    pub fn adjust_for_season(self, season: Season) -> Self {
        let amplitude = (11 - i16::from(self.0) * 3 / 10).max(2);
        let quarters = match season {
            Season::Spring => 1,
            Season::Summer => 4,
            Season::Autumn => 0,
            Season::Winter => -4,
        };
        Self(self.0.saturating_add((amplitude * quarters / 4) as i8))
    }
}

impl Map {
    pub fn is_world(&self) -> bool {
        self.climate.is_some()
    }

    pub fn weather_at(&self, hex: Hex) -> Option<Weather> {
        self.climate.as_ref()?.weather.get(self.size().index_of(hex)?).copied()
    }

    /// Returns the temperature of `hex` in the world's current season.
    pub fn temperature_at(&self, hex: Hex) -> Option<Celsius> {
        let season = self.climate.as_ref()?.season;
        Some(self.weather_at(hex)?.mean_temperature.adjust_for_season(season))
    }
}
