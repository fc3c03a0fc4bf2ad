//! The positions of the water, crossings, start areas and capture zone of each landform.
//!
//! Positions are world `(x, z)` relative to the center of the map. They do not scale with the map's
//! size, so the squads meet equally soon on a large map.

use glam::{Vec2, vec2};

use super::{landform::RiverLandform, summit::Summit};
use crate::simulation::{content::Steps, map::Edge};

const DEFAULT_RIVER_HALF_WIDTH: f32 = 1.8;

#[derive(Clone, Copy)]
pub(super) enum RiverShape {
    /// A line through `origin`. `normal` has unit length.
    Straight { origin: Vec2, normal: Vec2 },
    /// Flows from the north, splits around the center, and rejoins.
    Forked,
    /// Flows from the north, splits around the center, and ends in the sea.
    Delta,
}

/// Level ground for a structure.
#[derive(Clone, Copy)]
pub(super) struct StructurePad {
    pub position: Vec2,
    pub height: Steps,
    /// In hexes.
    pub radius: u32,
}

pub(super) struct LandformPlan {
    pub river: RiverShape,
    pub river_half_width: f32,
    /// The distance from the center southward to the sea, if there is one.
    pub shore_offset: Option<f32>,
    pub summit: Option<Summit>,
    pub pad: Option<StructurePad>,
    pub bridges: Vec<Vec2>,
    /// The height of the bridge decks above the water.
    pub deck_height: Steps,
    /// On a straight river, each is projected onto the meandering centerline.
    pub fords: [Vec2; 2],
    pub start_centers: [Vec2; 2],
}

impl LandformPlan {
    /// `mirror_sign` is 1 or −1; −1 mirrors the asymmetric features.
    pub fn from_landform(landform: RiverLandform, mirror_sign: f32) -> Self {
        use Edge::{N, NE, NW, S, SE, SW};

        let create_summit = |z, height, ramp_directions| {
            Some(Summit { position: vec2(0.0, z), height: Steps(height), ramp_directions })
        };
        let valley = Self {
            river: RiverShape::Straight { origin: Vec2::ZERO, normal: Vec2::X },
            river_half_width: DEFAULT_RIVER_HALF_WIDTH,
            shore_offset: None,
            summit: None,
            pad: None,
            bridges: vec![Vec2::ZERO],
            deck_height: Steps(2),
            fords: mirror_through_center(vec2(0.0, 6.0)),
            start_centers: mirror_east_west(10.5, 0.0),
        };
        match landform {
            RiverLandform::Valley => valley,
            RiverLandform::Canyon => Self {
                deck_height: Steps(5),
                fords: mirror_through_center(vec2(0.0, 8.0)),
                ..valley
            },
            RiverLandform::Crossing => {
                let normal = vec2(0.866, 0.5 * mirror_sign);
                Self {
                    river: RiverShape::Straight { origin: Vec2::ZERO, normal },
                    river_half_width: 2.8,
                    fords: mirror_through_center(normal.perp() * 6.0),
                    start_centers: mirror_through_center(normal * 11.0),
                    ..valley
                }
            }
            RiverLandform::Peak => {
                let ramp_directions: &[Edge] =
                    if mirror_sign > 0.0 { &[N, SE, S, NW] } else { &[N, NE, S, SW] };
                Self {
                    river: RiverShape::Forked,
                    summit: create_summit(0.0, 6, ramp_directions),
                    bridges: mirror_through_center(vec2(6.5, 3.7 * mirror_sign)).into(),
                    fords: mirror_through_center(vec2(6.3, -4.0 * mirror_sign)),
                    start_centers: mirror_east_west(12.0, 0.0),
                    ..valley
                }
            }
            RiverLandform::Slope => Self {
                river: RiverShape::Straight { origin: vec2(0.0, 2.0), normal: Vec2::Y },
                summit: create_summit(-6.9, 7, &[N, SE, SW]),
                bridges: vec![vec2(0.0, 2.0)],
                fords: mirror_east_west(8.0, 2.0),
                start_centers: mirror_east_west(10.5, 7.5),
                ..valley
            },
            RiverLandform::Coast => Self {
                river: RiverShape::Delta,
                shore_offset: Some(4.0),
                summit: create_summit(3.5, 7, &[N, NE, NW]),
                bridges: mirror_east_west(7.0, -4.5).into(),
                fords: mirror_east_west(8.0, 0.5),
                start_centers: mirror_east_west(12.5, -3.0),
                ..valley
            },
        }
    }

    /// Returns a plan with a pad of `radius` hexes in the center, and the river south of it.
    pub fn with_structure(landform: RiverLandform, radius: u32) -> Self {
        let base_plan = Self::from_landform(landform, 1.0);
        let river_origin = vec2(0.0, 11.0);
        let height = match landform {
            RiverLandform::Peak => Steps(6),
            RiverLandform::Slope | RiverLandform::Canyon => Steps(5),
            RiverLandform::Valley | RiverLandform::Crossing | RiverLandform::Coast => Steps(3),
        };
        let bridges = match landform {
            RiverLandform::Valley | RiverLandform::Crossing => vec![river_origin + Vec2::X * 7.0],
            RiverLandform::Peak
            | RiverLandform::Slope
            | RiverLandform::Coast
            | RiverLandform::Canyon => Vec::new(),
        };
        Self {
            river: RiverShape::Straight { origin: river_origin, normal: Vec2::Y },
            river_half_width: DEFAULT_RIVER_HALF_WIDTH,
            shore_offset: base_plan.shore_offset.map(|_| 9.0),
            summit: None,
            pad: Some(StructurePad { position: vec2(0.0, -1.7), height, radius }),
            bridges,
            deck_height: base_plan.deck_height,
            fords: [-9.0, 13.0].map(|x| river_origin + Vec2::X * x),
            start_centers: mirror_east_west(12.0, -1.0),
        }
    }
}

fn mirror_through_center(position: Vec2) -> [Vec2; 2] {
    [-position, position]
}

fn mirror_east_west(x: f32, z: f32) -> [Vec2; 2] {
    [vec2(-x, z), vec2(x, z)]
}
