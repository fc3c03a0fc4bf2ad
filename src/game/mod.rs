//! The window. Plugins show the match and forward the player's requests; they decide no rule.
//!
//! A directory imports only from those that are listed before it in [`plugin`].

mod audio;
mod battle;
mod battle_log;
mod bindings;
mod camera;
mod debug_overlay;
mod diagnostics;
mod displayed_map;
mod editor;
mod expedition;
mod gpu_data;
mod hex_mesh;
mod hud;
mod input;
mod lighting;
mod map_generation;
mod match_session;
mod menus;
mod movement;
mod runtime;
mod screens;
mod selection;
mod settings;
mod setup;
mod storage;
mod text;
mod third_party;
mod title;
mod ui;
mod units;
mod world;

use std::{process::ExitCode, sync::Arc};

use bevy::{app::TaskPoolThreadAssignmentPolicy, log::LogPlugin, prelude::*, render::RenderPlugin};

pub use diagnostics::install_crash_handler;

use crate::{
    console::report_error,
    file_io::{FileError, UserDirectories, catch_panic},
    launch::{LaunchOptions, LaunchTarget},
    simulation::content::Content,
};
use editor::DEFAULT_BLANK_MAP;
use map_generation::LoadBoard;
use runtime::{ActiveLaunchOptions, AppDirectories, BuiltInContent};
use screens::Screen;
use world::PartySelection;

const NO_WINDOW_MESSAGE: &str = "the window cannot be opened. Highground needs a desktop session and a \
    Vulkan, Metal or DirectX 12 driver. On Debian and Ubuntu: sudo apt install libvulkan1 \
    mesa-vulkan-drivers libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 libxrandr2. The `map` and \
    `arena` commands work without a window.";

/// Opens the window, and runs the game until it is closed.
pub fn run_game(options: LaunchOptions) -> ExitCode {
    let mut app = match catch_panic(create_app) {
        Ok(app) => app,
        Err(cause) => return report_error(format!("{NO_WINDOW_MESSAGE}\n({cause})")),
    };
    if let Err(error) = install_game(&mut app, options, UserDirectories::from_environment()) {
        return report_error(error);
    }
    install_crash_handler(&app);
    if app.run().is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Adds the whole game to an `app` that has Bevy's default plugins, with or without a renderer.
pub fn install_game(
    app: &mut App,
    options: LaunchOptions,
    directories: UserDirectories,
) -> Result<(), FileError> {
    let first_load = create_first_load(options.target.clone());
    if let LaunchTarget::PartySelection(seed) = options.target {
        app.insert_resource(PartySelection::new(seed));
    }
    app.insert_resource(BuiltInContent(Arc::new(Content::load_built_in()?)))
        .insert_resource(AppDirectories(directories))
        .insert_resource(ActiveLaunchOptions(options))
        .insert_state(first_load.screen)
        .add_plugins(plugin);
    app.world_mut().write_message(first_load);
    Ok(())
}

fn plugin(app: &mut App) {
    // Infrastructure.
    app.add_plugins((
        third_party::plugin,
        runtime::plugin,
        screens::plugin,
        settings::plugin,
        input::plugin,
        ui::plugin,
        storage::plugin,
    ));
    // The board, and the match on it.
    app.add_plugins((
        map_generation::plugin,
        match_session::plugin,
        displayed_map::plugin,
        camera::plugin,
        hex_mesh::plugin,
        lighting::plugin,
        units::plugin,
        audio::plugin,
        selection::plugin,
        movement::plugin,
        battle_log::plugin,
    ));
    // Screens and their panels.
    app.add_plugins((
        debug_overlay::plugin,
        editor::plugin,
        world::plugin,
        expedition::plugin,
        setup::plugin,
        menus::plugin,
        title::plugin,
        hud::plugin,
        battle::plugin,
        diagnostics::plugin,
    ));
}

fn create_first_load(target: LaunchTarget) -> LoadBoard {
    match target {
        LaunchTarget::Title => LoadBoard::for_title_screen(),
        LaunchTarget::Play(origin) => LoadBoard::from_map(origin, Screen::Battle),
        LaunchTarget::Edit(origin) => {
            LoadBoard::from_map(origin.unwrap_or(DEFAULT_BLANK_MAP), Screen::Editor)
        }
        LaunchTarget::Tutorial(lesson) => LoadBoard::from_lesson(lesson),
        LaunchTarget::Expedition(path) => LoadBoard::from_save(path, Screen::Battle),
        LaunchTarget::PartySelection(seed) => LoadBoard::from_world_seed(seed),
        LaunchTarget::Replay(path) => LoadBoard::from_save(path, Screen::Replay),
    }
}

/// Reserves at least three background threads. With Bevy's default of one on a small machine, the
/// chunks of a brush stroke would wait behind the lint of a large map, and the AI behind an autosave.
pub fn create_task_pool_plugin() -> TaskPoolPlugin {
    let defaults = TaskPoolOptions::default();
    let async_compute = TaskPoolThreadAssignmentPolicy { min_threads: 3, ..defaults.async_compute };
    TaskPoolPlugin { task_pool_options: TaskPoolOptions { async_compute, ..defaults } }
}

/// Panics if there is no display or no graphics adapter.
fn create_app() -> App {
    let window = Window {
        title: "Highground".into(),
        // The application id, which must match the desktop entry.
        name: Some("highground".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 960.0,
            min_height: 540.0,
            ..default()
        },
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(create_task_pool_plugin())
            // `menus::quit` handles the close request, as there may be unsaved changes.
            .set(WindowPlugin {
                primary_window: Some(window),
                close_when_requested: false,
                ..default()
            })
            // Asynchronous compilation would hide the board whenever a map view needs a new shader.
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() }),
    );
    app
}
