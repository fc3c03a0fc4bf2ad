//! The arguments of `highground arena`.

use std::path::PathBuf;

use clap::{Args, builder::BoolishValueParser, error::ErrorKind, value_parser};

use crate::{
    cli::values::{create_enum_parser, find_variant},
    file_io::quote_excerpt,
    simulation::{
        ai::AiLevel,
        content::{MAX_SQUAD_SIZE, ObjectiveKind, TimeOfDay},
        expedition::Difficulty,
        skirmish::{ArenaConditions, StartMode},
    },
};

/// The ids of the arguments that apply to single battles only.
const BATTLE_ARGUMENT_IDS: [&str; 11] = [
    "map",
    "battles",
    "ai",
    "objective",
    "hour",
    "fog",
    "units",
    "starts",
    "mixed",
    "verify",
    "timing",
];

#[derive(Args)]
pub struct ArenaArgs {
    /// A map file or the name of a built-in map [default: generated battlefields]
    pub map: Option<PathBuf>,
    /// [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub battles: u32,
    /// Two to four of random, camper, easy, normal and hard
    #[arg(long, value_name = "A,B", default_value = "normal,normal")]
    #[arg(value_parser = parse_ai_levels)]
    pub ai: AiLevelList,
    /// Write one replay per battle, or one save per expedition, into this directory
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// Embed in the replays the content files that `map check` lists as outside the map's directory
    #[arg(long, requires = "record")]
    pub embed_outside_files: bool,
    /// [default: the map's]
    #[arg(long, ignore_case = true, value_parser = create_enum_parser::<ObjectiveKind>())]
    pub objective: Option<ObjectiveKind>,
    /// When the battles begin [default: the map's hour]
    #[arg(long, value_name = "HH:MM")]
    pub hour: Option<TimeOfDay>,
    /// Whether to hide units out of sight [default: at night and indoors]
    #[arg(long, value_name = "on|off", hide_possible_values = true)]
    #[arg(value_parser = BoolishValueParser::new())]
    pub fog: Option<bool>,
    /// The size of every squad [default: as many units as its points buy]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u8).range(1..=MAX_SQUAD_SIZE as i64))]
    pub units: Option<u8>,
    /// Where the sides deploy
    #[arg(long, default_value_t)]
    #[arg(ignore_case = true, value_parser = create_enum_parser::<StartMode>())]
    pub starts: StartMode,
    /// Randomize the objective, the hour and the fog
    #[arg(long)]
    pub mixed: bool,
    /// Play this many whole expeditions with a simple autopilot, instead of single battles
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    #[arg(conflicts_with_all = BATTLE_ARGUMENT_IDS)]
    pub expeditions: Option<u32>,
    /// The difficulty of the expeditions [default: normal]
    #[arg(long, requires = "expeditions")]
    #[arg(ignore_case = true, value_parser = create_enum_parser::<Difficulty>())]
    pub difficulty: Option<Difficulty>,
    /// Serialize each battle, read it back, and execute its commands again
    #[arg(long)]
    pub verify: bool,
    /// Also report the players' decision times
    #[arg(long)]
    pub timing: bool,
}

impl ArenaArgs {
    /// Returns a usage error if `--objective` allows fewer sides than `--ai` has players.
    pub fn find_conflict(&self) -> Option<clap::Error> {
        let player_count = self.ai.0.len();
        let objective = self.objective.filter(|objective| objective.max_sides() < player_count)?;
        let name: &str = objective.into();
        let side_count = objective.max_sides();
        let message = format!(
            "--objective {name} has {side_count} sides, but --ai names {player_count} players; \
             use hold or rout\n"
        );
        Some(clap::Error::raw(ErrorKind::ArgumentConflict, message))
    }

    pub fn to_conditions(&self) -> ArenaConditions {
        ArenaConditions {
            objective_kind: self.objective,
            start_time: self.hour,
            fog: self.fog,
            squad_size: self.units.map(usize::from),
            is_randomized: self.mixed,
            starts: self.starts,
        }
    }
}

/// A newtype, because clap would treat a `Vec` field as a repeated option.
#[derive(Clone)]
pub struct AiLevelList(pub Vec<AiLevel>);

fn parse_ai_levels(text: &str) -> Result<AiLevelList, String> {
    let parse_level = |name: &str| {
        find_variant(name.trim()).ok_or_else(|| {
            format!("{} is not random, camper, easy, normal or hard", quote_excerpt(name))
        })
    };
    let levels = text.split(',').map(parse_level).collect::<Result<Vec<_>, _>>()?;
    if !(2..=4).contains(&levels.len()) {
        return Err("name two to four players, as in hard,easy".into());
    }
    Ok(AiLevelList(levels))
}
