//! The ALT heuristic (A*, landmarks, triangle inequality) for large maps.
//!
//! No path costs less than the difference between the costs from a landmark to its two ends. The
//! heuristic is therefore admissible, and routes stay optimal.

use std::f32::consts::TAU;

use glam::Vec2;
use pathfinding::prelude::bfs_reach;

use super::{NavGraph, link_cache::SearchDirection};
use crate::simulation::{
    content::Cost,
    map::{Hex, Landmarks, MapSize, TileId},
};

/// Even landmarks store the costs from the landmark, and odd ones the costs to it.
const LANDMARK_COUNT: usize = 32;
/// A search reads only this many landmarks: those with the highest lower bounds for its endpoints.
const ACTIVE_LANDMARK_COUNT: usize = 8;
const UNREACHABLE: u16 = u16::MAX;
const NO_REGION: u32 = u32::MAX;

impl<'a> NavGraph<'a> {
    /// Speeds up every later [`Self::find_route`] for this movement profile, until the map changes.
    /// It takes 33 searches of the whole map and 68 bytes a tile, so run it in a background task.
    pub fn precompute_landmarks(self) {
        if let Some(table) = self.link_cache().table.filter(|_| self.map.changed_hexes().is_empty())
        {
            table.landmarks.get_or_init(|| Landmarks::new(self));
        }
    }

    pub(super) fn cached_landmarks(self) -> Option<&'a Landmarks> {
        self.link_cache().table?.landmarks.get().filter(|_| self.map.changed_hexes().is_empty())
    }
}

impl Landmarks {
    fn new(graph: NavGraph) -> Self {
        let map = graph.map;
        let (regions, region_seeds) = label_regions(graph);
        let compute_landmark = |index: usize| {
            let border_hex = find_border_hex(map.size(), index as f32 / LANDMARK_COUNT as f32);
            let get_distance = |tile: TileId| map[tile].hex.distance(border_hex);
            // In each region, the landmark is the tile nearest to `border_hex`.
            let mut sources = region_seeds.clone();
            for tile in map.tile_ids() {
                if let Some(source) = sources.get_mut(regions[tile.index()] as usize)
                    && get_distance(tile) < get_distance(*source)
                {
                    *source = tile;
                }
            }
            let direction = [SearchDirection::Forward, SearchDirection::Backward][index % 2];
            compute_potentials(graph, &sources, direction)
        };
        Self { potentials: (0..LANDMARK_COUNT).map(compute_landmark).collect(), regions }
    }

    /// Returns a lower bound on the cost from any tile to `to`, or `None` if `to` is provably
    /// unreachable from `from`.
    pub(super) fn build_heuristic(
        &self,
        from: TileId,
        to: TileId,
    ) -> Option<impl Fn(TileId) -> Cost> {
        let from = from.index();
        let to = to.index();
        let is_unreachable = |[forward, backward]: &[Vec<u16>; 2]| {
            (forward[from] != UNREACHABLE && forward[to] == UNREACHABLE)
                || (backward[from] == 0 && backward[to] != 0)
        };
        if self.regions[from] != self.regions[to]
            || self.potentials.as_chunks().0.iter().any(is_unreachable)
        {
            return None;
        }
        let mut active: [&[u16]; LANDMARK_COUNT] =
            std::array::from_fn(|index| &self.potentials[index][..]);
        active.sort_by_key(|potentials| i32::from(potentials[from]) - i32::from(potentials[to]));
        let active: [_; ACTIVE_LANDMARK_COUNT] =
            std::array::from_fn(|index| (active[index], active[index][to]));
        Some(move |tile: TileId| {
            let lower_bounds = active
                .iter()
                .map(|(potentials, goal)| goal.saturating_sub(potentials[tile.index()]));
            Cost::from(lower_bounds.fold(0, u16::max))
        })
    }
}

/// The border hex at `fraction` of a full turn around the map's center. A landmark gives the
/// tightest bound when it lies behind an endpoint of the route.
fn find_border_hex(size: MapSize, fraction: f32) -> Hex {
    let direction = Vec2::from_angle(fraction * TAU);
    Hex::from_world_position(
        (direction / direction.abs().max_element() + 1.0) / 2.0 * size.world_extent(),
    )
}

/// Returns the region index of each tile, and one tile of each region.
fn label_regions(graph: NavGraph) -> (Vec<u32>, Vec<TileId>) {
    let link_cache = graph.link_cache();
    let list_neighbors = |&tile: &TileId| {
        let forward = link_cache.links_of(tile, SearchDirection::Forward);
        let backward = link_cache.links_of(tile, SearchDirection::Backward);
        forward.chain(backward).map(|(neighbor, _)| neighbor)
    };
    let mut regions = vec![NO_REGION; graph.map.tile_ids().len()];
    let mut region_seeds = Vec::new();
    for seed in graph.map.tile_ids().filter(|&tile| graph.can_pass(tile)) {
        if regions[seed.index()] == NO_REGION {
            for tile in bfs_reach(seed, list_neighbors) {
                regions[tile.index()] = region_seeds.len() as u32;
            }
            region_seeds.push(seed);
        }
    }
    (regions, region_seeds)
}

/// For each tile, the cost from `sources`, or in the backward `direction` [`UNREACHABLE`] minus the
/// cost to them. In both cases, no move raises the potential by more than its cost.
fn compute_potentials(graph: NavGraph, sources: &[TileId], direction: SearchDirection) -> Vec<u16> {
    let to_potential =
        |cost| if direction == SearchDirection::Forward { cost } else { UNREACHABLE - cost };
    let mut potentials = vec![to_potential(UNREACHABLE); graph.map.tile_ids().len()];
    for reached in graph.search_multi_source(sources, direction) {
        potentials[reached.tile.index()] =
            to_potential(reached.cost.0.min(i32::from(UNREACHABLE) - 1) as u16);
    }
    potentials
}
