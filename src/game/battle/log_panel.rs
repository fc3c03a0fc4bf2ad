//! Draws the player-facing lines of the battle log, below the top bar.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, ScrollArea, Ui},
};

use crate::{
    game::{
        battle_log::BattleLog,
        hud::{OpenSidePanel, TOP_BAR_HEIGHT, is_side_panel_open},
        ui::{
            UiSystems,
            widgets::{create_offset_area, create_panel},
        },
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_log_panel.run_if(is_side_panel_open(OpenSidePanel::Log)).in_set(UiSystems::Battle),
    );
}

const PANEL_WIDTH: f32 = 280.0;
const PANEL_HEIGHT: f32 = 200.0;

fn draw_log_panel(mut contexts: EguiContexts, log: Res<BattleLog>) -> Result {
    create_offset_area("log", Align2::RIGHT_TOP, TOP_BAR_HEIGHT).show(contexts.ctx_mut()?, |ui| {
        create_panel().show(ui, |ui| {
            ui.set_width(PANEL_WIDTH);
            ui.set_height(PANEL_HEIGHT);
            ScrollArea::vertical()
                .stick_to_bottom(true)
                .auto_shrink(false)
                .max_height(PANEL_HEIGHT)
                .show(ui, |ui| draw_log_lines(ui, &log));
        });
    });
    Ok(())
}

fn draw_log_lines(ui: &mut Ui, log: &BattleLog) {
    let mut lines = log.iter().filter(|line| line.is_player_facing).peekable();
    if lines.peek().is_none() {
        ui.weak(tr!("battle-ui-log-empty"));
    }
    for line in lines {
        ui.small(&line.text);
    }
}
