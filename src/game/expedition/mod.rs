//! Plays an expedition: executes its commands, saves it, and shows its world map between battles.

mod autosave;
mod board_sync;
mod fog;
mod march_animation;
mod march_camera;
mod panels;
mod requests;
mod route_options;

use bevy::prelude::*;
pub use requests::ExpeditionRequest;

use crate::game::{
    screens::{GameSystems, Screen},
    storage::ActiveExpedition,
};
use march_animation::MarchAnimation;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (ExpeditionSystems::Requests, ExpeditionSystems::March, ExpeditionSystems::BoardSync)
            .chain()
            .run_if(resource_exists::<ActiveExpedition>)
            .in_set(GameSystems::Input),
    );
    app.add_plugins((
        requests::plugin,
        board_sync::plugin,
        autosave::plugin,
        march_animation::plugin,
        march_camera::plugin,
        fog::plugin,
        route_options::plugin,
        panels::plugin,
    ));
}

/// Parts of `GameSystems::Input`, which run only while there is an `ActiveExpedition`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum ExpeditionSystems {
    Requests,
    March,
    BoardSync,
}

/// A run condition: the board is the world map of an expedition.
fn is_world_map_open(
    screen: Res<State<Screen>>,
    expedition: Option<Res<ActiveExpedition>>,
) -> bool {
    **screen == Screen::Expedition && expedition.is_some()
}

/// A run condition: the world map is open, and the party is neither marching nor in a battle.
fn is_party_idle(
    screen: Res<State<Screen>>,
    expedition: Option<Res<ActiveExpedition>>,
    animation: Res<MarchAnimation>,
) -> bool {
    **screen == Screen::Expedition
        && expedition.is_some_and(|expedition| {
            !expedition.is_in_battle() && animation.has_arrived(&expedition)
        })
}
