//! The dialog that saves the battle under a name, and the quick save.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Ui},
};

use crate::{
    game::{
        bindings::InputAction,
        input::on_action,
        map_generation::Board,
        match_session::SaveAsRequest,
        runtime::Notice,
        screens::{GameSystems, Menu, Screen},
        storage::ActiveExpedition,
        ui::{
            UiSystems,
            widgets::{create_primary_button, draw_dialog, draw_menu_button},
        },
    },
    simulation::content::Content,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SaveForm>().add_systems(OnEnter(Menu::SaveAs), reset_save_form);
    app.add_systems(
        Update,
        request_quick_save
            .run_if(on_action(InputAction::QuickSave).and_then(in_state(Screen::Battle)))
            .in_set(GameSystems::BattleUpdate),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        draw_save_dialog.run_if(in_state(Menu::SaveAs)).in_set(UiSystems::Board),
    );
}

const DIALOG_WIDTH: f32 = 340.0;
const MAX_NAME_CHARACTERS: usize = 60;

#[derive(Resource, Default)]
struct SaveForm {
    /// Is kept if the dialog is canceled. If it is blank, the map's name is used.
    name: String,
    embeds_external_files: bool,
    /// Whether the name field must take the focus, as the dialog has just opened.
    needs_focus: bool,
}

impl SaveForm {
    /// Returns the request for the form's values, and clears `name`.
    fn take_request(&mut self, default_name: &str) -> SaveAsRequest {
        let name = std::mem::take(&mut self.name);
        SaveAsRequest {
            name: if name.trim().is_empty() { default_name.to_owned() } else { name },
            embeds_external_files: self.embeds_external_files,
        }
    }
}

fn reset_save_form(mut form: ResMut<SaveForm>) {
    form.embeds_external_files = false;
    form.needs_focus = true;
}

fn request_quick_save(expedition: Option<Res<ActiveExpedition>>, mut commands: Commands) {
    if expedition.is_some() {
        commands.write_message(Notice(tr!("menus-quick-save-in-expedition")));
    } else {
        let name = tr!("menus-quick-save-name");
        commands.write_message(SaveAsRequest { name, embeds_external_files: false });
    }
}

fn draw_save_dialog(
    mut contexts: EguiContexts,
    board: Res<Board>,
    mut form: ResMut<SaveForm>,
    mut commands: Commands,
) -> Result {
    let default_name = board.scenario.name.as_str();
    let needs_focus = std::mem::take(&mut form.needs_focus);
    draw_dialog(contexts.ctx_mut()?, "save", DIALOG_WIDTH, |ui| {
        ui.heading(tr!("menus-save-heading"));
        let name_field = ui.add(
            egui::TextEdit::singleline(&mut form.name)
                .hint_text(default_name)
                .char_limit(MAX_NAME_CHARACTERS)
                .margin(egui::vec2(8.0, 6.0)),
        );
        let is_submitted =
            name_field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        draw_external_files(ui, board.scenario.map.content(), &mut form.embeds_external_files);
        if ui.add(create_primary_button(tr!("menus-save-confirm"))).clicked() || is_submitted {
            commands.write_message(form.take_request(default_name));
            commands.set_state(Menu::Closed);
        } else if needs_focus || ui.memory(|memory| memory.focused().is_none()) {
            name_field.request_focus();
        }
        draw_menu_button(ui, &tr!("menus-save-cancel"), Menu::Closed, &mut commands);
    });
    Ok(())
}

/// Draws nothing if all files of `content` are inside the map's directory.
fn draw_external_files(ui: &mut Ui, content: &Content, embeds_external_files: &mut bool) {
    let mut external_assets = content.sources().external_assets().peekable();
    if external_assets.peek().is_none() {
        return;
    }
    ui.weak(tr!("menus-save-external-files"));
    for asset in external_assets {
        ui.label(&asset.reference.name);
    }
    ui.checkbox(embeds_external_files, tr!("menus-save-embed-files"));
}
