//! Builds the meshes of one square chunk of the map.

use glam::{Vec2, Vec3};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    ChunkId, DetailLevel, MapBounds, MeshData, MeshVertex, ModelMeshes, ReliefMode, baked_shadows,
    distant_mesh,
    faces::{FaceDirection, get_tile_center},
    scenery,
    smoothing::TerrainGeometry,
    water,
};
use crate::simulation::{
    content::TerrainAppearance,
    map::{Hex, Map, TileId},
};

/// The settings shared by all chunks of a map.
#[derive(Clone, Debug)]
pub struct MeshStyle {
    pub bounds: MapBounds,
    pub models: ModelMeshes,
    pub relief_mode: ReliefMode,
    /// The direction toward the sun for baked shadows, or `None` if shadow maps are used.
    pub baked_sun_direction: Option<Vec3>,
    /// Whether solids are drawn as blocks, because the model that shows them is missing.
    pub draws_solids: bool,
}

impl MeshStyle {
    pub fn new(map: &Map) -> Self {
        let bounds = MapBounds::from_map(map);
        let models = ModelMeshes::new(map.content());
        Self {
            bounds,
            models,
            relief_mode: ReliefMode::Stepped,
            baked_sun_direction: None,
            draws_solids: false,
        }
    }

    pub(super) fn to_terrain_geometry<'a>(&self, map: &'a Map) -> TerrainGeometry<'a> {
        TerrainGeometry { map, bounds: self.bounds, relief_mode: self.relief_mode }
    }
}

#[derive(Clone, Debug, Default)]
pub struct ChunkMeshes {
    /// The tops, sides and undersides of tiles. Only these triangles can be picked.
    pub terrain_mesh: MeshData,
    pub scenery: MeshData,
    pub water: MeshData,
    /// Replaces the other meshes at [`DetailLevel::Distant`].
    pub distant_mesh: MeshData,
    /// The center vertex of each tile, for [`super::TileCenterIndex`].
    pub tile_centers: Vec<(Vec3, TileId)>,
}

impl ChunkMeshes {
    pub fn build(map: &Map, style: &MeshStyle, id: ChunkId) -> Self {
        Self::build_with_detail(map, style, id, DetailLevel::Full)
    }

    pub fn build_with_detail(
        map: &Map,
        style: &MeshStyle,
        id: ChunkId,
        detail: DetailLevel,
    ) -> Self {
        match detail {
            DetailLevel::Full => Self::build_filtered(map, style, id, |_| true),
            DetailLevel::Simplified => Self::build_filtered(
                map,
                &MeshStyle { models: style.models.to_simplified(), ..style.clone() },
                id,
                |_| true,
            ),
            DetailLevel::Distant => Self {
                distant_mesh: distant_mesh::build_distant_mesh(map, style.bounds, id),
                ..Self::default()
            },
        }
    }

    /// Builds only the terrain mesh, without scenery or water.
    pub fn terrain_mesh(map: &Map, style: &MeshStyle, id: ChunkId) -> MeshData {
        let mut mesh = MeshData::with_tile_capacity(id.iter_tiles(map).count());
        for tile in id.iter_tiles(map) {
            Self::add_tile_terrain(&mut mesh, map, style, tile);
        }
        mesh
    }

    /// Returns `tile_centers` with empty meshes.
    pub fn build_for_picking(map: &Map, id: ChunkId) -> Self {
        Self {
            tile_centers: id.iter_tiles(map).map(|id| (get_tile_center(&map[id]), id)).collect(),
            ..Self::default()
        }
    }

    /// Builds a chunk of a map that is drawn as an imported model. Every tile can be picked, but
    /// only the hexes changed during the battle, and the sides that face them, have meshes.
    pub fn build_for_imported_model(map: &Map, style: &MeshStyle, id: ChunkId) -> Self {
        let is_changed = |hex| map.changed_hexes().contains(&hex);
        let mut chunk = Self::build_filtered(map, style, id, is_changed);
        let geometry = style.to_terrain_geometry(map);
        for id in id.iter_tiles(map).filter(|&id| !is_changed(map[id].hex)) {
            let faces_changed_hex = |direction| matches!(direction, FaceDirection::Side(edge) if is_changed(map[id].hex.neighbor(edge)));
            if map[id].hex.neighbors().any(|(_, hex)| is_changed(hex)) {
                geometry.add_tile_faces(
                    &mut chunk.terrain_mesh,
                    id,
                    &map.terrain_of(id).appearances[0],
                    faces_changed_hex,
                );
            }
        }
        chunk
    }

    /// Builds the floors and scenery of `tiles` at `opacity`, to draw while they occlude a unit.
    pub fn build_faded_mesh(
        map: &Map,
        style: &MeshStyle,
        tiles: &[TileId],
        opacity: f32,
    ) -> MeshData {
        let mut chunk = Self::default();
        let style = &MeshStyle { baked_sun_direction: None, ..style.clone() };
        for &id in tiles {
            chunk.add_tile(map, style, id);
        }
        chunk.terrain_mesh.append(chunk.scenery);
        let mut faded_mesh =
            chunk.terrain_mesh.filter_triangles(|vertex| vertex.owner_tile.is_some());
        faded_mesh.update_vertices_from(0, |vertex| {
            vertex.color = vertex.color.with_opacity(opacity);
            vertex.owner_tile = None;
        });
        faded_mesh
    }

    fn build_filtered(
        map: &Map,
        style: &MeshStyle,
        id: ChunkId,
        is_drawn: impl Fn(Hex) -> bool,
    ) -> Self {
        let mut chunk = Self::build_for_picking(map, id);
        chunk.terrain_mesh = MeshData::with_tile_capacity(chunk.tile_centers.len());
        for tile in id.iter_tiles(map).filter(|&tile| is_drawn(map[tile].hex)) {
            chunk.add_tile(map, style, tile);
        }
        if style.draws_solids {
            for hex in id.iter_hexes() {
                scenery::add_solids(&mut chunk.scenery, map, hex);
            }
        }
        if let Some(sun_direction) = style.baked_sun_direction {
            baked_shadows::bake_shadows(&mut chunk.terrain_mesh, map, sun_direction);
            baked_shadows::bake_shadows(&mut chunk.water, map, sun_direction);
        }
        chunk
    }

    /// Adds the tile's faces. Returns its appearance, and the RNG with which to place its props.
    fn add_tile_terrain<'a>(
        mesh: &mut MeshData,
        map: &'a Map,
        style: &MeshStyle,
        id: TileId,
    ) -> Option<(&'a TerrainAppearance, Xoshiro256PlusPlus)> {
        let mut rng = create_tile_rng(map, id);
        let appearance = map.terrain_of(id).appearances.choose(&mut rng)?;
        style.to_terrain_geometry(map).add_tile_faces(mesh, id, appearance, |_| true);
        Some((appearance, rng))
    }

    fn add_tile(&mut self, map: &Map, style: &MeshStyle, id: TileId) {
        let tile = &map[id];
        let first_terrain_vertex = self.terrain_mesh.vertices.len();
        let first_scenery_vertex = self.scenery.vertices.len();
        let Some((appearance, mut rng)) =
            Self::add_tile_terrain(&mut self.terrain_mesh, map, style, id)
        else {
            return;
        };
        scenery::add_props(&mut self.scenery, map, style, tile, appearance, &mut rng);
        scenery::add_barriers(&mut self.scenery, &style.models, map, tile);
        scenery::add_support_posts(&mut self.scenery, map, id, appearance);
        scenery::add_ladder(&mut self.scenery, map, id);
        let floors_above =
            map.tiles_in_hex(tile.hex).skip_while(|&other| other != id).skip(1).count() as u8;
        let set_owner = |owner| {
            move |vertex: &mut MeshVertex| {
                vertex.owner_tile = owner;
                vertex.floors_above = floors_above;
            }
        };
        self.scenery.update_vertices_from(first_scenery_vertex, set_owner(Some(id)));
        self.terrain_mesh
            .update_vertices_from(first_terrain_vertex, set_owner(tile.thickness.map(|_| id)));
        // GPUs that need baked shadows also sample textures slowly, so skip barely visible
        // textures.
        if style.baked_sun_direction.is_some()
            && (tile.is_wet() || map.content().atlas.is_nearly_white(appearance))
        {
            self.terrain_mesh
                .update_vertices_from(first_terrain_vertex, |vertex| vertex.uv = Vec2::ZERO);
        }
        if tile.is_wet() {
            water::add_water_surface(&mut self.water, map, id);
        }
    }
}

/// Seeds from only `map.seed` and the hex, so that editing another hex never changes this one.
fn create_tile_rng(map: &Map, id: TileId) -> Xoshiro256PlusPlus {
    let Hex { col, row } = map[id].hex;
    Xoshiro256PlusPlus::seed_from_u64(map.seed.rotate_left(24) ^ ((col as u64) << 12) ^ row as u64)
}
