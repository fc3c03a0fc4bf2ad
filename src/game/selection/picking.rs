//! Updates [`HoveredTile`] from the mouse position. A unit's model or badge picks its tile.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{HoveredTile, TargetableTiles};
use crate::{
    game::{
        camera::CameraRig,
        displayed_map::{BuiltTileCenters, DisplayedMap},
        hex_mesh::{ActiveMeshStyle, FadedOccluders, HiddenFloors},
        input::{BoardPointer, InputDevice},
        match_session::DisplayedView,
        screens::GameSystems,
        units::{get_feet_position, get_model_height},
    },
    render_data::{PickRay, TileHit},
    simulation::battle::{BattleState, Unit},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        update_hovered_tile
            .run_if(resource_equals(InputDevice::Mouse))
            .in_set(GameSystems::Picking),
    );
}

/// The radius of the capsule around a unit that occupies one tile, in world units.
const BODY_PICK_RADIUS: f32 = 0.36;
/// From the head of a targetable unit up to the center of its badge, in egui points.
pub const BADGE_OFFSET_POINTS: f32 = 29.0;
pub const BADGE_RADIUS_POINTS: f32 = 11.0;
const BADGE_PICK_MARGIN_POINTS: f32 = 2.0;

#[derive(SystemParam)]
struct TilePicker<'w> {
    pointer: Res<'w, BoardPointer>,
    rig: Res<'w, CameraRig>,
    style: Res<'w, ActiveMeshStyle>,
    map: Res<'w, DisplayedMap>,
    tile_centers: ResMut<'w, BuiltTileCenters>,
    faded_occluders: Res<'w, FadedOccluders>,
    hidden_floors: Res<'w, HiddenFloors>,
    view: Option<Res<'w, DisplayedView>>,
    targets: Res<'w, TargetableTiles>,
}

fn update_hovered_tile(mut picker: TilePicker, mut hovered: ResMut<HoveredTile>) {
    let ray = picker.compute_pointer_ray();
    let hit = ray.and_then(|ray| picker.pick_tile(ray));
    // Only a new tile counts as a change. Otherwise each pixel of motion would redo the forecast.
    hovered.bypass_change_detection().hit_point =
        ray.zip(hit).map(|(ray, hit)| ray.get_point(hit.distance));
    hovered.map_unchanged(|hovered| &mut hovered.tile).set_if_neq(hit.map(|hit| hit.tile));
}

impl TilePicker<'_> {
    fn compute_pointer_ray(&self) -> Option<PickRay> {
        let pixel = self.pointer.get_board_position()?;
        Some(self.rig.current.screen_to_ray(pixel, self.pointer.window_size))
    }

    fn pick_tile(&mut self, ray: PickRay) -> Option<TileHit> {
        let ground_hit = self.tile_centers.pick_or_record(&self.map, &self.style, ray, |tile| {
            !self.hidden_floors.contains(&tile)
        });
        let Some(view) = self.view.as_deref() else {
            return ground_hit.filter(|hit| self.map.contains_tile(hit.tile));
        };

        let iter_targets = || self.targets.iter_units(view).map(|(unit, _)| unit);
        if let Some(hit) = iter_targets().find_map(|unit| self.pick_unit_badge(view, unit)) {
            return Some(hit);
        }
        // A target takes precedence over other units that stand in front of it.
        let pick_body = |unit| pick_unit_body(view, unit, ray);
        let unit_hit = find_nearest_hit(iter_targets().filter_map(pick_body))
            .or_else(|| find_nearest_hit(view.units().filter_map(pick_body)));
        // The ray passes through a floor that is faded to show the unit.
        let ground_hit = ground_hit.filter(|hit| {
            view.map().contains_tile(hit.tile)
                && (unit_hit.is_none() || !self.faded_occluders.is_transparent(&self.map, hit.tile))
        });
        find_nearest_hit(unit_hit.into_iter().chain(ground_hit))
    }

    fn pick_unit_badge(&self, state: &BattleState, unit: &Unit) -> Option<TileHit> {
        let orbit = &self.rig.current;
        let head =
            get_feet_position(state, unit, unit.tile) + Vec3::Y * get_model_height(state, unit);
        let head_pixel = orbit.world_to_screen(head, self.pointer.window_size)?;
        let offset_points =
            (head_pixel - self.pointer.get_board_position()?) / self.pointer.ui_scale;
        let distance_points = offset_points.distance(Vec2::Y * BADGE_OFFSET_POINTS);
        (distance_points <= BADGE_RADIUS_POINTS + BADGE_PICK_MARGIN_POINTS)
            .then(|| TileHit { tile: unit.tile, distance: orbit.eye_position().distance(head) })
    }
}

fn pick_unit_body(state: &BattleState, unit: &Unit, ray: PickRay) -> Option<TileHit> {
    let feet = get_feet_position(state, unit, unit.tile);
    let height = get_model_height(state, unit);
    let radius = (BODY_PICK_RADIUS + 0.6 * state.footprint_radius(unit) as f32).min(height / 1.6);
    Some(TileHit { tile: unit.tile, distance: ray.intersect_capsule(feet, height, radius)? })
}

fn find_nearest_hit(hits: impl Iterator<Item = TileHit>) -> Option<TileHit> {
    hits.min_by(|left, right| left.distance.total_cmp(&right.distance))
}
