//! A value for each tile, computed on first use.

use std::sync::OnceLock;

use super::{Map, TileId};

/// Pages are allocated on first use, so a local search on a large map allocates little.
const TILES_PER_PAGE: usize = 128;

#[derive(Debug)]
pub(crate) struct PagedTileCache<T>(Vec<OnceLock<Box<[OnceLock<T>; TILES_PER_PAGE]>>>);

impl<T> PagedTileCache<T> {
    pub fn new(map: &Map) -> Self {
        Self((0..map.tile_ids().len().div_ceil(TILES_PER_PAGE)).map(|_| OnceLock::new()).collect())
    }

    /// Returns `None` if `map` has changed at or next to `tile`, where the value may be stale.
    #[inline(always)]
    pub fn get_or_compute(
        &self,
        map: &Map,
        tile: TileId,
        compute: impl FnOnce() -> T,
    ) -> Option<&T> {
        let page =
            self.0.get(tile.index() / TILES_PER_PAGE).filter(|_| map.is_cache_valid(tile))?;
        let page = page.get_or_init(|| Box::new([const { OnceLock::new() }; TILES_PER_PAGE]));
        Some(page[tile.index() % TILES_PER_PAGE].get_or_init(compute))
    }
}
