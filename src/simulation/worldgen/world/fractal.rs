//! Diamond-square noise, and the three noise layers of a world.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{FloatExt, IVec2, Vec2, ivec2, vec2};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::simulation::{map::MapSize, worldgen::WorldgenRng};

/// The number of random points along each side before the first midpoint displacement.
const INITIAL_POINTS_PER_SIDE: i32 = 4;
/// Two rotations that align with neither the noise grid nor the hexes. Their lengths scale the
/// world to slightly less than one period of the noise.
const SAMPLE_ROTATIONS: [Vec2; 2] = [vec2(0.76, 0.31), vec2(0.33, -0.8)];

pub(super) struct NoiseLayers {
    pub height: FractalNoise,
    pub cliffs: FractalNoise,
    pub fertility: FractalNoise,
}

impl NoiseLayers {
    pub fn new(size: MapSize, rng: &mut WorldgenRng) -> Self {
        let side_length = (size.hex_count().isqrt() * 3 / 4).next_power_of_two();
        let mut layers = [0.62, 0.6, 0.74].map(|roughness| {
            (FractalNoise { side_length, values: Vec::new() }, roughness, rng.random())
        });
        layers
            .par_iter_mut()
            .for_each(|(layer, roughness, seed)| layer.fill_diamond_square(*roughness, *seed));
        let [height, cliffs, fertility] = layers.map(|(layer, ..)| layer);
        Self { height, cliffs, fertility }
    }

    /// Applies domain warping to `position`, which makes straight borders irregular.
    pub fn warp_position(&self, position: Vec2) -> Vec2 {
        let sample_offset = |frequency: f32| {
            vec2(
                self.height.sample_at(position * frequency + 0.37),
                self.cliffs.sample_at(position * frequency + 0.71),
            )
        };
        position + sample_offset(1.0) * 0.04 + sample_offset(2.9) * 0.017
    }
}

/// A tileable square of noise, with a mean of 0 and a standard deviation of 1.
pub(super) struct FractalNoise {
    /// A power of two.
    side_length: usize,
    values: Vec<f32>,
}

impl FractalNoise {
    /// Sums two rotated samples, which hides the grid's axes and its period.
    pub fn sample_at(&self, point: Vec2) -> f32 {
        let [first, second] = SAMPLE_ROTATIONS.map(|rotation| {
            self.sample_bilinear((rotation.rotate(point) + rotation) * self.side_length as f32)
        });
        (first + second) * FRAC_1_SQRT_2
    }

    /// `roughness` is the ratio between the amplitudes of successive octaves.
    fn fill_diamond_square(&mut self, roughness: f32, seed: u64) {
        let rng = &mut WorldgenRng::seed_from_u64(seed);
        let mut stride = self.side_length as i32 / INITIAL_POINTS_PER_SIDE;
        let mut amplitude = 1.0;
        self.values = vec![0.0; self.side_length * self.side_length];
        self.displace_midpoints(stride, IVec2::ZERO, None, amplitude, rng);
        while stride > 1 {
            let half = stride / 2;
            let diagonal = ivec2(half, half);
            let horizontal = ivec2(half, 0);
            amplitude *= roughness;
            self.displace_midpoints(stride, diagonal, Some(diagonal), amplitude, rng);
            self.displace_midpoints(stride, horizontal, Some(horizontal), amplitude * 0.8, rng);
            self.displace_midpoints(stride, ivec2(0, half), Some(horizontal), amplitude * 0.8, rng);
            stride = half;
        }
        self.standardize_values();
    }

    fn standardize_values(&mut self) {
        let count = self.values.len() as f64;
        let iter_values = || self.values.iter().copied().map(f64::from);
        let mean = iter_values().sum::<f64>() / count;
        let variance =
            iter_values().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count;
        for value in &mut self.values {
            *value = (*value - mean as f32) / variance.sqrt() as f32;
        }
    }

    /// Sets every `stride`th point from `origin` to an interpolated value, or to 0 without
    /// `neighbor_offset`, plus a random displacement of up to `amplitude`.
    fn displace_midpoints(
        &mut self,
        stride: i32,
        origin: IVec2,
        neighbor_offset: Option<IVec2>,
        amplitude: f32,
        rng: &mut WorldgenRng,
    ) {
        let end = self.side_length as i32;
        for y in (origin.y..end).step_by(stride as usize) {
            for x in (origin.x..end).step_by(stride as usize) {
                let interpolated = neighbor_offset
                    .map_or(0.0, |offset| self.interpolate_midpoint(ivec2(x, y), offset));
                self.values[y as usize * self.side_length + x as usize] =
                    interpolated + rng.random_range(-amplitude..amplitude);
            }
        }
    }

    /// Interpolates `point` from the four known points at `offset` and its 90° rotations.
    ///
    /// The eight points beyond those have a small negative weight, because a plain mean of four
    /// leaves a peak or a crease at every earlier point.
    fn interpolate_midpoint(&self, point: IVec2, offset: IVec2) -> f32 {
        let sum_rotations = |offset: IVec2| {
            [offset, offset.perp(), -offset, -offset.perp()]
                .map(|rotated| self.get_wrapped(point.x + rotated.x, point.y + rotated.y))
                .iter()
                .sum::<f32>()
        };
        (10.0 * sum_rotations(offset)
            - sum_rotations(2 * offset + offset.perp())
            - sum_rotations(2 * offset - offset.perp()))
            / 32.0
    }

    fn get_wrapped(&self, x: i32, y: i32) -> f32 {
        let wrap = |index: i32| index as usize & (self.side_length - 1);
        self.values[wrap(y) * self.side_length + wrap(x)]
    }

    fn sample_bilinear(&self, point: Vec2) -> f32 {
        let corner = point.floor().as_ivec2();
        let fraction = point - point.floor();
        let sample_row =
            |y| self.get_wrapped(corner.x, y).lerp(self.get_wrapped(corner.x + 1, y), fraction.x);
        sample_row(corner.y).lerp(sample_row(corner.y + 1), fraction.y)
    }
}
