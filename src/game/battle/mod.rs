//! The panels of a battle and of a replay.

mod action_bar;
mod button_rects;
mod forecast;
mod health_bars;
mod hotseat_screen;
mod lesson;
mod log_panel;
mod minimap;
mod objective_panel;
mod replay_bar;
mod result_dialog;
mod timeline;
mod tooltip;
mod turn_buttons;
mod turn_prompt;
mod unit_card;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    // Controls and dialogs.
    app.add_plugins((
        action_bar::plugin,
        hotseat_screen::plugin,
        replay_bar::plugin,
        result_dialog::plugin,
        turn_buttons::plugin,
    ));
    // Information.
    app.add_plugins((
        health_bars::plugin,
        lesson::plugin,
        log_panel::plugin,
        minimap::plugin,
        objective_panel::plugin,
        timeline::plugin,
        tooltip::plugin,
        turn_prompt::plugin,
        unit_card::plugin,
    ));
}
