//! Generates a battlefield: a river or an upland, and start positions of equal path cost.
//!
//! Layouts are generated and validated with the pathfinder until one passes.

mod bridge;
mod farm;
mod ground;
mod landform;
mod layout;
mod plan;
mod prefab;
mod summit;
mod upland;
mod validation;

use std::{iter, sync::Arc};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use strum::VariantArray;

use super::{
    BattlefieldParams, Biome, GenerateError, Landform, SizeRequirement, WorldgenRng,
    biomes::{BiomeConfig, BiomeTable, ResolvedReplacements, SeasonEffects},
    load_structure,
    palette::TerrainPalette,
    starts,
};
use crate::simulation::{
    content::{Content, Steps, TerrainId},
    map::{Celsius, Map, Objective, Scenario, Season, TileId},
    nav::{NavGraph, always_open},
};
use bridge::Bridge;
use landform::LandformFamily;
use layout::BattlefieldLayout;

const MAX_ATTEMPTS: usize = 1000;
const WEIGHTED_SEASONS: [Season; 6] = [
    Season::Spring,
    Season::Summer,
    Season::Summer,
    Season::Summer,
    Season::Autumn,
    Season::Winter,
];

/// The inputs that all attempts share.
struct BattlefieldContext<'a> {
    palette: TerrainPalette,
    biome: &'a BiomeConfig,
    undergrowth: Option<TerrainId>,
    replacements: ResolvedReplacements,
    season_effects: SeasonEffects,
    temperature: Celsius,
    is_flooded: bool,
    prefab: Option<&'a Scenario>,
}

/// Generates the battlefield for `params`. Equal `params` give equal battlefields.
pub fn generate_battlefield(
    content: &Arc<Content>,
    params: BattlefieldParams,
) -> Result<Scenario, GenerateError> {
    let prefab =
        params.structure.map(|structure| load_structure(content, structure)).transpose()?;
    generate_battlefield_with_prefab(content, params, prefab.as_ref())
}

/// Like [`generate_battlefield`], with `prefab` as the map of `params.structure`.
pub(crate) fn generate_battlefield_with_prefab(
    content: &Arc<Content>,
    params: BattlefieldParams,
    prefab: Option<&Scenario>,
) -> Result<Scenario, GenerateError> {
    get_size_requirement(params).validate_size(params.size)?;
    let biome_table = BiomeTable::load_built_in()?;
    let mut rng = WorldgenRng::seed_from_u64(params.seed);
    let (biome, landform, season) = choose_environment(params, &biome_table, &mut rng);
    let config = &biome_table.biomes[&biome];
    let undergrowth_key = config.undergrowth.as_ref();
    let context = BattlefieldContext {
        palette: TerrainPalette::new(content)?,
        biome: config,
        undergrowth: undergrowth_key.map(|key| content.terrains.require_id(key)).transpose()?,
        replacements: ResolvedReplacements::new(content, &config.replacements)?,
        season_effects: biome_table.resolve_season_effects(content, season)?,
        temperature: params.temperature.unwrap_or(config.temperature),
        is_flooded: params.is_flooded,
        prefab,
    };
    let prefab_radius = prefab.map(prefab::compute_prefab_radius);

    let family = LandformFamily::from_landform(landform, prefab.is_some());
    for _ in 0..MAX_ATTEMPTS {
        let mut map = Map::new(content.clone(), params.size, params.seed);
        let scenario = match family {
            LandformFamily::River(river) => {
                let layout =
                    BattlefieldLayout::new(river, params.size, prefab_radius, rng.random());
                ground::generate_ground(&mut map, &layout, &context)?;
                place_features(map, &layout, &context, &mut rng)
            }
            LandformFamily::Upland(upland) => {
                upland::generate_upland(map, upland, &context, &mut rng)
            }
        };
        if let Some(scenario) = scenario {
            let title = prefab.map_or(landform::get_title(landform), |prefab| &prefab.name);
            let name = format!("{title}, {biome}, {season}");
            return Ok(Scenario { name, start_time: params.hour, ..scenario });
        }
    }
    Err(GenerateError::NoFairLayout(params.seed))
}

fn get_size_requirement(params: BattlefieldParams) -> SizeRequirement {
    match (params.structure, params.landform) {
        (Some(_), _) => SizeRequirement::Structure,
        (None, None | Some(Landform::Valley)) => SizeRequirement::Battlefield,
        (None, Some(_)) => SizeRequirement::Landform,
    }
}

/// Always samples all three values, so that setting one in `params` does not change the others.
fn choose_environment(
    params: BattlefieldParams,
    biome_table: &BiomeTable,
    rng: &mut WorldgenRng,
) -> (Biome, Landform, Season) {
    let weighted_biomes: Vec<_> = biome_table
        .biomes
        .iter()
        .flat_map(|(&biome, config)| iter::repeat_n(biome, config.weight as usize))
        .collect();
    let weighted_landforms: Vec<_> = Landform::VARIANTS
        .iter()
        .flat_map(|&landform| iter::repeat_n(landform, landform::get_weight(landform)))
        .collect();
    let fits_any_landform = params.size.can_contain(SizeRequirement::Landform.min_size());

    let biome = weighted_biomes.choose(rng).copied();
    let landform = weighted_landforms.choose(rng).copied().filter(|_| fits_any_landform);
    let season = WEIGHTED_SEASONS.choose(rng).copied();
    (
        params.biome.or(biome).unwrap_or(Biome::Plains),
        params.landform.or(landform).unwrap_or(Landform::Valley),
        params.season.or(season).unwrap_or_default(),
    )
}

/// Adds the capture zone, bridges, roads, farms and start positions to the ground in `map`.
///
/// Returns `None` if a feature does not fit, or if the result fails validation.
fn place_features(
    mut map: Map,
    layout: &BattlefieldLayout,
    context: &BattlefieldContext,
    rng: &mut WorldgenRng,
) -> Option<Scenario> {
    let palette = &context.palette;
    let has_prefab = context.prefab.is_some();

    // The capture zone of a structure or a summit. Without either, it is the first bridge.
    let central_zone = match context.prefab.zip(layout.plan.pad) {
        Some((prefab, pad)) => {
            let center = layout.position_to_hex(pad.position);
            Some(prefab::stamp_prefab(&mut map, prefab, center, pad.height)?)
        }
        None => layout.plan.summit.map(|summit| {
            summit::build_summit(&mut map, summit, layout.position_to_hex(summit.position), palette)
        }),
    };
    let mut bridges = Vec::new();
    for &position in &layout.plan.bridges {
        let target = layout.position_to_hex(position);
        bridges.push(Bridge::build_near(&mut map, layout, palette, target)?);
    }
    for bridge in &bridges {
        // A bridge that is the capture zone has gaps in its railings, so units can be pushed off.
        bridge.add_railings(&mut map, palette, || central_zone.is_some() || rng.random_ratio(2, 5));
    }
    let capture_zone = match central_zone {
        Some(tiles) => tiles,
        None => bridges.first()?.collect_tiles_with_approaches(&map),
    };
    let goal = *capture_zone.first()?;

    let start_centers = layout.compute_start_centers();
    for center in start_centers {
        let nearest_bridge =
            bridges.iter().min_by_key(|bridge| bridge.middle_hex(&map).distance(center));
        let waypoint =
            nearest_bridge.filter(|_| !has_prefab).map_or(goal, Bridge::middle_deck_tile);
        let origin = map.ground_tile(center)?;
        build_road(&mut map, palette, origin, waypoint)?;
        build_road(&mut map, palette, waypoint, goal)?;
    }
    farm::place_farms(&mut map, &|hex| layout.distance_to_reserved_area(hex), palette, rng);
    apply_biome_and_season(&mut map, context);
    block_dead_ends(&mut map, context, goal);

    let graph = NavGraph::for_standard_unit(&map);
    let starts = starts::find_equidistant_starts(graph, start_centers, &capture_zone)?;
    let has_fords = || {
        bridges.iter().all(|bridge| bridge.is_passable_over_and_under(graph))
            && (has_prefab || validation::has_ford_routes(graph, &starts, &capture_zone))
    };
    let is_valid = capture_zone.iter().all(|&tile| graph.can_stand(tile))
        && (context.is_flooded || has_fords())
        && (has_prefab || validation::has_varied_terrain(graph, palette))
        && validation::is_reachable_by_all_units(&map, &starts, &capture_zone);
    is_valid.then(|| Scenario {
        starts,
        objective: Objective::from_capture_zone(capture_zone),
        ..Scenario::from_map(map)
    })
}

/// Converts temperate summer land to the biome and the season. Only fords freeze or flood.
fn apply_biome_and_season(map: &mut Map, context: &BattlefieldContext) {
    for id in map.tile_ids() {
        let tile = map.tile_mut(id);
        context.replacements.apply_to_tile(tile);
        context.season_effects.apply_to_tile(tile, context.temperature);
        if tile.water_depth.to_steps() <= ground::FORD_DEPTH {
            context.season_effects.freeze_water(tile, context.temperature, Celsius::FREEZING);
        }
        if context.is_flooded && tile.water_depth.to_steps() == ground::FORD_DEPTH {
            ground::flood_tile(tile, Steps(2));
        }
    }
}

/// Paves the undeveloped tiles on the cheapest path from `from` to `to`. `None` if there is none.
fn build_road(map: &mut Map, palette: &TerrainPalette, from: TileId, to: TileId) -> Option<()> {
    let route = NavGraph::for_standard_unit(map).find_route(from, to, always_open)?;
    for &id in route.tiles() {
        if palette.is_undeveloped(map[id].terrain) {
            map.tile_mut(id).terrain = palette.road;
        }
    }
    Some(())
}

/// Converts each walkable tile without a path both to and from `goal` into a crag or deep water.
fn block_dead_ends(map: &mut Map, context: &BattlefieldContext, goal: TileId) {
    let graph = NavGraph::for_standard_unit(map);
    let reachable_from_goal = graph.find_reachable_from(goal);
    let reaching_goal = graph.find_tiles_reaching(goal);
    let dead_ends: Vec<_> = map
        .tile_ids()
        .filter(|&id| graph.can_stand(id))
        .filter(|&id| !(reachable_from_goal.contains(id) && reaching_goal.contains(id)))
        .collect();
    for id in dead_ends {
        let tile = map.tile_mut(id);
        if tile.is_wet() {
            ground::flood_tile(tile, Steps(2));
        } else {
            tile.terrain = context.palette.crag;
            context.replacements.apply_to_tile(tile);
        }
    }
}
