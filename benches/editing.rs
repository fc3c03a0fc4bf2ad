//! The cost of an editor stroke, which should be independent of the map's size.
//!
//! `cargo bench --no-default-features --bench editing`

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::sync::Arc;

use divan::Bencher;
use highground::{
    map_edit::{Brush, BrushSample, BrushStroke, BrushSymmetry, BrushTool, MapDraft},
    simulation::{
        content::{Content, Steps},
        map::Hex,
        worldgen::create_blank_scenario,
    },
};

fn main() {
    divan::main();
}

/// Applies and undoes a 10×5 hex stroke, cloning the map after each sample as the renderer does.
#[divan::bench(args = ["24x18", "512x512", "1024x1024"], sample_count = 200)]
fn stroke_and_undo(bencher: Bencher, size: &str) {
    let content = Arc::new(Content::load_built_in().unwrap());
    let mut draft = MapDraft::new(create_blank_scenario(&content, size.parse().unwrap()).unwrap());
    let mut rendered_map = draft.map().clone();
    let center = draft.map().size().center_hex();
    let create_sample = |column_offset| {
        BrushSample::from_tile(
            &rendered_map,
            rendered_map.ground_tile(Hex { col: center.col + column_offset, ..center }).unwrap(),
        )
    };
    let samples: Vec<_> = (-5..5).map(create_sample).collect();
    bencher.bench_local(|| {
        let brush =
            Brush { tool: BrushTool::Raise(Steps(1)), radius: 2, symmetry: BrushSymmetry::None };
        let mut stroke = BrushStroke::begin(&mut draft, brush, samples[0]);
        for &sample in &samples {
            stroke.drag_to(&mut draft, sample);
            rendered_map = draft.map().clone();
        }
        stroke.end(&mut draft);
        draft.undo();
        draft.take_dirty_region()
    });
}
