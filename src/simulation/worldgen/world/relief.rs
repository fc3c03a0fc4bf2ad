//! Computes the altitude of the land: plains, hills, plateaus, ranges and eroded valleys.

use super::{Drainage, LandmarkKind, NoiseLayers, WorldFrame, WorldGrid, grid::smoothstep};

const PLATEAU_ALTITUDE: f32 = 0.15;

pub(super) fn compute_altitude(
    frame: WorldFrame,
    noise: &NoiseLayers,
    continentality: &WorldGrid<f32>,
    uplift: &WorldGrid<f32>,
) -> WorldGrid<f32> {
    WorldGrid::new(frame.size, |hex| {
        let inland = continentality[hex];
        if inland < 0.0 {
            return inland;
        }
        let position = frame.hex_to_position(hex);
        let coast_falloff = smoothstep(0.0, 0.35, inland);
        let ridges = (1.0 - noise.height.sample_at(position * 3.1 + 0.5).abs() * 0.7).max(0.0);
        let hills = smoothstep(-0.6, 1.8, noise.cliffs.sample_at(position * 2.3 + 0.2));
        let plain = 0.1 * inland.min(1.2) + 0.13 * hills * ridges * coast_falloff;
        // Plateaus have no `coast_falloff`, so they end in sea cliffs.
        let plateau = PLATEAU_ALTITUDE * smoothstep(0.85, 0.92, noise.cliffs.sample_at(position));
        let range = uplift[hex] * (0.3 + 0.5 * ridges * ridges) * (0.25 + 0.75 * coast_falloff);
        (plain + plateau + range).max(plain * 0.3)
    })
}

/// Lowers the land along streams, in proportion to its altitude and more for a larger flow.
/// Landmarks do not erode.
pub(super) fn apply_erosion(
    altitude: &WorldGrid<f32>,
    drainage: &Drainage,
    landmarks: &WorldGrid<Option<LandmarkKind>>,
) -> WorldGrid<f32> {
    let channel_erosion =
        WorldGrid::new(altitude.size, |hex| (drainage.flow[hex].sqrt() * 16.0).min(1.0));
    let valley_erosion = channel_erosion.to_blurred().to_blurred();
    WorldGrid::new(altitude.size, |hex| {
        if altitude[hex] >= 0.0 && landmarks[hex].is_none() {
            altitude[hex] * (1.0 - 0.12 * channel_erosion[hex] - 0.55 * valley_erosion[hex])
        } else {
            altitude[hex]
        }
    })
}
