//! The game's states, and the order of systems within a frame.

mod lifecycle;
mod menu;
mod system_sets;

use bevy::prelude::*;

pub use lifecycle::{BoardState, MatchState, ScopedResourceExt};
pub use menu::{Menu, is_menu_open};
pub use system_sets::{GameSystems, LoadSystems};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((menu::plugin, lifecycle::plugin, system_sets::plugin));
}

/// What the board is used for. It changes together with the board or the match on it, so send
/// `LoadBoard` or `StartMatch` instead of setting it.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    /// The main menu, over a battle between two AI sides.
    Title,
    /// The skirmish options, over a paused preview of the battle.
    Setup,
    Battle,
    Replay,
    /// The world generator and viewer.
    World,
    /// An expedition's world map, between its battles.
    Expedition,
    Editor,
}

impl Screen {
    /// Whether there is a match on the board.
    pub fn has_battle(self) -> bool {
        !matches!(self, Self::World | Self::Expedition | Self::Editor)
    }
}
