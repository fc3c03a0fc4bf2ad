//! Projects world positions to UI points.

use bevy::prelude::*;
use bevy_egui::egui;

use super::CameraRig;

/// Returns the position of `point` in whole egui points, or `None` if it is behind the camera.
pub fn project_to_screen(
    context: &egui::Context,
    rig: &CameraRig,
    point: Vec3,
) -> Option<egui::Pos2> {
    let screen_size = context.content_rect().size();
    let position = rig.current.world_to_screen(point, vec2(screen_size.x, screen_size.y))?;
    Some(egui::pos2(position.x, position.y).round())
}
