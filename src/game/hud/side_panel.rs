//! Selects the panel that is shown below the top bar.

use bevy::prelude::*;

use crate::game::{
    bindings::InputAction, debug_overlay::DebugOverlay, input::on_action, screens::GameSystems,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenSidePanel>().add_systems(
        Update,
        (
            toggle_side_panel(OpenSidePanel::Controls).run_if(on_action(InputAction::Controls)),
            toggle_side_panel(OpenSidePanel::Log).run_if(on_action(InputAction::Log)),
        )
            .in_set(GameSystems::Presentation),
    );
}

/// The panels share one position, so at most one is open.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum OpenSidePanel {
    #[default]
    None,
    Controls,
    Log,
}

/// A run condition: `panel` is open, and the debug overlay does not occupy its position.
pub fn is_side_panel_open(
    panel: OpenSidePanel,
) -> impl FnMut(Res<OpenSidePanel>, Res<DebugOverlay>) -> bool {
    move |open_panel, overlay| *open_panel == panel && !overlay.is_enabled
}

fn toggle_side_panel(panel: OpenSidePanel) -> impl FnMut(ResMut<OpenSidePanel>) {
    move |mut open_panel| {
        *open_panel = if *open_panel == panel { OpenSidePanel::None } else { panel };
    }
}
