//! The lowest level of detail: a heightfield of quads with a skirt, without individual hexes.

use glam::{Vec3, vec3};

use super::{ChunkId, MapBounds, MeshData, MeshVertex};
use crate::simulation::{
    content::Rgba,
    map::{Hex, Map},
};

const MAX_QUADS_PER_SIDE: i32 = 32;

pub(super) fn build_distant_mesh(map: &Map, bounds: MapBounds, chunk: ChunkId) -> MeshData {
    let ChunkId { first_hex, side_length } = chunk;
    let size = map.size();
    let stride = (side_length / MAX_QUADS_PER_SIDE).max(1);
    let list_grid_lines = |from: i32, end: i32| -> Vec<_> {
        let end = end.min(from + side_length);
        (from..end).step_by(stride as usize).chain([end]).collect()
    };
    let columns = list_grid_lines(first_hex.col, size.columns());
    let rows = list_grid_lines(first_hex.row, size.rows());
    let sample_height = |col: i32, row: i32| {
        let hex = Hex::new(col.clamp(0, size.columns() - 1), row.clamp(0, size.rows() - 1));
        map.top_tile(hex).map(|id| map[id].surface_height().to_world_units())
    };
    let create_vertex = |col: i32, row: i32| {
        let y = sample_height(col, row).unwrap_or(bounds.min.y);
        let compute_height_drop = |east, south| {
            sample_height(col - east, row - south).unwrap_or(y)
                - sample_height(col + east, row + south).unwrap_or(y)
        };
        MeshVertex {
            position: vec3(
                (col as f32 - 0.5) * Hex::SPACING.x,
                y,
                (row as f32 - 0.25) * Hex::SPACING.y,
            ),
            normal: vec3(
                compute_height_drop(stride, 0),
                3.2 * stride as f32,
                compute_height_drop(0, stride),
            )
            .normalize(),
            color: Rgba::WHITE,
            ..MeshVertex::default()
        }
    };
    let vertices =
        rows.iter().flat_map(|&row| columns.iter().map(move |&col| create_vertex(col, row)));
    let mut mesh = MeshData { vertices: vertices.collect(), indices: Vec::new() };
    let column_count = columns.len() as u32;
    let row_count = rows.len() as u32;
    for corner in (0..row_count - 1)
        .rev()
        .flat_map(|row| (0..column_count - 1).map(move |col| row * column_count + col))
    {
        mesh.indices.extend(
            [0, column_count, 1, 1, column_count, column_count + 1].map(|offset| corner + offset),
        );
    }
    // Counterclockwise from above. The skirt hides cracks next to a chunk of another size.
    let west = (0..row_count).map(|row| row * column_count);
    let south = (1..column_count).map(|col| (row_count - 1) * column_count + col);
    let east = (1..row_count).rev().map(|row| row * column_count - 1);
    let perimeter: Vec<_> =
        west.chain(south).chain(east).chain((0..column_count - 1).rev()).collect();
    for pair in perimeter.windows(2) {
        let [a, b] = [pair[0], pair[1]].map(|index| mesh.vertices[index as usize]);
        let project_to_base = |top: MeshVertex| MeshVertex {
            position: Vec3 { y: bounds.min.y, ..top.position },
            ..top
        };
        mesh.add_triangles([a, project_to_base(a), project_to_base(b), b], &[[0, 1, 2], [0, 2, 3]]);
    }
    mesh
}
