//! The floors that are cut away to show the inside of a building. `selection` computes them.

use bevy::prelude::*;

use crate::{
    game::screens::ScopedResourceExt,
    simulation::map::{Hex, Map, TileId},
};

pub(super) fn plugin(app: &mut App) {
    app.init_match_resource::<HiddenFloors>();
}

/// Part of the length of `FadeUniform::hidden_tiles` in `board.wesl`.
pub const MAX_HIDDEN_FLOORS: usize = 128;
/// The vertical distance in world units below which a point counts as being on a floor.
const HEIGHT_TOLERANCE: f32 = 0.2;

/// The floors that are neither drawn nor picked; at most [`MAX_HIDDEN_FLOORS`].
#[derive(Resource, Default, Deref, PartialEq)]
pub struct HiddenFloors(pub Vec<TileId>);

impl HiddenFloors {
    /// Whether the world position `point` is on a hidden floor.
    pub fn contains_point(&self, map: &Map, point: Vec3) -> bool {
        map.tiles_in_hex(Hex::from_world_position(point.xz())).any(|tile| {
            let vertical_distance = (map[tile].height.to_world_units() - point.y).abs();
            vertical_distance < HEIGHT_TOLERANCE && self.contains(&tile)
        })
    }
}
