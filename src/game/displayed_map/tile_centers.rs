//! The index from center vertices to tiles, which picking uses.

use bevy::prelude::*;

use crate::{
    render_data::{ChunkId, ChunkMeshes, MeshStyle, PickRay, TileCenterIndex, TileHit},
    simulation::map::{Map, TileId},
};

/// The tile centers of every chunk that has been built for this board.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct BuiltTileCenters(TileCenterIndex);

impl BuiltTileCenters {
    /// Returns the first tile that `ray` hits among those that satisfy `is_pickable`. A distant
    /// chunk has no vertex for each tile, so its centers are inserted when a ray first hits it.
    pub fn pick_or_record(
        &mut self,
        map: &Map,
        style: &MeshStyle,
        ray: PickRay,
        is_pickable: impl Fn(TileId) -> bool,
    ) -> Option<TileHit> {
        let result = self.pick_tile(map, style, ray, &is_pickable).or_else(|unindexed_hex| {
            let chunk = ChunkMeshes::build_for_picking(map, ChunkId::from_hex(unindexed_hex));
            self.insert_centers(&chunk.tile_centers);
            self.pick_tile(map, style, ray, &is_pickable)
        });
        result.ok().flatten()
    }
}
