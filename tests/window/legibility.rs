//! Movement range, threat and teams are distinct in grayscale, on every terrain, by day and night.

use std::{collections::BTreeMap, ops::Range};

use glam::{Vec2, Vec3, vec2};
use highground::simulation::{
    content::{Terrain, TerrainTag},
    worldgen::Structure,
};

use crate::support::{fixtures::load_content, windowed_game::WindowedGame};

/// The smallest difference of luminance, out of 255, that counts as an edge.
const MIN_CONTRAST: i32 = 70;
const MAX_TERRAINS_PER_MAP: usize = 25;
const BLUE_START: &str = "1,3";
const RED_START: &str = "7,3";

fn compute_luminance([red, green, blue]: [i32; 3]) -> i32 {
    (30 * red + 59 * green + 11 * blue) / 100
}

/// Excludes impassable terrain, and the sites of a world map, which never occur in a battle.
fn is_battle_terrain(terrain: &Terrain) -> bool {
    let is_site = Structure::from_terrain(terrain).is_some()
        || terrain.has_tag(TerrainTag::Pass)
        || terrain.has_tag(TerrainTag::Lair);
    terrain.cost.is_some() && !is_site
}

/// Returns a map with one tile of each of `terrains` in range of a harpy on each side, and the
/// coordinates of those tiles.
fn create_sample_map(hour: &str, terrains: &[&Terrain]) -> (String, Vec<String>) {
    let mut rows = vec![vec!["1grass".to_owned(); 9]; 7];
    let mut coords = Vec::new();
    let mut legend = BTreeMap::new();
    let cells = (2..7).flat_map(|column| (1..6).map(move |row| (column, row)));
    for ((column, row), terrain) in cells.zip(terrains) {
        let symbol = terrain.key.replace(' ', "");
        let has_water = terrain.default_water_depth.0 > 0;
        rows[row][column] = if has_water { format!("0{symbol}~") } else { format!("1{symbol}") };
        coords.push(format!("{column},{row}"));
        legend.insert(symbol, &terrain.key);
    }
    let rows: Vec<_> = rows.iter().map(|row| row.join(" ")).collect();
    let map_text = format!(
        r#"(version: 1, legend: {legend:?}, rows: {rows:?}, hour: "{hour}", fog: false,
        objective: Hold(["8,0"]),
        starts: [(side: 1, at: "{BLUE_START}"), (side: 2, at: "{RED_START}")],
        squads: [(side: 1, units: ["harpy"]), (side: 2, units: ["harpy"])])"#
    );
    (map_text, coords)
}

/// Samples the six rays from a tile's center to its corners over `radii`, as fractions of the
/// hex radius, and counts those that cross an edge.
fn count_rays_with_edge(game: &WindowedGame, coord: &str, radii: Range<f32>) -> usize {
    const STEP_COUNT: u8 = 40;
    let frame = game.display.capture_frame();
    let has_edge = |corner_index: u8| {
        let direction = Vec2::from_angle(f32::from(corner_index).to_radians() * 60.0);
        let sample_luminance = |step: u8| {
            let fraction = f32::from(step) / f32::from(STEP_COUNT);
            let offset = direction * (radii.start + (radii.end - radii.start) * fraction);
            let pixel = game.project_tile_offset(coord, Vec3::new(offset.x, 0.0, offset.y));
            compute_luminance(frame.get_color(pixel))
        };
        let samples: Vec<_> = (0..=STEP_COUNT).map(sample_luminance).collect();
        samples.iter().max().unwrap() - samples.iter().min().unwrap() >= MIN_CONTRAST
    };
    (0..6).filter(|&corner_index| has_edge(corner_index)).count()
}

/// Returns which pixels are light in the team emblem at the left end of a harpy's health bar.
fn read_emblem_mask(game: &WindowedGame, coord: &str) -> Vec<bool> {
    let frame = game.display.capture_frame();
    let unit_types = &load_content().unit_types;
    // The bar is 2.6 pixels wide for each point of health, and the emblem is 7 pixels left of it.
    let bar_width = unit_types[unit_types.find_id("harpy").unwrap()].health.0 as f32 * 2.6;
    let offset = vec2((bar_width / 2.0 + 7.0).round(), 12.0);
    let center = game.project_tile(coord, 1.755).round() - offset;
    let offsets = (-4..=4).flat_map(|x| (-4..=4).map(move |y| vec2(x as f32, y as f32)));
    let mask: Vec<_> =
        offsets.map(|offset| compute_luminance(frame.get_color(center + offset)) > 100).collect();
    let light_count = mask.iter().filter(|&&is_light| is_light).count();
    assert!((25..70).contains(&light_count), "no emblem over {coord}: {light_count} light pixels");
    mask
}

fn assert_overlays_are_legible(hour: &str, terrains: &[&Terrain]) {
    let (map_text, coords) = create_sample_map(hour, terrains);
    let game = WindowedGame::play_map(&map_text);
    for coord in &coords {
        let edge_count = count_rays_with_edge(&game, coord, 0.72..0.95);
        assert!(edge_count >= 3, "no outline on {coord} at {hour}");
    }

    let blue_mask = read_emblem_mask(&game, BLUE_START);
    let red_mask = read_emblem_mask(&game, RED_START);
    let difference_count =
        blue_mask.iter().zip(&red_mask).filter(|(blue, red)| blue != red).count();
    assert!(difference_count > 8, "the emblems differ in {difference_count} pixels at {hour}");

    let unstriped_count =
        coords.iter().filter(|coord| count_rays_with_edge(&game, coord, 0.0..0.45) == 0).count();
    assert!(unstriped_count > coords.len() / 2, "the movement range looks striped at {hour}");

    game.display.move_cursor(game.project_tile(RED_START, 0.6));
    game.wait_until("every threatened tile is striped", |game| {
        coords.iter().all(|coord| {
            game.is_tile_under_panel(coord) || count_rays_with_edge(game, coord, 0.0..0.7) > 0
        })
    });
}

#[test]
fn movement_range_has_an_outline_threat_has_stripes_and_teams_have_emblems() {
    let content = load_content();
    let all_terrains = content.terrains.iter().map(|(_, terrain)| terrain);
    let terrains: Vec<_> = all_terrains.filter(|terrain| is_battle_terrain(terrain)).collect();
    let map_count = terrains.len().div_ceil(MAX_TERRAINS_PER_MAP);
    for map_index in 0..map_count {
        // Round-robin assignment keeps the forest terrains from occluding each other.
        let batch: Vec<_> = terrains.iter().copied().skip(map_index).step_by(map_count).collect();
        for hour in ["12:00", "00:00"] {
            assert_overlays_are_legible(hour, &batch);
        }
    }
}
