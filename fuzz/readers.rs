//! Fuzzes the parser that the `READER` environment variable names, and then uses each accepted
//! input as the game would. Run it with `scripts/fuzz`.

#![no_main]

use std::{
    env, fs,
    io::Write,
    path::Path,
    sync::{Arc, LazyLock},
};

use flate2::{Compression, write::GzEncoder};
use highground::{
    file_io::{AssetStore, FileError, SourceText},
    import::{BuiltInMap, MapOrigin},
    localization::expedition::ExpeditionText,
    render_data::{ChunkId, ChunkMeshes, MeshStyle},
    save::{BattleSave, ExpeditionSave},
    simulation::{
        ai::{AiLevel, AiPlayer},
        content::{Content, ContentLayer},
        expedition::{Autopilot, Expedition},
        lint::lint_scenario,
        map::{Hex, Scenario},
        map_format::{read_map, write_map},
        skirmish::{Match, SkirmishSetup},
    },
};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use tempfile::TempDir;

const BOUNDARY_VALUES: [&str; 16] = [
    "0",
    "1",
    "-1",
    "2",
    "9",
    "99",
    "255",
    "256",
    "1024",
    "65535",
    "400000",
    "2147483647",
    "-2147483648",
    "4294967295",
    "1e30",
    "NaN",
];
const COMMANDS_PER_MATCH: usize = 12;

static READER: LazyLock<String> = LazyLock::new(|| env::var("READER").unwrap());
static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| Content::load_built_in().unwrap().into());
static TEMP_DIRECTORY: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

type ReadSaveFn<T> = fn(&Path, &[u8], &AssetStore) -> Result<T, FileError>;

fuzz_target!(|bytes: &[u8]| {
    let decode_text = || Some(SourceText::decode(Path::new("file"), bytes));
    match READER.as_str() {
        "terrain" => load_content(ContentLayer { terrain: decode_text(), ..Default::default() }),
        "units" => load_content(ContentLayer { units: decode_text(), ..Default::default() }),
        "battle" => {
            if let Some(save) = read_with_valid_digest(bytes, BattleSave::read) {
                play_match(save.current_match);
            }
        }
        "expedition" => {
            if let Some(expedition) = read_with_valid_digest(bytes, ExpeditionSave::read) {
                play_expedition(expedition);
            }
        }
        extension => import_map(extension, bytes),
    }
});

// Most byte mutations only cause a syntax error, so half of the mutations replace a number.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let is_number_start = |&offset: &usize| {
        data[offset].is_ascii_digit() && !data[offset - 1].is_ascii_alphanumeric()
    };
    let number_offsets: Vec<_> = (1..size).filter(is_number_start).collect();
    if seed % 2 == 0 || number_offsets.is_empty() {
        return fuzzer_mutate(data, size, max_size);
    }
    let start = number_offsets[seed as usize / 32 % number_offsets.len()];
    let end = (start..size).find(|&offset| !data[offset].is_ascii_digit()).unwrap_or(size);
    let value = BOUNDARY_VALUES[seed as usize / 2 % BOUNDARY_VALUES.len()];
    let mutated = [&data[..start], value.as_bytes(), &data[end..size]].concat();
    let length = mutated.len().min(max_size);
    data[..length].copy_from_slice(&mutated[..length]);
    length
});

fn import_map(extension: &str, bytes: &[u8]) {
    let path = TEMP_DIRECTORY.path().join("map").with_extension(extension);
    fs::write(&path, bytes).unwrap();
    match MapOrigin::File(path).load(&CONTENT) {
        Ok(loaded) => exercise_scenario(&loaded.scenario),
        // A panic in an importer is caught, and reported with this message.
        Err(error) => assert!(!error.to_string().contains("the file is damaged ("), "{error}"),
    }
}

fn load_content(layer: ContentLayer) {
    if let Ok(content) = Content::clone(&CONTENT).with_layer(layer) {
        let loaded = MapOrigin::BuiltIn(BuiltInMap::ALL[0]).load(&content.into()).unwrap();
        exercise_scenario(&loaded.scenario);
    }
}

/// Reads `text` as a save with a matching checksum and digest, as the author of an untrusted file
/// can compute both.
fn read_with_valid_digest<T>(text: &[u8], read_save: ReadSaveFn<T>) -> Option<T> {
    let compress_and_read = |text: &[u8]| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::none());
        encoder.write_all(text).unwrap();
        read_save(Path::new("file"), &encoder.finish().unwrap(), &AssetStore::default())
    };
    let retry_with_actual_digest = |error: FileError| {
        let (_, digests) = error.cause.split_once("in state ")?;
        let (actual, recorded) = digests.split_once(", but recorded ")?;
        compress_and_read(String::from_utf8_lossy(text).replace(recorded, actual).as_bytes()).ok()
    };
    compress_and_read(text).map_or_else(retry_with_actual_digest, Some)
}

fn exercise_scenario(scenario: &Scenario) {
    lint_scenario(scenario);
    _ = read_map(&SourceText::new("written", write_map(scenario)), &CONTENT);
    match SkirmishSetup::from_scenario(scenario, AiLevel::Easy).start_match(scenario) {
        Ok(new_match) => play_match(new_match),
        Err(_) => build_first_chunk(scenario),
    }
}

fn build_first_chunk(Scenario { map, .. }: &Scenario) {
    ChunkMeshes::build(map, &MeshStyle::new(map), ChunkId::from_hex(Hex::default()));
}

fn play_expedition(mut expedition: Expedition) {
    _ = expedition.describe_ending();
    _ = expedition.describe_known_factions();
    _ = expedition.describe_known_wars();
    _ = expedition.to_party_template();
    _ = expedition.generate_recruits();
    match expedition.active_match.take() {
        Some(active_match) => play_match(active_match),
        None => _ = Autopilot::play_step(&mut expedition),
    }
}

fn play_match(Match { mut battle, .. }: Match) {
    build_first_chunk(battle.scenario());
    for level in [AiLevel::Easy, AiLevel::Random].into_iter().cycle().take(COMMANDS_PER_MATCH) {
        let Some(side) = battle.side_to_act() else { break };
        let command = AiPlayer::new(level, 1).choose_command(battle.side_view(side));
        _ = battle.submit_command(command);
    }
}
