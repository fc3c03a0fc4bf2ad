//! Keeps a copy of an unsaved draft on disk, and recovers the copies that a crash has left.
//!
//! A recovery file `ID.ron` is a map. `ID.original` has the stamp of the file that was being edited.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::EditorState;
use crate::{
    file_io::{self, AssetStore, FileError, FileLocks, LockedFile},
    game::{
        map_generation::{BoardOrigin, BoardSource, LoadBoard},
        runtime::{AppDirectories, BackgroundTask, Notice, schedule_redraws},
        screens::{GameSystems, Screen},
        storage::SaveStorage,
    },
    import::{FileStamp, MapOrigin},
    map_edit::{DraftRevision, MapDocument},
    simulation::map::Scenario,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    let is_writing = |copy: Res<RecoveryCopy>| copy.task.is_pending();
    app.init_resource::<RecoveryFiles>()
        .init_resource::<RecoveryCopy>()
        .add_message::<RecoveryRequest>();
    app.add_systems(
        Update,
        (handle_recovery_requests, update_recovery_copy, schedule_redraws.run_if(is_writing))
            .chain()
            .in_set(GameSystems::Presentation),
    );
    app.add_systems(
        Last,
        finish_recovery_copy.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems),
    );
}

const STAMP_EXTENSION: &str = "original";

/// The recovery files that no other running game had locked when this one started.
#[derive(Resource)]
pub(super) struct RecoveryFiles {
    directory: PathBuf,
    /// The newest is last.
    files: Vec<RecoveryFile>,
    /// Keeps the file that the player chose to recover locked until it has loaded.
    claimed_file: Option<LockedFile>,
}

pub(super) struct RecoveryFile {
    path: PathBuf,
    /// The name of the map file that was being edited.
    pub original_name: Option<String>,
}

impl FromWorld for RecoveryFiles {
    fn from_world(world: &mut World) -> Self {
        let directory = world.resource::<AppDirectories>().recovery_directory();
        let locks = &world.resource::<SaveStorage>().locks;
        let entries = fs::read_dir(&directory).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension() == Some("ron".as_ref()) && locks.lock(path).is_ok());
        paths.sort_by_cached_key(|path| {
            path.metadata().and_then(|metadata| metadata.modified()).ok()
        });
        let files = paths.into_iter().map(RecoveryFile::from_path).collect();
        Self { directory, files, claimed_file: None }
    }
}

impl RecoveryFiles {
    pub fn newest(&self) -> Option<&RecoveryFile> {
        self.files.last()
    }

    pub fn is_recovery_file(&self, path: &Path) -> bool {
        path.parent() == Some(&self.directory)
    }

    fn create_file(&self, locks: &FileLocks) -> LockedFile {
        locks.lock_new_file(self.directory.join(format!("{:016x}.ron", rand::random::<u64>())))
    }
}

impl RecoveryFile {
    fn from_path(path: PathBuf) -> Self {
        let original_name =
            read_original_stamp(&path).map(|stamp| file_io::get_file_name(&stamp.path));
        Self { path, original_name }
    }
}

/// What to do with [`RecoveryFiles::newest`].
#[derive(Message, Clone, Copy)]
pub(super) enum RecoveryRequest {
    Recover,
    Delete,
}

fn handle_recovery_requests(
    mut requests: MessageReader<RecoveryRequest>,
    storage: Res<SaveStorage>,
    mut recovery_files: ResMut<RecoveryFiles>,
    mut loads: MessageWriter<LoadBoard>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(&request) = requests.read().last() else { return };
    let Some(RecoveryFile { path, .. }) = recovery_files.files.pop() else { return };
    match (storage.locks.lock(&path), request) {
        (Err(error), _) => {
            notices.write(Notice(tr!("editor-recovery-locked", cause = error.to_string())));
        }
        (Ok(file), RecoveryRequest::Recover) => {
            recovery_files.claimed_file = Some(file);
            loads.write(LoadBoard::from_map(MapOrigin::File(path), Screen::Editor));
        }
        (Ok(file), RecoveryRequest::Delete) => {
            if let Err(error) = delete_recovery_file(&file) {
                notices.write(Notice(tr!(
                    "editor-recovery-delete-failed",
                    path = path.display().to_string(),
                    cause = error.to_string(),
                )));
            }
        }
    }
}

/// The recovery file of the current draft.
#[derive(Resource, Default)]
struct RecoveryCopy {
    /// The board that the file belongs to.
    source: Option<BoardSource>,
    /// The file and the revision in it, while there are unsaved edits.
    written: Option<(LockedFile, DraftRevision)>,
    task: BackgroundTask<Result<(), FileError>>,
}

impl RecoveryCopy {
    fn delete_file(&mut self) {
        if let Some((file, _)) = self.written.take() {
            // A failure only makes the next start offer a copy that is not needed.
            _ = delete_recovery_file(&file);
        }
    }
}

fn update_recovery_copy(
    editor: Option<Res<EditorState>>,
    origin: Res<BoardOrigin>,
    storage: Res<SaveStorage>,
    mut recovery_files: ResMut<RecoveryFiles>,
    mut copy: ResMut<RecoveryCopy>,
    mut notices: MessageWriter<Notice>,
) {
    if let Some(Err(error)) = copy.task.take_result() {
        notices.write(Notice(tr!("editor-recovery-write-failed", cause = error.to_string())));
    }
    if copy.task.is_pending() {
        return;
    }

    if copy.source.as_ref() != Some(&origin.source) {
        copy.source = Some(origin.source.clone());
        copy.delete_file();
        // A recovered draft continues in the recovery file that it came from.
        if let BoardSource::Map(MapOrigin::File(path)) = &origin.source
            && recovery_files.is_recovery_file(path)
            && editor.is_some()
        {
            copy.written =
                storage.locks.lock(path).ok().map(|file| (file, DraftRevision::default()));
            recovery_files.claimed_file = None;
        }
    }

    let Some(editor) = editor.filter(|editor| editor.is_unsaved()) else {
        return copy.delete_file();
    };
    let revision = editor.draft.revision();
    let file = match &copy.written {
        Some((_, written_revision)) if *written_revision == revision => return,
        Some((file, _)) => file.clone(),
        None => recovery_files.create_file(&storage.locks),
    };
    copy.written = Some((file.clone(), revision));
    let document = editor.document.clone();
    let scenario = editor.draft.scenario().clone();
    let store = storage.asset_store.clone();
    copy.task = BackgroundTask::spawn(move || {
        write_recovery_file(&document, &scenario, file.path(), &store)
    });
}

/// Waits for the last write, and keeps the file only if there are unsaved edits.
fn finish_recovery_copy(editor: Option<Res<EditorState>>, mut copy: ResMut<RecoveryCopy>) {
    copy.task.wait_for_result();
    if editor.is_none_or(|editor| !editor.is_unsaved()) {
        copy.delete_file();
    }
}

/// Returns the stamp of the file that was being edited, or `None` for a map that was never saved.
pub(super) fn read_original_stamp(recovery_path: &Path) -> Option<FileStamp> {
    let json = file_io::read_file(&recovery_path.with_extension(STAMP_EXTENSION)).ok()?;
    serde_json::from_slice(&json).ok()
}

fn write_recovery_file(
    document: &MapDocument,
    scenario: &Scenario,
    path: &Path,
    store: &AssetStore,
) -> Result<(), FileError> {
    document.write_recovery_copy(scenario, path, store)?;
    // The next start can have another working directory.
    let stamp = document.stamp().and_then(FileStamp::to_absolute);
    // A path that is not Unicode cannot be serialized, so the recovered map gets a new file.
    let json = serde_json::to_vec(&stamp).unwrap_or_default();
    file_io::write_file(&path.with_extension(STAMP_EXTENSION), &json)
}

fn delete_recovery_file(file: &LockedFile) -> io::Result<()> {
    fs::remove_file(file.path())?;
    // The stamp is missing if the game crashed between the two writes.
    _ = fs::remove_file(file.path().with_extension(STAMP_EXTENSION));
    Ok(())
}
