//! Dust, splashes, debris, sparks and fire: small rotating cubes, drawn as one mesh.

use std::f32::consts::TAU;

use bevy::{light::NotShadowCaster, math::Affine3A, prelude::*};

use super::{UnitStepped, get_feet_position};
use crate::{
    game::{
        gpu_data::MeshLayer,
        hex_mesh::MeshSpawner,
        match_session::{DisplayedView, EventPlayed, EventStarted, ViewerChanged},
        runtime::schedule_redraws,
        screens::{GameSystems, MatchState, ScopedResourceExt},
        settings::is_motion_enabled,
    },
    render_data::{MeshData, SurfaceKind, add_cuboid, get_tile_center},
    simulation::{
        battle::{BattleEvent, BattleState, DamageSource},
        content::{Delivery, FootstepSurface, Rgba},
        map::{MapChange, TileId},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_match_resource::<Particles>().add_systems(
        Update,
        (
            (spawn_footstep_particles, spawn_event_particles, spawn_breath_particles)
                .run_if(is_motion_enabled.and_then(in_state(MatchState::Active))),
            clear_particles.run_if(on_message::<ViewerChanged>),
            advance_particles,
            rebuild_particle_mesh,
            schedule_redraws.run_if(has_particles),
        )
            .chain()
            .in_set(GameSystems::Presentation),
    );
}

const MAX_PARTICLES: usize = 400;
/// Heights above a unit's feet, in world units.
const CHEST_HEIGHT: f32 = 0.9;
const BREATH_ORIGIN_HEIGHT: f32 = 2.4;

/// Lengths are in world units, and times in seconds.
#[derive(Clone, Copy)]
struct ParticleParams {
    color: Rgba,
    size: f32,
    max_outward_speed: f32,
    max_upward_speed: f32,
    gravity: f32,
    lifetime_seconds: f32,
}

const DUST: ParticleParams = ParticleParams {
    color: Rgba::from_hex(0xe3d5b4),
    size: 0.2,
    max_outward_speed: 1.3,
    max_upward_speed: 0.7,
    gravity: 0.0,
    lifetime_seconds: 0.5,
};
const SPLASH: ParticleParams = ParticleParams {
    color: Rgba::from_hex(0xdff6ff),
    size: 0.15,
    max_outward_speed: 1.3,
    max_upward_speed: 3.8,
    gravity: 11.0,
    lifetime_seconds: 0.65,
};
const DEBRIS: ParticleParams = ParticleParams {
    color: Rgba::from_hex(0x9a7350),
    size: 0.26,
    max_outward_speed: 2.0,
    max_upward_speed: 4.5,
    gravity: 11.0,
    lifetime_seconds: 0.9,
};
const SPARKS: ParticleParams = ParticleParams {
    color: Rgba::from_hex(0xffe9a0),
    size: 0.12,
    max_outward_speed: 3.2,
    max_upward_speed: 2.0,
    gravity: 6.0,
    lifetime_seconds: 0.35,
};
const HEALING: ParticleParams = ParticleParams {
    color: Rgba::from_hex(0x8fe8a8),
    size: 0.14,
    max_outward_speed: 0.6,
    max_upward_speed: 1.6,
    gravity: 0.0,
    lifetime_seconds: 0.9,
};
const FIRE: ParticleParams = ParticleParams {
    color: Rgba::from_hex(0xff8a2a),
    size: 0.5,
    max_outward_speed: 1.2,
    max_upward_speed: 0.8,
    gravity: 0.0,
    lifetime_seconds: 0.6,
};

struct Particle {
    params: ParticleParams,
    position: Vec3,
    velocity: Vec3,
    age_seconds: f32,
}

impl Particle {
    /// Adds a random velocity to `base_velocity`, and varies the brightness.
    fn generate_random(params: ParticleParams, position: Vec3, base_velocity: Vec3) -> Self {
        let [angle, outward, upward, brightness] = rand::random::<[f32; 4]>();
        let horizontal_velocity =
            Vec2::from_angle(angle * TAU) * params.max_outward_speed * (0.4 + 0.6 * outward);
        let upward_speed = params.max_upward_speed * (0.5 + 0.5 * upward);
        let color = params.color.with_brightness(0.85 + 0.25 * brightness);
        Self {
            params: ParticleParams { color, ..params },
            position,
            velocity: base_velocity + horizontal_velocity.extend(upward_speed).xzy(),
            age_seconds: 0.0,
        }
    }
}

#[derive(Resource, Default)]
struct Particles(Vec<Particle>);

impl Particles {
    /// Spawns fewer than `count` particles if the total would exceed [`MAX_PARTICLES`].
    fn spawn_burst(
        &mut self,
        params: ParticleParams,
        count: usize,
        position: Vec3,
        base_velocity: Vec3,
    ) {
        let free_count = MAX_PARTICLES.saturating_sub(self.0.len());
        for _ in 0..count.min(free_count) {
            self.0.push(Particle::generate_random(params, position, base_velocity));
        }
    }

    /// Spawns a splash if `tile` is wet, and dust otherwise.
    fn spawn_ground_burst(&mut self, state: &BattleState, tile: TileId, count: usize) {
        let tile = &state.map()[tile];
        let params = if tile.is_wet() { SPLASH } else { DUST };
        let position = get_tile_center(tile) + Vec3::Y * (tile.water_depth.to_world_units() + 0.05);
        self.spawn_burst(params, count, position, Vec3::ZERO);
    }
}

#[derive(Component)]
struct ParticleMesh;

fn has_particles(particles: Res<Particles>) -> bool {
    !particles.0.is_empty()
}

fn clear_particles(mut particles: ResMut<Particles>) {
    particles.0.clear();
}

fn spawn_footstep_particles(
    mut footsteps: MessageReader<UnitStepped>,
    view: Res<DisplayedView>,
    mut particles: ResMut<Particles>,
) {
    for &UnitStepped { tile, surface } in footsteps.read() {
        if matches!(surface, FootstepSurface::Gritty | FootstepSurface::Wet)
            && view.map().is_valid_tile_id(tile)
        {
            particles.spawn_ground_burst(&view, tile, 4);
        }
    }
}

fn spawn_event_particles(
    mut played: MessageReader<EventPlayed>,
    view: Res<DisplayedView>,
    mut particles: ResMut<Particles>,
) {
    let get_chest_position =
        |id| get_feet_position(&view, &view[id], view[id].tile) + Vec3::Y * CHEST_HEIGHT;
    for event in played.read().filter_map(|event| event.as_battle_event()) {
        match *event {
            BattleEvent::Hurt {
                unit,
                source: DamageSource::Attack(_) | DamageSource::Collision,
                ..
            } => particles.spawn_burst(SPARKS, 9, get_chest_position(unit), Vec3::ZERO),
            BattleEvent::Healed { unit, .. } => {
                particles.spawn_burst(HEALING, 12, get_chest_position(unit), Vec3::ZERO);
            }
            BattleEvent::Pushed { to, .. }
            | BattleEvent::Thrown { to, .. }
            | BattleEvent::Fell { to, .. } => particles.spawn_ground_burst(&view, to, 16),
            BattleEvent::Defeated { unit }
            | BattleEvent::Fled { unit }
            | BattleEvent::Escaped { unit } => {
                particles.spawn_ground_burst(&view, view[unit].tile, 14);
            }
            BattleEvent::Reworked(change) => {
                let is_construction =
                    matches!(change, MapChange::Span { .. } | MapChange::Ladder { .. });
                if !is_construction {
                    let position = get_tile_center(&view.map()[change.tile()]) + Vec3::Y * 0.3;
                    particles.spawn_burst(DEBRIS, 9, position, Vec3::ZERO);
                }
                particles.spawn_ground_burst(&view, change.tile(), 12);
            }
            _ => {}
        }
    }
}

/// Sends fire from the attacker to each tile of a delayed cone attack.
fn spawn_breath_particles(
    mut started: MessageReader<EventStarted>,
    view: Res<DisplayedView>,
    mut particles: ResMut<Particles>,
) {
    for event in started.read() {
        if let BattleEvent::Landed { unit, slot, .. } = **event
            && let Delivery::Cone(_) = view.ability_in_slot(unit, slot).delivery
            && let Some(attack) = view.find_delayed_attack(unit, slot)
        {
            let origin = get_tile_center(&view.map()[attack.from]) + Vec3::Y * BREATH_ORIGIN_HEIGHT;
            for &tile in &attack.tiles {
                let offset = get_tile_center(&view.map()[tile]) - origin;
                particles.spawn_burst(FIRE, 5, origin, offset / FIRE.lifetime_seconds);
            }
        }
    }
}

fn advance_particles(time: Res<Time>, mut particles: ResMut<Particles>) {
    particles.0.retain(|particle| particle.age_seconds < particle.params.lifetime_seconds);
    for particle in &mut particles.0 {
        particle.velocity.y -= particle.params.gravity * time.delta_secs();
        particle.position += particle.velocity * time.delta_secs();
        particle.age_seconds += time.delta_secs();
    }
}

fn rebuild_particle_mesh(
    particles: Res<Particles>,
    previous_meshes: Query<Entity, With<ParticleMesh>>,
    mut spawner: MeshSpawner,
    mut commands: Commands,
) {
    for entity in &previous_meshes {
        commands.entity(entity).despawn();
    }
    let mut mesh = MeshData::default();
    for &Particle { params, position, velocity, age_seconds } in &particles.0 {
        let size = params.size * (1.0 - (age_seconds / params.lifetime_seconds).powi(3)).max(0.01);
        let rotation = Quat::from_scaled_axis(velocity.zxy() + age_seconds * 5.0);
        let transform = Affine3A::from_rotation_translation(rotation, position);
        add_cuboid(&mut mesh, transform, Vec3::splat(size), params.color);
    }
    mesh.update_vertices_from(0, |vertex| vertex.surface = SurfaceKind::UnitModel);
    if let Some(bundle) = spawner.create_bundle(&mesh, MeshLayer::Dynamic) {
        commands.spawn((ParticleMesh, NotShadowCaster, bundle));
    }
}
