//! Pathfinding and sight for the party on the world map of one season.

use super::{Minutes, config::TravelConfig};
use crate::simulation::{
    content::{Cost, Footprint, Height, MovementProfile, Steps},
    map::{Map, TileId},
    nav::{NavGraph, ReachedTile, Route},
};

/// The party crosses any cliff and any water. Only impassable terrain, such as lava, blocks it.
const PARTY_MOVEMENT_PROFILE: MovementProfile = MovementProfile {
    height: Steps(2),
    max_climb: Steps(999),
    max_drop: Steps(999),
    max_wade_depth: Steps(1),
    footprint: Footprint::One,
    can_swim: true,
    can_fly: false,
};
pub(super) const MAX_SIGHT_HEXES: u32 = 32;

#[derive(Clone, Copy)]
pub(super) struct TravelGraph<'a> {
    pub map: &'a Map,
    pub config: &'a TravelConfig,
}

impl<'a> TravelGraph<'a> {
    pub fn to_nav_graph(self) -> NavGraph<'a> {
        NavGraph::new(self.map, PARTY_MOVEMENT_PROFILE)
    }

    pub fn find_route(self, from: TileId, to: TileId) -> Option<Route> {
        self.to_nav_graph().find_route_with_penalty(from, to, |tile| self.get_extra_cost(tile))
    }

    /// In order of increasing cost.
    pub fn iter_reachable(self, from: TileId) -> impl Iterator<Item = ReachedTile> {
        self.to_nav_graph().search_with_penalty(from, move |tile| self.get_extra_cost(tile))
    }

    /// Yields each tile of `route` after the first, with the total cost to reach it.
    pub fn iter_cumulative_costs(self, route: &Route) -> impl Iterator<Item = ReachedTile> {
        route.tiles().windows(2).scan(Cost::ZERO, move |cost, pair| {
            *cost += self.to_nav_graph().build_route(pair).cost + self.get_extra_cost(pair[1]);
            Some(ReachedTile { tile: pair[1], cost: *cost })
        })
    }

    /// In hexes. It grows with the height of `tile` above `sea_level`.
    pub fn compute_sight_radius(self, tile: TileId, sea_level: Height) -> u32 {
        let elevation_steps = (self.map[tile].surface_height() - sea_level).to_steps().0.max(0);
        let bonus = elevation_steps as u32 / u32::from(self.config.steps_per_extra_sight.get());
        (u32::from(self.config.sight_radius) + bonus).min(MAX_SIGHT_HEXES)
    }

    /// Returns the duration of one cost point at which `total_cost` takes `total_march_days`.
    pub fn compute_minutes_per_cost(self, total_cost: Cost) -> Minutes {
        let total_duration = Minutes::from(self.config.total_march_days);
        Minutes((total_duration.0 / total_cost.0.max(1) as u32).max(1))
    }

    fn get_extra_cost(self, tile: TileId) -> Cost {
        match self.map[tile].water_depth.to_steps() {
            Steps(2..) => self.config.raft_cost,
            Steps(1) => self.config.ford_cost,
            _ if self.config.snow_terrains.contains(&self.map.terrain_of(tile).key) => {
                self.config.snow_cost
            }
            _ => Cost::ZERO,
        }
    }
}
