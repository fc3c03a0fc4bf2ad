//! `highground arena`: plays AI battles or whole expeditions in parallel, and reports the results.

mod args;
mod expeditions;
mod report;
mod stats;

use std::{
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

pub(super) use args::ArenaArgs;

use super::{CliError, open_asset_store};
use crate::{
    console::ReportPrinter,
    file_io::{self, AssetStore, FileError},
    import::{ImportProgress, MapOrigin, SceneryLink},
    save::{BATTLE_EXTENSION, BattleSave, is_save_path},
    simulation::{content::Content, skirmish::Arena, worldgen::random_seed},
};
use report::{ArenaBattleRow, ArenaReport};

pub(super) fn run_arena(args: &ArenaArgs, printer: ReportPrinter) -> Result<(), CliError> {
    if let Some(conflict) = args.find_conflict() {
        conflict.exit();
    }
    let content = Arc::new(Content::load_built_in()?);
    if let Some(directory) = &args.record {
        file_io::create_directory(directory)?;
        file_io::remove_stale_temporaries(directory, |name| is_save_path(Path::new(name)));
    }
    match args.expeditions {
        Some(count) => {
            printer.print_report(&expeditions::run_expeditions(&content, count, args)?)?
        }
        None => printer.print_report(&run_battles(content, args)?)?,
    }
    Ok(())
}

fn run_battles(content: Arc<Content>, args: &ArenaArgs) -> Result<ArenaReport, CliError> {
    let asset_store = open_asset_store();
    let load_map = |name| {
        let progress = ImportProgress::default();
        MapOrigin::from_name(name).load_with_progress(&content, &asset_store, &progress)
    };
    let loaded_map = args.map.as_deref().map(load_map).transpose()?;
    if let Some(loaded) = &loaded_map
        && args.record.is_some()
    {
        print_external_file_notes(loaded.scenario.map.content(), args.embed_outside_files);
    }
    let scenery = loaded_map.as_ref().and_then(|loaded| loaded.links.scenery.clone());

    let arena = Arena {
        content,
        map: loaded_map.map(|loaded| loaded.scenario),
        seed: args.seed.unwrap_or_else(random_seed),
        levels: args.ai.0.clone(),
        conditions: args.to_conditions(),
    };
    if let Some(map_name) = &args.map
        && let Err(error) = arena.check_player_count()
    {
        let cause = format!("{error}; name two in --ai, or add --objective hold");
        return Err(FileError::new(map_name.display(), cause).into());
    }
    let rows = run_in_parallel(args.battles, "battles", |index| {
        run_battle(&arena, index, args, scenery.as_ref(), &asset_store)
    })?;
    Ok(ArenaReport::new(&arena, rows, args.timing))
}

/// Prints to standard error whether each file outside the map's directory gets into the replays.
fn print_external_file_notes(content: &Content, is_embedded: bool) {
    let effect = if is_embedded {
        "is embedded in the replays"
    } else {
        "is not embedded in the replays; --embed-outside-files adds it"
    };
    for asset in content.sources().external_assets() {
        let name = file_io::to_printable(&asset.reference.name);
        _ = writeln!(io::stderr(), "note: {name} is outside the map's directory, and {effect}");
    }
}

/// Calls `run_item` for each index below `count`, with a progress bar that counts in `item_label`.
fn run_in_parallel<T: Send>(
    count: u32,
    item_label: &str,
    run_item: impl Fn(usize) -> Result<T, CliError> + Sync,
) -> Result<Vec<T>, CliError> {
    let template = format!("{{wide_bar}} {{pos}}/{{len}} {item_label}, {{eta}} left");
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let progress_bar = ProgressBar::new(count.into()).with_style(style);
    let results = (0..count as usize)
        .into_par_iter()
        .with_max_len(1)
        .map(|index| run_item(index).inspect(|_| progress_bar.inc(1)))
        .collect();
    progress_bar.finish_and_clear();
    results
}

/// Plays the battle with `index`, and applies `--record` and `--verify` to it.
fn run_battle(
    arena: &Arena,
    index: usize,
    args: &ArenaArgs,
    scenery: Option<&SceneryLink>,
    asset_store: &AssetStore,
) -> Result<ArenaBattleRow, CliError> {
    let battle = arena.run_battle(index)?;
    let row = ArenaBattleRow::from_battle(&battle);
    let name = format!("{}-{}", battle.seed, index % arena.levels.len());
    let file_name = format!("{name}.{BATTLE_EXTENSION}");
    let mut save = BattleSave {
        is_generated: arena.map.is_none(),
        scenery: scenery.cloned(),
        embeds_external_files: args.embed_outside_files,
        ..BattleSave::new(&name, battle.finished_match)
    };
    if let Some(directory) = &args.record {
        save.save(&directory.join(&file_name), asset_store)?;
    }
    if args.verify {
        let mut bytes = Vec::new();
        save.embeds_external_files = true;
        save.write(&mut bytes).map_err(|error| FileError::new(&file_name, error))?;
        let restored = BattleSave::read(Path::new(&file_name), &bytes, asset_store)?;
        if !restored.current_match.battle.is_reproducible() {
            let cause = "executing its commands again gives different events";
            return Err(FileError::new(file_name, cause).into());
        }
    }
    Ok(row)
}
