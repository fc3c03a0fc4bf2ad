//! Copies the map of a structure onto a battlefield.

use crate::simulation::{
    content::Steps,
    map::{Hex, Map, Scenario, StampTransform, TileId},
};

/// Returns the distance in hexes from the center of `prefab` to its farthest tile.
pub(super) fn compute_prefab_radius(prefab: &Scenario) -> u32 {
    let map = &prefab.map;
    let center = map.size().center_hex();
    map.tile_ids().map(|id| map[id].hex.distance(center)).max().unwrap_or(0)
}

/// Copies `prefab` to `center`, raised by `base_height`. Hexes in which it has no ground tile keep
/// theirs.
///
/// Returns its capture zone as tiles of `map`, or `None` if any of its tiles does not fit.
pub(super) fn stamp_prefab(
    map: &mut Map,
    prefab: &Scenario,
    center: Hex,
    base_height: Steps,
) -> Option<Vec<TileId>> {
    let transform = StampTransform {
        source_origin: prefab.map.size().center_hex(),
        target_origin: center,
        height_offset: base_height.to_height(),
        ..StampTransform::default()
    };
    let copied_ids: Vec<_> =
        map.stamp_map(&prefab.map, transform).into_iter().collect::<Option<_>>()?;
    Some(prefab.objective.capture_zone.iter().map(|id| copied_ids[id.index()]).collect())
}
