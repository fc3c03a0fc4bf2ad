//! A time on a 24-hour clock.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::file_io::quote_excerpt;

const MINUTES_PER_DAY: i32 = 1440;

/// Minutes since midnight. Written `14:30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct TimeOfDay(u16);

impl TimeOfDay {
    pub const AFTERNOON: Self = Self::from_hour_minute(15, 0);

    pub const fn from_hour_minute(hour: u8, minute: u8) -> Self {
        Self(0).add_minutes(hour as i32 * 60 + minute as i32)
    }

    /// Wraps around at midnight, in both directions.
    pub const fn add_minutes(self, minutes: i32) -> Self {
        Self((self.0 as i32 + minutes).rem_euclid(MINUTES_PER_DAY) as u16)
    }

    pub fn minutes_since_midnight(self) -> u16 {
        self.0
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl FromStr for TimeOfDay {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (hour, minute) = text.split_once(':').unwrap_or((text, "0"));
        match (hour.trim().parse(), minute.trim().parse()) {
            (Ok(hour @ ..=24), Ok(minute @ ..60)) => Ok(Self::from_hour_minute(hour, minute)),
            _ => Err(format!("{} is not a time such as 14:30", quote_excerpt(text))),
        }
    }
}

impl TryFrom<String> for TimeOfDay {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<TimeOfDay> for String {
    fn from(time: TimeOfDay) -> Self {
        time.to_string()
    }
}
