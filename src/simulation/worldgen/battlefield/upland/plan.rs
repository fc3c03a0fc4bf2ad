//! The start area and the roads of each upland, as local positions in the first side's half.

use glam::{Vec2, vec2};

use super::{
    UplandLandform,
    frame::Symmetry,
    relief::{MIDDLE, SUMMIT, UPPER},
};
use crate::simulation::content::Steps;

/// A road from the start area to the capture zone.
pub(super) struct RoadPlan {
    pub waypoints: Vec<Vec2>,
    /// Whether it crosses low ground on bridges, instead of on embankments.
    pub has_bridges: bool,
}

pub(super) struct UplandPlan {
    pub symmetry: Symmetry,
    pub zone_height: Steps,
    pub start_center: Vec2,
    pub start_height: Steps,
    /// Where two roads share a hex, the earlier one determines its height.
    pub roads: Vec<RoadPlan>,
}

impl UplandPlan {
    pub fn from_landform(landform: UplandLandform) -> Self {
        let create_road =
            |waypoints: &[Vec2]| RoadPlan { waypoints: waypoints.to_vec(), has_bridges: false };
        let create_bridge =
            |waypoints: &[Vec2]| RoadPlan { has_bridges: true, ..create_road(waypoints) };
        let create_plan = |symmetry, start_center, roads| Self {
            symmetry,
            zone_height: UPPER,
            start_center,
            start_height: MIDDLE,
            roads,
        };
        match landform {
            UplandLandform::Mesa => create_plan(
                Symmetry::Rotation,
                vec2(9.5, 0.0),
                vec![create_road(&[]), create_bridge(&[vec2(7.5, 4.5), vec2(1.5, 4.0)])],
            ),
            UplandLandform::Terraces => create_plan(
                Symmetry::Reflection,
                vec2(9.5, 0.0),
                vec![create_road(&[]), create_road(&[vec2(8.5, 4.5), vec2(3.0, 5.0)])],
            ),
            UplandLandform::Switchbacks => Self {
                zone_height: SUMMIT,
                ..create_plan(
                    Symmetry::Reflection,
                    vec2(9.0, -3.5),
                    vec![
                        create_road(&[vec2(2.0, -4.2), vec2(4.5, -0.5)]),
                        create_road(&[vec2(8.0, 2.0), vec2(3.0, 4.0)]),
                    ],
                )
            },
            UplandLandform::Crater => Self {
                start_height: UPPER - Steps(1),
                ..create_plan(
                    Symmetry::Rotation,
                    vec2(10.0, 0.0),
                    vec![create_bridge(&[]), create_road(&[vec2(5.5, 4.0), vec2(1.0, 6.0)])],
                )
            },
            UplandLandform::SeaStacks => Self {
                start_height: MIDDLE + Steps(1),
                ..create_plan(
                    Symmetry::Reflection,
                    vec2(9.5, 1.5),
                    vec![
                        create_bridge(&[vec2(5.5, -2.5)]),
                        create_road(&[vec2(5.0, 4.5), vec2(2.0, 4.0)]),
                    ],
                )
            },
            UplandLandform::Dam => create_plan(
                Symmetry::Reflection,
                vec2(9.5, -3.0),
                vec![create_road(&[vec2(5.0, 0.0)]), create_road(&[vec2(2.0, -4.2)])],
            ),
            UplandLandform::CliffTown => create_plan(
                Symmetry::Rotation,
                vec2(10.0, 0.0),
                vec![create_bridge(&[]), create_road(&[vec2(8.0, 5.0), vec2(1.5, 5.0)])],
            ),
            UplandLandform::TwinPeaks => create_plan(
                Symmetry::Rotation,
                vec2(9.5, 0.0),
                vec![create_road(&[]), create_road(&[vec2(8.5, 5.0), vec2(2.0, 5.5)])],
            ),
        }
    }
}
