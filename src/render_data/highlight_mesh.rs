//! Meshes for highlights on the board: fills, outlines, paths and arrows.

use glam::Vec3;

use super::{
    MeshData, SurfaceKind,
    faces::{get_tile_center, get_tile_corner},
};
use crate::simulation::{
    content::Rgba,
    map::{Edge, Map, Tile, TileId},
};

/// Prevents z-fighting with the ground.
const SURFACE_OFFSET: Vec3 = Vec3::new(0.0, 0.025, 0.0);

/// Adds a filled hexagon on `tile`. `radius` is a fraction of the hex radius.
pub fn add_hex_fill(
    mesh: &mut MeshData,
    tile: &Tile,
    radius: f32,
    color: Rgba,
    surface: SurfaceKind,
) {
    let mut corners = Edge::ALL.map(|edge| compute_inset_corner(tile, edge, radius));
    corners.reverse();
    mesh.add_polygon(&corners, color, surface);
}

/// Adds a ring on `tile`. `radii` are its inner and outer fractions of the hex radius.
pub fn add_hex_ring(mesh: &mut MeshData, tile: &Tile, radii: [f32; 2], color: Rgba) {
    for edge in Edge::ALL {
        add_edge_band(mesh, tile, edge, radii, color);
    }
}

/// Adds a line along the boundary of `area`.
pub fn add_area_outline(mesh: &mut MeshData, map: &Map, area: &[TileId], color: Rgba) {
    for &id in area {
        for (edge, hex) in map[id].hex.neighbors() {
            if !map
                .tiles_in_hex(hex)
                .any(|other| area.contains(&other) && map.height_difference(id, other).0.abs() <= 1)
            {
                add_edge_band(mesh, &map[id], edge, [0.89, 0.995], color);
            }
        }
    }
}

/// Adds a line through the centers of `tiles`, with vertical segments at height changes.
pub fn add_path_line(mesh: &mut MeshData, map: &Map, tiles: &[TileId], color: Rgba) {
    for pair in tiles.windows(2) {
        let from = &map[pair[0]];
        let to = &map[pair[1]];
        let edge = from.hex.edge_to(to.hex);
        let get_edge_midpoint = |tile: &Tile, edge: Option<Edge>| {
            edge.map_or(get_tile_center(tile), |edge| {
                get_tile_corner(tile, edge)
                    .midpoint(get_tile_corner(tile, edge.rotate_clockwise(1)))
            })
        };
        let exit_point = get_edge_midpoint(from, edge);
        let entry_point = get_edge_midpoint(to, edge.map(Edge::opposite));
        let heading =
            (get_tile_center(to) - get_tile_center(from)).with_y(0.0).normalize_or(Vec3::X);
        // Offset the vertical segment from the cliff face, toward the lower tile.
        let cliff_offset = heading * 0.03 * (exit_point.y - entry_point.y).signum();
        let points = [
            get_tile_center(from),
            exit_point + cliff_offset,
            entry_point + cliff_offset,
            get_tile_center(to),
        ];
        for segment in points.windows(2) {
            add_line_segment(
                mesh,
                [segment[0] + SURFACE_OFFSET, segment[1] + SURFACE_OFFSET],
                heading.cross(Vec3::Y) * 0.08,
                color,
            );
        }
        add_hex_fill(mesh, to, 0.17, color, SurfaceKind::Unlit);
    }
}

/// Adds a parabolic arrow between `from` and `to`.
pub fn add_arc_arrow(mesh: &mut MeshData, from: Vec3, to: Vec3, color: Rgba) {
    const SEGMENT_COUNT: u8 = 12;
    let get_arc_point = |index: u8| {
        let fraction = f32::from(index) / f32::from(SEGMENT_COUNT);
        from.lerp(to, fraction)
            + Vec3::Y * (fraction * (1.0 - fraction) * (1.6 + (from.y - to.y).abs()))
    };
    let across = (to - from).cross(Vec3::Y).normalize_or(Vec3::X);
    let head_index = (0..SEGMENT_COUNT)
        .rev()
        .find(|&index| get_arc_point(index).distance(to) > 0.4)
        .unwrap_or(0);
    // Two perpendicular ribbons are visible from every direction.
    for is_vertical in [false, true] {
        let get_width_direction = |a: Vec3, b: Vec3| {
            if is_vertical { (b - a).cross(across).normalize_or_zero() } else { across }
        };
        for (a, b) in (0..head_index).map(|index| (get_arc_point(index), get_arc_point(index + 1)))
        {
            add_line_segment(mesh, [a, b], get_width_direction(a, b) * 0.06, color);
        }
        let head_half_width = get_width_direction(get_arc_point(head_index), to) * 0.24;
        add_two_sided_polygon(
            mesh,
            &mut [
                get_arc_point(head_index) - head_half_width,
                get_arc_point(head_index) + head_half_width,
                to,
            ],
            color,
        );
    }
}

pub fn add_line_segment(mesh: &mut MeshData, [a, b]: [Vec3; 2], half_width: Vec3, color: Rgba) {
    add_two_sided_polygon(
        mesh,
        &mut [a - half_width, a + half_width, b + half_width, b - half_width],
        color,
    );
}

fn add_two_sided_polygon(mesh: &mut MeshData, corners: &mut [Vec3], color: Rgba) {
    mesh.add_polygon(corners, color, SurfaceKind::Unlit);
    corners.reverse();
    mesh.add_polygon(corners, color, SurfaceKind::Unlit);
}

/// Adds a band along `edge`, between the fractions `inner` and `outer` of the hex radius.
pub fn add_edge_band(
    mesh: &mut MeshData,
    tile: &Tile,
    edge: Edge,
    [inner, outer]: [f32; 2],
    color: Rgba,
) {
    let next = edge.rotate_clockwise(1);
    let corners = [(edge, inner), (next, inner), (next, outer), (edge, outer)];
    mesh.add_polygon(
        &corners.map(|(end, radius)| compute_inset_corner(tile, end, radius)),
        color,
        SurfaceKind::Unlit,
    );
}

fn compute_inset_corner(tile: &Tile, edge: Edge, radius: f32) -> Vec3 {
    get_tile_center(tile).lerp(get_tile_corner(tile, edge), radius) + SURFACE_OFFSET
}
