//! Writes a message for each pressed action that the current screen and menu accept.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

use super::{InputBlockers, MenuFocus, PendingRebind};
use crate::game::{bindings::InputAction, screens::GameSystems, settings::Settings};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<InputAction>::default())
        .add_message::<ActionPressed>()
        .add_systems(Startup, spawn_input_map)
        .add_systems(
            Update,
            (
                update_input_map.run_if(resource_changed::<Settings>),
                emit_pressed_actions.run_if(not(resource_exists::<PendingRebind>)),
            )
                .in_set(GameSystems::Input),
        );
}

/// An action was triggered, by its binding or by a button in the UI.
#[derive(Message, Clone, Copy, PartialEq, Eq)]
pub struct ActionPressed(pub InputAction);

/// A system parameter for the actions that are held down.
pub type HeldActions<'w, 's> = Single<'w, 's, &'static ActionState<InputAction>>;

/// Returns a run condition: `action` was triggered since the last check.
pub fn on_action(action: InputAction) -> impl FnMut(MessageReader<ActionPressed>) -> bool + Clone {
    // `count` consumes all messages, so that none triggers again in the next frame.
    move |mut presses| presses.read().filter(|pressed| pressed.0 == action).count() > 0
}

fn spawn_input_map(mut commands: Commands) {
    commands.spawn(InputMap::<InputAction>::default());
}

fn update_input_map(settings: Res<Settings>, mut input_map: Single<&mut InputMap<InputAction>>) {
    **input_map = settings.bindings.to_input_map();
}

fn emit_pressed_actions(
    actions: HeldActions,
    focus: MenuFocus,
    blockers: Res<InputBlockers>,
    mut presses: MessageWriter<ActionPressed>,
) {
    let is_accepted = |action: &InputAction| match action {
        InputAction::Menu | InputAction::Cancel => true,
        InputAction::TestPlay => !focus.is_page_open(),
        InputAction::NextView | InputAction::Grid | InputAction::Focus
            if focus.is_board_visible() =>
        {
            true
        }
        _ if focus.is_active() => false,
        InputAction::Confirm | InputAction::EndTurn => true,
        _ => !blockers.is_hotseat_screen_open,
    };
    presses
        .write_batch(actions.get_just_pressed().into_iter().filter(is_accepted).map(ActionPressed));
}
