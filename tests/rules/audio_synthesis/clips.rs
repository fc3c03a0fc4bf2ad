//! The amplitude, length and spectrum of the synthesized sounds.

use highground::{
    audio_synthesis::{SAMPLE_RATE_HZ, Sound, Waveform},
    simulation::content::FootstepSurface,
};

/// Returns the zero crossings per second, which increase with high-frequency content.
fn compute_zero_crossing_rate(waveform: &Waveform) -> f32 {
    let crossing_count = waveform.0.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count();
    crossing_count as f32 / waveform.duration_seconds()
}

#[test]
fn every_sound_is_audible_without_clipping_or_discontinuities() {
    for sound in Sound::iter_all() {
        let Waveform(samples) = sound.synthesize();
        assert!(samples.iter().all(|sample| sample.is_finite()), "{sound:?}");

        let peak = samples.iter().map(|sample| sample.abs()).fold(0.0, f32::max);
        assert!((0.05..=1.0).contains(&peak), "{sound:?} has a peak of {peak}");

        let first = samples[0];
        let last = samples[samples.len() - 1];
        let discontinuity =
            if sound.is_looping() { (first - last).abs() } else { first.abs().max(last.abs()) };
        assert!(discontinuity < 0.03, "{sound:?} has a discontinuity of {discontinuity}");

        let is_long = samples.len() > 10 * SAMPLE_RATE_HZ as usize;
        assert_eq!(is_long, sound.is_looping(), "{sound:?}");
    }
}

#[test]
fn footstep_frequency_increases_from_hollow_to_soft_to_gritty() {
    let [hollow, soft, gritty] =
        [FootstepSurface::Hollow, FootstepSurface::Soft, FootstepSurface::Gritty]
            .map(|surface| compute_zero_crossing_rate(&Sound::Footstep(surface).synthesize()));
    assert!(hollow * 1.5 < soft, "hollow is {hollow}, soft is {soft}");
    assert!(soft * 1.5 < gritty, "soft is {soft}, gritty is {gritty}");
}
