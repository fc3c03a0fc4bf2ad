//! Synthesizes the waveform of each `Sound`.

use std::f32::consts::TAU;

use super::{Sound, Waveform, music, waveform::semitones_to_frequency};
use crate::simulation::content::FootstepSurface;

/// The length of the wind and stream loops.
const AMBIENCE_SECONDS: f32 = 12.0;

impl Sound {
    /// Returns the sound's samples. The result is deterministic.
    pub fn synthesize(self) -> Waveform {
        match self {
            Self::Footstep(surface) => synthesize_footstep(surface).normalize_peak(0.2),
            Self::Swing => Waveform::white_noise(0.3)
                .low_pass(|time| 500.0 + time * 7000.0)
                .high_pass(400.0)
                .apply_hann_window()
                .normalize_peak(0.3),
            Self::BowShot => Waveform::plucked_string(0.2, 170.0)
                .normalize_peak(0.3)
                .mix_at(0.03, &synthesize_hiss(0.3, 5000.0).normalize_peak(0.12)),
            Self::Hit => synthesize_knock(0.16, 190.0)
                .normalize_peak(0.5)
                .mix_at(0.0, &synthesize_hiss(0.09, 3500.0).normalize_peak(0.4)),
            Self::Thud => synthesize_knock(0.35, 100.0)
                .normalize_peak(0.6)
                .mix_at(0.0, &synthesize_hiss(0.2, 500.0).normalize_peak(0.3)),
            Self::Splash => synthesize_hiss(0.7, 3200.0)
                .high_pass(500.0)
                .normalize_peak(0.4)
                .mix_at(0.05, &synthesize_bubbles(0.5, 7).normalize_peak(0.14)),
            Self::Blast => {
                let filtered_noise = Waveform::white_noise(1.3)
                    .low_pass(|time| 150.0 + 2500.0 * (-time * 6.0).exp());
                filtered_noise
                    .apply_decay(2.5)
                    .normalize_peak(0.6)
                    .mix_at(0.0, &synthesize_knock(0.6, 80.0).normalize_peak(0.3))
            }
            Self::Crumble => (0..7u8).map(f32::from).fold(Waveform::default(), |mix, index| {
                mix.mix_at(
                    index * 0.06,
                    &synthesize_hiss(0.14 + index * 0.011, 1300.0 - index * 140.0)
                        .normalize_peak(0.36 - index * 0.035),
                )
            }),
            Self::Chime => synthesize_notes(&[12, 16, 19, 24], 0.07, 0.6).normalize_peak(0.3),
            Self::UnitDefeated => synthesize_notes(&[-5, -9, -12], 0.11, 0.6).normalize_peak(0.35),
            Self::Alarm => synthesize_notes(&[6, 12], 0.07, 0.3).normalize_peak(0.3),
            Self::Click => synthesize_knock(0.035, 1100.0).normalize_peak(0.16),
            Self::CommandRejected => synthesize_notes(&[-10, -13], 0.08, 0.14).normalize_peak(0.25),
            Self::TurnStart => synthesize_notes(&[7, 14], 0.08, 0.4).normalize_peak(0.16),
            Self::PointScored => synthesize_notes(&[2, 9, 14], 0.12, 0.8).normalize_peak(0.35),
            Self::Victory => {
                synthesize_notes(&[2, 6, 9, 14, 9, 14, 18], 0.14, 1.6).normalize_peak(0.45)
            }
            Self::Defeat => synthesize_notes(&[2, 0, -3, -7, -10], 0.3, 1.8).normalize_peak(0.4),
            Self::Wind => {
                let gust_gain = |time: f32| {
                    0.6 + 0.25 * (TAU * time / AMBIENCE_SECONDS).sin()
                        + 0.15 * (TAU * time / 4.0).sin()
                };
                crossfade_loop(
                    Waveform::white_noise(AMBIENCE_SECONDS + 1.0)
                        .low_pass(|time| 520.0 * gust_gain(time))
                        .high_pass(90.0)
                        .apply_envelope(gust_gain),
                )
                .normalize_peak(0.2)
            }
            Self::Stream => {
                let noise_loop = crossfade_loop(
                    Waveform::white_noise(AMBIENCE_SECONDS + 1.0)
                        .low_pass(|_| 2200.0)
                        .high_pass(700.0),
                )
                .normalize_peak(0.07);
                noise_loop
                    .mix_at(0.0, &synthesize_bubbles(AMBIENCE_SECONDS, 150).normalize_peak(0.06))
                    .wrap_to_loop(AMBIENCE_SECONDS)
            }
            Self::Music => music::synthesize_theme().normalize_peak(0.3),
        }
    }
}

fn synthesize_footstep(surface: FootstepSurface) -> Waveform {
    match surface {
        FootstepSurface::Soft => synthesize_hiss(0.09, 700.0),
        FootstepSurface::Gritty => synthesize_hiss(0.11, 3000.0).high_pass(600.0),
        FootstepSurface::Hard => {
            synthesize_knock(0.04, 620.0).mix_at(0.0, &synthesize_hiss(0.03, 5000.0))
        }
        FootstepSurface::Hollow => synthesize_knock(0.11, 240.0)
            .mix_at(0.0, &synthesize_knock(0.05, 530.0).normalize_peak(0.5)),
        FootstepSurface::Wet => synthesize_hiss(0.2, 2400.0)
            .high_pass(700.0)
            .normalize_peak(1.0)
            .mix_at(0.02, &synthesize_bubbles(0.12, 2).normalize_peak(0.5)),
    }
}

fn synthesize_knock(seconds: f32, frequency: f32) -> Waveform {
    Waveform::sine_sweep(seconds, frequency, frequency * 0.45).apply_decay(3.0)
}

fn synthesize_hiss(seconds: f32, cutoff: f32) -> Waveform {
    Waveform::white_noise(seconds).low_pass(|_| cutoff).apply_decay(2.5)
}

/// Mixes `count` rising chirps over `seconds`. Irrational multipliers keep their start times and
/// pitches aperiodic.
fn synthesize_bubbles(seconds: f32, count: u8) -> Waveform {
    (1..=count).map(f32::from).fold(Waveform::default(), |mix, index| {
        let frequency = 450.0 + 900.0 * (index * index * 0.414).fract();
        mix.mix_at(
            seconds * (index * index * 0.618).fract(),
            &Waveform::sine_sweep(0.05, frequency, frequency * 1.6).apply_decay(2.0),
        )
    })
}

/// Plucks each of `semitones` for `note_seconds`, starting them `interval_seconds` apart.
fn synthesize_notes(semitones: &[i8], interval_seconds: f32, note_seconds: f32) -> Waveform {
    let scheduled_notes =
        semitones.iter().zip((0u8..).map(|index| f32::from(index) * interval_seconds));
    scheduled_notes.fold(Waveform::default(), |mix, (&note, start_seconds)| {
        mix.mix_at(
            start_seconds,
            &Waveform::plucked_string(note_seconds, semitones_to_frequency(note)),
        )
    })
}

/// Crossfades the last second of `noise`, which is `AMBIENCE_SECONDS + 1` long, into its first.
fn crossfade_loop(noise: Waveform) -> Waveform {
    noise
        .apply_envelope(|time| time.min(AMBIENCE_SECONDS + 1.0 - time).clamp(0.0, 1.0).sqrt())
        .wrap_to_loop(AMBIENCE_SECONDS)
}
