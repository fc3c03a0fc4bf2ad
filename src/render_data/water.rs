//! The translucent water surface of a tile.

use glam::Vec3;

use super::{
    MeshData, MeshVertex, SurfaceKind,
    faces::{TOP_TRIANGLES, get_tile_corner},
    mesh::to_world_position,
};
use crate::simulation::{
    content::{Height, Rgba},
    map::{Edge, Map, Tile, TileId},
};

const SHALLOW_COLOR: Rgba = Rgba::from_hex(0x2fb6cf).with_opacity(0.74);
const DEEP_COLOR: Rgba = Rgba::from_hex(0x0f78a8).with_opacity(0.92);
const OCEAN_COLOR: Rgba = Rgba::from_hex(0x14508c).with_opacity(0.97);
/// Lowers the drawn surface, so that a bank at the water's height has a visible edge.
const SURFACE_DEPTH_OFFSET: Height = Height(10);

pub(super) fn add_water_surface(mesh: &mut MeshData, map: &Map, id: TileId) {
    let tile = &map[id];
    let surface_y = compute_surface_y(tile);
    let color = compute_water_color(tile);
    let find_adjacent_water = |edge: Edge| {
        let mut stack = map.tiles_in_hex(tile.hex.neighbor(edge)).map(|other| &map[other]);
        stack.find(|other| other.is_wet() && (compute_surface_y(other) - surface_y).abs() < 0.1)
    };
    let is_shore = |edge| {
        find_adjacent_water(edge).is_none() && map.ground_tile(tile.hex.neighbor(edge)).is_some()
    };
    let template =
        MeshVertex { normal: Vec3::Y, color, surface: SurfaceKind::Water, ..MeshVertex::default() };
    let corners = Edge::ALL.map(|edge| {
        let adjacent_edges = [edge, edge.rotate_clockwise(5)];
        let surface_coord = if adjacent_edges.into_iter().any(is_shore) { 1.0 } else { 0.0 };
        MeshVertex {
            position: to_world_position(tile.hex.corner_position(edge), surface_y),
            surface_coord,
            ..template
        }
    });
    let center =
        MeshVertex { position: to_world_position(tile.hex.center(), surface_y), ..template };
    mesh.add_triangles([center].into_iter().chain(corners), &TOP_TRIANGLES);

    let is_exposed = |&edge: &Edge| {
        let neighbor_ground = map.ground_tile(tile.hex.neighbor(edge));
        find_adjacent_water(edge).is_none()
            && neighbor_ground.is_none_or(|other| map[other].height.to_world_units() < surface_y)
    };
    for edge in Edge::ALL.into_iter().filter(is_exposed) {
        let [a, b] = [edge, edge.rotate_clockwise(1)].map(|end| get_tile_corner(tile, end));
        mesh.add_polygon(
            &[a.with_y(surface_y), b.with_y(surface_y), b, a],
            color,
            SurfaceKind::Plain,
        );
    }
}

fn compute_surface_y(tile: &Tile) -> f32 {
    (tile.surface_height() - SURFACE_DEPTH_OFFSET.min(Height(tile.water_depth.0 / 2)))
        .to_world_units()
}

/// Returns a color for the depth in whole steps, as the rules use it, so that fords stand out.
pub(super) fn compute_water_color(tile: &Tile) -> Rgba {
    match tile.water_depth.to_steps().0 {
        ..=1 => SHALLOW_COLOR,
        steps => DEEP_COLOR.lerp(OCEAN_COLOR, ((steps - 2) as f32 / 2.0).min(1.0)),
    }
}
