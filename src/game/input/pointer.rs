//! Assigns the pointer to the board or the UI, and distinguishes clicks from drags.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::{actions::HeldActions, device::InputDevice};
use crate::game::{bindings::InputAction, screens::GameSystems};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BoardPointer>().add_message::<BoardClicked>().add_systems(
        Update,
        (update_pointer_position, track_pointer_press).chain().in_set(GameSystems::Input),
    );
}

/// A press that moves farther than this is a drag.
const DRAG_THRESHOLD_PIXELS: f32 = 6.0;

/// Positions are logical pixels from the window's top left.
#[derive(Resource, Default)]
pub struct BoardPointer {
    pub window_size: Vec2,
    /// Pixels per egui point.
    pub ui_scale: f32,
    position: Option<Vec2>,
    previous_position: Option<Vec2>,
    is_over_ui: bool,
    press: Option<HeldPointerButton>,
}

/// A button that was pressed over the board.
#[derive(Clone, Copy)]
struct HeldPointerButton {
    action: InputAction,
    start_position: Vec2,
    is_drag: bool,
}

/// The board was clicked where no panel covers it.
#[derive(Message)]
pub struct BoardClicked;

impl BoardPointer {
    /// Returns `None` outside the window, over the UI, and during a drag.
    pub fn get_board_position(&self) -> Option<Vec2> {
        self.position.filter(|_| !self.is_over_ui && self.press.is_none_or(|press| !press.is_drag))
    }

    /// Returns the start and the current position of a held primary button.
    pub fn get_stroke(&self) -> Option<(Vec2, Vec2)> {
        let press = self.press.filter(|press| press.action == InputAction::Choose)?;
        Some((press.start_position, self.position.unwrap_or(press.start_position)))
    }

    /// Returns the action of a drag, with the positions of the previous and the current frame.
    pub fn get_drag(&self) -> Option<(InputAction, Vec2, Vec2)> {
        Some((
            self.press.filter(|press| press.is_drag)?.action,
            self.previous_position?,
            self.position?,
        ))
    }
}

fn update_pointer_position(
    window: Single<&Window>,
    device: Res<InputDevice>,
    mut egui: EguiContexts,
    mut pointer: ResMut<BoardPointer>,
) {
    pointer.window_size = window.size();
    pointer.previous_position = std::mem::replace(
        &mut pointer.position,
        window.cursor_position().filter(|_| *device == InputDevice::Mouse),
    );
    pointer.ui_scale = egui.ctx_mut().map_or(1.0, |egui| egui.zoom_factor());
    // egui's own hit test uses the previous frame's position, so a fast click would pass a panel.
    pointer.is_over_ui =
        egui.ctx_mut().ok().zip(pointer.position).is_some_and(|(egui, position)| {
            let layer = egui.layer_id_at(egui::pos2(position.x, position.y) / egui.zoom_factor());
            egui.dragged_id().is_some()
                || layer.is_some_and(|layer| layer.order != egui::Order::Background)
        });
}

fn track_pointer_press(
    actions: HeldActions,
    mut pointer: ResMut<BoardPointer>,
    mut clicks: MessageWriter<BoardClicked>,
) {
    let Some(mut press) = pointer.press else {
        let buttons = [InputAction::Choose, InputAction::DragPan, InputAction::DragOrbit];
        let pressed = buttons.into_iter().find(|action| actions.just_pressed(action));
        pointer.press =
            pressed.zip(pointer.get_board_position()).map(|(action, start_position)| {
                HeldPointerButton { action, start_position, is_drag: false }
            });
        return;
    };
    if actions.pressed(&press.action) {
        press.is_drag |= pointer.position.is_some_and(|position| {
            position.distance(press.start_position) > DRAG_THRESHOLD_PIXELS
        });
        pointer.press = Some(press);
        return;
    }
    pointer.press = None;
    if press.action == InputAction::Choose && !press.is_drag {
        // The click applies where the button was pressed, even if the pointer has moved since.
        pointer.position = Some(press.start_position);
        pointer.is_over_ui = false;
        clicks.write(BoardClicked);
    }
}
