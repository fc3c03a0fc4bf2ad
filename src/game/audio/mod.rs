//! Plays the synthesized sounds. Every system also runs without an audio device.

mod ambience;
mod clips;
mod one_shot;
mod sound_effects;
mod ui_sounds;

use bevy::prelude::*;

pub use one_shot::PlaySound;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        clips::plugin,
        one_shot::plugin,
        sound_effects::plugin,
        ui_sounds::plugin,
        ambience::plugin,
    ));
}
