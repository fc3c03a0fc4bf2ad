//! Computes the `FogTexture` of a battle from the displayed view.

use bevy::prelude::*;

use super::fog_texture::{FogMode, FogTexture, FogUploadSystems};
use crate::{
    game::{match_session::DisplayedView, screens::GameSystems},
    simulation::{
        battle::{SideView, vision},
        content::Ticks,
        visibility::LightLevel,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        compute_battle_fog
            .run_if(resource_exists_and_changed::<DisplayedView>)
            .before(FogUploadSystems)
            .in_set(GameSystems::Presentation),
    );
}

/// Luminous terrain glows only within this distance of a unit, which limits the texture's size.
const GLOW_RADIUS_HEXES: u32 = 16;
/// In world units. It assigns the underside of the top floor to the top floor.
const FLOOR_SPLIT_MARGIN: f32 = 0.02;

fn compute_battle_fog(view: Res<DisplayedView>, mut fog_texture: ResMut<FogTexture>) {
    let has_fog = view.has_fog() && view.side().is_some();
    let mut fog = FogTexture {
        mode: if has_fog { FogMode::Dimmed } else { FogMode::None },
        is_enabled: has_fog || starts_or_ends_without_daylight(&view),
        ..default()
    };
    for &hex in view.map().changed_hexes() {
        fog.texel_mut(hex).is_modified = true;
    }
    if has_fog {
        add_visible_tiles(&mut fog, &view);
    }
    if vision::sun_light_level(&view) < LightLevel::Day {
        add_flame_glow(&mut fog, &view);
        add_terrain_glow(&mut fog, &view);
    }
    fog_texture.set_if_neq(fog);
}

fn starts_or_ends_without_daylight(view: &SideView) -> bool {
    let rules = view.rules();
    [Ticks::ZERO, view.deadline()].into_iter().any(|ticks| {
        let time = view.scenario().start_time.add_minutes(rules.ticks_to_minutes(ticks));
        LightLevel::from_time_of_day(rules, time) < LightLevel::Day
    })
}

/// Marks the tiles in the side's field of view, and those of every unit that it knows of.
fn add_visible_tiles(fog: &mut FogTexture, view: &SideView) {
    let Some(side) = view.side() else { return };
    let map = view.map();
    let visible_tiles = vision::compute_vision(view, side).compute_visible_tiles();
    let occupied_tiles = view.units().flat_map(|unit| view.occupied_tiles(unit));
    for tile in visible_tiles.into_iter().chain(occupied_tiles) {
        let hex = map[tile].hex;
        let top_tile = map.tiles_in_hex(hex).last().unwrap_or(tile);
        let texel = fog.texel_mut(hex);
        texel.floor_split_height = map
            .tile_below(top_tile)
            .and(map[top_tile].underside_height())
            .map(|height| height.to_world_units() - FLOOR_SPLIT_MARGIN);
        if tile == top_tile {
            texel.is_top_floor_visible = true;
        } else {
            texel.is_lower_floor_visible = true;
        }
    }
}

/// The glow falls linearly from 1 at a flame to 0.5 at its radius.
fn add_flame_glow(fog: &mut FogTexture, view: &SideView) {
    let map = view.map();
    for flame in vision::compute_lighting(view).flames {
        let flame_hex = map[flame.tile].hex;
        let radius = f32::from(flame.radius).max(1.0);
        for tile in map.tiles_within(flame_hex, flame.radius.into()) {
            if flame.is_lighting_tile(map, tile) {
                let hex = map[tile].hex;
                let texel = fog.texel_mut(hex);
                texel.glow = texel.glow.max(1.0 - 0.5 * flame_hex.distance(hex) as f32 / radius);
            }
        }
    }
}

fn add_terrain_glow(fog: &mut FogTexture, view: &SideView) {
    let map = view.map();
    let nearby_tiles =
        view.units().flat_map(|unit| map.tiles_within(view.hex_of(unit), GLOW_RADIUS_HEXES));
    for tile in nearby_tiles {
        let min_light = map.terrain_of(tile).min_light;
        if min_light >= view.rules().sight.twilight_threshold {
            let texel = fog.texel_mut(map[tile].hex);
            texel.glow = texel.glow.max(min_light.0 as f32 / 100.0);
        }
    }
}
