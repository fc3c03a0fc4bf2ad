//! Draws `assets/atlas.png`: `cargo run --no-default-features --example draw_atlas`.
//!
//! The atlas is 4×4 cells of near-white patterns, which the terrain's colours are multiplied with.

use fastnoise_lite::{CellularReturnType, FastNoiseLite, NoiseType};
use image::{GrayImage, ImageResult, Luma};

const CELL_SIDE_PIXELS: u32 = 128;

fn main() -> ImageResult<()> {
    let atlas = GrayImage::from_fn(4 * CELL_SIDE_PIXELS, 4 * CELL_SIDE_PIXELS, |x, y| {
        let cell = y / CELL_SIDE_PIXELS * 4 + x / CELL_SIDE_PIXELS;
        let x = (x % CELL_SIDE_PIXELS) as f32 / CELL_SIDE_PIXELS as f32;
        let y = (y % CELL_SIDE_PIXELS) as f32 / CELL_SIDE_PIXELS as f32;
        Luma([(255.0 * (1.0 - compute_darkness(cell, x, y)).clamp(0.0, 1.0)) as u8])
    });
    atlas.save("assets/atlas.png")
}

/// Returns the darkness, from 0 (white) to 1, of the pattern `cell` at the UV position `(x, y)`.
fn compute_darkness(cell: u32, x: f32, y: f32) -> f32 {
    let mut noise = FastNoiseLite::with_seed(cell as i32);
    noise.set_frequency(Some(1.0));
    let mut cellular_noise = FastNoiseLite::with_seed(cell as i32);
    cellular_noise.set_frequency(Some(1.0));
    cellular_noise.set_noise_type(Some(NoiseType::Cellular));
    let sample_noise = |x_frequency: f32, y_frequency: f32| {
        0.5 + 0.5 * noise.get_noise_2d(x * x_frequency, y * y_frequency)
    };
    let mut sample_cellular = |scale: f32, return_type| {
        cellular_noise.set_cellular_return_type(Some(return_type));
        cellular_noise.get_noise_2d(x * scale, y * scale)
    };
    let groove = |distance: f32, width: f32| (1.0 - distance.abs() / width).max(0.0);
    let mut paving = |scale: f32, depth: f32| {
        depth * groove(sample_cellular(scale, CellularReturnType::Distance2Sub) + 1.0, 0.1)
            + 0.03 * (1.0 + sample_cellular(scale, CellularReturnType::CellValue))
    };
    match cell {
        // Three variants of grass.
        0..=2 => 0.06 * sample_noise(2.0, 2.0) + 0.035 * sample_noise(16.0, 9.0),
        // Sand, rippled and smooth.
        3 => 0.04 * groove((y * 5.0 + sample_noise(2.0, 2.0)).fract() - 0.5, 0.25),
        4 => 0.04 * sample_noise(3.0, 3.0) + 0.02 * sample_noise(20.0, 20.0),
        // Dirt.
        5 => 0.07 * sample_noise(2.5, 2.5) + 0.03 * sample_noise(14.0, 14.0),
        // Flagstones.
        6 => paving(3.6, 0.16),
        // Planks.
        7 => {
            let tone = 0.04 * (1.0 + noise.get_noise_2d((x * 7.0).floor(), 0.0));
            0.35 * groove((x * 7.0 + 0.5).fract() - 0.5, 0.13)
                + tone
                + 0.05 * sample_noise(30.0, 2.0)
        }
        // Two variants of rock.
        8 | 9 => paving(1.8, 0.08) + 0.04 * sample_noise(6.0, 6.0),
        // Snow.
        10 => 0.04 * sample_noise(2.0, 3.0),
        // Forest floor.
        11 => 0.12 * sample_noise(3.0, 3.0) + 0.05 * sample_noise(12.0, 12.0),
        // Furrows.
        12 => 0.18 * groove((y * 6.0).fract() - 0.5, 0.35) + 0.04 * sample_noise(18.0, 6.0),
        _ => 0.0,
    }
}
