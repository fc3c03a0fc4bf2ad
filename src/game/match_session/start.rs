//! Starts the match of a new board, or another match on the same board.

use bevy::prelude::*;

use super::{
    autosave::AutosaveFile,
    hotseat::HotseatScreen,
    playback::{DisplayedView, Playback, PlaybackJumped},
    session::MatchSession,
};
use crate::{
    game::{
        map_generation::PendingMatch,
        runtime::schedule_redraws,
        screens::{LoadSystems, MatchState, Screen},
        storage::SaveStorage,
    },
    host::MatchHost,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<StartMatch>()
        .add_systems(PreUpdate, start_requested_match.in_set(LoadSystems::StartMatch))
        .add_systems(Last, schedule_redraws.run_if(on_message::<StartMatch>));
}

/// Replaces the match on the current board.
#[derive(Message)]
pub enum StartMatch {
    New {
        host: Box<MatchHost>,
        screen: Screen,
    },
    /// The current match, from its opening.
    Restart,
    /// The replay of the current match.
    Replay,
}

/// A new board takes precedence, as a request in the same frame was made for the previous one.
fn start_requested_match(world: &mut World) {
    let request = world.resource_mut::<Messages<StartMatch>>().drain().last();
    if let Some(pending) = world.remove_resource::<PendingMatch>() {
        let storage = world.resource::<SaveStorage>();
        let file = pending.autosave_file.unwrap_or_else(|| storage.create_autosave_file());
        world.insert_resource(AutosaveFile(file));
        return match pending.host {
            Some(host) => start_match(world, host, pending.screen),
            None => end_match(world),
        };
    }
    let current_host = world.get_resource::<MatchSession>().map(MatchSession::host);
    let (host, screen) = match (request, current_host) {
        (Some(StartMatch::New { host, screen }), _) => (*host, screen),
        (Some(StartMatch::Restart), Some(host)) => (host.to_restarted(), Screen::Battle),
        (Some(StartMatch::Replay), Some(host)) => (host.clone(), Screen::Replay),
        _ => return,
    };
    start_match(world, host, screen);
}

fn start_match(world: &mut World, host: MatchHost, screen: Screen) {
    let session = MatchSession::new(host, screen);
    let client = session.client();
    let position = match screen {
        Screen::Replay => client.get_step_end(0),
        _ => client.events().len(),
    };
    let mut view = client.compute_view_at(position);
    view.is_spectator = screen != Screen::Battle;
    match view.side().filter(|_| view.has_fog() && session.human_count() > 1) {
        Some(side) => world.insert_resource(HotseatScreen(side)),
        None => _ = world.remove_resource::<HotseatScreen>(),
    }
    world.insert_resource(DisplayedView(view));
    world.insert_resource(Playback::from_position(position));
    world.insert_resource(session);
    world.write_message(PlaybackJumped { position });
    world.resource_mut::<NextState<MatchState>>().set(MatchState::Active);
    world.resource_mut::<NextState<Screen>>().set(screen);
}

fn end_match(world: &mut World) {
    world.remove_resource::<MatchSession>();
    world.remove_resource::<DisplayedView>();
    world.remove_resource::<HotseatScreen>();
    world.insert_resource(Playback::default());
    world.resource_mut::<NextState<MatchState>>().set(MatchState::Inactive);
}
