//! A tile: one surface in a hex on which a unit can stand.

use serde::{Deserialize, Serialize};

use super::{Edge, Hex, Slope};
use crate::simulation::content::{BarrierId, Height, TerrainId};

/// A dense, permanent index. Unlike a [`super::TileCoord`], it is unaffected by adding a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TileId(pub(crate) u32);

impl TileId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    pub hex: Hex,
    /// The height at the center, where a unit stands.
    pub height: Height,
    pub slope: Slope,
    pub terrain: TerrainId,
    pub water_depth: Height,
    /// Indexed by [`Edge::index`]. A barrier on either tile of an edge blocks both directions.
    pub barriers: [Option<BarrierId>; 6],
    /// The thickness of a floor. `None` for the ground, which has no underside.
    pub thickness: Option<Height>,
    pub(super) above: Option<TileId>,
    pub(super) ladder: Option<TileId>,
}

impl Tile {
    pub const DEFAULT_THICKNESS: Height = Height(20);

    /// Creates a flat, dry ground tile without barriers.
    pub fn new(hex: Hex, height: Height, terrain: TerrainId) -> Self {
        Self {
            hex,
            height,
            slope: Slope::FLAT,
            terrain,
            water_depth: Height::ZERO,
            barriers: [None; 6],
            thickness: None,
            above: None,
            ladder: None,
        }
    }

    /// Creates a floor of [`Self::DEFAULT_THICKNESS`].
    pub fn new_floor(hex: Hex, height: Height, terrain: TerrainId) -> Self {
        Self { thickness: Some(Self::DEFAULT_THICKNESS), ..Self::new(hex, height, terrain) }
    }

    pub fn barrier_at(&self, edge: Edge) -> Option<BarrierId> {
        self.barriers[edge.index()]
    }

    pub fn blocked_edges(&self) -> impl Iterator<Item = (Edge, BarrierId)> {
        Edge::ALL.into_iter().filter_map(|edge| Some((edge, self.barrier_at(edge)?)))
    }

    /// The tile at the other end of its ladder.
    pub fn ladder(&self) -> Option<TileId> {
        self.ladder
    }

    pub fn is_wet(&self) -> bool {
        self.water_depth > Height::ZERO
    }

    /// The height of the water surface, or that of the tile if it is dry.
    pub fn surface_height(&self) -> Height {
        self.height + self.water_depth
    }

    pub fn underside_height(&self) -> Option<Height> {
        self.thickness.map(|thickness| self.height - thickness)
    }

    /// The height of the corner at which `edge` begins.
    #[inline]
    pub fn corner_height(&self, edge: Edge) -> Height {
        self.height + self.slope.corner_offset(edge)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tile_is_no_larger_than_a_cache_line() {
        assert!(size_of::<Tile>() <= 64);
    }
}
