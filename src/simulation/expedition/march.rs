//! Plans marches, and computes which hexes they have explored.

use serde::{Deserialize, Serialize};

use super::{Expedition, ExpeditionTime, Minutes, Reward, SiteId};
use crate::simulation::map::Hex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrailPoint {
    pub hex: Hex,
    #[serde(rename = "at")]
    pub arrival_time: ExpeditionTime,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarchPlan {
    /// The points that the march appends to the trail.
    pub steps: Vec<TrailPoint>,
    pub duration: Minutes,
}

impl Expedition {
    /// Finds the fastest route to `destination`. The current season applies to the whole route.
    pub fn plan_march(&self, destination: Hex) -> Option<MarchPlan> {
        let now = self.progress.now;
        let graph = self.world.create_travel_graph(now.season());
        let start = graph.map.ground_tile(self.position())?;
        let route = graph.find_route(start, graph.map.ground_tile(destination)?)?;
        let minutes_per_cost = u64::from(self.world.minutes_per_cost().0);
        let speed_percent = self.compute_march_speed_percent();
        let steps: Vec<_> = graph
            .iter_cumulative_costs(&route)
            .map(|reached| {
                let minute_count = reached.cost.0 as u64 * minutes_per_cost * 100 / speed_percent;
                let elapsed = Minutes(minute_count.try_into().unwrap_or(u32::MAX));
                TrailPoint {
                    hex: graph.map[reached.tile].hex,
                    arrival_time: now.add_duration(elapsed),
                }
            })
            .collect();
        let arrival_time = steps.last().map_or(now, |step| step.arrival_time);
        Some(MarchPlan { duration: now.duration_until(arrival_time), steps })
    }

    /// Returns the radius, in hexes, that the party explores by reaching `hex`.
    pub fn compute_sight_radius(&self, hex: Hex) -> u32 {
        let graph = self.world.create_travel_graph(self.progress.now.season());
        let tile = graph.map.ground_tile(hex);
        tile.map_or(0, |tile| graph.compute_sight_radius(tile, self.world.sea_level))
    }

    pub fn is_explored(&self, hex: Hex) -> bool {
        self.trail()
            .iter()
            .any(|point| point.hex.distance(hex) <= self.compute_sight_radius(point.hex))
    }

    /// Whether the hex of `site` is explored, which reveals its enemies.
    pub fn has_scouted(&self, site: SiteId) -> bool {
        self.is_explored(self.history()[site].hex)
    }

    fn compute_march_speed_percent(&self) -> u64 {
        let bonus_percent: i64 = self
            .iter_won_rewards()
            .filter_map(|(_, reward)| match reward {
                Reward::Guides(bonus) => Some(i64::from(bonus.0)),
                _ => None,
            })
            .sum();
        (100 + bonus_percent).max(1) as u64
    }
}
