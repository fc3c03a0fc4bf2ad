//! Hides the hexes of the world map that the party has not explored.

use bevy::prelude::*;

use super::{is_world_map_open, march_animation::MarchAnimation};
use crate::game::{
    hex_mesh::{FogTexture, FogUploadSystems},
    map_generation::BoardOrigin,
    screens::GameSystems,
    storage::ActiveExpedition,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        compute_expedition_fog
            .run_if(is_world_map_open)
            .before(FogUploadSystems)
            .in_set(GameSystems::Presentation),
    );
}

/// In hexes.
const OFFERED_SITE_REVEAL_RADIUS: u32 = 1;

/// Reveals the hexes near the walked trail and the offered sites, or all after the ending.
fn compute_expedition_fog(
    origin: Res<BoardOrigin>,
    expedition: Res<ActiveExpedition>,
    animation: Res<MarchAnimation>,
    mut fog: ResMut<FogTexture>,
    mut last_step_count: Local<usize>,
) {
    let steps = animation.get_walked_steps(&expedition);
    if *last_step_count == steps.len() && !origin.is_changed() {
        return;
    }
    *last_step_count = steps.len();

    let trail_hexes = steps
        .iter()
        .flat_map(|step| step.hex.hexes_within(expedition.compute_sight_radius(step.hex)));
    let site_hexes = (expedition.progress().offered_sites.iter())
        .flat_map(|&site| expedition.history()[site].hex.hexes_within(OFFERED_SITE_REVEAL_RADIUS));
    let is_enabled = expedition.find_ending().is_none();
    *fog = FogTexture::from_explored_hexes(trail_hexes.chain(site_hexes), is_enabled);
}
