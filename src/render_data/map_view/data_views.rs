//! The map views that show one quantity for each tile.

use std::cmp::Reverse;

use super::{
    ColorLegend, LegendLabel, LegendTitle, TileTint, color_scale::ColorScale, compute_tile_tints,
    terrain::compute_hillshade,
};
use crate::simulation::{
    content::{Cost, Rgba},
    map::{Map, TileId},
    nav::NavGraph,
    visibility::{LightLevel, Lighting},
};

type TintsAndLegend = (Vec<TileTint>, ColorLegend);

const MAX_CONTOURS: i32 = 12;
const MAX_LEGEND_REGIONS: usize = 6;
/// The last stop of the slope scale (in steps) and of the move cost scale.
const OPEN_SCALE_MAX: i32 = 4;

const NO_DATA_COLOR: Rgba = Rgba::from_hex(0x39415a);
const LAND_HEIGHT_COLORS: [u32; 6] = [0x3f8c6a, 0x8fbd62, 0xdcc862, 0xb9733c, 0x8f6a66, 0xffffff];
const SEA_DEPTH_COLORS: [u32; 2] = [0x1c2f66, 0x5c9ccc];
const SLOPE_COLORS: [u32; 5] = [0xe9efd9, 0xc2d77a, 0xf2b441, 0xd9502e, 0x63184a];
const TEMPERATURE_COLORS: [u32; 8] =
    [0x3a1f78, 0x3b55b8, 0x62a4dc, 0xe4f2f4, 0xb7d97a, 0xf5cf4a, 0xe8742e, 0x9c1c24];
const RAINFALL_COLORS: [u32; 6] = [0xc9935a, 0xe8dfa0, 0x8cc684, 0x3c9fb0, 0x2a5ca8, 0x2a2470];
const MOVE_COST_COLORS: [u32; 4] = [0xd5eab0, 0xf0b64a, 0xd4583a, 0x7c1f4c];
/// Consecutive colors differ strongly in both hue and brightness.
const REGION_COLORS: [u32; 10] = [
    0x58b368, 0xffe08a, 0x3b6fd4, 0xff9e80, 0x7a3fa0, 0x9ff0e4, 0xb8342c, 0xe8e4f4, 0x8a6428,
    0xf78fd8,
];

pub(super) fn colorize_height(map: &Map) -> TintsAndLegend {
    let get_steps = |id: TileId| map[id].height.to_steps().0;
    let min = map.tile_ids().map(get_steps).min().unwrap_or(0);
    let max = map.tile_ids().map(get_steps).max().unwrap_or(0);
    let scale = if min < 0 && max > 0 {
        let sea_scale = ColorScale::new(min.min(-2), -1, &SEA_DEPTH_COLORS);
        sea_scale.concat(ColorScale::new(0, max, &LAND_HEIGHT_COLORS))
    } else {
        ColorScale::new(min, max, &LAND_HEIGHT_COLORS)
    };
    let interval = (max - min) / MAX_CONTOURS + 1;
    let tints = compute_tile_tints(map, |id| TileTint {
        color: scale.sample_color(map[id].height.to_world_units() * 2.0),
        contour_band: (get_steps(id).div_euclid(interval) - min.div_euclid(interval)) as u8,
    });
    let title = LegendTitle::Height { contour_interval_steps: interval };
    (tints, ColorLegend::new(title, scale.to_legend_entries(LegendLabel::Number)))
}

pub(super) fn colorize_light(lighting: &Lighting) -> TintsAndLegend {
    let get_color = |level| match level {
        LightLevel::Night => Rgba::from_hex(0x2a3060),
        LightLevel::Twilight => Rgba::from_hex(0xb0749a),
        LightLevel::Day => Rgba::from_hex(0xf7e6a6),
    };
    let entries = [LightLevel::Day, LightLevel::Twilight, LightLevel::Night].map(|level| {
        let sight_range_hexes = level.sight_range(&lighting.map.content().rules);
        (get_color(level), LegendLabel::Light { level, sight_range_hexes })
    });
    let tints = compute_shaded_tints(lighting.map, |id| get_color(lighting.light_level_at(id)));
    (tints, ColorLegend::new(LegendTitle::Light, entries.into()))
}

pub(super) fn colorize_slope(map: &Map) -> TintsAndLegend {
    let scale = ColorScale::new(0, OPEN_SCALE_MAX, &SLOPE_COLORS);
    let compute_max_step = |id: TileId| {
        let height = map[id].surface_height();
        let steps = map[id].hex.neighbors().filter_map(|(_, hex)| {
            let differences =
                map.tiles_in_hex(hex).map(|other| map[other].surface_height() - height);
            differences.map(|difference| difference.to_steps().abs()).min()
        });
        steps.max().unwrap_or_default()
    };
    let tints = compute_shaded_tints(map, |id| scale.sample_color(compute_max_step(id).0 as f32));
    (tints, ColorLegend::new(LegendTitle::Slope, scale.to_legend_entries(to_open_scale_label)))
}

pub(super) fn colorize_temperature(map: &Map) -> TintsAndLegend {
    let scale = ColorScale::new(-30, 40, &TEMPERATURE_COLORS);
    let title = LegendTitle::Temperature(map.climate.as_ref().map(|climate| climate.season));
    let legend = ColorLegend::new(title, scale.to_legend_entries(LegendLabel::Celsius));
    colorize_climate(map, &scale, legend, |id| {
        map.temperature_at(map[id].hex).map(|temperature| temperature.0.into())
    })
}

pub(super) fn colorize_rainfall(map: &Map) -> TintsAndLegend {
    let scale = ColorScale::new(0, 250, &RAINFALL_COLORS);
    let entries = scale.to_legend_entries(LegendLabel::Centimeters);
    colorize_climate(map, &scale, ColorLegend::new(LegendTitle::Rainfall, entries), |id| {
        map.weather_at(map[id].hex).map(|weather| weather.rainfall.0.into())
    })
}

pub(super) fn colorize_move_cost(map: &Map) -> TintsAndLegend {
    let scale = ColorScale::new(1, OPEN_SCALE_MAX, &MOVE_COST_COLORS);
    let nav_graph = NavGraph::for_standard_unit(map);
    let tints = compute_shaded_tints(map, |id| {
        nav_graph.entry_cost(id).map_or(NO_DATA_COLOR, |Cost(cost)| scale.sample_color(cost as f32))
    });
    let mut entries = scale.to_legend_entries(to_open_scale_label);
    entries.push((NO_DATA_COLOR, LegendLabel::Impassable));
    (tints, ColorLegend::new(LegendTitle::MoveCost, entries))
}

pub(super) fn colorize_regions(map: &Map) -> TintsAndLegend {
    let mut regions = NavGraph::for_standard_unit(map).find_regions(|_| true);
    regions.sort_by_key(|region| Reverse(region.len()));
    let mut tile_colors = vec![NO_DATA_COLOR; map.tile_ids().len()];
    let mut entries = Vec::new();
    for (index, region) in regions.iter().enumerate() {
        let color = Rgba::from_hex(REGION_COLORS[index % REGION_COLORS.len()]);
        for id in region {
            tile_colors[id.index()] = color;
        }
        if index < MAX_LEGEND_REGIONS {
            entries.push((color, LegendLabel::TileCount(region.len())));
        }
    }
    entries.push((NO_DATA_COLOR, LegendLabel::Impassable));
    let tints = compute_shaded_tints(map, |id| tile_colors[id.index()]);
    (tints, ColorLegend::new(LegendTitle::Regions { region_count: regions.len() }, entries))
}

fn colorize_climate(
    map: &Map,
    scale: &ColorScale,
    mut legend: ColorLegend,
    get_value: impl Fn(TileId) -> Option<f32> + Sync + Send,
) -> TintsAndLegend {
    if !map.is_world() {
        legend.entries = vec![(NO_DATA_COLOR, LegendLabel::NoClimate)];
    }
    let get_color = |id| get_value(id).map_or(NO_DATA_COLOR, |value| scale.sample_color(value));
    (compute_shaded_tints(map, get_color), legend)
}

/// Adds coastlines and weak hillshading to `get_color`, so that landforms stay recognizable.
fn compute_shaded_tints(
    map: &Map,
    get_color: impl Fn(TileId) -> Rgba + Sync + Send,
) -> Vec<TileTint> {
    compute_tile_tints(map, |id| TileTint {
        color: get_color(id).with_brightness(0.7 + 0.3 * compute_hillshade(map, id)),
        contour_band: map[id].is_wet().into(),
    })
}

fn to_open_scale_label(value: i32) -> LegendLabel {
    if value == OPEN_SCALE_MAX { LegendLabel::AtLeast(value) } else { LegendLabel::Number(value) }
}
