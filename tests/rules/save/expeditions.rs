//! Saved expeditions.

use std::path::Path;

use highground::{
    file_io::{AssetStore, FileError},
    save::{BattleSave, ExpeditionSave},
    simulation::{
        battle::UnitStatus,
        expedition::{Autopilot, ConfigText, Expedition, ExpeditionCommand},
        map::Side,
    },
};
use proptest::prelude::*;
use rand::RngExt;

use crate::{
    expedition::driver::{LOSING_LEVELS, create_expedition, play_battle, retreat_from_sites},
    save::battles::edit_save,
    support::random_map::{create_proptest_config, create_rng},
};

/// Saved during its second battle. Every later version must open it.
const VERSION_1_SAVE: &[u8] = include_bytes!("../../fixtures/company-v1.expedition");

fn write_save(expedition: &Expedition) -> Vec<u8> {
    let mut bytes = Vec::new();
    ExpeditionSave::write(expedition, &mut bytes).unwrap();
    bytes
}

fn read_save(bytes: &[u8]) -> Result<Expedition, FileError> {
    ExpeditionSave::read(Path::new("old.expedition"), bytes, &AssetStore::default())
}

/// Executes one expedition command, or plays one turn of the active battle.
fn play_one_step(expedition: &mut Expedition) {
    match &mut expedition.active_match {
        Some(active_match) if active_match.battle.outcome().is_none() => {
            Autopilot::play_turn(active_match).unwrap();
        }
        _ => Autopilot::play_step(expedition).unwrap(),
    }
}

proptest! {
    #![proptest_config(create_proptest_config(2))]

    #[test]
    fn reloading_at_random_points_does_not_change_the_outcome(seed in 0..100_000u64) {
        let mut expected = create_expedition(seed);
        let mut reloaded = expected.clone();
        Autopilot::play_to_end(&mut expected).unwrap();

        let mut rng = create_rng(seed);
        // Outside and inside battles.
        let mut reload_counts = [0, 0];
        while reloaded.find_ending().is_none() {
            play_one_step(&mut reloaded);
            if rng.random_ratio(1, if reloaded.is_in_battle() { 25 } else { 3 }) {
                reloaded = read_save(&write_save(&reloaded)).unwrap();
                reload_counts[usize::from(reloaded.is_in_battle())] += 1;
            }
        }
        prop_assert_eq!(reloaded.progress(), expected.progress());
        prop_assert!(!reload_counts.contains(&0));
    }
}

#[test]
fn version_1_can_be_played_to_its_end() {
    let mut expedition = read_save(VERSION_1_SAVE).unwrap();
    assert_eq!(expedition.progress().battle_summaries.len(), 1);
    assert!(expedition.is_in_battle());
    Autopilot::play_to_end(&mut expedition).unwrap();
}

#[test]
fn version_1_text_migrates_to_literals() {
    let expedition = read_save(&write_save(&read_save(VERSION_1_SAVE).unwrap())).unwrap();
    let expected = ConfigText::Literal("in a year of hunger".to_owned());
    assert_eq!(expedition.history().wars[0].cause, expected);
}

#[test]
fn version_1_battle_reports_its_casualties_after_migration() {
    let mut expedition = read_save(&write_save(&read_save(VERSION_1_SAVE).unwrap())).unwrap();
    let squad = expedition.select_squad();
    let state = play_battle(&mut expedition, LOSING_LEVELS);
    let mut expected_wounded = Vec::new();
    for id in squad {
        let unit = state
            .squad_of(Side::ONE)
            .find(|unit| state.customization_of(unit).roster_index == Some(id.index()))
            .unwrap();
        assert!(state.unit_type_of(unit).key.ends_with(&expedition[id].name));
        if unit.status == UnitStatus::Defeated {
            expected_wounded.push(id);
        }
    }
    expedition.execute_command(ExpeditionCommand::ConcludeBattle).unwrap();
    assert!(!expected_wounded.is_empty());
    assert_eq!(expedition.progress().battle_summaries[1].wounded, expected_wounded);
}

#[test]
fn out_of_range_reference_is_rejected_with_its_field_and_value() {
    let mut expedition = create_expedition(1);
    retreat_from_sites(&mut expedition, 1);
    let bytes = write_save(&expedition);
    for (field, expected_start) in [
        ("class", "soldiers[0].class is class 250, but class_count is 6"),
        ("founder", "sites[0].founder is faction 250, but faction_count is 4"),
        ("domain", "peoples[0].domain is domain 250, but domain_count is 6"),
        ("host", "peoples[0].host is army 250, but army_count is 5"),
        ("masonry", "peoples[0].masonry is style 250, but style_count is 5"),
        ("site", "deeds[0].site is site 250, but site_count is "),
        ("victor", "wars[0].victor is faction 250, but faction_count is 4"),
        ("col", "sites[0].hex is 250,"),
    ] {
        let corrupt_bytes = edit_save(&bytes, |text| {
            let (before, after) = text.split_once(&format!("\"{field}\":")).unwrap();
            format!("{before}\"{field}\":250{}", after.trim_start_matches(char::is_numeric))
        });
        let cause = read_save(&corrupt_bytes).unwrap_err().cause;
        let expected = format!("is damaged: invalid expedition save: {expected_start}");
        assert!(cause.starts_with(&expected), "{cause}");
    }
}

#[test]
fn truncated_save_is_rejected() {
    let error = read_save(&VERSION_1_SAVE[..VERSION_1_SAVE.len() / 2]).unwrap_err();
    assert_eq!(error.cause, "is cut short");
}

#[test]
fn expedition_is_rejected_as_a_battle() {
    let result = BattleSave::read(Path::new("old.battle"), VERSION_1_SAVE, &AssetStore::default());
    assert_eq!(result.unwrap_err().cause, "is an expedition, not a single battle");
}
