//! The tiles that a unit covers.

use smallvec::SmallVec;

use super::{Map, TileId};
use crate::simulation::content::{Footprint, Steps};

/// The largest height difference between a large unit's center tile and its other tiles.
const MAX_UNEVENNESS_STEPS: Steps = Steps(2);

impl Map {
    /// Returns the tiles that `footprint` covers, `center` first, or `None` if it does not fit.
    pub fn find_footprint_tiles(
        &self,
        footprint: Footprint,
        center: TileId,
    ) -> Option<SmallVec<TileId, 7>> {
        let mut tiles = SmallVec::from([center]);
        if footprint == Footprint::Seven {
            for (edge, hex) in self[center].hex.neighbors() {
                tiles.push(self.tiles_in_hex(hex).find(|&other| {
                    self.height_difference(center, other).abs() <= MAX_UNEVENNESS_STEPS
                        && !self.is_walled_off(center, edge, other)
                })?);
            }
        }
        Some(tiles)
    }
}
