//! Switches the viewer to the human whose turn it is. With fog, a screen covers the board between.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{MatchSystems, playback::PlaybackControl, session::MatchSession};
use crate::{
    game::{
        bindings::InputAction,
        input::on_action,
        screens::{GameSystems, MatchState, Screen},
    },
    host::{MatchClient, Viewer},
    simulation::{battle::ViewEvent, map::Side},
};

pub(super) fn plugin(app: &mut App) {
    let is_dismissed = on_action(InputAction::EndTurn)
        .or_eager(on_action(InputAction::Confirm))
        .and_then(resource_exists::<HotseatScreen>);
    app.init_resource::<ViewedPositions>()
        .add_message::<ViewerChanged>()
        .add_systems(OnEnter(MatchState::Active), init_viewed_positions);
    app.add_systems(
        Update,
        (
            clamp_viewed_positions.run_if(resource_exists_and_changed::<MatchSession>),
            dismiss_hotseat_screen.run_if(is_dismissed),
            hand_over_turn.run_if(not(resource_exists::<HotseatScreen>)),
        )
            .chain()
            .run_if(in_state(Screen::Battle))
            .after(MatchSystems::Playback)
            .in_set(GameSystems::BattleUpdate),
    );
}

/// The time between the end of playback and the hotseat screen.
const HANDOVER_DELAY_SECONDS: f32 = 0.6;
/// The same, if the last step has spotted an enemy.
const SPOTTED_HANDOVER_DELAY_SECONDS: f32 = 3.0;

/// Covers the board until the player of this side confirms that they are at the screen.
#[derive(Resource)]
pub struct HotseatScreen(pub Side);

/// Another human is at the screen. Everything that shows the previous viewer's knowledge must reset.
#[derive(Message)]
pub struct ViewerChanged;

/// How many events each viewer has watched. The rest are played when they return to the screen.
#[derive(Resource, Default)]
struct ViewedPositions(BTreeMap<Viewer, usize>);

fn init_viewed_positions(session: Res<MatchSession>, mut positions: ResMut<ViewedPositions>) {
    let clients = session.waiting_clients().iter();
    positions.0 = clients.map(|client| (client.viewer(), client.events().len())).collect();
}

/// A rewind removes events that a waiting viewer has watched.
fn clamp_viewed_positions(session: Res<MatchSession>, mut positions: ResMut<ViewedPositions>) {
    for client in session.waiting_clients() {
        if let Some(position) = positions.0.get_mut(&client.viewer()) {
            *position = client.events().len().min(*position);
        }
    }
}

fn hand_over_turn(
    time: Res<Time>,
    mut session: ResMut<MatchSession>,
    mut playback: PlaybackControl,
    mut window: Single<&mut Window>,
    mut waited_seconds: Local<f32>,
    mut commands: Commands,
) {
    let next_side = (session.waiting_clients().iter())
        .find(|client| client.current_view().is_own_turn())
        .and_then(|client| client.viewer().side());
    let Some(side) = next_side.filter(|_| playback.state.is_idle()) else {
        *waited_seconds = 0.0;
        return;
    };
    *waited_seconds += time.delta_secs();
    if !playback.view.has_fog() {
        session.bypass_change_detection().switch_viewer(side);
        playback.jump_to_end(session.client());
    } else if *waited_seconds >= get_handover_delay_seconds(session.client()) {
        commands.insert_resource(HotseatScreen(side));
        // The cursor position would show the next player where this one last clicked.
        let center = window.size() / 2.0;
        window.set_cursor_position(Some(center));
    }
}

fn get_handover_delay_seconds(client: &MatchClient) -> f32 {
    let step_start =
        client.last_step_index().checked_sub(1).map_or(0, |step| client.get_step_end(step));
    let has_spotted_enemy = client.events()[step_start..]
        .iter()
        .any(|event| matches!(event, ViewEvent::Spotted { .. }));
    if has_spotted_enemy { SPOTTED_HANDOVER_DELAY_SECONDS } else { HANDOVER_DELAY_SECONDS }
}

fn dismiss_hotseat_screen(
    hotseat: Res<HotseatScreen>,
    mut session: ResMut<MatchSession>,
    mut playback: PlaybackControl,
    mut positions: ResMut<ViewedPositions>,
    mut commands: Commands,
) {
    positions.0.insert(session.viewer(), playback.state.position());
    session.bypass_change_detection().switch_viewer(hotseat.0);
    let client = session.client();
    let event_count = client.events().len();
    let position = positions.0.get(&client.viewer()).copied().unwrap_or(event_count);
    playback.jump_to_position(client, position);
    // Queued at once, so that no system accepts a command before the missed events have played.
    playback.state.queue_events(client, event_count);
    commands.remove_resource::<HotseatScreen>();
    commands.write_message(ViewerChanged);
}
