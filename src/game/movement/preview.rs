//! Draws a [`CommandPreview`] on the board: its path, arrows, affected tiles and fogged tiles.

use bevy::prelude::*;

use super::CommandPreview;
use crate::{
    game::{
        settings::palette::{
            ACCENT_COLOR, ATTACK_AREA_COLOR, ColorPalette, PANEL_COLOR, TEXT_COLOR, Team,
        },
        units::{UNIT_MODEL_SCALE, get_feet_position},
    },
    render_data::{
        MeshData, ModelMeshes, SurfaceKind, get_tile_center,
        highlight_mesh::{
            add_arc_arrow, add_area_outline, add_hex_fill, add_hex_ring, add_path_line,
        },
    },
    simulation::{
        battle::{AbilitySlot, BattleEvent, BattleState, SideView, Unit, ViewEvent, targeting},
        content::Rgba,
        map::{MapChange, TileId},
    },
};

pub(super) fn add_command_preview(mesh: &mut MeshData, view: &SideView, preview: &CommandPreview) {
    let delayed_events = preview.delayed_attack.iter().flat_map(|(_, forecast)| &forecast.events);
    let mut simulated_view = view.clone();
    for event in preview.forecast.events.iter().chain(delayed_events) {
        add_event_preview(mesh, &simulated_view, event);
        simulated_view.apply_visible_event(&ViewEvent::Battle(event.clone()));
    }
    for &tile in &preview.fogged_tiles {
        let color = PANEL_COLOR.with_opacity(0.9);
        add_hex_fill(mesh, &view.map()[tile], 0.7, color, SurfaceKind::Hatched);
    }
}

/// Adds a translucent model at the final tile of each unit that the command moves.
pub(super) fn add_ghost_units(
    mesh: &mut MeshData,
    view: &SideView,
    preview: &CommandPreview,
    models: &ModelMeshes,
    palette: ColorPalette,
) {
    let after = &preview.get_final_forecast().after;
    for unit in view.units().filter(|unit| after[unit.id].tile != unit.tile) {
        let color = palette.get_team_color(Team::from_side(view, unit.side));
        let feet = get_feet_position(after, unit, after[unit.id].tile);
        let mut ghost = models.build_unit_mesh(view.unit_type_of(unit), color);
        ghost.update_vertices_from(0, |vertex| {
            vertex.position = feet + vertex.position * UNIT_MODEL_SCALE;
            vertex.color = vertex.color.lerp(Rgba::WHITE, 0.25).with_opacity(0.38);
        });
        mesh.append(ghost);
    }
}

/// `event` has not yet been applied to `state`.
fn add_event_preview(mesh: &mut MeshData, state: &BattleState, event: &BattleEvent) {
    let map = state.map();
    let get_unit_position = |unit| get_tile_center(&map[state[unit].tile]);
    match *event {
        BattleEvent::Walked { unit, ref route } => {
            add_path_line(mesh, map, route.tiles(), Rgba::WHITE);
            if state.is_large(&state[unit]) {
                let footprint = state.occupied_tiles(&state[unit].with_tile(route.destination()));
                add_area_outline(mesh, map, &footprint, TEXT_COLOR);
            }
        }
        BattleEvent::Used { unit, slot, target } => {
            add_ability_preview(mesh, state, &state[unit], slot, target);
        }
        BattleEvent::Pushed { unit, to }
        | BattleEvent::Thrown { unit, to }
        | BattleEvent::Fell { unit, to }
        | BattleEvent::Deployed { unit, to }
        | BattleEvent::Scrambled { unit, to } => {
            let start = get_unit_position(unit) + Vec3::Y * 0.5;
            let end = get_tile_center(&map[to]) + Vec3::Y * 0.1;
            add_arc_arrow(mesh, start, end, ACCENT_COLOR);
            add_hex_ring(mesh, &map[to], [0.55, 0.72], ACCENT_COLOR);
        }
        BattleEvent::Bumped { unit, toward } => {
            let hex = state.hex_of(&state[unit]);
            let start = get_unit_position(unit) + Vec3::Y * 0.5;
            let end = hex.edge_midpoint(toward).lerp(hex.neighbor(toward).center(), 0.3);
            add_arc_arrow(mesh, start, end.extend(start.y).xzy(), ACCENT_COLOR);
        }
        BattleEvent::Swapped { unit, other } => {
            let start = get_unit_position(other) + Vec3::Y;
            let end = get_unit_position(unit) + Vec3::Y;
            add_arc_arrow(mesh, start, end, ACCENT_COLOR);
        }
        BattleEvent::Reworked(
            MapChange::Level { tile, height, .. } | MapChange::Span { tile, height, .. },
        ) => {
            // A marker below the current surface would be hidden.
            let mut changed_tile = map[tile].clone();
            changed_tile.height = height.max(changed_tile.height);
            let color = ACCENT_COLOR.with_opacity(0.6);
            add_hex_fill(mesh, &changed_tile, 0.95, color, SurfaceKind::Unlit);
        }
        _ => {}
    }
}

/// Fills an area of more than one tile, and adds an arrow unless `target` is adjacent to `user`.
fn add_ability_preview(
    mesh: &mut MeshData,
    state: &BattleState,
    user: &Unit,
    slot: AbilitySlot,
    target: TileId,
) {
    let map = state.map();
    let ability = state.ability_in_slot(user.id, slot);
    let area = targeting::compute_affected_tiles(state, user, ability, target);
    if area.len() > 1 {
        let color = ATTACK_AREA_COLOR.with_opacity(0.65);
        for &tile in &area {
            add_hex_fill(mesh, &map[tile], 1.0, color, SurfaceKind::Unlit);
        }
    }
    if state.hex_of(user).distance(map[target].hex) > 1 + state.footprint_radius(user) {
        let end_height = if state.unit_at(target).is_some() { 1.2 } else { 0.1 };
        let start = get_tile_center(&map[user.tile]) + Vec3::Y;
        let end = get_tile_center(&map[target]) + Vec3::Y * end_height;
        add_arc_arrow(mesh, start, end, TEXT_COLOR);
    }
}
