//! Which dialog is open over the screen.

use bevy::prelude::*;

use crate::game::runtime::schedule_redraws;

pub(super) fn plugin(app: &mut App) {
    let is_transition_pending =
        |next_menu: Res<NextState<Menu>>| !matches!(*next_menu, NextState::Unchanged);
    app.init_state::<Menu>().add_systems(Last, schedule_redraws.run_if(is_transition_pending));
}

/// Playback pauses while it is not `Closed`.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Menu {
    #[default]
    Closed,
    Pause,
    Maps,
    OpenFile,
    SaveAs,
    Saves,
    Replays,
    Settings,
    Reference,
    Views,
    Restart,
    SaveFailed,

    // An expedition's dialogs.
    Retreat,
    Party,
    Chronicle,
    Report,

    // The editor's dialogs.
    MapDetails,
    NewMap,
    UnsavedChanges,
    SaveConflict,
}

/// A run condition.
pub fn is_menu_open(menu: Res<State<Menu>>) -> bool {
    **menu != Menu::Closed
}
