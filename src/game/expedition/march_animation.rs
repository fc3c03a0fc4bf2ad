//! Moves the party's marker along its trail, and sets the time of day on the world map.

use bevy::prelude::*;

use super::{ExpeditionSystems, is_world_map_open};
use crate::{
    game::{
        camera::CameraRig,
        displayed_map::DisplayedMap,
        gpu_data::MeshLayer,
        hex_mesh::MeshSpawner,
        input::BoardClicked,
        lighting::SunTimeOverride,
        map_generation::Board,
        runtime::schedule_redraws,
        screens::{BoardState, GameSystems, Screen},
        settings::{Settings, palette::Team},
        storage::ActiveExpedition,
        units::UNIT_MODEL_SCALE,
    },
    simulation::{
        content::TimeOfDay,
        expedition::{Expedition, ExpeditionTime, TrailPoint},
        map::{Hex, Map},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MarchAnimation>().add_systems(
        OnEnter(BoardState::Open),
        spawn_party_marker.run_if(in_state(Screen::Expedition)),
    );
    app.add_systems(
        Update,
        (
            advance_march_animation.in_set(ExpeditionSystems::March),
            update_sun_time.after(ExpeditionSystems::March).in_set(GameSystems::Input),
            (update_party_marker, schedule_redraws.run_if(resource_changed::<MarchAnimation>))
                .run_if(is_world_map_open)
                .in_set(GameSystems::Presentation),
        ),
    );
}

const MARCH_HEXES_PER_SECOND: f32 = 6.0;
/// The height of the marker's arc between two hexes, in world units.
const HOP_HEIGHT: f32 = 0.4;
/// The marker grows with the camera distance, so that its size on screen is constant.
const CAMERA_DISTANCE_PER_MARKER_SCALE: f32 = 26.0;
const MAX_MARKER_SCALE: f32 = 8.0;

/// The displayed progress of the party, which lags behind the expedition during a march. It is
/// kept when the board changes.
#[derive(Resource, Default, PartialEq)]
pub(super) struct MarchAnimation {
    /// A fractional index into `Expedition::trail`.
    trail_position: f32,
    /// Constant during a march, which would otherwise flicker between day and night.
    sun_time: Option<TimeOfDay>,
}

impl MarchAnimation {
    pub fn from_trail_end(expedition: &Expedition) -> Self {
        Self {
            trail_position: (expedition.trail().len() - 1) as f32,
            sun_time: Some(expedition.progress().now.time_of_day()),
        }
    }

    pub fn has_arrived(&self, expedition: &Expedition) -> bool {
        self.step_index() + 1 >= expedition.trail().len()
    }

    pub fn get_walked_steps<'a>(&self, expedition: &'a Expedition) -> &'a [TrailPoint] {
        let trail = expedition.trail();
        &trail[..trail.len().min(self.step_index() + 1)]
    }

    /// Returns the step that the marker last passed, or `None` if it has arrived.
    pub fn find_current_step<'a>(&self, expedition: &'a Expedition) -> Option<&'a TrailPoint> {
        self.get_walked_steps(expedition).last().filter(|_| !self.has_arrived(expedition))
    }

    pub fn get_displayed_time(&self, expedition: &Expedition) -> ExpeditionTime {
        let step = self.find_current_step(expedition);
        step.map_or(expedition.progress().now, |step| step.arrival_time)
    }

    fn step_index(&self) -> usize {
        self.trail_position as usize
    }
}

/// Returns the center of `hex`, at the height of its ground or water surface.
pub(super) fn get_surface_position(map: &Map, hex: Hex) -> Vec3 {
    let height = map.top_tile(hex).map_or(0.0, |tile| map[tile].surface_height().to_world_units());
    vec3(hex.center().x, height, hex.center().y)
}

/// A click on the board skips to the end of the march.
fn advance_march_animation(
    expedition: Res<ActiveExpedition>,
    settings: Res<Settings>,
    time: Res<Time>,
    mut clicks: MessageReader<BoardClicked>,
    mut animation: ResMut<MarchAnimation>,
) {
    let end = MarchAnimation::from_trail_end(&expedition);
    let is_skipped = clicks.read().count() > 0;
    let next_position = animation.trail_position
        + time.delta_secs() * MARCH_HEXES_PER_SECOND * settings.animation_speed.to_factor();
    if next_position < end.trail_position && !is_skipped {
        animation.trail_position = next_position;
    } else {
        animation.set_if_neq(end);
    }
}

fn update_sun_time(
    screen: Res<State<Screen>>,
    animation: Res<MarchAnimation>,
    mut sun_override: ResMut<SunTimeOverride>,
) {
    let sun_time = animation.sun_time.filter(|_| **screen == Screen::Expedition);
    if sun_override.0 != sun_time {
        sun_override.0 = sun_time;
    }
}

#[derive(Component)]
struct PartyMarker;

fn spawn_party_marker(
    board: Res<Board>,
    settings: Res<Settings>,
    mut spawner: MeshSpawner,
    mut commands: Commands,
) {
    let content = board.scenario.map.content();
    let unit_type = &content.unit_types[content.standard_unit_type()];
    let color = settings.palette.get_team_color(Team::from_side_index(0));
    let mesh = board.style.models.build_unit_mesh(unit_type, color);
    if let Some(mesh_bundle) = spawner.create_bundle(&mesh, MeshLayer::Dynamic) {
        commands.spawn(mesh_bundle).insert((
            PartyMarker,
            Transform::default(),
            DespawnOnExit(BoardState::Open),
        ));
    }
}

fn update_party_marker(
    expedition: Res<ActiveExpedition>,
    animation: Res<MarchAnimation>,
    map: Res<DisplayedMap>,
    rig: Res<CameraRig>,
    mut transform: Single<&mut Transform, With<PartyMarker>>,
) {
    let trail = expedition.trail();
    let get_step_position =
        |index: usize| get_surface_position(&map, trail[index.min(trail.len() - 1)].hex);
    let start = get_step_position(animation.step_index());
    let end = get_step_position(animation.step_index() + 1);
    let fraction = animation.trail_position.fract();

    let hop_height = 4.0 * HOP_HEIGHT * fraction * (1.0 - fraction);
    let direction = if start == end { Vec3::Z } else { end - start };
    let scale = rig.current.distance / CAMERA_DISTANCE_PER_MARKER_SCALE;
    transform.translation = start.lerp(end, fraction) + Vec3::Y * hop_height;
    transform.rotation = Quat::from_rotation_y(direction.x.atan2(direction.z));
    transform.scale = Vec3::splat(scale.clamp(UNIT_MODEL_SCALE, MAX_MARKER_SCALE));
}
