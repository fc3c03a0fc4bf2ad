//! The stored types of format version 1, and their migration to the current version.
//!
//! The scenario, world and progress lines of version 1 are valid in version 2, so they have no
//! types here. Their English text deserializes as `ConfigText::Literal`.

use std::sync::Arc;

use serde::Deserialize;

use super::{SaveHeader, SaveSummary, SaveVersion, stored_history::StoredHistory};
use crate::{
    file_io::{Base64Bytes, FileRef},
    import::ImportOptions,
    simulation::{
        battle::{BattleEvent, BattleStep, StateDigest},
        content::{Content, UnitCustomization},
        expedition::{Expedition, PartyTemplate, SoldierCondition, SoldierId},
        map::Side,
        skirmish::MatchSettings,
    },
};

#[derive(Deserialize)]
pub(super) struct HeaderV1 {
    name: String,
    saved_at: Option<u64>,
    /// English text.
    summary: String,
    thumbnail: Option<Base64Bytes>,
    company: Option<PartyTemplate>,
}

#[derive(Deserialize)]
pub(super) struct HistoryV1 {
    table: MatchSettings,
    /// The model's absolute path.
    scenery: Option<(String, ImportOptions)>,
    is_generated: bool,
    /// No `Entered` event has a customization.
    steps: Vec<BattleStep>,
    digest: StateDigest,
}

impl From<HeaderV1> for SaveHeader {
    fn from(header: HeaderV1) -> Self {
        Self {
            version: SaveVersion::CURRENT,
            name: header.name,
            saved_at: header.saved_at,
            summary: SaveSummary::Literal(header.summary),
            thumbnail: header.thumbnail,
            party: header.company,
        }
    }
}

impl From<HistoryV1> for StoredHistory {
    fn from(history: HistoryV1) -> Self {
        Self {
            settings: history.table,
            scenery: history.scenery.map(|(path, options)| (FileRef::Path(path), options)),
            is_generated: history.is_generated,
            steps: history.steps,
            digest: history.digest,
        }
    }
}

/// Sets the `roster_index` of the soldiers' units in `steps`, the active battle of `expedition`.
///
/// Version 1 identifies a soldier by a generated unit type in the battle's `content`. That type
/// already has the soldier's name and perks, so the unit needs no label or modifiers.
pub(super) fn assign_roster_indices(
    steps: &mut [BattleStep],
    content: &Content,
    expedition: &Expedition,
) {
    let soldier_types: Vec<_> = expedition
        .select_squad()
        .into_iter()
        .filter_map(|id| {
            Some((id, content.unit_types.find_id(&format_unit_type_key(expedition, id))?))
        })
        .collect();
    for event in steps.iter_mut().flat_map(|step| &mut step.events) {
        if let BattleEvent::Entered { unit_type, side, customization, .. } = event
            && *side == Side::ONE
            && let Some((id, _)) =
                soldier_types.iter().find(|(_, soldier_type)| *soldier_type == *unit_type)
        {
            let roster_index = Some(id.index());
            *customization =
                Some(Arc::new(UnitCustomization { roster_index, ..Default::default() }));
        }
    }
}

/// Such as `archer Eda (wounded)`. This is part of the format, and is never translated.
fn format_unit_type_key(expedition: &Expedition, id: SoldierId) -> String {
    let soldier = &expedition[id];
    let class = &expedition.world.perks.classes[soldier.class].unit_type;
    let suffix = if soldier.condition == SoldierCondition::Wounded { " (wounded)" } else { "" };
    format!("{class} {}{suffix}", soldier.name)
}
