//! The time and memory to generate, read and colorize worlds.
//!
//! `cargo bench --no-default-features --bench worlds`

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::sync::Arc;

use divan::{AllocProfiler, Bencher};
use highground::{
    file_io::SourceText,
    render_data::{MapView, MapViewOptions},
    simulation::{
        content::Content,
        map::Scenario,
        map_format::{read_map, write_map},
        worldgen::WorldParams,
    },
};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const SIZES: [&str; 4] = ["160x120", "256x256", "512x512", "1024x1024"];

fn main() {
    divan::main();
}

fn load_content() -> Arc<Content> {
    Arc::new(Content::load_built_in().unwrap())
}

fn create_params(size: &str) -> WorldParams {
    WorldParams { size: size.parse().unwrap(), ..WorldParams::new(2027) }
}

fn generate_world(size: &str) -> Scenario {
    create_params(size).generate_world(&load_content()).unwrap()
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn generate(bencher: Bencher, size: &str) {
    let content = load_content();
    bencher.bench(|| create_params(size).generate_world(&content).unwrap());
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn read_map_file(bencher: Bencher, size: &str) {
    let content = load_content();
    let source = SourceText::new("bench", write_map(&generate_world(size)));
    bencher.bench(|| read_map(&source, &content).unwrap());
}

#[divan::bench(args = [MapView::Terrain, MapView::Height, MapView::Regions], sample_count = 5)]
fn colorize_512x512(bencher: Bencher, view: MapView) {
    let world = generate_world("512x512");
    bencher
        .bench(|| MapViewOptions { view, ..MapViewOptions::default() }.colorize_scenario(&world));
}
