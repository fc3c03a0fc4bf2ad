//! Lints the draft off the main thread, and updates the board's warnings.

use bevy::prelude::*;

use super::{EditorState, EditorSystems};
use crate::{
    game::{
        map_generation::BoardWarnings,
        runtime::{BackgroundTask, schedule_redraws},
        screens::{GameSystems, ScopedResourceExt},
    },
    localization::map::list_lint_warnings,
    map_edit::MapDraft,
    simulation::lint::MapWarning,
};

pub(super) fn plugin(app: &mut App) {
    let is_busy = |lint: Res<LintTask>| lint.is_stale || lint.task.is_pending();
    app.init_board_resource::<LintTask>().add_systems(
        Update,
        (update_map_warnings, schedule_redraws.run_if(is_busy))
            .chain()
            .in_set(EditorSystems)
            .in_set(GameSystems::Presentation),
    );
}

#[derive(Resource, Default)]
struct LintTask {
    /// Whether the draft has changed since `task` was spawned.
    is_stale: bool,
    task: BackgroundTask<Vec<MapWarning>>,
}

/// The importer's warnings stay until the first edit.
fn update_map_warnings(
    editor: Res<EditorState>,
    mut lint: ResMut<LintTask>,
    mut board_warnings: ResMut<BoardWarnings>,
) {
    let has_edits = editor.draft.can_undo() || editor.draft.can_redo();
    lint.is_stale |= editor.is_changed() && has_edits;
    if let Some(warnings) = lint.task.take_result() {
        board_warnings.warnings = warnings;
    }
    if lint.is_stale && !lint.task.is_pending() {
        let scenario = editor.draft.scenario().clone();
        lint.task = BackgroundTask::spawn(move || {
            list_lint_warnings(&MapDraft::compact_scenario(&scenario))
        });
        lint.is_stale = false;
    }
}
