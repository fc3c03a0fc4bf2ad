//! The time and memory to import and lint a map, at 1/4, 1 and 4 times the documented sizes.
//!
//! `cargo bench --no-default-features --bench import`

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::{fmt::Write, path::Path, sync::Arc};

use divan::{AllocProfiler, Bencher};
use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::Vec2;
use highground::{
    import::MapOrigin,
    simulation::{
        content::Content,
        lint::lint_scenario,
        map::{Edge, MapSize},
    },
};
use image::{ImageBuffer, Luma};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

/// Returns a fractal noise function with values from 0 to 1.
fn create_heightfield(frequency: f32) -> impl Fn(Vec2) -> f32 {
    let mut noise = FastNoiseLite::with_seed(2027);
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_frequency(Some(frequency));
    move |position| 0.5 + 0.5 * noise.get_noise_2d(position.x, position.y)
}

fn bench_import(bencher: Bencher, name: &str, write: impl FnOnce(&Path)) {
    let directory = tempfile::tempdir().unwrap();
    let content = Arc::new(Content::load_built_in().unwrap());
    write(&directory.path().join(name));
    let origin = MapOrigin::File(directory.path().join(name));
    bencher.bench(|| lint_scenario(&origin.load(&content).unwrap().scenario));
}

#[divan::bench(args = [200, 400, 800], sample_count = 5)]
fn wesnoth_columns(bencher: Bencher, columns: usize) {
    let codes =
        ["Wo", "Wo", "Wo", "Ww", "Ww^Bw|", "Gg", "Gs^Fp", "Ch", "Gg^Vh", "Hh", "Mm", "Mm^Xm", "Xu"];
    let sample_height = create_heightfield(0.05);
    let code =
        |x: usize, y: usize| codes[(sample_height(Vec2::new(x as f32, y as f32)) * 12.9) as usize];
    let row = |y| (0..columns + 2).map(|x| code(x, y)).collect::<Vec<_>>().join(", ") + "\n";
    bench_import(bencher, "a.map", |path| {
        std::fs::write(path, (0..columns / 2 + 2).map(row).collect::<String>()).unwrap()
    });
}

#[divan::bench(args = [2048, 4096, 8192], sample_count = 5)]
fn heightmap_pixels(bencher: Bencher, side: u32) {
    let sample_height = create_heightfield(4.0 / side as f32);
    let pixel = |x, y| Luma([(sample_height(Vec2::new(x as f32, y as f32)) * 65_535.0) as u16]);
    bench_import(bencher, "a.png", |path| {
        ImageBuffer::from_fn(side, side, pixel).save(path).unwrap()
    });
}

/// Half of the triangles are the visible hexes, and half their data layer.
#[divan::bench(args = [50_000, 200_000, 800_000], sample_count = 5)]
fn hex_model_triangles(bencher: Bencher, triangles: usize) {
    let side = (triangles / 8).isqrt();
    let sample_height = create_heightfield(0.02);
    let mut text = String::new();
    for y_offset in [0.0, 10.0] {
        for hex in MapSize::new(side, side).unwrap().hexes() {
            for corner in Edge::ALL.map(|edge| hex.corner_position(edge)) {
                writeln!(
                    text,
                    "v {:.6} {:.6} {:.6}",
                    corner.x,
                    sample_height(hex.center()) * 6.0 - y_offset,
                    corner.y
                )
                .unwrap();
            }
            text += "f -1 -2 -3 -4 -5 -6\n";
        }
    }
    bench_import(bencher, "a.obj", |path| std::fs::write(path, text).unwrap());
}

#[divan::bench(args = [50_000, 200_000, 800_000], sample_count = 5)]
fn terrain_model_triangles(bencher: Bencher, triangles: usize) {
    let side = (triangles / 2).isqrt() + 1;
    let sample_height = create_heightfield(0.02);
    let mut text = String::new();
    for position in
        (0..side * side).map(|index| Vec2::new((index % side) as f32, (index / side) as f32))
    {
        writeln!(
            text,
            "v {} {:.6} {}",
            position.x,
            sample_height(position) * 30.0 - 15.0,
            position.y
        )
        .unwrap();
    }
    for index in (1..=side * (side - 1)).filter(|index| index % side != 0) {
        writeln!(text, "f {index} {} {} {}", index + side, index + side + 1, index + 1).unwrap();
    }
    bench_import(bencher, "a.obj", |path| std::fs::write(path, text).unwrap());
}
