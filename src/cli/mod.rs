//! The command line: parses the arguments, and runs the subcommands that need no window.

mod arena;
mod args;
mod generator_args;
mod launch_args;
mod map;
mod replay;
mod report;
mod tiles;
mod values;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser};

use crate::{
    console::{OutputError, ReportPrinter, replace_terminal_controls, report_error},
    file_io::{AssetStore, FileError, UserDirectories},
    import::MapLoadError,
    launch::{LaunchOptions, LaunchTarget},
    simulation::{expedition::ExpeditionError, skirmish::ArenaError, worldgen::random_seed},
};
use args::{CliArgs, CliCommand};

const USAGE_ERROR_STATUS: u8 = 2;

#[derive(Debug, thiserror::Error)]
enum CliError {
    #[error(transparent)]
    Load(#[from] MapLoadError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Arena(#[from] ArenaError),
    #[error(transparent)]
    Expedition(#[from] ExpeditionError),
    #[error(transparent)]
    Output(#[from] OutputError),
}

/// Runs the process's arguments. Calls `run_game` for the subcommands that open a window.
pub fn run_cli(run_game: impl FnOnce(LaunchOptions) -> ExitCode) -> ExitCode {
    let CliArgs { command, json } = match CliArgs::try_parse() {
        Ok(args) => args,
        // A usage error quotes the argument, which can be a file name with control characters.
        Err(error) if error.use_stderr() => {
            _ = write!(io::stderr(), "{}", replace_terminal_controls(error.render()));
            return ExitCode::from(USAGE_ERROR_STATUS);
        }
        Err(help_or_version) => help_or_version.exit(),
    };
    let Some(command) = command else { return run_game(LaunchOptions::default()) };

    let printer = ReportPrinter { json };
    match command {
        CliCommand::Play(args) => run_game(args.into_launch_options(json)),
        CliCommand::Edit(args) => run_game(args.into_launch_options()),
        CliCommand::Tutorial { lesson } => run_game(LaunchTarget::Tutorial(lesson).into()),
        CliCommand::Expedition { file: Some(path), .. } => {
            run_game(LaunchTarget::Expedition(path).into())
        }
        CliCommand::Expedition { file: None, seed } => {
            run_game(LaunchTarget::PartySelection(seed.unwrap_or_else(random_seed)).into())
        }
        CliCommand::Replay { file, verify: false } => run_game(LaunchTarget::Replay(file).into()),
        CliCommand::Replay { file, verify: true } => {
            report_result(replay::verify_replay(&file, printer))
        }
        CliCommand::Arena(args) => report_result(arena::run_arena(&args, printer)),
        CliCommand::Map(subcommand) => report_result(map::run_map_subcommand(subcommand, printer)),
        CliCommand::Completions { shell } => report_result(print_completions(shell)),
    }
}

/// Prints the error in `result`, if any, and returns the exit code.
fn report_result(result: Result<(), CliError>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(CliError::Output(error)) if error.is_broken_pipe() => ExitCode::SUCCESS,
        Err(error) => report_error(error),
    }
}

fn open_asset_store() -> AssetStore {
    UserDirectories::from_environment().create_asset_store()
}

fn print_completions(shell: clap_complete::Shell) -> Result<(), CliError> {
    // `generate` panics on a write error, such as a closed pipe, so it writes to a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CliArgs::command(), "highground", &mut script);
    Ok(io::stdout().write_all(&script).map_err(OutputError::from)?)
}
