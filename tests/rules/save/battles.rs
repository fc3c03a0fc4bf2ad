//! Saved battles and replays.

use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
    sync::Arc,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use highground::{
    file_io::{self, AssetStore, FileError, SourceText},
    localization::Localize,
    save::{BattleSave, SaveHeader, SaveSummary},
    simulation::{
        ai::{AiLevel, AiPlayer},
        battle::{Battle, StateDigest},
        content::{Content, ContentLayer},
        map::Side,
        map_format,
        skirmish::{Match, SkirmishSetup},
    },
};
use proptest::prelude::*;

use crate::support::event_summary::*;
use crate::{
    battle::properties::{choose_random_command, create_random_battle, play_battle},
    support::{
        random_map::{create_proptest_config, create_rng},
        scenario_builder::*,
        test_directory::{TestDirectory, describe_map, get_example_path, load_map_file},
    },
};

/// A finished battle. Every later version must open it.
const VERSION_1_SAVE: &[u8] = include_bytes!("../../fixtures/replay-v1.battle");
const VERSION_1_DIGEST: &str = "44d87a140bb3470f";
const VERSION_1_SUMMARY: &str = "River valley · Slay · 02:45";

/// Wraps `battle` in a match with two seats.
fn create_match(battle: Battle) -> Match {
    let scenario =
        ScenarioBuilder::flat(1, 3).add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,2").scenario();
    let setup = SkirmishSetup::from_scenario(&scenario, AiLevel::Hard);
    Match { battle, ..setup.start_match(&scenario).unwrap() }
}

fn write_match(current_match: &Match) -> Vec<u8> {
    let mut bytes = Vec::new();
    BattleSave::new("test", current_match.clone()).write(&mut bytes).unwrap();
    bytes
}

fn read_save(bytes: &[u8]) -> Result<BattleSave, FileError> {
    BattleSave::read(Path::new("old.battle"), bytes, &AssetStore::default())
}

fn read_match(bytes: &[u8]) -> Result<Match, FileError> {
    read_save(bytes).map(|save| save.current_match)
}

fn reload_battle(battle: &Battle) -> Battle {
    read_match(&write_match(&create_match(battle.clone()))).unwrap().battle
}

fn list_digests(battle: &Battle) -> Vec<StateDigest> {
    (0..=battle.last_step_index())
        .map(|step_index| StateDigest::from_state(battle.true_state_after(step_index)))
        .collect()
}

/// Applies `edit` to the decompressed text of `bytes`, and compresses it with a valid checksum.
pub fn edit_save(bytes: &[u8], edit: impl FnOnce(String) -> String) -> Vec<u8> {
    let mut text = String::new();
    GzDecoder::new(bytes).read_to_string(&mut text).unwrap();
    let mut encoder = GzEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(edit(text).as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// Replaces the first line of `text` with a version 1 header.
pub fn downgrade_header(text: &str) -> String {
    let header = r#"{"version":1,"name":"test","saved_at":null,"summary":"","thumbnail":null}"#;
    let (_, body) = text.split_once('\n').unwrap();
    format!("{header}\n{body}")
}

proptest! {
    #![proptest_config(create_proptest_config(16))]

    #[test]
    fn battle_saved_at_any_step_continues_identically(seed: u64, saved_step in 0..80usize) {
        let Some(mut expected) = create_random_battle(seed) else {
            return Err(TestCaseError::reject("the map has no room for the squads"));
        };
        let mut rng = create_rng(seed);
        play_battle(&mut expected, |_, view| choose_random_command(view, &mut rng));
        let mut unfinished = expected.clone();
        unfinished.rewind_to_step(saved_step);

        let mut reloaded = reload_battle(&unfinished);
        play_battle(&mut reloaded, |battle, _| {
            expected.steps().nth(battle.last_step_index() + 1).unwrap().command.unwrap()
        });
        prop_assert_eq!(list_digests(&reloaded), list_digests(&expected));
        prop_assert_eq!(
            describe_map(&reloaded.scenario().map),
            describe_map(&expected.scenario().map)
        );
        for step_index in 0..=expected.last_step_index() {
            prop_assert_eq!(
                reloaded.list_visible_events(step_index, Some(Side::TWO)),
                expected.list_visible_events(step_index, Some(Side::TWO))
            );
        }
    }
}

proptest! {
    #![proptest_config(create_proptest_config(150))]

    #[test]
    fn corrupt_number_never_causes_a_panic(
        fraction in 0.0..1.0f64,
        number in "0|1|7|200|65535|99999999|-1",
    ) {
        let bytes = edit_save(VERSION_1_SAVE, |mut text| {
            let start = text.find("\"hour\"").unwrap();
            let digit_offsets: Vec<_> =
                text[start..].match_indices(char::is_numeric).map(|(offset, _)| offset).collect();
            // Biased toward the events, which are at the end.
            let index = ((1.0 - fraction * fraction) * (digit_offsets.len() - 1) as f64) as usize;
            let offset = start + digit_offsets[index];
            text.replace_range(offset..=offset, &number);
            text
        });
        match read_match(&bytes) {
            Ok(Match { mut battle, .. }) => {
                battle.rewind_to_step(battle.last_step_index().saturating_sub(4));
                play_battle(&mut battle, |_, view| AiPlayer::new(AiLevel::Easy, 1).choose_command(view));
            }
            Err(error) => prop_assert_eq!(error.file, "old.battle"),
        }
    }
}

#[test]
fn version_1_reproduces_its_final_state() {
    let battle = read_match(VERSION_1_SAVE).unwrap().battle;
    assert_eq!(battle.compute_digest().to_string(), VERSION_1_DIGEST);
    assert!(battle.outcome().is_some());
    assert!(!battle.true_state_after(battle.last_step_index()).map().changed_hexes().is_empty());
}

#[test]
fn version_1_is_rewritten_as_version_2_with_a_literal_summary() {
    let mut bytes = Vec::new();
    read_save(VERSION_1_SAVE).unwrap().write(&mut bytes).unwrap();
    edit_save(&bytes, |text| {
        assert!(text.starts_with(r#"{"version":2,"#));
        text
    });
    let save = read_save(&bytes).unwrap();
    assert_eq!(save.header.summary, SaveSummary::Literal(VERSION_1_SUMMARY.to_owned()));
    assert_eq!(save.current_match.battle.compute_digest().to_string(), VERSION_1_DIGEST);
}

#[test]
fn new_summary_is_stored_as_values_and_localized() {
    let bytes = write_match(&read_match(VERSION_1_SAVE).unwrap());
    let summary = read_save(&bytes).unwrap().header.summary;
    assert!(matches!(summary, SaveSummary::Battle { .. }));
    assert_eq!(summary.localize(), VERSION_1_SUMMARY);
}

#[test]
fn undone_commands_are_not_saved() {
    let mut fight = ScenarioBuilder::flat(3, 12)
        .at_night()
        .add_ally("rider", "1,0")
        .add_enemy(SOLDIER, "1,9")
        .build();
    fight.end_turn();
    fight.move_to("1,5").unwrap();
    fight.end_turn();
    for destination in ["0,0", "2,0"] {
        fight.move_to(destination).unwrap();
        fight.0.undo_command().unwrap();
    }
    assert_eq!(fight.move_to("1,6").unwrap()[1], surprised(ALLY, ENEMY));

    let reloaded = reload_battle(&fight.0);
    assert_eq!(list_digests(&reloaded), list_digests(&fight.0));
    assert_eq!(reloaded.last_step_index(), 4);
    assert_eq!(reloaded.validate_undo(), fight.0.validate_undo());
    assert!(reloaded.is_reproducible());
}

#[test]
fn save_embeds_the_unit_types_that_it_was_played_with() {
    let units = include_str!("../../../assets/units.ron").replacen("health: ", "health: 2", 1);
    let layer =
        ContentLayer { units: Some(SourceText::new("old.ron", units)), ..ContentLayer::default() };
    let content = Arc::new(Content::load_built_in().unwrap().with_layer(layer).unwrap());
    let scenario =
        ScenarioBuilder::flat(1, 2).add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,1").scenario();
    let source = SourceText::new("map.ron", map_format::write_map(&scenario));
    let fight = BattleDriver::from_scenario(map_format::read_map(&source, &content).unwrap());

    let reloaded = reload_battle(&fight.0);
    assert!(reloaded.true_state_after(0).all_units()[0].health.0 > 200);
    assert_eq!(reloaded.compute_digest(), fight.0.compute_digest());
}

#[test]
fn save_of_an_imported_map_is_self_contained() {
    let scenario = load_map_file(&get_example_path("wrapper/siege.ron")).scenario;
    let setup = SkirmishSetup::from_scenario(&scenario, AiLevel::Easy);
    let original = setup.start_match(&scenario).unwrap();
    let bytes = edit_save(&write_match(&original), |text| {
        assert!(!text.contains("siege-units"));
        text
    });

    let reloaded = read_match(&bytes).unwrap();
    let reloaded_map = &reloaded.battle.scenario().map;
    assert_eq!(describe_map(reloaded_map), describe_map(&scenario.map));
    for hex in scenario.map.size().hexes() {
        assert!(reloaded_map.solids(hex) == scenario.map.solids(hex));
    }
    assert_eq!(reloaded.settings, original.settings);
}

#[test]
fn failed_write_leaves_the_earlier_save_intact() {
    let directory = TestDirectory::new();
    let path = directory.path("deep/down/good.battle");
    BattleSave::new("../../name", read_match(VERSION_1_SAVE).unwrap())
        .with_timestamp_and_thumbnail()
        .save(&path, &AssetStore::default())
        .unwrap();

    let result = file_io::write_file_with(&path, |file| {
        file.write_all(&VERSION_1_SAVE[..VERSION_1_SAVE.len() / 2])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(result.unwrap_err().to_string().contains("good.battle: cannot be written"));

    let save = BattleSave::load(&path, &AssetStore::default()).unwrap();
    assert_eq!(save.current_match.battle.compute_digest().to_string(), VERSION_1_DIGEST);
    assert_eq!(fs::read_dir(directory.path("deep/down")).unwrap().count(), 1);
    let header = SaveHeader::load(&path).unwrap();
    assert_eq!(header.name, "../../name");
    assert!(header.saved_at.is_some());
    assert!(header.thumbnail.is_some());
}

#[test]
fn invalid_file_is_rejected_with_its_cause() {
    let get_cause = |bytes: &[u8]| read_match(bytes).unwrap_err().cause;
    for length in [0, 30, VERSION_1_SAVE.len() / 2, VERSION_1_SAVE.len() - 1] {
        assert_eq!(get_cause(&VERSION_1_SAVE[..length]), "is cut short", "{length}");
    }
    assert!(get_cause(b"Map(version: 1, rows: [])").starts_with("is not a Highground save"));
    for (original, replacement, expected) in [
        (r#""version":1"#, r#""version":99"#, "needs a newer Highground"),
        (r#""Hurt":{"unit":"#, r#""Hurt":{"unit":9"#, "does not fit"),
        (VERSION_1_DIGEST, "0", "but recorded"),
    ] {
        let bytes = edit_save(VERSION_1_SAVE, |text| text.replacen(original, replacement, 1));
        let cause = get_cause(&bytes);
        assert!(cause.contains(expected), "{cause}");
    }
}

#[test]
fn oversized_history_is_rejected() {
    let format_step = |events: &str| format!(r#"{{"command":"EndTurn","events":[{events}]}},"#);
    let empty_step = format_step("");
    let torch_step = format_step(&[r#"{"Kindled":{"tile":0,"radius":1}}"#; 9_000].join(","));
    for padding in
        [empty_step.repeat(30_000), torch_step.repeat(2), torch_step + &empty_step.repeat(5_000)]
    {
        let bytes = edit_save(VERSION_1_SAVE, |mut text| {
            text.insert_str(text.find(r#"{"command":"EndTurn""#).unwrap(), &padding);
            text
        });
        let cause = read_match(&bytes).unwrap_err().cause;
        assert!(cause.contains("far longer than any battle"), "{cause}");
    }
}

/// With `VERSION_1_SAVE` and the save in progress, these contain every event that version 1 stored.
#[test]
fn version_1_replays_with_every_event_reach_their_recorded_digests() {
    let replays: [(&[u8], _, _); 3] = [
        (include_bytes!("../../fixtures/events-1-v1.battle"), "468a20bee0c86d71", 172),
        (include_bytes!("../../fixtures/events-2-v1.battle"), "ea63affb11f4febd", 108),
        (include_bytes!("../../fixtures/events-3-v1.battle"), "1c14fcdb07a56d21", 107),
    ];
    for (bytes, expected_digest, last_step_index) in replays {
        let battle = read_match(bytes).unwrap().battle;
        assert_eq!(battle.compute_digest().to_string(), expected_digest);
        assert_eq!(battle.last_step_index(), last_step_index);
        assert!(battle.outcome().is_some());
        assert_eq!(list_digests(&reload_battle(&battle)), list_digests(&battle));
    }
}

#[test]
fn version_1_save_in_progress_opens_whole_and_continues() {
    let save = read_save(include_bytes!("../../fixtures/in-progress-v1.battle")).unwrap();
    assert!(save.header.saved_at.is_some() && save.header.thumbnail.is_some() && save.is_generated);
    let options = save.scenery.unwrap().options;
    assert_eq!(options.scale, Some(2.0));
    assert_eq!(options.size, Some(40));
    let settings = serde_json::to_value(&save.current_match.settings).unwrap();
    assert_eq!(settings["rewinds"].as_array().unwrap().len(), 1);
    let mut battle = save.current_match.battle;
    assert_eq!(battle.compute_digest().to_string(), "1ae8884a001c0e14");
    assert_eq!(battle.last_step_index(), 36);
    assert!(battle.side_view(Side::ONE).has_fog() && battle.outcome().is_none());

    play_battle(&mut battle, |_, view| AiPlayer::new(AiLevel::Easy, 1).choose_command(view));
    assert!(battle.outcome().is_some());
    assert_eq!(reload_battle(&battle).compute_digest(), battle.compute_digest());
}
