//! Spawns a model for each unit, and animates it from the event that is being played.

use bevy::{light::NotShadowCaster, prelude::*};

use super::{
    pose::{UNIT_MODEL_SCALE, compute_pose, get_feet_position},
    to_visibility,
};
use crate::{
    game::{
        camera::CameraRig,
        gpu_data::MeshLayer,
        hex_mesh::MeshSpawner,
        map_generation::Board,
        match_session::{DisplayedView, EventPlayed, HotseatScreen, Playback},
        screens::{GameSystems, MatchState},
        settings::{Settings, has_palette_changed, palette::Team},
    },
    render_data::{SurfaceKind, occlusion},
    simulation::{
        battle::{BattleEvent, BattleState, Unit, UnitId},
        content::Rgba,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(MatchState::Active), spawn_unit_models);
    app.add_systems(
        Update,
        (
            (despawn_unit_models, spawn_unit_models)
                .chain()
                .run_if(has_palette_changed.and_then(in_state(MatchState::Active)))
                .before(GameSystems::Input),
            (update_recoil, animate_unit_models, update_silhouette_visibility)
                .chain()
                .run_if(in_state(MatchState::Active))
                .in_set(GameSystems::Presentation),
        ),
    );
}

const RECOIL_SECONDS: f32 = 0.35;
/// The exponential decay rate of the angle to the target rotation, per second.
const ROTATION_SMOOTHING_RATE: f32 = 18.0;
/// The amplitudes of the idle animation, as fractions of the model's height.
const ACTIVE_IDLE_AMPLITUDE: f32 = 0.035;
const INACTIVE_IDLE_AMPLITUDE: f32 = 0.012;
const IDLE_RADIANS_PER_SECOND: f32 = 2.6;
/// The phase offset between consecutive unit ids, so that models do not move in unison.
const IDLE_PHASE_STEP_RADIANS: f32 = 1.7;

#[derive(Component)]
pub struct UnitModel {
    pub unit: UnitId,
    /// The direction of its last move or attack.
    heading: Vec3,
    /// Counts down from [`RECOIL_SECONDS`] after the unit takes damage.
    recoil_seconds_left: f32,
}

/// A child of a [`UnitModel`] that is drawn through whatever occludes it.
#[derive(Component)]
struct UnitSilhouette;

fn despawn_unit_models(models: Query<Entity, With<UnitModel>>, mut commands: Commands) {
    for entity in &models {
        commands.entity(entity).despawn();
    }
}

fn spawn_unit_models(
    board: Res<Board>,
    view: Res<DisplayedView>,
    settings: Res<Settings>,
    mut spawner: MeshSpawner,
    mut commands: Commands,
) {
    for unit in view.all_units() {
        let color = settings.palette.get_team_color(Team::from_side(&view, unit.side));
        let mut mesh = board.style.models.build_unit_mesh(view.unit_type_of(unit), color);
        let Some(bundle) = spawner.create_bundle(&mesh, MeshLayer::Dynamic) else { continue };
        let heading = compute_initial_heading(&view, unit);
        let mut entity = commands.spawn((
            UnitModel { unit: unit.id, heading, recoil_seconds_left: 0.0 },
            bundle,
            Transform::from_rotation(compute_heading_rotation(heading)),
            DespawnOnExit(MatchState::Active),
        ));

        // A large unit would occlude its own silhouette, and is rarely hidden.
        if view.is_large(unit) {
            continue;
        }
        mesh.update_vertices_from(0, |vertex| {
            vertex.color = color.lerp(Rgba::WHITE, 0.35).with_opacity(0.65);
            vertex.surface = SurfaceKind::Unlit;
        });
        if let Some(bundle) = spawner.create_bundle(&mesh, MeshLayer::Silhouette) {
            entity.with_child((UnitSilhouette, bundle, NotShadowCaster));
        }
    }
}

/// Points towards the other sides' starts, with a bias to the south so that the camera sees faces.
fn compute_initial_heading(state: &BattleState, unit: &Unit) -> Vec3 {
    let feet = get_feet_position(state, unit, unit.tile);
    let toward_enemies: Vec3 = (state.scenario().starts.iter())
        .filter(|start| start.side != unit.side)
        .map(|start| get_feet_position(state, unit, start.tile) - feet)
        .sum();
    toward_enemies.normalize_or_zero() + Vec3::Z * 0.9
}

fn compute_heading_rotation(heading: Vec3) -> Quat {
    Quat::from_rotation_y(heading.x.atan2(heading.z))
}

fn update_recoil(
    mut played: MessageReader<EventPlayed>,
    time: Res<Time>,
    mut models: Query<&mut UnitModel>,
) {
    let damaged_units: Vec<UnitId> = played
        .read()
        .filter_map(|event| match *event.as_battle_event()? {
            BattleEvent::Hurt { unit, .. } => Some(unit),
            _ => None,
        })
        .collect();
    for mut model in &mut models {
        model.recoil_seconds_left = if damaged_units.contains(&model.unit) {
            RECOIL_SECONDS
        } else {
            (model.recoil_seconds_left - time.delta_secs()).max(0.0)
        };
    }
}

fn animate_unit_models(
    view: Res<DisplayedView>,
    playback: Res<Playback>,
    hotseat: Option<Res<HotseatScreen>>,
    time: Res<Time>,
    settings: Res<Settings>,
    mut models: Query<(&mut UnitModel, &mut Transform, &mut Visibility)>,
) {
    let motion_factor = f32::from(!settings.reduced_motion);
    for (mut model, mut transform, mut visibility) in &mut models {
        let unit = &view[model.unit];
        let pose = compute_pose(&view, unit, playback.get_current_event(&view));
        let recoil = model.recoil_seconds_left / RECOIL_SECONDS * motion_factor;
        let stretch =
            compute_idle_stretch(&view, unit, time.elapsed_secs_wrapped()) * motion_factor;

        model.heading = pose.heading.unwrap_or(model.heading);
        let target_rotation = compute_heading_rotation(model.heading)
            * Quat::from_rotation_x(pose.lean_radians - 0.5 * recoil);
        transform.rotation.smooth_nudge(
            &target_rotation,
            ROTATION_SMOOTHING_RATE,
            time.delta_secs(),
        );
        transform.translation = pose.position;
        transform.scale =
            vec3(1.0, 1.0 + stretch - 0.14 * recoil, 1.0) * pose.scale * UNIT_MODEL_SCALE;
        visibility.set_if_neq(to_visibility(unit.is_on_field() && hotseat.is_none()));
    }
}

/// Returns the change in the model's vertical scale that the idle animation causes.
fn compute_idle_stretch(state: &BattleState, unit: &Unit, elapsed_seconds: f32) -> f32 {
    let is_active = state.active_unit() == Some(unit);
    let amplitude = if is_active { ACTIVE_IDLE_AMPLITUDE } else { INACTIVE_IDLE_AMPLITUDE };
    let phase = f32::from(unit.id.0) * IDLE_PHASE_STEP_RADIANS;
    (elapsed_seconds * IDLE_RADIANS_PER_SECOND + phase).sin() * amplitude
}

/// A silhouette doubles a unit's draw cost, so only units that may be occluded have a visible one.
fn update_silhouette_visibility(
    board: Res<Board>,
    view: Res<DisplayedView>,
    rig: Res<CameraRig>,
    models: Query<&Transform, With<UnitModel>>,
    mut silhouettes: Query<(&ChildOf, &mut Visibility), With<UnitSilhouette>>,
) {
    let is_occluded = |transform: &Transform| {
        let point = transform.translation + Vec3::Y * 0.3;
        occlusion::is_occluded_by_ground(view.map(), point, rig.current.eye_position())
    };
    for (child_of, mut visibility) in &mut silhouettes {
        let is_visible = board.has_model() || models.get(child_of.parent()).is_ok_and(is_occluded);
        visibility.set_if_neq(to_visibility(is_visible));
    }
}
