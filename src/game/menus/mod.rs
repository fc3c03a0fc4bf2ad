//! The dialogs that can open on any screen.

mod confirmation;
mod map_browser;
mod map_list;
mod menu_actions;
mod open_dialog;
mod pause_menu;
mod quit;
mod reference;
mod save_browser;
mod save_dialog;
mod settings;

use bevy::prelude::*;

pub use pause_menu::draw_new_skirmish_and_exit_buttons;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        menu_actions::plugin,
        pause_menu::plugin,
        confirmation::plugin,
        quit::plugin,
        map_list::plugin,
        map_browser::plugin,
        open_dialog::plugin,
        save_browser::plugin,
        save_dialog::plugin,
        settings::plugin,
        reference::plugin,
    ));
}
