//! The six edges of a hex.

use std::str::FromStr;

use derive_more::Display;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Hex;
use crate::file_io::quote_excerpt;

/// Clockwise from north. Edge `i` runs from corner `i` to corner `i + 1`.
#[derive(
    Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Edge {
    N,
    NE,
    SE,
    S,
    SW,
    NW,
}

impl Edge {
    pub const ALL: [Self; 6] = [Self::N, Self::NE, Self::SE, Self::S, Self::SW, Self::NW];

    pub fn index(self) -> usize {
        self as usize
    }

    /// Rotates by `sixths` × 60°.
    pub fn rotate_clockwise(self, sixths: usize) -> Self {
        Self::ALL[(self.index() + sixths) % 6]
    }

    /// Returns the edge nearest to the point at `offset` from the center of a hex.
    pub fn from_direction(offset: Vec2) -> Self {
        let outward = |edge: &Self| offset.dot(Hex::default().edge_midpoint(*edge));
        Self::ALL.into_iter().max_by(|a, b| outward(a).total_cmp(&outward(b))).unwrap_or(Self::N)
    }

    pub fn opposite(self) -> Self {
        self.rotate_clockwise(3)
    }

    /// From the center to the edge's first corner: east in half radii, south in apothems.
    pub(super) fn start_corner_offset(self) -> (i32, i32) {
        [(-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)][self.index()]
    }

    pub(super) fn to_axial(self) -> hexx::Hex {
        let (q, r) = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)][self.index()];
        hexx::Hex::new(q, r)
    }
}

impl FromStr for Edge {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let matches_text = |edge: &Self| edge.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(matches_text).ok_or_else(|| {
            format!("{} is not an edge; a hex has N, NE, SE, S, SW and NW", quote_excerpt(text))
        })
    }
}
