//! The options that the window is started with. `cli` produces them, and `game` reads them.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::{
    import::MapOrigin,
    render_data::MapViewOptions,
    simulation::{
        ai::AiLevel,
        content::{ObjectiveKind, TimeOfDay},
        skirmish::StartMode,
        tutorial::LessonId,
    },
};

/// Everything that the command line tells the window.
#[derive(Clone, Debug, Default)]
pub struct LaunchOptions {
    pub target: LaunchTarget,
    pub battle: BattleOptions,
    pub display: DisplayOptions,
    pub capture: Option<DiagnosticRequest>,
}

impl From<LaunchTarget> for LaunchOptions {
    fn from(target: LaunchTarget) -> Self {
        Self { target, ..Self::default() }
    }
}

/// The first screen, and what it loads.
#[derive(Clone, Debug, Default)]
pub enum LaunchTarget {
    #[default]
    Title,
    /// A battle, or the world viewer if the map is a world.
    Play(MapOrigin),
    /// The editor. `None` is a blank map.
    Edit(Option<MapOrigin>),
    Tutorial(LessonId),
    /// The path of an expedition save.
    Expedition(PathBuf),
    /// The setup screen of a new expedition, with the seed of its world.
    PartySelection(u64),
    /// The path of a replay or a battle save.
    Replay(PathBuf),
}

/// Overrides for the setup of a skirmish.
#[derive(Clone, Copy, Debug)]
pub struct BattleOptions {
    pub ai_level: AiLevel,
    /// `None` keeps the map's objective.
    pub objective_kind: Option<ObjectiveKind>,
    /// `None` keeps the map's start time.
    pub start_time: Option<TimeOfDay>,
    pub start_mode: StartMode,
}

impl Default for BattleOptions {
    fn default() -> Self {
        Self {
            ai_level: AiLevel::Normal,
            objective_kind: None,
            start_time: None,
            start_mode: StartMode::default(),
        }
    }
}

/// The initial state of the renderer and the overlays.
#[derive(Clone, Copy, Debug, Default)]
pub struct DisplayOptions {
    pub map_view: MapViewOptions,
    /// Draws the ground as slopes instead of steps.
    pub is_relief_smooth: bool,
    pub shows_debug_overlay: bool,
    /// `None` uses the preset in the settings.
    pub graphics_preset: Option<GraphicsPreset>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "kebab-case")]
pub enum GraphicsPreset {
    /// Disables shadows and anti-aliasing.
    Low,
    High,
}

/// An output to produce once the map is drawn, after which the game exits.
#[derive(Clone, Debug, PartialEq)]
pub enum DiagnosticRequest {
    /// Saves the first complete frame as a PNG file at this path.
    Screenshot(PathBuf),
    /// Orbits the camera for `duration_seconds`, then prints the frame rate, as JSON if `json`.
    FrameRate { duration_seconds: f32, json: bool },
}
