//! Bakes soft shadows into terrain vertices, for graphics presets without shadow maps.

use glam::{Vec3, Vec3Swizzles};

use super::{MeshData, SurfaceKind};
use crate::simulation::{
    content::Rgba,
    map::{Hex, Map},
};

/// The distances toward the sun at which occluders are sampled, in world units.
const SAMPLE_DISTANCES: [f32; 5] = [0.5, 1.1, 1.8, 2.7, 3.9];
/// The vertical distance over which a shadow fades in below an occluder's top.
const PENUMBRA_DEPTH: f32 = 0.5;
/// Less than 1, because props cover only part of their hex.
const SCENERY_SHADOW_OPACITY: f32 = 0.6;

pub(super) fn bake_shadows(mesh: &mut MeshData, map: &Map, sun_direction: Vec3) {
    mesh.update_vertices_from(0, |vertex| {
        if matches!(vertex.surface, SurfaceKind::Top | SurfaceKind::Water) {
            let shadows = SAMPLE_DISTANCES
                .map(|distance| sample_shadow(map, vertex.position + sun_direction * distance));
            vertex.line_color =
                Rgba::default().with_opacity(shadows.into_iter().fold(0.0, f32::max));
        }
    });
}

fn sample_shadow(map: &Map, point: Vec3) -> f32 {
    let compute_shadow_below = |top: f32| ((top - point.y) / PENUMBRA_DEPTH + 0.3).clamp(0.0, 1.0);
    let shadows = map.tiles_in_hex(Hex::from_world_position(point.xz())).map(|id| {
        let is_far_below = map[id]
            .underside_height()
            .is_some_and(|underside| point.y < underside.to_world_units() - 0.7);
        let scenery_shadow =
            compute_shadow_below(map.obstacle_top(id).to_world_units()) * SCENERY_SHADOW_OPACITY;
        if is_far_below {
            0.0
        } else {
            compute_shadow_below(map[id].height.to_world_units()).max(scenery_shadow)
        }
    });
    shadows.fold(0.0, f32::max)
}
