//! Outlines the widget that has the keyboard's or the gamepad's focus.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::{
    UiSystems,
    theme::{CORNER_RADIUS, TEXT_COLOR},
};
use crate::game::input::InputDevice;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_focus_ring
            .run_if(not(resource_equals(InputDevice::Mouse)))
            .after(UiSystems::Board)
            .after(UiSystems::Battle),
    );
}

fn draw_focus_ring(mut contexts: EguiContexts) -> Result {
    let egui = contexts.ctx_mut()?;
    if let Some(focused) = egui.memory(egui::Memory::focused).and_then(|id| egui.read_response(id))
    {
        let painter = egui.layer_painter(egui::LayerId::new(egui::Order::Debug, "focus".into()));
        painter.rect_stroke(
            focused.interact_rect.expand(1.0),
            CORNER_RADIUS,
            (2.5, TEXT_COLOR),
            egui::StrokeKind::Outside,
        );
    }
    Ok(())
}
