//! The position, orientation and symmetry of an upland, and noise that has the same symmetry.
//!
//! A local position is in world units from the capture zone. Its `x` points to the first side's
//! start area, and its `y` uphill, if the landform has a slope.

use fastnoise_lite::FastNoiseLite;
use glam::{Vec2, vec2};
use rand::RngExt;

use crate::simulation::{
    map::{Hex, MapSize},
    worldgen::WorldgenRng,
};

const COS_30: f32 = 0.866_025_4;
/// The directions from west through north to east, 30° apart. Each is a mirror axis of the grid.
const NORTHERN_DIRECTIONS: [Vec2; 7] = [
    vec2(-1.0, 0.0),
    vec2(-COS_30, -0.5),
    vec2(-0.5, -COS_30),
    vec2(0.0, -1.0),
    vec2(0.5, -COS_30),
    vec2(COS_30, -0.5),
    vec2(1.0, 0.0),
];
/// The maximum distance of the capture zone from the center of the map, on each axis.
const MAX_OFFSET_HEXES: i32 = 2;
/// Noise is symmetric within this distance of the capture zone, in world units.
pub(super) const SYMMETRIC_RADIUS: f32 = 11.5;
/// The width of the ring in which symmetric noise fades to plain noise.
const BLEND_WIDTH: f32 = 3.0;
/// The rounding error up to which a position counts as lying on the local `y` axis.
const AXIS_TOLERANCE: f32 = 0.01;

/// The transformation that maps one side's half of the battlefield to the other's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symmetry {
    /// A half turn around the capture zone.
    Rotation,
    /// A reflection in the local `y` axis.
    Reflection,
}

/// Selects one of several independent noise fields.
#[derive(Clone, Copy)]
pub(super) enum UplandNoise {
    Outline,
    Levels,
    Swell,
    Stacks,
    Obstacles,
    Woods,
    Pines,
}

pub(super) struct Frame {
    /// The center of the capture zone.
    pub origin: Hex,
    x_axis: Vec2,
    y_axis: Vec2,
    symmetry: Symmetry,
    noise: FastNoiseLite,
}

impl Frame {
    /// With [`Symmetry::Reflection`], uphill is never toward the default camera, which faces north.
    pub fn new_random(size: MapSize, symmetry: Symmetry, rng: &mut WorldgenRng) -> Self {
        let center = size.center_hex();
        let [col, row] = [center.col, center.row]
            .map(|coordinate| coordinate + rng.random_range(-MAX_OFFSET_HEXES..=MAX_OFFSET_HEXES));
        let mut y_axis = NORTHERN_DIRECTIONS[usize::from(rng.random_range(0..7u8))];
        if symmetry == Symmetry::Rotation && rng.random() {
            y_axis = -y_axis;
        }
        let x_axis = if rng.random() { y_axis.perp() } else { -y_axis.perp() };
        let mut noise = FastNoiseLite::with_seed(rng.random());
        noise.set_frequency(Some(1.0));
        Self { origin: Hex::new(col, row), x_axis, y_axis, symmetry, noise }
    }

    /// Returns the world offset of `hex` from the capture zone. Its `y` points south.
    pub fn get_offset(&self, hex: Hex) -> Vec2 {
        hex.center() - self.origin.center()
    }

    pub fn local_to_hex(&self, local: Vec2) -> Hex {
        Hex::from_world_position(
            self.origin.center() + self.x_axis * local.x + self.y_axis * local.y,
        )
    }

    /// Returns the counterpart of `hex` in the other side's half. It may lie off the map.
    pub fn mirror_hex(&self, hex: Hex) -> Hex {
        let local = self.hex_to_local(hex);
        self.local_to_hex(match self.symmetry {
            Symmetry::Rotation => -local,
            Symmetry::Reflection => vec2(-local.x, local.y),
        })
    }

    /// Returns the local position of `hex` or of its counterpart, whichever is in the first side's
    /// half. The result is bit-identical for both.
    pub fn fold_hex(&self, hex: Hex) -> Vec2 {
        let local = self.hex_to_local(hex);
        let is_mirrored =
            if local.x.abs() < AXIS_TOLERANCE { local.y < 0.0 } else { local.x < 0.0 };
        if is_mirrored { self.hex_to_local(self.mirror_hex(hex)) } else { local }
    }

    /// Returns noise from about −1 to 1, with features about `wavelength` world units apart. Within
    /// [`SYMMETRIC_RADIUS`], it is equal for `hex` and its counterpart.
    pub fn sample_noise(&self, channel: UplandNoise, hex: Hex, wavelength: f32) -> f32 {
        let sample_plain = |hex| {
            let point = self.get_offset(hex) / wavelength + 37.3 * (1 + channel as u8) as f32;
            self.noise.get_noise_2d(point.x, point.y)
        };
        let plain = sample_plain(hex);
        let blend = ((self.get_offset(hex).length() - SYMMETRIC_RADIUS) / BLEND_WIDTH).max(0.0);
        if blend >= 1.0 {
            return plain;
        }
        // The factor keeps the variance of the sum equal to that of one sample.
        let symmetric = (plain + sample_plain(self.mirror_hex(hex))) * 0.7;
        symmetric + (plain - symmetric) * blend
    }

    fn hex_to_local(&self, hex: Hex) -> Vec2 {
        let offset = self.get_offset(hex);
        vec2(offset.dot(self.x_axis), offset.dot(self.y_axis))
    }
}
