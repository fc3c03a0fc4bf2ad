//! Data that `nav` and `visibility` derive from a map, computed on first use.

use std::{
    num::NonZeroU32,
    sync::{Arc, OnceLock},
};

use smallvec::SmallVec;

use super::{Hex, Map, PagedTileCache, TileId};
use crate::simulation::content::{BreakPower, Height, MovementProfile};

const DIRTY_MASK_WORDS: usize = 8;
/// Links for further combinations of movement profile and break power are not cached.
const MAX_LINK_TABLES: usize = 48;

/// Clones of a map share the cached data. A [`super::MapChange`] keeps it, and marks the affected
/// tiles as dirty in that clone only. Any other edit discards it.
#[derive(Clone, Default)]
pub(super) struct MapCache {
    shared: Arc<SharedCache>,
    /// A bit for each tile in or next to a changed hex. On a large map, several tiles share a bit.
    dirty_mask: [u64; DIRTY_MASK_WORDS],
}

#[derive(Default)]
struct SharedCache {
    /// Boxed, so that a map that is never searched does not pay for the slots.
    link_tables: OnceLock<Box<LinkTables>>,
    heights: OnceLock<PagedTileCache<HexHeights>>,
}

/// The pathfinding caches of one map.
pub(crate) struct LinkTables {
    /// One table for each movement profile and break power, allocated in order of first use.
    pub slots: [OnceLock<LinkTable>; MAX_LINK_TABLES],
    /// Whether the unchanged map has any breakable terrain or barrier.
    pub has_any_breakable: OnceLock<bool>,
}

/// The edges of the navigation graph for one `movement_profile` and `break_power`.
pub(crate) struct LinkTable {
    pub movement_profile: MovementProfile,
    pub break_power: BreakPower,
    /// The moves out of each tile.
    pub forward: PagedTileCache<PackedLinks>,
    /// The moves into each tile.
    pub backward: PagedTileCache<PackedLinks>,
    pub landmarks: OnceLock<Landmarks>,
}

/// The moves of one tile, each packed as `tile_id << 8 | cost`, because searches on large maps are
/// memory-bound. All entries are `None` if the moves do not fit.
#[derive(Default)]
pub(crate) struct PackedLinks(pub [Option<NonZeroU32>; 7]);

/// The tables of the landmark (ALT) heuristic for A*.
pub(crate) struct Landmarks {
    /// The connected component of each tile. Each component has its own landmarks.
    pub regions: Vec<u32>,
    /// Indexed by landmark and then by tile: the cost from the landmark, or `u16::MAX` minus the
    /// cost to it. In both cases, no move raises the potential by more than its cost.
    pub potentials: Vec<Vec<u16>>,
}

/// The heights that a line of sight must clear in one hex.
#[derive(Clone, Copy)]
pub(crate) struct HexHeights {
    pub ground: Height,
    /// The height of the ground plus its terrain's obstacle.
    pub obstacle_top: Height,
    /// The top of the highest floor or wall. Only a line below it needs the detailed test.
    pub structure_top: Height,
}

impl LinkTable {
    pub fn new(map: &Map, movement_profile: MovementProfile, break_power: BreakPower) -> Self {
        Self {
            movement_profile,
            break_power,
            forward: PagedTileCache::new(map),
            backward: PagedTileCache::new(map),
            landmarks: OnceLock::new(),
        }
    }
}

impl MapCache {
    pub fn invalidate(&mut self) {
        // An empty cache that no clone shares is reused, so a series of edits allocates only once.
        let SharedCache { link_tables, heights } = &*self.shared;
        let is_populated = link_tables.get().is_some() || heights.get().is_some();
        if is_populated || Arc::strong_count(&self.shared) > 1 {
            self.shared = Arc::default();
        }
    }

    /// Returns the index of the word in `dirty_mask`, and the bit in that word.
    fn locate_dirty_bit(tile: TileId) -> (usize, u64) {
        (tile.index() / 64 % DIRTY_MASK_WORDS, 1 << (tile.index() % 64))
    }
}

impl std::fmt::Debug for MapCache {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("MapCache").field("dirty_mask", &self.dirty_mask).finish_non_exhaustive()
    }
}

impl Map {
    #[inline]
    pub(crate) fn link_tables(&self) -> &LinkTables {
        self.cache.shared.link_tables.get_or_init(|| {
            Box::new(LinkTables {
                slots: [const { OnceLock::new() }; MAX_LINK_TABLES],
                has_any_breakable: OnceLock::new(),
            })
        })
    }

    /// Indexed by the ground tile of each hex.
    #[inline]
    pub(crate) fn height_cache(&self) -> &PagedTileCache<HexHeights> {
        self.cache.shared.heights.get_or_init(|| PagedTileCache::new(self))
    }

    /// Whether no change to this clone has affected `tile` or its neighbors.
    #[inline]
    pub(super) fn is_cache_valid(&self, tile: TileId) -> bool {
        let (word_index, bit) = MapCache::locate_dirty_bit(tile);
        self.cache.dirty_mask[word_index] & bit == 0
    }

    /// Marks the tiles in and around `hex`, and `changed_tile`, which may have been removed.
    pub(super) fn mark_dirty(&mut self, hex: Hex, changed_tile: TileId) {
        let tiles: SmallVec<_, 16> = self.tiles_within(hex, 1).chain([changed_tile]).collect();
        for tile in tiles {
            let (word_index, bit) = MapCache::locate_dirty_bit(tile);
            self.cache.dirty_mask[word_index] |= bit;
        }
    }
}
