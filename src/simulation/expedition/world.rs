//! The immutable part of an expedition: the world map, its history and the configuration.

use std::sync::{Arc, OnceLock};

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::{
    ConfigText, ExpeditionConfig, ExpeditionError, ExpeditionSources, FactionId, InvalidSaveError,
    Minutes, Perk, PerkCatalog, SiteId, SiteKind, WorldHistory, site_placement::SiteLayout,
    travel_graph::TravelGraph, validation::validate_hex,
};
use crate::{
    file_io::SourceText,
    simulation::{
        content::{Content, ContentSources, Height},
        map::{Hex, Map, Scenario, Season},
        map_format,
        skirmish::SeededRng,
        worldgen,
    },
};

#[derive(Debug)]
pub struct ExpeditionWorld {
    pub config: ExpeditionConfig,
    pub perks: PerkCatalog,
    pub content: Arc<Content>,
    pub(super) sea_level: Height,
    /// Derived from `summer_map` on first use.
    seasonal_maps: EnumMap<Season, OnceLock<Arc<Scenario>>>,
    summer_map: Arc<Scenario>,
    stored: StoredExpeditionWorld,
}

/// The serialized form of an [`ExpeditionWorld`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredExpeditionWorld {
    pub content: ContentSources,
    #[serde(rename = "books")]
    sources: ExpeditionSources,
    /// The summer map, in the native map format.
    #[serde(rename = "world")]
    world_map: SourceText,
    history: WorldHistory,
    home: Hex,
    /// The duration of one point of a route's cost.
    #[serde(rename = "pace")]
    minutes_per_cost: Minutes,
}

impl ExpeditionWorld {
    pub(super) fn generate(
        world_map: &Scenario,
        sources: ExpeditionSources,
        rng: &mut SeededRng,
    ) -> Result<Self, ExpeditionError> {
        let (config, perks) = sources.parse_config(world_map.map.content())?;
        let mut summer_map = worldgen::convert_to_season(world_map, Season::Summer)?;
        let graph = TravelGraph { map: &summer_map.map, config: &config.travel };
        let layout = SiteLayout::generate(graph, rng).ok_or(ExpeditionError::TooLittleLand)?;
        let minutes_per_cost = graph.compute_minutes_per_cost(layout.total_route_cost);
        let history = WorldHistory::generate(&layout, &config, &perks, rng);

        for site in &layout.sites {
            set_site_terrain(&mut summer_map.map, site.hex, site.kind);
        }
        set_site_terrain(&mut summer_map.map, layout.home, SiteKind::Village);
        // Parsing the stored form makes a new world identical to the same world after loading.
        Self::from_stored(StoredExpeditionWorld {
            content: summer_map.map.content().sources().clone(),
            sources,
            world_map: SourceText::new("", map_format::write_map(&summer_map)),
            history,
            home: layout.home,
            minutes_per_cost,
        })
    }

    pub(super) fn from_stored(stored: StoredExpeditionWorld) -> Result<Self, ExpeditionError> {
        let content = Arc::new(Content::new(stored.content.clone())?);
        let (config, perks) = stored.sources.parse_config(&content)?;
        let summer_map = map_format::read_map(&stored.world_map, &content)?;
        let map = &summer_map.map;
        if !map.is_world() {
            return Err(InvalidSaveError::NotWorldMap.into());
        }
        stored.history.validate(&config, &perks)?;
        for site in stored.history.sites() {
            validate_hex(format!("sites[{}].hex", site.index()), stored.history[site].hex, map)?;
        }
        validate_hex("home".to_owned(), stored.home, map)?;

        let sea_level =
            map.tile_ids().map(|tile| map[tile].surface_height()).min().unwrap_or_default();
        Ok(Self {
            config,
            perks,
            content,
            sea_level,
            seasonal_maps: EnumMap::default(),
            summer_map: Arc::new(summer_map),
            stored,
        })
    }

    pub fn stored(&self) -> &StoredExpeditionWorld {
        &self.stored
    }

    pub fn history(&self) -> &WorldHistory {
        &self.stored.history
    }

    /// The party's starting hex.
    pub fn start_hex(&self) -> Hex {
        self.stored.home
    }

    /// Tile ids are the same in every season. Returns the summer map if the content lacks the
    /// terrains of `season`.
    pub fn get_seasonal_map(&self, season: Season) -> &Arc<Scenario> {
        self.seasonal_maps[season].get_or_init(|| {
            worldgen::convert_to_season(&self.summer_map, season)
                .map_or_else(|_| self.summer_map.clone(), Arc::new)
        })
    }

    /// Returns the relic that site `id` yields if its rewards include one.
    pub fn get_site_relic(&self, id: SiteId) -> &Perk {
        let site = &self.history()[id];
        let relics = &self.perks.domains[self.history()[site.founder].domain].relics;
        &relics[site.relic_index % relics.len()]
    }

    pub fn get_army_description(&self, faction: FactionId) -> &ConfigText {
        &self.config.armies[self.history()[faction].army_index].description
    }

    pub fn get_building_style_description(&self, faction: FactionId) -> &ConfigText {
        &self.config.building_styles[self.history()[faction].building_style_index].description
    }

    pub(super) fn create_travel_graph(&self, season: Season) -> TravelGraph<'_> {
        TravelGraph { map: &self.get_seasonal_map(season).map, config: &self.config.travel }
    }

    pub(super) fn minutes_per_cost(&self) -> Minutes {
        self.stored.minutes_per_cost
    }

    pub(super) fn lair_source(&self) -> &SourceText {
        &self.stored.sources.lair
    }
}

/// Does nothing if the content has no terrain for `kind`.
fn set_site_terrain(map: &mut Map, hex: Hex, kind: SiteKind) {
    if let Some(tile) = map.ground_tile(hex)
        && let Ok(terrain) = map.content().terrains.require_tagged(kind.to_terrain_tag())
    {
        map.tile_mut(tile).terrain = terrain;
    }
}
