//! Times player actions in the whole game, without a display.
//!
//! `cargo bench --bench window` has no renderer either, so that it measures only the game's CPU
//! time. With `-- frames`, it renders a large world to an image, on a GPU if there is one.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

#[allow(dead_code, clippy::panic, reason = "it is shared with the tests")]
#[path = "../tests/support/window/headless_game.rs"]
mod headless_game;

use std::{
    collections::BTreeSet,
    env, fs,
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        render_resource::{PollType, TextureFormat},
        renderer::{RenderAdapterInfo, RenderDevice},
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
};
use headless_game::{HeadlessGame, WILDCARD, create_user_directory};
use highground::{
    file_io::AssetStore,
    import::MapOrigin,
    launch::LaunchTarget,
    save::{BattleSave, ExpeditionSave},
    simulation::{
        ai::AiLevel,
        content::{Content, TimeOfDay},
        expedition::{Difficulty, Expedition, ExpeditionConfig, PartyTemplate},
        map::Scenario,
        map_format::write_map,
        skirmish::{Arena, ArenaConditions},
        worldgen::{BattlefieldParams, WorldParams, generate_battlefield},
    },
    tr,
};
use tempfile::TempDir;

const SEED: u64 = 918_273;

struct Benchmark {
    content: Arc<Content>,
    user_directory: Arc<TempDir>,
    /// Such as `24x18`.
    map_size: &'static str,
}

#[derive(Resource)]
struct FrameTimer {
    frame_start: Instant,
    longest_frame: Duration,
}

fn main() {
    if env::args().any(|argument| argument == "frames") {
        return Benchmark::new("512x512").measure_rendering();
    }
    for map_size in ["24x18", "76x57", "240x180", "1024x1024"] {
        let benchmark = Benchmark::new(map_size);
        benchmark.measure_battle("day", TimeOfDay::from_hour_minute(15, 0));
        benchmark.measure_battle("fog", TimeOfDay::from_hour_minute(23, 0));
        benchmark.measure_replay();
        Benchmark::new(map_size).measure_editor();
    }
    for map_size in ["96x72", "160x120", "512x384"] {
        Benchmark::new(map_size).measure_expedition();
    }
}

impl Benchmark {
    fn new(map_size: &'static str) -> Self {
        let content = Arc::new(Content::load_built_in().unwrap());
        Self { content, user_directory: create_user_directory(), map_size }
    }

    fn create_battlefield(&self, hour: TimeOfDay) -> Scenario {
        let size = self.map_size.parse().unwrap();
        let params = BattlefieldParams { size, hour, ..BattlefieldParams::new(SEED) };
        generate_battlefield(&self.content, params).unwrap()
    }

    fn create_world(&self) -> Scenario {
        let params = WorldParams { size: self.map_size.parse().unwrap(), ..WorldParams::new(SEED) };
        params.generate_world(&self.content).unwrap()
    }

    fn write_map_file(&self, scenario: &Scenario) -> MapOrigin {
        let path = self.user_directory.path().join("map.ron");
        fs::write(&path, write_map(scenario)).unwrap();
        MapOrigin::File(path)
    }

    /// Starts the game, and measures the time until it shows `ready_label` and is idle.
    fn measure_launch(
        &self,
        name: &str,
        target: LaunchTarget,
        ready_label: String,
    ) -> HeadlessGame {
        let mut game = HeadlessGame::with_directory(target, self.user_directory.clone());
        game.app.add_systems(First, start_frame_timer).add_systems(Last, record_frame_time);
        self.measure_action(&mut game, name, |game| _ = game.find_widget(ready_label));
        game
    }

    /// Prints the longest frame, and as `all` the time until every animation and background task
    /// that `action` started has finished.
    fn measure_action(
        &self,
        game: &mut HeadlessGame,
        name: &str,
        action: impl FnOnce(&mut HeadlessGame),
    ) {
        let start = Instant::now();
        game.app.insert_resource(FrameTimer { frame_start: start, longest_frame: Duration::ZERO });
        action(game);
        game.wait_until_idle();
        let longest_frame = game.app.world().resource::<FrameTimer>().longest_frame;
        println!(
            "action {name} size={} longest_frame={longest_frame:.1?} all={:.0?}",
            self.map_size,
            start.elapsed()
        );
    }

    fn measure_battle(&self, prefix: &str, hour: TimeOfDay) {
        let target = LaunchTarget::Play(self.write_map_file(&self.create_battlefield(hour)));
        let mut game =
            self.measure_launch(&format!("{prefix}_load"), target, tr!("battle-ui-end-turn"));
        let mut measure = |name: &str, action: fn(&mut HeadlessGame)| {
            self.measure_action(&mut game, &format!("{prefix}_{name}"), action);
        };
        measure("idle", |game| game.run_frames(100));
        measure("move_and_undo", move_and_undo);
        measure("hover", sweep_cursor);
        measure("end_turn", |game| game.press_key(KeyCode::Space));
        measure("save", |game| game.press_key(KeyCode::F5));
        measure("change_view", |game| game.press_key(KeyCode::KeyM));
    }

    fn measure_replay(&self) {
        let arena = Arena {
            content: self.content.clone(),
            map: Some(self.create_battlefield(TimeOfDay::from_hour_minute(15, 0))),
            seed: SEED,
            levels: vec![AiLevel::Normal; 2],
            conditions: ArenaConditions::default(),
        };
        let finished_match = arena.run_battle(0).unwrap().finished_match;
        let path = self.user_directory.path().join("replay.battle");
        BattleSave::new("", finished_match).save(&path, &AssetStore::default()).unwrap();
        let mut game = self.measure_launch(
            "replay_play",
            LaunchTarget::Replay(path),
            tr!("battle-ui-replay-pause"),
        );
        self.measure_action(&mut game, "replay_seek", |game| {
            for _ in 0..10 {
                game.press_key(KeyCode::ArrowLeft);
            }
        });
    }

    fn measure_editor(&self) {
        let scenario = self.create_battlefield(TimeOfDay::from_hour_minute(15, 0));
        let target = LaunchTarget::Edit(Some(self.write_map_file(&scenario)));
        let game = &mut self.measure_launch("edit_load", target, tr!("editor-tool-raise"));
        let stroke: Vec<_> = iter_board_pixels().take(20).collect();
        self.measure_action(game, "edit_stroke", |game| game.drag_mouse(&stroke));
        self.measure_action(game, "edit_undo", |game| game.press_key(KeyCode::KeyZ));
        self.measure_action(game, "edit_ruler", |game| {
            game.click(tr!("editor-tool-ruler"));
            game.click_at(vec2(640.0, 300.0));
            sweep_cursor(game);
        });
    }

    fn measure_expedition(&self) {
        let config = ExpeditionConfig::load_built_in(&self.content).unwrap();
        let party = PartyTemplate::from_preset(&config.party_presets[0], &config, SEED);
        let world = self.create_world();
        let expedition = Expedition::new(&world, &party, Difficulty::Normal, SEED).unwrap();
        let path = self.user_directory.path().join("run.expedition");
        ExpeditionSave::save(&expedition, &path, &AssetStore::default()).unwrap();
        let target = LaunchTarget::Expedition(path);
        let game =
            &mut self.measure_launch("journey_load", target, tr!("expedition-ui-report-close"));
        game.click(tr!("expedition-ui-report-close"));
        self.measure_action(game, "journey_preview", sweep_cursor);
        self.measure_action(game, "journey_march", |game| {
            game.click(tr!("expedition-ui-march", duration = WILDCARD))
        });
        self.measure_action(game, "journey_battle", |game| {
            game.click(tr!("expedition-ui-start-battle"))
        });
    }

    /// Prints the frame time at each zoom level, from the whole world to a few hexes.
    fn measure_rendering(&self) {
        const FRAME_COUNT: u32 = 20;
        let options = LaunchTarget::Play(self.write_map_file(&self.create_world())).into();
        let mut game = HeadlessGame::with_renderer(default(), options, self.user_directory.clone());
        game.resize_window(1920.0, 1080.0);
        let world = game.app.world_mut();
        let image = Image::new_target_texture(1920, 1080, TextureFormat::Rgba8UnormSrgb, None);
        let render_target = RenderTarget::from(world.add_asset::<Image>(image));
        let camera = world.query_filtered::<Entity, With<Camera3d>>().single(world).unwrap();
        world.entity_mut(camera).insert(render_target.clone());
        println!("adapter {}", world.resource::<RenderAdapterInfo>().name);
        let device = world.resource::<RenderDevice>().clone();
        for zoom_level in (0..=16).step_by(2) {
            game.wait_until_idle();
            let start = Instant::now();
            game.run_frames(FRAME_COUNT as usize);
            device.poll(PollType::wait_indefinitely()).unwrap();
            let frame_time = start.elapsed() / FRAME_COUNT;
            println!("frames size={} zoom={zoom_level} frame={frame_time:.1?}", self.map_size);
            game.click_each([tr!("action-zoom-in"), tr!("action-zoom-in")]);
        }
        game.app.world_mut().spawn(Screenshot(render_target)).observe(check_screenshot_and_exit);
        game.wait_until("the screenshot is captured", |game| game.has_exited());
    }
}

fn start_frame_timer(mut timer: ResMut<FrameTimer>) {
    timer.frame_start = Instant::now();
}

fn record_frame_time(mut timer: ResMut<FrameTimer>) {
    timer.longest_frame = timer.longest_frame.max(timer.frame_start.elapsed());
}

fn check_screenshot_and_exit(screenshot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>) {
    let (pixels, _) = screenshot.image.data.as_ref().unwrap().as_chunks::<4>();
    let color_count = pixels.iter().collect::<BTreeSet<_>>().len();
    assert!(color_count > 1000, "the screenshot has {color_count} colors; expected over 1000");
    exit.write(AppExit::Success);
}

fn move_and_undo(game: &mut HeadlessGame) {
    game.wait_until("a unit has moved", |game| {
        game.press_key(KeyCode::ArrowRight);
        game.press_key(KeyCode::Enter);
        game.wait_until_idle();
        game.has_widget(tr!("battle-ui-undo"))
    });
    game.click(tr!("battle-ui-undo"));
}

fn sweep_cursor(game: &mut HeadlessGame) {
    for position in iter_board_pixels() {
        game.move_cursor(position);
    }
}

/// Returns a grid of 20 by 5 pixels that no panel covers, row by row.
fn iter_board_pixels() -> impl Iterator<Item = Vec2> {
    (0..100u8).map(|index| {
        vec2(330.0 + 30.0 * f32::from(index % 20), 200.0 + 70.0 * f32::from(index / 20))
    })
}
