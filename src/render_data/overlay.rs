//! The debug overlay's mesh: walkability, barriers and special moves in a `NavGraph`.

use std::f32::consts::FRAC_PI_4;

use glam::{Affine3A, Quat, Vec3, vec3};

use super::{
    ChunkId, MeshData,
    faces::{get_tile_center, get_tile_corner},
    highlight_mesh,
    model_meshes::{add_bar, add_cuboid},
};
use crate::simulation::{
    content::{BarrierHeight, Rgba},
    map::{Tile, TileId},
    nav::{NavConnection, NavGraph},
};

pub const WALKABLE_COLOR: Rgba = Rgba::from_hex(0x52ffb0);
pub const UNWALKABLE_COLOR: Rgba = Rgba::from_hex(0xff3b4e);
pub const UPPER_FLOOR_COLOR: Rgba = Rgba::from_hex(0xc58bff);
pub const LOW_BARRIER_COLOR: Rgba = Rgba::from_hex(0xff9d2e);
pub const HIGH_BARRIER_COLOR: Rgba = Rgba::from_hex(0xff4fd0);
pub const ONE_WAY_COLOR: Rgba = Rgba::from_hex(0xfff04d);
pub const LADDER_COLOR: Rgba = Rgba::from_hex(0x6fe3ff);

pub fn build_overlay_mesh(nav_graph: NavGraph, chunk: ChunkId) -> MeshData {
    let mut mesh = MeshData::default();
    for id in chunk.iter_tiles(nav_graph.map) {
        add_walkability_marker(&mut mesh, nav_graph, id);
        add_blocked_edges(&mut mesh, nav_graph, &nav_graph.map[id]);
        add_special_moves(&mut mesh, nav_graph, id);
    }
    mesh
}

/// Adds a cube if the tile is walkable, and otherwise a cross, so that color is not the only cue.
fn add_walkability_marker(mesh: &mut MeshData, nav_graph: NavGraph, id: TileId) {
    let map = nav_graph.map;
    let position = get_tile_center(&nav_graph.map[id]);
    if nav_graph.can_stand(id) {
        add_cuboid(
            mesh,
            Affine3A::from_translation(position + Vec3::Y * 0.14),
            Vec3::splat(0.28),
            WALKABLE_COLOR,
        );
    } else {
        // Place the cross above the water or obstacle that blocks the tile.
        let marker_height = (map[id].height + map[id].water_depth).max(map.obstacle_top(id));
        let position = position.with_y(
            map.ceiling_height(id).map_or(marker_height, |_| map[id].height).to_world_units()
                + 0.08,
        );
        for angle in [FRAC_PI_4, -FRAC_PI_4] {
            let pose = Affine3A::from_rotation_translation(Quat::from_rotation_y(angle), position);
            add_cuboid(mesh, pose, vec3(0.8, 0.12, 0.17), UNWALKABLE_COLOR);
        }
    }
    if let Some(below) = map.tile_below(id) {
        add_bar(mesh, get_tile_center(&map[below]), position, 0.07, UPPER_FLOOR_COLOR);
        highlight_mesh::add_hex_ring(mesh, &map[id], [0.4, 0.55], UPPER_FLOOR_COLOR);
    }
}

fn add_blocked_edges(mesh: &mut MeshData, nav_graph: NavGraph, tile: &Tile) {
    for (edge, barrier) in tile.blocked_edges() {
        let height_class = nav_graph.map.barrier_type(barrier).height_class;
        let color =
            if height_class == BarrierHeight::Low { LOW_BARRIER_COLOR } else { HIGH_BARRIER_COLOR };
        let lift = Vec3::Y * (height_class.to_steps().to_height().to_world_units() + 0.04);
        let [a, b] = [edge, edge.rotate_clockwise(1)].map(|end| get_tile_corner(tile, end) + lift);
        add_bar(mesh, a, b, 0.13, color);
    }
}

fn add_special_moves(mesh: &mut MeshData, nav_graph: NavGraph, id: TileId) {
    let get_arrow_anchor = |tile: TileId| get_tile_center(&nav_graph.map[tile]) + Vec3::Y * 0.2;
    for step in nav_graph.moves_from(id) {
        let from = get_arrow_anchor(step.from);
        let to = get_arrow_anchor(step.to);
        if step.via == NavConnection::Ladder {
            highlight_mesh::add_arc_arrow(mesh, from, to, LADDER_COLOR);
        } else if nav_graph.is_one_way(step) {
            highlight_mesh::add_arc_arrow(
                mesh,
                from.lerp(to, 0.3).with_y(from.y),
                to.lerp(from, 0.25).with_y(to.y),
                ONE_WAY_COLOR,
            );
        }
    }
}
