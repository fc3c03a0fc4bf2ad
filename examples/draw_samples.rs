//! Draws the example heightmap, and a Tiled tileset of every terrain:
//! `cargo run --no-default-features --example draw_samples`.

use std::{error::Error, fs};

use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::{Vec2, vec2};
use highground::simulation::{
    content::{Content, Rgba},
    map::Hex,
};
use image::{GrayImage, Luma, RgbaImage};

const TILE_WIDTH: u32 = 64;
const TILE_HEIGHT: u32 = 56;
const COLUMNS: u32 = 6;

fn main() -> Result<(), Box<dyn Error>> {
    generate_island_heightmap().save("examples/maps/heightmap/island.png")?;
    let content = Content::load_built_in()?;
    let terrains: Vec<_> = content.terrains.iter().map(|(_, terrain)| terrain).collect();
    let rows = (terrains.len() as u32).div_ceil(COLUMNS);
    let sheet = RgbaImage::from_fn(COLUMNS * TILE_WIDTH, rows * TILE_HEIGHT, |x, y| {
        let terrain = terrains.get((y / TILE_HEIGHT * COLUMNS + x / TILE_WIDTH) as usize);
        let offset = (vec2((x % TILE_WIDTH) as f32, (y % TILE_HEIGHT) as f32) + 0.5
            - vec2(32.0, 28.0))
            / 32.0;
        image::Rgba(
            terrain
                .map(|terrain| sample_hexagon(terrain.overview_color(), offset))
                .unwrap_or_default()
                .0,
        )
    });
    sheet.save("examples/maps/tiled/terrains.png")?;
    let format_tile = |(id, name)| format!(" <tile id=\"{id}\" type=\"{name}\"/>\n");
    let tiles: String =
        terrains.iter().map(|terrain| &terrain.key).enumerate().map(format_tile).collect();
    let (width, height) = sheet.dimensions();
    let count = rows * COLUMNS;
    let tileset = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="Highground" tilewidth="64" tileheight="56" tilecount="{count}" columns="{COLUMNS}">
 <image source="terrains.png" width="{width}" height="{height}"/>
{tiles}</tileset>
"#
    );
    Ok(fs::write("examples/maps/tiled/terrains.tsx", tileset)?)
}

fn sample_hexagon(color: Rgba, offset: Vec2) -> Rgba {
    let is_inside = |scale: f32| Hex::from_world_position(offset * scale) == Hex::default();
    match (is_inside(1.08), is_inside(0.99)) {
        (true, _) => color,
        (false, true) => color.with_brightness(0.8),
        (false, false) => Rgba::default(),
    }
}

fn generate_island_heightmap() -> GrayImage {
    let mut noise = FastNoiseLite::with_seed(12);
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_frequency(Some(0.014));
    GrayImage::from_fn(192, 144, |x, y| {
        let position = vec2(x as f32, y as f32);
        let dome = 1.0 - ((position - vec2(96.0, 72.0)) / vec2(92.0, 68.0)).length();
        Luma([((dome * 0.8 + noise.get_noise_2d(position.x, position.y) * 0.25).max(0.0) * 255.0)
            as u8])
    })
}
