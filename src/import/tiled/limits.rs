//! The limits on one map, summed over all the files that it references.

use glam::IVec2;

use super::model::{TileDefinition, Tileset};
use crate::simulation::map::MapSize;

/// Of XML elements, and of group layers in JSON.
pub(super) const MAX_DEPTH: usize = 40;
/// In cells from the origin.
const MAX_CHUNK_COORDINATE: u32 = 1 << 20;

#[derive(Clone, Copy)]
pub(super) enum LimitedResource {
    Cells,
    Tiles,
    Layers,
    Objects,
    Files,
}

impl LimitedResource {
    /// Returns an error message if `total` exceeds the limit.
    pub fn check_total(self, total: u64) -> Result<(), String> {
        let (limit, owner, unit) = match self {
            Self::Cells => (16 << 20, "the layers", "cells together"),
            Self::Tiles => (1 << 18, "tilesets", "tiles"),
            Self::Layers => (1 << 16, "a map", "layers"),
            Self::Objects => (1 << 20, "a map", "objects"),
            Self::Files => (100, "a map", "tileset and template files"),
        };
        if total > limit { Err(format!("{owner} can have up to {limit} {unit}")) } else { Ok(()) }
    }
}

/// The amount of each [`LimitedResource`] used so far.
#[derive(Default)]
pub(super) struct ResourceBudget([u64; LimitedResource::Files as usize + 1]);

impl ResourceBudget {
    pub fn consume(&mut self, resource: LimitedResource, count: u64) -> Result<(), String> {
        let total = &mut self.0[resource as usize];
        *total = total.saturating_add(count);
        resource.check_total(*total)
    }

    /// Validates a chunk's bounds before its data is decoded, and returns its cell count.
    pub fn reserve_chunk(&mut self, origin: IVec2, size: [usize; 2]) -> Result<usize, String> {
        let cell_count = MapSize::new(size[0], size[1])?.hex_count();
        if origin.x.unsigned_abs().max(origin.y.unsigned_abs()) > MAX_CHUNK_COORDINATE {
            return Err(format!(
                "a chunk can be up to {MAX_CHUNK_COORDINATE} cells from the origin"
            ));
        }
        self.consume(LimitedResource::Cells, cell_count as u64)?;
        Ok(cell_count)
    }

    /// An empty tileset counts as one tile, which also limits the number of tilesets.
    pub fn reserve_tileset(&mut self, tileset: &Tileset) -> Result<(), String> {
        self.consume(LimitedResource::Tiles, tileset.tile_count.unwrap_or(0).max(1))
    }

    /// Adds `tile` to `tileset`, and counts it if the declared tile count did not cover it.
    pub fn insert_tileset_tile(
        &mut self,
        tileset: &mut Tileset,
        id: u32,
        tile: TileDefinition,
    ) -> Result<(), String> {
        tileset.tiles.insert(id, tile);
        let is_reserved = tileset.tiles.len() as u64 <= tileset.tile_count.unwrap_or(0).max(1);
        self.consume(LimitedResource::Tiles, u64::from(!is_reserved))
    }
}
