//! An orbit camera that frames each board, follows the active unit and stays within the map.

mod controls;
mod framing;
mod projection;
mod rig;

use bevy::prelude::*;

pub use controls::{CameraButtonPressed, CameraControlOptions};
pub use projection::project_to_screen;
pub use rig::CameraRig;

use crate::game::screens::GameSystems;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (
            CameraSystems::Controls,
            CameraSystems::FollowUnit,
            CameraSystems::FollowCursor,
            CameraSystems::Transform,
        )
            .chain()
            .in_set(GameSystems::Camera),
    );
    app.add_plugins((rig::plugin, controls::plugin, framing::plugin));
}

/// Parts of `GameSystems::Camera`. Each can override the [`CameraRig::target`] of the previous one.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CameraSystems {
    Controls,
    FollowUnit,
    FollowCursor,
    /// Moves the camera entity towards the target.
    Transform,
}
