//! The latency of expedition commands, saving and loading.
//!
//! `cargo bench --no-default-features --bench expedition`

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::{path::Path, sync::Arc};

use divan::Bencher;
use highground::{
    file_io::AssetStore,
    save::ExpeditionSave,
    simulation::{
        content::Content,
        expedition::{
            Difficulty, Expedition, ExpeditionCommand, ExpeditionSources, PartyTemplate, SiteId,
        },
        map::{Scenario, Season},
        worldgen::{WorldParams, convert_to_season},
    },
};

const SIZES: [&str; 3] = ["96x72", "160x120", "512x384"];
const SEED: u64 = 2027;

fn main() {
    divan::main();
}

fn generate_world(size: &str) -> Scenario {
    let world = WorldParams { size: size.parse().unwrap(), ..WorldParams::new(SEED) };
    world.generate_world(&Arc::new(Content::load_built_in().unwrap())).unwrap()
}

fn create_expedition(world: &Scenario) -> Expedition {
    let (config, _) = ExpeditionSources::built_in().parse_config(world.map.content()).unwrap();
    Expedition::new(
        world,
        &PartyTemplate::from_preset(&config.party_presets[0], &config, SEED),
        Difficulty::Normal,
        SEED,
    )
    .unwrap()
}

fn create_expedition_at_site(size: &str) -> Expedition {
    let mut expedition = create_expedition(&generate_world(size));
    expedition
        .execute_command(ExpeditionCommand::March(
            expedition.history()[expedition.progress().offered_sites[0]].hex,
        ))
        .unwrap();
    expedition
}

fn with_command(mut expedition: Expedition, command: ExpeditionCommand) -> Expedition {
    expedition.execute_command(command).unwrap();
    expedition
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn start_expedition(bencher: Bencher, size: &str) {
    let world = generate_world(size);
    bencher.bench(|| create_expedition(&world));
}

#[divan::bench(args = SIZES, sample_count = 20)]
fn plan_march_to_lair(bencher: Bencher, size: &str) {
    let expedition = create_expedition_at_site(size);
    bencher.bench(|| expedition.plan_march(expedition.history()[SiteId::LAIR].hex));
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn change_season(bencher: Bencher, size: &str) {
    let world = generate_world(size);
    bencher.bench(|| convert_to_season(&world, Season::Winter));
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn start_battle(bencher: Bencher, size: &str) {
    let expedition = create_expedition_at_site(size);
    bencher.bench(|| with_command(expedition.clone(), ExpeditionCommand::StartBattle));
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn retreat_from_battle(bencher: Bencher, size: &str) {
    let expedition = with_command(create_expedition_at_site(size), ExpeditionCommand::StartBattle);
    bencher.bench(|| with_command(expedition.clone(), ExpeditionCommand::Retreat));
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn save(bencher: Bencher, size: &str) {
    let expedition = with_command(create_expedition_at_site(size), ExpeditionCommand::StartBattle);
    bencher.bench(|| ExpeditionSave::write(&expedition, &mut Vec::new()));
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn load(bencher: Bencher, size: &str) {
    let mut bytes = Vec::new();
    ExpeditionSave::write(
        &with_command(create_expedition_at_site(size), ExpeditionCommand::StartBattle),
        &mut bytes,
    )
    .unwrap();
    bencher.bench(|| {
        ExpeditionSave::read(Path::new("bench"), &bytes, &AssetStore::default()).unwrap()
    });
}
