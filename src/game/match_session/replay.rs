//! Plays, pauses, steps and seeks a replay.

use bevy::prelude::*;

use super::{
    MatchSystems,
    playback::{Playback, PlaybackControl},
    session::MatchSession,
};
use crate::{
    game::{
        bindings::{InputAction, InputDirection},
        input::ActionPressed,
        screens::{GameSystems, ScopedResourceExt, Screen},
    },
    host::MatchClient,
};

pub(super) fn plugin(app: &mut App) {
    app.init_match_resource::<ReplayPaused>().add_message::<SeekReplay>().add_systems(
        Update,
        (handle_replay_actions, seek_replay, advance_replay)
            .chain()
            .run_if(in_state(Screen::Replay))
            .before(MatchSystems::Playback)
            .in_set(GameSystems::BattleUpdate),
    );
}

/// How many steps the left and right cursor actions seek by.
const SEEK_STEP_COUNT: usize = 10;

#[derive(Resource, Default, Deref)]
pub struct ReplayPaused(bool);

/// Shows the battle as it was after the step with this index.
#[derive(Message)]
pub struct SeekReplay(pub usize);

/// `EndTurn` toggles the pause, `Undo` steps back, and `NextAbility` steps forward.
fn handle_replay_actions(
    mut presses: MessageReader<ActionPressed>,
    session: Res<MatchSession>,
    mut playback: PlaybackControl,
    mut paused: ResMut<ReplayPaused>,
) {
    let client = session.client();
    for &ActionPressed(action) in presses.read() {
        let step = client.find_step_at(playback.state.position());
        let is_at_end = step == client.last_step_index() && playback.state.is_idle();
        let target_step = match action {
            InputAction::EndTurn if is_at_end => 0,
            InputAction::EndTurn => {
                paused.0 = !paused.0;
                continue;
            }
            InputAction::Undo => step.saturating_sub(1),
            InputAction::NextAbility => step,
            InputAction::Cursor(InputDirection::Left) => step.saturating_sub(SEEK_STEP_COUNT),
            InputAction::Cursor(InputDirection::Right) => step + SEEK_STEP_COUNT,
            _ => continue,
        };
        playback.jump_to_position(client, client.get_step_end(target_step));
        if action == InputAction::NextAbility {
            queue_next_step(&mut playback.state, client);
        }
        paused.0 = action != InputAction::EndTurn;
    }
}

fn seek_replay(
    mut seeks: MessageReader<SeekReplay>,
    session: Res<MatchSession>,
    mut playback: PlaybackControl,
    mut paused: ResMut<ReplayPaused>,
) {
    if let Some(&SeekReplay(step)) = seeks.read().last() {
        playback.jump_to_position(session.client(), session.client().get_step_end(step));
        paused.0 = true;
    }
}

fn advance_replay(
    session: Res<MatchSession>,
    mut playback: ResMut<Playback>,
    mut paused: ResMut<ReplayPaused>,
) {
    if !paused.0 && playback.is_idle() {
        paused.0 = playback.position() == session.client().events().len();
        queue_next_step(&mut playback, session.client());
    }
}

fn queue_next_step(playback: &mut Playback, client: &MatchClient) {
    let next_step = client.find_step_at(playback.position()) + 1;
    playback.queue_events(client, client.get_step_end(next_step));
}
