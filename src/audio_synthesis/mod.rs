//! Synthesizes all of the game's audio from noise and sine waves.

mod effects;
mod music;
mod waveform;

pub use waveform::{SAMPLE_RATE_HZ, Waveform};

use crate::simulation::content::FootstepSurface;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Footstep(FootstepSurface),
    Swing,
    BowShot,
    Hit,
    Thud,
    Splash,
    Blast,
    Crumble,
    Chime,
    UnitDefeated,
    Alarm,
    Click,
    CommandRejected,
    TurnStart,
    PointScored,
    Victory,
    Defeat,
    Wind,
    Stream,
    Music,
}

impl Sound {
    pub fn iter_all() -> impl Iterator<Item = Self> {
        use Sound::*;
        let footsteps = [
            FootstepSurface::Soft,
            FootstepSurface::Gritty,
            FootstepSurface::Hard,
            FootstepSurface::Hollow,
            FootstepSurface::Wet,
        ]
        .map(Footstep);
        let battle_sounds =
            [Swing, BowShot, Hit, Thud, Splash, Blast, Crumble, Chime, UnitDefeated, Alarm];
        let other_sounds =
            [Click, CommandRejected, TurnStart, PointScored, Victory, Defeat, Wind, Stream, Music];
        footsteps.into_iter().chain(battle_sounds).chain(other_sounds)
    }

    pub fn is_looping(self) -> bool {
        matches!(self, Self::Wind | Self::Stream | Self::Music)
    }
}
