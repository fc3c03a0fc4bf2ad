//! The hexes that a line crosses, as offsets from its start. Short rays are precomputed.

use std::{borrow::Cow, sync::LazyLock};

use crate::simulation::map::Hex;

/// Covers the usual sight range.
const MAX_CACHED_RAY_HEXES: i32 = 15;
const RAY_TABLE_WIDTH: i32 = 2 * MAX_CACHED_RAY_HEXES + 1;

/// The offsets along one line, including both endpoints.
pub(super) type HexRay = Vec<hexx::Hex>;

static RAY_TABLE: LazyLock<Vec<Vec<HexRay>>> = LazyLock::new(|| {
    (0..RAY_TABLE_WIDTH * RAY_TABLE_WIDTH)
        .map(|index| {
            trace_rays(hexx::Hex::new(
                index / RAY_TABLE_WIDTH - MAX_CACHED_RAY_HEXES,
                index % RAY_TABLE_WIDTH - MAX_CACHED_RAY_HEXES,
            ))
        })
        .collect()
});

/// Returns the ray to `offset`, or one ray for each side if the line runs exactly along an edge.
#[inline]
pub(super) fn get_or_trace_rays(offset: hexx::Hex) -> Cow<'static, [HexRay]> {
    if offset.x.abs().max(offset.y.abs()) <= MAX_CACHED_RAY_HEXES {
        let row = offset.x + MAX_CACHED_RAY_HEXES;
        let column = offset.y + MAX_CACHED_RAY_HEXES;
        Cow::Borrowed(&RAY_TABLE[(row * RAY_TABLE_WIDTH + column) as usize])
    } else {
        Cow::Owned(trace_rays(offset))
    }
}

fn trace_rays(offset: hexx::Hex) -> Vec<HexRay> {
    let trace_ray =
        |bias| Hex::default().line_to(Hex::from_axial(offset), bias).map(Hex::to_axial).collect();
    let mut rays: Vec<HexRay> = vec![trace_ray(1.0), trace_ray(-1.0)];
    rays.dedup();
    rays
}
