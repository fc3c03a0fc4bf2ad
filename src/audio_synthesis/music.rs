//! The background music: a plucked melody over sustained chords, in D Dorian.

use super::{Waveform, waveform::semitones_to_frequency};

/// A bar has six beats.
const BEAT_SECONDS: f32 = 0.62;
const REST_NOTE: i8 = i8::MIN;

/// The chord (root first) and the melody of each bar, in semitones above middle C.
const BARS: [([i8; 3], [i8; 6]); 16] = [
    ([-10, -3, 5], [REST_NOTE; 6]),
    ([-12, -5, 4], [REST_NOTE, REST_NOTE, REST_NOTE, REST_NOTE, 4, 7]),
    ([-10, -3, 5], [9, REST_NOTE, REST_NOTE, 14, 12, 9]),
    ([-17, -1, 2], [11, REST_NOTE, 7, 2, REST_NOTE, REST_NOTE]),
    ([-7, 0, 9], [5, 7, 9, 12, REST_NOTE, 9]),
    ([-12, -5, 4], [7, REST_NOTE, REST_NOTE, 4, REST_NOTE, 0]),
    ([-10, -3, 5], [2, REST_NOTE, 5, 4, REST_NOTE, 0]),
    ([-10, -3, 2], [2, REST_NOTE, REST_NOTE, REST_NOTE, REST_NOTE, REST_NOTE]),
    ([-7, 0, 9], [REST_NOTE, REST_NOTE, REST_NOTE, 9, 12, 14]),
    ([-12, -5, 4], [16, REST_NOTE, REST_NOTE, 12, REST_NOTE, 7]),
    ([-17, -1, 2], [14, REST_NOTE, 11, 7, REST_NOTE, 11]),
    ([-15, -8, 0], [9, REST_NOTE, REST_NOTE, REST_NOTE, REST_NOTE, REST_NOTE]),
    ([-7, 0, 9], [12, REST_NOTE, 9, 5, REST_NOTE, 9]),
    ([-17, -1, 2], [7, REST_NOTE, REST_NOTE, 11, 9, 7]),
    ([-15, -8, 0], [4, REST_NOTE, 9, 7, REST_NOTE, 4]),
    ([-10, -3, 5], [2, REST_NOTE, REST_NOTE, REST_NOTE, REST_NOTE, REST_NOTE]),
];

pub(super) fn synthesize_theme() -> Waveform {
    let bar_seconds = 6.0 * BEAT_SECONDS;
    let mut chord_notes = Vec::new();
    let mut melody_notes = Vec::new();
    for ((chord, melody), bar_index) in BARS.into_iter().zip(0u8..) {
        let start_seconds = f32::from(bar_index) * bar_seconds;
        chord_notes.extend(schedule_notes(chord, start_seconds));
        melody_notes.extend(schedule_notes(melody, start_seconds));
    }

    // Each pitch is synthesized once, and mixed in at all of its start times.
    let mut tune = Waveform::default();
    for pitch in -24..24 {
        let has_pitch = |&&(note, _): &&(i8, f32)| note == pitch;
        if chord_notes.iter().chain(&melody_notes).filter(has_pitch).count() == 0 {
            continue;
        }
        let frequency = semitones_to_frequency(pitch);
        let pluck = Waveform::plucked_string(2.2, frequency);
        let chord_sound = Waveform::sine_sweep(bar_seconds * 1.3, frequency, frequency)
            .apply_hann_window()
            .normalize_peak(0.1)
            .mix_at(0.0, &pluck.clone().normalize_peak(0.2));
        for &(_, start_seconds) in chord_notes.iter().filter(has_pitch) {
            tune = tune.mix_at(start_seconds, &chord_sound);
        }
        let melody_sound = pluck.normalize_peak(0.4);
        for &(_, start_seconds) in melody_notes.iter().filter(has_pitch) {
            tune = tune.mix_at(start_seconds, &melody_sound);
        }
    }
    let echo = tune.clone().low_pass(|_| 1200.0).apply_envelope(|_| 0.3);
    tune.mix_at(BEAT_SECONDS * 0.75, &echo).wrap_to_loop(bar_seconds * BARS.len() as f32)
}

/// Pairs each of `notes` with its start time, one per beat from `start_seconds`.
fn schedule_notes(
    notes: impl IntoIterator<Item = i8>,
    start_seconds: f32,
) -> impl Iterator<Item = (i8, f32)> {
    notes.into_iter().zip((0u8..).map(move |beat| start_seconds + f32::from(beat) * BEAT_SECONDS))
}
