//! Gaps between tiles, which are how a map maker blocks an edge.

use glam::Vec2;
use smallvec::SmallVec;

use super::{
    floors::Floor,
    triangles::{SegmentInterval, SurfacePatch},
};

/// The part of the segment from a floor's anchor to a point on one edge that has no floor.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gap {
    /// The widest gap that has more floor beyond it. Square tiles end anywhere within a hex.
    interior_width: f32,
    /// From where the floor ends to the edge.
    shortfall: Vec2,
    /// The inward direction of the side at which it ends.
    exit: Vec2,
}

impl Gap {
    /// Traces `floors[index]` to `end`. A difference in height alone is not a gap.
    pub fn from_floor(end: Vec2, floors: &[Floor], index: usize, patches: &[SurfacePatch]) -> Self {
        let start = floors[index].anchor;
        let intervals = patches.iter().filter_map(|patch| {
            let interval = patch.clip_segment(start, end)?;
            let point = start.lerp(end, interval.from.midpoint(interval.to));
            let height_error =
                |floor: &Floor| (floor.compute_height(point) - patch.compute_height(point)).abs();
            floors
                .iter()
                .all(|other| height_error(&floors[index]) <= height_error(other))
                .then_some(interval)
        });
        let mut intervals: SmallVec<_, 16> = intervals.collect();
        intervals.sort_by(|a, b| a.from.total_cmp(&b.from));
        let mut covered =
            SegmentInterval { from: 0.0, to: 0.0, exit: (start - end).normalize_or_zero() };
        let missing =
            |covered: SegmentInterval, until: f32| (end - start) * (until - covered.to).max(0.0);
        let mut interior_width = 0f32;
        for interval in intervals {
            // Measured straight across, also where the line meets the gap at a slant.
            interior_width = interior_width.max(-missing(covered, interval.from).dot(covered.exit));
            if interval.to > covered.to {
                covered = interval;
            }
        }
        Self { interior_width, shortfall: missing(covered, 1.0), exit: covered.exit }
    }

    pub fn get_width(self) -> f32 {
        self.interior_width.max(self.get_perpendicular_width())
    }

    /// The widest gap along this half of a path and the `other`.
    pub fn measure_joined_width(self, other: Self) -> f32 {
        // Unless the two floors end facing each other, the path runs outside them, as it would
        // around the end of a fence, and all of its length counts.
        let ends_face_each_other =
            self.exit.dot(other.exit) < -0.5 || self.exit == Vec2::ZERO || other.exit == Vec2::ZERO;
        let measure_shortfall = |gap: Self| {
            if ends_face_each_other {
                gap.get_perpendicular_width()
            } else {
                gap.shortfall.length()
            }
        };
        self.interior_width
            .max(other.interior_width)
            .max(measure_shortfall(self) + measure_shortfall(other))
    }

    fn get_perpendicular_width(self) -> f32 {
        -self.shortfall.dot(self.exit)
    }
}
