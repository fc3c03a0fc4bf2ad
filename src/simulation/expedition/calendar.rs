//! Expedition time: minutes, days and seasons, and each faction's calendar.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::name_generator::NameGenerator;
use crate::simulation::{content::TimeOfDay, map::Season, skirmish::SeededRng};

const MINUTES_PER_DAY: u32 = 1440;
const DAYS_PER_SEASON: u32 = 24;
const SEASONS: [Season; 4] = [Season::Spring, Season::Summer, Season::Autumn, Season::Winter];
const DAYS_PER_YEAR: u32 = SEASONS.len() as u32 * DAYS_PER_SEASON;
const DEPARTURE_MINUTE_OF_DAY: u32 = 8 * 60;

/// Minutes since the start of spring in the year of departure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename = "Moment")]
pub struct ExpeditionTime(u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Minutes(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub struct Days(pub u16);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Calendar {
    /// The name and the length in days of each month. The lengths add up to a year.
    pub months: Vec<(String, u8)>,
    /// The number of days by which the calendar's year starts before spring.
    #[serde(rename = "head_start")]
    year_offset_days: u8,
    /// The calendar's number for the year of departure.
    pub year: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CalendarDate<'a> {
    /// Starts at 1.
    pub day: u8,
    pub month: &'a str,
    pub year: u32,
}

impl ExpeditionTime {
    /// Returns 08:00 on a random day of the year.
    pub(super) fn random_departure(rng: &mut SeededRng) -> Self {
        Self(rng.random_range(0..DAYS_PER_YEAR) * MINUTES_PER_DAY + DEPARTURE_MINUTE_OF_DAY)
    }

    pub fn add_duration(self, duration: impl Into<Minutes>) -> Self {
        Self(self.0.saturating_add(duration.into().0))
    }

    /// Returns zero if `later` is not after `self`.
    pub fn duration_until(self, later: Self) -> Minutes {
        Minutes(later.0.saturating_sub(self.0))
    }

    /// Returns the first time at or after `self` whose time of day is `hour`.
    pub fn advance_to_hour(self, hour: TimeOfDay) -> Self {
        let minute_of_day = i32::from(self.time_of_day().minutes_since_midnight());
        let difference = hour.add_minutes(-minute_of_day);
        self.add_duration(Minutes(difference.minutes_since_midnight().into()))
    }

    pub fn time_of_day(self) -> TimeOfDay {
        TimeOfDay::from_hour_minute(0, 0).add_minutes((self.0 % MINUTES_PER_DAY) as i32)
    }

    /// The day that contains `start` is day 1.
    pub fn day_number_since(self, start: Self) -> u32 {
        self.day_index().saturating_sub(start.day_index()) + 1
    }

    pub fn season(self) -> Season {
        SEASONS[(self.day_index() % DAYS_PER_YEAR / DAYS_PER_SEASON) as usize]
    }

    pub fn next_season_start(self) -> Self {
        let minutes_per_season = DAYS_PER_SEASON * MINUTES_PER_DAY;
        Self((self.0 / minutes_per_season + 1).saturating_mul(minutes_per_season))
    }

    fn day_index(self) -> u32 {
        self.0 / MINUTES_PER_DAY
    }
}

impl Minutes {
    /// Rounds to the nearest hour, and returns the whole days and the remaining hours.
    pub fn to_days_and_hours(self) -> (u32, u32) {
        let hour_count = self.0.saturating_add(30) / 60;
        (hour_count / 24, hour_count % 24)
    }
}

impl From<Days> for Minutes {
    fn from(days: Days) -> Self {
        Self(u32::from(days.0) * MINUTES_PER_DAY)
    }
}

impl Calendar {
    pub(super) fn generate(
        generator: &NameGenerator,
        used_names: &mut Vec<String>,
        rng: &mut SeededRng,
    ) -> Self {
        let month_count = rng.random_range(5..=9);
        let get_first_day = |month: u32| DAYS_PER_YEAR * month / month_count;
        let months = (0..month_count)
            .map(|month| {
                let day_count = get_first_day(month + 1) - get_first_day(month);
                (generator.generate_name(used_names, rng), day_count as u8)
            })
            .collect();
        Self {
            months,
            year_offset_days: rng.random_range(0..DAYS_PER_YEAR as u8),
            year: rng.random_range(400..1400),
        }
    }

    /// Returns `None` only if `months` is shorter than a year, as in a corrupt save.
    pub fn find_date(&self, time: ExpeditionTime) -> Option<CalendarDate<'_>> {
        let day_index = time.day_index() + u32::from(self.year_offset_days);
        let year = u32::from(self.year) + day_index / DAYS_PER_YEAR;
        self.months
            .iter()
            .flat_map(|(month, day_count)| {
                (1..=*day_count).map(move |day| CalendarDate { day, month, year })
            })
            .nth((day_index % DAYS_PER_YEAR) as usize)
    }
}
