//! Snapshots of single hexes, for undo.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Hex, Map, Solid, Tile, TileId};

/// A ladder is in the snapshots of both its ends, which must be restored together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HexSnapshot {
    pub hex: Hex,
    /// From the lowest up.
    tiles: SmallVec<(TileId, Tile), 1>,
    solids: Vec<Solid>,
}

impl Map {
    pub fn snapshot_hex(&self, hex: Hex) -> HexSnapshot {
        let tiles = self.tiles_in_hex(hex).map(|id| (id, self[id].clone())).collect();
        HexSnapshot { hex, tiles, solids: self.solids(hex).to_vec() }
    }

    /// Restores the tiles under their original ids. The snapshot must come from this map.
    pub(crate) fn restore_hex(&mut self, HexSnapshot { hex, tiles, solids }: &HexSnapshot) {
        let Some(index) = self.size().index_of(*hex) else { return };
        self.cache.invalidate();
        *self.lowest_tiles.get_mut(index) = tiles.first().map(|&(id, _)| id);
        for (id, tile) in tiles {
            self.tile_mut(*id).clone_from(tile);
        }
        self.set_solids(*hex, solids);
    }

    pub(crate) fn set_solids(&mut self, hex: Hex, solids: &[Solid]) {
        if self.solids(hex) != solids {
            Arc::make_mut(&mut self.solids).insert(hex, solids.to_vec());
        }
    }

    /// Removes the tile's ladder from both its ends.
    pub(crate) fn remove_ladder(&mut self, id: TileId) {
        if let Some(other) = self.tile_mut(id).ladder.take() {
            self.tile_mut(other).ladder = None;
        }
    }
}
