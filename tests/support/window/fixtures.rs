//! Maps, matches and running games that several test modules start from.

use std::sync::Arc;

use highground::{
    file_io::SourceText,
    import::MapOrigin,
    launch::LaunchTarget,
    simulation::{
        ai::AiLevel,
        content::Content,
        map::Scenario,
        map_format::read_map,
        skirmish::{Match, Seat, SkirmishSetup},
        worldgen::BattlefieldParams,
    },
    tr,
};

use super::headless_game::HeadlessGame;

pub const BROOK_MAP: &str = include_str!("../../fixtures/brook.ron");

/// Returns [`BROOK_MAP`] at 23:00, when the sides start out of each other's sight.
pub fn create_night_map() -> String {
    BROOK_MAP.replace("name:", r#"hour: "23:00", name:"#)
}

pub fn load_content() -> Arc<Content> {
    Arc::new(Content::load_built_in().unwrap())
}

pub fn parse_map(map_text: &str) -> Scenario {
    read_map(&SourceText::new("map.ron", map_text), &load_content()).unwrap()
}

/// Starts a match in which both sides are human.
pub fn start_hotseat_match(map_text: &str) -> Match {
    let scenario = parse_map(map_text);
    let mut setup = SkirmishSetup::from_scenario(&scenario, AiLevel::Easy);
    setup.sides[1].seat = Seat::Human;
    setup.start_match(&scenario).unwrap()
}

/// Starts a battle on the battlefield of seed 1, and waits for the player's first turn.
pub fn start_generated_battle() -> HeadlessGame {
    let origin = MapOrigin::Generated(BattlefieldParams::new(1));
    let mut game = HeadlessGame::new(LaunchTarget::Play(origin));
    game.find_widget(tr!("battle-ui-end-turn"));
    game
}
