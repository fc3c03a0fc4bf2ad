//! Computes the position and orientation of a unit model, at rest or during an event.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use crate::{
    render_data::get_tile_center,
    simulation::{
        battle::{BattleEvent, BattleState, Unit},
        map::TileId,
    },
};

/// Models are enlarged so that they are recognizable from a distance.
pub const UNIT_MODEL_SCALE: f32 = 1.35;

/// Returns the distance from the feet of the model to the top of its head, in world units.
pub fn get_model_height(state: &BattleState, unit: &Unit) -> f32 {
    let unit_height = state.unit_type_of(unit).movement_profile.height.to_height();
    unit_height.to_world_units() * 1.3 * UNIT_MODEL_SCALE
}

/// Returns the world position at which `unit` would stand on `tile`, or hover over it.
pub fn get_feet_position(state: &BattleState, unit: &Unit, tile: TileId) -> Vec3 {
    let standing_height = state.nav_graph_for(unit).standing_height(tile);
    get_tile_center(&state.map()[tile]).with_y(standing_height.to_world_units())
}

pub(super) struct UnitPose {
    pub position: Vec3,
    /// `None` keeps the previous heading.
    pub heading: Option<Vec3>,
    /// Positive values lean forward.
    pub lean_radians: f32,
    pub scale: f32,
}

impl UnitPose {
    fn from_position(position: Vec3) -> Self {
        Self { position, heading: None, lean_radians: 0.0, scale: 1.0 }
    }
}

/// `current_event` has its progress from 0 to 1, and has not yet been applied to `state`.
pub(super) fn compute_pose(
    state: &BattleState,
    unit: &Unit,
    current_event: Option<(&BattleEvent, f32)>,
) -> UnitPose {
    let get_position = |tile: TileId| get_feet_position(state, unit, tile);
    let start = get_position(unit.tile);
    let rest_pose = UnitPose::from_position(start);
    let Some((event, progress)) = current_event else { return rest_pose };
    let pulse = compute_pulse(progress);

    match *event {
        BattleEvent::Walked { unit: id, ref route } if id == unit.id => {
            compute_walk_pose(state, unit, route.tiles(), progress)
        }
        BattleEvent::Used { unit: id, slot, target } if id == unit.id => {
            let target_offset = get_position(target) - start;
            let is_melee = state.ability_in_slot(id, slot).delivery.is_melee();
            let lunge = if is_melee { (progress * progress * PI).sin() } else { 0.0 };
            UnitPose {
                position: start + target_offset * lunge * 0.4,
                heading: (target != unit.tile).then_some(target_offset),
                lean_radians: lunge * 0.3,
                ..rest_pose
            }
        }
        BattleEvent::Pushed { unit: id, to } if id == unit.id => {
            compute_push_pose(start, get_position(to), progress)
        }
        BattleEvent::Bumped { unit: id, toward } if id == unit.id => {
            let hex = state.map()[unit.tile].hex;
            let edge_offset = (hex.edge_midpoint(toward) - hex.center()).extend(0.0).xzy();
            UnitPose {
                position: start + edge_offset * 0.7 * pulse,
                heading: Some(-edge_offset),
                ..rest_pose
            }
        }
        BattleEvent::Thrown { unit: id, to } if id == unit.id => UnitPose {
            position: start.lerp(get_position(to), progress) + Vec3::Y * 2.2 * pulse,
            lean_radians: -1.4 * pulse,
            ..rest_pose
        },
        BattleEvent::Fell { unit: id, to } if id == unit.id => {
            UnitPose::from_position(start.lerp(get_position(to), progress * progress))
        }
        BattleEvent::Scrambled { unit: id, to } | BattleEvent::Deployed { unit: id, to }
            if id == unit.id =>
        {
            UnitPose::from_position(interpolate_hop(start, get_position(to), progress, 0.5))
        }
        BattleEvent::Swapped { unit: id, other } if id == unit.id => {
            let end = get_position(state[other].tile);
            UnitPose::from_position(interpolate_hop(start, end, progress, 0.9))
        }
        BattleEvent::Swapped { unit: initiator, other: id } if id == unit.id => {
            let end = get_position(state[initiator].tile);
            UnitPose::from_position(interpolate_hop(start, end, progress, 0.0))
        }
        BattleEvent::Defeated { unit: id } if id == unit.id => UnitPose {
            lean_radians: -FRAC_PI_2 * (progress * 2.0).min(1.0),
            scale: (3.0 - progress * 3.0).clamp(0.01, 1.0),
            ..rest_pose
        },
        BattleEvent::Fled { unit: id } | BattleEvent::Escaped { unit: id } if id == unit.id => {
            UnitPose { scale: (1.0 - progress * progress).max(0.01), ..rest_pose }
        }
        _ => rest_pose,
    }
}

/// `route` has at least two tiles.
fn compute_walk_pose(
    state: &BattleState,
    unit: &Unit,
    route: &[TileId],
    progress: f32,
) -> UnitPose {
    let step_count = route.len() - 1;
    let step_index = ((progress * step_count as f32) as usize).min(step_count - 1);
    let step_progress = progress * step_count as f32 - step_index as f32;
    let next_tile = route[step_index + 1];
    let from = get_feet_position(state, unit, route[step_index]);
    let to = get_feet_position(state, unit, next_tile);

    let can_fly = state.unit_type_of(unit).movement_profile.can_fly;
    let is_climbing = to.y - from.y >= 0.7;
    let (hop_height, lean_radians) = if can_fly {
        (0.0, 0.4)
    } else if is_climbing {
        (0.3, 0.45)
    } else if state.map()[next_tile].is_wet() {
        (0.03, 0.25)
    } else {
        (0.17, 0.1)
    };
    let altitude = if can_fly { compute_pulse(progress).sqrt() * 1.6 } else { 0.0 };
    let heading = (to - from).with_y(0.0);
    UnitPose {
        position: interpolate_hop(from, to, step_progress, hop_height) + Vec3::Y * altitude,
        heading: (heading != Vec3::ZERO).then_some(heading),
        lean_radians,
        scale: 1.0,
    }
}

/// The unit slides past the edge of its tile before it drops.
fn compute_push_pose(from: Vec3, to: Vec3, progress: f32) -> UnitPose {
    let slide_fraction = (progress * 1.6).min(1.0);
    let drop_fraction = ((progress - 0.4) / 0.6).max(0.0).powi(2);
    let vertical_fraction = if to.y > from.y { slide_fraction } else { drop_fraction };
    UnitPose {
        position: from.lerp(to, slide_fraction).with_y(from.y.lerp(to.y, vertical_fraction)),
        heading: Some(from - to),
        lean_radians: -0.6 * compute_pulse(progress),
        scale: 1.0,
    }
}

/// Rises from 0 to 1 and returns to 0, as `progress` goes from 0 to 1.
fn compute_pulse(progress: f32) -> f32 {
    (progress * PI).sin().max(0.0)
}

/// Rises early and falls late, so that the feet clear the edge of a step.
fn interpolate_hop(from: Vec3, to: Vec3, progress: f32, hop_height: f32) -> Vec3 {
    let vertical_fraction =
        if to.y > from.y { 1.0 - (1.0 - progress).powi(3) } else { progress.powi(3) };
    let arc_height = hop_height * 4.0 * progress * (1.0 - progress);
    from.lerp(to, progress).with_y(from.y.lerp(to.y, vertical_fraction) + arc_height)
}
