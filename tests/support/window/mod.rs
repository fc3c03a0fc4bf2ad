//! Drivers for the game's window. They need the `game` feature, so `support/mod.rs` omits them.

pub mod fixtures;
pub mod headless_game;
pub mod layout;
pub mod virtual_display;
pub mod windowed_game;
