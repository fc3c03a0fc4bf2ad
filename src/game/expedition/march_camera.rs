//! Frames the party and the offered sites on the world map, and follows a march.

use bevy::prelude::*;

use super::{
    is_world_map_open,
    march_animation::{MarchAnimation, get_surface_position},
};
use crate::{
    game::{
        bindings::InputAction,
        camera::CameraRig,
        displayed_map::DisplayedMap,
        input::{ActionPressed, BoardPointer},
        map_generation::BoardOrigin,
        screens::GameSystems,
        storage::ActiveExpedition,
    },
    render_data::OrbitCamera,
    simulation::{expedition::Expedition, map::Map},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        update_march_camera.run_if(is_world_map_open).in_set(GameSystems::Presentation),
    );
}

/// The camera distance for each world unit of the framed extent along x and along z.
const DISTANCE_PER_WIDTH: f32 = 2.0;
const DISTANCE_PER_DEPTH: f32 = 2.3;
const MIN_FITTED_DISTANCE: f32 = 36.0;
const DISTANCE_MARGIN: f32 = 18.0;
/// Moves the framed hexes to the right of the site offers, and above the party bar.
const FOCUS_OFFSET_PER_DISTANCE: Vec3 = vec3(-0.05, 0.0, 0.02);
const PITCH_RADIANS: f32 = 0.95;

fn update_march_camera(
    origin: Res<BoardOrigin>,
    expedition: Res<ActiveExpedition>,
    animation: Res<MarchAnimation>,
    map: Res<DisplayedMap>,
    pointer: Res<BoardPointer>,
    mut presses: MessageReader<ActionPressed>,
    mut rig: ResMut<CameraRig>,
) {
    if origin.is_changed() && !origin.is_reload {
        *rig = compute_framing_orbit(&expedition, &map).into();
    } else if presses.read().any(|press| press.0 == InputAction::Focus) {
        rig.target = compute_framing_orbit(&expedition, &map);
    } else if let Some(step) = animation.find_current_step(&expedition) {
        rig.bring_into_view(get_surface_position(&map, step.hex), pointer.window_size);
    }
}

/// Frames the party and the offered sites, or the whole trail after the ending.
fn compute_framing_orbit(expedition: &Expedition, map: &Map) -> OrbitCamera {
    let step_count = if expedition.find_ending().is_some() { usize::MAX } else { 1 };
    let trail_hexes = expedition.trail().iter().rev().take(step_count).map(|step| step.hex);
    let site_hexes =
        expedition.progress().offered_sites.iter().map(|&site| expedition.history()[site].hex);
    let points = trail_hexes.chain(site_hexes).map(|hex| get_surface_position(map, hex));

    let min = points.clone().reduce(Vec3::min).unwrap_or_default();
    let max = points.reduce(Vec3::max).unwrap_or_default();
    let extent = max - min;
    let fitted_distance = (extent.x * DISTANCE_PER_WIDTH).max(extent.z * DISTANCE_PER_DEPTH);
    let distance = fitted_distance.max(MIN_FITTED_DISTANCE) + DISTANCE_MARGIN;
    let focus = min.midpoint(max) + FOCUS_OFFSET_PER_DISTANCE * distance;
    OrbitCamera { focus, yaw: 0.0, pitch: PITCH_RADIANS, distance }
}
