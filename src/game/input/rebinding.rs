//! Captures the next key or button as the binding of an action.

use bevy::prelude::*;

use crate::game::{
    bindings::{BindingColumn, BoundInput, InputAction, STICK_THRESHOLD},
    screens::GameSystems,
    settings::Settings,
};

pub(super) fn plugin(app: &mut App) {
    // Runs after this frame's actions, so that the captured press triggers none.
    app.add_systems(
        Update,
        capture_binding.run_if(resource_exists::<PendingRebind>).after(GameSystems::Input),
    );
}

/// Cancels the capture for a player who has no device of that class.
const REBIND_TIMEOUT_SECONDS: f32 = 5.0;

/// While this resource exists, presses trigger no action.
#[derive(Resource)]
pub struct PendingRebind {
    pub action: InputAction,
    pub column: BindingColumn,
    seconds_left: f32,
}

impl PendingRebind {
    pub fn new(action: InputAction, column: BindingColumn) -> Self {
        Self { action, column, seconds_left: REBIND_TIMEOUT_SECONDS }
    }
}

/// Esc keeps the binding, and Delete clears it.
fn capture_binding(
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    gamepads: Query<&Gamepad>,
    time: Res<Time>,
    mut rebind: ResMut<PendingRebind>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    let pressed = match rebind.column {
        BindingColumn::Keys => (keys.get_just_pressed().map(|&key| BoundInput::Key(key)))
            .chain(mouse.get_just_pressed().map(|&button| BoundInput::Mouse(button)))
            .next(),
        BindingColumn::Pad => gamepads.iter().find_map(read_gamepad_input),
    };
    rebind.seconds_left -= time.delta_secs();
    let PendingRebind { action, column, seconds_left } = *rebind;
    match pressed {
        _ if keys.just_pressed(KeyCode::Escape) || seconds_left <= 0.0 => {}
        _ if keys.just_pressed(KeyCode::Delete) => settings.bindings.set(action, column, None),
        Some(_) => settings.bindings.set(action, column, pressed),
        None => return,
    }
    commands.remove_resource::<PendingRebind>();
}

/// Returns a button that was just pressed, or else a stick that is deflected.
pub(super) fn read_gamepad_input(gamepad: &Gamepad) -> Option<BoundInput> {
    use GamepadAxis::*;
    let stick = [LeftStickX, LeftStickY, RightStickX, RightStickY].into_iter().find_map(|axis| {
        gamepad
            .get(axis)
            .filter(|value| value.abs() > STICK_THRESHOLD)
            .map(|value| BoundInput::Stick(axis, value > 0.0))
    });
    gamepad.get_just_pressed().next().map(|&button| BoundInput::Pad(button)).or(stick)
}
