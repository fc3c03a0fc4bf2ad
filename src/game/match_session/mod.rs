//! The window's connection to the match. It sends requests to the `MatchHost`, and plays the
//! updates for the current viewer into the [`DisplayedView`].

mod ai_turn;
mod autosave;
mod hotseat;
mod playback;
mod replay;
mod requests;
mod session;
mod start;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use autosave::SaveAsRequest;
pub use hotseat::{HotseatScreen, ViewerChanged};
pub use playback::{DisplayedView, EventPlayed, EventStarted, Playback, PlaybackJumped};
pub use replay::{ReplayPaused, SeekReplay};
pub use requests::{MatchRequest, SpectateRequest};
pub use session::MatchSession;
pub use start::StartMatch;

use crate::game::{
    input::InputBlockers,
    map_generation::UnsavedWork,
    screens::{GameSystems, MatchState, Screen},
    ui::UiSystems,
};

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (MatchSystems::Requests, MatchSystems::Playback).chain().in_set(GameSystems::BattleUpdate),
    );
    app.configure_sets(
        EguiPrimaryContextPass,
        UiSystems::Battle.run_if(in_state(MatchState::Active).and_then(is_battle_visible)),
    );
    app.add_plugins((
        start::plugin,
        requests::plugin,
        ai_turn::plugin,
        playback::plugin,
        hotseat::plugin,
        replay::plugin,
        autosave::plugin,
    ));
    app.add_systems(Update, update_input_blockers.before(GameSystems::Input))
        .add_systems(Last, update_unsaved_work);
}

/// Parts of `GameSystems::BattleUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatchSystems {
    /// A [`MatchRequest`] that is written before this set is executed in the same frame.
    Requests,
    Playback,
}

/// A run condition: a battle is played or replayed, and the hotseat screen does not cover it.
pub fn is_battle_visible(screen: Res<State<Screen>>, hotseat: Option<Res<HotseatScreen>>) -> bool {
    matches!(**screen, Screen::Battle | Screen::Replay) && hotseat.is_none()
}

/// A run condition: playback has finished, and it is the viewer's turn.
pub fn is_awaiting_player_input(
    view: Option<Res<DisplayedView>>,
    playback: Res<Playback>,
    hotseat: Option<Res<HotseatScreen>>,
) -> bool {
    view.is_some_and(|view| view.is_own_turn()) && playback.is_idle() && hotseat.is_none()
}

/// A run condition: all humans are eliminated, and have not chosen to watch the rest.
pub fn is_awaiting_defeat_choice(session: Option<Res<MatchSession>>) -> bool {
    session.is_some_and(|session| {
        session.viewer().side().is_some() && session.status().are_all_humans_eliminated
    })
}

fn update_input_blockers(
    screen: Res<State<Screen>>,
    view: Option<Res<DisplayedView>>,
    hotseat: Option<Res<HotseatScreen>>,
    session: Option<Res<MatchSession>>,
    mut blockers: ResMut<InputBlockers>,
) {
    let has_outcome = view.is_some_and(|view| view.outcome().is_some());
    blockers.is_battle_over =
        **screen == Screen::Battle && (has_outcome || is_awaiting_defeat_choice(session));
    blockers.is_hotseat_screen_open = hotseat.is_some();
}

fn update_unsaved_work(
    screen: Res<State<Screen>>,
    session: Option<Res<MatchSession>>,
    mut work: ResMut<UnsavedWork>,
) {
    work.has_battle_in_progress = **screen == Screen::Battle
        && session.is_some_and(|session| session.status().is_in_progress);
}
