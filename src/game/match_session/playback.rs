//! Plays the viewer's events one at a time. Each is applied to [`DisplayedView`] when it ends.

use std::collections::VecDeque;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{MatchSystems, hotseat::HotseatScreen, session::MatchSession};
use crate::{
    game::{
        bindings::InputAction,
        input::{BoardClicked, HeldActions},
        runtime::schedule_redraws,
        screens::{GameSystems, MatchState, Screen, is_menu_open},
        settings::Settings,
    },
    host::MatchClient,
    simulation::battle::{BattleEvent, SideView, ViewEvent},
};

pub(super) fn plugin(app: &mut App) {
    let is_watched = not(is_menu_open).and_then(not(resource_exists::<HotseatScreen>));
    app.init_resource::<Playback>()
        .add_message::<EventStarted>()
        .add_message::<EventPlayed>()
        .add_message::<PlaybackJumped>();
    app.add_systems(OnExit(MatchState::Active), clear_playback_messages);
    app.add_systems(
        Update,
        (
            skip_playback
                .run_if(on_message::<BoardClicked>)
                .before(MatchSystems::Requests)
                .in_set(GameSystems::BattleUpdate),
            (
                queue_new_events.run_if(not(in_state(Screen::Replay))),
                advance_playback.run_if(is_watched),
            )
                .chain()
                .in_set(MatchSystems::Playback),
        ),
    );
    app.add_systems(Last, schedule_redraws.run_if(resource_changed::<Playback>));
}

const FAST_FORWARD_FACTOR: f32 = 4.0;

/// What the viewer knows, up to the last event that has been played.
#[derive(Resource, Deref)]
pub struct DisplayedView(pub(super) SideView);

#[derive(Resource, Default)]
pub struct Playback {
    /// The number of the client's events that have been played or queued.
    position: usize,
    queue: VecDeque<ViewEvent>,
    /// The time since the first event in `queue` began.
    elapsed_seconds: f32,
    /// Whether [`EventStarted`] has been written for the first event in `queue`.
    has_started: bool,
}

/// The animation of an event has begun. An event that is skipped, or takes no time, has none.
#[derive(Message, Deref)]
pub struct EventStarted(BattleEvent);

/// An event has been applied to [`DisplayedView`].
#[derive(Message, Deref)]
pub struct EventPlayed(ViewEvent);

/// [`DisplayedView`] was replaced without playing events: by a new match, an undo, a seek or a
/// change of viewer.
#[derive(Message)]
pub struct PlaybackJumped {
    /// The number of the client's events that the view includes.
    pub position: usize,
}

impl Playback {
    pub(super) fn from_position(position: usize) -> Self {
        Self { position, ..default() }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    /// Returns the event that is being animated, and its progress from 0 to 1.
    pub fn get_current_event(&self, view: &SideView) -> Option<(&BattleEvent, f32)> {
        let event = self.queue.front()?;
        let duration_seconds = get_duration_seconds(view, event).max(f32::EPSILON);
        Some((event.as_battle_event()?, (self.elapsed_seconds / duration_seconds).min(1.0)))
    }

    /// Queues the events of `client` from the current position up to `end_position`.
    pub(super) fn queue_events(&mut self, client: &MatchClient, end_position: usize) {
        if let Some(events) = client.events().get(self.position..end_position) {
            self.queue.extend(events.iter().cloned());
            self.position = end_position;
        }
    }
}

/// Moves the playback to another position, or to another viewer.
#[derive(SystemParam)]
pub(super) struct PlaybackControl<'w> {
    pub state: ResMut<'w, Playback>,
    pub view: ResMut<'w, DisplayedView>,
    jumps: MessageWriter<'w, PlaybackJumped>,
}

impl PlaybackControl<'_> {
    /// Shows the view of `client` after `position` events, and drops the queue.
    pub fn jump_to_position(&mut self, client: &MatchClient, position: usize) {
        let position = position.min(client.events().len());
        let is_spectator = self.view.is_spectator;
        self.view.0 = client.compute_view_at(position);
        self.view.0.is_spectator = is_spectator;
        *self.state = Playback::from_position(position);
        self.jumps.write(PlaybackJumped { position });
    }

    pub fn jump_to_end(&mut self, client: &MatchClient) {
        self.jump_to_position(client, client.events().len());
    }
}

/// Unread messages would name units and tiles of the previous match.
fn clear_playback_messages(
    mut started: ResMut<Messages<EventStarted>>,
    mut played: ResMut<Messages<EventPlayed>>,
) {
    started.clear();
    played.clear();
}

fn queue_new_events(session: Res<MatchSession>, mut playback: ResMut<Playback>) {
    let event_count = session.client().events().len();
    if playback.position < event_count {
        playback.queue_events(session.client(), event_count);
    }
}

fn skip_playback(mut playback: ResMut<Playback>) {
    if !playback.is_idle() {
        playback.elapsed_seconds = f32::MAX;
    }
}

fn advance_playback(
    time: Res<Time>,
    settings: Res<Settings>,
    actions: HeldActions,
    mut playback: ResMut<Playback>,
    mut view: ResMut<DisplayedView>,
    mut started: MessageWriter<EventStarted>,
    mut played: MessageWriter<EventPlayed>,
) {
    if playback.is_idle() {
        return;
    }
    let Playback { queue, elapsed_seconds, has_started, .. } = &mut *playback;
    let speed = if actions.pressed(&InputAction::Hurry) { FAST_FORWARD_FACTOR } else { 1.0 };
    *elapsed_seconds += time.delta_secs() * settings.animation_speed.to_factor() * speed;
    while let Some(event) =
        queue.pop_front_if(|event| *elapsed_seconds >= get_duration_seconds(&view, event))
    {
        *elapsed_seconds -= get_duration_seconds(&view, &event);
        *has_started = false;
        view.0.apply_visible_event(&event);
        played.write(EventPlayed(event));
    }
    match queue.front() {
        None => *elapsed_seconds = 0.0,
        Some(ViewEvent::Battle(event)) if !*has_started => {
            *has_started = true;
            started.write(EventStarted(event.clone()));
        }
        Some(_) => {}
    }
}

/// Returns the duration of the animation of `event` at normal speed.
fn get_duration_seconds(view: &SideView, event: &ViewEvent) -> f32 {
    use BattleEvent::*;

    let Some(event) = event.as_battle_event() else { return 0.0 };
    match *event {
        Walked { ref route, .. } => 0.17 * (route.tiles().len() - 1) as f32,
        Used { unit, slot, .. } if view.ability_in_slot(unit, slot).delivery.is_melee() => 0.35,
        Used { .. } | Thrown { .. } => 0.55,
        Bumped { .. } | Deployed { .. } | Surprised { .. } => 0.3,
        Pushed { .. } | Fell { .. } => 0.4,
        Scrambled { .. } | Swapped { .. } => 0.5,
        Landed { .. } | Ended(_) => 0.8,
        Defeated { .. } | Fled { .. } | Escaped { .. } => 0.6,
        // A pause in which to read the result, before the next unit acts.
        TurnEnded { .. } => 0.3,
        _ => 0.0,
    }
}
