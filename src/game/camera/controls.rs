//! Pans, orbits and zooms the camera from the player's input.

use bevy::prelude::*;

use super::{CameraRig, CameraSystems};
use crate::game::{
    bindings::{InputAction, InputDirection},
    displayed_map::DisplayedMap,
    input::{BoardPointer, HeldActions},
    map_generation::Board,
    screens::is_menu_open,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CameraControlOptions>()
        .init_resource::<EdgePan>()
        .add_message::<CameraButtonPressed>();
    app.add_systems(
        Update,
        (update_edge_pan, apply_camera_actions, apply_camera_drag, apply_wheel_zoom)
            .chain()
            .run_if(not(is_menu_open))
            .in_set(CameraSystems::Controls),
    );
}

/// In camera distances per second.
const PAN_SPEED: f32 = 0.6;
const ORBIT_RADIANS_PER_SECOND: f32 = 1.7;
const ORBIT_RADIANS_PER_PIXEL: f32 = 0.006;
/// Multiplies the camera distance for each notch of the wheel.
const ZOOM_FACTOR_PER_NOTCH: f32 = 0.87;
/// The speed of the zoom keys.
const ZOOM_NOTCHES_PER_SECOND: f32 = 8.0;
/// The camera pans once the pointer has been this close to a window edge for the delay.
const EDGE_PAN_MARGIN_PIXELS: f32 = 6.0;
const EDGE_PAN_DELAY_SECONDS: f32 = 0.15;
/// A [`CameraButtonPressed`] has the effect of holding its action for this long.
const BUTTON_HOLD_SECONDS: f32 = 0.3;

/// Inputs to the camera controls that higher-level plugins write.
#[derive(Resource, Default)]
pub struct CameraControlOptions {
    /// The point under the cursor, which the wheel zooms towards.
    pub zoom_pivot: Option<Vec3>,
    /// Whether a drag with the primary button paints, instead of panning.
    pub is_primary_drag_reserved: bool,
}

/// An on-screen button has requested a camera action.
#[derive(Message)]
pub struct CameraButtonPressed(pub InputAction);

#[derive(Resource, Default)]
struct EdgePan {
    /// How long the pointer has been at a window edge.
    elapsed_seconds: f32,
    /// In screen space, with y up. Zero until the delay has passed.
    direction: Vec2,
}

fn update_edge_pan(
    pointer: Res<BoardPointer>,
    window: Single<&Window>,
    time: Res<Time>,
    mut edge_pan: ResMut<EdgePan>,
) {
    let position = pointer.get_board_position().filter(|_| window.focused);
    let edge = position.map_or(Vec2::ZERO, |position| {
        let is_at_max = position.cmpgt(pointer.window_size - EDGE_PAN_MARGIN_PIXELS);
        let is_at_min = position.cmplt(Vec2::splat(EDGE_PAN_MARGIN_PIXELS));
        Vec2::from(is_at_max) - Vec2::from(is_at_min)
    });
    if edge == Vec2::ZERO {
        *edge_pan = EdgePan::default();
        return;
    }
    edge_pan.elapsed_seconds += time.delta_secs();
    if edge_pan.elapsed_seconds > EDGE_PAN_DELAY_SECONDS {
        edge_pan.direction = vec2(edge.x, -edge.y);
    }
}

fn apply_camera_actions(
    actions: HeldActions,
    mut button_presses: MessageReader<CameraButtonPressed>,
    edge_pan: Res<EdgePan>,
    map: Res<DisplayedMap>,
    board: Res<Board>,
    time: Res<Time>,
    mut rig: ResMut<CameraRig>,
) {
    let button_actions: Vec<_> = button_presses.read().map(|press| press.0).collect();
    let get_held_seconds = |action| {
        f32::from(actions.pressed(&action)) * time.delta_secs()
            + f32::from(button_actions.contains(&action)) * BUTTON_HOLD_SECONDS
    };
    let sum_directions = |to_action: fn(InputDirection) -> InputAction| {
        InputDirection::ALL
            .into_iter()
            .map(|direction| direction.to_vector() * get_held_seconds(to_action(direction)))
            .sum::<Vec2>()
    };
    let target = &mut rig.target;

    let pan = sum_directions(InputAction::Pan) + edge_pan.direction * time.delta_secs();
    if pan != Vec2::ZERO {
        let offset = target.screen_to_ground_direction(pan) * target.distance * PAN_SPEED;
        *target = target.pan_by(&map, offset);
    }

    let rotation = sum_directions(InputAction::Turn) * ORBIT_RADIANS_PER_SECOND;
    target.yaw += rotation.x;
    target.pitch += rotation.y / 2.0;

    let zoom_seconds =
        get_held_seconds(InputAction::ZoomIn) - get_held_seconds(InputAction::ZoomOut);
    let zoom_factor = ZOOM_FACTOR_PER_NOTCH.powf(zoom_seconds * ZOOM_NOTCHES_PER_SECOND);
    *target = target.zoom_at_point(zoom_factor, target.focus, board.style.bounds);
}

fn apply_camera_drag(
    pointer: Res<BoardPointer>,
    map: Res<DisplayedMap>,
    options: Res<CameraControlOptions>,
    mut rig: ResMut<CameraRig>,
) {
    let Some((action, from_pixel, to_pixel)) = pointer.get_drag() else { return };
    if action == InputAction::Choose && options.is_primary_drag_reserved {
        return;
    }
    if action == InputAction::DragOrbit {
        let rotation = (to_pixel - from_pixel) * ORBIT_RADIANS_PER_PIXEL;
        rig.target.yaw -= rotation.x;
        rig.target.pitch += rotation.y;
        return;
    }
    let orbit = rig.current;
    let project_to_ground = |pixel| {
        let ray = orbit.screen_to_ray(pixel, pointer.window_size);
        Some(ray.get_point(ray.intersect_horizontal_plane(orbit.focus.y)?).xz())
    };
    if let Some((from, to)) = project_to_ground(from_pixel).zip(project_to_ground(to_pixel)) {
        rig.target = rig.target.pan_by(&map, from - to);
    }
}

fn apply_wheel_zoom(
    actions: HeldActions,
    pointer: Res<BoardPointer>,
    options: Res<CameraControlOptions>,
    board: Res<Board>,
    mut rig: ResMut<CameraRig>,
) {
    if pointer.get_board_position().is_some() {
        let zoom_factor = ZOOM_FACTOR_PER_NOTCH.powf(actions.value(&InputAction::Wheel));
        let pivot = options.zoom_pivot.unwrap_or(rig.target.focus);
        rig.target = rig.target.zoom_at_point(zoom_factor, pivot, board.style.bounds);
    }
}
