//! The terrain view: each terrain's color, with hillshading.

use std::cmp::Reverse;

use glam::Vec2;

use super::{ColorLegend, LegendLabel, LegendTitle, TileTint, compute_tile_tints};
use crate::{
    render_data::water,
    simulation::{
        content::Rgba,
        map::{Hex, Map, TileId},
    },
};

const MAX_LEGEND_ENTRIES: usize = 24;
/// The world-space `(x, z)` direction toward the light, which is in the north-west.
const LIGHT_DIRECTION: Vec2 = Vec2::new(-0.75, -0.66);
const ARID_ROCK_COLOR: Rgba = Rgba::from_hex(0xc98a52);
const HUMID_ROCK_COLOR: Rgba = Rgba::from_hex(0x5c8a50);
const COLD_ROCK_COLOR: Rgba = Rgba::from_hex(0x8c9cba);

pub(super) fn colorize_terrain(map: &Map) -> (Vec<TileTint>, ColorLegend) {
    let get_base_color = |id: TileId| {
        if map[id].is_wet() {
            water::compute_water_color(&map[id])
        } else {
            map.terrain_of(id).overview_color()
        }
    };
    let tints = compute_tile_tints(map, |id| TileTint {
        color: apply_climate_tint(map, id, get_base_color(id))
            .with_brightness(compute_hillshade(map, id)),
        contour_band: map[id].is_wet().into(),
    });
    let mut counts = vec![(0, None); map.content().terrains.iter().count()];
    for id in map.tile_ids() {
        let (count, example) = &mut counts[map[id].terrain.index()];
        *count += 1;
        *example = Some(id);
    }
    counts.sort_by_key(|&(count, _)| Reverse(count));
    let examples = counts.into_iter().filter_map(|(_, example)| example).take(MAX_LEGEND_ENTRIES);
    let entries = examples.map(|id| {
        (
            get_base_color(id).with_opacity(1.0),
            LegendLabel::Terrain(Box::new(map.terrain_of(id).clone())),
        )
    });
    (tints, ColorLegend::new(LegendTitle::Terrain, entries.collect()))
}

/// Returns a brightness factor near 1. It is higher if the tile faces the light or is above its
/// neighbors.
pub(in crate::render_data) fn compute_hillshade(map: &Map, id: TileId) -> f32 {
    let tile = &map[id];
    let shades = tile.hex.neighbors().filter_map(|(edge, hex)| {
        let height_difference =
            (tile.surface_height() - map[map.top_tile(hex)?].surface_height()).to_world_units();
        Some(
            height_difference
                * (0.07 * Hex::default().edge_midpoint(edge).dot(LIGHT_DIRECTION) + 0.012),
        )
    });
    1.0 + shades.sum::<f32>().clamp(-0.36, 0.2) * if tile.is_wet() { 0.4 } else { 1.0 }
}

/// Blends `color` toward the local climate's color if the terrain is `climate_tinted`. The effect
/// decreases with height.
pub(in crate::render_data) fn apply_climate_tint(map: &Map, id: TileId, color: Rgba) -> Rgba {
    let Some(weather) = map.weather_at(map[id].hex).filter(|_| map.terrain_of(id).climate_tinted)
    else {
        return color;
    };
    let to_fraction = |value: f32, max: f32| (value / max).clamp(0.0, 1.0);
    let warm_color = ARID_ROCK_COLOR
        .lerp(HUMID_ROCK_COLOR, to_fraction(f32::from(weather.rainfall.0) - 25.0, 80.0));
    let climate_color = COLD_ROCK_COLOR
        .lerp(warm_color, to_fraction(f32::from(weather.mean_temperature.0) + 4.0, 12.0));
    color.lerp(climate_color, 0.6 - 0.4 * to_fraction(map[id].height.to_world_units(), 14.0))
}
