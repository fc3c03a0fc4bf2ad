//! Shows the current alert in a dialog, until the player dismisses it.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Ui};

use crate::{
    game::{
        map_generation::LoadBoard,
        runtime::{Alert, Alerts},
        screens::{Screen, is_menu_open},
        ui::{
            UiSystems,
            widgets::{create_primary_button, draw_dialog},
        },
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_alert_dialog.run_if(not(is_menu_open)).in_set(UiSystems::Board),
    );
}

const DIALOG_WIDTH: f32 = 440.0;

fn draw_alert_dialog(
    mut contexts: EguiContexts,
    mut alerts: ResMut<Alerts>,
    mut commands: Commands,
) -> Result {
    let Some(alert) = alerts.current() else { return Ok(()) };
    let is_dismissed = draw_dialog(contexts.ctx_mut()?, "alert", DIALOG_WIDTH, |ui| {
        ui.heading(&alert.heading);
        ui.label(&alert.text);
        draw_alert_buttons(ui, alert, &mut commands)
    });
    if is_dismissed {
        alerts.dismiss_current();
    }
    Ok(())
}

/// Returns whether any button was clicked.
fn draw_alert_buttons(ui: &mut Ui, alert: &Alert, commands: &mut Commands) -> bool {
    let Some(path) = &alert.save_path else {
        return ui.add(create_primary_button(tr!("hud-alert-dismiss"))).clicked();
    };
    if ui.add(create_primary_button(tr!("hud-alert-load-save"))).clicked() {
        commands.write_message(LoadBoard::from_save(path.clone(), Screen::Battle));
        return true;
    }
    ui.button(tr!("hud-alert-decline")).clicked()
}
