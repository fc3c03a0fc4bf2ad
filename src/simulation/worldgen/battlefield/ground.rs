//! Generates the ground tiles: water, hills, crags and forests.

use glam::Vec2;

use super::{
    BattlefieldContext,
    layout::{BattlefieldLayout, NoiseChannel},
};
use crate::simulation::{
    content::{Height, Steps, TerrainId},
    map::{Hex, Map, MapEditError, Tile},
    worldgen::topography::{AltitudeThresholds, TopographyClass},
};

/// The height of the water surface and of the lowest banks.
pub(super) const WATER_LEVEL: Steps = Steps(2);
/// The depth of water that units can wade.
pub(super) const FORD_DEPTH: Steps = Steps(1);
const CRAG_HEIGHT: Steps = Steps(3);
const ALTITUDE_THRESHOLDS: AltitudeThresholds =
    AltitudeThresholds { rock: Steps(9), snow: Steps(13) };

pub(super) fn generate_ground(
    map: &mut Map,
    layout: &BattlefieldLayout,
    context: &BattlefieldContext,
) -> Result<(), MapEditError> {
    for hex in map.size().hexes() {
        map.add_tile(create_ground_tile(hex, layout, context))?;
    }
    for id in map.tile_ids() {
        let terrain = match TopographyClass::from_tile(map, id, ALTITUDE_THRESHOLDS) {
            TopographyClass::Shallows | TopographyClass::Deep => context.palette.riverbed,
            TopographyClass::Beach if map[id].height > WATER_LEVEL.to_height() => {
                choose_vegetation(&map[id], layout, context)
            }
            TopographyClass::Grass => choose_vegetation(&map[id], layout, context),
            class => class.to_terrain(&context.palette),
        };
        map.tile_mut(id).terrain = terrain;
    }
    Ok(())
}

/// Lowers `tile` to `depth` below [`WATER_LEVEL`], and fills it with water.
pub(super) fn flood_tile(tile: &mut Tile, depth: Steps) {
    tile.height = (WATER_LEVEL - depth).to_height();
    tile.water_depth = depth.to_height();
}

fn create_ground_tile(hex: Hex, layout: &BattlefieldLayout, context: &BattlefieldContext) -> Tile {
    let position = layout.hex_to_position(hex);
    let shore_distance = layout.distance_to_river(position).min(layout.distance_to_sea(position));
    let mut tile = Tile::new(hex, Height::ZERO, context.palette.grass);
    if shore_distance > 0.0 {
        let crag_bias = context.biome.crag_bias;
        tile.height = compute_land_height(hex, shore_distance, layout, crag_bias).to_height();
    } else {
        let is_ford =
            layout.distance_to_nearest_ford(position) < layout.plan.river_half_width + 0.1;
        let depth = if is_ford || shore_distance > -0.6 {
            FORD_DEPTH
        } else if shore_distance > -5.0 {
            Steps(2)
        } else {
            Steps(3)
        };
        flood_tile(&mut tile, depth);
    }
    tile
}

fn compute_land_height(
    hex: Hex,
    shore_distance: f32,
    layout: &BattlefieldLayout,
    crag_bias: f32,
) -> Steps {
    let position = layout.hex_to_position(hex);
    let elevation = layout.compute_elevation(position).min(layout.compute_max_elevation(position));
    let mut height = WATER_LEVEL + Steps(elevation.round().max(0.0) as i32);
    if let Some(pad) = layout.plan.pad {
        // The allowed deviation from `pad.height` grows by one step per hex outside the pad.
        let pad_distance = layout.position_to_hex(pad.position).distance(hex);
        let tolerance = Steps((pad_distance + 1).saturating_sub(pad.radius) as i32);
        height = height.clamp(pad.height - tolerance, pad.height + tolerance);
    }
    let north_bias = (-position.y / 40.0).clamp(-0.25, 0.25);
    let is_crag = layout.sample_noise(NoiseChannel::Crags, position, 19.0) + north_bias + crag_bias
        > 0.5
        && shore_distance > 1.5
        && layout.distance_to_reserved_area(hex) > 3;
    if is_crag { height + CRAG_HEIGHT } else { height }
}

fn choose_vegetation(
    tile: &Tile,
    layout: &BattlefieldLayout,
    context: &BattlefieldContext,
) -> TerrainId {
    let palette = &context.palette;
    let height = tile.height.to_steps();
    let pasture = if height < Steps(5) { palette.grass } else { palette.meadow };
    if layout.distance_to_reserved_area(tile.hex) <= 2 {
        return pasture;
    }

    let position = layout.hex_to_position(tile.hex);
    let woods_noise = layout.sample_noise(NoiseChannel::Woods, position, 12.0);
    let pines_noise = layout.sample_noise(NoiseChannel::Pines, position, 30.0);
    choose_woods(context, position, height, woods_noise, pines_noise).unwrap_or(pasture)
}

/// Returns the forest or undergrowth at `position`, if any. Forests are denser far from the center.
pub(super) fn choose_woods(
    context: &BattlefieldContext,
    position: Vec2,
    height: Steps,
    woods_noise: f32,
    pines_noise: f32,
) -> Option<TerrainId> {
    let edge_bias = (position.length() / 30.0).min(0.55);
    let forest_density = woods_noise + edge_bias + context.biome.forest_bias;
    let altitude_bias = (height.0 - 5) as f32 * 0.3;
    match forest_density {
        0.78.. if pines_noise + altitude_bias > 0.0 => Some(context.palette.pinewood),
        0.78.. => Some(context.palette.forest),
        0.6.. => context.undergrowth,
        _ => None,
    }
}
