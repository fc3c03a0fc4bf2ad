//! The player's turn: chooses the command for a click, previews it on the board, and requests it.

mod ability_selection;
mod highlights;
mod hovered_command;
mod preview;
mod requests;
mod tile_markers;

use bevy::prelude::*;

pub use ability_selection::{SelectedAbility, find_default_attack};
pub use hovered_command::{CommandPreview, HoveredCommand};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        ability_selection::plugin,
        hovered_command::plugin,
        requests::plugin,
        highlights::plugin,
    ));
}
