//! Sets the direction and color of the light from the time of day. At night, the sun's parameters
//! describe the moon.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        hex_mesh::{BakedSunDirection, BoardMaterial},
        map_generation::Board,
        match_session::DisplayedView,
        screens::{GameSystems, ScopedResourceExt},
        settings::ActiveGraphicsPreset,
    },
    launch::GraphicsPreset,
    simulation::content::{Rules, TimeOfDay},
};

pub(super) fn plugin(app: &mut App) {
    app.init_board_resource::<SunTimeOverride>();
    app.add_systems(Update, update_sunlight.in_set(GameSystems::Camera));
}

const NOON_COLORS: LightColors =
    LightColors { sun: vec3(0.50, 0.43, 0.29), ambient: vec3(0.60, 0.66, 0.78) };
const LOW_SUN_COLORS: LightColors =
    LightColors { sun: vec3(0.66, 0.38, 0.14), ambient: vec3(0.54, 0.54, 0.70) };
const TWILIGHT_COLORS: LightColors =
    LightColors { sun: vec3(0.20, 0.14, 0.14), ambient: vec3(0.56, 0.52, 0.72) };
const NIGHT_COLORS: LightColors =
    LightColors { sun: vec3(0.18, 0.24, 0.30), ambient: vec3(0.42, 0.52, 0.74) };

/// The duration of the transition between `LOW_SUN_COLORS` and `NOON_COLORS`.
const LOW_SUN_MINUTES: f32 = 110.0;
/// `NIGHT_COLORS` apply until this long before first light, and from this long after nightfall.
const NIGHT_MARGIN_MINUTES: f32 = 30.0;
const MINUTES_PER_DAY: f32 = 1440.0;
/// The angle that the sun must move by before shadows are baked again, which rebuilds the chunks.
const REBAKE_THRESHOLD_RADIANS: f32 = 0.25;

/// Replaces the map's start time on a board without a match. An expedition sets it.
#[derive(Resource, Default, PartialEq)]
pub struct SunTimeOverride(pub Option<TimeOfDay>);

/// In sRGB.
#[derive(Clone, Copy)]
struct LightColors {
    sun: Vec3,
    ambient: Vec3,
}

impl LightColors {
    fn lerp(self, other: Self, fraction: f32) -> Self {
        Self {
            sun: self.sun.lerp(other.sun, fraction),
            ambient: self.ambient.lerp(other.ambient, fraction),
        }
    }
}

/// The sources of the displayed time of day, in order of precedence.
#[derive(SystemParam)]
struct SunClock<'w> {
    view: Option<Res<'w, DisplayedView>>,
    time_override: Res<'w, SunTimeOverride>,
    board: Res<'w, Board>,
}

impl SunClock<'_> {
    fn get_time_of_day(&self) -> TimeOfDay {
        let battle_time = self.view.as_ref().map(|view| view.time_of_day());
        battle_time.or(self.time_override.0).unwrap_or(self.board.scenario.start_time)
    }
}

fn update_sunlight(
    clock: SunClock,
    board: Res<Board>,
    preset: Res<ActiveGraphicsPreset>,
    mut baked_direction: ResMut<BakedSunDirection>,
    mut materials: ResMut<Assets<BoardMaterial>>,
    mut lights: Query<&mut Transform, With<DirectionalLight>>,
    mut previous_time: Local<Option<TimeOfDay>>,
) {
    let time = clock.get_time_of_day();
    let has_time_changed = previous_time.replace(time) != Some(time);
    if !has_time_changed && !board.is_changed() && !preset.is_changed() {
        return;
    }

    let rules = &board.scenario.map.content().rules;
    let sun_direction = compute_sun_direction(rules, time);
    let colors = compute_light_colors(rules, time);
    for (_, material) in materials.iter_mut() {
        material.sun_direction = sun_direction;
        material.sun_color = colors.sun;
        material.ambient_color = colors.ambient;
    }
    for mut transform in &mut lights {
        transform.look_to(-sun_direction, Vec3::Y);
    }

    let direction_to_bake = baked_direction
        .filter(|baked| baked.angle_between(sun_direction) < REBAKE_THRESHOLD_RADIANS)
        .unwrap_or(sun_direction);
    let bakes_shadows = preset.0 == GraphicsPreset::Low;
    baked_direction.set_if_neq(BakedSunDirection(bakes_shadows.then_some(direction_to_bake)));
}

/// Returns the unit vector toward the sun. It moves from east through south to west once per day
/// and once per night, and has a minimum elevation so that shadows never cover the whole board.
fn compute_sun_direction(rules: &Rules, time: TimeOfDay) -> Vec3 {
    let now = to_minutes(time);
    let first_light = to_minutes(rules.sight.first_light);
    let nightfall = to_minutes(rules.sight.nightfall);
    let day_duration = nightfall - first_light;
    let is_day = (first_light..nightfall).contains(&now);
    let arc_start = if is_day { first_light } else { nightfall };
    let arc_duration = if is_day { day_duration } else { MINUTES_PER_DAY - day_duration };

    let elapsed = (now - arc_start).rem_euclid(MINUTES_PER_DAY);
    // From -1 in the east to 1 in the west.
    let arc_position = elapsed / arc_duration.max(1.0) * 2.0 - 1.0;
    let azimuth = arc_position.signum() * arc_position.abs().sqrt() * 1.6;
    let (west, south) = azimuth.sin_cos();
    vec3(-west, 1.25 - 0.6 * arc_position * arc_position, south).normalize()
}

/// Interpolates linearly between keyframes.
fn compute_light_colors(rules: &Rules, time: TimeOfDay) -> LightColors {
    let first_light = to_minutes(rules.sight.first_light);
    let sunrise = to_minutes(rules.sight.sunrise);
    let sunset = to_minutes(rules.sight.sunset);
    let nightfall = to_minutes(rules.sight.nightfall);
    let keyframes = [
        (first_light - NIGHT_MARGIN_MINUTES, NIGHT_COLORS),
        (first_light.midpoint(sunrise), TWILIGHT_COLORS),
        (sunrise, LOW_SUN_COLORS),
        (sunrise + LOW_SUN_MINUTES, NOON_COLORS),
        (sunset - LOW_SUN_MINUTES, NOON_COLORS),
        (sunset, LOW_SUN_COLORS),
        (sunset.midpoint(nightfall), TWILIGHT_COLORS),
        (nightfall + NIGHT_MARGIN_MINUTES, NIGHT_COLORS),
    ];
    let now = to_minutes(time);
    for &[(start, start_colors), (end, end_colors)] in keyframes.array_windows() {
        if (start..end).contains(&now) {
            return start_colors.lerp(end_colors, (now - start) / (end - start));
        }
    }
    NIGHT_COLORS
}

fn to_minutes(time: TimeOfDay) -> f32 {
    time.minutes_since_midnight().into()
}
