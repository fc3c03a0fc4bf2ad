//! The sun, the backdrop, and the graphics preset that selects shadows and anti-aliasing.

mod backdrop;
mod graphics_preset;
mod sun;

use bevy::prelude::*;

pub use sun::SunTimeOverride;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((backdrop::plugin, graphics_preset::plugin, sun::plugin));
}
