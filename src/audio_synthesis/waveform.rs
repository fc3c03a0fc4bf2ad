//! A buffer of mono samples, with generators, filters and envelopes.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub const SAMPLE_RATE_HZ: u32 = 32_000;
/// The attack time of `apply_decay`, which prevents an audible click.
const FADE_IN_SECONDS: f32 = 0.004;

/// Samples in the range -1 to 1. All times are in seconds, and all frequencies in hertz.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Waveform(pub Vec<f32>);

fn seconds_to_samples(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE_HZ as f32) as usize
}

/// Returns the frequency of the note that is `semitones` above middle C.
pub(super) fn semitones_to_frequency(semitones: i8) -> f32 {
    261.63 * (f32::from(semitones) / 12.0).exp2()
}

impl Waveform {
    pub fn duration_seconds(&self) -> f32 {
        self.0.len() as f32 / SAMPLE_RATE_HZ as f32
    }

    pub(super) fn from_fn(seconds: f32, sample_at: impl FnMut(f32) -> f32) -> Self {
        Self(
            (0..seconds_to_samples(seconds))
                .map(|index| index as f32 / SAMPLE_RATE_HZ as f32)
                .map(sample_at)
                .collect(),
        )
    }

    pub(super) fn white_noise(seconds: f32) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seconds_to_samples(seconds) as u64);
        Self::from_fn(seconds, |_| rng.random_range(-1.0..1.0))
    }

    /// A sine wave whose frequency changes linearly from `start_hz` to `end_hz`.
    pub(super) fn sine_sweep(seconds: f32, start_hz: f32, end_hz: f32) -> Self {
        Self::from_fn(seconds, |time| {
            (TAU * time * (start_hz + (end_hz - start_hz) * time / seconds / 2.0)).sin()
        })
    }

    /// Four harmonics of `frequency`, of which the higher ones decay faster.
    pub(super) fn plucked_string(seconds: f32, frequency: f32) -> Self {
        let sample_harmonic = |time: f32, harmonic: f32| {
            (TAU * frequency * harmonic * time).sin() * (-time * harmonic * 3.0 / seconds).exp()
                / harmonic.powf(1.4)
        };
        Self::from_fn(seconds, |time| {
            [1.0, 2.0, 3.0, 4.0].map(|harmonic| sample_harmonic(time, harmonic)).iter().sum()
        })
        .apply_decay(1.0)
    }

    /// Applies two one-pole low-pass filters in series. `cutoff` maps time to frequency.
    pub(super) fn low_pass(mut self, cutoff: impl Fn(f32) -> f32) -> Self {
        let mut first_stage = 0.0;
        let mut second_stage = 0.0;
        for (index, sample) in self.0.iter_mut().enumerate() {
            let coefficient = (TAU * cutoff(index as f32 / SAMPLE_RATE_HZ as f32)
                / SAMPLE_RATE_HZ as f32)
                .min(1.0);
            first_stage += (*sample - first_stage) * coefficient;
            second_stage += (first_stage - second_stage) * coefficient;
            *sample = second_stage;
        }
        self
    }

    pub(super) fn high_pass(self, cutoff: f32) -> Self {
        let inverted_low_band = self.clone().low_pass(|_| cutoff).apply_envelope(|_| -1.0);
        self.mix_at(0.0, &inverted_low_band)
    }

    /// Multiplies each sample by `gain(time)`.
    pub(super) fn apply_envelope(mut self, gain: impl Fn(f32) -> f32) -> Self {
        for (index, sample) in self.0.iter_mut().enumerate() {
            *sample *= gain(index as f32 / SAMPLE_RATE_HZ as f32);
        }
        self
    }

    /// Fades in over `FADE_IN_SECONDS`, then decays to zero. A higher `power` decays faster.
    pub(super) fn apply_decay(self, power: f32) -> Self {
        let duration = self.duration_seconds();
        self.apply_envelope(|time| {
            (time / FADE_IN_SECONDS).min(1.0) * (1.0 - time / duration).max(0.0).powf(power)
        })
    }

    pub(super) fn apply_hann_window(self) -> Self {
        let duration = self.duration_seconds();
        self.apply_envelope(|time| (time / duration * TAU / 2.0).sin().powi(2))
    }

    /// Adds `other`, starting at `offset_seconds`. Extends the buffer if necessary.
    pub(super) fn mix_at(mut self, offset_seconds: f32, other: &Self) -> Self {
        let start = seconds_to_samples(offset_seconds);
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        for (sample, other_sample) in self.0[start..].iter_mut().zip(&other.0) {
            *sample += other_sample;
        }
        self
    }

    /// Scales the samples so that the largest magnitude is `peak`.
    pub(super) fn normalize_peak(self, peak: f32) -> Self {
        let current_peak = self.0.iter().fold(f32::EPSILON, |max, sample| sample.abs().max(max));
        self.apply_envelope(|_| peak / current_peak)
    }

    /// Truncates to `seconds` and mixes the remainder into the start, for a seamless loop.
    pub(super) fn wrap_to_loop(mut self, seconds: f32) -> Self {
        let tail = Self(self.0.split_off(seconds_to_samples(seconds).min(self.0.len())));
        self.mix_at(0.0, &tail)
    }
}
