//! Draws the controls of a replay: play, pause, step and seek.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2},
};
use egui_phosphor::regular::{PAUSE, PLAY, SKIP_BACK, SKIP_FORWARD};

use crate::{
    game::{
        bindings::InputAction,
        input::{ActionPressed, InputHints},
        match_session::{DisplayedView, MatchSession, Playback, ReplayPaused, SeekReplay},
        screens::Screen,
        text::battle_text::format_winner,
        ui::{
            UiSystems,
            widgets::{create_docked_area, create_panel, draw_icon_button, to_bold_text},
        },
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_replay_bar.run_if(in_state(Screen::Replay)).in_set(UiSystems::Battle),
    );
}

fn draw_replay_bar(
    mut contexts: EguiContexts,
    session: Res<MatchSession>,
    view: Res<DisplayedView>,
    playback: Res<Playback>,
    is_paused: Res<ReplayPaused>,
    hints: InputHints,
    mut commands: Commands,
) -> Result {
    let play_button = if **is_paused {
        (PLAY, tr!("battle-ui-replay-play"), InputAction::EndTurn)
    } else {
        (PAUSE, tr!("battle-ui-replay-pause"), InputAction::EndTurn)
    };
    let buttons = [
        (SKIP_BACK, tr!("battle-ui-replay-step-back"), InputAction::Undo),
        play_button,
        (SKIP_FORWARD, tr!("battle-ui-replay-step-forward"), InputAction::NextAbility),
    ];
    let mut step_index = session.client().find_step_at(playback.position());
    let last_index = session.client().last_step_index();

    create_docked_area("replay", Align2::RIGHT_BOTTOM).show(contexts.ctx_mut()?, |ui| {
        create_panel().inner_margin(egui::vec2(12.0, 8.0)).show(ui, |ui| {
            ui.horizontal(|ui| {
                for (icon, description, action) in buttons {
                    let description = hints.append_binding(&description, action);
                    if draw_icon_button(ui, icon, &description).clicked() {
                        commands.write_message(ActionPressed(action));
                    }
                }

                ui.spacing_mut().slider_width = 500.0;
                let slider = egui::Slider::new(&mut step_index, 0..=last_index).show_value(false);
                if ui.add(slider).changed() {
                    commands.write_message(SeekReplay(step_index));
                }

                let status = match view.outcome() {
                    Some(outcome) => format_winner(&view, outcome),
                    None => tr!("battle-ui-replay-position", step = step_index, last = last_index),
                };
                ui.add_sized([126.0, 20.0], egui::Label::new(to_bold_text(status)).truncate());
            });
        });
    });
    Ok(())
}
