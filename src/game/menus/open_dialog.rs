//! The file dialog that opens a map from any directory.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::{
    game::{
        map_generation::LoadBoard,
        screens::{Menu, Screen},
        ui::UiSystems,
    },
    import::{self, MapOrigin},
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenMapDialog>().add_systems(OnEnter(Menu::OpenFile), start_file_selection);
    app.add_systems(
        EguiPrimaryContextPass,
        draw_open_map_dialog.run_if(in_state(Menu::OpenFile)).in_set(UiSystems::Board),
    );
}

#[derive(Resource, Deref, DerefMut)]
struct OpenMapDialog(FileDialog);

impl Default for OpenMapDialog {
    fn default() -> Self {
        let filter_name = tr!("menus-open-filter");
        let filter = Filter::new(|path: &Path| import::find_format_index(path).is_some());
        let dialog = FileDialog::new()
            .title(&tr!("menus-open-heading"))
            .anchor(egui::Align2::CENTER_CENTER, [0.0; 2])
            .default_size([760.0, 460.0])
            .add_file_filter(&filter_name, filter)
            .default_file_filter(&filter_name);
        Self(dialog)
    }
}

fn start_file_selection(mut dialog: ResMut<OpenMapDialog>) {
    dialog.pick_file();
}

fn draw_open_map_dialog(
    mut contexts: EguiContexts,
    screen: Res<State<Screen>>,
    mut dialog: ResMut<OpenMapDialog>,
    mut commands: Commands,
) -> Result {
    dialog.update(contexts.ctx_mut()?);
    if let Some(path) = dialog.take_picked() {
        commands.write_message(LoadBoard::for_current_screen(**screen, MapOrigin::File(path)));
    }
    if *dialog.state() != DialogState::Open {
        commands.set_state(Menu::Closed);
    }
    Ok(())
}
