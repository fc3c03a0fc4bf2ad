//! Camera buttons in the bottom right corner, for a trackpad or a mouse with one button.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Button, vec2},
};
use egui_phosphor::regular::{
    ARROW_CLOCKWISE, ARROW_COUNTER_CLOCKWISE, CARET_DOWN, CARET_UP, MAGNIFYING_GLASS_MINUS,
    MAGNIFYING_GLASS_PLUS,
};

use crate::{
    game::{
        bindings::{InputAction, InputDirection},
        camera::CameraButtonPressed,
        displayed_map::DisplayedMap,
        input::{ActionPressed, InputDevice, InputHints},
        match_session::is_battle_visible,
        screens::Screen,
        selection::FloorSelection,
        ui::{
            UiSystems,
            widgets::{create_offset_area, draw_icon_button},
        },
    },
    localization::Localize,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    let has_camera_controls =
        is_battle_visible.or_else(|screen: Res<State<Screen>>| !screen.has_battle());
    app.add_systems(
        EguiPrimaryContextPass,
        draw_camera_buttons
            .run_if(resource_equals(InputDevice::Mouse).and_then(has_camera_controls))
            .in_set(UiSystems::Board),
    );
}

/// The height that is left for the panel below the buttons, in points.
const BOTTOM_OFFSET: f32 = 60.0;
/// The offset from the bottom of the window, in points, at which a panel clears the buttons.
pub const CAMERA_BUTTONS_HEIGHT: f32 = BOTTOM_OFFSET + 40.0;
const FLOOR_BUTTON_SIZE: egui::Vec2 = vec2(104.0, 34.0);

const ICONS_AND_ACTIONS: [(&str, InputAction); 6] = [
    (ARROW_CLOCKWISE, InputAction::Turn(InputDirection::Right)),
    (ARROW_COUNTER_CLOCKWISE, InputAction::Turn(InputDirection::Left)),
    (CARET_UP, InputAction::Turn(InputDirection::Up)),
    (CARET_DOWN, InputAction::Turn(InputDirection::Down)),
    (MAGNIFYING_GLASS_MINUS, InputAction::ZoomOut),
    (MAGNIFYING_GLASS_PLUS, InputAction::ZoomIn),
];

fn draw_camera_buttons(
    mut contexts: EguiContexts,
    hints: InputHints,
    map: Res<DisplayedMap>,
    floors: Res<FloorSelection>,
    mut camera_presses: MessageWriter<CameraButtonPressed>,
    mut action_presses: MessageWriter<ActionPressed>,
) -> Result {
    let area = create_offset_area("camera buttons", Align2::RIGHT_BOTTOM, BOTTOM_OFFSET);
    area.show(contexts.ctx_mut()?, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
        ui.multiply_opacity(0.85);
        ui.horizontal(|ui| {
            for (icon, action) in ICONS_AND_ACTIONS {
                let tooltip = hints.append_binding(&action.localize(), action);
                if draw_icon_button(ui, icon, &tooltip).clicked() {
                    camera_presses.write(CameraButtonPressed(action));
                }
            }
            if let Some(label) = floors.format_label(&map) {
                let tooltip = hints.append_binding(&tr!("hud-next-floor"), InputAction::NextFloor);
                let button = Button::new(label).min_size(FLOOR_BUTTON_SIZE);
                if ui.add(button).on_hover_text(tooltip).clicked() {
                    action_presses.write(ActionPressed(InputAction::NextFloor));
                }
            }
        });
    });
    Ok(())
}
