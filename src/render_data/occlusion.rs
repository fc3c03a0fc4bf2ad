//! Finds the geometry between the camera and a point that must stay visible.

use glam::{Vec3, Vec3Swizzles};
use pathfinding::prelude::bfs_reach;

use crate::simulation::{
    content::{BarrierHeight, Steps},
    map::{Hex, Map, TileId},
};

/// Bounds the flood fill in `find_roof_tiles`.
const MAX_BUILDING_HEXES: usize = 128;
const RAY_SAMPLE_SPACING: f32 = 0.35;
/// Enough samples for the ray to rise above the tallest object that can fade.
const RAY_SAMPLE_COUNT: u8 = 16;

/// Returns the tiles whose floor or scenery intersects the ray from `point` to `eye`, possibly with
/// duplicates. The ground is ignored.
pub fn find_occluding_tiles(map: &Map, point: Vec3, eye: Vec3) -> impl Iterator<Item = TileId> {
    sample_ray(point, eye).flat_map(move |sample| {
        map.tiles_in_hex(Hex::from_world_position(sample.xz())).filter(move |&id| {
            let tile = &map[id];
            let floor_y = map[id].height.to_world_units();
            let is_walled = tile
                .blocked_edges()
                .any(|(_, barrier)| map.barrier_type(barrier).height_class == BarrierHeight::High);
            let wall_height = if is_walled {
                BarrierHeight::High.to_steps().to_height().to_world_units()
            } else {
                0.0
            };
            let top = map.obstacle_top(id).to_world_units().max(floor_y + wall_height);
            let is_overhead = tile.underside_height().is_some_and(|underside| {
                underside.to_world_units() > point.y - 0.1
                    && (underside.to_world_units() - 0.3..floor_y + 0.4).contains(&sample.y)
            });
            is_overhead || (floor_y..top).contains(&sample.y)
        })
    })
}

/// Returns whether tile `id` is in a room or a doorway. A tile under a bridge is not.
pub fn is_inside_room(map: &Map, id: TileId) -> bool {
    let is_room = |room| {
        map.ceiling_height(room).is_some()
            && map.is_indoors(room)
            && map.height_difference(id, room).abs() <= Steps(1)
    };
    map.ceiling_height(id).is_some()
        && (is_room(id) || map.neighbor_tiles(id).any(|(_, other)| is_room(other)))
}

/// Returns one room tile for each story within 6 hexes of `id`, in ascending order of height.
pub fn find_nearby_stories(map: &Map, id: TileId) -> Vec<TileId> {
    let mut rooms: Vec<_> =
        map.tiles_within(map[id].hex, 6).filter(|&room| is_inside_room(map, room)).collect();
    rooms.sort_by_key(|&room| (map[room].height, map[room].hex.distance(map[id].hex)));
    rooms.dedup_by(|upper, lower| map.height_difference(*lower, *upper) <= Steps(1));
    rooms
}

/// Returns the floors that hide the story of `id` from above, nearest first. The upper ends of that
/// story's ladders are excluded.
pub fn find_roof_tiles(map: &Map, id: TileId) -> impl Iterator<Item = TileId> {
    let has_upper_floor = |hex: &Hex| map.tiles_in_hex(*hex).nth(1).is_some();
    let list_building_neighbors =
        move |hex: &Hex| hex.neighbors().map(|(_, neighbor)| neighbor).filter(has_upper_floor);
    let is_above =
        move |other| map[other].thickness.is_some() && map.height_difference(id, other) > Steps(1);
    let building = bfs_reach(map[id].hex, list_building_neighbors).take(MAX_BUILDING_HEXES);
    building
        .flat_map(|hex| map.tiles_in_hex(hex))
        .filter(move |&tile| is_above(tile) && map[tile].ladder().is_none_or(is_above))
}

/// Returns whether the ground intersects the ray from `point` to `eye`.
pub fn is_occluded_by_ground(map: &Map, point: Vec3, eye: Vec3) -> bool {
    sample_ray(point, eye).any(|sample| {
        let ground = map.ground_tile(Hex::from_world_position(sample.xz())).map(|id| &map[id]);
        ground
            .is_some_and(|tile| tile.thickness.is_none() && sample.y < tile.height.to_world_units())
    })
}

/// Returns whether an imported model's wall, roof or floor intersects the ray from `point` to
/// `eye`.
pub fn is_occluded_by_model(map: &Map, point: Vec3, eye: Vec3) -> bool {
    let is_solid = |sample: Vec3| {
        let mut solids = map.solids(Hex::from_world_position(sample.xz())).iter();
        solids.any(|solid| {
            (solid.bottom.to_world_units()..solid.top.to_world_units()).contains(&sample.y)
        })
    };
    sample_ray(point, eye).skip(1).any(is_solid)
        || find_occluding_tiles(map, point, eye).next().is_some()
}

fn sample_ray(point: Vec3, eye: Vec3) -> impl Iterator<Item = Vec3> {
    let stride = (eye - point).normalize_or(Vec3::Y) * RAY_SAMPLE_SPACING;
    (0..RAY_SAMPLE_COUNT).map(move |index| point + stride * f32::from(index))
}
