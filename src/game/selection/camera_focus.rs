//! Aims the camera at the selected unit and the hovered tile.

use bevy::prelude::*;

use super::{HoveredTile, SelectedUnit};
use crate::{
    game::{
        bindings::InputAction,
        camera::{CameraControlOptions, CameraRig, CameraSystems},
        displayed_map::DisplayedMap,
        input::{BoardPointer, InputDevice, on_action},
        match_session::DisplayedView,
        screens::{GameSystems, MatchState, Screen},
    },
    render_data::get_tile_center,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            update_zoom_pivot.before(CameraSystems::Controls),
            focus_on_unit
                .run_if(on_action(InputAction::Focus).and_then(in_state(MatchState::Active)))
                .after(CameraSystems::Controls)
                .before(CameraSystems::FollowUnit),
        )
            .in_set(GameSystems::Camera),
    );
    app.add_systems(
        Update,
        follow_cursor
            .run_if(in_state(Screen::Battle).or_else(in_state(Screen::Replay)))
            .in_set(CameraSystems::FollowCursor),
    );
}

fn update_zoom_pivot(hovered: Res<HoveredTile>, mut options: ResMut<CameraControlOptions>) {
    options.zoom_pivot = hovered.hit_point;
}

fn focus_on_unit(
    view: Res<DisplayedView>,
    selected_unit: Res<SelectedUnit>,
    mut rig: ResMut<CameraRig>,
) {
    if let Some(unit) = selected_unit.get_unit_or_active(&view) {
        rig.target.focus = get_tile_center(&view.map()[unit.tile]);
    }
}

/// Keeps the keyboard and gamepad cursor in view.
fn follow_cursor(
    hovered: Res<HoveredTile>,
    device: Res<InputDevice>,
    map: Res<DisplayedMap>,
    pointer: Res<BoardPointer>,
    mut rig: ResMut<CameraRig>,
) {
    if hovered.is_changed()
        && *device != InputDevice::Mouse
        && let Some(tile) = hovered.tile
        && map.contains_tile(tile)
    {
        rig.bring_into_view(get_tile_center(&map[tile]), pointer.window_size);
    }
}
