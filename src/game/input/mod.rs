//! Turns keys, buttons and sticks into actions, and the pointer into clicks and drags on the board.

mod actions;
mod device;
mod menu_navigation;
mod pointer;
mod rebinding;

use bevy::prelude::*;

pub use actions::{ActionPressed, HeldActions, on_action};
pub use device::{InputDevice, InputHints};
pub use menu_navigation::{InputBlockers, MenuFocus};
pub use pointer::{BoardClicked, BoardPointer};
pub use rebinding::PendingRebind;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        actions::plugin,
        pointer::plugin,
        device::plugin,
        menu_navigation::plugin,
        rebinding::plugin,
    ));
}
