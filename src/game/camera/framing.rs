//! Moves the camera without input from the player.
//!
//! It snaps to a new board, glides to another match on the same board, and stays where it is when
//! a board is reloaded.

use bevy::prelude::*;

use super::{CameraRig, CameraSystems};
use crate::{
    game::{
        input::BoardPointer,
        map_generation::{Board, BoardOrigin},
        match_session::{DisplayedView, ViewerChanged},
        screens::{BoardState, GameSystems, MatchState, Screen},
        settings::is_motion_enabled,
    },
    render_data::{OrbitCamera, get_tile_center},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FramingSuspended>()
        .add_systems(OnEnter(BoardState::Open), frame_new_board)
        .add_systems(OnEnter(MatchState::Active), frame_new_match.run_if(is_framing_enabled));
    app.add_systems(
        Update,
        (
            follow_active_unit
                .run_if(resource_exists_and_changed::<DisplayedView>)
                .run_if(in_state(Screen::Battle).or_else(in_state(Screen::Replay)))
                .run_if(is_framing_enabled),
            rotate_title_camera.run_if(in_state(Screen::Title).and_then(is_motion_enabled)),
            resume_framing,
        )
            .chain()
            .in_set(CameraSystems::FollowUnit),
    );
    app.add_systems(
        Update,
        reset_camera.run_if(on_message::<ViewerChanged>).in_set(GameSystems::Presentation),
    );
}

/// The setup screen's panels cover both sides of the window, so its camera is farther away.
const SETUP_DISTANCE_FACTOR: f32 = 1.75;
const TITLE_ORBIT_RADIANS_PER_SECOND: f32 = 0.03;

/// True during the frame in which a board is reloaded.
#[derive(Resource, Default)]
struct FramingSuspended(bool);

fn is_framing_enabled(suspended: Res<FramingSuspended>) -> bool {
    !suspended.0
}

fn resume_framing(mut suspended: ResMut<FramingSuspended>) {
    suspended.0 = false;
}

fn frame_new_board(
    board: Res<Board>,
    origin: Res<BoardOrigin>,
    screen: Res<State<Screen>>,
    rig: Option<Res<CameraRig>>,
    mut suspended: ResMut<FramingSuspended>,
    mut commands: Commands,
) {
    suspended.0 = origin.is_reload;
    if !origin.is_reload || rig.is_none() {
        commands.insert_resource(CameraRig::from(compute_initial_orbit(&board, **screen)));
    }
}

fn frame_new_match(board: Res<Board>, screen: Res<State<Screen>>, mut rig: ResMut<CameraRig>) {
    rig.target = compute_initial_orbit(&board, **screen);
}

fn compute_initial_orbit(board: &Board, screen: Screen) -> OrbitCamera {
    let scenario = &board.scenario;
    let bounds = board.style.bounds;
    match screen {
        Screen::Setup => {
            OrbitCamera::frame_scenario(scenario, bounds).scale_distance(SETUP_DISTANCE_FACTOR)
        }
        Screen::Editor => OrbitCamera::frame_for_editor(&scenario.map, bounds),
        Screen::World => OrbitCamera::frame_whole_map(bounds),
        Screen::Title | Screen::Battle | Screen::Replay | Screen::Expedition => {
            OrbitCamera::frame_scenario(scenario, bounds)
        }
    }
}

fn follow_active_unit(
    view: Res<DisplayedView>,
    pointer: Res<BoardPointer>,
    mut rig: ResMut<CameraRig>,
) {
    if let Some(unit) = view.active_unit() {
        rig.bring_into_view(get_tile_center(&view.map()[unit.tile]), pointer.window_size);
    }
}

fn rotate_title_camera(time: Res<Time>, mut rig: ResMut<CameraRig>) {
    rig.target.yaw += TITLE_ORBIT_RADIANS_PER_SECOND * time.delta_secs();
}

/// The previous viewer's camera position would reveal their units to the next viewer.
fn reset_camera(
    board: Res<Board>,
    mut rig: ResMut<CameraRig>,
    mut transform: Single<&mut Transform, With<Camera3d>>,
) {
    *rig = OrbitCamera::frame_scenario(&board.scenario, board.style.bounds).into();
    **transform = rig.to_transform();
}
