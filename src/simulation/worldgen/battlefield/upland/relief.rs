//! Composes the heights of an upland: its landform in the middle, and terraced noise with
//! outcrops around that. Adjacent levels are one ledge apart.

use glam::{Vec2, vec2};
use rand::RngExt;

use super::{
    UplandLandform,
    frame::{Frame, SYMMETRIC_RADIUS, UplandNoise},
    grid::{Cell, Surface},
};
use crate::simulation::{
    content::Steps,
    map::Hex,
    worldgen::{WorldgenRng, battlefield::ground::WATER_LEVEL},
};

/// Too high to climb, and high enough to cause fall damage.
pub(super) const LEDGE_HEIGHT: Steps = Steps(3);
pub(super) const LOWER: Steps = WATER_LEVEL;
pub(super) const MIDDLE: Steps = Steps(LOWER.0 + LEDGE_HEIGHT.0);
pub(super) const UPPER: Steps = Steps(MIDDLE.0 + LEDGE_HEIGHT.0);
pub(super) const SUMMIT: Steps = Steps(UPPER.0 + LEDGE_HEIGHT.0);
const OUTCROP_COUNT: usize = 3;

/// A round area that is raised by one level.
struct Outcrop {
    center: Vec2,
    radius: f32,
}

pub(super) struct Relief<'a> {
    landform: UplandLandform,
    frame: &'a Frame,
    /// From 0 to 1; varies the proportions of the landform.
    elongation: f32,
    /// The gradient of the surrounding land, in levels per world unit.
    tilt: Vec2,
    outcrops: [Outcrop; OUTCROP_COUNT],
}

impl<'a> Relief<'a> {
    pub fn new_random(landform: UplandLandform, frame: &'a Frame, rng: &mut WorldgenRng) -> Self {
        let mut sample_range = |min: f32, max: f32| min + (max - min) * rng.random::<f32>();
        Self {
            landform,
            frame,
            elongation: sample_range(0.0, 1.0),
            tilt: vec2(sample_range(-0.04, 0.04), sample_range(-0.04, 0.0)),
            outcrops: std::array::from_fn(|_| Outcrop {
                center: vec2(sample_range(3.0, 13.0), sample_range(-12.0, 12.0)),
                radius: sample_range(1.8, 2.9),
            }),
        }
    }

    pub fn create_cell(&self, hex: Hex) -> Cell {
        let local = self.frame.fold_hex(hex);
        let jitter = self.frame.sample_noise(UplandNoise::Outline, hex, 9.0);
        if let Some(cell) = self.create_landform_cell(hex, local, jitter) {
            return cell;
        }
        let cell = self.create_surrounding_cell(hex, jitter);
        let is_in_outcrop = self
            .outcrops
            .iter()
            .any(|outcrop| outcrop.center.distance(local) + jitter * 0.5 < outcrop.radius);
        match cell.surface {
            Surface::Natural if is_in_outcrop && cell.height < UPPER => {
                Cell::from_height(cell.height + LEDGE_HEIGHT)
            }
            _ => cell,
        }
    }

    /// Returns `None` outside the landform. `jitter` displaces its outlines, in world units.
    fn create_landform_cell(&self, hex: Hex, local: Vec2, jitter: f32) -> Option<Cell> {
        let Vec2 { x, y } = local;
        let elongation = self.elongation;
        let create_land = |height| Some(Cell::from_height(height));
        let create_surface = |height, surface| Some(Cell { surface, ..Cell::from_height(height) });
        match self.landform {
            UplandLandform::Mesa => {
                match vec2(x, y / (1.2 + 0.7 * elongation)).length() + jitter * 1.2 {
                    ..3.0 => create_land(UPPER),
                    ..4.6 => create_surface(UPPER, Surface::Rock),
                    ..7.4 => create_land(LOWER),
                    ..8.6 => create_land(MIDDLE),
                    _ => None,
                }
            }
            UplandLandform::Terraces if x + jitter * 2.0 > 12.5 => None,
            UplandLandform::Terraces => match y + jitter - x * x * (0.035 + 0.025 * elongation) {
                ..-11.5 | 7.5.. => None,
                ..-9.0 => Some(Cell::from_water(Steps(1))),
                ..-6.0 => create_surface(LOWER, Surface::Field),
                ..-2.6 => create_surface(MIDDLE, Surface::Field),
                ..3.0 => create_land(UPPER),
                _ => create_surface(SUMMIT, Surface::Field),
            },
            UplandLandform::Switchbacks => {
                let spur_scale = if y > 0.0 { 0.3 + 0.3 * elongation } else { 1.0 };
                match vec2(x * 0.7, y * spur_scale).length() + jitter * 0.6 {
                    ..2.6 => create_surface(SUMMIT, Surface::Rock),
                    ..4.9 => create_land(UPPER),
                    ..7.0 => create_land(MIDDLE),
                    ..9.0 if y < 0.0 => create_land(LOWER),
                    _ => None,
                }
            }
            UplandLandform::Crater => {
                match vec2(x, y / (1.0 + 0.35 * elongation)).length() + jitter * 0.5 {
                    ..2.5 => create_land(UPPER),
                    ..5.4 => Some(Cell::from_water(Steps(2))),
                    ..8.2 => create_surface(UPPER, Surface::Rock),
                    ..10.3 => create_land(MIDDLE),
                    _ => None,
                }
            }
            UplandLandform::SeaStacks => {
                let inland_distance = y + jitter * 1.2 - 4.0 + x * x * (0.035 + 0.04 * elongation);
                if local.length() + jitter * 0.5 < 2.9 {
                    create_land(UPPER)
                } else if local.distance(vec2(5.8, -3.0)) < 1.9 {
                    create_surface(UPPER - Steps(1), Surface::Rock)
                } else if inland_distance > 0.0 {
                    (inland_distance < 3.5).then(|| Cell::from_height(MIDDLE + Steps(1)))
                } else if local.length() > 6.0
                    && self.frame.sample_noise(UplandNoise::Stacks, hex, 8.0) > 0.62
                {
                    create_surface(MIDDLE + Steps(i32::from(jitter > 0.0) * 2), Surface::Rock)
                } else {
                    Some(Cell::from_water(if inland_distance > -7.0 { Steps(2) } else { Steps(3) }))
                }
            }
            UplandLandform::Dam => {
                let reservoir_distance =
                    vec2(x, (y - 3.0) / (0.9 + 0.9 * elongation)).length() + jitter * 1.5;
                let gorge_distance = x + jitter * 1.5;
                match y {
                    -1.9..1.9 if x < 7.0 => create_surface(UPPER, Surface::Paving),
                    1.9.. if reservoir_distance < 5.8 => {
                        Some(Cell { height: UPPER - Steps(3), ..Cell::from_water(Steps(2)) })
                    }
                    0.0.. => (reservoir_distance < 8.6).then(|| Cell::from_height(UPPER)),
                    -5.0.. if x < 4.5 => create_surface(MIDDLE, Surface::Paving),
                    _ if gorge_distance < 1.8 => Some(Cell::from_water(Steps(1))),
                    _ if gorge_distance < 4.6 || (gorge_distance < 7.0 && y > -7.0) => {
                        create_land(LOWER)
                    }
                    _ => (gorge_distance < 7.5).then(|| Cell::from_height(MIDDLE)),
                }
            }
            UplandLandform::CliffTown => {
                match vec2(x, y / (1.9 + 1.2 * elongation)).length() + jitter * 0.7 {
                    ..3.0 => create_surface(UPPER, Surface::Town),
                    ..5.2 => create_surface(MIDDLE, Surface::Town),
                    ..7.4 => create_land(LOWER),
                    _ => None,
                }
            }
            UplandLandform::TwinPeaks => {
                let peak = vec2(1.0 + 2.0 * elongation, 6.0);
                let peak_distance = local.distance(peak).min(local.distance(-peak));
                match peak_distance.min(local.length() + 1.8) + jitter * 0.7 {
                    ..2.9 if peak_distance < 3.7 => create_surface(SUMMIT, Surface::Rock),
                    ..4.5 => create_land(UPPER),
                    ..6.4 => create_land(MIDDLE),
                    ..8.2 => create_land(LOWER),
                    _ => None,
                }
            }
        }
    }

    /// The highest level occurs only in the far north, where it occludes nothing from the camera.
    fn create_surrounding_cell(&self, hex: Hex, jitter: f32) -> Cell {
        let offset = self.frame.get_offset(hex);
        let outer_weight = ((offset.length() - SYMMETRIC_RADIUS) / 4.0).clamp(0.0, 1.0);
        let level = self.frame.sample_noise(UplandNoise::Levels, hex, 24.0) * 1.5
            + jitter * 0.2
            + self.tilt.dot(offset).clamp(-0.7, 0.7) * outer_weight;
        let height = match level {
            ..-1.5 => return Cell::from_water(Steps(2)),
            ..-1.1 => return Cell::from_water(Steps(1)),
            ..-0.4 => LOWER,
            ..0.5 => MIDDLE,
            1.15.. if outer_weight > 0.0 && offset.y < -6.0 => SUMMIT,
            _ => UPPER,
        };
        let has_swell =
            outer_weight > 0.0 && self.frame.sample_noise(UplandNoise::Swell, hex, 14.0) > 0.15;
        Cell::from_height(height + Steps(has_swell.into()))
    }
}
