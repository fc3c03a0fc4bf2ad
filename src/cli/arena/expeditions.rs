//! `highground arena --expeditions`

use std::{
    fmt::{self, Display},
    sync::Arc,
};

use serde::Serialize;

use super::{ArenaArgs, run_in_parallel};
use crate::{
    cli::{CliError, open_asset_store},
    import::MapLoadError,
    save::ExpeditionSave,
    simulation::{
        content::Content,
        expedition::{
            Autopilot, Difficulty, Expedition, ExpeditionConfig, ExpeditionEnding, PartyTemplate,
        },
        worldgen::{WorldParams, random_seed},
    },
};

/// Plays `count` expeditions with consecutive seeds.
pub(super) fn run_expeditions(
    content: &Arc<Content>,
    count: u32,
    args: &ArenaArgs,
) -> Result<ExpeditionArenaReport, CliError> {
    let first_seed = args.seed.unwrap_or_else(random_seed);
    let difficulty = args.difficulty.unwrap_or_default();
    let results = run_in_parallel(count, "expeditions", |index| {
        let seed = first_seed.wrapping_add(index as u64);
        let mut expedition = create_expedition(content, seed, difficulty)?;
        let result = ExpeditionResult::from_autopilot_run(&mut expedition);
        if let Some(directory) = &args.record {
            let path = directory.join(format!("{}.{}", result.seed, ExpeditionSave::EXTENSION));
            ExpeditionSave::save(&expedition, &path, &open_asset_store())?;
        }
        Ok(result)
    })?;

    let won = results.iter().filter(|result| result.won).count();
    let stuck = results.iter().filter(|result| result.stuck.is_some()).count();
    Ok(ExpeditionArenaReport {
        difficulty: difficulty.into(),
        won,
        lost: results.len() - won - stuck,
        stuck,
        expeditions: results,
    })
}

/// Uses the default world of `seed`. Consecutive seeds cycle through the party presets.
fn create_expedition(
    content: &Arc<Content>,
    seed: u64,
    difficulty: Difficulty,
) -> Result<Expedition, CliError> {
    let world = WorldParams::new(seed).generate_world(content).map_err(MapLoadError::from)?;
    let config = ExpeditionConfig::load_built_in(content)?;
    let preset = &config.party_presets[(seed % config.party_presets.len() as u64) as usize];
    let party = PartyTemplate::from_preset(preset, &config, seed);
    Ok(Expedition::new(&world, &party, difficulty, seed)?)
}

#[derive(Serialize)]
pub(super) struct ExpeditionArenaReport {
    difficulty: &'static str,
    won: usize,
    lost: usize,
    stuck: usize,
    expeditions: Vec<ExpeditionResult>,
}

impl Display for ExpeditionArenaReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { difficulty, won, lost, stuck, expeditions } = self;
        for result in expeditions {
            writeln!(f, "{result}")?;
        }
        writeln!(f, "On {difficulty}: {won} won, {lost} lost, {stuck} stuck")
    }
}

#[derive(Serialize)]
struct ExpeditionResult {
    seed: u64,
    company: String,
    won: bool,
    /// The error that stopped the autopilot before the expedition ended.
    stuck: Option<String>,
    battles: usize,
    victories: usize,
    dead: usize,
    days: u32,
    dragon_awake: bool,
}

impl ExpeditionResult {
    fn from_autopilot_run(expedition: &mut Expedition) -> Self {
        let ending = Autopilot::play_to_end(expedition);
        let progress = expedition.progress();
        Self {
            seed: progress.seed,
            company: progress.party_name.clone(),
            won: matches!(ending, Ok(ExpeditionEnding::Victory)),
            stuck: ending.err().map(|error| error.to_string()),
            battles: progress.battle_summaries.len(),
            victories: expedition.iter_won_sites().count(),
            dead: expedition.iter_soldiers().count() - expedition.iter_living_soldiers().count(),
            days: expedition.get_day_number(progress.now),
            dragon_awake: expedition.is_dragon_awake(),
        }
    }
}

impl Display for ExpeditionResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { seed, company, won, stuck, battles, victories, dead, days, .. } = self;
        write!(f, "Seed {seed}, {company}: ")?;
        match stuck {
            Some(error) => write!(f, "stuck ({error})")?,
            None if *won => write!(f, "won")?,
            None => write!(f, "lost")?,
        }
        write!(f, " on day {days}; won {victories} of {battles} battles; {dead} dead")
    }
}
