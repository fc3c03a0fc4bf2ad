//! Integer newtypes for the quantities in the rules.

use std::ops::Mul;

use derive_more::{Add, AddAssign, Display, Neg, Sub, Sum};
use pathfinding::num_traits::Zero;
use serde::{Deserialize, Serialize};

macro_rules! quantity {
    ($(#[$attribute:meta])* $name:ident) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Add, AddAssign, Sub, Neg, Sum, Display, Serialize, Deserialize)]
        $(#[$attribute])*
        pub struct $name(pub i32);

        impl $name {
            pub const ZERO: Self = Self(0);
        }

        // Files hold at most 16 bits, which keeps sums and products within 32.
        impl From<u16> for $name {
            fn from(number: u16) -> Self {
                Self(number.into())
            }
        }

        impl Mul<i32> for $name {
            type Output = Self;

            fn mul(self, factor: i32) -> Self {
                Self(self.0.saturating_mul(factor))
            }
        }
    };
}

quantity! {
    /// A height or depth, in hundredths of a world unit.
    #[serde(try_from = "i64")]
    Height
}
quantity! {
    /// A height difference, rounded for the rules. One step is half a world unit.
    #[serde(from = "u16")]
    Steps
}
quantity! {
    /// Movement points.
    #[serde(from = "u16")]
    Cost
}
quantity! {
    /// Health, or an amount of damage to it.
    #[serde(from = "u16")]
    Health
}
quantity! {
    /// An instant or a duration on the battle's clock.
    #[serde(from = "u16")]
    Ticks
}
quantity! {
    /// A percentage.
    #[serde(from = "u16")]
    Percent
}

quantity! {
    /// The price of a unit, or the budget of a side.
    #[serde(from = "u16")]
    Price
}

impl TryFrom<i64> for Height {
    type Error = String;

    fn try_from(hundredths: i64) -> Result<Self, Self::Error> {
        // Ground at `MAX_MAGNITUDE` can still be raised, and a slope can span the whole range.
        let limit = 4 * i64::from(Self::MAX_MAGNITUDE.0);
        if (-limit..=limit).contains(&hundredths) {
            Ok(Self(hundredths as i32))
        } else {
            Err(format!("height {hundredths} is out of range; expected -{limit} to {limit}"))
        }
    }
}

impl Height {
    pub const STEP: Self = Self(50);

    /// Rounds to the nearest step. Halves round away from zero, so a climb equals the reverse drop.
    pub fn to_steps(self) -> Steps {
        Steps((self.0 + self.0.signum() * Self::STEP.0 / 2) / Self::STEP.0)
    }

    /// The largest absolute height on a map.
    pub const MAX_MAGNITUDE: Self = Self(100_000);

    /// Rounds `units` to the nearest hundredth, and clamps it to [`Self::MAX_MAGNITUDE`].
    pub fn from_world_units(units: f32) -> Self {
        Self(((units * 100.0).round() as i32).clamp(-Self::MAX_MAGNITUDE.0, Self::MAX_MAGNITUDE.0))
    }

    pub fn to_world_units(self) -> f32 {
        self.0 as f32 / 100.0
    }
}

impl Steps {
    pub fn to_height(self) -> Height {
        Height::STEP * self.0
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }
}

impl Zero for Cost {
    fn zero() -> Self {
        Self::ZERO
    }

    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_to_steps_is_symmetric_about_zero() {
        let steps = |hundredths| Height(hundredths).to_steps().0;
        assert_eq!([0, 24, 25, 74, 75, 124, 125].map(steps), [0, 0, 1, 1, 2, 2, 3]);
        assert_eq!([-24, -25, -74, -75].map(steps), [0, -1, -1, -2]);
    }
}
