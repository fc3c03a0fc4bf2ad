//! Selects the graphics preset, and configures anti-aliasing and the shadow map for it.

use bevy::{
    light::{CascadeShadowConfig, CascadeShadowConfigBuilder, ShadowFilteringMethod},
    prelude::*,
    render::renderer::RenderAdapterInfo,
};

use crate::{
    game::{
        camera::CameraRig,
        runtime::ActiveLaunchOptions,
        screens::GameSystems,
        settings::{ActiveGraphicsPreset, Settings},
    },
    launch::GraphicsPreset,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            apply_graphics_preset.run_if(resource_changed::<Settings>).before(GameSystems::Input),
            fit_shadow_cascade.in_set(GameSystems::Presentation),
        ),
    );
}

/// The command line takes precedence over the settings, and those over the adapter's default.
fn apply_graphics_preset(
    options: Res<ActiveLaunchOptions>,
    settings: Res<Settings>,
    adapter: Option<Res<RenderAdapterInfo>>,
    camera: Single<Entity, With<Camera3d>>,
    lights: Query<Entity, With<DirectionalLight>>,
    mut active_preset: ResMut<ActiveGraphicsPreset>,
    mut commands: Commands,
) {
    let requested_preset = options.display.graphics_preset.or(settings.graphics);
    let preset = requested_preset.unwrap_or_else(|| select_default_preset(adapter.as_deref()));
    active_preset.set_if_neq(ActiveGraphicsPreset(preset));

    // `board.wesl` detects the high preset by its shadow filtering method.
    if preset == GraphicsPreset::Low {
        commands.entity(*camera).insert((Msaa::Off, ShadowFilteringMethod::Hardware2x2));
        for light in &lights {
            commands.entity(light).despawn();
        }
    } else if lights.is_empty() {
        commands.entity(*camera).insert((Msaa::Sample4, ShadowFilteringMethod::Gaussian));
        commands.spawn(DirectionalLight { shadow_maps_enabled: true, ..default() });
    }
}

fn select_default_preset(adapter: Option<&RenderAdapterInfo>) -> GraphicsPreset {
    // Bevy does not export the type of `device_type`, so its `Debug` output is compared.
    let is_software = adapter.is_none_or(|adapter| format!("{:?}", adapter.device_type) == "Cpu");
    if is_software { GraphicsPreset::Low } else { GraphicsPreset::High }
}

/// Fits a single cascade to the range of depths at which the camera sees the board.
fn fit_shadow_cascade(rig: Res<CameraRig>, mut config: Single<&mut CascadeShadowConfig>) {
    let camera_distance = rig.current.distance;
    **config = CascadeShadowConfigBuilder {
        num_cascades: 1,
        minimum_distance: camera_distance * 0.25,
        maximum_distance: camera_distance * 1.5 + 12.0,
        ..default()
    }
    .build();
}
