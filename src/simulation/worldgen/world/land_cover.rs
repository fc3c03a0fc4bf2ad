//! Chooses the terrain of each hex from its topography and weather.

use enum_map::{Enum, EnumMap};
use strum::IntoStaticStr;

use super::{Geography, LandmarkKind, WorldParams, params::amount_to_multiplier};
use crate::simulation::{
    content::{Content, Steps, TerrainId, UnknownNameError},
    map::Hex,
};

const MIN_HILL_ALTITUDE: f32 = 0.19;
const MIN_ROCK_ALTITUDE: f32 = 0.3;
const MIN_MOUNTAIN_ALTITUDE: f32 = 0.35;
const MIN_CLIFF_DROP: Steps = Steps(3);

/// Converts into the key of its terrain.
#[derive(Clone, Copy, Enum, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum LandCover {
    Deep,
    Shallows,
    Sand,
    Desert,
    Savanna,
    Meadow,
    Grass,
    #[strum(serialize = "light forest")]
    LightForest,
    Forest,
    Jungle,
    Vines,
    Swamp,
    Tundra,
    Pinewood,
    Hills,
    Cliff,
    Rock,
    Mountain,
    #[strum(serialize = "snowy peak")]
    SnowyPeak,
    Lava,
    Basalt,
    Redrock,
    #[strum(serialize = "salt flat")]
    SaltFlat,
    Geyser,
}

pub(super) struct LandCoverClassifier<'a> {
    geography: &'a Geography,
    terrains: EnumMap<LandCover, TerrainId>,
    /// From −1 to 1, and 0 for the default amount of forest.
    forest_bias: f32,
}

impl<'a> LandCoverClassifier<'a> {
    pub fn new(
        content: &Content,
        params: &WorldParams,
        geography: &'a Geography,
    ) -> Result<Self, UnknownNameError> {
        let terrains = enum_map::enum_map! {
            cover => content.terrains.require_id(<&str as From<LandCover>>::from(cover))?,
        };
        Ok(Self { geography, terrains, forest_bias: amount_to_multiplier(params.forests) - 1.0 })
    }

    pub fn choose_terrain(&self, hex: Hex) -> TerrainId {
        let cover = match (self.geography.water_depth[hex], self.geography.landmarks[hex]) {
            (Steps(1), _) => LandCover::Shallows,
            (Steps(2..), _) => LandCover::Deep,
            (_, Some(LandmarkKind::Lava)) => LandCover::Lava,
            (_, Some(LandmarkKind::Basalt)) => LandCover::Basalt,
            (_, Some(LandmarkKind::Canyon)) => LandCover::Redrock,
            (_, Some(LandmarkKind::SaltFlat)) => LandCover::SaltFlat,
            (_, Some(LandmarkKind::Geyser)) => LandCover::Geyser,
            (_, None) => self.classify_by_topography(hex),
        };
        self.terrains[cover]
    }

    fn classify_by_topography(&self, hex: Hex) -> LandCover {
        let Geography { altitude, surface, weather, noise, frame, .. } = self.geography;
        let fertility = noise.fertility.sample_at(frame.hex_to_position(hex) * 1.7);
        let max_drop = surface
            .iter_neighbors(hex)
            .map(|(_, neighbor_surface)| surface[hex] - neighbor_surface)
            .max()
            .unwrap_or_default();
        let is_coastal = altitude.iter_neighbors(hex).any(|(_, altitude)| altitude < 0.0);
        // Fertile ground raises the tree line.
        let effective_altitude = altitude[hex] - 0.02 * fertility;
        let temperature = weather[hex].mean_temperature.0;
        let is_above_snow_line = f32::from(temperature) < 50.0 * (effective_altitude - 0.58);
        let is_beach = is_coastal && max_drop == Steps::ZERO && temperature > 2 && fertility < 0.8;

        match effective_altitude {
            MIN_MOUNTAIN_ALTITUDE.. if is_above_snow_line => LandCover::SnowyPeak,
            MIN_MOUNTAIN_ALTITUDE.. => LandCover::Mountain,
            MIN_ROCK_ALTITUDE.. => LandCover::Rock,
            _ if max_drop >= MIN_CLIFF_DROP => LandCover::Cliff,
            _ if is_beach => LandCover::Sand,
            _ => match self.classify_by_weather(hex, fertility, max_drop) {
                LandCover::Meadow
                | LandCover::Grass
                | LandCover::LightForest
                | LandCover::Savanna
                    if effective_altitude > MIN_HILL_ALTITUDE =>
                {
                    LandCover::Hills
                }
                cover => cover,
            },
        }
    }

    fn classify_by_weather(&self, hex: Hex, fertility: f32, max_drop: Steps) -> LandCover {
        let Geography { altitude, weather, water_depth, .. } = self.geography;
        let borders_fresh_water = water_depth
            .iter_neighbors(hex)
            .any(|(neighbor, depth)| depth > Steps::ZERO && altitude[neighbor] >= 0.0);
        let temperature = f32::from(weather[hex].mean_temperature.0);
        let evaporation = 1.1 * temperature;
        let groundwater = if borders_fresh_water { 28.0 } else { 0.0 };
        let moisture =
            f32::from(weather[hex].rainfall.0) - evaporation + 9.0 * fertility + groundwater;
        let tree_density = moisture + 16.0 * fertility + 70.0 * self.forest_bias;
        let is_waterlogged =
            moisture > 110.0 && fertility < -0.3 && altitude[hex] < 0.05 && max_drop == Steps::ZERO;

        match temperature {
            ..-3.0 => LandCover::Tundra,
            _ if is_waterlogged => LandCover::Swamp,
            ..6.0 if tree_density > 62.0 => LandCover::Pinewood,
            ..2.0 => LandCover::Tundra,
            6.0.. if moisture < 20.0 => LandCover::Desert,
            22.0.. if tree_density > 105.0 => LandCover::Jungle,
            22.0.. if tree_density > 88.0 => LandCover::Vines,
            _ if tree_density > 100.0 => LandCover::Forest,
            _ if tree_density > 78.0 => LandCover::LightForest,
            20.0.. if moisture < 58.0 => LandCover::Savanna,
            _ if moisture < 48.0 => LandCover::Meadow,
            _ => LandCover::Grass,
        }
    }
}
