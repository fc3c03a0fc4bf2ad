//! Plays a sound once for each [`PlaySound`] message.

use std::ops::Range;

use bevy::{audio::Volume, prelude::*};

use super::clips::AudioClips;
use crate::{
    audio_synthesis::Sound,
    game::{screens::GameSystems, settings::Settings},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PlaySound>().add_systems(
        Update,
        (play_sounds, despawn_expired_sounds).after(GameSystems::Presentation),
    );
}

/// Footsteps and attacks play at a random speed in this range, to sound less repetitive.
const VARIED_SPEED_RANGE: Range<f32> = 0.9..1.12;
/// How long a sound's entity outlives its clip.
const DESPAWN_DELAY_SECONDS: f32 = 0.5;

/// Requests a sound. Requests for the same sound in one frame are merged.
#[derive(Message)]
pub struct PlaySound(pub Sound);

/// Without an audio device playback never finishes, so a timer despawns the entity.
#[derive(Component)]
struct SoundLifetime(Timer);

fn play_sounds(
    mut requests: MessageReader<PlaySound>,
    clips: Res<AudioClips>,
    settings: Res<Settings>,
    mut commands: Commands,
) {
    let mut played_sounds = Vec::new();
    for &PlaySound(sound) in requests.read() {
        let Some(clip) = clips.get(sound).filter(|_| !played_sounds.contains(&sound)) else {
            continue;
        };
        trace!("{sound:?}");
        played_sounds.push(sound);
        let speed = match sound {
            Sound::Footstep(_) | Sound::Hit | Sound::Swing => {
                rand::random_range(VARIED_SPEED_RANGE)
            }
            _ => 1.0,
        };
        let volume = Volume::Linear(settings.effects.to_factor().powi(2));
        let lifetime_seconds = clip.duration_seconds / speed + DESPAWN_DELAY_SECONDS;
        commands.spawn((
            AudioPlayer(clip.handle.clone()),
            PlaybackSettings::ONCE.with_volume(volume).with_speed(speed),
            SoundLifetime(Timer::from_seconds(lifetime_seconds, TimerMode::Once)),
        ));
    }
}

fn despawn_expired_sounds(
    time: Res<Time<Real>>,
    mut sounds: Query<(Entity, &mut SoundLifetime)>,
    mut commands: Commands,
) {
    for (entity, mut lifetime) in &mut sounds {
        if lifetime.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        }
    }
}
