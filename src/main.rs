//! The `highground` binary.

use std::process::ExitCode;

use highground::cli;
#[cfg(feature = "game")]
use highground::game::run_game;

fn main() -> ExitCode {
    cli::run_cli(run_game)
}

#[cfg(not(feature = "game"))]
fn run_game(_: highground::launch::LaunchOptions) -> ExitCode {
    highground::console::report_error(
        "this build has no window; build it with the default `game` feature to play",
    )
}
