//! The world screen: generator parameters, the generated world, and the choice of a hex for a
//! skirmish or of a party for an expedition.

mod hex_selection;
mod params_panel;
mod party_selection;
mod structure_badges;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub use params_panel::RequestedWorldParams;
pub use party_selection::PartySelection;
pub use structure_badges::get_structure_icon;

use crate::game::{
    screens::{Screen, is_menu_open},
    ui::UiSystems,
};

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        EguiPrimaryContextPass,
        WorldUiSystems
            .run_if(in_state(Screen::World).and_then(not(is_menu_open)))
            .in_set(UiSystems::Board),
    );
    app.add_plugins((
        params_panel::plugin,
        structure_badges::plugin,
        hex_selection::plugin,
        party_selection::plugin,
    ));
}

/// Runs on the world screen while no menu is open.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct WorldUiSystems;
