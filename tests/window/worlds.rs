//! The world viewer, map views, and roofs.

use std::fs;

use bevy::prelude::KeyCode;
use highground::{
    import::MapOrigin,
    launch::LaunchTarget,
    simulation::{map::MapSize, map_format::write_map, worldgen::WorldParams},
    tr,
};

use crate::support::{
    fixtures::{BROOK_MAP, load_content},
    headless_game::{HeadlessGame, WILDCARD, create_user_directory},
    windowed_game::WindowedGame,
};

/// A house of three hexes and two floors, with a door to the west.
const HOUSE_MAP: &str = r#"Map(version: 1, legend: {"g": "grass", "s": "stone"},
    rows: ["0g 0g 0g 0g 0g 0g 0g 0g 0g 0g 0g 0g", "0g 0g 0g 0g 0g 0g 0g 0g 0g 0g 0g 0g",
           "0g 0g 0g 0s 0s 0s 0g 0g 0g 0g 0g 0g", "0g 0g 0g 0g 0g 0g 0g 0g 0g 0g 0g 0g"],
    floors: [(at: "3,2", height: 3, terrain: "stone"), (at: "4,2", height: 3, terrain: "stone"),
             (at: "5,2", height: 3, terrain: "stone")],
    barriers: [(at: "3,2", edges: "N SE S SW", kind: "wall"), (at: "4,2", edges: "NW N NE S", kind: "wall"),
               (at: "5,2", edges: "N NE SE S SW", kind: "wall")],
    starts: [(side: 1, at: "3,2"), (side: 2, at: "11,0"), (side: 2, at: "11,1")],
    squads: [(side: 1, units: ["soldier"]), (side: 2, units: ["catapult", "catapult"])], fog: false)"#;

#[test]
fn world_is_saved_under_a_unique_name_and_opens_from_the_map_list() {
    let mut game = HeadlessGame::new(LaunchTarget::Title);
    game.click_each([tr!("title-worlds"), tr!("world-save")]);
    let notice_prefix = tr!("save-world-done", name = "");
    let file_name = game.find_widget(&notice_prefix).text.replace(&notice_prefix, "");
    game.click(tr!("world-save"));
    game.find_widget(file_name.replace(".ron", "-2.ron"));
    let origin = MapOrigin::File(game.resolve_path("maps").join(&file_name));
    assert!(origin.load(&load_content()).unwrap().scenario.map.is_world());
    game.click_each([tr!("world-open"), file_name]);
    game.find_widget(tr!("world-generate"));
}

#[test]
fn smoothing_rebuilds_meshes_but_changing_the_view_does_not() {
    let user_directory = create_user_directory();
    let params = WorldParams { size: MapSize::new(48, 36).unwrap(), ..WorldParams::new(1) };
    let path = user_directory.path().join("world.ron");
    fs::write(&path, write_map(&params.generate_world(&load_content()).unwrap())).unwrap();
    let target = LaunchTarget::Play(MapOrigin::File(path));
    let mut game = HeadlessGame::with_directory(target, user_directory);
    game.click_each([tr!("action-zoom-in"), tr!("action-zoom-in")]);
    game.find_widget("shallows");
    game.wait_for_meshes();
    let original_meshes = game.list_meshes();
    for legend_title in [
        tr!("map-view-title-height", interval = WILDCARD),
        tr!("map-view-title-light"),
        tr!("map-view-title-slope"),
        tr!("map-view-title-temperature-summer"),
    ] {
        game.press_key(KeyCode::KeyM);
        game.find_widget(legend_title);
    }
    game.click_each([tr!("hud-views-blend"), tr!("hud-views-split")]);
    game.find_widget(tr!("map-view-quadrant-south-east", title = tr!("map-view-name-regions")));
    assert_eq!(game.list_meshes(), original_meshes);
    game.click(tr!("hud-views-smooth"));
    game.wait_until("the meshes are rebuilt", |game| game.list_meshes() != original_meshes);
}

#[test]
fn next_view_key_recolors_the_terrain() {
    let game = WindowedGame::play_map(BROOK_MAP);
    let read_color = |game: &WindowedGame| game.read_tile_color("10,2", 0.0);
    let [red, green, blue] = read_color(&game);
    assert!(green > red && red > blue, "expected the color of grass, got {red}, {green}, {blue}");
    game.display.press_key("m");
    game.wait_until("the height view colors the tile brown", |game| {
        let [red, green, _] = read_color(game);
        red > green
    });
    game.display.press_key("m");
    game.wait_until("the light view colors the tile yellow", |game| {
        matches!(read_color(game), [220..=255, 200..=255, 0..200])
    });
}

#[test]
fn roof_is_hidden_while_a_unit_is_inside_and_clicks_reach_the_floor() {
    let mut game = WindowedGame::play_map(HOUSE_MAP);
    let is_roof_drawn = |game: &WindowedGame| {
        matches!(game.read_tile_color("4,2,1", 0.0), [180..=255, 170..=255, 150..200])
    };
    assert!(!is_roof_drawn(&game));
    game.display.press_key("v");
    game.wait_until("V shows the roof", is_roof_drawn);
    game.display.press_key("v");
    game.wait_until("V hides the roof", |game| !is_roof_drawn(game));
    game.display.click_at(game.project_tile("4,2", 0.3));
    assert_eq!(game.wait_for_log("arrives"), "Blue soldier arrives at 4,2");
    game.wait_until("the move is undone", |game| {
        game.display.press_key("z");
        let saves = game.load_battles("saves");
        saves.first().is_some_and(|save| save.current_match.battle.last_step_index() == 0)
    });
    game.click_tile("1,1");
    game.wait_for_log("Blue soldier arrives at 1,1");
    game.wait_until("the roof is drawn again", is_roof_drawn);
}
