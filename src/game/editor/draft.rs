//! Creates the draft for a board that is opened for editing, and applies its edits to the board.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    DraftSystems, EditorSystems, can_reopen_draft,
    recovery::{RecoveryFiles, read_original_stamp},
};
use crate::{
    file_io::LockedFile,
    game::{
        debug_overlay::DebugOverlay,
        displayed_map::MapEdited,
        map_generation::{Board, PendingDocument, ReopenBoardWithDraft, UnsavedWork},
        runtime::{Alert, Alerts, schedule_redraws},
        screens::{GameSystems, Screen},
        storage::SaveStorage,
    },
    map_edit::{DirtyRegion, DraftRevision, MapDocument, MapDraft},
    render_data::MeshStyle,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    let is_resize_pending = || in_state(Screen::Editor).and_then(is_draft_resized);
    app.add_systems(
        PreUpdate,
        (
            init_editor_state.in_set(DraftSystems::Open),
            reopen_editor
                .run_if(is_resize_pending().and_then(can_reopen_draft))
                .in_set(DraftSystems::Reopen),
        ),
    );
    app.add_systems(
        Update,
        sync_edits_to_board
            .in_set(EditorSystems)
            .after(GameSystems::Picking)
            .before(GameSystems::Presentation),
    );
    app.add_systems(Last, (update_unsaved_work, schedule_redraws.run_if(is_resize_pending())));
}

/// Exists from when a map is opened in the editor until another board is, test battles included.
#[derive(Resource)]
pub struct EditorState {
    pub(super) draft: MapDraft,
    pub(super) document: MapDocument,
    /// The lock on the file of `document`.
    pub(super) file_lock: Option<LockedFile>,
    /// `None` for a recovered draft, which is in none of the player's files.
    saved_revision: Option<DraftRevision>,
    /// Whether the size of `draft` has changed since the board was opened.
    is_resized: bool,
}

impl EditorState {
    pub fn is_unsaved(&self) -> bool {
        self.saved_revision != Some(self.draft.revision())
    }

    /// Call this after a save, or after the player has agreed to lose the changes.
    pub(super) fn mark_as_saved(&mut self) {
        self.saved_revision = Some(self.draft.revision());
    }

    /// The bounds include every height that the draft allows, so that no edit changes them.
    fn create_mesh_style(&self) -> Arc<MeshStyle> {
        let mut style = MeshStyle::new(self.draft.map());
        style.bounds = style.bounds.with_height_range(self.draft.height_range());
        Arc::new(style)
    }
}

fn init_editor_state(
    recovery_files: Res<RecoveryFiles>,
    storage: Res<SaveStorage>,
    mut pending_document: ResMut<PendingDocument>,
    mut board: ResMut<Board>,
    mut overlay: ResMut<DebugOverlay>,
    mut alerts: ResMut<Alerts>,
    mut commands: Commands,
) {
    let Some(mut document) = pending_document.0.take() else {
        return commands.remove_resource::<EditorState>();
    };

    let recovery_path = document.path().filter(|path| recovery_files.is_recovery_file(path));
    let is_recovered = recovery_path.is_some();
    if let Some(original_stamp) = recovery_path.map(read_original_stamp) {
        document.set_stamp(original_stamp);
    }

    let lock_result = document.path().map(|path| storage.locks.lock(path)).transpose();
    let file_lock = lock_result.unwrap_or_else(|error| {
        document.detach_from_files();
        let details = tr!("editor-file-locked-details", cause = error.to_string());
        alerts.push(Alert::new(tr!("editor-file-locked"), details));
        None
    });

    let draft = MapDraft::new(board.scenario.as_ref().clone());
    let saved_revision = (!is_recovered).then(|| draft.revision());
    let editor = EditorState { draft, document, file_lock, saved_revision, is_resized: false };
    board.scenario = Arc::new(editor.draft.scenario().clone());
    board.style = editor.create_mesh_style();
    // An imported model replaces the hex meshes, so only the overlay shows the edited tiles.
    overlay.is_enabled |= board.has_model();
    commands.insert_resource(editor);
}

fn is_draft_resized(editor: Option<Res<EditorState>>) -> bool {
    editor.is_some_and(|editor| editor.is_resized)
}

/// Rebuilds the whole board from the draft, on `Screen::Editor`.
pub(super) fn reopen_editor(mut editor: ResMut<EditorState>, mut commands: Commands) {
    editor.is_resized = false;
    let reopen = ReopenBoardWithDraft {
        scenario: Arc::new(editor.draft.scenario().clone()),
        style: editor.create_mesh_style(),
        test_battle: None,
    };
    commands.queue(move |world: &mut World| reopen.apply_to_world(world));
}

/// Bypasses change detection on `Board`, so that only the edited chunks are rebuilt.
fn sync_edits_to_board(
    mut editor: ResMut<EditorState>,
    mut board: ResMut<Board>,
    mut edits: MessageWriter<MapEdited>,
) {
    if !editor.is_changed() {
        return;
    }
    let editor = editor.bypass_change_detection();
    match editor.draft.take_dirty_region() {
        DirtyRegion::WholeMap => editor.is_resized = true,
        DirtyRegion::Hexes(_) if editor.is_resized => {}
        DirtyRegion::Hexes(hexes) => {
            board.bypass_change_detection().scenario = Arc::new(editor.draft.scenario().clone());
            edits.write(MapEdited(Arc::new(editor.draft.map().clone()), hexes));
        }
    }
}

fn update_unsaved_work(editor: Option<Res<EditorState>>, mut work: ResMut<UnsavedWork>) {
    let editor = editor.as_deref();
    work.has_draft = editor.is_some();
    work.has_unsaved_edits = editor.is_some_and(EditorState::is_unsaved);
    work.draft_path = editor.and_then(|editor| editor.document.path()).map(Into::into);
}
