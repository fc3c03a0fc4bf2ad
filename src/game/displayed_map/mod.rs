//! Keeps the map that is drawn and picked in sync with the battle and the editor.

mod tile_centers;

use std::sync::Arc;

use bevy::prelude::*;
use rustc_hash::FxHashSet;

use crate::{
    game::{
        map_generation::Board,
        match_session::DisplayedView,
        screens::{BoardState, GameSystems, ScopedResourceExt},
    },
    render_data::{ChunkId, get_tile_center},
    simulation::map::{Hex, Map},
};
pub use tile_centers::BuiltTileCenters;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<MapEdited>()
        .add_message::<ChunksInvalidated>()
        .init_board_resource::<BuiltTileCenters>();
    app.add_systems(OnEnter(BoardState::Open), insert_displayed_map);
    app.add_systems(
        Update,
        (
            sync_map_from_battle.run_if(resource_exists_and_changed::<DisplayedView>),
            sync_map_from_editor,
        )
            .chain()
            .in_set(MapSyncSystems)
            .in_set(GameSystems::Presentation),
    );
}

/// Updates [`DisplayedMap`] and writes [`ChunksInvalidated`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MapSyncSystems;

/// The board's map, with the changes that the battle or the editor has made so far.
#[derive(Resource, Deref)]
pub struct DisplayedMap(Arc<Map>);

/// The editor's new map, and the hexes in which it differs from the previous one.
#[derive(Message)]
pub struct MapEdited(pub Arc<Map>, pub Vec<Hex>);

/// The chunks whose meshes no longer match [`DisplayedMap`].
#[derive(Message, Deref)]
pub struct ChunksInvalidated(FxHashSet<ChunkId>);

impl ChunksInvalidated {
    /// Includes the neighbors of `hexes`, because their side faces depend on them.
    fn from_hexes<'a>(hexes: impl Iterator<Item = &'a Hex>) -> Self {
        Self(hexes.flat_map(|hex| hex.hexes_within(1)).map(ChunkId::from_hex).collect())
    }
}

fn insert_displayed_map(board: Res<Board>, mut commands: Commands) {
    commands.insert_resource(DisplayedMap(Arc::new(board.scenario.map.clone())));
}

/// Invalidates the hexes after the common prefix of both change lists, as an undo removes changes.
fn sync_map_from_battle(
    view: Res<DisplayedView>,
    mut displayed_map: ResMut<DisplayedMap>,
    mut invalidations: MessageWriter<ChunksInvalidated>,
) {
    let old_changes = displayed_map.changed_hexes();
    let new_changes = view.map().changed_hexes();
    let prefix_length =
        old_changes.iter().zip(new_changes).take_while(|(old, new)| old == new).count();
    let hexes = old_changes[prefix_length..].iter().chain(&new_changes[prefix_length..]);
    let chunks = ChunksInvalidated::from_hexes(hexes);
    if !chunks.is_empty() {
        displayed_map.0 = view.map().clone();
        invalidations.write(chunks);
    }
}

fn sync_map_from_editor(
    mut edits: MessageReader<MapEdited>,
    mut displayed_map: ResMut<DisplayedMap>,
    mut tile_centers: ResMut<BuiltTileCenters>,
    mut invalidations: MessageWriter<ChunksInvalidated>,
) {
    for MapEdited(map, hexes) in edits.read() {
        // A new tile can have the center of a removed one, so the index cannot wait for the chunk.
        let centers: Vec<_> = hexes
            .iter()
            .flat_map(|&hex| map.tiles_in_hex(hex))
            .map(|tile| (get_tile_center(&map[tile]), tile))
            .collect();
        tile_centers.insert_centers(&centers);
        displayed_map.0 = map.clone();
        invalidations.write(ChunksInvalidated::from_hexes(hexes.iter()));
    }
}
