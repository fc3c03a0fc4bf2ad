//! The first line of a save, which can be parsed without the rest.

use std::{
    path::Path,
    time::{SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};

use super::{SaveVersion, json_lines::JsonLinesReader};
use crate::{
    file_io::{self, Base64Bytes, FileError},
    render_data::render_thumbnail,
    simulation::{
        battle::BattleState,
        content::{ObjectiveKind, TimeOfDay},
        expedition::{Difficulty, Expedition, ExpeditionEnding, PartyTemplate},
        map::Scenario,
    },
};

const THUMBNAIL_SIDE_PIXELS: u32 = 240;
const MAX_NAME_CHARS: usize = 60;

/// What the list of saves shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SaveHeader {
    /// Always the current version: an older header is migrated as it is read.
    pub(super) version: SaveVersion,
    /// Arbitrary text, which is never used in a path.
    pub name: String,
    /// Unix time in seconds.
    pub saved_at: Option<u64>,
    pub summary: SaveSummary,
    /// A PNG image.
    pub thumbnail: Option<Base64Bytes>,
    /// The living soldiers of an expedition. `None` for a battle.
    #[serde(rename = "company", default, skip_serializing_if = "Option::is_none")]
    pub party: Option<PartyTemplate>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SaveSummary {
    Battle {
        map_name: String,
        objective_kind: ObjectiveKind,
        time_of_day: TimeOfDay,
    },
    Expedition {
        status: ExpeditionStatus,
        difficulty: Difficulty,
        world_name: String,
    },
    /// The English text of a version 1 save.
    Literal(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExpeditionStatus {
    /// Both numbers start at 1.
    InProgress {
        day_number: u32,
        battle_number: usize,
    },
    Ended(ExpeditionEnding),
}

impl SaveHeader {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let bytes = file_io::read_file(path)?;
        let (_, header) = JsonLinesReader::new(path, &bytes)?;
        Ok(header)
    }

    pub(super) fn for_battle(name: &str, state: &BattleState) -> Self {
        let summary = SaveSummary::Battle {
            map_name: truncate_name(&state.scenario().name),
            objective_kind: state.objective().kind,
            time_of_day: state.time_of_day(),
        };
        Self::new(name, summary, None)
    }

    pub(super) fn for_expedition(expedition: &Expedition) -> Self {
        let progress = expedition.progress();
        let status = match expedition.find_ending() {
            Some(ending) => ExpeditionStatus::Ended(ending),
            None => ExpeditionStatus::InProgress {
                day_number: expedition.get_day_number(progress.now),
                battle_number: progress.battle_summaries.len() + 1,
            },
        };
        let summary = SaveSummary::Expedition {
            status,
            difficulty: progress.difficulty,
            world_name: truncate_name(&expedition.current_world_map().name),
        };
        Self::new(&progress.party_name, summary, Some(expedition.to_party_template()))
    }

    /// Sets `saved_at` to the current time, and renders `scenario` as the thumbnail.
    pub(super) fn set_timestamp_and_thumbnail(&mut self, scenario: &Scenario) {
        let png = file_io::encode_png(&render_thumbnail(scenario, THUMBNAIL_SIDE_PIXELS));
        self.thumbnail = png.ok().map(|png| Base64Bytes(png.into()));
        let unix_time = SystemTime::now().duration_since(UNIX_EPOCH);
        self.saved_at = unix_time.ok().map(|duration| duration.as_secs());
    }

    fn new(name: &str, summary: SaveSummary, party: Option<PartyTemplate>) -> Self {
        Self {
            version: SaveVersion::CURRENT,
            name: truncate_name(name.trim()),
            saved_at: None,
            summary,
            thumbnail: None,
            party,
        }
    }
}

fn truncate_name(name: &str) -> String {
    name.chars().take(MAX_NAME_CHARS).collect()
}
