//! The triangles of one tile, shared by mesh building and picking.

use glam::Vec3;

use super::{mesh::to_world_position, smoothing::TerrainGeometry};
use crate::simulation::{
    content::Height,
    map::{Edge, Tile, TileId},
};

/// Indexes the center vertex (0) and the six corners (1 to 6).
pub(super) const TOP_TRIANGLES: [[u8; 3]; 6] =
    [[0, 2, 1], [0, 3, 2], [0, 4, 3], [0, 5, 4], [0, 6, 5], [0, 1, 6]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FaceDirection {
    Up,
    Side(Edge),
    Down,
}

/// The triangles of a side, indexed by the vertex count minus 1 at each of its two ends.
const SIDE_TRIANGLES: [[&[[u8; 3]]; 3]; 3] = [
    [&[], &[[0, 1, 2]], &[[0, 1, 2], [0, 2, 3]]],
    [&[[0, 2, 1]], &[[0, 2, 3], [0, 3, 1]], &[[0, 2, 3], [0, 3, 4], [0, 4, 1]]],
    [
        &[[0, 3, 1], [1, 3, 2]],
        &[[0, 3, 4], [0, 4, 1], [1, 4, 2]],
        &[[0, 3, 4], [0, 4, 5], [0, 5, 1], [1, 5, 2]],
    ],
];
const UNDERSIDE_TRIANGLES: [[u8; 3]; 6] =
    [[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 5], [0, 5, 6], [0, 6, 1]];

pub(super) struct TileFace<'a> {
    pub direction: FaceDirection,
    pub vertices: &'a [Vec3],
    pub triangles: &'static [[u8; 3]],
}

/// The corners of a tile and of its neighbors, computed once for all of its faces.
pub(super) struct TileOutline<'a> {
    geometry: TerrainGeometry<'a>,
    pub tile: &'a Tile,
    /// The ground tile across each edge.
    pub neighbor_grounds: [Option<TileId>; 6],
    /// A corner has the index of the edge that starts at it.
    pub corner_heights: [Height; 6],
    /// The center, followed by the six corners.
    pub top_vertices: [Vec3; 7],
    /// For each corner, the ground heights of the two other hexes that share it: across its edge,
    /// and across the previous edge.
    pub neighbor_corner_heights: [[Option<Height>; 2]; 6],
}

/// Returns the center vertex of the top of `tile`, where a unit stands.
pub fn get_tile_center(tile: &Tile) -> Vec3 {
    to_world_position(tile.hex.center(), tile.height.to_world_units())
}

/// Returns the corner of the top of `tile` at which `edge` starts.
pub fn get_tile_corner(tile: &Tile, edge: Edge) -> Vec3 {
    to_world_position(tile.hex.corner_position(edge), tile.corner_height(edge).to_world_units())
}

impl TileFace<'_> {
    pub fn iter_triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles
            .iter()
            .map(|triangle| triangle.map(|index| self.vertices[usize::from(index)]))
    }
}

impl<'a> TileOutline<'a> {
    #[inline(always)]
    pub fn new(geometry: TerrainGeometry<'a>, id: TileId) -> Self {
        let map = geometry.map;
        let tile = &geometry.map[id];
        let mut neighbor_grounds = [None; 6];
        let mut corner_heights = [tile.height; 6];
        let mut top_vertices = [get_tile_center(tile); 7];
        let mut neighbor_corner_heights = [[None; 2]; 6];
        for (index, edge) in Edge::ALL.into_iter().enumerate() {
            neighbor_grounds[index] = map.ground_tile(tile.hex.neighbor(edge));
            corner_heights[index] = geometry.compute_corner_height(tile, edge);
            top_vertices[index + 1] = to_world_position(
                tile.hex.corner_position(edge),
                corner_heights[index].to_world_units(),
            );
            if let Some(other) = neighbor_grounds[index]
                .map(|id| &map[id])
                .filter(|ground| ground.thickness.is_none())
            {
                neighbor_corner_heights[index][0] =
                    Some(geometry.compute_corner_height(other, edge.rotate_clockwise(4)));
                neighbor_corner_heights[(index + 1) % 6][1] =
                    Some(geometry.compute_corner_height(other, edge.rotate_clockwise(3)));
            }
        }
        Self {
            geometry,
            tile,
            neighbor_grounds,
            corner_heights,
            top_vertices,
            neighbor_corner_heights,
        }
    }

    /// Visits the top, the sides that face lower or missing neighbors, and a floor's underside.
    pub fn for_each_face(&self, mut visit: impl FnMut(TileFace)) {
        visit(TileFace {
            direction: FaceDirection::Up,
            vertices: &self.top_vertices,
            triangles: &TOP_TRIANGLES,
        });
        for edge in Edge::ALL {
            let mut side = SideVertices::default();
            match self.tile.thickness {
                None => self.build_ground_side(edge, &mut side),
                Some(thickness) => self.build_floor_side(edge, thickness, &mut side),
            }
            if let [a @ 1..=3, b @ 1..=3] = side.end_vertex_counts {
                let vertices = &side.vertices[..a + b];
                let triangles = SIDE_TRIANGLES[a - 1][b - 1];
                visit(TileFace { direction: FaceDirection::Side(edge), vertices, triangles });
            }
        }
        if let Some(thickness) = self.tile.thickness {
            let vertices =
                &self.top_vertices.map(|vertex| vertex - Vec3::Y * thickness.to_world_units());
            visit(TileFace {
                direction: FaceDirection::Down,
                vertices,
                triangles: &UNDERSIDE_TRIANGLES,
            });
        }
    }

    #[inline(always)]
    fn build_ground_side(&self, edge: Edge, side: &mut SideVertices) {
        let first = edge.index();
        let second = edge.rotate_clockwise(1).index();
        let base_height = self.geometry.bounds.base_height;
        let [bottom_a, third_a] = self.neighbor_corner_heights[first];
        let [third_b, bottom_b] = self.neighbor_corner_heights[second];
        let top_a = self.corner_heights[first];
        let bottom_a = bottom_a.unwrap_or(base_height);
        let top_b = self.corner_heights[second];
        let bottom_b = bottom_b.unwrap_or(base_height);
        if top_a <= bottom_a && top_b <= bottom_b {
            return;
        }
        let a = self.top_vertices[first + 1];
        let b = self.top_vertices[second + 1];
        let third_a = third_a.unwrap_or(base_height);
        let third_b = third_b.unwrap_or(base_height);
        for (end_index, (corner, top, third, bottom)) in
            [(a, top_a, third_a, bottom_a), (b, top_b, third_b, bottom_b)].into_iter().enumerate()
        {
            if top < bottom {
                // Next to a ramp, the neighbor can be higher at only one end of the edge.
                let gap_a = (top_a - bottom_a).to_world_units();
                let gap_b = (top_b - bottom_b).to_world_units();
                side.push_vertex(end_index, a.lerp(b, gap_a / (gap_a - gap_b)));
                continue;
            }
            side.push_vertex(end_index, corner);
            // Add a vertex at the third hex's height, to avoid a T-junction.
            if bottom < third && third < top {
                side.push_vertex(end_index, corner.with_y(third.to_world_units()));
            }
            if bottom < top {
                side.push_vertex(end_index, corner.with_y(bottom.to_world_units()));
            }
        }
    }

    fn build_floor_side(&self, edge: Edge, thickness: Height, side: &mut SideVertices) {
        let map = self.geometry.map;
        let tile = self.tile;
        let covers_side = |other: &Tile| {
            [(edge, edge.rotate_clockwise(4)), (edge.rotate_clockwise(1), edge.rotate_clockwise(3))]
                .into_iter()
                .all(|(own_corner, other_corner)| {
                    let own_corner = tile.corner_height(own_corner);
                    let other_corner = other.corner_height(other_corner);
                    other_corner >= own_corner
                        && other.thickness.is_none_or(|other_thickness| {
                            other_corner - other_thickness <= own_corner - thickness
                        })
                })
        };
        if !map.tiles_in_hex(tile.hex.neighbor(edge)).any(|other| covers_side(&map[other])) {
            for (end_index, end) in [edge, edge.rotate_clockwise(1)].into_iter().enumerate() {
                side.push_vertex(end_index, get_tile_corner(tile, end));
                side.push_vertex(
                    end_index,
                    get_tile_corner(tile, end) - Vec3::Y * thickness.to_world_units(),
                );
            }
        }
    }
}

/// The vertices of a side: its first end from top to bottom, and then its second end.
#[derive(Default)]
struct SideVertices {
    vertices: [Vec3; 6],
    end_vertex_counts: [usize; 2],
}

impl SideVertices {
    fn push_vertex(&mut self, end_index: usize, vertex: Vec3) {
        self.vertices[self.end_vertex_counts[0] + self.end_vertex_counts[1]] = vertex;
        self.end_vertex_counts[end_index] += 1;
    }
}
