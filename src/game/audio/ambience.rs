//! Loops the music, the wind and the water near the camera. They pause while the window is unfocused.

use bevy::{audio::Volume, prelude::*};

use super::clips::AudioClips;
use crate::{
    audio_synthesis::Sound,
    game::{
        camera::CameraRig, displayed_map::DisplayedMap, screens::GameSystems, settings::Settings,
    },
    simulation::map::{Hex, Map},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_audio_loops, update_loop_volumes).in_set(GameSystems::Presentation),
    );
}

/// Measured from the camera's focus.
const WATER_AUDIBLE_RADIUS_HEXES: u32 = 5;
/// Water plays at full volume with this many wet tiles in the audible radius.
const FULL_VOLUME_WET_TILE_COUNT: f32 = 20.0;
/// How fast a volume approaches its target, per second.
const FADE_RATE: f32 = 3.0;

#[derive(Component)]
struct AudioLoop(Sound);

/// Starts each loop, at zero volume, once its clip has been synthesized.
fn spawn_audio_loops(clips: Res<AudioClips>, loops: Query<&AudioLoop>, mut commands: Commands) {
    for sound in Sound::iter_all().filter(|sound| sound.is_looping()) {
        let is_playing = loops.iter().any(|audio_loop| audio_loop.0 == sound);
        if !is_playing && let Some(clip) = clips.get(sound) {
            commands.spawn((
                AudioLoop(sound),
                AudioPlayer(clip.handle.clone()),
                // The decoder of a looping clip never ends.
                PlaybackSettings::ONCE.with_volume(Volume::SILENT),
            ));
        }
    }
}

fn update_loop_volumes(
    settings: Res<Settings>,
    window: Single<&Window>,
    time: Res<Time>,
    map: Res<DisplayedMap>,
    rig: Res<CameraRig>,
    mut loops: Query<(&AudioLoop, &mut AudioSink)>,
) {
    let fade_fraction = (time.delta_secs() * FADE_RATE).min(1.0);
    for (&AudioLoop(sound), mut sink) in &mut loops {
        let loudness = match sound {
            Sound::Music => settings.music.to_factor(),
            Sound::Stream => {
                settings.ambience.to_factor() * compute_water_loudness(&map, rig.current.focus)
            }
            _ => settings.ambience.to_factor(),
        };
        let volume = sink.volume().to_linear().lerp(loudness.powi(2), fade_fraction);
        sink.set_volume(Volume::Linear(volume));
        if window.focused {
            sink.play();
        } else {
            sink.pause();
        }
    }
}

/// Returns a value from 0 to 1 that grows with the number of wet tiles around `focus`.
fn compute_water_loudness(map: &Map, focus: Vec3) -> f32 {
    let wet_tile_count = map
        .tiles_within(Hex::from_world_position(focus.xz()), WATER_AUDIBLE_RADIUS_HEXES)
        .filter(|&tile| map[tile].is_wet())
        .count();
    (wet_tile_count as f32 / FULL_VOLUME_WET_TILE_COUNT).min(1.0)
}
