//! The panels that several screens share.

mod alert_dialog;
mod camera_buttons;
mod controls_panel;
mod loading;
mod side_panel;
mod toasts;
mod top_bar;
mod view_panel;

use bevy::prelude::*;

pub use camera_buttons::CAMERA_BUTTONS_HEIGHT;
pub use side_panel::{OpenSidePanel, is_side_panel_open};
pub use top_bar::TOP_BAR_HEIGHT;

/// The offset from the top of the window, in points, at which a panel clears the timeline.
const BELOW_TIMELINE_OFFSET: f32 = 76.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        top_bar::plugin,
        side_panel::plugin,
        controls_panel::plugin,
        view_panel::plugin,
        camera_buttons::plugin,
        toasts::plugin,
        loading::plugin,
        alert_dialog::plugin,
    ));
}
