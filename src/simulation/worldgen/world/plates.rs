//! Tectonic plates: land rises where two converge, and sinks where they diverge.

use glam::Vec2;

use super::{
    WorldFrame, WorldGrid, WorldParams,
    grid::{find_nearest_points, sample_signed_vector, smoothstep},
    params::amount_to_multiplier,
};
use crate::simulation::worldgen::WorldgenRng;

const PLATE_COUNT: usize = 11;
/// The full width, in the normalized units of [`WorldFrame`].
const MOUNTAIN_RANGE_WIDTH: f32 = 0.15;

/// Returns about 1 on the crest of a high range, 0 inside a plate, and a negative value in a rift.
pub(super) fn compute_uplift(
    params: &WorldParams,
    frame: WorldFrame,
    warped_positions: &WorldGrid<Vec2>,
    rng: &mut WorldgenRng,
) -> WorldGrid<f32> {
    let centers = frame.scatter_points(PLATE_COUNT, 1.0, rng);
    let velocities = [(); PLATE_COUNT].map(|()| sample_signed_vector(rng));
    let compute_boundary_force = |first: usize, second: usize| {
        let direction = (centers[second] - centers[first]).normalize_or_zero();
        let closing_speed = (velocities[first] - velocities[second]).dot(direction);
        (0.42 + closing_speed).clamp(-0.3, 1.0)
    };
    let activity = amount_to_multiplier(params.tectonics).sqrt();

    WorldGrid::new(frame.size, |hex| {
        let [(first_distance, first), (second_distance, second), (third_distance, third)] =
            find_nearest_points(&centers, warped_positions[hex]);
        let compute_falloff = |distance: f32| {
            let offset = distance - first_distance;
            smoothstep(MOUNTAIN_RANGE_WIDTH, -MOUNTAIN_RANGE_WIDTH * 0.15, offset)
        };
        // All three boundaries contribute, so that ranges are continuous at triple junctions.
        let forces = [
            compute_boundary_force(first, second) * compute_falloff(second_distance),
            compute_boundary_force(first, third) * compute_falloff(third_distance),
            compute_boundary_force(second, third) * compute_falloff(third_distance),
        ];
        let uplift = forces.into_iter().fold(0.0, f32::max);
        let subsidence = forces.into_iter().fold(0.0, f32::min);
        (uplift + subsidence) * activity
    })
}
