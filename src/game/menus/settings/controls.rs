//! The settings tab that lists each action with its bindings and their conflicts.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui, vec2};

use crate::{
    game::{
        bindings::{BindingColumn, InputAction, InputBindings},
        input::PendingRebind,
        ui::{
            theme::DANGER_COLOR,
            widgets::{scroll_to_if_focused, to_bold_text},
        },
    },
    localization::Localize,
    tr,
};

const BINDING_COLUMNS: [BindingColumn; 2] = [BindingColumn::Keys, BindingColumn::Pad];

pub(super) fn draw_controls_tab(
    ui: &mut Ui,
    bindings: &mut InputBindings,
    rebind: Option<&PendingRebind>,
    commands: &mut Commands,
) {
    ui.horizontal(|ui| {
        if ui.button(tr!("menus-controls-restore-defaults")).clicked() {
            *bindings = default();
        }
        draw_status_label(ui, bindings, rebind.is_some());
    });
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        egui::Grid::new("bindings").striped(true).spacing([10.0, 5.0]).show(ui, |ui| {
            ui.label(to_bold_text(tr!("menus-controls-action-column")));
            ui.label(to_bold_text(tr!("menus-controls-keys-column")));
            ui.label(to_bold_text(tr!("menus-controls-gamepad-column")));
            ui.end_row();
            for action in InputBindings::iter_actions() {
                draw_action_row(ui, bindings, action, rebind, commands);
            }
        });
    });
}

fn draw_status_label(ui: &mut Ui, bindings: &InputBindings, is_rebinding: bool) {
    let conflict_count = InputBindings::iter_actions()
        .filter(|&action| find_first_conflict(bindings, action).is_some())
        .count();
    if is_rebinding {
        ui.label(tr!("menus-controls-rebind-prompt"));
    } else if conflict_count == 0 {
        ui.weak(tr!("menus-controls-hint"));
    } else {
        ui.colored_label(
            DANGER_COLOR,
            tr!("menus-controls-conflict-count", count = conflict_count),
        );
    }
}

fn draw_action_row(
    ui: &mut Ui,
    bindings: &InputBindings,
    action: InputAction,
    rebind: Option<&PendingRebind>,
    commands: &mut Commands,
) {
    let label_id = ui.label(action.localize()).id;
    for column in BINDING_COLUMNS {
        let is_rebinding =
            rebind.is_some_and(|rebind| rebind.action == action && rebind.column == column);
        let button = draw_binding_button(ui, bindings, action, column, is_rebinding);
        if button.labelled_by(label_id).clicked() {
            commands.insert_resource(PendingRebind::new(action, column));
        }
    }
    let conflict_text = find_first_conflict(bindings, action)
        .map_or_default(|other| tr!("menus-controls-conflict", action = other.localize()));
    ui.label(RichText::new(conflict_text).small().color(DANGER_COLOR));
    ui.end_row();
}

fn draw_binding_button(
    ui: &mut Ui,
    bindings: &InputBindings,
    action: InputAction,
    column: BindingColumn,
    is_rebinding: bool,
) -> egui::Response {
    let has_conflict = bindings.find_conflicts(action, column).next().is_some();
    let text = match bindings.get(action, column) {
        _ if is_rebinding => RichText::new("…"),
        Some(input) if has_conflict => RichText::new(input.localize()).color(DANGER_COLOR),
        Some(input) => RichText::new(input.localize()),
        None => RichText::new(tr!("menus-controls-unbound")).weak(),
    };
    ui.spacing_mut().button_padding = vec2(8.0, 3.0);
    let button = egui::Button::new(text).selected(is_rebinding).min_size(vec2(126.0, 0.0));
    scroll_to_if_focused(ui.add(button))
}

/// Returns another action that shares a binding with `action`, in either column.
fn find_first_conflict(bindings: &InputBindings, action: InputAction) -> Option<InputAction> {
    BINDING_COLUMNS.into_iter().find_map(|column| bindings.find_conflicts(action, column).next())
}
