//! Ceilings above tiles, and the barriers and openings between them.

use super::{Edge, Map, TileId};
use crate::simulation::content::{Barrier, BarrierHeight, BarrierId, Height, Steps};

/// An opening of at most this height admits no daylight.
const MAX_UNLIT_OPENING_STEPS: Steps = Steps(1);

impl Map {
    /// The underside of the floor above, if there is one.
    #[inline]
    pub fn ceiling_height(&self, id: TileId) -> Option<Height> {
        self[self[id].above?].underside_height()
    }

    /// Whether the tile's terrain is `indoors`, or it has a ceiling and no opening to the sky.
    pub fn is_indoors(&self, id: TileId) -> bool {
        let is_open = |(edge, other): (Edge, TileId)| {
            self.ceiling_height(other).is_none()
                && self.terrain_of(other).cost.is_some()
                && !self.is_walled_off(id, edge, other)
                && self.clearance_between(id, other) > Some(MAX_UNLIT_OPENING_STEPS)
        };
        self.terrain_of(id).indoors
            || (self.ceiling_height(id).is_some() && !self.neighbor_tiles(id).any(is_open))
    }

    /// The distance from the tile to its ceiling, or `None` if it has no ceiling.
    #[inline]
    pub fn headroom(&self, id: TileId) -> Option<Steps> {
        self.clearance_between(id, id)
    }

    /// The height of the opening between `a` and `b`: from the higher tile to the lower ceiling.
    #[inline]
    pub fn clearance_between(&self, a: TileId, b: TileId) -> Option<Steps> {
        let ceiling = self.ceiling_height(a).into_iter().chain(self.ceiling_height(b)).min()?;
        Some((ceiling - self[a].height.max(self[b].height)).to_steps())
    }

    /// The barriers that either tile has on the edge that leads from `from` to `to`.
    #[inline]
    pub fn barriers_between(
        &self,
        from: TileId,
        edge: Edge,
        to: TileId,
    ) -> impl Iterator<Item = BarrierId> + use<> {
        self[from].barrier_at(edge).into_iter().chain(self[to].barrier_at(edge.opposite()))
    }

    pub fn barrier_type(&self, id: BarrierId) -> &Barrier {
        &self.content().barriers[id]
    }

    /// Whether a high barrier or a floor separates the adjacent tiles `from` and `to`.
    pub fn is_walled_off(&self, from: TileId, edge: Edge, to: TileId) -> bool {
        self.barriers_between(from, edge, to)
            .any(|id| self.barrier_type(id).height_class == BarrierHeight::High)
            || self.clearance_between(from, to).is_some_and(|opening| opening <= Steps::ZERO)
    }
}
