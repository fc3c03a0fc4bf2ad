//! The subcommands and their arguments. Doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::{
    Args, Parser, Subcommand,
    builder::{PathBufValueParser, TypedValueParser},
    value_parser,
};

use super::{
    arena::ArenaArgs,
    generator_args::{BattlefieldArgs, WorldArgs},
    launch_args::{EditArgs, MapViewArgs, PlayArgs},
};
use crate::simulation::{
    map::{MapSize, TileCoord},
    tutorial::LessonId,
};

const USAGE_EXAMPLES: &str = "Examples:
  highground play gatehouse
  highground map generate --seed 7 -o field.ron
  highground map path field.ron 5,9 18,9 --json
  highground map world --layout islands -o world.ron
  highground map picture world.ron --view rainfall -o rain.png
  highground arena --ai hard,normal --battles 20";

const COMPLETIONS_EXAMPLES: &str = "Examples:
  source <(highground completions bash)
  highground completions fish > ~/.config/fish/completions/highground.fish";

#[derive(Parser)]
#[command(version, about, after_help = USAGE_EXAMPLES)]
pub(super) struct CliArgs {
    /// Without a command, the title screen opens
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    /// Print JSON instead of text
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub(super) enum CliCommand {
    /// Fight a battle against the AI, or view a world
    Play(PlayArgs),
    /// Edit a map, and test-play it
    Edit(EditArgs),
    /// Learn the game in three short battles
    Tutorial {
        #[arg(default_value = "1", value_name = "LESSON", value_parser = parse_lesson)]
        lesson: LessonId,
    },
    /// Lead a company across a world, to the dragon
    Expedition {
        /// A saved expedition to resume
        file: Option<PathBuf>,
        /// The seed of the world, the names and the first sites [default: random]
        #[arg(long, value_name = "N", conflicts_with = "file")]
        seed: Option<u64>,
    },
    /// List, generate and inspect maps
    #[command(subcommand)]
    Map(MapSubcommand),
    /// Play AI against AI, and report the results
    Arena(ArenaArgs),
    /// Watch a recorded battle
    Replay {
        /// A replay or a save
        file: PathBuf,
        /// Only check that it ends in its recorded state, without a window
        #[arg(long)]
        verify: bool,
    },
    /// Print a shell completion script
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub(super) enum MapSubcommand {
    /// List the built-in maps
    List,
    /// Generate a battlefield
    Generate {
        #[arg(short, long, value_name = "FILE.ron", value_parser = require_extension("ron"))]
        output: PathBuf,
        #[arg(long, value_name = "COLSxROWS", default_value_t = MapSize::DEFAULT_BATTLEFIELD)]
        size: MapSize,
        #[command(flatten)]
        battlefield: BattlefieldArgs,
    },
    /// Generate a world
    World {
        #[arg(short, long, value_name = "FILE.ron", value_parser = require_extension("ron"))]
        output: PathBuf,
        #[command(flatten)]
        world: WorldArgs,
    },
    /// Summarize a map, and list its warnings
    Check {
        /// A map file or the name of a built-in map
        map: PathBuf,
    },
    /// Convert a map of any format to a Highground map
    Convert {
        /// A map file or the name of a built-in map
        map: PathBuf,
        #[arg(short, long, value_name = "FILE.ron", value_parser = require_extension("ron"))]
        output: PathBuf,
    },
    /// Render a top-down image of a map
    Picture {
        /// A map file or the name of a built-in map
        map: PathBuf,
        #[arg(short, long, value_name = "FILE.png", value_parser = require_extension("png"))]
        output: PathBuf,
        #[command(flatten)]
        map_view: MapViewArgs,
    },
    /// Print every tile and the moves out of it
    Tiles(MapQueryArgs),
    /// Find the cheapest path between two tiles
    Path {
        #[command(flatten)]
        query: MapQueryArgs,
        /// COL,ROW or COL,ROW,FLOOR, counted from 0
        from: TileCoord,
        to: TileCoord,
    },
    /// List the tiles with a line of sight, at eye height, to a unit on one tile
    Sight {
        #[command(flatten)]
        query: MapQueryArgs,
        /// COL,ROW or COL,ROW,FLOOR, counted from 0
        from: TileCoord,
        /// In hexes
        #[arg(long, value_name = "N", default_value_t = 12)]
        #[arg(value_parser = value_parser!(u32).range(..=128))]
        range: u32,
    },
}

/// A map, and the unit type to query it for.
#[derive(Args)]
pub(super) struct MapQueryArgs {
    /// A map file or the name of a built-in map
    pub map: PathBuf,
    /// The unit type whose movement and height apply [default: soldier]
    #[arg(long, value_name = "KIND")]
    pub unit: Option<String>,
}

/// A file's format is detected from its extension, so an output with another could not be read.
fn require_extension(expected: &'static str) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| match path.extension() {
        Some(actual) if actual.eq_ignore_ascii_case(expected) => Ok(path),
        _ => Err(format!("the name must end in .{expected}")),
    })
}

fn parse_lesson(text: &str) -> Result<LessonId, String> {
    let lesson = text.parse().ok().and_then(LessonId::from_number);
    lesson.ok_or_else(|| format!("expected a lesson from 1 to {}", LessonId::COUNT))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn argument_definitions_are_consistent() {
        super::CliArgs::command().debug_assert();
    }
}
