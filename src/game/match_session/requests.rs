//! Forwards the player's requests to the host.

use bevy::prelude::*;

use super::{MatchSystems, playback::PlaybackControl, session::MatchSession};
use crate::{
    game::{runtime::Notice, screens::Screen},
    host::{Request, RequestError},
    localization::battle::format_command_error,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<MatchRequest>().add_message::<SpectateRequest>().add_systems(
        Update,
        (send_request, start_spectating.run_if(on_message::<SpectateRequest>))
            .chain()
            .in_set(MatchSystems::Requests),
    );
}

/// A request for the side of the current viewer. It has an effect only on `Screen::Battle`.
#[derive(Message, Clone, Copy)]
pub struct MatchRequest(pub Request);

/// The humans are eliminated, and want to watch the AI sides finish the battle.
#[derive(Message)]
pub struct SpectateRequest;

fn send_request(
    mut requests: MessageReader<MatchRequest>,
    screen: Res<State<Screen>>,
    mut session: ResMut<MatchSession>,
    mut playback: PlaybackControl,
    mut notices: MessageWriter<Notice>,
) {
    // Any further request of this frame was made without seeing the result of the first.
    let first_request = requests.read().next().copied();
    requests.clear();
    let Some(MatchRequest(request)) = first_request.filter(|_| **screen == Screen::Battle) else {
        return;
    };
    match (session.send_request(request), request) {
        (Ok(()), Request::Command(_)) => {}
        (Ok(()), Request::Undo | Request::Rewind) => playback.jump_to_end(session.client()),
        (Err(RequestError::Command(error)), _) => {
            let content = session.client().current_view().map().content();
            notices.write(Notice(format_command_error(error, content)));
        }
        (Err(RequestError::NotInLesson), _) => {
            _ = notices.write(Notice(tr!("match-not-in-lesson")))
        }
        (Err(RequestError::NotYourSide | RequestError::NotYourTurn), _) => {}
    }
}

fn start_spectating(mut session: ResMut<MatchSession>, mut playback: PlaybackControl) {
    session.switch_to_spectator();
    playback.jump_to_end(session.client());
}
