//! Stores the screen rectangle of each action's button, for the tutorial's arrow to point at.

use bevy_egui::egui::{Context, Id, Rect, Response};

use crate::game::bindings::InputAction;

pub(super) fn store_button_rect(button: &Response, action: InputAction) {
    button.ctx.data_mut(|data| data.insert_temp(Id::new(action), button.rect));
}

/// Returns `None` if no button for `action` has been drawn yet.
pub(super) fn get_button_rect(context: &Context, action: InputAction) -> Option<Rect> {
    context.data(|data| data.get_temp(Id::new(action)))
}
