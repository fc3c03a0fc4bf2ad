//! Connectivity queries, which ignore costs.

use pathfinding::prelude::bfs_reach;

use super::{NavGraph, link_cache::SearchDirection};
use crate::simulation::map::{Map, TileId};

/// The search radius of [`NavGraph::find_standable_near`], in hexes.
const MAX_SNAP_DISTANCE: u32 = 6;

/// A set of one map's tiles.
#[derive(Clone, Debug)]
pub struct TileSet(Vec<bool>);

impl TileSet {
    pub fn new(map: &Map, tiles: impl IntoIterator<Item = TileId>) -> Self {
        let mut set = Self(vec![false; map.tile_ids().len()]);
        set.extend(tiles);
        set
    }

    pub fn contains(&self, tile: TileId) -> bool {
        self.0[tile.index()]
    }
}

impl Extend<TileId> for TileSet {
    fn extend<I: IntoIterator<Item = TileId>>(&mut self, tiles: I) {
        for tile in tiles {
            self.0[tile.index()] = true;
        }
    }
}

impl NavGraph<'_> {
    /// Returns `tile` if the unit can stand on it, or else the nearest such tile within
    /// `MAX_SNAP_DISTANCE`.
    pub fn find_standable_near(self, tile: TileId) -> Option<TileId> {
        let hex = self.map[tile].hex;
        (self.map.tiles_within(hex, MAX_SNAP_DISTANCE))
            .filter(|&other| self.can_stand(other))
            .min_by_key(|&other| (self.map[other].hex.distance(hex), other != tile))
    }

    /// The tiles that can be reached from `start`.
    pub fn find_reachable_from(self, start: TileId) -> TileSet {
        TileSet::new(self.map, self.flood_fill(start, SearchDirection::Forward))
    }

    /// The tiles from which `goal` can be reached.
    pub fn find_tiles_reaching(self, goal: TileId) -> TileSet {
        TileSet::new(self.map, self.flood_fill(goal, SearchDirection::Backward))
    }

    fn flood_fill(self, start: TileId, direction: SearchDirection) -> impl Iterator<Item = TileId> {
        let link_cache = self.link_cache();
        bfs_reach(start, move |&tile| link_cache.links_of(tile, direction).map(|link| link.0))
    }

    /// Partitions the standable tiles that satisfy `is_included` into regions connected by two-way
    /// moves.
    pub fn find_regions(self, is_included: impl Fn(TileId) -> bool) -> Vec<Vec<TileId>> {
        let mut visited = TileSet::new(self.map, []);
        let mut regions = Vec::new();
        for tile in self.map.tile_ids().filter(|&tile| is_included(tile) && self.can_stand(tile)) {
            if !visited.contains(tile) {
                let list_neighbors = |&from: &TileId| {
                    let steps = self.moves_from(from).filter(|step| is_included(step.to));
                    steps.filter(|&step| !self.is_one_way(step)).map(|step| step.to)
                };
                let region: Vec<_> = bfs_reach(tile, list_neighbors).collect();
                visited.extend(region.iter().copied());
                regions.push(region);
            }
        }
        regions
    }
}
