//! The latency of battle operations, on a map of the default size and on large maps.
//!
//! `cargo bench --no-default-features`

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::{path::Path, sync::Arc};

use divan::Bencher;
use glam::vec2;
use highground::{
    file_io::{AssetStore, SourceText},
    render_data::{ChunkId, ChunkMeshes, MeshStyle, OrbitCamera, TileCenterIndex},
    save::BattleSave,
    simulation::{
        ai::{AiLevel, AiPlayer},
        battle::{
            Battle, BattleCommand, OpeningOptions, forecast::forecast_command,
            vision::compute_vision,
        },
        content::Content,
        map::{Scenario, Side},
        map_format::{read_map, write_map},
        skirmish::{Match, SkirmishSetup},
        worldgen::{BattlefieldParams, generate_battlefield},
    },
};

const SIZES: [&str; 3] = ["24x18", "256x256", "1024x1024"];
const SEED: u64 = 2027;

fn main() {
    divan::main();
}

fn load_content() -> Arc<Content> {
    Arc::new(Content::load_built_in().unwrap())
}

fn create_battlefield(size: &str) -> Scenario {
    generate_battlefield(
        &load_content(),
        BattlefieldParams { size: size.parse().unwrap(), ..BattlefieldParams::new(SEED) },
    )
    .unwrap()
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn generate(bencher: Bencher, size: &str) {
    let content = load_content();
    let size = size.parse().unwrap();
    bencher.bench(|| {
        generate_battlefield(&content, BattlefieldParams { size, ..BattlefieldParams::new(SEED) })
            .unwrap()
    });
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn read_map_file(bencher: Bencher, size: &str) {
    let content = load_content();
    let source = SourceText::new("bench", write_map(&create_battlefield(size)));
    bencher.bench(|| read_map(&source, &content).unwrap());
}

#[divan::bench]
fn build_chunk(bencher: Bencher) {
    let map = create_battlefield("24x18").map;
    let style = MeshStyle::new(&map);
    let first = ChunkId::iter_all(map.size()).next().unwrap();
    bencher.bench(|| ChunkMeshes::build(&map, &style, first));
}

#[divan::bench(args = SIZES)]
fn pick_tile(bencher: Bencher, size: &str) {
    let scenario = create_battlefield(size);
    let map = &scenario.map;
    let mut centers = TileCenterIndex::default();
    let style = MeshStyle::new(map);
    for id in ChunkId::iter_all(map.size()) {
        centers.insert_centers(&ChunkMeshes::build(map, &style, id).tile_centers);
    }
    let ray = OrbitCamera::frame_scenario(&scenario, style.bounds)
        .screen_to_ray(vec2(700.0, 400.0), vec2(1280.0, 720.0));
    bencher.bench(|| {
        centers.pick_tile(map, &style, divan::black_box(ray), |_| true).unwrap().unwrap()
    });
}

/// The worst case of a hover: a tile so distant that the search reaches its limit.
#[divan::bench(args = SIZES)]
fn forecast_distant_move(bencher: Bencher, size: &str) {
    let view = start_battle(size).side_view(Side::ONE).clone();
    let nav_graph = view.nav_graph_for(view.active_unit().unwrap());
    let to = view.map().tile_ids().find(|&id| nav_graph.can_stand(id)).unwrap();
    bencher.bench(|| forecast_command(&view, BattleCommand::Move { to }).unwrap_err());
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn play_normal_ai_battle(bencher: Bencher, size: &str) {
    let start = start_battle(size);
    bencher.with_inputs(|| start.clone()).bench_values(play_to_end);
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn plan_hard_ai_turn(bencher: Bencher, size: &str) {
    let mut battle = play_to_end(start_battle(size));
    battle.rewind_to_step(40);
    let view = battle.side_view(battle.side_to_act().unwrap());
    bencher.bench(|| AiPlayer::new(AiLevel::Hard, SEED).choose_command(view));
}

/// The window computes this after each event.
#[divan::bench(args = SIZES)]
fn compute_visible_tiles(bencher: Bencher, size: &str) {
    let scenario = Scenario { fog: Some(true), ..create_battlefield(size) };
    let battle = Battle::new(Arc::new(scenario), OpeningOptions::default()).unwrap();
    bencher
        .bench(|| compute_vision(battle.side_view(Side::ONE), Side::ONE).compute_visible_tiles());
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn save(bencher: Bencher, size: &str) {
    let battle_save = create_finished_save(size);
    bencher.bench(|| {
        battle_save.clone().with_timestamp_and_thumbnail().write(&mut Vec::new()).unwrap()
    });
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn load(bencher: Bencher, size: &str) {
    let mut bytes = Vec::new();
    create_finished_save(size).write(&mut bytes).unwrap();
    bencher.bench(|| BattleSave::read(Path::new("bench"), &bytes, &AssetStore::default()).unwrap());
}

fn start_battle(size: &str) -> Battle {
    Battle::new(Arc::new(create_battlefield(size)), OpeningOptions::default()).unwrap()
}

fn play_to_end(mut battle: Battle) -> Battle {
    let mut ai_player = AiPlayer::new(AiLevel::Normal, SEED);
    while let Some(side) = battle.side_to_act() {
        battle.submit_command(ai_player.choose_command(battle.side_view(side))).unwrap();
    }
    battle
}

fn create_finished_save(size: &str) -> BattleSave {
    let base = create_battlefield(size);
    let game = SkirmishSetup::from_scenario(&base, AiLevel::Normal).start_match(&base).unwrap();
    BattleSave::new("bench", Match { battle: play_to_end(game.battle), ..game })
}
