//! Renders a map image with its legends on the right.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use image::{Pixel, Rgb, RgbImage, imageops};

use super::{
    ColorLegend, LegendText, MapViewOptions,
    map_image::{BACKGROUND_COLOR, render_map_image},
};
use crate::simulation::{content::Rgba, map::Scenario};

/// In multiples of the line height, as is `LEGEND_GAP_LINES`.
const LEGEND_WIDTH_LINES: u32 = 17;
const LEGEND_GAP_LINES: u32 = 1;
const TEXT_COLOR: Rgb<u8> = Rgb([0xf3, 0xec, 0xdc]);

/// Renders the map with at most `max_side_pixels` on its longer side, and then the legends with the
/// text from `format_legend`.
pub fn render_map_with_legends(
    scenario: &Scenario,
    options: MapViewOptions,
    max_side_pixels: u32,
    format_legend: impl Fn(&ColorLegend) -> LegendText,
) -> RgbImage {
    let coloring = options.colorize_scenario(scenario);
    let map_image = render_map_image(scenario, &coloring, options.blend, max_side_pixels);
    let legends: Vec<_> = coloring.legends.iter().map(format_legend).collect();
    let line_count: u32 = legends
        .iter()
        .map(|legend| LEGEND_GAP_LINES + 1 + legend.entries.len() as u32)
        .sum::<u32>()
        + LEGEND_GAP_LINES;
    let line_height = (map_image.height() / line_count.max(42)).max(20);
    let mut canvas = RgbImage::from_pixel(
        map_image.width() + LEGEND_WIDTH_LINES * line_height,
        map_image.height().max(line_count * line_height),
        to_rgb_pixel(BACKGROUND_COLOR),
    );
    imageops::replace(&mut canvas, &map_image, 0, 0);
    let left = map_image.width() + line_height / 2;
    let mut top = 0;
    for LegendText { title, entries } in &legends {
        top += LEGEND_GAP_LINES * line_height;
        draw_text(&mut canvas, title, (left, top), line_height);
        for (color, label) in entries {
            top += line_height;
            let swatch =
                RgbImage::from_pixel(line_height, line_height * 7 / 8, to_rgb_pixel(*color));
            imageops::replace(&mut canvas, &swatch, left.into(), top.into());
            draw_text(&mut canvas, label, (left + line_height * 3 / 2, top), line_height);
        }
        top += line_height;
    }
    canvas
}

fn to_rgb_pixel(Rgba([red, green, blue, _]): Rgba) -> Rgb<u8> {
    Rgb([red, green, blue])
}

fn draw_text(canvas: &mut RgbImage, text: &str, (left, top): (u32, u32), line_height: u32) {
    let Ok(font) = FontRef::try_from_slice(damascene_fonts_inter::INTER_VARIABLE) else { return };
    let font = font.as_scaled(line_height as f32 * 0.8);
    let mut caret = point(left as f32, top as f32 + font.ascent());
    for character in text.chars() {
        let glyph = font.glyph_id(character).with_scale_and_position(font.scale(), caret);
        caret.x += font.h_advance(glyph.id);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let glyph_origin = outline.px_bounds().min;
        outline.draw(|x, y, coverage| {
            if let Some(pixel) =
                canvas.get_pixel_mut_checked(glyph_origin.x as u32 + x, glyph_origin.y as u32 + y)
            {
                pixel.apply2(&TEXT_COLOR, |channel, text_channel| {
                    (f32::from(channel) + (f32::from(text_channel) - f32::from(channel)) * coverage)
                        as u8
                });
            }
        });
    }
}
