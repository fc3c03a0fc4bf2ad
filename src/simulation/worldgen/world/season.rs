//! Converts a generated world to another season.

use std::sync::Arc;

use super::WATER_FREEZE_TEMPERATURE;
use crate::simulation::{
    content::{Height, Steps, TerrainId, TerrainTag},
    map::{Celsius, Climate, Scenario, Season, Tile},
    worldgen::{
        GenerateError,
        biomes::{BiomeTable, ResolvedReplacements},
    },
};

/// The annual mean of a hex without weather data.
const DEFAULT_TEMPERATURE: Celsius = Celsius(10);

/// Returns `world` in `season`, with the same tile ids.
///
/// Fords freeze at a higher temperature than deep water, and flood in spring.
pub fn convert_to_season(world: &Scenario, season: Season) -> Result<Scenario, GenerateError> {
    let source = &world.map;
    let content = source.content();
    let biome_table = BiomeTable::load_built_in()?;
    let season_effects = biome_table.resolve_season_effects(content, season)?;
    let summer_replacements = ResolvedReplacements::new(content, &biome_table.summer)?;
    let ice = content.terrains.require_tagged(TerrainTag::Ice)?;
    let deep_water = content.terrains.require_id("deep")?;
    let was_summer = source.climate.as_ref().is_none_or(|climate| climate.season == Season::Summer);
    let sea_level =
        source.tile_ids().map(|id| source[id].surface_height()).min().unwrap_or_default();

    let mut map = source.to_empty(source.size());
    for id in source.tile_ids() {
        let mut tile = source[id].clone();
        let temperature = source
            .weather_at(tile.hex)
            .map_or(DEFAULT_TEMPERATURE, |weather| weather.mean_temperature);
        if !was_summer && temperature.adjust_for_season(Season::Summer) >= Celsius::FREEZING {
            summer_replacements.apply_to_tile(&mut tile);
            if tile.terrain == ice {
                convert_to_deep_water(&mut tile, deep_water);
            }
        }
        season_effects.apply_to_tile(&mut tile, temperature);

        let is_ford = tile.water_depth.to_steps() == Steps(1) && tile.surface_height() > sea_level;
        let freeze_threshold = if is_ford { Celsius::FREEZING } else { WATER_FREEZE_TEMPERATURE };
        season_effects.freeze_water(&mut tile, temperature, freeze_threshold);
        if season == Season::Spring && is_ford && tile.is_wet() {
            convert_to_deep_water(&mut tile, deep_water);
        }
        map.add_tile(tile)?;
    }
    map.climate =
        source.climate.as_deref().map(|climate| Arc::new(Climate { season, ..climate.clone() }));
    Ok(Scenario { name: world.name.clone(), ..Scenario::from_map(map) })
}

/// Keeps the surface height of `tile`.
fn convert_to_deep_water(tile: &mut Tile, terrain: TerrainId) {
    let depth = Height::STEP * 2;
    tile.height = tile.surface_height() - depth;
    tile.water_depth = depth;
    tile.terrain = terrain;
}
