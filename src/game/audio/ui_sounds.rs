//! Plays a sound when a widget is clicked.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::output::OutputEvent};

use super::PlaySound;
use crate::{audio_synthesis::Sound, game::ui::UiSystems};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        play_click_sound.after(UiSystems::Board).after(UiSystems::Battle),
    );
}

fn play_click_sound(mut contexts: EguiContexts, mut sounds: MessageWriter<PlaySound>) -> Result {
    let is_click = |event: &OutputEvent| matches!(event, OutputEvent::Clicked(_));
    if contexts.ctx_mut()?.output(|output| output.events.iter().any(is_click)) {
        sounds.write(PlaySound(Sound::Click));
    }
    Ok(())
}
