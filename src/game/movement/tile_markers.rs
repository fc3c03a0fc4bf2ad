//! The shapes of the highlights. Radii are fractions of the radius of a hex.

use crate::{
    game::settings::palette::{ATTACK_AREA_COLOR, PANEL_COLOR, TEXT_COLOR},
    render_data::{
        MeshData, SurfaceKind,
        highlight_mesh::{add_area_outline, add_hex_fill, add_hex_ring},
    },
    simulation::{
        battle::{BattleState, DelayedAttack, Unit},
        content::Rgba,
        map::{Map, TileId},
    },
};

pub(super) fn add_objective_area(mesh: &mut MeshData, map: &Map, tiles: &[TileId], color: Rgba) {
    let fill_color = color.with_opacity(0.7);
    for &tile in tiles {
        add_hex_fill(mesh, &map[tile], 0.995, fill_color, SurfaceKind::Unlit);
    }
    add_area_outline(mesh, map, tiles, fill_color.lerp(Rgba::WHITE, 0.55).with_opacity(1.0));
}

pub(super) fn add_threat_area(mesh: &mut MeshData, map: &Map, tiles: &[TileId], color: Rgba) {
    for &tile in tiles {
        add_hex_fill(mesh, &map[tile], 0.82, color, SurfaceKind::Hatched);
    }
    add_area_outline(mesh, map, tiles, color.with_opacity(1.0));
}

/// Rings distinguish it from the hatching of a threat area. The target tile has three.
pub(super) fn add_delayed_attack_area(mesh: &mut MeshData, map: &Map, attack: &DelayedAttack) {
    let tiles: Vec<_> =
        attack.tiles.iter().copied().filter(|&tile| map.contains_tile(tile)).collect();
    for &tile in &tiles {
        let inner_radii: &[f32] = if tile == attack.target { &[0.0, 0.3, 0.6] } else { &[0.55] };
        for &radius in inner_radii {
            add_hex_ring(mesh, &map[tile], [radius, radius + 0.2], PANEL_COLOR);
            add_hex_ring(mesh, &map[tile], [radius + 0.03, radius + 0.17], ATTACK_AREA_COLOR);
        }
    }
    add_area_outline(mesh, map, &tiles, ATTACK_AREA_COLOR);
}

/// Has a light ring inside a dark one, so that it is visible on any terrain. An objective tile gets
/// a third ring instead of the fill, which would cover its own color.
pub(super) fn add_reachable_tile(
    mesh: &mut MeshData,
    state: &BattleState,
    tile_id: TileId,
    fill_color: Rgba,
) {
    let tile = &state.map()[tile_id];
    let color = fill_color.with_opacity(1.0);
    if state.objective().tiles().any(|objective_tile| objective_tile == tile_id) {
        add_hex_ring(mesh, tile, [0.7, 0.83], color);
    } else {
        add_hex_fill(mesh, tile, 0.83, fill_color, SurfaceKind::Unlit);
    }
    add_hex_ring(mesh, tile, [0.83, 0.88], color.lerp(Rgba::WHITE, 0.8));
    add_hex_ring(mesh, tile, [0.88, 0.92], color.lerp(PANEL_COLOR, 0.55).with_opacity(0.85));
}

pub(super) fn add_ground_target(mesh: &mut MeshData, map: &Map, tile: TileId) {
    add_hex_fill(mesh, &map[tile], 0.78, TEXT_COLOR.with_opacity(0.3), SurfaceKind::Unlit);
    add_hex_ring(mesh, &map[tile], [0.72, 0.86], PANEL_COLOR);
    add_hex_ring(mesh, &map[tile], [0.75, 0.83], TEXT_COLOR);
}

pub(super) fn add_unit_ring(mesh: &mut MeshData, map: &Map, tile: TileId, color: Rgba) {
    add_hex_ring(mesh, &map[tile], [0.72, 0.88], color);
}

/// Outlines every tile that `unit` occupies.
pub(super) fn add_unit_outline(mesh: &mut MeshData, state: &BattleState, unit: &Unit, color: Rgba) {
    if state.is_large(unit) {
        add_area_outline(mesh, state.map(), &state.occupied_tiles(unit), color);
    } else {
        add_unit_ring(mesh, state.map(), unit.tile, color);
    }
}
