//! Writes [`UnitStepped`] for each tile that a walking unit enters, for sounds and particles.

use bevy::prelude::*;

use crate::{
    game::{
        match_session::{DisplayedView, Playback},
        screens::GameSystems,
    },
    simulation::{
        battle::{BattleEvent, SideView},
        content::FootstepSurface,
        map::TileId,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<UnitStepped>()
        .add_systems(Update, emit_footsteps.in_set(GameSystems::BattleSync));
}

#[derive(Message)]
pub struct UnitStepped {
    pub tile: TileId,
    pub surface: FootstepSurface,
}

fn emit_footsteps(
    view: Res<DisplayedView>,
    playback: Res<Playback>,
    mut previous_tile: Local<Option<TileId>>,
    mut footsteps: MessageWriter<UnitStepped>,
) {
    let current_tile = find_walked_tile(&view, &playback);
    if current_tile != *previous_tile
        && let Some(tile) = current_tile
    {
        let surface = if view.map()[tile].is_wet() {
            FootstepSurface::Wet
        } else {
            view.map().terrain_of(tile).footstep_surface
        };
        footsteps.write(UnitStepped { tile, surface });
    }
    *previous_tile = current_tile;
}

/// Returns the tile under the unit whose move is being played, unless that unit flies.
fn find_walked_tile(view: &SideView, playback: &Playback) -> Option<TileId> {
    let (BattleEvent::Walked { unit, route }, progress) = playback.get_current_event(view)? else {
        return None;
    };
    if view.unit_type_of(&view[*unit]).movement_profile.can_fly {
        return None;
    }
    let tiles = route.tiles();
    tiles.get((progress * (tiles.len() - 1) as f32).round() as usize).copied()
}
