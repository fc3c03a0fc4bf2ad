//! Reloads a map when it, or any file that it refers to, changes on disk.

use bevy::{prelude::*, winit::EventLoopProxyWrapper};

use super::{
    board::{BoardOrigin, BoardSource},
    file_watcher::FileWatcher,
    load_request::LoadBoard,
    loading::{BoardLoadTask, PendingLoad, UnsavedWork},
};
use crate::{
    game::{
        runtime::{AppDirectories, Notice},
        screens::{GameSystems, Screen},
    },
    import::{FileStamp, MapOrigin},
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<MapFilesRead>()
        .add_message::<MapSaved>()
        .init_resource::<WatchedMaps>()
        .init_resource::<FileWatcher>();
    app.add_systems(
        Update,
        (
            record_read_files,
            record_saved_files,
            flag_possible_change.run_if(resource_changed::<WatchedMaps>),
            (update_watched_paths, reload_changed_maps).chain().run_if(take_change_if_ready),
        )
            .chain()
            .in_set(GameSystems::Presentation),
    );
}

/// The files that a load read, as they were then.
#[derive(Message, Clone)]
pub(super) struct MapFilesRead {
    pub origin: MapOrigin,
    pub stamps: Vec<FileStamp>,
}

/// The editor has written this file. Only a later change to it causes a reload.
#[derive(Message)]
pub struct MapSaved(pub FileStamp);

/// The open map, and one that failed to load, so that fixing its file opens it.
#[derive(Resource, Default)]
struct WatchedMaps(Vec<MapFilesRead>);

fn record_read_files(
    mut loads: MessageReader<MapFilesRead>,
    origin: Res<BoardOrigin>,
    directories: Res<AppDirectories>,
    mut maps: ResMut<WatchedMaps>,
) {
    for mut load in loads.read().cloned() {
        // The editor rewrites its recovery file after every stroke.
        load.stamps.retain(|stamp| !stamp.path.starts_with(directories.recovery_directory()));
        maps.0.retain(|map| map.origin != load.origin && map.is_source_of(&origin.source));
        maps.0.push(load);
    }
}

fn record_saved_files(
    mut saves: MessageReader<MapSaved>,
    origin: Res<BoardOrigin>,
    mut maps: ResMut<WatchedMaps>,
) {
    for MapSaved(saved) in saves.read() {
        for map in maps.0.iter_mut().filter(|map| map.is_source_of(&origin.source)) {
            map.stamps.retain(|stamp| stamp.path != saved.path);
            map.stamps.push(saved.clone());
        }
    }
}

/// A file can have changed between its load and the start of its watch.
fn flag_possible_change(watcher: Res<FileWatcher>) {
    watcher.set_change_flag();
}

/// A run condition. A change stays flagged during a load, and during the editor's test battle.
fn take_change_if_ready(
    load: Option<Res<BoardLoadTask>>,
    screen: Res<State<Screen>>,
    work: Res<UnsavedWork>,
    watcher: Res<FileWatcher>,
) -> bool {
    let is_test_battle = work.has_draft && **screen != Screen::Editor;
    load.is_none() && !is_test_battle && watcher.take_change_flag()
}

fn update_watched_paths(
    maps: Res<WatchedMaps>,
    event_loop: Option<Res<EventLoopProxyWrapper>>,
    mut watcher: ResMut<FileWatcher>,
    mut notices: MessageWriter<Notice>,
) {
    let paths = maps.0.iter().flat_map(|map| &map.stamps).map(|stamp| stamp.path.as_path());
    if let Err(error) = watcher.watch_files(paths, event_loop.as_deref()) {
        notices.write(Notice(tr!("load-watch-failed", cause = error.to_string())));
    }
}

fn reload_changed_maps(
    origin: Res<BoardOrigin>,
    screen: Res<State<Screen>>,
    pending: Option<Res<PendingLoad>>,
    work: Res<UnsavedWork>,
    mut maps: ResMut<WatchedMaps>,
    mut requests: MessageWriter<LoadBoard>,
) {
    for map in &mut maps.bypass_change_detection().0 {
        let is_open = map.is_source_of(&origin.source);
        let is_pending = pending.as_ref().is_some_and(|pending| map.is_source_of(pending.source()));
        if (is_open || is_pending) && map.refresh_stamps() {
            let draft_path = work.draft_path.clone().filter(|_| is_open);
            let map_origin = draft_path.map_or_else(|| map.origin.clone(), MapOrigin::File);
            requests.write(LoadBoard::for_current_screen(**screen, map_origin).into_unconfirmed());
        }
    }
}

impl MapFilesRead {
    fn is_source_of(&self, source: &BoardSource) -> bool {
        matches!(source, BoardSource::Map(origin) if *origin == self.origin)
    }

    /// Returns whether any file has changed since the last call.
    fn refresh_stamps(&mut self) -> bool {
        let stamps = self.stamps.iter().map(|stamp| FileStamp::from_path(&stamp.path)).collect();
        std::mem::replace(&mut self.stamps, stamps) != self.stamps
    }
}
