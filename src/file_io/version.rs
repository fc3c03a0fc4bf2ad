//! The version number that every stored format begins with.

use serde::{Deserialize, Serialize};

/// The version of a file, from 1 to `NEWEST`. Deserializing any other number fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub struct FormatVersion<const NEWEST: u32>(u32);

impl<const NEWEST: u32> FormatVersion<NEWEST> {
    /// The version that this build writes.
    pub const CURRENT: Self = Self(NEWEST);

    pub fn number(self) -> u32 {
        self.0
    }
}

impl<const NEWEST: u32> TryFrom<u32> for FormatVersion<NEWEST> {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            0 => Err("version is 0, but versions start at 1".to_owned()),
            _ if number > NEWEST => Err(format!(
                "version {number} needs a newer Highground; this one reads up to version {NEWEST}"
            )),
            _ => Ok(Self(number)),
        }
    }
}

impl<const NEWEST: u32> From<FormatVersion<NEWEST>> for u32 {
    fn from(version: FormatVersion<NEWEST>) -> Self {
        version.number()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parsed_version_keeps_its_number() {
        assert_eq!(FormatVersion::<2>::try_from(1).map(FormatVersion::number), Ok(1));
    }

    #[test]
    fn version_outside_the_supported_range_is_rejected() {
        assert!(FormatVersion::<2>::try_from(0).is_err());
        assert!(FormatVersion::<2>::try_from(3).is_err());
    }
}
