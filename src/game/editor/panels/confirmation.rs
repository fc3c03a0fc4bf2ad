//! Asks before unsaved edits are lost, or another program's changes are overwritten.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::{
    game::{
        editor::{
            EditorState,
            save::{SaveConflict, SaveMapRequest},
        },
        map_generation::{ConfirmPendingLoad, PendingLoad, would_lose_edits},
        runtime::QuitRequest,
        screens::{Menu, is_menu_open},
        ui::{
            UiSystems,
            widgets::{create_primary_button, draw_dialog, draw_menu_button},
        },
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    let is_load_blocked = would_lose_edits.and_then(not(is_menu_open));
    app.add_systems(
        EguiPrimaryContextPass,
        (
            draw_unsaved_changes_dialog
                .run_if(in_state(Menu::UnsavedChanges).or_else(is_load_blocked)),
            draw_save_conflict_dialog.run_if(in_state(Menu::SaveConflict)),
        )
            .run_if(resource_exists::<EditorState>)
            .in_set(UiSystems::Board),
    );
}

/// Precedes an exit in `Menu::UnsavedChanges`, and otherwise the board of `pending_load`.
fn draw_unsaved_changes_dialog(
    mut contexts: EguiContexts,
    menu: Res<State<Menu>>,
    pending_load: Option<Res<PendingLoad>>,
    mut editor: ResMut<EditorState>,
    mut commands: Commands,
) -> Result {
    let is_quitting = **menu == Menu::UnsavedChanges;
    let is_reload = matches!(pending_load.as_deref(), Some(PendingLoad::Ready(loaded)) if loaded.origin.is_reload);
    draw_dialog(contexts.ctx_mut()?, "unsaved", 360.0, |ui| {
        ui.heading(tr!("editor-unsaved-heading"));
        if is_reload && !is_quitting {
            ui.label(tr!("editor-unsaved-reload"));
        }
        ui.label(tr!("editor-unsaved-details", name = editor.draft.scenario().name.as_str()));
        if ui.add(create_primary_button(tr!("editor-unsaved-save"))).clicked() {
            let request =
                if is_quitting { SaveMapRequest::ThenQuit } else { SaveMapRequest::ThenOpen };
            commands.write_message(request);
        }
        if ui.button(tr!("editor-unsaved-discard")).clicked() {
            editor.mark_as_saved();
            if is_quitting {
                commands.write_message(QuitRequest);
            } else {
                commands.write_message(ConfirmPendingLoad);
            }
        }
        if ui.button(tr!("editor-unsaved-cancel")).clicked() {
            commands.remove_resource::<PendingLoad>();
            commands.set_state(Menu::Closed);
        }
    });
    Ok(())
}

fn draw_save_conflict_dialog(
    mut contexts: EguiContexts,
    conflict: Res<SaveConflict>,
    mut editor: ResMut<EditorState>,
    mut commands: Commands,
) -> Result {
    let SaveConflict(request) = *conflict;
    draw_dialog(contexts.ctx_mut()?, "conflict", 420.0, |ui| {
        ui.heading(tr!("editor-conflict-heading"));
        ui.label(editor.document.path().map_or_default(|path| path.display().to_string()));
        let keep_both = ui.add(create_primary_button(tr!("editor-conflict-keep-both")));
        if keep_both.on_hover_text(tr!("editor-conflict-keep-both-tooltip")).clicked() {
            editor.document.detach_from_files();
            commands.write_message(request);
        }
        if ui.button(tr!("editor-conflict-overwrite")).clicked() {
            editor.document.allow_overwrite();
            commands.write_message(request);
        }
        draw_menu_button(ui, &tr!("editor-cancel"), Menu::Closed, &mut commands);
    });
    Ok(())
}
