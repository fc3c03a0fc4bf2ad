//! `assets/biomes.ron`: the replacements that convert temperate summer land to a biome and season.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Biome;
use crate::{
    file_io::{FileError, SourceText},
    simulation::{
        content::{
            BarrierId, Catalog, CatalogEntry, CatalogId, Content, Height, TerrainId, TerrainTag,
            UnknownNameError,
        },
        map::{Celsius, Map, Season, Tile},
    },
};

/// At or above this annual mean, foliage does not change with the season.
const MIN_EVERGREEN_TEMPERATURE: Celsius = Celsius(19);

#[derive(Deserialize)]
#[serde(rename = "Biomes", deny_unknown_fields)]
pub(super) struct BiomeTable {
    pub biomes: BTreeMap<Biome, BiomeConfig>,
    spring: ReplacementTable,
    autumn: ReplacementTable,
    snow: ReplacementTable,
    /// Reverts the other seasons' replacements.
    pub summer: ReplacementTable,
}

impl BiomeTable {
    pub fn load_built_in() -> Result<Self, FileError> {
        SourceText::new("biomes.ron", include_str!("../../../assets/biomes.ron")).parse_ron()
    }

    pub fn resolve_season_effects(
        &self,
        content: &Content,
        season: Season,
    ) -> Result<SeasonEffects, UnknownNameError> {
        let foliage = match season {
            Season::Spring => &self.spring,
            Season::Autumn => &self.autumn,
            Season::Summer | Season::Winter => &ReplacementTable::new(),
        };
        Ok(SeasonEffects {
            season,
            foliage: ResolvedReplacements::new(content, foliage)?,
            snow: ResolvedReplacements::new(content, &self.snow)?,
            ice: content.terrains.require_tagged(TerrainTag::Ice)?,
        })
    }
}

#[derive(Deserialize)]
#[serde(rename = "Nature", deny_unknown_fields)]
pub(super) struct BiomeConfig {
    /// The relative probability that a seed selects this biome.
    pub weight: u32,
    /// The default annual mean.
    #[serde(rename = "warmth")]
    pub temperature: Celsius,
    /// From −1 to 1; added to the noise that places forests.
    #[serde(rename = "woods")]
    pub forest_bias: f32,
    /// From −1 to 1; added to the noise that places crags.
    #[serde(rename = "crags")]
    pub crag_bias: f32,
    /// The key of the terrain at the edges of forests.
    pub undergrowth: Option<String>,
    /// The keys of the world terrains whose battlefields have this biome.
    #[serde(rename = "found_on")]
    pub world_terrains: Vec<String>,
    #[serde(rename = "swaps")]
    pub replacements: ReplacementTable,
}

/// Maps the key of a terrain or a barrier to the key of its replacement.
pub type ReplacementTable = BTreeMap<String, String>;

/// Applies `table` to the terrain and the barriers of every tile of `map`.
pub fn apply_replacements(map: &mut Map, table: &ReplacementTable) -> Result<(), UnknownNameError> {
    let replacements = ResolvedReplacements::new(map.content(), table)?;
    for id in map.tile_ids() {
        replacements.apply_to_tile(map.tile_mut(id));
    }
    Ok(())
}

/// A [`ReplacementTable`] as lookup tables, indexed by the id to replace.
pub(super) struct ResolvedReplacements {
    terrains: Vec<TerrainId>,
    barriers: Vec<BarrierId>,
}

impl ResolvedReplacements {
    pub fn new(content: &Content, table: &ReplacementTable) -> Result<Self, UnknownNameError> {
        Ok(Self {
            terrains: resolve_replacement_ids(&content.terrains, table)?,
            barriers: resolve_replacement_ids(&content.barriers, table)?,
        })
    }

    pub fn apply_to_tile(&self, tile: &mut Tile) {
        tile.terrain = self.terrains[tile.terrain.index()];
        for barrier in tile.barriers.iter_mut().flatten() {
            *barrier = self.barriers[barrier.index()];
        }
    }
}

/// Returns the replacement for each entry of `catalog`, or its own id if `table` has none.
fn resolve_replacement_ids<T: CatalogEntry>(
    catalog: &Catalog<T>,
    table: &ReplacementTable,
) -> Result<Vec<CatalogId<T>>, UnknownNameError> {
    catalog
        .iter()
        .map(|(id, entry)| table.get(entry.key()).map_or(Ok(id), |key| catalog.require_id(key)))
        .collect()
}

/// The foliage, snow and ice of one season.
pub(super) struct SeasonEffects {
    season: Season,
    foliage: ResolvedReplacements,
    snow: ResolvedReplacements,
    ice: TerrainId,
}

impl SeasonEffects {
    /// Applies snow or seasonal foliage. `mean_temperature` is the annual mean at `tile`.
    pub fn apply_to_tile(&self, tile: &mut Tile, mean_temperature: Celsius) {
        if mean_temperature.adjust_for_season(self.season) < Celsius::FREEZING {
            self.snow.apply_to_tile(tile);
        } else if mean_temperature < MIN_EVERGREEN_TEMPERATURE {
            self.foliage.apply_to_tile(tile);
        }
    }

    /// Replaces the water on `tile` with ice if the seasonal temperature is below `threshold`.
    pub fn freeze_water(&self, tile: &mut Tile, mean_temperature: Celsius, threshold: Celsius) {
        if tile.is_wet() && mean_temperature.adjust_for_season(self.season) < threshold {
            tile.height = tile.surface_height();
            tile.water_depth = Height::ZERO;
            tile.terrain = self.ice;
        }
    }
}
