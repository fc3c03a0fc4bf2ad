//! Maps played events to sounds. Events that the viewer cannot see have none.

use bevy::prelude::*;

use super::PlaySound;
use crate::{
    audio_synthesis::Sound,
    game::{
        match_session::{DisplayedView, EventPlayed, EventStarted},
        screens::{GameSystems, MatchState, Screen},
        units::UnitStepped,
    },
    simulation::{
        battle::{BattleEvent, DamageSource, SideView, ViewEvent},
        map::MapChange,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        play_event_sounds
            .run_if(in_state(MatchState::Active).and_then(not(in_state(Screen::Title))))
            .in_set(GameSystems::Presentation),
    );
}

fn play_event_sounds(
    mut started: MessageReader<EventStarted>,
    mut played: MessageReader<EventPlayed>,
    mut footsteps: MessageReader<UnitStepped>,
    view: Res<DisplayedView>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let footstep_sounds = footsteps.read().map(|footstep| Sound::Footstep(footstep.surface));
    let start_sounds = started.read().filter_map(|event| select_start_sound(&view, event));
    let end_sounds = played.read().filter_map(|event| select_end_sound(&view, event));
    sounds.write_batch(footstep_sounds.chain(start_sounds).chain(end_sounds).map(PlaySound));
}

/// Returns the sound for the start of the animation of `event`.
fn select_start_sound(view: &SideView, event: &BattleEvent) -> Option<Sound> {
    Some(match *event {
        BattleEvent::Used { unit, slot, .. } => {
            let ability = view.ability_in_slot(unit, slot);
            if ability.delivery.is_melee() || ability.projectile_model.is_some() {
                Sound::Swing
            } else {
                Sound::BowShot
            }
        }
        BattleEvent::Landed { .. } => Sound::Blast,
        BattleEvent::Thrown { .. } | BattleEvent::Swapped { .. } => Sound::Swing,
        BattleEvent::Surprised { .. } => Sound::Alarm,
        BattleEvent::Defeated { .. } => Sound::UnitDefeated,
        BattleEvent::Escaped { .. } => Sound::Chime,
        BattleEvent::Ended(outcome) => match view.side() {
            Some(side) if outcome.winner != Some(side) => Sound::Defeat,
            _ => Sound::Victory,
        },
        _ => return None,
    })
}

/// Returns the sound for the moment at which `event` is applied to `view`.
fn select_end_sound(view: &SideView, event: &ViewEvent) -> Option<Sound> {
    let event = match event {
        ViewEvent::Battle(event) => event,
        ViewEvent::Spotted { .. } => return Some(Sound::Alarm),
        ViewEvent::Vanished { .. } => return None,
    };
    Some(match *event {
        BattleEvent::Hurt { source, .. } => match source {
            DamageSource::Attack(_) => Sound::Hit,
            DamageSource::DeepWater | DamageSource::Fall { into_water: true, .. } => Sound::Splash,
            _ => Sound::Thud,
        },
        BattleEvent::Pushed { to, .. }
        | BattleEvent::Thrown { to, .. }
        | BattleEvent::Fell { to, .. }
            if view.map()[to].is_wet() =>
        {
            Sound::Splash
        }
        BattleEvent::Reworked(MapChange::Span { .. } | MapChange::Ladder { .. }) => Sound::Thud,
        BattleEvent::Reworked(_) => Sound::Crumble,
        BattleEvent::Healed { .. } | BattleEvent::Kindled(_) => Sound::Chime,
        BattleEvent::Counted { scorer: Some(_), .. } => Sound::PointScored,
        BattleEvent::TurnBegan { unit, .. } if view.is_own_unit(&view[unit]) => Sound::TurnStart,
        _ => return None,
    })
}
