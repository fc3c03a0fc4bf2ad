//! Handles the input actions that open a menu, or close whatever is open.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::game::{
    bindings::InputAction,
    input::ActionPressed,
    map_generation::{LoadBoard, PendingLoad},
    movement::SelectedAbility,
    runtime::Alerts,
    screens::{GameSystems, Menu, Screen},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, handle_menu_actions.in_set(GameSystems::Presentation));
}

/// Everything other than a menu that `Menu` and `Cancel` can close.
#[derive(SystemParam)]
struct CancelTargets<'w, 's> {
    alerts: ResMut<'w, Alerts>,
    pending_load: Option<Res<'w, PendingLoad>>,
    selected_ability: ResMut<'w, SelectedAbility>,
    commands: Commands<'w, 's>,
}

impl CancelTargets<'_, '_> {
    /// Closes the topmost target on `screen`. Returns whether there was one.
    fn close_topmost(&mut self, screen: Screen) -> bool {
        if self.alerts.current().is_some() {
            self.alerts.dismiss_current();
        } else if self.pending_load.is_some() {
            self.commands.remove_resource::<PendingLoad>();
        } else if matches!(screen, Screen::Setup | Screen::World) {
            self.commands.write_message(LoadBoard::for_title_screen());
        } else if self.selected_ability.0.is_some() {
            self.selected_ability.0 = None;
        } else {
            return false;
        }
        true
    }
}

fn handle_menu_actions(
    mut presses: MessageReader<ActionPressed>,
    screen: Res<State<Screen>>,
    current_menu: Res<State<Menu>>,
    mut next_menu: ResMut<NextState<Menu>>,
    mut targets: CancelTargets,
) {
    // The state changes only in the next frame, but a later press must see an earlier one's effect.
    let mut menu = **current_menu;
    for &ActionPressed(action) in presses.read() {
        match action {
            InputAction::Maps => menu = Menu::Maps,
            InputAction::Reference => menu = Menu::Reference,
            InputAction::Menu | InputAction::Cancel if menu != Menu::Closed => menu = Menu::Closed,
            InputAction::Menu | InputAction::Cancel => {
                let has_closed_target = targets.close_topmost(**screen);
                if !has_closed_target && action == InputAction::Menu && **screen != Screen::Title {
                    menu = Menu::Pause;
                }
            }
            _ => {}
        }
    }
    if menu != **current_menu {
        next_menu.set(menu);
    }
}
