//! Caches the heights that a line of sight must clear in each hex.

use crate::simulation::{
    content::{BarrierHeight, Height},
    map::{Hex, HexHeights, Map, PagedTileCache},
};

const EMPTY_HEIGHT: Height = Height(Height::MAX_MAGNITUDE.0 * -8);

/// A map with its height cache, looked up once for a query.
#[derive(Clone, Copy)]
pub(super) struct HeightCacheLookup<'a> {
    map: &'a Map,
    cached: &'a PagedTileCache<HexHeights>,
}

impl HexHeights {
    const EMPTY: Self =
        Self { ground: EMPTY_HEIGHT, obstacle_top: EMPTY_HEIGHT, structure_top: EMPTY_HEIGHT };

    pub(super) fn has_structures(self) -> bool {
        self.structure_top > EMPTY_HEIGHT
    }

    fn from_hex(map: &Map, hex: Hex) -> Self {
        let mut heights = Self {
            structure_top: map
                .solids(hex)
                .iter()
                .map(|solid| solid.top)
                .fold(EMPTY_HEIGHT, Ord::max),
            ..Self::EMPTY
        };
        for id in map.tiles_in_hex(hex) {
            let tile = &map[id];
            if tile.thickness.is_none() {
                heights.ground = tile.height;
                heights.obstacle_top = map.obstacle_top(id);
            } else {
                heights.structure_top = heights.structure_top.max(map.obstacle_top(id));
            }
            let has_high_barrier = tile
                .blocked_edges()
                .any(|(_, barrier)| map.barrier_type(barrier).height_class == BarrierHeight::High);
            if has_high_barrier {
                let barrier_top = tile.height + BarrierHeight::High.to_steps().to_height();
                heights.structure_top = heights.structure_top.max(barrier_top);
            }
        }
        heights
    }
}

impl<'a> HeightCacheLookup<'a> {
    pub fn from_map(map: &'a Map) -> Self {
        Self { map, cached: map.height_cache() }
    }

    #[inline(always)]
    pub fn heights_at(self, hex: Hex) -> HexHeights {
        let Self { map, cached } = self;
        let compute_heights = || HexHeights::from_hex(map, hex);
        match map.ground_tile(hex) {
            None if map.size().index_of(hex).is_none() => HexHeights::EMPTY,
            tile => tile
                .and_then(|tile| cached.get_or_compute(map, tile, compute_heights))
                .copied()
                .unwrap_or_else(compute_heights),
        }
    }
}
