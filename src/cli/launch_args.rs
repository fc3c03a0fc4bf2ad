//! The arguments of `play` and `edit`, and their conversion to [`LaunchOptions`].

use std::path::PathBuf;

use clap::Args;

use super::{generator_args::BattlefieldArgs, values::create_enum_parser};
use crate::{
    import::MapOrigin,
    launch::{
        BattleOptions, DiagnosticRequest, DisplayOptions, GraphicsPreset, LaunchOptions,
        LaunchTarget,
    },
    render_data::{MapView, MapViewOptions},
    simulation::{ai::AiLevel, content::ObjectiveKind, skirmish::StartMode},
};

#[derive(Args)]
pub(super) struct PlayArgs {
    /// A map file or the name of a built-in map [default: a generated battlefield]
    #[arg(conflicts_with_all = ["biome", "landform", "season", "structure"])]
    map: Option<PathBuf>,
    #[command(flatten)]
    battlefield: BattlefieldArgs,
    /// The level of the AI
    #[arg(long, value_name = "LEVEL", default_value_t = BattleOptions::default().ai_level)]
    #[arg(ignore_case = true, value_parser = create_enum_parser::<AiLevel>())]
    ai: AiLevel,
    /// [default: the map's]
    #[arg(long, ignore_case = true, value_parser = create_enum_parser::<ObjectiveKind>())]
    objective: Option<ObjectiveKind>,
    /// Where the sides deploy
    #[arg(long, default_value_t)]
    #[arg(ignore_case = true, value_parser = create_enum_parser::<StartMode>())]
    starts: StartMode,
    #[command(flatten)]
    map_view: MapViewArgs,
    /// Draw the ground as slopes instead of steps
    #[arg(long)]
    smooth: bool,
    /// Start with the debug overlay on
    #[arg(long)]
    debug: bool,
    /// [default: as in the settings]
    #[arg(long, value_parser = create_enum_parser::<GraphicsPreset>())]
    graphics: Option<GraphicsPreset>,
    /// Save the first complete frame and exit
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Orbit the camera for this long, print the frame rate and exit
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(conflicts_with = "screenshot")]
    benchmark: Option<f32>,
}

impl PlayArgs {
    /// `json` is the global `--json` flag.
    pub fn into_launch_options(self, json: bool) -> LaunchOptions {
        let origin = match &self.map {
            Some(name) => MapOrigin::from_name(name),
            None => MapOrigin::Generated(self.battlefield.to_params()),
        };
        let frame_rate_request = self
            .benchmark
            .map(|duration_seconds| DiagnosticRequest::FrameRate { duration_seconds, json });
        LaunchOptions {
            target: LaunchTarget::Play(origin),
            battle: BattleOptions {
                ai_level: self.ai,
                objective_kind: self.objective,
                start_time: self.battlefield.hour,
                start_mode: self.starts,
            },
            display: DisplayOptions {
                map_view: self.map_view.to_options(),
                is_relief_smooth: self.smooth,
                shows_debug_overlay: self.debug,
                graphics_preset: self.graphics,
            },
            capture: self.screenshot.map(DiagnosticRequest::Screenshot).or(frame_rate_request),
        }
    }
}

#[derive(Args)]
pub(super) struct EditArgs {
    /// A map file or the name of a built-in map [default: a blank map]
    map: Option<PathBuf>,
    /// Save the first complete frame and exit
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
}

impl EditArgs {
    pub fn into_launch_options(self) -> LaunchOptions {
        LaunchOptions {
            target: LaunchTarget::Edit(self.map.as_deref().map(MapOrigin::from_name)),
            capture: self.screenshot.map(DiagnosticRequest::Screenshot),
            ..LaunchOptions::default()
        }
    }
}

/// Selects how `play` and `map picture` color a map.
#[derive(Args)]
pub(super) struct MapViewArgs {
    #[arg(long, value_name = "NAME", default_value_t)]
    #[arg(ignore_case = true, value_parser = create_enum_parser::<MapView>())]
    view: MapView,
    /// Show that view and the next three on the four quadrants of the map
    #[arg(long)]
    split: bool,
    /// Blend colours across the corners of hexes
    #[arg(long)]
    blend: bool,
}

impl MapViewArgs {
    pub fn to_options(&self) -> MapViewOptions {
        MapViewOptions { view: self.view, split: self.split, blend: self.blend }
    }
}

fn parse_seconds(text: &str) -> Result<f32, &'static str> {
    let seconds = text.parse::<f32>().ok().filter(|seconds| *seconds > 0.0 && seconds.is_finite());
    seconds.ok_or("expected a number above 0")
}
