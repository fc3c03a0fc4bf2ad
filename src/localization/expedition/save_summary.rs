//! The summary line of each entry in the list of saves.

use crate::{
    localization::{Localize, content::get_objective_short_name},
    save::{ExpeditionStatus, SaveSummary},
    simulation::expedition::ExpeditionEnding,
    tr,
};

impl Localize for SaveSummary {
    fn localize(&self) -> String {
        match self {
            Self::Battle { map_name, objective_kind, time_of_day } => tr!(
                "expedition-save-summary-battle",
                map = map_name.as_str(),
                objective = get_objective_short_name(*objective_kind),
                time = time_of_day.localize(),
            ),
            Self::Expedition { status, difficulty, world_name } => tr!(
                "expedition-save-summary",
                status = status.localize(),
                difficulty = difficulty.localize().to_lowercase(),
                world = world_name.as_str(),
            ),
            Self::Literal(text) => text.clone(),
        }
    }
}

impl Localize for ExpeditionStatus {
    fn localize(&self) -> String {
        match *self {
            Self::InProgress { day_number, battle_number } => {
                tr!("expedition-save-status-in-progress", day = day_number, battle = battle_number)
            }
            Self::Ended(ExpeditionEnding::Victory) => tr!("expedition-save-status-victory"),
            Self::Ended(ExpeditionEnding::LairDefeat) => tr!("expedition-save-status-lair-defeat"),
            Self::Ended(ExpeditionEnding::PartyDead) => tr!("expedition-save-status-party-dead"),
        }
    }
}
