//! The player's settings, which are stored in `settings.ron` and applied to the window.

mod file;
pub mod palette;

use bevy::{
    prelude::*,
    window::{MonitorSelection, PresentMode, WindowMode},
};
use serde::{Deserialize, Serialize};

use crate::{file_io::FormatVersion, game::bindings::InputBindings, launch::GraphicsPreset};
use palette::ColorPalette;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(file::plugin)
        .insert_resource(ActiveGraphicsPreset(GraphicsPreset::Low))
        .add_systems(Update, apply_window_settings.run_if(resource_changed::<Settings>));
}

/// A field that the file omits has its default value.
#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: FormatVersion<1>,
    pub full_screen: bool,
    pub vsync: bool,
    /// `None` selects `Low` on a software renderer, and otherwise `High`.
    pub graphics: Option<GraphicsPreset>,
    pub interface_scale: ClampedPercent<70, 150>,
    pub palette: ColorPalette,
    pub reduced_motion: bool,
    pub animation_speed: ClampedPercent<50, 400>,
    pub music: VolumePercent,
    pub effects: VolumePercent,
    pub ambience: VolumePercent,
    pub lessons_won: usize,
    pub bindings: InputBindings,
}

pub type VolumePercent = ClampedPercent<0, 100>;

/// A percentage that is clamped to `MIN..=MAX` when it is read.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u16", into = "u16")]
pub struct ClampedPercent<const MIN: u16, const MAX: u16>(pub u16);

impl<const MIN: u16, const MAX: u16> ClampedPercent<MIN, MAX> {
    pub fn to_factor(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl<const MIN: u16, const MAX: u16> From<u16> for ClampedPercent<MIN, MAX> {
    fn from(percent: u16) -> Self {
        Self(percent.clamp(MIN, MAX))
    }
}

impl<const MIN: u16, const MAX: u16> From<ClampedPercent<MIN, MAX>> for u16 {
    fn from(ClampedPercent(percent): ClampedPercent<MIN, MAX>) -> Self {
        percent
    }
}

impl Settings {
    /// Takes the value of `new` for each field in which that differs from `old`.
    fn with_changes(self, old: &Self, new: &Self) -> Self {
        macro_rules! merge_fields {
            ($($field:ident),*) => {
                Self { $($field: if old.$field == new.$field { self.$field } else { Clone::clone(&new.$field) }),* }
            };
        }
        merge_fields!(
            version,
            full_screen,
            vsync,
            graphics,
            interface_scale,
            palette,
            reduced_motion,
            animation_speed,
            music,
            effects,
            ambience,
            lessons_won,
            bindings
        )
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: FormatVersion::CURRENT,
            full_screen: false,
            vsync: true,
            graphics: None,
            interface_scale: ClampedPercent(100),
            palette: default(),
            reduced_motion: false,
            animation_speed: ClampedPercent(100),
            music: ClampedPercent(50),
            effects: ClampedPercent(80),
            ambience: ClampedPercent(50),
            lessons_won: 0,
            bindings: default(),
        }
    }
}

/// A run condition.
pub fn is_motion_enabled(settings: Res<Settings>) -> bool {
    !settings.reduced_motion
}

/// A run condition.
pub fn has_palette_changed(settings: Res<Settings>, mut previous: Local<ColorPalette>) -> bool {
    std::mem::replace(&mut *previous, settings.palette) != settings.palette
}

fn apply_window_settings(settings: Res<Settings>, mut window: Single<&mut Window>) {
    let full_screen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    window.mode = if settings.full_screen { full_screen } else { WindowMode::Windowed };
    window.present_mode =
        if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
}

/// The preset in use: that of the command line, or else of the settings, or else the automatic one.
#[derive(Resource, Deref, PartialEq)]
pub struct ActiveGraphicsPreset(pub GraphicsPreset);
