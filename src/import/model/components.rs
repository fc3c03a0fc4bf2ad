//! Finds the connected components of a model that lie entirely below a height.

use glam::IVec3;
use rustc_hash::FxHashMap;

use super::triangles::Triangle;

/// Vertices are merged on a grid with this many cells per unit.
const WELD_RESOLUTION: f32 = 1000.0;

/// The indices into `triangles` of each component that is entirely below `max_y`.
/// Exporters split vertices along hard edges, so triangles are joined by position.
pub(super) fn find_components_below(triangles: &[Triangle], max_y: f32) -> Vec<Vec<usize>> {
    let mut sets = DisjointSets { parents: (0..triangles.len()).collect() };
    let mut first_users = FxHashMap::<IVec3, usize>::default();
    for (index, triangle) in triangles.iter().enumerate() {
        for corner in triangle.corners.into_iter().filter(|corner| corner.y < max_y) {
            let cell = (corner * WELD_RESOLUTION).round().as_ivec3();
            sets.merge_sets(index, *first_users.entry(cell).or_insert(index));
        }
    }
    let mut reaches_above = vec![false; triangles.len()];
    for (index, triangle) in triangles.iter().enumerate() {
        reaches_above[sets.find_root(index)] |= triangle.compute_bounds().1.y >= max_y;
    }
    let mut components = Vec::<Vec<usize>>::new();
    let mut component_indices = FxHashMap::default();
    for index in 0..triangles.len() {
        let root = sets.find_root(index);
        if !reaches_above[root] {
            let component_index = *component_indices.entry(root).or_insert_with(|| {
                components.push(Vec::new());
                components.len() - 1
            });
            components[component_index].push(index);
        }
    }
    components
}

struct DisjointSets {
    parents: Vec<usize>,
}

impl DisjointSets {
    fn find_root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    fn merge_sets(&mut self, first: usize, second: usize) {
        let [first, second] = [first, second].map(|member| self.find_root(member));
        self.parents[first.max(second)] = first.min(second);
    }
}
