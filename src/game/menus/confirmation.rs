//! Dialogs that ask before progress is lost: by a restart, or by quitting after a failed save.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::{
    game::{
        match_session::StartMatch,
        runtime::QuitRequest,
        screens::Menu,
        storage::SaveWriter,
        ui::{
            UiSystems,
            theme::DANGER_COLOR,
            widgets::{create_primary_button, draw_dialog, draw_menu_button},
        },
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            draw_restart_dialog.run_if(in_state(Menu::Restart)),
            draw_save_failed_dialog.run_if(in_state(Menu::SaveFailed)),
        )
            .in_set(UiSystems::Board),
    );
}

const DIALOG_WIDTH: f32 = 380.0;

fn draw_restart_dialog(mut contexts: EguiContexts, mut commands: Commands) -> Result {
    draw_dialog(contexts.ctx_mut()?, "restart", DIALOG_WIDTH, |ui| {
        ui.heading(tr!("menus-restart-heading"));
        ui.label(tr!("menus-restart-warning"));
        if ui.add(create_primary_button(tr!("menus-keep-playing"))).clicked() {
            commands.set_state(Menu::Closed);
        }
        if ui.button(tr!("menus-restart-confirm")).clicked() {
            commands.write_message(StartMatch::Restart);
            commands.set_state(Menu::Closed);
        }
    });
    Ok(())
}

fn draw_save_failed_dialog(
    mut contexts: EguiContexts,
    mut writer: ResMut<SaveWriter>,
    mut commands: Commands,
) -> Result {
    draw_dialog(contexts.ctx_mut()?, "save failed", DIALOG_WIDTH, |ui| {
        ui.heading(tr!("menus-save-failed-heading"));
        ui.colored_label(DANGER_COLOR, writer.last_error().map_or_default(ToString::to_string));
        if ui.add(create_primary_button(tr!("menus-save-failed-retry"))).clicked() {
            commands.write_message(QuitRequest);
        }
        if ui.button(tr!("menus-save-failed-discard")).clicked() {
            writer.discard_failed_jobs();
            commands.write_message(QuitRequest);
        }
        draw_menu_button(ui, &tr!("menus-keep-playing"), Menu::Closed, &mut commands);
    });
    Ok(())
}
