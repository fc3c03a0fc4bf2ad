//! The bottom panel: a button for each living soldier, and those to rest and to recruit.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Button, Ui, vec2},
};

use super::{
    ExpeditionUiSystems,
    party_dialog::{PartyPage, open_party_dialog},
    widgets::{draw_command_button, draw_soldier_button},
};
use crate::{
    game::{
        storage::ActiveExpedition,
        ui::widgets::{create_docked_area, create_panel},
        units::Portraits,
    },
    localization::Localize,
    simulation::expedition::{Expedition, ExpeditionCommand},
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_party_bar.in_set(ExpeditionUiSystems::PartyIdle));
}

/// From the bottom of the window to the top of the panel.
pub(super) const PANEL_HEIGHT: f32 = 104.0;
const CAMP_BUTTON_SIZE: egui::Vec2 = vec2(108.0, 33.0);

fn draw_party_bar(
    mut contexts: EguiContexts,
    expedition: Res<ActiveExpedition>,
    portraits: Res<Portraits>,
    mut commands: Commands,
) -> Result {
    if expedition.find_ending().is_some() {
        return Ok(());
    }
    create_docked_area("party_bar", Align2::CENTER_BOTTOM).show(contexts.ctx_mut()?, |ui| {
        create_panel().inner_margin(8).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
                for (id, _) in expedition.iter_living_soldiers() {
                    if draw_soldier_button(ui, &expedition, id, &portraits, false).clicked() {
                        open_party_dialog(PartyPage::Soldier(id), &mut commands);
                    }
                }
                ui.vertical(|ui| draw_camp_buttons(ui, &expedition, &mut commands));
            });
        });
    });
    Ok(())
}

fn draw_camp_buttons(ui: &mut Ui, expedition: &Expedition, commands: &mut Commands) {
    let rest_duration = expedition.world.config.camp.rest_days.localize();
    let rest_button =
        Button::new(tr!("expedition-ui-rest", duration = rest_duration)).min_size(CAMP_BUTTON_SIZE);
    draw_command_button(ui, rest_button, expedition, ExpeditionCommand::Rest, commands)
        .on_hover_text(tr!("expedition-ui-rest-tooltip"));

    let recruit_button = Button::new(tr!("expedition-ui-open-recruits")).min_size(CAMP_BUTTON_SIZE);
    if ui.add(recruit_button).clicked() {
        open_party_dialog(PartyPage::Recruits, commands);
    }
}
