//! Derives the parameters of a battlefield from a hex of a world.

use rand::{SeedableRng, seq::IndexedRandom};

use crate::simulation::{
    content::{Steps, TerrainTag},
    map::{Hex, Map, Scenario, TileId, Weather},
    worldgen::{BattlefieldParams, Biome, Landform, Structure, WorldgenRng, biomes::BiomeTable},
};

/// With at least this many water tiles within 3 hexes, the water is a sea or a lake.
const MIN_COAST_WATER_TILES: usize = 13;

impl BattlefieldParams {
    /// Returns `None` if `hex` is deep water or impassable, or if `world` has no climate.
    pub fn from_world_hex(world: &Scenario, hex: Hex) -> Option<Self> {
        let map = &world.map;
        let id = map.ground_tile(hex)?;
        let weather = map.weather_at(hex)?;
        let terrain = map.terrain_of(id);
        if map[id].water_depth.to_steps() > Steps(1) || terrain.cost.is_none() {
            return None;
        }
        let hex_index = map.size().index_of(hex)? as u64;
        let seed = map.seed.wrapping_mul(7919).wrapping_add(hex_index) % 1_000_000;
        let biome =
            find_nearest_biome(map, hex).unwrap_or_else(|| classify_biome_by_weather(weather));
        Some(Self {
            biome: Some(biome),
            landform: list_suitable_landforms(map, id)
                .choose(&mut WorldgenRng::seed_from_u64(seed))
                .copied(),
            season: map.climate.as_ref().map(|climate| climate.season),
            structure: Structure::from_terrain(terrain),
            temperature: Some(weather.mean_temperature),
            hour: world.start_time,
            ..Self::new(seed)
        })
    }
}

/// Returns the biome whose `world_terrains` has the terrain of `hex`, or else of a neighbor.
fn find_nearest_biome(map: &Map, hex: Hex) -> Option<Biome> {
    let biomes = BiomeTable::load_built_in().ok()?.biomes;
    let find_tile_biome = |id: TileId| {
        let key = &map.terrain_of(id).key;
        let (&biome, _) = biomes.iter().find(|(_, config)| config.world_terrains.contains(key))?;
        Some(biome)
    };
    map.tiles_within(hex, 1)
        .filter_map(|id| Some((map[id].hex.distance(hex), find_tile_biome(id)?)))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, biome)| biome)
}

/// The fallback for terrains that belong to no biome, such as snow and sand.
fn classify_biome_by_weather(weather: Weather) -> Biome {
    match (weather.mean_temperature.0, weather.rainfall.0) {
        (..2, _) => Biome::Tundra,
        (15.., ..40) => Biome::Desert,
        (22.., _) => Biome::Savanna,
        _ => Biome::Plains,
    }
}

/// Returns the landforms that match the relief and the water around tile `id`.
fn list_suitable_landforms(map: &Map, id: TileId) -> &'static [Landform] {
    let hex = map[id].hex;
    let iter_relative_heights = || {
        map.tiles_within(hex, 2)
            .map(|other| (map[other].surface_height() - map[id].surface_height()).to_steps().0)
    };
    let max_rise = iter_relative_heights().max().unwrap_or(0);
    let max_drop = -iter_relative_heights().min().unwrap_or(0);
    let is_water =
        |&tile: &TileId| map[tile].is_wet() || map.terrain_of(tile).has_tag(TerrainTag::Ice);
    let count_water_tiles = |radius| map.tiles_within(hex, radius).filter(is_water).count();

    if count_water_tiles(1) == 0 {
        return match (max_rise, max_drop) {
            (0, 0) => &[Landform::Mesa, Landform::Crater, Landform::Valley],
            (_, 0) => &[Landform::Crater, Landform::Terraces, Landform::Valley],
            (0, _) => &[Landform::Mesa, Landform::TwinPeaks, Landform::Peak],
            (..3, ..3) => {
                &[Landform::Terraces, Landform::Mesa, Landform::CliffTown, Landform::Slope]
            }
            _ => &[Landform::Switchbacks, Landform::CliffTown, Landform::TwinPeaks],
        };
    }
    if count_water_tiles(3) >= MIN_COAST_WATER_TILES {
        return &[Landform::SeaStacks, Landform::Coast];
    }
    match max_rise + max_drop {
        ..2 => &[Landform::Crossing],
        2..4 => &[Landform::Dam, Landform::Valley],
        4.. => &[Landform::Dam, Landform::Canyon],
    }
}
