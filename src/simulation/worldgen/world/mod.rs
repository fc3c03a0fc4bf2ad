//! Generates a world in stages: land, relief, weather, water, land cover and structures.

mod drainage;
mod fractal;
mod grid;
mod hex_classification;
mod hydrology;
mod land_cover;
mod landmarks;
mod landmass;
mod params;
mod plates;
mod relief;
mod season;
mod structures;
mod weather;

use std::sync::Arc;

use rand::{RngExt, SeedableRng};

pub use params::{ClimatePreset, LandmassLayout, WorldParams};
pub use season::convert_to_season;
pub use weather::compute_east_wind_fraction;

use super::{GenerateError, SizeRequirement, WorldgenRng, biomes::BiomeTable};
use crate::simulation::{
    content::{Content, Steps},
    map::{Celsius, Climate, Map, Scenario, Tile, Weather},
};
use drainage::Drainage;
use fractal::NoiseLayers;
use grid::{WorldFrame, WorldGrid};
use land_cover::LandCoverClassifier;
use landmarks::LandmarkKind;

/// Below 0 °C, because the water of a world is flowing or salty.
const WATER_FREEZE_TEMPERATURE: Celsius = Celsius(-4);

/// The physical layers of a world, from which its terrains are derived.
struct Geography {
    frame: WorldFrame,
    noise: NoiseLayers,
    /// 0 at sea level, about 1 on the highest peaks, and negative under the sea.
    altitude: WorldGrid<f32>,
    weather: WorldGrid<Weather>,
    /// The height of the ground, or of the water above it.
    surface: WorldGrid<Steps>,
    water_depth: WorldGrid<Steps>,
    landmarks: WorldGrid<Option<LandmarkKind>>,
}

/// One generator for each stage, so that a parameter of one stage does not affect the others.
struct StageRngs {
    noise: WorldgenRng,
    plates: WorldgenRng,
    landmasses: WorldgenRng,
    landmarks: WorldgenRng,
    structures: WorldgenRng,
}

impl StageRngs {
    fn new(seed: u64) -> Self {
        let seeds: [u64; 5] = WorldgenRng::seed_from_u64(seed).random();
        let [noise, plates, landmasses, landmarks, structures] =
            seeds.map(WorldgenRng::seed_from_u64);
        Self { noise, plates, landmasses, landmarks, structures }
    }
}

impl WorldParams {
    /// Generates the world. Equal parameters give equal worlds.
    pub fn generate_world(&self, content: &Arc<Content>) -> Result<Scenario, GenerateError> {
        SizeRequirement::World.validate_size(self.size)?;
        let mut rngs = StageRngs::new(self.seed);
        let geography = generate_geography(self, &mut rngs);
        let classifier = LandCoverClassifier::new(content, self, &geography)?;
        let mut terrains = WorldGrid::new(self.size, |hex| classifier.choose_terrain(hex));
        structures::place_structures(&mut terrains, content, &geography, &mut rngs.structures)?;

        let season_effects =
            BiomeTable::load_built_in()?.resolve_season_effects(content, self.season)?;
        let mut map = Map::new(content.clone(), self.size, self.seed);
        for hex in self.size.hexes() {
            let water_depth = geography.water_depth[hex].to_height();
            let ground_height = geography.surface[hex].to_height() - water_depth;
            let temperature = geography.weather[hex].mean_temperature;
            let mut tile = Tile::new(hex, ground_height, terrains[hex]);
            tile.water_depth = water_depth;
            season_effects.apply_to_tile(&mut tile, temperature);
            season_effects.freeze_water(&mut tile, temperature, WATER_FREEZE_TEMPERATURE);
            map.add_tile(tile)?;
        }
        map.climate =
            Some(Arc::new(Climate { season: self.season, weather: geography.weather.cells }));
        Ok(Scenario { name: format!("World {}", self.seed), ..Scenario::from_map(map) })
    }
}

fn generate_geography(params: &WorldParams, rngs: &mut StageRngs) -> Geography {
    let size = params.size;
    let frame = WorldFrame::new(size);
    let noise = NoiseLayers::new(size, &mut rngs.noise);
    let warped_positions =
        WorldGrid::new(size, |hex| noise.warp_position(frame.hex_to_position(hex)));
    let uplift = plates::compute_uplift(params, frame, &warped_positions, &mut rngs.plates);
    let continentality = landmass::generate_landmasses(
        params,
        frame,
        &noise,
        &warped_positions,
        &uplift,
        &mut rngs.landmasses,
    );
    let mut altitude = relief::compute_altitude(frame, &noise, &continentality, &uplift);
    // Lowers the peak memory use on large worlds.
    drop((warped_positions, continentality));

    let mut landmarks = WorldGrid::new(size, |_| None);
    let volcanoes = landmarks::place_volcanoes(
        params,
        frame,
        &uplift,
        &mut altitude,
        &mut landmarks,
        &mut rngs.landmarks,
    );
    let rainfall = weather::compute_rainfall(params, frame, &noise, &altitude);
    let altitude =
        relief::apply_erosion(&altitude, &Drainage::new(&altitude, &rainfall), &landmarks);
    let drainage = Drainage::new(&altitude, &rainfall);
    let water_depth = hydrology::compute_water_depths(params, &altitude, &drainage, &landmarks);

    // Depressions fill with sediment or water, except for the craters of active volcanoes.
    let altitude = WorldGrid::new(size, |hex| match landmarks[hex] {
        Some(LandmarkKind::Lava) => altitude[hex],
        _ => drainage.filled_altitude[hex],
    });
    let weather = weather::compute_weather(params, frame, &noise, &altitude, &rainfall);
    let surface = WorldGrid::new(size, |hex| frame.altitude_to_steps(altitude[hex].max(0.0)));

    let mut geography =
        Geography { frame, noise, altitude, weather, surface, water_depth, landmarks };
    landmarks::place_rare_regions(&mut geography, &volcanoes, &mut rngs.landmarks);
    hydrology::raise_banks(&mut geography);
    geography
}
