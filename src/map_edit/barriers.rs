//! The barrier tool, which traces a connected path of hex edges along the pointer's movement.

use glam::Vec2;

use super::{BrushSample, MapDraft, symmetry::SymmetryTransform};
use crate::simulation::{
    content::BarrierId,
    map::{Edge, Hex, MapChange, TileId},
};

/// How much closer to another corner the pointer must be to snap to it, in edge lengths. It keeps
/// pointer jitter from creating branches.
const CORNER_SNAP_HYSTERESIS: f32 = 0.35;
const MAX_EDGES_PER_SAMPLE: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct EdgeTracer {
    start_point: Vec2,
    current_corner: Vec2,
    has_moved: bool,
}

pub fn find_nearest_edge(point: Vec2) -> (Hex, Edge) {
    let hex = Hex::from_world_position(point);
    (hex, Edge::from_direction(point - hex.center()))
}

fn find_nearest_corner(point: Vec2) -> Vec2 {
    let corners = Edge::ALL.map(|edge| Hex::from_world_position(point).corner_position(edge));
    corners
        .into_iter()
        .min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
        .unwrap_or(point)
}

impl EdgeTracer {
    pub fn new(start: Vec2) -> Self {
        Self { start_point: start, current_corner: find_nearest_corner(start), has_moved: false }
    }

    /// Moves to the corner nearest to `point`, and returns the traversed edges.
    pub fn trace_to(&mut self, point: Vec2) -> Vec<(Hex, Edge)> {
        let target_corner = find_nearest_corner(point);
        let mut edges = Vec::new();
        let should_snap = target_corner.distance(point) + CORNER_SNAP_HYSTERESIS
            < self.current_corner.distance(point);
        while should_snap
            && self.current_corner != target_corner
            && edges.len() < MAX_EDGES_PER_SAMPLE
        {
            let hexes = Hex::compute_barycentric_weights(self.current_corner).map(|(hex, _)| hex);
            let candidates = hexes.into_iter().flat_map(|hex| Edge::ALL.map(|edge| (hex, edge)));
            let candidates =
                candidates.filter(|&(hex, edge)| hex.corner_position(edge) == self.current_corner);
            let get_end_corner =
                |&(hex, edge): &(Hex, Edge)| hex.corner_position(edge.rotate_clockwise(1));
            let Some(next_edge) = candidates.min_by(|a, b| {
                get_end_corner(a)
                    .distance(target_corner)
                    .total_cmp(&get_end_corner(b).distance(target_corner))
            }) else {
                break;
            };
            self.current_corner = get_end_corner(&next_edge);
            self.has_moved = true;
            edges.push(next_edge);
        }
        edges
    }

    /// Returns the edge nearest to `start_point`, or `None` if the pointer was dragged.
    pub fn find_clicked_edge(&self) -> Option<(Hex, Edge)> {
        (!self.has_moved).then(|| find_nearest_edge(self.start_point))
    }
}

impl MapDraft {
    /// Stores `barrier` on the higher of the edge's two tiles. At equal heights, it uses the tile
    /// nearer to the map's center.
    pub(super) fn set_barrier(
        &mut self,
        transform: SymmetryTransform,
        (hex, edge): (Hex, Edge),
        barrier: Option<BarrierId>,
        sample: BrushSample,
    ) {
        let hex = transform.transform_hex(hex);
        let edge = transform.orientation.transform_edge(edge);
        let map = self.map();
        let sides = [(hex, edge), (hex.neighbor(edge), edge.opposite())];
        let tiles = sides
            .into_iter()
            .filter_map(|(hex, edge)| Some((sample.find_tile_in_hex(map, hex)?, edge)));
        let tiles: Vec<_> = tiles.collect();
        let get_centrality = |id: TileId| -(map[id].hex.distance(map.size().center_hex()) as i32);
        let owner =
            tiles.iter().copied().max_by_key(|&(id, _)| (map[id].height, get_centrality(id)));
        for (tile, edge) in tiles {
            self.apply_change(MapChange::Unbar { tile, edge });
        }
        if let Some((tile, edge)) = owner {
            self.edit_hex(self.map()[tile].hex).tile_mut(tile).barriers[edge.index()] = barrier;
        }
    }

    /// Removes the barrier at `edge` from `tile` and from the ground tile across that edge.
    pub(super) fn remove_barrier(&mut self, tile: TileId, edge: Edge) {
        self.apply_change(MapChange::Unbar { tile, edge });
        if let Some(tile) = self.map().ground_tile(self.map()[tile].hex.neighbor(edge)) {
            self.apply_change(MapChange::Unbar { tile, edge: edge.opposite() });
        }
    }
}
