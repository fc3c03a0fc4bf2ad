//! `highground replay --verify`

use std::{
    fmt::{self, Display},
    path::Path,
};

use serde::Serialize;

use super::{CliError, open_asset_store};
use crate::{console::ReportPrinter, save::BattleSave, simulation::battle::StateDigest};

pub(super) fn verify_replay(path: &Path, printer: ReportPrinter) -> Result<(), CliError> {
    // Loading fails unless the events lead to the recorded digest.
    let battle = BattleSave::load(path, &open_asset_store())?.current_match.battle;
    let report = ReplayVerificationReport {
        digest: battle.compute_digest(),
        command_count: battle.last_step_index(),
        is_finished: battle.outcome().is_some(),
    };
    Ok(printer.print_report(&report)?)
}

#[derive(Serialize)]
struct ReplayVerificationReport {
    digest: StateDigest,
    #[serde(rename = "commands")]
    command_count: usize,
    #[serde(rename = "finished")]
    is_finished: bool,
}

impl Display for ReplayVerificationReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { digest, command_count, .. } = self;
        writeln!(f, "After {command_count} commands it is in state {digest}, as recorded.")
    }
}
