//! Generates heights such that a soldier can step between any two adjacent walkable hexes.

use fastnoise_lite::FastNoiseLite;
use pathfinding::prelude::dijkstra_reach;

use super::codes::{ElevationClass, HexGround};
use crate::simulation::{
    content::Steps,
    map::{Hex, MapSize},
};

pub(super) const WATERLINE: Steps = Steps(2);
pub(super) const SNOW_LINE: Steps = Steps(11);
const BRIDGE_HEIGHT: Steps = Steps(3);
/// In steps, for a soldier.
const MAX_CLIMB: i32 = 2;

/// The height of a chasm's floor or of the bed under water. `None` for land.
pub(super) fn get_bed_height(elevation: ElevationClass) -> Option<Steps> {
    match elevation {
        ElevationClass::Chasm => Some(Steps(-2)),
        ElevationClass::Deep => Some(Steps(0)),
        ElevationClass::Shallow => Some(Steps(1)),
        _ => None,
    }
}

/// The height at which a unit stands on each hex. `grounds` and the result are in row-major order.
pub(super) fn generate_heights(size: MapSize, grounds: &[Option<HexGround>]) -> Vec<Steps> {
    let grid = GroundGrid { size, grounds, hexes: size.hexes().collect() };
    let mut noise = FastNoiseLite::with_seed(size.hex_count() as i32);
    noise.set_frequency(Some(0.06));
    let targets: Vec<_> =
        (0..grounds.len()).map(|index| grid.compute_target_height(index, &noise)).collect();
    let mut heights = grid.limit_slopes(&targets);
    // Walls rise only a little over the adjacent floors, or they would hide the corridors.
    for (index, ground) in grounds.iter().enumerate() {
        let Some(wall) = ground.filter(|ground| ground.elevation == ElevationClass::Wall) else {
            continue;
        };
        let floors = grid.list_neighbors(index).filter(|&neighbor| grid.is_walkable(neighbor));
        let floor_height = floors.map(|neighbor| heights[neighbor]).max().unwrap_or(targets[index]);
        heights[index] = match wall.terrain {
            "gate" => floor_height,
            "crag" => floor_height.max(targets[index]) + Steps(2),
            _ => floor_height + Steps(2),
        };
    }
    heights
}

struct GroundGrid<'a> {
    size: MapSize,
    grounds: &'a [Option<HexGround>],
    hexes: Vec<Hex>,
}

impl GroundGrid<'_> {
    fn is_walkable(&self, index: usize) -> bool {
        self.grounds[index].is_some_and(|ground| ground.is_walkable())
    }

    fn list_neighbors(&self, index: usize) -> impl Iterator<Item = usize> {
        self.hexes[index].neighbors().filter_map(|(_, hex)| self.size.index_of(hex))
    }

    /// The target of a hill or a mountain grows with the number of elevated neighbors.
    fn compute_target_height(&self, index: usize, noise: &FastNoiseLite) -> Steps {
        let Some(ground) = self.grounds[index] else { return Steps::ZERO };
        if ground.is_bridged {
            return BRIDGE_HEIGHT;
        }
        let center = self.hexes[index].center();
        let noise_step = i32::from(noise.get_noise_2d(center.x, center.y) > 0.15);
        let is_elevated = |neighbor: &HexGround| {
            matches!(neighbor.elevation, ElevationClass::Hill | ElevationClass::Mountain)
                || neighbor.terrain == "crag"
        };
        let elevated_count = self
            .list_neighbors(index)
            .filter(|&neighbor| self.grounds[neighbor].as_ref().is_some_and(is_elevated))
            .count() as i32;
        get_bed_height(ground.elevation).unwrap_or(Steps(match ground.elevation {
            ElevationClass::Low => WATERLINE.0,
            ElevationClass::Hill => 4 + noise_step + elevated_count / 4,
            ElevationClass::Mountain => 6 + noise_step + elevated_count * 2 / 3,
            ElevationClass::Castle => 5,
            ElevationClass::Keep => 6,
            ElevationClass::Wall if ground.terrain == "crag" => 3 + noise_step + elevated_count,
            _ => 3 + noise_step,
        }))
    }

    /// Lowers each walkable hex until none is more than [`MAX_CLIMB`] above a neighbor. Its height
    /// is its shortest distance from a root node, `None`, whose edge to each hex costs `targets`.
    fn limit_slopes(&self, targets: &[Steps]) -> Vec<Steps> {
        let list_successors = |&node: &Option<usize>| {
            let root_edges = (0..if node.is_none() { targets.len() } else { 0 })
                .map(|index| (index, targets[index].0));
            let climb_edges = node
                .into_iter()
                .flat_map(|index| self.list_neighbors(index))
                .map(|neighbor| (neighbor, MAX_CLIMB));
            root_edges
                .chain(climb_edges)
                .filter(|&(index, _)| self.is_walkable(index))
                .map(|(index, cost)| (Some(index), cost))
        };
        let mut heights = targets.to_vec();
        for reached in dijkstra_reach(&None, list_successors) {
            if let Some(index) = reached.node {
                heights[index] = Steps(reached.total_cost);
            }
        }
        heights
    }
}
