//! Fades the scenery and floors that occlude a unit or the hovered tile. `selection` finds them.
//!
//! The shader culls the vertices that those tiles own, and a translucent copy is drawn instead. The
//! vertices of an imported model have no owner tile, so it gets a cutout in front of each unit.

use bevy::{light::NotShadowCaster, prelude::*, render::render_resource::ShaderType};

use super::{
    hidden_floors::{HiddenFloors, MAX_HIDDEN_FLOORS},
    material::BoardMaterial,
    mesh_spawner::MeshSpawner,
};
use crate::{
    game::{
        displayed_map::{DisplayedMap, MapSyncSystems},
        gpu_data::{MeshLayer, encode_owner_tile},
        map_generation::Board,
        screens::{GameSystems, ScopedResourceExt},
    },
    render_data::ChunkMeshes,
    simulation::map::{Map, TileId},
};

pub(super) fn plugin(app: &mut App) {
    // Resetting a resource marks it as changed, so a reset also reaches the materials.
    let is_stale = resource_changed::<FadedOccluders>
        .or_eager(resource_changed::<HiddenFloors>)
        .or_eager(resource_exists_and_changed::<DisplayedMap>);
    app.init_match_resource::<FadedOccluders>();
    app.configure_sets(
        Update,
        OcclusionSystems.after(MapSyncSystems).in_set(GameSystems::Presentation),
    );
    app.add_systems(
        Update,
        (upload_fade_uniform, replace_faded_mesh).run_if(is_stale).in_set(OcclusionSystems),
    );
}

const FADED_OPACITY: f32 = 0.24;
/// Part of the length of `FadeUniform::hidden_tiles` in `board.wesl`.
pub const MAX_FADED_TILES: usize = 64;
/// The length of `FadeUniform::cutouts` in `board.wesl`.
pub const MAX_CUTOUTS: usize = 8;
/// The elements of a uniform array are 16 bytes apart, so tile ids are packed into `UVec4`s.
const TILES_PER_VECTOR: usize = 4;

/// Applies [`FadedOccluders`] and [`HiddenFloors`]. Systems that write them run before it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OcclusionSystems;

#[derive(Resource, Default, PartialEq)]
pub struct FadedOccluders {
    /// The tiles whose floor and scenery are translucent; at most [`MAX_FADED_TILES`].
    pub tiles: Vec<TileId>,
    /// The world positions of the units that an imported model occludes; at most [`MAX_CUTOUTS`].
    pub cutouts: Vec<Vec3>,
}

impl FadedOccluders {
    /// Whether `tile` is a floor that the player may be able to see through.
    pub fn is_transparent(&self, map: &Map, tile: TileId) -> bool {
        map[tile].thickness.is_some() && (self.tiles.contains(&tile) || !self.cutouts.is_empty())
    }
}

/// Must match `FadeUniform` in `board.wesl`.
#[derive(ShaderType, Clone)]
pub(super) struct FadeUniform {
    /// The results of `encode_owner_tile` for faded tiles and hidden floors, padded with zeros.
    hidden_tiles: [UVec4; (MAX_FADED_TILES + MAX_HIDDEN_FLOORS) / TILES_PER_VECTOR],
    cutouts: [Vec4; MAX_CUTOUTS],
    /// The number of elements of `hidden_tiles` that are in use.
    hidden_vector_count: u32,
    cutout_count: u32,
}

impl FadeUniform {
    pub const EMPTY: Self = Self {
        hidden_tiles: [UVec4::ZERO; _],
        cutouts: [Vec4::ZERO; _],
        hidden_vector_count: 0,
        cutout_count: 0,
    };

    /// Ignores tiles and cutouts beyond the capacity of the arrays.
    fn new(occluders: &FadedOccluders, hidden_floors: &HiddenFloors) -> Self {
        let mut uniform = Self::EMPTY;
        let tiles = [occluders.tiles.as_slice(), hidden_floors.as_slice()].concat();
        for (vector, group) in uniform.hidden_tiles.iter_mut().zip(tiles.chunks(TILES_PER_VECTOR)) {
            for (index, &tile) in group.iter().enumerate() {
                vector[index] = encode_owner_tile(tile);
            }
            uniform.hidden_vector_count += 1;
        }
        for (cutout, position) in uniform.cutouts.iter_mut().zip(&occluders.cutouts) {
            *cutout = position.extend(0.0);
            uniform.cutout_count += 1;
        }
        uniform
    }
}

fn upload_fade_uniform(
    occluders: Res<FadedOccluders>,
    hidden_floors: Res<HiddenFloors>,
    mut materials: ResMut<Assets<BoardMaterial>>,
) {
    let uniform = FadeUniform::new(&occluders, &hidden_floors);
    for (_, material) in materials.iter_mut() {
        material.fade = uniform.clone();
        if let Some(model) = &mut material.pipeline_key.model {
            model.has_cutouts = uniform.cutout_count > 0;
        }
    }
}

/// The translucent copy of [`FadedOccluders::tiles`].
#[derive(Component)]
struct FadedTilesMesh;

fn replace_faded_mesh(
    board: Res<Board>,
    map: Res<DisplayedMap>,
    occluders: Res<FadedOccluders>,
    old_meshes: Query<Entity, With<FadedTilesMesh>>,
    mut spawner: MeshSpawner,
    mut commands: Commands,
) {
    for entity in &old_meshes {
        commands.entity(entity).despawn();
    }
    let mesh = ChunkMeshes::build_faded_mesh(&map, &board.style, &occluders.tiles, FADED_OPACITY);
    if let Some(bundle) = spawner.create_bundle(&mesh, MeshLayer::Faded) {
        commands.spawn((FadedTilesMesh, NotShadowCaster, bundle));
    }
}
