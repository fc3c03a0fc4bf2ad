//! Meshes for props, barriers, solids, support posts and ladders.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};
use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use super::{
    MeshData, MeshStyle, ModelMeshes, SurfaceKind,
    faces::{get_tile_center, get_tile_corner},
    mesh::to_world_position,
    model_meshes::add_bar,
    smoothing::TerrainGeometry,
};
use crate::simulation::{
    content::{Height, PropPosition, Rgba, TerrainAppearance},
    map::{Edge, Hex, Map, Tile, TileId},
};

const LADDER_COLOR: Rgba = Rgba::from_hex(0xc08a4e);
const SOLID_COLOR: Rgba = Rgba::from_hex(0xa9a294);
/// The distance of a wall's inner face from the hex's center, as a fraction of the radius.
const WALL_INNER_RADIUS: f32 = 0.85;
const SHADOW_TINT: Rgba = Rgba::from_hex(0x7f8aa6);
const MIN_SHADOW_CASTER_HEIGHT: f32 = 0.55;

pub(super) fn add_props(
    mesh: &mut MeshData,
    map: &Map,
    style: &MeshStyle,
    tile: &Tile,
    appearance: &TerrainAppearance,
    rng: &mut Xoshiro256PlusPlus,
) {
    let MeshStyle { models, baked_sun_direction, .. } = style;
    let geometry = style.to_terrain_geometry(map);
    let iter_props = || appearance.props.iter().flat_map(|prop| (0..prop.count).map(move |_| prop));
    let first_angle = rng.random_range(0.0..TAU);
    let angle_step = TAU / iter_props().count().max(3) as f32;
    for (index, prop) in iter_props().enumerate() {
        let (offset, scale) = match prop.position {
            PropPosition::Center => (Vec2::ZERO, 1.0),
            PropPosition::Around => {
                let outward = Vec2::from_angle(first_angle + angle_step * index as f32);
                (outward * rng.random_range(0.56..0.7), rng.random_range(0.8..1.15))
            }
        };
        let position = geometry.compute_surface_point(tile, offset);
        let rotation = Quat::from_rotation_y(rng.random_range(-0.7..0.7));
        let pose =
            Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, position);
        models.add_upright_model(mesh, &prop.model, pose);
        let (radius, height) = models.measure_model(&prop.model);
        if let Some(sun_direction) = baked_sun_direction
            && height > MIN_SHADOW_CASTER_HEIGHT
            && !models.is_simplified
        {
            add_blob_shadow(
                mesh,
                geometry,
                tile,
                offset - sun_direction.xz() * height * 0.25,
                radius * scale,
                appearance.color,
            );
        }
    }
}

/// Adds a hexagon of darkened `ground` color at `offset`, clamped to the hex.
fn add_blob_shadow(
    mesh: &mut MeshData,
    geometry: TerrainGeometry,
    tile: &Tile,
    offset: Vec2,
    radius: f32,
    ground: Rgba,
) {
    let corners = [0.0, 5.0, 4.0, 3.0, 2.0, 1.0].map(|sixth| {
        let position =
            (offset + Vec2::from_angle(sixth * TAU / 6.0) * radius).clamp_length_max(0.86);
        geometry.compute_surface_point(tile, position) + Vec3::Y * 0.012
    });
    let first = mesh.vertices.len();
    let color = ground.with_tint(SHADOW_TINT);
    mesh.add_polygon(&corners, color, SurfaceKind::Plain);
    mesh.update_vertices_from(first, |vertex| vertex.normal = Vec3::Y);
}

pub(super) fn add_barriers(mesh: &mut MeshData, models: &ModelMeshes, map: &Map, tile: &Tile) {
    for (edge, barrier) in tile.blocked_edges() {
        let [a, b] = [edge, edge.rotate_clockwise(1)].map(|end| get_tile_corner(tile, end));
        let pose = Affine3A::from_cols(
            (a - b).into(),
            Vec3::Y.into(),
            compute_edge_normal(tile, edge).into(),
            a.midpoint(b).into(),
        );
        models.add_upright_model(mesh, &map.barrier_type(barrier).model, pose);
    }
}

/// Adds a plain prism for each solid of `hex`: along its edge, or filling the hex.
pub(super) fn add_solids(mesh: &mut MeshData, map: &Map, hex: Hex) {
    for solid in map.solids(hex) {
        // Clockwise, seen from above.
        let outline = match solid.edge {
            None => Edge::ALL.map(|edge| hex.corner_position(edge)).to_vec(),
            Some(edge) => {
                let [start, end] =
                    [edge, edge.rotate_clockwise(1)].map(|corner| hex.corner_position(corner));
                let inset = |corner| hex.center().lerp(corner, WALL_INNER_RADIUS);
                vec![start, end, inset(end), inset(start)]
            }
        };
        let [bottom, top] = [solid.bottom, solid.top].map(Height::to_world_units);
        let top_face: Vec<_> =
            outline.iter().rev().map(|&point| to_world_position(point, top)).collect();
        mesh.add_polygon(&top_face, SOLID_COLOR, SurfaceKind::Plain);
        for (&start, &end) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let corners = [(start, top), (end, top), (end, bottom), (start, bottom)];
            mesh.add_polygon(
                &corners.map(|(point, y)| to_world_position(point, y)),
                SOLID_COLOR,
                SurfaceKind::Plain,
            );
        }
    }
}

/// Adds three posts under tile `id` if it is a floor thinner than one step.
pub(super) fn add_support_posts(
    mesh: &mut MeshData,
    map: &Map,
    id: TileId,
    appearance: &TerrainAppearance,
) {
    let tile = &map[id];
    let Some(below) = map
        .tile_below(id)
        .filter(|_| tile.thickness.is_some_and(|thickness| thickness < Height::STEP))
    else {
        return;
    };
    for edge in [Edge::N, Edge::SE, Edge::SW] {
        let top = get_tile_corner(tile, edge).lerp(get_tile_center(tile), 0.14) - Vec3::Y * 0.05;
        add_bar(
            mesh,
            top.with_y(map[below].corner_height(edge).to_world_units()),
            top,
            0.14,
            appearance.side_color,
        );
    }
}

/// Adds the ladder of tile `id` if that is its lower end, so that each is added once.
pub(super) fn add_ladder(mesh: &mut MeshData, map: &Map, id: TileId) {
    let Some(other) =
        map[id].ladder().filter(|&other| (map[id].height, id) < (map[other].height, other))
    else {
        return;
    };
    let lower_tile = &map[id];
    let upper_tile = &map[other];
    let is_free = |&edge: &Edge| {
        let neighbor_ground = map.ground_tile(lower_tile.hex.neighbor(edge));
        lower_tile.barrier_at(edge).is_none()
            && neighbor_ground.is_none_or(|ground| map[ground].height <= lower_tile.height)
    };
    let free_edge = [Edge::S, Edge::SE, Edge::SW, Edge::NE, Edge::NW].into_iter().find(is_free);
    let edge = lower_tile.hex.edge_to(upper_tile.hex).or(free_edge).unwrap_or(Edge::N);
    let outward = compute_edge_normal(lower_tile, edge);
    let lean = if lower_tile.hex == upper_tile.hex { 0.04 } else { -0.04 };
    let top = to_world_position(
        lower_tile.hex.edge_midpoint(edge),
        upper_tile.height.to_world_units() + 0.45,
    ) + outward * lean;
    let foot = (top + outward * lean * 8.0).with_y(lower_tile.height.to_world_units());
    let across = outward.cross(Vec3::Y) * 0.2;
    for side in [-across, across] {
        add_bar(mesh, foot + side, top + side, 0.07, LADDER_COLOR);
    }
    let rung_count = (foot.distance(top) / 0.28).min(64.0) as u32;
    for rung in (1..rung_count).map(|rung| foot.lerp(top, rung as f32 / rung_count as f32)) {
        add_bar(mesh, rung - across, rung + across, 0.05, LADDER_COLOR);
    }
}

fn compute_edge_normal(tile: &Tile, edge: Edge) -> Vec3 {
    to_world_position((tile.hex.edge_midpoint(edge) - tile.hex.center()).normalize(), 0.0)
}
