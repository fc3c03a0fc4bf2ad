//! Keeps the board and `ActiveExpedition` consistent. The board is the expedition's battle, or else
//! its world map in the current season.

use bevy::prelude::*;

use super::{ExpeditionSystems, march_animation::MarchAnimation};
use crate::game::{
    map_generation::{Board, BoardLoadTask, BoardOrigin, BoardSource, LoadBoard},
    match_session::MatchSession,
    screens::{BoardState, GameSystems, Menu, Screen},
    storage::ActiveExpedition,
};

pub(super) fn plugin(app: &mut App) {
    let is_load_idle = not(resource_exists::<BoardLoadTask>).and_then(not(on_message::<LoadBoard>));
    app.add_systems(OnEnter(BoardState::Open), init_active_expedition);
    app.add_systems(
        Update,
        (
            load_current_board.run_if(is_load_idle).in_set(ExpeditionSystems::BoardSync),
            store_battle_progress
                .run_if(resource_exists_and_changed::<MatchSession>)
                .run_if(in_state(Screen::Battle).and_then(resource_exists::<ActiveExpedition>))
                .in_set(GameSystems::BattleSync),
        ),
    );
}

/// Keeps the active expedition if the new board belongs to it, as the copy in `origin` dates from
/// the start of the load. Opens the report before the first march, and after each battle.
fn init_active_expedition(
    origin: Res<BoardOrigin>,
    screen: Res<State<Screen>>,
    active: Option<Res<ActiveExpedition>>,
    mut last_screen: Local<Option<Screen>>,
    mut commands: Commands,
) {
    let previous_screen = last_screen.replace(**screen);
    let BoardSource::Expedition(loaded) = &origin.source else {
        commands.remove_resource::<ActiveExpedition>();
        return;
    };
    let has_report = if active.is_some_and(|active| *active == **loaded) {
        previous_screen == Some(Screen::Battle) && **screen == Screen::Expedition
    } else {
        commands.insert_resource(ActiveExpedition::clone(loaded));
        commands.insert_resource(MarchAnimation::from_trail_end(loaded));
        !loaded.has_departed()
    };
    if has_report && loaded.find_ending().is_none() {
        commands.set_state(Menu::Report);
    }
}

fn load_current_board(
    board: Res<Board>,
    screen: Res<State<Screen>>,
    expedition: Res<ActiveExpedition>,
    animation: Res<MarchAnimation>,
    mut commands: Commands,
) {
    let season = expedition.progress().now.season();
    let climate = board.scenario.map.climate.as_ref();
    let has_season_changed = climate.is_some_and(|climate| climate.season != season);
    if expedition.is_in_battle() != (**screen == Screen::Battle) {
        commands.write_message(LoadBoard::from_expedition(expedition.clone()));
    } else if has_season_changed && animation.has_arrived(&expedition) {
        // An unconfirmed load of the same source is a reload, which keeps the camera and the menu.
        commands.write_message(LoadBoard::from_expedition(expedition.clone()).into_unconfirmed());
    }
}

/// The session of a concluded battle exists until the next board opens, and is ignored.
fn store_battle_progress(
    session: Res<MatchSession>,
    origin: Res<BoardOrigin>,
    mut active: ResMut<ActiveExpedition>,
) {
    let BoardSource::Expedition(loaded) = &origin.source else { return };
    let session_battle_index = loaded.progress().battle_summaries.len();
    if active.is_in_battle() && active.progress().battle_summaries.len() == session_battle_index {
        session.store_in_expedition(&mut active.expedition);
    }
}
