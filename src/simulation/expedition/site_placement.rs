//! Places the lair on a world's highest peak, and distributes the other sites around it.

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{MIN_BATTLES, travel_graph::TravelGraph};
use crate::simulation::{
    content::{Cost, TerrainTag},
    map::{Hex, Map, TileId},
    nav::ReachedTile,
    skirmish::SeededRng,
    worldgen::Structure,
};

const TARGET_SITE_COUNT: usize = 44;
/// Enough for three offers before each battle.
const MIN_SITES: usize = 18;
/// On a larger world, only this many land tiles nearest to the lair are used.
const MAX_LAND_TILES: usize = 3200;
const MAX_ZIGGURATS: usize = 7;
/// A peak counts as accessible if it connects to more than this many tiles, or to more than half
/// of a smaller map.
const MIN_LAIR_REGION_TILES: usize = 200;
/// A candidate home's isolation is the sum of its distances to this many sites, itself included.
const HOME_NEIGHBOR_COUNT: usize = 6;
const MIN_HOME_CELSIUS: i32 = 10;
const HOME_PENALTY_PER_DEGREE: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SiteKind {
    Village,
    Fort,
    Pass,
    Ruins,
    Ziggurat,
    Lair,
}

pub(super) struct SiteLayout {
    /// The lair is first.
    pub sites: Vec<PlacedSite>,
    pub home: Hex,
    /// The cost from home to the lair, plus a detour for each battle.
    pub total_route_cost: Cost,
}

pub(super) struct PlacedSite {
    pub hex: Hex,
    pub kind: SiteKind,
    pub cost_to_lair: Cost,
}

impl SiteKind {
    pub fn to_structure(self) -> Option<Structure> {
        match self {
            Self::Village => Some(Structure::Village),
            Self::Fort => Some(Structure::Fort),
            Self::Ruins => Some(Structure::Ruins),
            Self::Ziggurat => Some(Structure::Ziggurat),
            Self::Pass | Self::Lair => None,
        }
    }

    /// The tag of the terrain that marks such a site on the world map.
    pub(super) fn to_terrain_tag(self) -> TerrainTag {
        match self {
            Self::Village => TerrainTag::Village,
            Self::Fort => TerrainTag::Fort,
            Self::Pass => TerrainTag::Pass,
            Self::Ruins => TerrainTag::Ruins,
            Self::Ziggurat => TerrainTag::Ziggurat,
            Self::Lair => TerrainTag::Lair,
        }
    }
}

impl SiteLayout {
    /// Returns `None` if the world has too little land.
    pub fn generate(graph: TravelGraph, rng: &mut SeededRng) -> Option<Self> {
        let map = graph.map;
        let lair = find_lair_tile(graph)?;
        let mut land: Vec<_> = graph
            .iter_reachable(lair)
            .filter(|reached| is_land(graph, reached.tile))
            .take(MAX_LAND_TILES)
            .collect();
        let spacing = ((land.len() * 2 / 3 / TARGET_SITE_COUNT).isqrt() as u32).max(2);
        // The sort is stable: the lair, then existing structures, then the rest in random order.
        land.shuffle(rng);
        land.sort_by_key(|reached| {
            (reached.tile != lair, find_existing_site_kind(map, reached.tile).is_none())
        });

        let mut site_tiles = select_spaced_tiles(map, &land, spacing);
        let home = site_tiles.swap_remove(choose_home_index(map, &site_tiles)?);
        let sites: Vec<_> = site_tiles
            .iter()
            .zip(assign_site_kinds(map, &site_tiles, rng))
            .map(|(reached, kind)| PlacedSite {
                hex: map[reached.tile].hex,
                kind,
                cost_to_lair: reached.cost,
            })
            .collect();
        (sites.len() > MIN_SITES).then_some(Self {
            sites,
            home: map[home.tile].hex,
            total_route_cost: home.cost + Cost(spacing as i32) * MIN_BATTLES as i32,
        })
    }
}

fn is_land(graph: TravelGraph, tile: TileId) -> bool {
    !graph.map[tile].is_wet()
        && !graph.map.terrain_of(tile).has_tag(TerrainTag::Ice)
        && graph.to_nav_graph().can_stand(tile)
}

/// Returns the highest accessible land tile.
fn find_lair_tile(graph: TravelGraph) -> Option<TileId> {
    let map = graph.map;
    let min_region_size = MIN_LAIR_REGION_TILES.min(map.tile_ids().len() / 2);
    let mut tiles: Vec<_> = map.tile_ids().filter(|&tile| is_land(graph, tile)).collect();
    tiles.sort_by_key(|&tile| Reverse(map[tile].height));
    tiles
        .into_iter()
        .take(MAX_LAND_TILES)
        .find(|&tile| graph.iter_reachable(tile).nth(min_region_size).is_some())
}

fn find_existing_site_kind(map: &Map, tile: TileId) -> Option<SiteKind> {
    [SiteKind::Village, SiteKind::Fort, SiteKind::Ruins, SiteKind::Ziggurat]
        .into_iter()
        .find(|kind| map.terrain_of(tile).has_tag(kind.to_terrain_tag()))
}

/// Greedily selects `candidates`, in order, that are at least `spacing` hexes apart.
fn select_spaced_tiles(map: &Map, candidates: &[ReachedTile], spacing: u32) -> Vec<ReachedTile> {
    let mut selected = Vec::<ReachedTile>::new();
    for &candidate in candidates {
        let hex = map[candidate.tile].hex;
        if selected.len() < 2 * TARGET_SITE_COUNT
            && selected.iter().all(|other| map[other.tile].hex.distance(hex) >= spacing)
        {
            selected.push(candidate);
        }
    }
    selected
}

/// Prefers a site far from the lair, near other sites and not cold. Skips index 0, the lair.
fn choose_home_index(map: &Map, sites: &[ReachedTile]) -> Option<usize> {
    (1..sites.len()).max_by_key(|&index| {
        let hex = map[sites[index].tile].hex;
        let mut distances: Vec<_> =
            sites.iter().map(|other| map[other.tile].hex.distance(hex)).collect();
        distances.sort();
        let isolation = distances.iter().take(HOME_NEIGHBOR_COUNT).sum::<u32>() as i32;
        let degrees_too_cold = map
            .weather_at(hex)
            .map_or(0, |weather| (MIN_HOME_CELSIUS - i32::from(weather.mean_temperature.0)).max(0));
        sites[index].cost.0 - isolation - HOME_PENALTY_PER_DEGREE * degrees_too_cold
    })
}

/// Existing structures keep their kind. Ziggurats are sampled from the warmer half of the other
/// sites. Of the rest, passes and forts tend to be high, and villages and ruins low.
fn assign_site_kinds(map: &Map, sites: &[ReachedTile], rng: &mut SeededRng) -> Vec<SiteKind> {
    use SiteKind::{Fort, Lair, Pass, Ruins, Village, Ziggurat};
    const KINDS_BY_HEIGHT_QUARTILE: [[SiteKind; 3]; 4] = [
        [Village, Ruins, Fort],
        [Ruins, Village, Pass],
        [Pass, Fort, Ruins],
        [Pass, Fort, Village],
    ];

    let mut kinds: Vec<_> =
        sites.iter().map(|site| find_existing_site_kind(map, site.tile)).collect();
    kinds[0] = Some(Lair);
    let mut unassigned: Vec<_> = (0..sites.len()).filter(|&index| kinds[index].is_none()).collect();
    unassigned.sort_by_key(|&index| {
        map.weather_at(map[sites[index].tile].hex).map(|weather| weather.mean_temperature)
    });
    let mut ziggurats = unassigned.split_off(unassigned.len() / 2);
    ziggurats.shuffle(rng);
    unassigned.extend(ziggurats.split_off(MAX_ZIGGURATS.min(ziggurats.len() / 3)));
    for index in ziggurats {
        kinds[index] = Some(Ziggurat);
    }
    unassigned.sort_by_key(|&index| map[sites[index].tile].height);
    for (rank, &index) in unassigned.iter().enumerate() {
        kinds[index] = Some(KINDS_BY_HEIGHT_QUARTILE[4 * rank / unassigned.len()][rank % 3]);
    }
    kinds.into_iter().flatten().collect()
}
