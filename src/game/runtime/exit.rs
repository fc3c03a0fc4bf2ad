//! The ways to end the game.

use std::fmt::Display;

use bevy::prelude::*;

use crate::console::report_error;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<QuitRequest>();
}

/// Requests an exit. `menus::quit` first asks about anything that is not saved.
#[derive(Message)]
pub struct QuitRequest;

/// Prints `error`, and returns the message that ends the game with a failure code.
pub fn report_fatal_error(error: impl Display) -> AppExit {
    _ = report_error(error);
    AppExit::error()
}
