//! Renders a top-down image of a map on the CPU.

use glam::{Vec2, Vec4, vec2};
use image::RgbImage;
use rayon::prelude::*;

use super::{MapColoring, MapViewOptions, TileTint};
use crate::simulation::{
    content::{BarrierHeight, Rgba, Steps},
    map::{Edge, Hex, Map, Scenario, TileId},
};

pub(super) const BACKGROUND_COLOR: Rgba = Rgba::from_hex(0x222c43);
const LOW_BARRIER_COLOR: Rgba = Rgba::from_hex(0x7a4a22);
const HIGH_BARRIER_COLOR: Rgba = Rgba::from_hex(0x20202a);
const MAX_PIXELS_PER_RADIUS: f32 = 28.0;
/// A map is drawn at this scale, or larger until its longer side is `PREFERRED_SIDE_PIXELS`.
const PREFERRED_PIXELS_PER_RADIUS: f32 = 4.0;
const PREFERRED_SIDE_PIXELS: f32 = 1600.0;
/// The distance from the image's border to the center of the first hex, in world units.
pub const MAP_IMAGE_MARGIN: f32 = 1.2;

/// Renders the terrain view, north up, with at most `max_side_pixels` on the longer side.
pub fn render_thumbnail(scenario: &Scenario, max_side_pixels: u32) -> RgbImage {
    render_map_image(
        scenario,
        &MapViewOptions::default().colorize_scenario(scenario),
        false,
        max_side_pixels,
    )
}

pub(super) fn render_map_image(
    scenario: &Scenario,
    coloring: &MapColoring,
    blend: bool,
    max_side_pixels: u32,
) -> RgbImage {
    let map = &scenario.map;
    let margin = Vec2::splat(MAP_IMAGE_MARGIN);
    let extent = map.size().world_extent() + margin * 2.0;
    let preferred_scale = (PREFERRED_SIDE_PIXELS / extent.max_element())
        .clamp(PREFERRED_PIXELS_PER_RADIUS, MAX_PIXELS_PER_RADIUS);
    let scale = (max_side_pixels as f32 / extent.max_element()).min(preferred_scale);
    let mut marker_colors = vec![None; coloring.tints.len()];
    for tile in &scenario.objective.capture_zone {
        marker_colors[tile.index()] = Some(Rgba::CAPTURE_ZONE);
    }
    for tile in &scenario.objective.exit {
        marker_colors[tile.index()] = Some(Rgba::EXIT);
    }
    let sides = scenario.sides();
    for start in &scenario.starts {
        let side_index = sides.binary_search(&start.side).unwrap_or(0);
        marker_colors[start.tile.index()] =
            Some(Rgba::SIDE_COLORS[side_index % Rgba::SIDE_COLORS.len()]);
    }
    let rasterizer = MapRasterizer {
        map,
        tints: &coloring.tints,
        marker_colors,
        blends_colors: blend,
        pixels_per_unit: scale,
    };
    let size = (extent * scale).ceil().as_uvec2();
    let mut image = RgbImage::new(size.x, size.y);
    image.par_chunks_mut(3 * size.x as usize).enumerate().for_each(|(y, row)| {
        for (x, pixel) in row.chunks_mut(3).enumerate() {
            pixel.copy_from_slice(
                &rasterizer.sample_color((vec2(x as f32, y as f32) + 0.5) / scale - margin).0[..3],
            );
        }
    });
    image
}

struct MapRasterizer<'a> {
    map: &'a Map,
    /// Indexed by `TileId`, as is `marker_colors`.
    tints: &'a [TileTint],
    marker_colors: Vec<Option<Rgba>>,
    blends_colors: bool,
    pixels_per_unit: f32,
}

impl MapRasterizer<'_> {
    fn sample_color(&self, point: Vec2) -> Rgba {
        let map = self.map;
        let hex = Hex::from_world_position(point);
        let Some(top) = map.top_tile(hex) else { return BACKGROUND_COLOR };
        let offset = point - hex.center();
        let marker = map.tiles_in_hex(hex).filter_map(|id| self.marker_colors[id.index()]).last();
        match marker.map(|marker| (marker, offset.length())) {
            Some((marker, ..0.42)) => marker,
            Some((_, ..0.54)) => Rgba::WHITE,
            _ if self.pixels_per_unit >= 4.0 && !map.is_world() => {
                self.apply_edge_lines(top, offset, self.sample_ground_color(top, point))
            }
            _ => self.sample_ground_color(top, point),
        }
    }

    /// Must draw the same contour lines as `compute_tint` in `board.wesl`.
    fn sample_ground_color(&self, id: TileId, point: Vec2) -> Rgba {
        let own_tint = self.tints[id.index()];
        let weighted_tints = Hex::compute_barycentric_weights(point).map(|(hex, weight)| {
            (
                self.map.top_tile(hex).map_or(own_tint, |neighbor| self.tints[neighbor.index()]),
                weight,
            )
        });
        let blend_tints = || {
            weighted_tints
                .iter()
                .map(|(tint, weight)| Vec4::from(tint.color.0.map(f32::from)) * weight)
                .sum::<Vec4>()
        };
        let color = if self.blends_colors {
            Rgba(blend_tints().round().to_array().map(|channel| channel as u8))
        } else {
            own_tint.color
        };
        let bands = weighted_tints.map(|(tint, _)| f32::from(tint.contour_band));
        let spread =
            bands.into_iter().fold(0.0, f32::max) - bands.into_iter().fold(f32::MAX, f32::min);
        if spread == 0.0 {
            return color;
        }
        let band: f32 =
            weighted_tints.iter().map(|(tint, weight)| f32::from(tint.contour_band) * weight).sum();
        let contour_distance_pixels =
            (band.fract() - 0.5).abs() / spread * 1.5 * self.pixels_per_unit;
        color.with_brightness(
            1.0 - 0.4
                * (1.3 - contour_distance_pixels).clamp(0.0, 1.0)
                * (self.pixels_per_unit / 3.0).min(1.0),
        )
    }

    /// Draws barriers and hex edges. A larger height difference gives a thicker, darker edge.
    fn apply_edge_lines(&self, id: TileId, offset: Vec2, color: Rgba) -> Rgba {
        let map = self.map;
        let edge = Edge::from_direction(offset);
        let outward @ 0.78.. = offset.dot(Hex::default().edge_midpoint(edge)) / 0.75 else {
            return color;
        };
        let rise = map
            .top_tile(map[id].hex.neighbor(edge))
            .map_or(Steps::ZERO, |other| map.height_difference(id, other));
        match (
            map[id].barrier_at(edge).map(|barrier| map.barrier_type(barrier).height_class),
            rise.0,
        ) {
            (Some(BarrierHeight::Low), _) => LOW_BARRIER_COLOR,
            (Some(BarrierHeight::High), _) => HIGH_BARRIER_COLOR,
            (None, 3..) => color.with_brightness(0.35),
            (None, 1..=2) if outward > 0.88 => color.with_brightness(0.65),
            _ if outward > 0.96 => color.with_brightness(0.93),
            _ => color,
        }
    }
}
