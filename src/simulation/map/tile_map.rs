//! All the tiles of a map.

use std::{collections::BTreeMap, iter, ops::Index, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Climate, Edge, Hex, MapSize, Tile, TileCoord, TileId, cache::MapCache, overlay_vec::OverlayVec,
};
use crate::simulation::content::{Content, Height, Steps, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapEditError {
    #[error("the hex is off the map")]
    OffMap,
    #[error("a hex can have at most {} floors", Map::MAX_FLOORS)]
    TooManyFloors,
    #[error("it is not clear of the ground or of another floor in that hex")]
    Overlaps,
    #[error("a ladder joins two tiles in the same hex or in neighbouring ones")]
    LadderTooLong,
    #[error("a tile can have only one ladder")]
    SecondLadder,
}

/// Each hex holds a short stack of tiles, or none. Clones share unchanged tiles, so they are cheap.
#[derive(Clone, Debug)]
pub struct Map {
    content: Arc<Content>,
    size: MapSize,
    /// The random seed that selects the terrain appearance of each hex.
    pub seed: u64,
    pub climate: Option<Arc<Climate>>,
    tiles: OverlayVec<Tile>,
    /// The lowest tile of each hex, which links to the one above it.
    pub(super) lowest_tiles: OverlayVec<Option<TileId>>,
    pub(super) solids: Arc<BTreeMap<Hex, Vec<Solid>>>,
    pub(super) changed_hexes: Vec<Hex>,
    pub(super) cache: MapCache,
}

/// A wall, roof or building of an imported model. It blocks sight and projectiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solid {
    /// The edge that it stands on; without one, it fills the hex.
    pub edge: Option<Edge>,
    pub bottom: Height,
    pub top: Height,
}

impl Map {
    pub const MAX_FLOORS: usize = 8;

    /// Creates a map without tiles.
    pub fn new(content: Arc<Content>, size: MapSize, seed: u64) -> Self {
        Self {
            content,
            size,
            seed,
            climate: None,
            tiles: OverlayVec::new(Vec::with_capacity(size.hex_count())),
            lowest_tiles: OverlayVec::new(vec![None; size.hex_count()]),
            solids: Arc::default(),
            changed_hexes: Vec::new(),
            cache: MapCache::default(),
        }
    }

    /// Creates a map of `size` without tiles, with the same content and seed.
    pub fn to_empty(&self, size: MapSize) -> Self {
        Self::new(self.content.clone(), size, self.seed)
    }

    /// Inserts `tile` into its hex by height. A tile without `thickness` must be the lowest.
    pub fn add_tile(&mut self, mut tile: Tile) -> Result<TileId, MapEditError> {
        let index = self.size.index_of(tile.hex).ok_or(MapEditError::OffMap)?;
        if self.tiles_in_hex(tile.hex).count() == Self::MAX_FLOORS {
            return Err(MapEditError::TooManyFloors);
        }
        let below =
            self.tiles_in_hex(tile.hex).take_while(|&id| self[id].height < tile.height).last();
        let above = below.map_or(self.lowest_tiles[index], |below| self[below].above);
        let overlaps = |lower: &Tile, upper: &Tile| upper.underside_height() < Some(lower.height);
        if below.is_some_and(|below| overlaps(&self[below], &tile))
            || above.is_some_and(|above| overlaps(&tile, &self[above]))
        {
            return Err(MapEditError::Overlaps);
        }
        let id = TileId(self.tiles.len() as u32);
        self.cache.invalidate();
        match below {
            Some(below) => self.tile_mut(below).above = Some(id),
            None => *self.lowest_tiles.get_mut(index) = Some(id),
        }
        tile.above = above;
        tile.ladder = None;
        self.tiles.push(tile);
        Ok(id)
    }

    /// Removes a tile and its ladder from its hex. Its id is never reused.
    pub(super) fn remove_tile(&mut self, id: TileId) {
        let Tile { hex, above, ladder, .. } = self[id];
        self.cache.invalidate();
        if let Some(other) = ladder {
            self.tile_mut(other).ladder = None;
        }
        match (self.tile_below(id), self.size.index_of(hex)) {
            (Some(below), _) => self.tile_mut(below).above = above,
            (None, Some(index)) => *self.lowest_tiles.get_mut(index) = above,
            (None, None) => {}
        }
    }

    pub fn add_ladder(&mut self, a: TileId, b: TileId) -> Result<(), MapEditError> {
        if a == b || self[a].hex.distance(self[b].hex) > 1 {
            return Err(MapEditError::LadderTooLong);
        }
        if self[a].ladder.or(self[b].ladder).is_some() {
            return Err(MapEditError::SecondLadder);
        }
        self.tile_mut(a).ladder = Some(b);
        self.tile_mut(b).ladder = Some(a);
        Ok(())
    }

    pub fn add_solid(&mut self, hex: Hex, solid: Solid) -> Result<(), MapEditError> {
        self.size.index_of(hex).ok_or(MapEditError::OffMap)?;
        self.cache.invalidate();
        Arc::make_mut(&mut self.solids).entry(hex).or_default().push(solid);
        Ok(())
    }

    #[inline]
    pub fn solids(&self, hex: Hex) -> &[Solid] {
        self.solids
            .get(&hex)
            .filter(|_| !self.changed_hexes.contains(&hex))
            .map_or(&[], Vec::as_slice)
    }

    /// The caller must not change the tile's hex, or its order among the tiles of that hex.
    pub(crate) fn tile_mut(&mut self, id: TileId) -> &mut Tile {
        self.cache.invalidate();
        self.tiles.get_mut(id.index())
    }

    #[inline]
    pub fn content(&self) -> &Content {
        &self.content
    }

    pub fn size(&self) -> MapSize {
        self.size
    }

    /// Whether `id` was ever a tile of this map.
    pub fn is_valid_tile_id(&self, id: TileId) -> bool {
        id.index() < self.tiles.len()
    }

    /// Whether `id` is a tile of this map, and has not collapsed.
    pub fn contains_tile(&self, id: TileId) -> bool {
        self.is_valid_tile_id(id) && self.tiles_in_hex(self[id].hex).any(|other| other == id)
    }

    /// The ids of all tiles, including removed ones.
    pub fn tile_ids(&self) -> impl ExactSizeIterator<Item = TileId> + use<> {
        (0..self.tiles.len() as u32).map(TileId)
    }

    /// Equals `self[id].hex`, but avoids loading the tile where `id` is also the hex's index.
    #[inline]
    pub fn hex_of(&self, id: TileId) -> Hex {
        let is_in_order =
            id.index() < self.lowest_tiles.len() && self.lowest_tiles[id.index()] == Some(id);
        if is_in_order { self.size.hex_at(id.index()) } else { self[id].hex }
    }

    /// Floor 0 of `hex`.
    #[inline]
    pub fn ground_tile(&self, hex: Hex) -> Option<TileId> {
        self.lowest_tiles[self.size.index_of(hex)?]
    }

    /// The tiles of `hex`, from the lowest up.
    #[inline]
    pub fn tiles_in_hex(&self, hex: Hex) -> impl Iterator<Item = TileId> {
        iter::successors(self.ground_tile(hex), |&id| self[id].above)
    }

    /// The highest tile of `hex`.
    pub fn top_tile(&self, hex: Hex) -> Option<TileId> {
        self.tiles_in_hex(hex).last()
    }

    /// The next tile down in the same hex.
    pub fn tile_below(&self, id: TileId) -> Option<TileId> {
        self.tiles_in_hex(self[id].hex).find(|&lower| self[lower].above == Some(id))
    }

    /// Every tile in the six hexes around `id`, with the edge that leads to it.
    pub fn neighbor_tiles(&self, id: TileId) -> impl Iterator<Item = (Edge, TileId)> {
        let neighbors = self[id].hex.neighbors();
        neighbors.flat_map(|(edge, hex)| self.tiles_in_hex(hex).map(move |other| (edge, other)))
    }

    /// Every tile in the hexes at most `radius` from `hex`.
    pub fn tiles_within(&self, hex: Hex, radius: u32) -> impl Iterator<Item = TileId> {
        hex.hexes_within(radius).flat_map(|hex| self.tiles_in_hex(hex))
    }

    pub fn tile_at(&self, coord: TileCoord) -> Option<TileId> {
        self.tiles_in_hex(coord.hex).nth(coord.floor.into())
    }

    /// Like [`Self::tile_at`], with an error that explains why `coord` has no tile.
    pub fn require_tile(&self, coord: TileCoord) -> Result<TileId, String> {
        self.tile_at(coord).ok_or_else(|| match self.tiles_in_hex(coord.hex).count() {
            _ if self.size.index_of(coord.hex).is_none() => {
                format!("{coord} is off the map, which is {} and counts from 0", self.size)
            }
            0 => format!("there is no ground at {coord}"),
            floor_count => {
                format!("there is no {coord}: the top floor there is {}", floor_count - 1)
            }
        })
    }

    pub fn coord(&self, id: TileId) -> TileCoord {
        let hex = self[id].hex;
        TileCoord {
            hex,
            floor: self.tiles_in_hex(hex).take_while(|&lower| lower != id).count() as u8,
        }
    }

    #[inline]
    pub fn terrain_of(&self, id: TileId) -> &Terrain {
        &self.content.terrains[self[id].terrain]
    }

    /// The height of `to` minus that of `from`.
    #[inline]
    pub fn height_difference(&self, from: TileId, to: TileId) -> Steps {
        (self[to].height - self[from].height).to_steps()
    }

    /// The tile's height plus the `obstacle_height` of its terrain.
    #[inline]
    pub fn obstacle_top(&self, id: TileId) -> Height {
        self[id].height + self.terrain_of(id).obstacle_height.to_height()
    }
}

impl Index<TileId> for Map {
    type Output = Tile;

    #[inline]
    fn index(&self, id: TileId) -> &Tile {
        &self.tiles[id.index()]
    }
}
