//! The panels and dialogs of an expedition.

mod chronicle;
mod date_panel;
mod march_confirmation;
mod party_bar;
mod party_dialog;
mod report_dialog;
mod retreat_dialog;
mod route_overlay;
mod site_details;
mod site_offers;
mod widgets;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{is_party_idle, is_world_map_open};
use crate::game::{screens::is_menu_open, ui::UiSystems};

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        EguiPrimaryContextPass,
        (
            ExpeditionUiSystems::WorldMap.run_if(is_world_map_open).in_set(UiSystems::Board),
            ExpeditionUiSystems::PartyIdle
                .run_if(is_party_idle.and_then(not(is_menu_open)))
                .in_set(ExpeditionUiSystems::WorldMap),
        ),
    );
    app.add_plugins((
        date_panel::plugin,
        route_overlay::plugin,
        march_confirmation::plugin,
        site_offers::plugin,
        party_bar::plugin,
        party_dialog::plugin,
        chronicle::plugin,
        report_dialog::plugin,
        retreat_dialog::plugin,
    ));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum ExpeditionUiSystems {
    /// Runs while the world map is open.
    WorldMap,
    /// The part of `WorldMap` that runs while the party is idle and no menu is open.
    PartyIdle,
}
