//! The screens of an expedition, from party selection to the ending.

use std::fs;

use bevy::prelude::KeyCode;
use highground::{
    file_io::AssetStore,
    launch::LaunchTarget,
    localization::Localize,
    save::{ExpeditionSave, SaveDirectory},
    simulation::{
        expedition::{
            Autopilot, Days, Difficulty, EncounterResult, Expedition, ExpeditionConfig,
            PartyTemplate,
        },
        map::{MapSize, Side},
        worldgen::WorldParams,
    },
    tr,
};

use crate::support::{
    fixtures::load_content,
    headless_game::{HeadlessGame, WILDCARD, create_user_directory},
    layout::assert_panels_fit,
};

const PARTY_NAME: &str = "The Long Drop";

fn load_expedition(game: &HeadlessGame) -> Option<Expedition> {
    ExpeditionSave::load(game.list_save_paths().first()?, &AssetStore::default()).ok()
}

/// Opens an expedition that `Autopilot` has played until `condition` is true.
fn open_expedition_after(condition: impl Fn(&Expedition) -> bool) -> HeadlessGame {
    const SEED: u64 = 2;
    let content = load_content();
    let params = WorldParams { size: MapSize::new(96, 72).unwrap(), ..WorldParams::new(SEED) };
    let world = params.generate_world(&content).unwrap();
    let config = ExpeditionConfig::load_built_in(&content).unwrap();
    let party = PartyTemplate::from_preset(&config.party_presets[0], &config, SEED);
    let mut expedition = Expedition::new(&world, &party, Difficulty::Easy, SEED).unwrap();
    while !condition(&expedition) {
        Autopilot::play_step(&mut expedition).unwrap();
    }
    let user_directory = create_user_directory();
    let path = SaveDirectory(user_directory.path().join("saves")).generate_expedition_path();
    ExpeditionSave::save(&expedition, &path, &AssetStore::default()).unwrap();
    HeadlessGame::with_directory(LaunchTarget::Expedition(path), user_directory)
}

#[test]
fn expedition_is_autosaved_at_every_step_and_continues_from_the_title_screen() {
    let mut game = HeadlessGame::new(LaunchTarget::Title);
    for label in [
        tr!("title-expedition"),
        PARTY_NAME.to_owned(),
        tr!("world-start-expedition"),
        tr!("expedition-ui-report-close"),
        tr!("expedition-ui-march", duration = WILDCARD),
        tr!("expedition-ui-night"),
        tr!("expedition-ui-start-battle"),
        tr!("battle-ui-begin"),
    ] {
        game.find_widget(&label);
        assert_panels_fit(&mut game, &label);
        game.click(&label);
    }
    game.wait_until("the battle is saved", |game| {
        let active_match = load_expedition(game).and_then(|expedition| expedition.active_match);
        active_match.is_some_and(|active_match| active_match.battle.last_step_index() > 0)
    });
    assert_eq!(load_expedition(&game).unwrap().progress().now.time_of_day().to_string(), "23:00");

    let mut game = game.restart(LaunchTarget::Title);
    game.click(tr!("title-continue"));
    game.find_widget(tr!("battle-ui-end-turn"));
    game.press_key(KeyCode::Escape);
    game.click_each([tr!("menus-pause-retreat"), tr!("expedition-ui-retreat-cancel")]);
    assert!(load_expedition(&game).unwrap().is_in_battle());
    game.press_key(KeyCode::Escape);
    game.click_each([
        tr!("menus-pause-retreat"),
        tr!("expedition-ui-retreat-confirm", duration = Days(3).localize()),
    ]);
    game.find_widget(tr!("expedition-ui-report-retreat", duration = Days(3).localize()));
    game.wait_until("the retreat is saved", |game| {
        load_expedition(game).is_some_and(|expedition| !expedition.is_in_battle())
    });
    let expedition = load_expedition(&game).unwrap();
    assert_eq!(expedition.progress().battle_summaries[0].result, EncounterResult::Retreat);
    game.click_each([
        tr!("expedition-ui-report-close"),
        tr!("expedition-ui-open-chronicle"),
        tr!("expedition-ui-chronicle-battles"),
    ]);
    game.find_widget(tr!("expedition-battle-retreat", holder = WILDCARD));
    assert_panels_fit(&mut game, "the chronicle");

    let mut game = game.start_second_instance(LaunchTarget::PartySelection(1));
    game.click(tr!("expedition-survivors-name", leader = WILDCARD));
    game.find_widget(tr!(
        "expedition-survivors-description",
        party = PARTY_NAME,
        summary = WILDCARD
    ));
}

#[test]
fn victory_offers_a_perk_and_recruits() {
    let get_winner =
        |expedition: &Expedition| expedition.active_match.as_ref()?.battle.outcome()?.winner;
    let count_soldiers = |game: &HeadlessGame| {
        load_expedition(game).map(|expedition| expedition.iter_living_soldiers().count())
    };
    let mut game = open_expedition_after(|expedition| get_winner(expedition) == Some(Side::ONE));
    game.click_each([tr!("battle-ui-result-continue"), tr!("expedition-ui-report-open-party")]);
    assert_panels_fit(&mut game, "the party");
    game.click(tr!(
        "expedition-ui-skill-available",
        name = tr!("expedition-perk-lunge"),
        description = WILDCARD
    ));
    game.find_widget(tr!(
        "expedition-ui-skill-learned",
        name = tr!("expedition-perk-lunge"),
        description = WILDCARD
    ));
    let expected_count = count_soldiers(&game).unwrap() + 1;
    game.click_each([
        tr!("expedition-ui-recruits"),
        tr!("expedition-ui-recruit", name = WILDCARD, duration = WILDCARD),
    ]);
    game.wait_until("the recruit is saved", |game| count_soldiers(game) == Some(expected_count));
    game.press_key(KeyCode::Escape);
    game.find_widget(tr!("expedition-ui-offers-heading"));
    assert_panels_fit(&mut game, "a large party");
}

#[test]
fn ending_summarizes_battles_and_casualties() {
    let mut game = open_expedition_after(|expedition| expedition.find_ending().is_some());
    game.wait_until("the outcome against the dragon is shown", |game| {
        game.has_widget(tr!("expedition-ending-victory-heading"))
            || game.has_widget(tr!("expedition-ending-lair-defeat-heading"))
    });
    game.find_widget(tr!("expedition-ui-casualties-heading"));
    game.find_widget(tr!("expedition-battle-heading", day = WILDCARD, site = WILDCARD));
    assert_panels_fit(&mut game, "the summary");
    game.click(tr!("expedition-ui-new-expedition"));
    game.find_widget(tr!("world-start-expedition"));
}

#[test]
fn second_instance_continues_an_expedition_in_a_new_save() {
    let mut first = HeadlessGame::new(LaunchTarget::Title);
    first.click_each([
        tr!("title-expedition"),
        PARTY_NAME.to_owned(),
        tr!("world-start-expedition"),
        tr!("expedition-ui-report-close"),
    ]);
    first.wait_until("a save exists", |game| !game.list_save_paths().is_empty());
    first.wait_until_idle();
    let path = first.list_save_paths().remove(0);
    let original_bytes = fs::read(&path).unwrap();

    let mut second = first.start_second_instance(LaunchTarget::Expedition(path.clone()));
    second.click(tr!("expedition-ui-report-close"));
    second.find_widget(tr!("load-copy-expedition"));
    second.click_each([tr!("hud-alert-dismiss"), tr!("expedition-ui-march", duration = WILDCARD)]);
    second.find_widget(tr!("expedition-ui-start-battle"));
    second.wait_until("a second save exists", |game| game.list_save_paths().len() == 2);
    assert_eq!(fs::read(&path).unwrap(), original_bytes);
}
