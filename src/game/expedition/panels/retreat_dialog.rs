//! Confirms a retreat from an expedition's battle.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Button};

use super::widgets::draw_command_button;
use crate::{
    game::{
        screens::Menu,
        storage::ActiveExpedition,
        ui::{
            UiSystems,
            widgets::{create_primary_button, draw_dialog},
        },
    },
    localization::Localize,
    simulation::expedition::ExpeditionCommand,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_retreat_dialog
            .run_if(in_state(Menu::Retreat).and_then(resource_exists::<ActiveExpedition>))
            .in_set(UiSystems::Board),
    );
}

const DIALOG_WIDTH: f32 = 380.0;

fn draw_retreat_dialog(
    mut contexts: EguiContexts,
    expedition: Res<ActiveExpedition>,
    mut commands: Commands,
) -> Result {
    draw_dialog(contexts.ctx_mut()?, "retreat", DIALOG_WIDTH, |ui| {
        ui.heading(tr!("expedition-ui-retreat-heading"));
        ui.label(tr!("expedition-ui-retreat-consequences"));
        if ui.add(create_primary_button(tr!("expedition-ui-retreat-cancel"))).clicked() {
            commands.set_state(Menu::Closed);
        }
        let duration = expedition.world.config.camp.retreat_days.localize();
        let button = Button::new(tr!("expedition-ui-retreat-confirm", duration = duration));
        draw_command_button(ui, button, &expedition, ExpeditionCommand::Retreat, &mut commands);
    });
    Ok(())
}
