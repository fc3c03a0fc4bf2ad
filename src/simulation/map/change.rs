//! The changes to a map that battle events record. The editor applies them too.

use serde::{Deserialize, Serialize};

use super::{Edge, Hex, Map, MapEditError, Tile, TileId};
use crate::simulation::content::{Height, TerrainId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MapChange {
    /// Replaces the terrain, as when an obstacle is broken or a wall is built.
    Surface {
        tile: TileId,
        terrain: TerrainId,
    },
    /// Removes the barrier on `edge`.
    Unbar {
        tile: TileId,
        edge: Edge,
    },
    /// Sets the tile's height and water depth.
    Level {
        tile: TileId,
        height: Height,
        water: Height,
    },
    /// Adds a floor at `height` to the tile's hex.
    Span {
        tile: TileId,
        height: Height,
        terrain: TerrainId,
    },
    Ladder {
        tile: TileId,
        to: TileId,
    },
    /// Removes a floor.
    Collapse {
        tile: TileId,
    },
}

impl MapChange {
    /// Moves `tile` to `height`, and keeps the water surface of `original`, its initial state.
    pub fn from_new_height(tile: TileId, original: &Tile, height: Height) -> Self {
        let depth =
            if original.is_wet() { original.surface_height() - height } else { Height::ZERO };
        Self::Level { tile, height, water: depth.max(Height::ZERO) }
    }

    pub fn tile(self) -> TileId {
        let (Self::Surface { tile, .. }
        | Self::Unbar { tile, .. }
        | Self::Level { tile, .. }
        | Self::Span { tile, .. }
        | Self::Ladder { tile, .. }
        | Self::Collapse { tile }) = self;
        tile
    }
}

impl Map {
    /// Whether every id in `change`, which may come from an untrusted file, exists.
    pub fn is_valid_change(&self, change: MapChange) -> bool {
        self.contains_tile(change.tile())
            && match change {
                MapChange::Surface { terrain, .. } | MapChange::Span { terrain, .. } => {
                    self.content().terrains.contains_id(terrain)
                }
                MapChange::Ladder { to, .. } => self.contains_tile(to),
                MapChange::Unbar { .. } | MapChange::Level { .. } | MapChange::Collapse { .. } => {
                    true
                }
            }
    }

    /// Applies `change` to this clone only, in a time that does not depend on the map's size.
    pub fn apply_change(&mut self, change: MapChange) -> Result<(), MapEditError> {
        let hex = self[change.tile()].hex;
        // The edit would discard the cache, which remains valid except around `hex`.
        let cache = self.cache.clone();
        let result = self.apply_untracked_change(change);
        self.cache = cache;
        self.mark_dirty(hex, change.tile());
        result?;
        self.changed_hexes.push(hex);
        Ok(())
    }

    /// Like [`Self::apply_change`], but discards the cache and adds nothing to
    /// [`Self::changed_hexes`], so an imported model stays intact.
    pub(crate) fn apply_untracked_change(&mut self, change: MapChange) -> Result<(), MapEditError> {
        let hex = self[change.tile()].hex;
        match change {
            MapChange::Surface { tile, terrain } => self.tile_mut(tile).terrain = terrain,
            MapChange::Unbar { tile, edge } => self.tile_mut(tile).barriers[edge.index()] = None,
            MapChange::Level { tile, height, water } => {
                let tile = self.tile_mut(tile);
                tile.height = height;
                tile.water_depth = water;
            }
            MapChange::Span { height, terrain, .. } => {
                self.add_tile(Tile::new_floor(hex, height, terrain))?;
            }
            MapChange::Ladder { tile, to } => self.add_ladder(tile, to)?,
            MapChange::Collapse { tile } => self.remove_tile(tile),
        }
        Ok(())
    }

    /// The hex of each change so far, in order. These hexes no longer have [`Self::solids`].
    pub fn changed_hexes(&self) -> &[Hex] {
        &self.changed_hexes
    }
}
