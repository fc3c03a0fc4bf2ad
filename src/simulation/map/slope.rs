//! The inclination of a tile.

use glam::Vec2;

use super::{Edge, Hex};
use crate::simulation::content::Height;

/// A plane through the tile's center.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slope {
    /// The rise from the west corner to the east corner.
    pub east: Height,
    /// The rise from the north edge to the south edge.
    pub south: Height,
}

impl Slope {
    pub const FLAT: Self = Self { east: Height::ZERO, south: Height::ZERO };
    /// The distances over which `east` and `south` are measured.
    const RUN: Vec2 = Vec2::new(2.0, Hex::SPACING.y);

    /// Creates a slope whose edge `up` is higher than the opposite edge by `rise`.
    pub fn from_ramp(up: Edge, rise: Height) -> Self {
        let (east, south) = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)][up.index()];
        Self { east: rise * east, south: Height((rise * south).0 / 2) }
    }

    /// The inverse of [`Self::from_ramp`], or `None` if the slope is flat or not a ramp.
    pub fn to_ramp(self) -> Option<(Edge, Height)> {
        let rise = Height(if self.east == Height::ZERO { self.south } else { self.east }.0.abs());
        let up = Edge::ALL.into_iter().find(|&up| Self::from_ramp(up, rise) == self);
        up.filter(|_| self != Self::FLAT).map(|up| (up, rise))
    }

    pub fn from_gradient(gradient: Vec2) -> Self {
        let [east, south] = (gradient * Self::RUN).to_array().map(Height::from_world_units);
        Self { east, south }
    }

    /// The rise for each world unit east and south.
    pub fn to_gradient(self) -> Vec2 {
        Vec2::new(self.east.to_world_units(), self.south.to_world_units()) / Self::RUN
    }

    /// Steeper than 50°: (east / 200)² + (south / 100√3)² > tan² 50°, in integer arithmetic.
    pub fn is_too_steep(self) -> bool {
        3 * i64::from(self.east.0).pow(2) + 4 * i64::from(self.south.0).pow(2) > 170_433
    }

    /// How far the corner at which `edge` begins lies above the center.
    #[inline]
    pub(super) fn corner_offset(self, edge: Edge) -> Height {
        if self == Self::FLAT {
            return Height::ZERO;
        }
        let (east, south) = edge.start_corner_offset();
        Height((self.east.0 * east + self.south.0 * south * 2) / 4)
    }
}
