//! The pause menu.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Button, Ui},
};

use crate::{
    game::{
        bindings::InputAction,
        input::ActionPressed,
        map_generation::LoadBoard,
        match_session::MatchSession,
        runtime::QuitRequest,
        screens::{Menu, Screen},
        storage::ActiveExpedition,
        ui::{
            UiSystems,
            widgets::{create_primary_button, draw_dialog, draw_full_width, draw_menu_button},
        },
    },
    import::MapOrigin,
    localization::Localize,
    simulation::expedition::{Expedition, ExpeditionCommand},
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_pause_menu.run_if(in_state(Menu::Pause)).in_set(UiSystems::Board),
    );
}

const DIALOG_WIDTH: f32 = 300.0;

fn draw_pause_menu(
    mut contexts: EguiContexts,
    screen: Res<State<Screen>>,
    session: Option<Res<MatchSession>>,
    expedition: Option<Res<ActiveExpedition>>,
    mut commands: Commands,
) -> Result {
    let expedition = expedition.as_ref().map(|active| &active.expedition);
    draw_dialog(contexts.ctx_mut()?, "pause", DIALOG_WIDTH, |ui| {
        ui.heading(tr!("menus-pause-heading"));
        if ui.add(create_primary_button(tr!("menus-pause-resume"))).clicked() {
            commands.set_state(Menu::Closed);
        }
        if let Some(session) = session.filter(|_| **screen == Screen::Battle) {
            draw_battle_buttons(ui, &session, expedition, &mut commands);
        }
        if expedition.is_some() {
            draw_expedition_buttons(ui, &mut commands);
        } else {
            draw_skirmish_buttons(ui, &mut commands);
        }
    });
    Ok(())
}

fn draw_battle_buttons(
    ui: &mut Ui,
    session: &MatchSession,
    expedition: Option<&Expedition>,
    commands: &mut Commands,
) {
    if session.status().rewind.is_ok() {
        draw_action_button(ui, &tr!("menus-pause-rewind"), InputAction::Rewind, commands);
    }
    if let Some(expedition) = expedition {
        draw_retreat_button(ui, expedition, commands);
    } else {
        draw_menu_button(ui, &tr!("menus-pause-save"), Menu::SaveAs, commands);
        draw_menu_button(ui, &tr!("menus-pause-restart"), Menu::Restart, commands);
    }
}

fn draw_retreat_button(ui: &mut Ui, expedition: &Expedition, commands: &mut Commands) {
    let error = expedition.validate_command(ExpeditionCommand::Retreat).err();
    let button = ui.add_enabled(error.is_none(), Button::new(tr!("menus-pause-retreat")));
    if button.on_disabled_hover_text(error.map_or_default(|error| error.localize())).clicked() {
        commands.set_state(Menu::Retreat);
    }
}

fn draw_expedition_buttons(ui: &mut Ui, commands: &mut Commands) {
    ui.weak(tr!("menus-pause-expedition-saved"));
    draw_menu_button(ui, &tr!("menus-pause-views"), Menu::Views, commands);
    draw_menu_button(ui, &tr!("menus-pause-settings"), Menu::Settings, commands);
    draw_menu_button(ui, &tr!("menus-pause-reference"), Menu::Reference, commands);
    draw_exit_buttons(ui, commands);
}

fn draw_skirmish_buttons(ui: &mut Ui, commands: &mut Commands) {
    draw_menu_button(ui, &tr!("menus-pause-load"), Menu::Saves, commands);
    ui.columns_const(|[left, right]| {
        draw_full_width(left, |ui| {
            draw_menu_button(ui, &tr!("menus-pause-maps"), Menu::Maps, commands);
        });
        draw_full_width(right, |ui| {
            draw_menu_button(ui, &tr!("menus-pause-views"), Menu::Views, commands);
        });
    });
    ui.columns_const(|[left, right]| {
        draw_full_width(left, |ui| {
            draw_menu_button(ui, &tr!("menus-pause-settings"), Menu::Settings, commands);
            draw_action_button(ui, &InputAction::Grid.localize(), InputAction::Grid, commands);
        });
        draw_full_width(right, |ui| {
            let action = InputAction::DebugOverlay;
            draw_menu_button(ui, &tr!("menus-pause-reference"), Menu::Reference, commands);
            draw_action_button(ui, &action.localize(), action, commands);
        });
    });
    draw_new_skirmish_and_exit_buttons(ui, commands);
}

/// Draws a button that closes the menu and triggers `action`.
fn draw_action_button(ui: &mut Ui, label: &str, action: InputAction, commands: &mut Commands) {
    if ui.button(label).clicked() {
        commands.set_state(Menu::Closed);
        commands.write_message(ActionPressed(action));
    }
}

pub fn draw_new_skirmish_and_exit_buttons(ui: &mut Ui, commands: &mut Commands) {
    if ui.button(tr!("menus-new-skirmish")).clicked() {
        commands.write_message(LoadBoard::from_map(MapOrigin::from_seed(None), Screen::Setup));
    }
    draw_exit_buttons(ui, commands);
}

fn draw_exit_buttons(ui: &mut Ui, commands: &mut Commands) {
    if ui.button(tr!("menus-title-screen")).clicked() {
        commands.write_message(LoadBoard::for_title_screen());
    }
    if ui.button(tr!("menus-quit")).clicked() {
        commands.write_message(QuitRequest);
    }
}
