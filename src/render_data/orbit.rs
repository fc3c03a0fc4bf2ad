//! A camera that orbits a point on the map.

use std::ops::RangeInclusive;

use glam::{EulerRot, FloatExt, Quat, Vec2, Vec3, Vec3Swizzles};

use super::{MapBounds, PickRay, faces::get_tile_center};
use crate::simulation::map::{Hex, Map, Scenario};

/// Measured from the horizon.
const PITCH_RANGE_RADIANS: RangeInclusive<f32> = 0.35..=1.5;
const MIN_DISTANCE: f32 = 8.0;
/// Extended on a large map, so that the whole map can be shown.
const DEFAULT_MAX_DISTANCE: f32 = 110.0;
/// The minimum distance between the eye and the obstacle below it, in world units.
const MIN_GROUND_CLEARANCE: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrbitCamera {
    pub focus: Vec3,
    /// In radians. At 0, the camera faces north.
    pub yaw: f32,
    pub pitch: f32,
    pub distance: f32,
}

impl OrbitCamera {
    pub const VERTICAL_FOV_RADIANS: f32 = 0.52;

    /// Frames the starts and the capture zone, ignoring points far from the first start.
    pub fn frame_scenario(scenario: &Scenario, bounds: MapBounds) -> Self {
        let starts = scenario.starts.iter().map(|start| start.tile);
        let tiles = starts.chain(scenario.objective.capture_zone.iter().copied());
        let points: Vec<_> = tiles.map(|id| get_tile_center(&scenario.map[id])).collect();
        let first = points.first().copied().unwrap_or(bounds.center());
        let iter_nearby_points = || {
            points
                .iter()
                .copied()
                .chain([bounds.center().with_y(first.y)])
                .filter(|point| point.distance(first) < 45.0)
        };
        let min = iter_nearby_points().fold(first, Vec3::min);
        let max = iter_nearby_points().fold(first, Vec3::max);
        let distance = ((max.x - min.x) * 1.2).max((max.z - min.z) * 2.0) + 12.0;
        // The yaw shows two faces of each cliff, and the southward offset clears the bottom panels.
        let focus = min.midpoint(max) + Vec3::Z * distance * 0.02;
        Self { focus, yaw: -0.2, pitch: 0.8, distance: distance.max(30.0) }
    }

    pub fn frame_whole_map(bounds: MapBounds) -> Self {
        let size = bounds.max - bounds.min;
        let focus = bounds.center().with_y(bounds.min.y) + Vec3::Z * size.z * 0.03;
        Self { focus, yaw: 0.0, pitch: 1.0, distance: (size.z * 2.0).max(size.x * 1.9) }
    }

    /// Frames all of a small map or the center of a large one, above the editor's toolbar.
    pub fn frame_for_editor(map: &Map, bounds: MapBounds) -> Self {
        let whole_map_view = Self::frame_whole_map(bounds);
        let center = map.top_tile(map.size().center_hex());
        let height = center.map_or(bounds.center().y, |id| map[id].height.to_world_units());
        let focus = whole_map_view.focus.with_y(height - map.size().world_extent().y * 0.08);
        Self { focus, pitch: 0.9, distance: whole_map_view.distance.min(120.0), ..whole_map_view }
            .scale_distance(1.1)
    }

    pub fn scale_distance(self, factor: f32) -> Self {
        Self { distance: self.distance * factor, ..self }
    }

    /// Clamps the focus, pitch and distance. The focus range shrinks toward the center at large
    /// distances, so that zooming out ends with the whole map in view.
    pub fn clamp_to_bounds(self, bounds: MapBounds) -> Self {
        let whole_map_view = Self::frame_whole_map(bounds);
        let fraction = ((self.distance - DEFAULT_MAX_DISTANCE)
            / (whole_map_view.distance - DEFAULT_MAX_DISTANCE).max(DEFAULT_MAX_DISTANCE))
        .clamp(0.0, 1.0);
        let [min, max] = [bounds.min, bounds.max]
            .map(|corner| corner.lerp(whole_map_view.focus.with_y(corner.y), fraction * 0.9));
        Self {
            focus: self.focus.clamp(min, max),
            pitch: self.pitch.clamp(*PITCH_RANGE_RADIANS.start(), *PITCH_RANGE_RADIANS.end()),
            distance: clamp_distance(self.distance, bounds),
            ..self
        }
    }

    /// Scales the distance by `factor`, keeping `point` at the same screen position.
    pub fn zoom_at_point(self, factor: f32, point: Vec3, bounds: MapBounds) -> Self {
        let distance = clamp_distance(self.distance * factor, bounds);
        Self { focus: point.lerp(self.focus, distance / self.distance), distance, ..self }
    }

    /// Moves the focus by the world-space `(x, z)` offset `delta`, following the ground's height.
    pub fn pan_by(self, map: &Map, delta: Vec2) -> Self {
        let from = self.focus.xz();
        let to = self.focus.xz() + delta;
        let rise = compute_average_ground_height(map, to)
            .zip(compute_average_ground_height(map, from))
            .map_or(0.0, |(a, b)| a - b);
        Self { focus: Vec3::new(to.x, self.focus.y + rise, to.y), ..self }
    }

    /// Converts the direction `screen` (right, up) to a world-space `(x, z)` direction.
    pub fn screen_to_ground_direction(self, screen: Vec2) -> Vec2 {
        (Quat::from_rotation_y(self.yaw) * Vec3::new(screen.x, 0.0, -screen.y)).xz()
    }

    pub fn lerp(self, target: Self, fraction: f32) -> Self {
        Self {
            focus: self.focus.lerp(target.focus, fraction),
            yaw: self.yaw.lerp(target.yaw, fraction),
            pitch: self.pitch.lerp(target.pitch, fraction),
            distance: self.distance.lerp(target.distance, fraction),
        }
    }

    /// Raises the eye if it is within `MIN_GROUND_CLEARANCE` of the terrain, keeping the focus.
    pub fn raise_above_terrain(self, map: &Map) -> Self {
        let eye = self.eye_position();
        // Each tile's lift falls off linearly with distance, so that the result is continuous.
        let lifts = map.tiles_within(Hex::from_world_position(eye.xz()), 4).map(|id| {
            let excess_distance = (map[id].hex.center().distance(eye.xz()) - 1.5).max(0.0);
            let rise = map[id].slope.to_gradient().length();
            let lift = map.obstacle_top(id).to_world_units() + rise + MIN_GROUND_CLEARANCE - eye.y;
            lift * (1.0 - excess_distance / 3.5).max(0.0)
        });
        let offset = eye + Vec3::Y * lifts.fold(0.0, f32::max) - self.focus;
        Self { pitch: offset.y.atan2(offset.xz().length()), distance: offset.length(), ..self }
    }

    pub fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0)
    }

    pub fn eye_position(self) -> Vec3 {
        self.focus + self.rotation() * Vec3::Z * self.distance
    }

    /// Returns the ray through `pixel`, measured from the top left of a viewport of size `screen`.
    pub fn screen_to_ray(self, pixel: Vec2, screen: Vec2) -> PickRay {
        let offset = (pixel - screen / 2.0) / compute_focal_length(screen);
        let direction = self.rotation() * Vec3::new(offset.x, -offset.y, -1.0).normalize();
        PickRay { origin: self.eye_position(), direction }
    }

    /// Projects `point` to a pixel. Returns `None` if it is behind the camera.
    pub fn world_to_screen(self, point: Vec3, screen: Vec2) -> Option<Vec2> {
        let view_position = self.rotation().inverse() * (point - self.eye_position());
        (view_position.z < 0.0).then(|| {
            screen / 2.0
                + Vec2::new(view_position.x, -view_position.y) / -view_position.z
                    * compute_focal_length(screen)
        })
    }
}

fn clamp_distance(distance: f32, bounds: MapBounds) -> f32 {
    distance.clamp(
        MIN_DISTANCE,
        DEFAULT_MAX_DISTANCE.max(OrbitCamera::frame_whole_map(bounds).distance * 1.15),
    )
}

fn compute_focal_length(screen: Vec2) -> f32 {
    screen.y.max(1.0) / 2.0 / (OrbitCamera::VERTICAL_FOV_RADIANS / 2.0).tan()
}

/// Returns the distance-weighted mean height around `point`, which smooths out single hexes.
fn compute_average_ground_height(map: &Map, point: Vec2) -> Option<f32> {
    let tiles =
        Hex::from_world_position(point).hexes_within(9).filter_map(|hex| map.ground_tile(hex));
    let weighted_heights = tiles.map(|id| {
        let weight = (12.0 - map[id].hex.center().distance(point)).max(0.0);
        Vec2::new(map[id].height.to_world_units(), 1.0) * weight
    });
    let sum: Vec2 = weighted_heights.sum();
    (sum.y > 0.0).then(|| sum.x / sum.y)
}
