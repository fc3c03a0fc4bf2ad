//! A* for one route, and Dijkstra for everything within reach.

use pathfinding::prelude::{astar, dijkstra_reach};
use serde::{Deserialize, Serialize};

use super::{
    NavGraph,
    best_costs::{BestCosts, NavLinks},
    link_cache::{LinkCache, NavLink, SearchDirection},
};
use crate::simulation::{content::Cost, map::TileId};

const UNLIMITED_COST: Cost = Cost(i32::MAX);

/// How other units restrict movement through a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passability {
    Open,
    /// Entering it ends the move.
    EndsMove,
    Blocked,
}

/// The passability callback for a map without units.
pub fn always_open(_: TileId) -> Passability {
    Passability::Open
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    /// Never empty, unless it was deserialized from a corrupt file.
    tiles: Vec<TileId>,
    pub cost: Cost,
}

impl Route {
    /// From the start to the goal, both included.
    pub fn tiles(&self) -> &[TileId] {
        &self.tiles
    }

    pub fn destination(&self) -> TileId {
        self.tiles[self.tiles.len() - 1]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReachedTile {
    pub tile: TileId,
    pub cost: Cost,
}

impl NavGraph<'_> {
    /// Returns a lowest-cost route from `from` to `to`.
    pub fn find_route(
        self,
        from: TileId,
        to: TileId,
        get_passability: impl Fn(TileId) -> Passability,
    ) -> Option<Route> {
        let link_cache = self.link_cache();
        self.run_a_star(from, to, |best_costs, tile| {
            link_cache.expand_tile(best_costs, tile, UNLIMITED_COST, &get_passability)
        })
    }

    /// Returns a lowest-cost route that ignores units, where entering a tile adds
    /// `get_penalty(tile)`.
    pub fn find_route_with_penalty(
        self,
        from: TileId,
        to: TileId,
        get_penalty: impl Fn(TileId) -> Cost + Copy,
    ) -> Option<Route> {
        let link_cache = self.link_cache();
        self.run_a_star(from, to, |best_costs, tile| {
            link_cache.expand_tile_with_penalty(best_costs, tile, get_penalty)
        })
    }

    /// Builds a route along `tiles`, which must not be empty, and computes its cost.
    pub fn build_route(self, tiles: &[TileId]) -> Route {
        let cost = |pair: &[TileId]| {
            self.moves_from(pair[0]).filter(|step| step.to == pair[1]).map(|step| step.cost).min()
        };
        Route { tiles: tiles.to_vec(), cost: tiles.windows(2).filter_map(cost).sum() }
    }

    /// Lazily yields every tile reachable from `from`, in ascending order of cost.
    pub fn search_from(
        self,
        from: TileId,
        get_passability: &impl Fn(TileId) -> Passability,
    ) -> impl Iterator<Item = ReachedTile> {
        let link_cache = self.link_cache();
        let mut best_costs = BestCosts::new(self.map, &[from]);
        run_dijkstra(from, move |tile| {
            link_cache.expand_tile(&mut best_costs, tile, UNLIMITED_COST, get_passability)
        })
    }

    /// Returns the tiles of [`Self::search_from`] whose cost is at most `budget`.
    pub fn search_within_budget(
        self,
        from: TileId,
        budget: Cost,
        get_passability: impl Fn(TileId) -> Passability,
    ) -> Vec<ReachedTile> {
        let link_cache = self.link_cache();
        let mut best_costs = BestCosts::new(self.map, &[from]);
        // A tile whose cost equals `budget` has no successors, so it skips the priority queue and
        // is appended afterwards.
        let list_successors = |tile| {
            let remaining_budget = budget - best_costs.cost_to(tile);
            link_cache
                .expand_tile(&mut best_costs, tile, budget, &get_passability)
                .into_iter()
                .filter(move |&(_, cost)| cost < remaining_budget)
        };
        let mut reached = Vec::with_capacity(64);
        reached.extend(run_dijkstra(from, list_successors));
        let boundary =
            best_costs.visited()[1..].iter().filter(|&&tile| best_costs.cost_to(tile) == budget);
        reached.extend(boundary.map(|&tile| ReachedTile { tile, cost: budget }));
        reached
    }

    /// Like [`Self::search_from`], with the costs of [`Self::find_route_with_penalty`].
    pub fn search_with_penalty(
        self,
        from: TileId,
        get_penalty: impl Fn(TileId) -> Cost + Copy,
    ) -> impl Iterator<Item = ReachedTile> {
        let link_cache = self.link_cache();
        let mut best_costs = BestCosts::new(self.map, &[from]);
        run_dijkstra(from, move |tile| {
            link_cache.expand_tile_with_penalty(&mut best_costs, tile, get_penalty)
        })
    }

    /// Lazily yields every tile from which one of `goals` is reachable, in ascending order of cost.
    pub fn search_backward_from(self, goals: &[TileId]) -> impl Iterator<Item = ReachedTile> {
        self.search_multi_source(goals, SearchDirection::Backward)
    }

    pub(super) fn search_multi_source(
        self,
        sources: &[TileId],
        direction: SearchDirection,
    ) -> impl Iterator<Item = ReachedTile> {
        // `None` is a virtual source with a zero-cost link to each of `sources`.
        let link_cache = self.link_cache();
        let mut best_costs = BestCosts::new(self.map, sources);
        let list_successors = move |&node: &Option<TileId>| {
            let links: NavLinks = match node {
                None => sources.iter().map(|&tile| (tile, Cost::ZERO)).collect(),
                Some(tile) => {
                    best_costs.relax_links(tile, link_cache.links_of(tile, direction), |_, _| true)
                }
            };
            links.into_iter().map(|(tile, cost)| (Some(tile), cost))
        };
        dijkstra_reach(&None, list_successors)
            .filter_map(|item| Some(ReachedTile { tile: item.node?, cost: item.total_cost }))
    }

    fn run_a_star(
        self,
        from: TileId,
        to: TileId,
        list_successors: impl Fn(&mut BestCosts, TileId) -> NavLinks,
    ) -> Option<Route> {
        self.entry_cost(to).ok()?;
        let mut best_costs = BestCosts::new(self.map, &[from]);
        let list_successors = |&tile: &_| list_successors(&mut best_costs, tile);
        let is_goal = |&tile: &_| tile == to;
        // Every step costs at least 1, so the distance in hexes never overestimates.
        let goal = self.map[to].hex;
        let distance = |&tile: &TileId| Cost(self.map.hex_of(tile).distance(goal) as i32);
        let (tiles, cost) = match self.cached_landmarks() {
            Some(landmarks) => {
                let heuristic = landmarks.build_heuristic(from, to)?;
                astar(&from, list_successors, |tile| heuristic(*tile).max(distance(tile)), is_goal)?
            }
            None => astar(&from, list_successors, distance, is_goal)?,
        };
        Some(Route { tiles, cost })
    }
}

impl LinkCache<'_> {
    /// Returns the links out of `tile` that improve `best_costs` with a total of at most
    /// `max_cost`.
    #[inline(always)]
    fn expand_tile(
        self,
        best_costs: &mut BestCosts,
        tile: TileId,
        max_cost: Cost,
        get_passability: &impl Fn(TileId) -> Passability,
    ) -> NavLinks {
        if best_costs.cost_to(tile) > Cost::ZERO && get_passability(tile) != Passability::Open {
            return NavLinks::new();
        }
        let is_open = |to, cost| cost <= max_cost && get_passability(to) != Passability::Blocked;
        best_costs.relax_links(tile, self.links_of(tile, SearchDirection::Forward), is_open)
    }

    fn expand_tile_with_penalty(
        self,
        best_costs: &mut BestCosts,
        tile: TileId,
        get_penalty: impl Fn(TileId) -> Cost,
    ) -> NavLinks {
        let links = self
            .links_of(tile, SearchDirection::Forward)
            .map(|(to, cost)| (to, cost + get_penalty(to)));
        best_costs.relax_links(tile, links, |_, _| true)
    }
}

fn run_dijkstra<I: IntoIterator<Item = NavLink>>(
    from: TileId,
    mut list_successors: impl FnMut(TileId) -> I,
) -> impl Iterator<Item = ReachedTile> {
    dijkstra_reach(&from, move |&tile| list_successors(tile))
        .map(|item| ReachedTile { tile: item.node, cost: item.total_cost })
}
