//! Text for expeditions: errors, durations, sites, the chronicle and the summaries of saves.

mod chronicle;
mod party_options;
mod save_summary;

pub use chronicle::{ChronicleEntry, ExpeditionText};
pub use party_options::{PartyOption, list_party_options};

use super::{Localize, format_message};
use crate::{
    simulation::expedition::{
        CalendarDate, ConfigText, Days, Difficulty, DifficultyConfig, ExpeditionCommandError,
        ExpeditionError, MAX_PARTY_SIZE, Minutes, SiteKind,
    },
    tr,
};

impl Localize for ConfigText {
    fn localize(&self) -> String {
        match self {
            Self::Literal(text) => text.clone(),
            Self::Message { key } => format_message(key, None),
        }
    }
}

impl Localize for ExpeditionCommandError {
    fn localize(&self) -> String {
        match self {
            Self::ExpeditionOver => tr!("expedition-error-over"),
            Self::InBattle => tr!("expedition-error-in-battle"),
            Self::NoBattle => tr!("expedition-error-no-battle"),
            Self::RetreatForbidden => tr!("expedition-error-retreat-forbidden"),
            Self::Unexplored => tr!("expedition-error-unexplored"),
            Self::InvalidDestination => tr!("expedition-error-invalid-destination"),
            Self::NoRoute => tr!("expedition-error-no-route"),
            Self::AlreadyAtDestination => tr!("expedition-error-already-at-destination"),
            Self::NoSite => tr!("expedition-error-no-site"),
            Self::NobodyWounded => tr!("expedition-error-nobody-wounded"),
            Self::DragonAwake => tr!("expedition-error-dragon-awake"),
            Self::PartyFull => tr!("expedition-error-party-full", count = MAX_PARTY_SIZE),
            Self::UnknownSoldierOrRelic => tr!("expedition-error-unknown-soldier-or-relic"),
            Self::InsufficientExperience => tr!("expedition-error-insufficient-experience"),
            Self::LastSquadMember => tr!("expedition-error-last-squad-member"),
            Self::BattleSetup(error) => {
                tr!("expedition-error-battle-setup", cause = error.localize())
            }
        }
    }
}

impl Localize for ExpeditionError {
    fn localize(&self) -> String {
        match self {
            Self::TooLittleLand => tr!("expedition-error-too-little-land"),
            Self::InvalidPartySize(_) | Self::DuplicateSoldierName(_) => {
                tr!("expedition-error-invalid-party", count = MAX_PARTY_SIZE)
            }
            Self::Generate(error) => error.localize(),
            Self::Setup(error) => error.localize(),
            // Diagnostics about files are not translated.
            Self::InvalidSave(_) | Self::UnknownName(_) | Self::File(_) => self.to_string(),
        }
    }
}

impl Localize for Difficulty {
    fn localize(&self) -> String {
        match self {
            Self::Easy => tr!("expedition-difficulty-easy"),
            Self::Normal => tr!("expedition-difficulty-normal"),
            Self::Hard => tr!("expedition-difficulty-hard"),
        }
    }
}

impl Localize for DifficultyConfig {
    fn localize(&self) -> String {
        tr!(
            "expedition-difficulty-description",
            level = self.enemy_ai_level.localize().to_lowercase(),
            duration = self.days_until_dragon_wakes.localize(),
        )
    }
}

impl Localize for SiteKind {
    fn localize(&self) -> String {
        match self {
            Self::Village => tr!("expedition-site-kind-village"),
            Self::Fort => tr!("expedition-site-kind-fort"),
            Self::Pass => tr!("expedition-site-kind-pass"),
            Self::Ruins => tr!("expedition-site-kind-ruins"),
            Self::Ziggurat => tr!("expedition-site-kind-ziggurat"),
            Self::Lair => tr!("expedition-site-kind-lair"),
        }
    }
}

impl Localize for Days {
    fn localize(&self) -> String {
        tr!("expedition-days", days = self.0)
    }
}

/// Rounded to the nearest hour, such as "3 days 5 h".
impl Localize for Minutes {
    fn localize(&self) -> String {
        match self.to_days_and_hours() {
            (0, hours) => tr!("expedition-hours", hours = hours),
            (days, 0) => tr!("expedition-days", days = days),
            (days, hours) => tr!("expedition-days-and-hours", days = days, hours = hours),
        }
    }
}

/// Such as "7 Urash 912".
impl Localize for CalendarDate<'_> {
    fn localize(&self) -> String {
        tr!("expedition-date", day = self.day, month = self.month, year = self.year)
    }
}
