//! Detects the device that the player last pointed with, and names bindings for that device.

use bevy::{ecs::system::SystemParam, input::InputSystems, prelude::*};

use super::rebinding::read_gamepad_input;
use crate::{
    game::{
        bindings::{BindingColumn, BoundInput, InputAction, InputBindings, InputDirection},
        settings::Settings,
    },
    localization::Localize,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputDevice>().add_systems(
        PreUpdate,
        detect_input_device.after(InputSystems).in_set(DeviceDetectionSystems),
    );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct DeviceDetectionSystems;

/// Only navigation keys switch to `Keyboard`; a shortcut such as Space does not.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputDevice {
    #[default]
    Mouse,
    Keyboard,
    Gamepad,
}

/// Formats bindings for the current device.
#[derive(SystemParam)]
pub struct InputHints<'w> {
    settings: Res<'w, Settings>,
    pub device: Res<'w, InputDevice>,
}

impl InputHints<'_> {
    /// Returns `None` if `action` has no binding on the current device.
    pub fn format_binding(&self, action: InputAction) -> Option<String> {
        let column = match *self.device {
            InputDevice::Gamepad => BindingColumn::Pad,
            InputDevice::Mouse | InputDevice::Keyboard => BindingColumn::Keys,
        };
        self.settings.bindings.get(action, column).map(|input| input.localize())
    }

    /// Returns `text` with the binding of `action`, such as "Undo (Z)".
    pub fn append_binding(&self, text: &str, action: InputAction) -> String {
        match self.format_binding(action) {
            Some(binding) => tr!("input-hint", text = text, binding = binding),
            None => text.to_owned(),
        }
    }

    /// Returns the value for a Fluent selector between "click" and "choose".
    pub fn device_name(&self) -> &'static str {
        if *self.device == InputDevice::Mouse { "mouse" } else { "other" }
    }
}

fn detect_input_device(
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    gamepads: Query<&Gamepad>,
    mut cursor_moves: MessageReader<CursorMoved>,
    settings: Res<Settings>,
    mut device: ResMut<InputDevice>,
) {
    let has_cursor_moved = cursor_moves.read().count() > 0;
    if gamepads.iter().find_map(read_gamepad_input).is_some() {
        device.set_if_neq(InputDevice::Gamepad);
    } else if keys.get_just_pressed().any(|&key| is_navigation_key(key, &settings.bindings)) {
        device.set_if_neq(InputDevice::Keyboard);
    } else if has_cursor_moved || mouse.get_just_pressed().len() > 0 {
        device.set_if_neq(InputDevice::Mouse);
    }
}

/// Whether `key` moves egui's focus or the board's cursor.
fn is_navigation_key(key: KeyCode, bindings: &InputBindings) -> bool {
    use KeyCode::*;

    let mut cursor_actions = (InputDirection::ALL.map(InputAction::Cursor).into_iter())
        .chain([InputAction::NextTarget, InputAction::Confirm]);
    matches!(key, Tab | Enter | ArrowUp | ArrowDown | ArrowLeft | ArrowRight)
        || cursor_actions
            .any(|action| bindings.get(action, BindingColumn::Keys) == Some(BoundInput::Key(key)))
}
