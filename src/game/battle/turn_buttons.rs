//! Draws the rewind, undo and end turn buttons, at the bottom right.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Response, Ui, vec2},
};

use super::button_rects::store_button_rect;
use crate::{
    game::{
        bindings::InputAction,
        input::{ActionPressed, InputHints},
        match_session::{DisplayedView, MatchSession, Playback},
        screens::Screen,
        ui::{
            UiSystems,
            widgets::{create_docked_area, create_panel, create_primary_button},
        },
    },
    localization::battle::format_command_error,
    simulation::battle::CommandError,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_turn_buttons.run_if(in_state(Screen::Battle)).in_set(UiSystems::Battle),
    );
}

const BUTTON_HEIGHT: f32 = 42.0;

fn draw_turn_buttons(
    mut contexts: EguiContexts,
    view: Res<DisplayedView>,
    session: Res<MatchSession>,
    playback: Res<Playback>,
    hints: InputHints,
    mut presses: MessageWriter<ActionPressed>,
) -> Result {
    if view.side().is_none() {
        return Ok(());
    }
    let status = session.status();
    let is_awaiting_input = view.is_own_turn() && playback.is_idle();
    let find_disabled_reason = |validation: Result<(), CommandError>| {
        if is_awaiting_input {
            validation.err().map(|error| format_command_error(error, view.map().content()))
        } else {
            Some(tr!("battle-ui-not-your-turn"))
        }
    };

    create_docked_area("turn buttons", Align2::RIGHT_BOTTOM).show(contexts.ctx_mut()?, |ui| {
        create_panel().inner_margin(5).show(ui, |ui| {
            ui.horizontal(|ui| {
                let rewind = draw_rewind_button(
                    ui,
                    status.rewinds_left,
                    find_disabled_reason(status.rewind),
                );
                let undo = draw_undo_button(ui, find_disabled_reason(status.undo), &hints);
                let is_deploying = view.deploying().is_some();
                let end_turn = draw_end_turn_button(ui, is_awaiting_input, is_deploying, &hints);
                if rewind.clicked() {
                    presses.write(ActionPressed(InputAction::Rewind));
                } else if undo.clicked() {
                    presses.write(ActionPressed(InputAction::Undo));
                } else if end_turn.clicked() {
                    presses.write(ActionPressed(InputAction::EndTurn));
                }
            });
        });
    });
    Ok(())
}

/// `rewinds_left` is `None` if rewinds are unlimited.
fn draw_rewind_button(
    ui: &mut Ui,
    rewinds_left: Option<u8>,
    disabled_reason: Option<String>,
) -> Response {
    match rewinds_left {
        Some(count) => {
            let label = tr!("battle-ui-rewind-limited", count = count);
            draw_history_button(ui, label, disabled_reason)
                .on_hover_text(tr!("battle-ui-rewind-limited-tooltip", count = count))
        }
        None => draw_history_button(ui, tr!("battle-ui-rewind"), disabled_reason)
            .on_hover_text(tr!("battle-ui-rewind-tooltip")),
    }
}

fn draw_undo_button(ui: &mut Ui, disabled_reason: Option<String>, hints: &InputHints) -> Response {
    draw_history_button(ui, tr!("battle-ui-undo"), disabled_reason)
        .on_hover_text(hints.append_binding(&tr!("battle-ui-undo-tooltip"), InputAction::Undo))
}

/// With a `disabled_reason`, the button is disabled and shows the reason as its tooltip.
fn draw_history_button(ui: &mut Ui, label: String, disabled_reason: Option<String>) -> Response {
    let button = egui::Button::new(label).min_size(vec2(66.0, BUTTON_HEIGHT));
    match disabled_reason {
        Some(reason) => ui.add_enabled(false, button).on_disabled_hover_text(reason),
        None => ui.add_enabled(true, button),
    }
}

fn draw_end_turn_button(
    ui: &mut Ui,
    is_enabled: bool,
    is_deploying: bool,
    hints: &InputHints,
) -> Response {
    let (label, tooltip) = if is_deploying {
        (tr!("battle-ui-begin"), tr!("battle-ui-begin-tooltip"))
    } else {
        (tr!("battle-ui-end-turn"), tr!("battle-ui-end-turn-tooltip"))
    };
    let button = create_primary_button(label).min_size(vec2(112.0, BUTTON_HEIGHT));
    let response = ui.add_enabled(is_enabled, button);
    store_button_rect(&response, InputAction::EndTurn);
    response.on_hover_text(hints.append_binding(&tooltip, InputAction::EndTurn))
}
