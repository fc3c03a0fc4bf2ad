//! Flow directions and flow accumulation, by the priority-flood algorithm.
//!
//! The flood starts at the coast, and each hex drains into the hex from which it was first reached.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::WorldGrid;
use crate::simulation::map::Hex;

pub(super) struct Drainage {
    /// The altitude with every depression filled to its spill point. It never rises downstream.
    pub filled_altitude: WorldGrid<f32>,
    /// The accumulated rainfall, as a fraction of the world's area at a rainfall of 1.
    pub flow: WorldGrid<f32>,
    /// Each land hex with the hex that it drains into, which is sea or comes earlier in the list.
    pub outlets: Vec<(Hex, Hex)>,
}

impl Drainage {
    pub fn new(altitude: &WorldGrid<f32>, rainfall: &WorldGrid<f32>) -> Self {
        let size = altitude.size;
        let mut filled_altitude = altitude.clone();
        let mut is_visited = WorldGrid::new(size, |hex| altitude[hex] < 0.0);
        // The keys are `f32::to_bits`, which preserves the order of non-negative numbers.
        let mut queue: BinaryHeap<_> = size
            .hexes()
            .filter(|&hex| is_visited[hex])
            .filter(|&hex| is_visited.iter_neighbors(hex).any(|(_, is_sea)| !is_sea))
            .map(|hex| Reverse((0, 0, hex)))
            .collect();

        let mut outlets = Vec::new();
        while let Some(Reverse((.., hex))) = queue.pop() {
            for (neighbor, neighbor_altitude) in altitude.iter_neighbors(hex) {
                if is_visited[neighbor] {
                    continue;
                }
                is_visited[neighbor] = true;
                let level = neighbor_altitude.max(filled_altitude[hex]);
                filled_altitude[neighbor] = level;
                outlets.push((neighbor, hex));
                // The second key makes the flow follow the low ground inside a filled depression.
                queue.push(Reverse((level.to_bits(), neighbor_altitude.to_bits(), neighbor)));
            }
        }

        let mut flow = WorldGrid::new(size, |_| 0.0);
        for &(hex, outlet) in outlets.iter().rev() {
            flow[hex] += (rainfall[hex] + 0.05) / size.hex_count() as f32;
            if altitude[outlet] >= 0.0 {
                flow[outlet] += flow[hex];
            }
        }
        Self { filled_altitude, flow, outlets }
    }
}
