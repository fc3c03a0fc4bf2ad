//! Runs a load in the background, then opens its board or asks the player first.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    board::{Board, BoardOrigin, BoardSource, PendingDocument, PendingModel},
    hot_reload::MapFilesRead,
    load_request::LoadBoard,
    loaded_board::{BoardLoader, LoadedBoard},
};
use crate::{
    game::{
        input::InputBlockers,
        runtime::{
            ActiveLaunchOptions, BackgroundTask, BuiltInContent, report_fatal_error,
            schedule_redraws,
        },
        screens::{GameSystems, LoadSystems, Menu, Screen},
        storage::SaveStorage,
    },
    import::{ImportProgress, MapLoadError, MapOrigin},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UnsavedWork>()
        .init_resource::<PendingModel>()
        .init_resource::<PendingDocument>()
        .add_message::<ConfirmPendingLoad>();
    app.add_systems(
        PreUpdate,
        (
            start_loading,
            finish_loading.run_if(resource_exists::<BoardLoadTask>),
            open_board_if_ready.run_if(on_message::<ConfirmPendingLoad>),
        )
            .chain()
            .in_set(LoadSystems::OpenBoard),
    );
    let is_loading = on_message::<LoadBoard>
        .or_eager(on_message::<ConfirmPendingLoad>)
        .or_eager(resource_exists::<BoardLoadTask>);
    app.add_systems(Update, update_input_blockers.before(GameSystems::Input))
        .add_systems(Last, schedule_redraws.run_if(is_loading));
}

/// Exists while a board is loading.
#[derive(Resource)]
pub struct BoardLoadTask {
    pub progress: ImportProgress,
    request: LoadBoard,
    task: BackgroundTask<Result<LoadedBoard, MapLoadError>>,
}

/// A finished load that needs the player's answer. The current board stays meanwhile.
#[derive(Resource)]
pub enum PendingLoad {
    Failed(BoardSource, MapLoadError),
    /// Opening it would lose [`UnsavedWork`].
    Ready(Box<LoadedBoard>),
}

impl PendingLoad {
    pub fn source(&self) -> &BoardSource {
        match self {
            Self::Failed(source, _) => source,
            Self::Ready(loaded) => &loaded.origin.source,
        }
    }
}

/// Opens the board of [`PendingLoad::Ready`].
#[derive(Message)]
pub struct ConfirmPendingLoad;

/// What opening another board would end. `match_session` and `editor` update it in every frame.
#[derive(Resource, Default)]
pub struct UnsavedWork {
    pub has_battle_in_progress: bool,
    /// Whether the editor has a draft, which includes the time of a test battle.
    pub has_draft: bool,
    pub has_unsaved_edits: bool,
    /// The file that the draft is saved in.
    pub draft_path: Option<PathBuf>,
}

/// A run condition: a board is ready, and opening it would lose edits.
pub fn would_lose_edits(pending: Option<Res<PendingLoad>>, work: Res<UnsavedWork>) -> bool {
    work.has_unsaved_edits && matches!(pending.as_deref(), Some(PendingLoad::Ready(_)))
}

fn start_loading(
    mut requests: MessageReader<LoadBoard>,
    content: Res<BuiltInContent>,
    options: Res<ActiveLaunchOptions>,
    storage: Res<SaveStorage>,
    mut next_menu: ResMut<NextState<Menu>>,
    mut commands: Commands,
) {
    let Some(request) = requests.read().last().cloned() else { return };
    if request.is_confirmed {
        next_menu.set(Menu::Closed);
    }
    let loader = BoardLoader {
        content: content.0.clone(),
        options: options.battle,
        storage: storage.clone(),
        progress: ImportProgress::default(),
    };
    commands.insert_resource(BoardLoadTask {
        progress: loader.progress.clone(),
        request: request.clone(),
        task: BackgroundTask::spawn(move || loader.load_board(request)),
    });
}

fn finish_loading(
    mut load: ResMut<BoardLoadTask>,
    board: Option<Res<Board>>,
    origin: Option<Res<BoardOrigin>>,
    screen: Res<State<Screen>>,
    work: Res<UnsavedWork>,
    mut commands: Commands,
) {
    let Some(result) = load.task.take_result() else { return };
    let LoadBoard { source, is_confirmed, .. } = load.request.clone();
    commands.remove_resource::<BoardLoadTask>();
    commands.remove_resource::<PendingLoad>();
    if let BoardSource::Map(map_origin) = &source {
        let stamps = load.progress.list_files();
        commands.write_message(MapFilesRead { origin: map_origin.clone(), stamps });
    }
    let mut loaded = match result {
        Ok(loaded) => loaded,
        Err(error) if board.is_some() => {
            return commands.insert_resource(PendingLoad::Failed(source, error));
        }
        Err(error) => {
            commands.write_message(report_fatal_error(error));
            return;
        }
    };
    if let Some((board, origin)) = board.zip(origin) {
        let draft_source = work.draft_path.clone().map(MapOrigin::File).map(BoardSource::Map);
        loaded.origin.is_reload = match (**screen, loaded.screen) {
            (Screen::World, Screen::World) => {
                board.scenario.map.size() == loaded.board.scenario.map.size()
            }
            _ => !is_confirmed && (origin.source == source || draft_source == Some(source)),
        };
    }
    if (work.has_battle_in_progress && !is_confirmed) || work.has_unsaved_edits {
        commands.insert_resource(PendingLoad::Ready(Box::new(loaded)));
    } else {
        commands.queue(move |world: &mut World| loaded.open_in_world(world));
    }
}

fn open_board_if_ready(world: &mut World) {
    if let Some(PendingLoad::Ready(loaded)) = world.remove_resource::<PendingLoad>() {
        loaded.open_in_world(world);
    }
}

fn update_input_blockers(pending: Option<Res<PendingLoad>>, mut blockers: ResMut<InputBlockers>) {
    blockers.has_pending_load = pending.is_some();
}
