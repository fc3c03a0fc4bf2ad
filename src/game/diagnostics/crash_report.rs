//! Writes a report and a replay if the game panics, and offers the last save at the next start.

use std::{
    backtrace::Backtrace,
    env::consts::{ARCH, OS},
    fs,
    panic::PanicHookInfo,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use bevy::prelude::*;

use crate::{
    console::report_error,
    file_io::{self, FileError, UserDirectories, get_file_name},
    game::{
        map_generation::{Board, BoardOrigin, BoardSource},
        match_session::MatchSession,
        runtime::{Alert, Alerts, AppDirectories},
        screens::GameSystems,
        storage::SaveStorage,
    },
    host::{MatchSnapshot, SaveDetails},
    import::MapOrigin,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_exists_and_changed::<BoardOrigin>
        .or_eager(resource_exists_and_changed::<MatchSession>);
    app.init_resource::<CrashContext>().add_systems(Startup, show_previous_crash).add_systems(
        Update,
        update_crash_context.run_if(is_stale).in_set(GameSystems::Presentation),
    );
}

/// Holds the directory name of the last crash, until the player has been told of it.
const UNSEEN_CRASH_FILE_NAME: &str = "unseen.txt";

/// What a report needs, shared with the panic hook, which can run on any thread.
#[derive(Resource, Clone, Default)]
struct CrashContext(Arc<Mutex<CrashSnapshot>>);

#[derive(Default)]
struct CrashSnapshot {
    board_description: String,
    current_match: Option<MatchSnapshot>,
}

/// Makes any later panic in the process write a crash report for `app`.
pub fn install_crash_handler(app: &App) {
    let context = app.world().resource::<CrashContext>().clone();
    let directories = app.world().resource::<AppDirectories>().0.clone();
    file_io::set_panic_callback(move |panic| {
        let snapshot = context.0.try_lock().map(|mut snapshot| std::mem::take(&mut *snapshot));
        let message = match write_crash_report(&directories, panic, snapshot.unwrap_or_default()) {
            Ok(path) => format!("Highground has crashed. There is a report in {}", path.display()),
            Err(error) => format!("Highground has crashed, and {error}"),
        };
        _ = report_error(message);
    });
}

/// Returns the report's directory. The replay is written last, as the battle may be corrupt.
fn write_crash_report(
    directories: &UserDirectories,
    panic: &PanicHookInfo,
    snapshot: CrashSnapshot,
) -> Result<PathBuf, FileError> {
    let crashes_directory = directories.crashes_directory();
    let name = jiff::Timestamp::now().strftime("%Y-%m-%d-%H%M%S").to_string();
    let report_directory = crashes_directory.join(&name);
    let text = format!(
        "Highground {} on {OS}, {ARCH}\n{}\n\n{panic}\n\n{}",
        env!("CARGO_PKG_VERSION"),
        snapshot.board_description,
        Backtrace::force_capture()
    );
    file_io::create_directory(&report_directory)?;
    file_io::write_file(&report_directory.join("report.txt"), text.as_bytes())?;
    file_io::write_file(&crashes_directory.join(UNSEEN_CRASH_FILE_NAME), name.as_bytes())?;
    if let Some(current_match) = snapshot.current_match {
        current_match.save(
            &tr!("crash-replay-name"),
            &SaveDetails::default(),
            &report_directory.join("replay.battle"),
            &directories.create_asset_store(),
        )?;
    }
    Ok(report_directory)
}

fn update_crash_context(
    board: Res<Board>,
    origin: Res<BoardOrigin>,
    session: Option<Res<MatchSession>>,
    context: Res<CrashContext>,
) {
    let map = &board.scenario.map;
    let source = describe_source(&origin.source);
    let snapshot = CrashSnapshot {
        board_description: format!(
            "{}, {}, seed {}, {source}",
            board.scenario.name,
            map.size(),
            map.seed
        ),
        current_match: session.map(|session| session.create_snapshot()),
    };
    if let Ok(mut shared) = context.0.lock() {
        *shared = snapshot;
    }
}

/// Leaves out directories: reports are shared, and a path can contain the user's name.
fn describe_source(source: &BoardSource) -> String {
    match source {
        BoardSource::Map(MapOrigin::BuiltIn(map)) => format!("built in as {}", map.name),
        BoardSource::Map(MapOrigin::File(path)) => format!("loaded from {}", get_file_name(path)),
        BoardSource::Map(origin) => format!("{origin:?}"),
        BoardSource::Save(path) => format!("saved as {}", get_file_name(path)),
        BoardSource::Lesson(lesson) => format!("{lesson:?}"),
        BoardSource::Expedition(active) => format!("expedition seed {}", active.progress().seed),
    }
}

fn show_previous_crash(
    directories: Res<AppDirectories>,
    storage: Res<SaveStorage>,
    mut alerts: ResMut<Alerts>,
) {
    let marker_path = directories.crashes_directory().join(UNSEEN_CRASH_FILE_NAME);
    let Ok(name) = fs::read_to_string(&marker_path) else { return };
    // If this fails, the alert is shown again at the next start.
    _ = fs::remove_file(marker_path);
    let path = directories.crashes_directory().join(name).display().to_string();
    alerts.push(Alert {
        save_path: storage.saves.list_saves().into_iter().next(),
        ..Alert::new(tr!("crash-heading"), tr!("crash-details", path = path))
    });
}
