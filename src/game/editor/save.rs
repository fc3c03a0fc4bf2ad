//! Saves the draft, and then continues with what the save was requested for.

use std::path::Path;

use bevy::prelude::*;

use super::EditorState;
use crate::{
    game::{
        bindings::InputAction,
        input::on_action,
        map_generation::{BoardSource, LoadBoard, MapSaved, PendingLoad},
        runtime::{Alert, Alerts, AppDirectories, Notice, QuitRequest},
        screens::{GameSystems, Menu, Screen},
        storage::SaveStorage,
    },
    import::MapOrigin,
    map_edit::MapSaveError,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SaveMapRequest>().add_systems(
        Update,
        (
            request_quick_save
                .run_if(on_action(InputAction::QuickSave).and_then(in_state(Screen::Editor))),
            save_map_draft,
        )
            .chain()
            .run_if(resource_exists::<EditorState>)
            .in_set(GameSystems::Presentation),
    );
}

/// Requests a save. The follow-up action runs only if the save succeeds.
#[derive(Message, Clone, Copy)]
pub(super) enum SaveMapRequest {
    Only,
    /// Then opens the board of `PendingLoad::Ready`.
    ThenOpen,
    ThenQuit,
}

/// A request that was rejected, because another program has changed the file.
#[derive(Resource)]
pub(super) struct SaveConflict(pub SaveMapRequest);

fn request_quick_save(mut requests: MessageWriter<SaveMapRequest>) {
    requests.write(SaveMapRequest::Only);
}

fn save_map_draft(
    mut requests: MessageReader<SaveMapRequest>,
    directories: Res<AppDirectories>,
    storage: Res<SaveStorage>,
    pending_load: Option<Res<PendingLoad>>,
    mut editor: ResMut<EditorState>,
    mut alerts: ResMut<Alerts>,
    mut commands: Commands,
) {
    let Some(&request) = requests.read().last() else { return };
    let EditorState { draft, document, .. } = &mut *editor;
    let result =
        document.save(draft.scenario(), &directories.maps_directory(), &storage.asset_store);
    commands.set_state(Menu::Closed);
    match result {
        Ok(()) => editor.mark_as_saved(),
        Err(MapSaveError::ModifiedExternally(_)) => {
            commands.insert_resource(SaveConflict(request));
            return commands.set_state(Menu::SaveConflict);
        }
        Err(MapSaveError::File(error)) => {
            let details = tr!("editor-save-failed-details", cause = error.to_string());
            return alerts.push(Alert::new(tr!("editor-save-failed"), details));
        }
    }

    let Some(stamp) = editor.document.stamp().cloned() else { return };
    editor.file_lock = storage.locks.lock(&stamp.path).ok();
    match request {
        SaveMapRequest::Only => {
            let path = stamp.path.display().to_string();
            commands.write_message(Notice(tr!("editor-saved", path = path)));
        }
        SaveMapRequest::ThenOpen => {
            if let Some(pending_load) = pending_load {
                restart_pending_load(&pending_load, &stamp.path, &mut commands);
            }
        }
        SaveMapRequest::ThenQuit => {
            commands.write_message(QuitRequest);
        }
    }
    commands.write_message(MapSaved(stamp));
}

/// Loads the pending board again, as it may have been read from `saved_path` before the save.
fn restart_pending_load(pending_load: &PendingLoad, saved_path: &Path, commands: &mut Commands) {
    let PendingLoad::Ready(loaded) = pending_load else { return };
    let is_reload = loaded.origin.is_reload;
    // For a reload, the saved file applies the edits to the new version of its source.
    let source = if is_reload {
        BoardSource::Map(MapOrigin::File(saved_path.into()))
    } else {
        loaded.origin.source.clone()
    };
    commands.write_message(LoadBoard { source, screen: loaded.screen, is_confirmed: !is_reload });
    commands.remove_resource::<PendingLoad>();
}
