//! Highground: turn-based tactics on 3D hexes, where height is the weapon.
//!
//! Only `game` uses Bevy. `docs/architecture.md` shows how the modules fit together.

pub mod audio_synthesis;
pub mod cli;
pub mod console;
pub mod file_io;
#[cfg(feature = "game")]
pub mod game;
pub mod host;
pub mod import;
pub mod launch;
pub mod localization;
pub mod map_edit;
pub mod render_data;
pub mod save;
pub mod simulation;
pub mod statistics;

// Only `benches/engine.rs` uses it, but a dev-dependency cannot be optional.
#[cfg(feature = "races")]
use bevy_picking as _;
