//! Imports images in which brighter is higher and the top is north.

use glam::{Vec2, vec2};
use image::{DynamicImage, FlatSamples};

use super::{ImportContext, ImportStage, LoadedMap};
use crate::{
    file_io::{FileError, decode_image},
    simulation::{
        content::Steps,
        lint::MapWarning,
        map::{Edge, Hex, Map, MapSize, Scenario, Tile},
        worldgen::{AltitudeThresholds, paint_by_topography},
    },
    statistics::compute_quantile,
};

/// The default and maximum number of hexes on the long side, unless `size` is set.
const DEFAULT_LONG_SIDE: u32 = 96;
/// As a fraction of the height range.
const DEFAULT_SEA_LEVEL: f32 = 0.2;
/// The default sea level is lowered until the sea covers at most this fraction of the map.
const MAX_DEFAULT_SEA_AREA: f32 = 0.35;
/// As a fraction of the height between the sea and the peak, as is [`SNOW_LINE`].
const ROCK_LINE: f32 = 0.62;
const SNOW_LINE: f32 = 0.84;

/// What the importer reads from the pixels.
struct ImageAnalysis {
    /// The mean brightness under each hex, in row-major order.
    levels: Vec<f32>,
    has_color: bool,
    has_transparency: bool,
}

pub(super) fn import_heightmap(context: &ImportContext) -> Result<LoadedMap, FileError> {
    let image = decode_image(context.path, &context.read_bytes(context.path)?)?;
    context.progress.begin_stage(ImportStage::LayingTiles);
    let (column_count, row_count) = compute_map_size(&image, context.options.size);
    let mut map = context.create_empty_map(column_count, row_count)?;
    let ImageAnalysis { mut levels, has_color, has_transparency } =
        match (image.as_flat_samples_u8(), image.as_flat_samples_u16()) {
            (Some(pixels), _) => analyze_image(context, &pixels, map.size(), u8::MAX.into()),
            (_, Some(pixels)) => analyze_image(context, &pixels, map.size(), u16::MAX.into()),
            _ => {
                return Err(
                    context.create_error("only images of 8 or 16 bits per channel can be read")
                );
            }
        };
    let has_relief = normalize_levels(&mut levels);
    add_tiles(context, &mut map, &levels, has_relief)?;

    let mut loaded = LoadedMap::from(Scenario::from_map(map));
    for (applies, text) in [
        (has_color, "this is a colour picture; its brightness was taken as height"),
        (has_transparency, "some pixels are transparent; their transparency was ignored"),
        (!has_relief, "the picture is one shade all over, so the map is flat"),
    ] {
        if applies {
            loaded.warnings.push(MapWarning::without_coord(text));
        }
    }
    Ok(loaded)
}

/// The column and row counts that have the aspect ratio of `image`. `long_side` is in hexes.
fn compute_map_size(image: &DynamicImage, long_side: Option<u16>) -> (usize, usize) {
    let default_long_side = image.width().max(image.height()).clamp(16, DEFAULT_LONG_SIDE);
    let long_side = long_side.map_or(default_long_side, u32::from) as f32;
    let shape = vec2(image.width() as f32, image.height() as f32) / Hex::SPACING;
    let hex_counts = (shape / shape.max_element() * long_side).round().max(Vec2::ONE);
    (hex_counts.x as usize, hex_counts.y as usize)
}

/// `max_value` is the largest value of a channel.
fn analyze_image<T: Copy + Into<u64>>(
    context: &ImportContext,
    pixels: &FlatSamples<&[T]>,
    size: MapSize,
    max_value: u64,
) -> ImageAnalysis {
    ImageAnalysis {
        levels: average_brightness(context, pixels, size),
        has_color: has_color(pixels, (max_value + 1) / 16),
        has_transparency: has_transparency(pixels, max_value),
    }
}

/// The mean brightness under each hex, in row-major order.
fn average_brightness<T: Copy + Into<u64>>(
    context: &ImportContext,
    pixels: &FlatSamples<&[T]>,
    size: MapSize,
) -> Vec<f32> {
    let (channel_count, width, height) = pixels.extents();
    let color_channel_count = if channel_count < 3 { 1 } else { 3 };
    let origin = -vec2(Hex::SPACING.x / 2.0, Hex::SPACING.y / 4.0);
    let pixels_per_unit = vec2(width as f32, height as f32)
        / (vec2(size.columns() as f32, size.rows() as f32) * Hex::SPACING);
    let radius = vec2(1.0, Hex::SPACING.y / 2.0) * pixels_per_unit;
    // The pixels whose centers lie between `from` and `to`, and at least one.
    let get_range = |from: f32, to: f32, limit: usize| {
        let first = (from.round().max(0.0) as usize).min(limit - 1);
        first..(to.round() as usize).clamp(first + 1, limit)
    };
    let average_hex = |hex: Hex| {
        context.progress.set_stage_fraction(hex.row as f32 / size.rows() as f32);
        let center = (hex.center() - origin) * pixels_per_unit;
        let mut sum = 0;
        let mut pixel_count = 0;
        for y in get_range(center.y - radius.y, center.y + radius.y, height) {
            let half_width =
                radius.x * (1.0 - ((y as f32 + 0.5 - center.y).abs() / radius.y).min(1.0) / 2.0);
            let columns = get_range(center.x - half_width, center.x + half_width, width);
            pixel_count += columns.len();
            let start = (y * width + columns.start) * channel_count;
            sum += pixels.samples[start..start + columns.len() * channel_count]
                .chunks_exact(channel_count)
                .flat_map(|pixel| &pixel[..color_channel_count])
                .map(|&value| value.into())
                .sum::<u64>();
        }
        (sum as f64 / (pixel_count * color_channel_count) as f64) as f32
    };
    size.hexes().map(average_hex).collect()
}

/// Whether the channels of over 2% of the pixels differ by more than `tolerance`.
fn has_color<T: Copy + Into<u64>>(pixels: &FlatSamples<&[T]>, tolerance: u64) -> bool {
    let (channel_count, width, height) = pixels.extents();
    let sampled = pixels.samples.chunks_exact(channel_count).step_by((width * height / 10_000) | 1);
    let is_colored = |pixel: &&[T]| {
        pixel[1..3].iter().any(|&value| value.into().abs_diff(pixel[0].into()) > tolerance)
    };
    channel_count >= 3 && sampled.clone().filter(is_colored).count() * 50 > sampled.count()
}

/// Whether there is an alpha channel with any value below `opaque_alpha`.
fn has_transparency<T: Copy + Into<u64>>(pixels: &FlatSamples<&[T]>, opaque_alpha: u64) -> bool {
    let (channel_count, ..) = pixels.extents();
    let mut alphas = pixels.samples.iter().skip(channel_count - 1).step_by(channel_count);
    matches!(channel_count, 2 | 4) && alphas.any(|&alpha| alpha.into() < opaque_alpha)
}

/// Scales `levels` to the range from 0 to 1. Returns whether they differ at all.
fn normalize_levels(levels: &mut [f32]) -> bool {
    let min = levels.iter().copied().fold(f32::MAX, f32::min);
    let max = levels.iter().copied().fold(0.0, f32::max);
    for level in levels {
        *level = (*level - min) / (max - min).max(f32::MIN_POSITIVE);
    }
    max > min
}

fn add_tiles(
    context: &ImportContext,
    map: &mut Map,
    levels: &[f32],
    has_relief: bool,
) -> Result<(), FileError> {
    let size = map.size();
    let scale = context.options.scale.unwrap_or_else(|| compute_default_scale(size, levels));
    let sea_level = context.options.sea_level.unwrap_or_else(|| {
        compute_quantile(levels.iter().copied(), MAX_DEFAULT_SEA_AREA)
            .clamp(f32::MIN_POSITIVE, DEFAULT_SEA_LEVEL)
    });
    let to_steps = |level: f32| Steps((level * scale).round() as i32);
    let waterline = (has_relief && sea_level > 0.0).then(|| to_steps(sea_level));
    let grass = context.find_terrain("grass")?;
    for (hex, &level) in size.hexes().zip(levels) {
        let mut tile = Tile::new(hex, to_steps(level).to_height(), grass);
        if let Some(waterline) = waterline.filter(|&waterline| to_steps(level) <= waterline) {
            tile.height = waterline.to_height();
            tile.water_depth = Steps(1).to_height();
        }
        map.add_tile(tile).map_err(|cause| context.create_error(cause))?;
    }
    let to_line = |fraction: f32| to_steps(sea_level + (1.0 - sea_level) * fraction).max(Steps(1));
    let thresholds = AltitudeThresholds { rock: to_line(ROCK_LINE), snow: to_line(SNOW_LINE) };
    paint_by_topography(map, thresholds).map_err(|cause| context.create_error(cause))
}

/// Returns the steps from black to white: a quarter of the map's length, or less if too few slopes
/// would be climbable.
fn compute_default_scale(size: MapSize, levels: &[f32]) -> f32 {
    let rises = size.hexes().zip(levels).filter_map(|(hex, level)| {
        Some((levels[size.index_of(hex.neighbor(Edge::SE))?] - level).abs())
    });
    let climbable_scale = 2.0 / compute_quantile(rises.filter(|&rise| rise > 0.0), 0.95);
    (size.columns().max(size.rows()) as f32 / 4.0).min(climbable_scale).max(8.0)
}
