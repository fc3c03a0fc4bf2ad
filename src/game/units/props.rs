//! Shows the models of a battle other than its units: projectiles, flames, torches and banners.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::to_visibility;
use crate::{
    game::{
        gpu_data::MeshLayer,
        hex_mesh::MeshSpawner,
        map_generation::Board,
        match_session::{DisplayedView, Playback},
        screens::{GameSystems, MatchState},
    },
    render_data::{get_tile_center, get_tile_corner},
    simulation::{
        battle::{BattleEvent, BattleState, DelayedAttack},
        content::{Ability, Delivery, Rgba},
        map::{Edge, Map, TileId},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        update_props.run_if(in_state(MatchState::Active)).in_set(GameSystems::Presentation),
    );
}

/// From the center of a tile to the start or the end of a projectile's path.
const PROJECTILE_OFFSET: Vec3 = vec3(0.0, 0.9, 0.0);
/// From the center of the target tile to the projectile of a pending delayed attack.
const DELAYED_PROJECTILE_OFFSET: Vec3 = vec3(0.0, 2.7, 0.0);
/// The part of a delayed attack's animation in which its projectile drops. Flames follow.
const DROP_PHASE_FRACTION: f32 = 0.3;

/// A pooled entity. It is hidden while it is unused, and reused for the same model and color.
#[derive(Component, PartialEq)]
struct BattleProp {
    model: String,
    color: Rgba,
}

/// A prop that must be visible in this frame.
struct PropInstance {
    prop: BattleProp,
    transform: Transform,
}

impl PropInstance {
    fn new(model: &str, transform: Transform) -> Self {
        Self { prop: BattleProp { model: model.to_owned(), color: Rgba::CAPTURE_ZONE }, transform }
    }
}

fn update_props(
    board: Res<Board>,
    view: Res<DisplayedView>,
    playback: Res<Playback>,
    mut props: Query<(&BattleProp, &mut Transform, &mut Visibility)>,
    mut spawner: MeshSpawner,
    mut commands: Commands,
) {
    let mut instances = collect_instances(&view, playback.get_current_event(&view));
    for (prop, mut transform, mut visibility) in &mut props {
        let index = instances.iter().position(|instance| instance.prop == *prop);
        visibility.set_if_neq(to_visibility(index.is_some()));
        if let Some(index) = index {
            transform.set_if_neq(instances.swap_remove(index).transform);
        }
    }
    for PropInstance { prop, transform } in instances {
        let mesh = board.style.models.build_mesh(&prop.model, prop.color);
        if let Some(bundle) = spawner.create_bundle(&mesh, MeshLayer::Dynamic) {
            commands.spawn((prop, transform, bundle, DespawnOnExit(MatchState::Active)));
        }
    }
}

fn collect_instances(
    state: &BattleState,
    current_event: Option<(&BattleEvent, f32)>,
) -> Vec<PropInstance> {
    let map = state.map();
    let mut instances = Vec::new();
    instances.extend(create_banner(map, &state.objective().capture_zone, Rgba::CAPTURE_ZONE));
    instances.extend(create_banner(map, &state.objective().exit, Rgba::EXIT));
    for torch in state.torches() {
        let transform = Transform::from_translation(get_tile_center(&map[torch.tile]));
        instances.push(PropInstance::new("torch", transform));
    }
    if let Some((event, progress)) = current_event {
        instances.extend(create_projectile(state, event, progress));
    }
    for attack in state.delayed_attacks() {
        let progress = match current_event {
            Some((&BattleEvent::Landed { unit, slot, .. }, progress))
                if unit == attack.unit && slot == attack.slot =>
            {
                progress
            }
            _ => 0.0,
        };
        if progress < DROP_PHASE_FRACTION {
            instances.extend(create_delayed_projectile(state, attack, progress));
        } else {
            instances.extend(attack.tiles.iter().map(|&tile| create_flame(map, tile, progress)));
        }
    }
    instances
}

/// Stands at the northernmost corner of `tiles`. Returns `None` if there are no tiles.
fn create_banner(map: &Map, tiles: &[TileId], color: Rgba) -> Option<PropInstance> {
    let corner = tiles
        .iter()
        .map(|&tile| get_tile_corner(&map[tile], Edge::N))
        .min_by(|left, right| left.z.total_cmp(&right.z))?;
    Some(PropInstance {
        prop: BattleProp { model: "banner".into(), color },
        transform: Transform::from_translation(corner + vec3(0.1, 0.0, 0.1)),
    })
}

/// A ranged attack without a `projectile_model` uses an arrow.
fn get_projectile_model(ability: &Ability) -> Option<&str> {
    let is_ranged = !ability.delivery.is_melee() && !matches!(ability.delivery, Delivery::Cone(_));
    ability.projectile_model.as_deref().or((is_ranged && ability.is_attack()).then_some("arrow"))
}

fn create_projectile(
    state: &BattleState,
    event: &BattleEvent,
    progress: f32,
) -> Option<PropInstance> {
    let &BattleEvent::Used { unit, slot, target } = event else { return None };
    let ability = state.ability_in_slot(unit, slot);
    let end_offset =
        if ability.delay.is_some() { DELAYED_PROJECTILE_OFFSET } else { PROJECTILE_OFFSET };
    let from = get_tile_center(&state.map()[state[unit].tile]) + PROJECTILE_OFFSET;
    let to = get_tile_center(&state.map()[target]) + end_offset;
    let arc_factor = match ability.delivery {
        Delivery::Bolt { .. } => 0.0,
        Delivery::Lob { .. } => 1.2,
        _ => 0.6,
    };
    let sample_path = |fraction: f32| {
        from.lerp(to, fraction)
            + Vec3::Y * fraction * (1.0 - fraction) * from.distance(to) * arc_factor
    };
    let position = sample_path(progress);
    // Models face +Z, and `looking_to` aims -Z.
    let backward = position - sample_path(progress + 0.01);
    let transform = Transform::from_translation(position).looking_to(backward, Vec3::Y);
    Some(PropInstance::new(get_projectile_model(ability)?, transform))
}

/// `progress` is 0 while `attack` is pending.
fn create_delayed_projectile(
    state: &BattleState,
    attack: &DelayedAttack,
    progress: f32,
) -> Option<PropInstance> {
    let model = get_projectile_model(state.ability_in_slot(attack.unit, attack.slot))?;
    let offset = DELAYED_PROJECTILE_OFFSET * (1.0 - (progress / DROP_PHASE_FRACTION).powi(2));
    let position = get_tile_center(&state.map()[attack.target]) + offset;
    Some(PropInstance::new(
        model,
        Transform::from_translation(position).with_scale(Vec3::splat(1.4)),
    ))
}

/// The flame grows and shrinks as `progress` goes from [`DROP_PHASE_FRACTION`] to 1.
fn create_flame(map: &Map, tile: TileId, progress: f32) -> PropInstance {
    let flame_progress = (progress - DROP_PHASE_FRACTION) / (1.0 - DROP_PHASE_FRACTION);
    let scale = Vec3::splat((flame_progress * PI).sin().max(0.01) * 1.5);
    let transform = Transform::from_translation(get_tile_center(&map[tile])).with_scale(scale);
    PropInstance::new("flame", transform)
}
