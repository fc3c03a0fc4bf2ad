//! Synthesizes every sound on a background thread, the short ones first, and stores them as assets.

use std::{
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source},
    prelude::*,
};
use rustc_hash::FxHashMap;

use crate::{
    audio_synthesis::{SAMPLE_RATE_HZ, Sound, Waveform},
    game::screens::BoardState,
};

pub(super) fn plugin(app: &mut App) {
    app.add_audio_source::<AudioClip>()
        .init_resource::<AudioClips>()
        // Synthesis at startup would delay the loading of the first board.
        .add_systems(OnEnter(BoardState::Open), spawn_synthesis_thread.run_if(run_once))
        .add_systems(Update, receive_clips.run_if(resource_exists::<WaveformReceiver>));
}

#[derive(Resource, Default)]
pub(super) struct AudioClips(FxHashMap<Sound, LoadedClip>);

pub(super) struct LoadedClip {
    pub handle: Handle<AudioClip>,
    pub duration_seconds: f32,
}

impl AudioClips {
    /// Returns `None` until `sound` has been synthesized.
    pub fn get(&self, sound: Sound) -> Option<&LoadedClip> {
        self.0.get(&sound)
    }
}

/// The mutex is never locked; it only makes the receiver `Sync`.
#[derive(Resource)]
struct WaveformReceiver(Mutex<mpsc::Receiver<(Sound, Waveform)>>);

fn spawn_synthesis_thread(mut commands: Commands) {
    let (sender, receiver) = mpsc::channel();
    commands.insert_resource(WaveformReceiver(Mutex::new(receiver)));
    thread::spawn(move || {
        Sound::iter_all().try_for_each(|sound| sender.send((sound, sound.synthesize())))
    });
}

fn receive_clips(
    mut receiver: ResMut<WaveformReceiver>,
    mut clips: ResMut<AudioClips>,
    mut assets: ResMut<Assets<AudioClip>>,
) {
    let Ok(receiver) = receiver.0.get_mut() else { return };
    for (sound, waveform) in receiver.try_iter() {
        let duration_seconds = waveform.duration_seconds();
        let handle = assets.add(AudioClip {
            samples: waveform.0.into(),
            is_looping: sound.is_looping(),
            next_index: 0,
        });
        clips.0.insert(sound, LoadedClip { handle, duration_seconds });
    }
}

/// Mono samples. A clone of the asset is its decoder, with its own `next_index`.
#[derive(Asset, TypePath, Clone)]
pub(super) struct AudioClip {
    samples: Arc<[f32]>,
    is_looping: bool,
    next_index: usize,
}

impl Decodable for AudioClip {
    type Decoder = Self;

    fn decoder(&self) -> Self {
        self.clone()
    }
}

impl Iterator for AudioClip {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.is_looping && self.next_index == self.samples.len() {
            self.next_index = 0;
        }
        let sample = self.samples.get(self.next_index).copied();
        self.next_index += 1;
        sample
    }
}

impl Source for AudioClip {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        SampleRate::new(SAMPLE_RATE_HZ).unwrap_or(SampleRate::MIN)
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
