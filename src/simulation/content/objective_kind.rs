//! The victory conditions of a battle.

use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

/// Routing all enemies wins under every kind.
///
/// `Display` gives the spelling in map files (`Hold`), and `FromStr` reads that of flags (`hold`).
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    derive_more::Display,
    Enum,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum ObjectiveKind {
    /// Score points in the capture zone.
    Hold,
    /// Defeat the enemy. Points from the capture zone decide only at the deadline.
    #[default]
    Rout,
    /// The first side brings its envoy to the exit.
    Escort,
    /// The first side brings half of its units to the exit.
    Escape,
    /// The first side survives until dawn.
    Survive,
    /// The first side kills the second side's beast.
    Slay,
}

impl ObjectiveKind {
    pub const ALL: [Self; 6] =
        [Self::Hold, Self::Rout, Self::Escort, Self::Escape, Self::Survive, Self::Slay];

    /// The index of the side that wins at the deadline, and therefore never scores.
    pub fn defending_side_index(self) -> Option<usize> {
        match self {
            Self::Hold | Self::Rout => None,
            Self::Survive => Some(0),
            Self::Escort | Self::Escape | Self::Slay => Some(1),
        }
    }

    /// The index of the side that loses if its first unit dies.
    pub fn key_unit_side_index(self) -> Option<usize> {
        match self {
            Self::Escort => Some(0),
            Self::Slay => Some(1),
            _ => None,
        }
    }

    pub fn has_exit(self) -> bool {
        matches!(self, Self::Escort | Self::Escape)
    }

    pub fn max_sides(self) -> usize {
        if self.defending_side_index().is_some() { 2 } else { 4 }
    }
}
