//! Combines a [`LandformPlan`] with noise into distance fields for the water and a height field.
//!
//! A `position` is in world units, relative to the center of the map; its `y` points south.

use fastnoise_lite::FastNoiseLite;
use glam::{Vec2, vec2};

use super::{
    landform::RiverLandform,
    plan::{LandformPlan, RiverShape},
};
use crate::simulation::map::{Hex, MapSize};

const ISLAND_RADIUS: f32 = 7.5;
/// The maximum slope of a river bank, in steps per world unit.
const BANK_SLOPE: f32 = 0.8;

/// Selects one of several independent noise fields.
#[derive(Clone, Copy)]
pub(super) enum NoiseChannel {
    Meander,
    RiverWidth,
    Hills,
    Crags,
    Woods,
    Pines,
}

pub(super) struct BattlefieldLayout {
    pub plan: LandformPlan,
    landform: RiverLandform,
    center: Vec2,
    noise: FastNoiseLite,
}

impl BattlefieldLayout {
    /// `structure_radius` is in hexes, and `None` if there is no structure.
    pub fn new(
        landform: RiverLandform,
        size: MapSize,
        structure_radius: Option<u32>,
        seed: i32,
    ) -> Self {
        let mut noise = FastNoiseLite::with_seed(seed);
        noise.set_frequency(Some(1.0));
        let plan = match structure_radius {
            Some(radius) => LandformPlan::with_structure(landform, radius),
            None => LandformPlan::from_landform(landform, if seed % 2 == 0 { 1.0 } else { -1.0 }),
        };
        Self { plan, landform, center: size.center_hex().center(), noise }
    }

    pub fn hex_to_position(&self, hex: Hex) -> Vec2 {
        hex.center() - self.center
    }

    pub fn position_to_hex(&self, position: Vec2) -> Hex {
        Hex::from_world_position(position + self.center)
    }

    /// Returns noise from −1 to 1, with features about `wavelength` world units apart.
    pub fn sample_noise(&self, channel: NoiseChannel, position: Vec2, wavelength: f32) -> f32 {
        let point = position / wavelength + 37.3 * (1 + channel as u8) as f32;
        self.noise.get_noise_2d(point.x, point.y)
    }

    /// The distance to the river's centerline, with opposite signs on the two banks.
    pub fn signed_distance_to_river_center(&self, position: Vec2) -> f32 {
        let main_stem_distance = (position.x - self.compute_meander_offset(position.y)).abs();
        match self.plan.river {
            RiverShape::Straight { origin, normal } => {
                let offset = position - origin;
                let meander_scale = if normal == Vec2::Y { 0.6 } else { 1.0 };
                let meander = self.compute_meander_offset(normal.perp_dot(offset));
                normal.dot(offset) - meander * meander_scale
            }
            RiverShape::Forked => (position.length() - ISLAND_RADIUS).min(main_stem_distance),
            RiverShape::Delta => {
                let stretched = vec2(position.x, (position.y + 1.0).min(0.0) * 0.85);
                let branch_distance = stretched.length() - ISLAND_RADIUS - 0.5;
                if position.y < 0.0 {
                    branch_distance.min(main_stem_distance)
                } else {
                    branch_distance
                }
            }
        }
    }

    /// The distance to the river's edge; negative inside the river.
    pub fn distance_to_river(&self, position: Vec2) -> f32 {
        self.signed_distance_to_river_center(position).abs()
            - self.plan.river_half_width
            - 0.4 * self.sample_noise(NoiseChannel::RiverWidth, position, 14.0)
    }

    /// The distance to the shore; negative in the sea, and `f32::MAX` if there is no sea.
    pub fn distance_to_sea(&self, position: Vec2) -> f32 {
        let Some(shore_offset) = self.plan.shore_offset else { return f32::MAX };
        let headland = (3.0 - position.x.abs() * 0.5).max(0.0);
        shore_offset + headland + self.compute_meander_offset(position.x) * 0.6 - position.y
    }

    pub fn distance_to_nearest_ford(&self, position: Vec2) -> f32 {
        let [first, second] = self.plan.fords.map(|ford| match self.plan.river {
            RiverShape::Straight { normal, .. } => {
                ford - normal * self.signed_distance_to_river_center(ford)
            }
            RiverShape::Forked | RiverShape::Delta => ford,
        });
        first.distance(position).min(second.distance(position))
    }

    /// Returns the upper bound on the elevation that keeps the banks walkable. In a canyon, it
    /// applies only around the fords, where it cuts gullies.
    pub fn compute_max_elevation(&self, position: Vec2) -> f32 {
        match self.landform {
            RiverLandform::Canyon => (self.distance_to_nearest_ford(position) - 2.4).max(0.0) * 0.9,
            _ => self.distance_to_river(position) * BANK_SLOPE,
        }
    }

    /// Returns the height above the water in steps, without crags.
    pub fn compute_elevation(&self, position: Vec2) -> f32 {
        let river_offset = self.signed_distance_to_river_center(position);
        let inland = (river_offset.abs() - 2.5).max(0.0);
        // The camera faces north, so land that rises northward occludes nothing.
        let backdrop = (-position.y / 7.0).clamp(-0.6, 2.0);
        let hills = 1.2 * self.sample_noise(NoiseChannel::Hills, position, 16.0);
        let has_pad = self.plan.pad.is_some();
        match self.landform {
            RiverLandform::Peak if has_pad => (6.0 - position.length() * 0.3).max(0.5) + hills,
            RiverLandform::Peak if river_offset < 0.0 => inland * 0.7 + hills,
            RiverLandform::Peak => (inland * 0.25).min(2.0) + backdrop + hills,
            RiverLandform::Valley if has_pad => (position.length() * 0.6 - 7.0).min(6.0) + hills,
            RiverLandform::Valley => (inland * 0.42).min(4.0) + backdrop * 0.6 + hills,
            RiverLandform::Slope if river_offset < 0.0 => {
                (inland * 0.45).min(3.0) + backdrop * 1.2 + hills
            }
            RiverLandform::Slope => (inland * 0.15).min(1.5) + hills,
            RiverLandform::Crossing => (inland * 0.16).min(2.0) + backdrop * 0.6 + hills,
            RiverLandform::Coast => 2.4 + backdrop * 0.4 + hills * 0.8,
            RiverLandform::Canyon => {
                3.4 + (inland * 0.2).min(2.0) * (0.5 + hills) + backdrop.max(0.0) * 0.7
            }
        }
    }

    /// Returns the center of each side's start area, clamped to the map.
    pub fn compute_start_centers(&self) -> [Hex; 2] {
        let bound = self.center - 1.5;
        self.plan.start_centers.map(|center| self.position_to_hex(center.clamp(-bound, bound)))
    }

    /// The distance in hexes to the nearest start center, summit or structure pad. Crags, forests
    /// and farms keep clear of these.
    pub fn distance_to_reserved_area(&self, hex: Hex) -> u32 {
        let summit_area = self.plan.summit.map(|summit| (summit.position, 1));
        let pad_area = self.plan.pad.map(|pad| (pad.position, pad.radius - 2));
        let central_distance = summit_area.or(pad_area).map(|(position, radius)| {
            self.position_to_hex(position).distance(hex).saturating_sub(radius)
        });
        let [first, second] = self.compute_start_centers().map(|center| center.distance(hex));
        first.min(second).min(central_distance.unwrap_or(u32::MAX))
    }

    /// Returns the lateral offset of the river at `distance_along` it. It is 0 at the map's center.
    fn compute_meander_offset(&self, distance_along: f32) -> f32 {
        let amplitude = (distance_along.abs() * 0.4).min(4.0);
        self.sample_noise(NoiseChannel::Meander, vec2(distance_along, 0.0), 34.0) * amplitude
    }
}
