//! The side panel that lists the main bindings of the current input device.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Ui},
};

use super::{OpenSidePanel, TOP_BAR_HEIGHT, is_side_panel_open};
use crate::{
    game::{
        bindings::{InputAction, InputDirection},
        input::InputHints,
        ui::{
            UiSystems,
            widgets::{create_offset_area, create_panel, to_caption_text},
        },
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_controls_panel
            .run_if(is_side_panel_open(OpenSidePanel::Controls))
            .in_set(UiSystems::Battle),
    );
}

fn draw_controls_panel(mut contexts: EguiContexts, hints: InputHints) -> Result {
    let area = create_offset_area("controls", Align2::RIGHT_TOP, TOP_BAR_HEIGHT);
    let grid = egui::Grid::new("controls").min_row_height(0.0).spacing([14.0, 2.0]);
    area.show(contexts.ctx_mut()?, |ui| {
        create_panel().show(ui, |ui| grid.show(ui, |ui| draw_control_rows(ui, &hints)));
    });
    Ok(())
}

fn draw_control_rows(ui: &mut Ui, hints: &InputHints) {
    use InputAction::*;
    let row = |ui: &mut Ui, label: String, actions: &[InputAction]| {
        let bindings = format_distinct_bindings(hints, actions);
        if !bindings.is_empty() {
            ui.label(to_caption_text(label));
            ui.small(bindings.join(", "));
            ui.end_row();
        }
    };
    row(ui, tr!("hud-controls-choose"), &[Choose, Confirm]);
    row(ui, tr!("hud-controls-cursor"), &InputDirection::ALL.map(Cursor));
    row(ui, tr!("hud-controls-next-target"), &[NextTarget]);
    row(ui, tr!("hud-controls-abilities"), &[Arm(0), Arm(1), Arm(2), Arm(3), NextAbility]);
    row(ui, tr!("hud-controls-end-turn"), &[EndTurn]);
    row(ui, tr!("hud-controls-undo"), &[Undo]);
    row(ui, tr!("hud-controls-pan"), &InputDirection::ALL.map(Pan));
    row(ui, tr!("hud-controls-orbit"), &InputDirection::ALL.map(Turn));
    row(ui, tr!("hud-controls-drag-orbit"), &[DragOrbit]);
    row(ui, tr!("hud-controls-zoom"), &[ZoomIn, ZoomOut]);
    row(ui, tr!("hud-controls-focus"), &[Focus]);
    row(ui, tr!("hud-controls-debug-overlay"), &[DebugOverlay]);
}

/// Drops trailing arrows, so that the four directions of one stick or D-pad are listed once.
fn format_distinct_bindings(hints: &InputHints, actions: &[InputAction]) -> Vec<String> {
    let mut bindings: Vec<String> = actions
        .iter()
        .filter_map(|&action| hints.format_binding(action))
        .map(|binding| binding.trim_end_matches(['↑', '↓', '←', '→']).trim().to_owned())
        .collect();
    bindings.dedup();
    bindings
}
