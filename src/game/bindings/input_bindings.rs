//! Maps keys, buttons and sticks to actions.

use std::collections::BTreeMap;

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use serde::{Deserialize, Serialize};

use super::{InputAction, InputDirection};
use crate::{localization::Localize, tr};

/// The deflection, from 0 to 1, at which a stick counts as pressed.
pub const STICK_THRESHOLD: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BoundInput {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(GamepadButton),
    /// An axis, and whether the direction is positive (up or right).
    Stick(GamepadAxis, bool),
}

/// A device class. An action has at most one input for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum BindingColumn {
    Keys,
    Pad,
}

/// Stores only the bindings that differ from the defaults. `None` is unbound.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct InputBindings(BTreeMap<(InputAction, BindingColumn), Option<BoundInput>>);

impl InputBindings {
    /// Returns every action that can be bound, in the order of the settings page.
    pub fn iter_actions() -> impl Iterator<Item = InputAction> {
        iter_default_bindings().map(|(action, ..)| action)
    }

    pub fn get(&self, action: InputAction, column: BindingColumn) -> Option<BoundInput> {
        self.0
            .get(&(action, column))
            .copied()
            .unwrap_or_else(|| get_default_binding(action, column))
    }

    pub fn set(&mut self, action: InputAction, column: BindingColumn, input: Option<BoundInput>) {
        self.0.insert((action, column), input);
        self.0.retain(|&(action, column), input| *input != get_default_binding(action, column));
    }

    /// Returns the other actions that have the same input as `action` in `column`.
    pub fn find_conflicts(
        &self,
        action: InputAction,
        column: BindingColumn,
    ) -> impl Iterator<Item = InputAction> {
        let input = self.get(action, column);
        Self::iter_actions().filter(move |&other| {
            other != action && input.is_some() && self.get(other, column) == input
        })
    }

    pub fn to_input_map(&self) -> InputMap<InputAction> {
        let mut map = InputMap::default().with_axis(InputAction::Wheel, MouseScrollAxis::Y);
        map.insert(
            InputAction::QuickSave,
            ButtonlikeChord::modified(ModifierKey::Control, KeyCode::KeyS),
        );
        for action in Self::iter_actions() {
            for input in [BindingColumn::Keys, BindingColumn::Pad]
                .into_iter()
                .filter_map(|column| self.get(action, column))
            {
                match input {
                    BoundInput::Key(key) => map.insert(action, key),
                    BoundInput::Mouse(button) => map.insert(action, button),
                    BoundInput::Pad(button) => map.insert(action, button),
                    BoundInput::Stick(axis, is_positive) => {
                        let create_direction = if is_positive {
                            GamepadControlDirection::positive
                        } else {
                            GamepadControlDirection::negative
                        };
                        map.insert(action, create_direction(axis).threshold(STICK_THRESHOLD))
                    }
                };
            }
        }
        map
    }
}

fn get_default_binding(action: InputAction, column: BindingColumn) -> Option<BoundInput> {
    let (_, keys, pad) = iter_default_bindings().find(|&(other, ..)| other == action)?;
    if column == BindingColumn::Keys { keys } else { pad }
}

/// Returns each action with its input for the keyboard and mouse, and for the gamepad.
fn iter_default_bindings()
-> impl Iterator<Item = (InputAction, Option<BoundInput>, Option<BoundInput>)> {
    use {
        GamepadAxis::*, GamepadButton as Button, InputAction::*, InputDirection::*, KeyCode as Key,
    };
    let key = |code| Some(BoundInput::Key(code));
    let mouse = |button| Some(BoundInput::Mouse(button));
    let pad = |button| Some(BoundInput::Pad(button));
    let stick = |axis, is_positive| Some(BoundInput::Stick(axis, is_positive));
    [
        (Choose, mouse(MouseButton::Left), None),
        (Confirm, key(Key::Enter), pad(Button::South)),
        (Cancel, None, pad(Button::East)),
        (EndTurn, key(Key::Space), pad(Button::North)),
        (Undo, key(Key::KeyZ), pad(Button::LeftTrigger)),
        (Rewind, None, None),
        (NextTarget, key(Key::Tab), pad(Button::West)),
        (NextAbility, key(Key::KeyX), pad(Button::RightTrigger)),
        (Arm(0), key(Key::Digit1), None),
        (Arm(1), key(Key::Digit2), None),
        (Arm(2), key(Key::Digit3), None),
        (Arm(3), key(Key::Digit4), None),
        (Cursor(Up), key(Key::ArrowUp), pad(Button::DPadUp)),
        (Cursor(Down), key(Key::ArrowDown), pad(Button::DPadDown)),
        (Cursor(Left), key(Key::ArrowLeft), pad(Button::DPadLeft)),
        (Cursor(Right), key(Key::ArrowRight), pad(Button::DPadRight)),
        (NextFloor, key(Key::KeyV), pad(Button::LeftThumb)),
        (Pan(Up), key(Key::KeyW), stick(LeftStickY, true)),
        (Pan(Down), key(Key::KeyS), stick(LeftStickY, false)),
        (Pan(Left), key(Key::KeyA), stick(LeftStickX, false)),
        (Pan(Right), key(Key::KeyD), stick(LeftStickX, true)),
        (Turn(Left), key(Key::KeyQ), stick(RightStickX, false)),
        (Turn(Right), key(Key::KeyE), stick(RightStickX, true)),
        (Turn(Up), key(Key::KeyR), stick(RightStickY, true)),
        (Turn(Down), key(Key::KeyF), stick(RightStickY, false)),
        (ZoomIn, key(Key::Equal), pad(Button::RightTrigger2)),
        (ZoomOut, key(Key::Minus), pad(Button::LeftTrigger2)),
        (DragPan, mouse(MouseButton::Middle), None),
        (DragOrbit, mouse(MouseButton::Right), None),
        (Focus, key(Key::KeyC), pad(Button::RightThumb)),
        (Hurry, key(Key::ShiftLeft), None),
        (Menu, key(Key::Escape), pad(Button::Start)),
        (Log, key(Key::KeyL), pad(Button::Select)),
        (Reference, key(Key::F1), None),
        (Controls, key(Key::KeyH), None),
        (QuickSave, key(Key::F5), None),
        (Maps, key(Key::KeyO), None),
        (NextView, key(Key::KeyM), None),
        (Grid, key(Key::KeyG), None),
        (DebugOverlay, key(Key::F3), None),
        (Redo, key(Key::KeyY), None),
        (TestPlay, key(Key::KeyT), None),
        (SmallerBrush, key(Key::BracketLeft), None),
        (LargerBrush, key(Key::BracketRight), None),
        (PickUp, key(Key::KeyI), None),
    ]
    .into_iter()
}

/// The label that is printed on a keyboard, or on an Xbox gamepad.
impl Localize for BoundInput {
    fn localize(&self) -> String {
        match *self {
            Self::Key(key) => format_key(key),
            Self::Mouse(button) => tr!("input-mouse-button", button = format!("{button:?}")),
            Self::Pad(button) => format_gamepad_button(button),
            Self::Stick(axis, is_positive) => format_stick(axis, is_positive),
        }
    }
}

fn format_key(key: KeyCode) -> String {
    match key {
        KeyCode::Escape => tr!("input-key-escape"),
        KeyCode::ShiftLeft => tr!("input-key-shift"),
        KeyCode::Equal => "+".into(),
        KeyCode::Minus => "−".into(),
        KeyCode::BracketLeft => "[".into(),
        KeyCode::BracketRight => "]".into(),
        _ => ["Key", "Digit", "Arrow"]
            .iter()
            .fold(format!("{key:?}"), |name, prefix| name.replace(prefix, "")),
    }
}

fn format_gamepad_button(button: GamepadButton) -> String {
    use GamepadButton::*;

    let name = format!("{button:?}");
    let label = match (button, name.strip_prefix("DPad")) {
        (_, Some(direction)) => return tr!("input-directional-pad", direction = direction),
        (South, _) => "A",
        (East, _) => "B",
        (West, _) => "X",
        (North, _) => "Y",
        (LeftTrigger, _) => "LB",
        (RightTrigger, _) => "RB",
        (LeftTrigger2, _) => "LT",
        (RightTrigger2, _) => "RT",
        (LeftThumb, _) => "L3",
        (RightThumb, _) => "R3",
        _ => &name,
    };
    label.to_owned()
}

fn format_stick(axis: GamepadAxis, is_positive: bool) -> String {
    use GamepadAxis::*;

    let arrows =
        if matches!(axis, LeftStickY | RightStickY) { ["↓", "↑"] } else { ["←", "→"] };
    let arrow = arrows[usize::from(is_positive)];
    match axis {
        LeftStickX | LeftStickY => tr!("input-left-stick", arrow = arrow),
        RightStickX | RightStickY => tr!("input-right-stick", arrow = arrow),
        _ => format!("{axis:?} {arrow}"),
    }
}
