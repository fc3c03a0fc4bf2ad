//! Runs the game's binary on a virtual display. Tests read its debug log and its pixels.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
    sync::{Arc, mpsc},
    thread,
    time::{Duration, Instant},
};

use glam::{Vec2, Vec3, vec2};
use highground::{
    file_io::AssetStore,
    import::MapOrigin,
    render_data::{MapBounds, OrbitCamera, get_tile_center},
    save::{BattleSave, SaveDirectory},
    simulation::{content::Content, map::Scenario},
};

use super::virtual_display::{ChildGuard, SCREEN_SIZE, VirtualDisplay};

const TIMEOUT: Duration = Duration::from_secs(90);
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// The end of the log target that precedes each line of the battle log.
const BATTLE_LOG_PREFIX: &str = "battle_log: ";
const PRIMARY_BUTTON_COLOR: [i32; 3] = [0xff, 0xd8, 0x66];
/// Above the tile, in world units.
const UNIT_HEAD_HEIGHT: f32 = 1.25;

pub struct WindowedGame {
    process: ChildGuard,
    pub display: VirtualDisplay,
    log_lines: mpsc::Receiver<String>,
    scenario: Scenario,
}

impl WindowedGame {
    /// Starts a battle on the map with the RON text `map_text`, which is written to `brook.ron`.
    pub fn play_map(map_text: &str) -> Self {
        let display = VirtualDisplay::start();
        let path = display.write_file("brook.ron", map_text);
        let content = Arc::new(Content::load_built_in().unwrap());
        let scenario = MapOrigin::File(path).load(&content).unwrap().scenario;
        Self::launch(display, scenario, &["play", "brook.ron", "--graphics", "low"])
    }

    /// Kills the game, and starts it with `arguments` on the same display with the same files.
    pub fn restart(self, arguments: &[&str]) -> Self {
        drop(self.process);
        Self::launch(self.display, self.scenario, arguments)
    }

    fn launch(display: VirtualDisplay, scenario: Scenario, arguments: &[&str]) -> Self {
        let mut command = display.create_command(env!("CARGO_BIN_EXE_highground"));
        command.args(arguments).env("RUST_LOG", "highground=debug").env("NO_COLOR", "1");
        let mut process = ChildGuard(command.stderr(Stdio::piped()).spawn().unwrap());
        let lines = BufReader::new(process.0.stderr.take().unwrap()).lines();
        let (sender, log_lines) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut game = Self { process, display, log_lines, scenario };
        game.wait_for_log("The first complete frame");
        game.display.focus_window("Highground");
        game
    }

    /// Returns the next log message that contains `text`.
    pub fn wait_for_log(&mut self, text: &str) -> String {
        self.wait_for_any_log(&[text])
    }

    /// Returns the next log message that contains one of `texts`.
    pub fn wait_for_any_log(&mut self, texts: &[&str]) -> String {
        loop {
            let message = self.read_log_message(texts);
            if texts.iter().any(|text| message.contains(text)) {
                return message;
            }
        }
    }

    /// Returns every log message up to and including the next that contains `text`.
    pub fn read_log_until(&mut self, text: &str) -> Vec<String> {
        let mut messages: Vec<String> = Vec::new();
        while messages.last().is_none_or(|message| !message.contains(text)) {
            messages.push(self.read_log_message(&[text]));
        }
        messages
    }

    fn read_log_message(&mut self, expected_texts: &[&str]) -> String {
        let line = self.log_lines.recv_timeout(TIMEOUT).unwrap_or_else(|error| {
            panic!("expected a log line with one of {expected_texts:?}: {error}")
        });
        println!("{line}");
        line.split_once(BATTLE_LOG_PREFIX).map_or(line.as_str(), |(_, message)| message).to_owned()
    }

    /// Loads the valid battle files in `directory_name`, which is `saves` or `replays`.
    pub fn load_battles(&self, directory_name: &str) -> Vec<BattleSave> {
        let directory = self.display.resolve_path("highground").join(directory_name);
        let paths = SaveDirectory(directory).list_saves();
        let store = AssetStore::default();
        paths.iter().filter_map(|path| BattleSave::load(path, &store).ok()).collect()
    }

    pub fn wait_until(&self, description: &str, condition: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !condition(self) {
            assert!(start.elapsed() < TIMEOUT, "timed out waiting until {description}");
            thread::sleep(POLL_INTERVAL);
        }
    }

    /// Returns the pixel at which the initial camera shows the point `height` above a tile.
    pub fn project_tile(&self, coord: &str, height: f32) -> Vec2 {
        self.project_tile_offset(coord, Vec3::Y * height)
    }

    /// Returns the pixel at which the initial camera shows a tile's center plus `offset`.
    pub fn project_tile_offset(&self, coord: &str, offset: Vec3) -> Vec2 {
        let map = &self.scenario.map;
        let tile = map.require_tile(coord.parse().unwrap()).unwrap();
        let camera = OrbitCamera::frame_scenario(&self.scenario, MapBounds::from_map(map));
        camera.world_to_screen(get_tile_center(&map[tile]) + offset, SCREEN_SIZE).unwrap()
    }

    /// Returns the color that is drawn at the point `height` above a tile.
    pub fn read_tile_color(&self, coord: &str, height: f32) -> [i32; 3] {
        self.display.capture_frame().get_color(self.project_tile(coord, height))
    }

    pub fn click_tile(&self, coord: &str) {
        self.display.click_at(self.project_tile(coord, 0.0));
    }

    /// Clicks the unit's head, which is drawn over a different tile.
    pub fn click_unit(&self, coord: &str) {
        self.display.click_at(self.project_tile(coord, UNIT_HEAD_HEIGHT));
    }

    /// Waits for a primary button that crosses the pixel column `x`, and clicks it.
    pub fn click_primary_button(&self, x: f32) {
        let find_top_edge = || {
            let frame = self.display.capture_frame();
            (100..700).map(|y| vec2(x, y as f32)).find(|&top| {
                (0..4).all(|y| frame.get_color(top + vec2(0.0, y as f32)) == PRIMARY_BUTTON_COLOR)
            })
        };
        self.wait_until("a primary button is drawn", |_| find_top_edge().is_some());
        self.display.click_at(find_top_edge().unwrap() + vec2(0.0, 10.0));
    }

    /// A blue unit model has far less red than the movement highlight or the water.
    pub fn is_blue_unit_drawn(&self, coord: &str) -> bool {
        let frame = self.display.capture_frame();
        let center = self.project_tile(coord, 0.0);
        let offsets = (-12..12).flat_map(|x| (-12..12).map(move |y| vec2(x as f32, y as f32)));
        let colors = offsets.map(|offset| frame.get_color(center + offset));
        colors.filter(|&[red, green, blue]| red < 60 && blue > green + 70).count() > 60
    }

    /// Returns whether the window has one color everywhere outside a central dialog.
    pub fn is_hotseat_screen_drawn(&self) -> bool {
        const DIALOG_HALF_SIZE: Vec2 = vec2(180.0, 100.0);
        let frame = self.display.capture_frame();
        let grid = (0..128).flat_map(|x| (0..72).map(move |y| vec2(x as f32, y as f32) * 10.0));
        grid.filter(|&position| (position - SCREEN_SIZE / 2.0).abs().cmpgt(DIALOG_HALF_SIZE).any())
            .all(|position| frame.get_color(position) == frame.get_color(Vec2::ZERO))
    }

    /// Returns whether a modal backdrop darkens the grass of `BROOK_MAP`.
    pub fn is_board_dimmed(&self) -> bool {
        let [_, green, _] = self.read_tile_color("1,0", 0.0);
        green < 140
    }

    pub fn is_tile_under_panel(&self, coord: &str) -> bool {
        let frame = self.display.capture_frame();
        let center = self.project_tile(coord, 0.0);
        let mut colors = (0..10).map(|y| frame.get_color(center + vec2(0.0, y as f32)));
        colors.any(|color| color.iter().all(|&channel| channel < 80))
    }
}
