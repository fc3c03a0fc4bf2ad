//! Places volcanoes and the rare regions: a canyon, a salt flat and geysers.

use rand::RngExt;

use super::{
    Geography, WorldFrame, WorldGrid, WorldParams, grid::smoothstep, params::amount_to_multiplier,
};
use crate::simulation::{
    content::Steps,
    map::{Celsius, Hex, MapSize, Rainfall},
    worldgen::WorldgenRng,
};

/// Radii, in the normalized units of [`WorldFrame`].
const VOLCANO_RADIUS: f32 = 0.034;
const REGION_RADIUS: f32 = 0.045;
const CANYON_WALL_HEIGHT: Steps = Steps(4);
/// The number of random hexes that are sampled to place a landmark or a kind of structure.
const CANDIDATE_HEX_COUNT: usize = 4000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LandmarkKind {
    Lava,
    Basalt,
    Canyon,
    SaltFlat,
    Geyser,
}

/// Raises volcanoes at plate boundaries, and returns their centers.
///
/// Every second one is active and has lava in its crater. A dormant one may later hold a lake.
pub(super) fn place_volcanoes(
    params: &WorldParams,
    frame: WorldFrame,
    uplift: &WorldGrid<f32>,
    altitude: &mut WorldGrid<f32>,
    landmarks: &mut WorldGrid<Option<LandmarkKind>>,
    rng: &mut WorldgenRng,
) -> Vec<Hex> {
    let radius_hexes = frame.distance_to_hexes(VOLCANO_RADIUS).clamp(3.0, 10.0);
    // This and `distance` below are multiples of `radius_hexes`.
    let crater_radius = (1.1 / radius_hexes).max(0.27);
    let volcano_count = (3.0 * amount_to_multiplier(params.tectonics)).round() as u32;

    let mut centers = Vec::<Hex>::new();
    for index in 0..volcano_count {
        let is_foothill = |hex: Hex| uplift[hex] > 0.1 && (0.08..0.3).contains(&altitude[hex]);
        let has_clearance =
            |hex: Hex| centers.iter().all(|other| other.distance(hex) as f32 > 4.0 * radius_hexes);
        let Some(center) = sample_random_hexes(frame.size, rng)
            .find(|&hex| is_foothill(hex) && has_clearance(hex))
        else {
            break;
        };

        let is_active = index.is_multiple_of(2);
        let rim_altitude = altitude[center] + 0.45;
        for (hex, disc_fraction) in iter_disc_hexes(frame.size, center, radius_hexes * 1.5) {
            if altitude[hex] < 0.0 {
                continue;
            }
            let distance = disc_fraction * 1.5;
            let is_crater = distance < crater_radius;
            altitude[hex] = if is_crater {
                rim_altitude - 0.12
            } else {
                let flank = 1.0 - (distance - crater_radius - 0.1).max(0.0) / (1.4 - crater_radius);
                altitude[hex] + (rim_altitude - altitude[hex]).max(0.0) * flank * flank
            };
            let kind =
                if is_crater && is_active { LandmarkKind::Lava } else { LandmarkKind::Basalt };
            landmarks[hex] = (distance < rng.random_range(0.6..1.15)).then_some(kind);
        }
        centers.push(center);
    }
    centers
}

pub(super) fn place_rare_regions(
    geography: &mut Geography,
    volcanoes: &[Hex],
    rng: &mut WorldgenRng,
) {
    place_canyon(geography, rng);
    place_salt_flat(geography, rng);
    if let Some(&volcano) = volcanoes.last() {
        for (hex, _) in collect_region_hexes(geography, volcano, 1.2) {
            geography.landmarks[hex] = rng.random_ratio(1, 12).then_some(LandmarkKind::Geyser);
        }
    }
}

/// Raises the land around a river in dry lowland.
fn place_canyon(geography: &mut Geography, rng: &mut WorldgenRng) {
    let Geography { altitude, water_depth, .. } = &*geography;
    let is_lowland = |hex| altitude.get(hex).is_some_and(|value| (0.0..0.25).contains(&value));
    let is_river = |hex| {
        let neighbors = water_depth.iter_neighbors(hex);
        water_depth[hex] == Steps(1)
            && neighbors.filter(|&(_, depth)| depth > Steps::ZERO).count() == 2
    };
    let is_suitable = |hex: Hex| is_river(hex) && hex.hexes_within(4).all(is_lowland);
    let Some(center) = find_driest_hex(geography, rng, is_suitable) else { return };

    for (hex, distance) in collect_region_hexes(geography, center, 1.0) {
        let rise = CANYON_WALL_HEIGHT.0 as f32 * smoothstep(1.1, 0.6, distance);
        geography.surface[hex] += Steps(rise.round() as i32);
        geography.landmarks[hex] = Some(LandmarkKind::Canyon);
    }
}

/// Levels a dry plain.
fn place_salt_flat(geography: &mut Geography, rng: &mut WorldgenRng) {
    let is_plain =
        |hex| (0.02..0.2).contains(&geography.altitude[hex]) && geography.landmarks[hex].is_none();
    let Some(center) = find_driest_hex(geography, rng, is_plain) else { return };

    let level = geography.surface[center];
    for (hex, _) in collect_region_hexes(geography, center, 0.8) {
        if (geography.surface[hex] - level).abs() <= Steps(1) {
            geography.surface[hex] = level;
            geography.landmarks[hex] = Some(LandmarkKind::SaltFlat);
        }
    }
}

/// Returns the driest of the sampled warm hexes for which `is_suitable` holds.
///
/// Returns `None` if that hex is not arid, and otherwise with a probability of 1/3.
fn find_driest_hex(
    geography: &Geography,
    rng: &mut WorldgenRng,
    is_suitable: impl Fn(Hex) -> bool,
) -> Option<Hex> {
    let weather = &geography.weather;
    // The hexes are sampled in either case, so that later results do not depend on this one.
    let is_enabled = rng.random_ratio(2, 3);
    sample_random_hexes(geography.frame.size, rng)
        .filter(|&hex| is_suitable(hex) && weather[hex].mean_temperature > Celsius(8))
        .min_by_key(|&hex| weather[hex].rainfall)
        .filter(|&hex| is_enabled && weather[hex].rainfall < Rainfall(70))
}

/// Returns the dry hexes without a landmark in an irregular region around `center`, each with its
/// relative distance, which is 1 at the border. `scale` multiplies [`REGION_RADIUS`].
fn collect_region_hexes(geography: &Geography, center: Hex, scale: f32) -> Vec<(Hex, f32)> {
    let Geography { frame, noise, water_depth, landmarks, .. } = geography;
    let max_radius_hexes = frame.distance_to_hexes(REGION_RADIUS * scale * 1.4);
    iter_disc_hexes(frame.size, center, max_radius_hexes)
        .map(|(hex, disc_fraction)| {
            let jitter = 0.24 * noise.height.sample_at(frame.hex_to_position(hex) * 5.0);
            (hex, disc_fraction * 1.4 + jitter)
        })
        .filter(|&(hex, distance)| {
            distance < 1.0 && water_depth[hex] == Steps::ZERO && landmarks[hex].is_none()
        })
        .collect()
}

/// Yields the hexes of the map within a Euclidean distance of `radius_hexes` from `center`, each
/// with its distance as a fraction of that radius.
fn iter_disc_hexes(
    size: MapSize,
    center: Hex,
    radius_hexes: f32,
) -> impl Iterator<Item = (Hex, f32)> {
    center
        .hexes_within((radius_hexes * 1.2) as u32 + 1)
        .filter(move |&hex| size.index_of(hex).is_some())
        .map(move |hex| {
            (hex, hex.center().distance(center.center()) / Hex::SPACING.y / radius_hexes)
        })
        .filter(|&(_, fraction)| fraction < 1.0)
}

/// Lazily yields [`CANDIDATE_HEX_COUNT`] random hexes, at the same relative positions for any
/// `size`.
pub(super) fn sample_random_hexes(
    size: MapSize,
    rng: &mut WorldgenRng,
) -> impl Iterator<Item = Hex> {
    let mut sample_index =
        move |count: i32| ((rng.random::<f32>() * count as f32) as i32).min(count - 1);
    (0..CANDIDATE_HEX_COUNT)
        .map(move |_| Hex::new(sample_index(size.columns()), sample_index(size.rows())))
}
