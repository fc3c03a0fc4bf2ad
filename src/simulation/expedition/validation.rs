//! Checks a loaded expedition, so that no later lookup can be out of bounds.

use super::{Expedition, MAX_BATTLES, MAX_PARTY_SIZE, SoldierCondition, offers::MAX_OFFERS};
use crate::simulation::map::{Hex, Map, Side};

/// A `field` is a path in the save's JSON, such as `offers[2]`.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidSaveError {
    #[error("{field} is {noun} {index}, but {noun}_count is {count}")]
    IndexOutOfRange { field: String, noun: &'static str, index: usize, count: usize },
    #[error("{field} is {},{}, where the world map has no tile", .hex.col, .hex.row)]
    HexWithoutTile { field: String, hex: Hex },
    #[error("{field} is empty; expected at least 1 entry")]
    EmptyList { field: &'static str },
    #[error("the number of {field} is {count}; expected at most {max_count}")]
    TooManyEntries { field: &'static str, count: usize, max_count: usize },
    #[error("world is a battlefield; expected a world map")]
    NotWorldMap,
    #[error("it has a battle, but the trail does not end at an offered site")]
    BattleWithoutSite,
}

impl Expedition {
    pub(super) fn validate_progress(&self) -> Result<(), InvalidSaveError> {
        let progress = &self.progress;
        if progress.trail.is_empty() {
            return Err(InvalidSaveError::EmptyList { field: "trail" });
        }
        for (index, point) in progress.trail.iter().enumerate() {
            validate_hex(format!("trail[{index}].hex"), point.hex, &self.current_world_map().map)?;
        }
        validate_count("offers", progress.offered_sites.len(), MAX_OFFERS)?;
        for (index, &site) in progress.offered_sites.iter().enumerate() {
            self.history().validate_site(format!("offers[{index}]"), site)?;
        }
        self.validate_soldiers()?;
        self.validate_battle_summaries()
    }

    pub(super) fn validate_encounter(&self) -> Result<(), InvalidSaveError> {
        let Some(active_match) = &self.active_match else { return Ok(()) };
        if self.find_current_site().is_none() {
            return Err(InvalidSaveError::BattleWithoutSite);
        }
        let battle = &active_match.battle;
        let state = battle.true_state_after(battle.last_step_index());
        for unit in state.squad_of(Side::ONE) {
            if let Some(index) = state.customization_of(unit).roster_index {
                let field = format!("the roster_index of unit {}", unit.id.0);
                validate_index(field, "soldier", index, self.progress.soldiers.len())?;
            }
        }
        Ok(())
    }

    fn validate_soldiers(&self) -> Result<(), InvalidSaveError> {
        validate_count("living soldiers", self.iter_living_soldiers().count(), MAX_PARTY_SIZE)?;
        let class_count = self.world.perks.classes.iter().count();
        for (index, soldier) in self.progress.soldiers.iter().enumerate() {
            let field = format!("soldiers[{index}]");
            validate_index(format!("{field}.class"), "class", soldier.class.index(), class_count)?;
            if let Some(site) = soldier.relic {
                self.history().validate_site(format!("{field}.relic"), site)?;
            }
            if let SoldierCondition::Dead(site) = soldier.condition {
                self.history().validate_site(format!("{field}.condition"), site)?;
            }
        }
        Ok(())
    }

    fn validate_battle_summaries(&self) -> Result<(), InvalidSaveError> {
        validate_count("deeds", self.progress.battle_summaries.len(), MAX_BATTLES)?;
        for (index, summary) in self.progress.battle_summaries.iter().enumerate() {
            self.history().validate_site(format!("deeds[{index}].site"), summary.site)?;
            for id in summary.iter_soldiers() {
                let field = format!("a soldier of deeds[{index}]");
                validate_index(field, "soldier", id.0, self.progress.soldiers.len())?;
            }
        }
        Ok(())
    }
}

pub(super) fn validate_index(
    field: String,
    noun: &'static str,
    index: usize,
    count: usize,
) -> Result<(), InvalidSaveError> {
    if index >= count {
        return Err(InvalidSaveError::IndexOutOfRange { field, noun, index, count });
    }
    Ok(())
}

pub(super) fn validate_hex(field: String, hex: Hex, map: &Map) -> Result<(), InvalidSaveError> {
    match map.ground_tile(hex) {
        Some(_) => Ok(()),
        None => Err(InvalidSaveError::HexWithoutTile { field, hex }),
    }
}

fn validate_count(
    field: &'static str,
    count: usize,
    max_count: usize,
) -> Result<(), InvalidSaveError> {
    if count > max_count {
        return Err(InvalidSaveError::TooManyEntries { field, count, max_count });
    }
    Ok(())
}
