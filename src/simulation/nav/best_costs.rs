//! The lowest cost found so far for each tile in one search.
//!
//! Most links do not improve on a known path. Rejecting them with one array read avoids a hash
//! lookup in the search and a call to the passability callback.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::link_cache::NavLink;
use crate::simulation::{
    content::Cost,
    map::{Map, TileId},
};

pub(super) type NavLinks = SmallVec<NavLink, 6>;

const UNVISITED_COST: Cost = Cost(i32::MAX);

thread_local! {
    /// Reusable `(costs, visited)` buffers. Only visited entries are reset, so the duration of a
    /// short search does not depend on the map size.
    static BUFFER_POOL: RefCell<Vec<(Vec<Cost>, Vec<TileId>)>> = RefCell::default();
}

pub(super) struct BestCosts {
    costs: Vec<Cost>,
    /// The tiles that have a cost, in discovery order.
    visited: Vec<TileId>,
}

impl BestCosts {
    pub fn new(map: &Map, sources: &[TileId]) -> Self {
        let (mut costs, mut visited) = BUFFER_POOL.with_borrow_mut(Vec::pop).unwrap_or_default();
        costs.resize(costs.len().max(map.tile_ids().len()), UNVISITED_COST);
        for tile in sources {
            costs[tile.index()] = Cost::ZERO;
        }
        visited.extend(sources);
        Self { costs, visited }
    }

    pub fn cost_to(&self, tile: TileId) -> Cost {
        self.costs[tile.index()]
    }

    pub fn visited(&self) -> &[TileId] {
        &self.visited
    }

    /// Records and returns the `links` out of `from` that lower their target's cost and for which
    /// `is_open(target, total_cost)` is true.
    #[inline(always)]
    pub fn relax_links(
        &mut self,
        from: TileId,
        links: impl Iterator<Item = NavLink>,
        is_open: impl Fn(TileId, Cost) -> bool,
    ) -> NavLinks {
        let from_cost = self.cost_to(from);
        let mut improved_links = SmallVec::new();
        // Internal iteration, because `links` is a `Chain` and this is the innermost search loop.
        links.for_each(
            #[inline(always)]
            |(to, cost)| {
                let best_cost = &mut self.costs[to.index()];
                let total_cost = from_cost + cost;
                if total_cost < *best_cost && is_open(to, total_cost) {
                    if std::mem::replace(best_cost, total_cost) == UNVISITED_COST {
                        self.visited.push(to);
                    }
                    improved_links.push((to, cost));
                }
            },
        );
        improved_links
    }
}

impl Drop for BestCosts {
    fn drop(&mut self) {
        for tile in self.visited.drain(..) {
            self.costs[tile.index()] = UNVISITED_COST;
        }
        let buffers = (std::mem::take(&mut self.costs), std::mem::take(&mut self.visited));
        BUFFER_POOL.with_borrow_mut(|pool| pool.push(buffers));
    }
}
