//! Routes the keyboard and the gamepad to egui while a menu has focus, and otherwise to the board.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContext, EguiInput, EguiInputSet, EguiPreUpdateSet,
    egui::{self, Key},
};
use leafwing_input_manager::plugin::InputManagerSystem;

use super::{HeldActions, InputDevice, PendingRebind, device::DeviceDetectionSystems};
use crate::game::{
    bindings::{InputAction, InputDirection},
    runtime::Alerts,
    screens::{Menu, Screen},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputBlockers>().add_systems(
        PreUpdate,
        (route_input_to_egui, defer_pointer_release)
            .chain()
            .after(EguiInputSet::WriteEguiEvents)
            .after(InputManagerSystem::Update)
            .after(DeviceDetectionSystems)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

/// egui navigates only by keys, so these gamepad actions are sent to it as key presses.
const GAMEPAD_KEYS: [(InputAction, Key); 5] = [
    (InputAction::Cursor(InputDirection::Up), Key::ArrowUp),
    (InputAction::Cursor(InputDirection::Down), Key::ArrowDown),
    (InputAction::Cursor(InputDirection::Left), Key::ArrowLeft),
    (InputAction::Cursor(InputDirection::Right), Key::ArrowRight),
    (InputAction::Confirm, Key::Enter),
];

/// What covers the board, other than a menu or an alert. The plugins that own those update it.
#[derive(Resource, Default)]
pub struct InputBlockers {
    /// Whether a finished load waits for the player's answer.
    pub has_pending_load: bool,
    /// Whether the result of a battle, or the player's elimination, is shown.
    pub is_battle_over: bool,
    pub is_hotseat_screen_open: bool,
}

/// Tells whether the UI or the board has the keyboard and the gamepad.
#[derive(SystemParam)]
pub struct MenuFocus<'w> {
    menu: Res<'w, State<Menu>>,
    screen: Res<'w, State<Screen>>,
    device: Res<'w, InputDevice>,
    blockers: Res<'w, InputBlockers>,
    alerts: Res<'w, Alerts>,
}

impl MenuFocus<'_> {
    /// Whether the UI has focus but leaves the board in view.
    pub fn is_board_visible(&self) -> bool {
        matches!(
            (**self.menu, **self.screen),
            (Menu::Views, _) | (Menu::Closed, Screen::World | Screen::Expedition)
        )
    }

    pub fn is_page_open(&self) -> bool {
        **self.menu != Menu::Closed
    }

    /// Whether the UI has focus.
    pub fn is_active(&self) -> bool {
        self.is_page_open()
            || self.alerts.current().is_some()
            || self.blockers.is_battle_over
            // With a mouse, the player can continue beside that panel without answering it.
            || (self.blockers.has_pending_load && *self.device != InputDevice::Mouse)
            || matches!(**self.screen, Screen::Title | Screen::Setup | Screen::World | Screen::Expedition)
    }
}

fn route_input_to_egui(
    focus: MenuFocus,
    rebind: Option<Res<PendingRebind>>,
    actions: HeldActions,
    egui: Single<(&mut EguiInput, &mut EguiContext)>,
) {
    let (mut input, mut context) = egui.into_inner();
    let accepts_keys = focus.is_active() && rebind.is_none();
    // Space ends a turn, and must not also confirm the dialog that the last turn opens.
    input.events.retain(|event| match event {
        egui::Event::Key { key, pressed, .. } => !pressed || (accepts_keys && *key != Key::Space),
        egui::Event::PointerButton { .. } => rebind.is_none(),
        _ => true,
    });
    if !accepts_keys || *focus.device == InputDevice::Mouse {
        return;
    }
    if context.get_mut().memory(|memory| memory.focused().is_none()) {
        // The first press only gives focus to the first widget.
        input.events.retain(|event| !matches!(event, egui::Event::Key { pressed: true, .. }));
        input.events.extend(create_keystroke(Key::Tab));
    } else if *focus.device == InputDevice::Gamepad {
        let pressed = GAMEPAD_KEYS.iter().filter(|(action, _)| actions.just_pressed(action));
        input.events.extend(pressed.flat_map(|&(_, key)| create_keystroke(key)));
    }
}

fn create_keystroke(key: Key) -> [egui::Event; 2] {
    [true, false].map(|pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: default(),
    })
}

/// Moves the events after a press to the next frame, as a slider ignores a press that is released
/// in the same frame. A trackpad tap can be that short.
fn defer_pointer_release(mut input: Single<&mut EguiInput>, mut deferred: Local<Vec<egui::Event>>) {
    let is_press =
        |event: &egui::Event| matches!(event, egui::Event::PointerButton { pressed: true, .. });
    input.events.splice(..0, deferred.drain(..));
    if let Some(index) = input.events.iter().position(is_press) {
        *deferred = input.events.split_off(index + 1);
    }
}
