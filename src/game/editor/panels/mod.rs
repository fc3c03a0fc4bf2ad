//! The editor's panels and dialogs.

mod confirmation;
mod map_details;
mod new_map;
mod pickers;
mod recovery_banner;
mod tool_options;
mod tool_panel;
mod top_panels;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::EditorState;
use crate::game::{
    screens::{Screen, is_menu_open},
    ui::UiSystems,
};

pub(super) fn plugin(app: &mut App) {
    let is_editing = in_state(Screen::Editor)
        .and_then(resource_exists::<EditorState>)
        .and_then(not(is_menu_open));
    app.configure_sets(
        EguiPrimaryContextPass,
        EditorUiSystems.run_if(is_editing).in_set(UiSystems::Board),
    );
    app.add_plugins((
        top_panels::plugin,
        tool_panel::plugin,
        map_details::plugin,
        new_map::plugin,
        confirmation::plugin,
        recovery_banner::plugin,
    ));
}

/// The panels that are drawn while the draft is being edited and no dialog is open.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct EditorUiSystems;
