//! Moves the camera entity smoothly towards the target of the [`CameraRig`].

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
};

use super::CameraSystems;
use crate::{
    game::{
        displayed_map::DisplayedMap, map_generation::Board, runtime::schedule_redraws,
        screens::GameSystems, settings::Settings,
    },
    render_data::OrbitCamera,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_camera).add_systems(
        Update,
        (
            update_camera_transform.in_set(CameraSystems::Transform),
            schedule_redraws.run_if(is_camera_moving).in_set(GameSystems::Presentation),
        ),
    );
}

/// The largest camera distance after [`CameraRig::zoom_to_point`], in world units.
const CLOSE_UP_DISTANCE: f32 = 24.0;
/// The exponential decay rate of the distance to the target, per second.
const SMOOTHING_RATE: f32 = 12.0;
/// The camera is at rest when its focus is this close to the target's, in world units.
const REST_DISTANCE: f32 = 0.02;
/// The area that no panel covers, as fractions of the window size.
const UNOBSTRUCTED_AREA: Rect = Rect { min: vec2(0.08, 0.2), max: vec2(0.92, 0.76) };

/// Exists from the first `OnEnter(BoardState::Open)`.
#[derive(Resource)]
pub struct CameraRig {
    /// The orbit that the camera is moving to.
    pub target: OrbitCamera,
    smoothed: OrbitCamera,
    /// The orbit in this frame: `smoothed`, raised above the terrain.
    pub current: OrbitCamera,
}

impl CameraRig {
    /// Pans towards `point` until no panel covers it. Does nothing if that is already the case.
    pub fn bring_into_view(&mut self, point: Vec3, window_size: Vec2) {
        let candidates = [0.0, 0.3, 0.6, 1.0].map(|fraction| OrbitCamera {
            focus: self.target.focus.lerp(point, fraction),
            ..self.target
        });
        let shows_point = |orbit: &OrbitCamera| {
            orbit
                .world_to_screen(point, window_size)
                .is_some_and(|pixel| UNOBSTRUCTED_AREA.contains(pixel / window_size))
        };
        if let Some(orbit) = candidates.into_iter().find(shows_point) {
            self.target = orbit;
        }
    }

    /// Centers `point`, and zooms in if the camera is far away.
    pub fn zoom_to_point(&mut self, point: Vec3) {
        self.target.focus = point;
        self.target.distance = self.target.distance.min(CLOSE_UP_DISTANCE);
    }

    pub(super) fn to_transform(&self) -> Transform {
        Transform::from_translation(self.current.eye_position())
            .with_rotation(self.current.rotation())
    }
}

impl From<OrbitCamera> for CameraRig {
    fn from(orbit: OrbitCamera) -> Self {
        Self { target: orbit, smoothed: orbit, current: orbit }
    }
}

fn spawn_camera(mut commands: Commands) {
    let projection = PerspectiveProjection {
        fov: OrbitCamera::VERTICAL_FOV_RADIANS,
        near: 0.5,
        far: 10_000.0,
        ..default()
    };
    commands.spawn((
        Camera3d::default(),
        Projection::from(projection),
        Tonemapping::None,
        DebandDither::Disabled,
    ));
}

fn update_camera_transform(
    board: Res<Board>,
    map: Res<DisplayedMap>,
    time: Res<Time>,
    settings: Res<Settings>,
    mut rig: ResMut<CameraRig>,
    mut transform: Single<&mut Transform, With<Camera3d>>,
) {
    let fraction = if settings.reduced_motion {
        1.0
    } else {
        1.0 - (-SMOOTHING_RATE * time.delta_secs()).exp()
    };
    rig.target = rig.target.clamp_to_bounds(board.style.bounds);
    rig.smoothed = rig.smoothed.lerp(rig.target, fraction);
    rig.current = rig.smoothed.raise_above_terrain(&map);
    **transform = rig.to_transform();
}

fn is_camera_moving(rig: Option<Res<CameraRig>>) -> bool {
    rig.is_some_and(|rig| rig.smoothed.focus.distance(rig.target.focus) > REST_DISTANCE)
}
