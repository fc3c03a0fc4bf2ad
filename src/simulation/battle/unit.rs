//! One unit in a battle.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::simulation::{
    content::{Health, UnitCustomization, UnitType, UnitTypeId},
    map::{Side, TileId},
};

/// Assigned in spawn order, and stable for the whole battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnitId(pub u8);

impl UnitId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The mutable part of a unit. `BattleState::unit_type_of` returns its stats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub id: UnitId,
    /// The base type, without the unit's modifiers.
    pub unit_type: UnitTypeId,
    pub side: Side,
    /// The center of its footprint.
    pub tile: TileId,
    /// The tile that it walked from in this turn, or else `tile`.
    pub move_origin: TileId,
    pub health: Health,
    pub supplies: u8,
    pub status: UnitStatus,
    /// Whether it has used or been affected by an ability since its last turn began. An exposed
    /// unit is visible to every side.
    pub is_exposed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnitStatus {
    OnField,
    /// Occurs only in a side's view. The unit's `tile` is its last known one.
    Unseen,
    Defeated,
    Fled,
    Escaped,
}

/// The immutable part of a unit, resolved once when it spawns.
#[derive(Clone, Debug)]
pub(super) struct UnitProfile {
    pub stats: UnitType,
    pub customization: Arc<UnitCustomization>,
}

impl UnitProfile {
    pub fn new(base: &UnitType, customization: Arc<UnitCustomization>) -> Self {
        Self { stats: customization.resolve_stats(base), customization }
    }
}

impl Unit {
    /// Returns the unit as it would be after walking to `tile`.
    pub fn with_tile(&self, tile: TileId) -> Self {
        Self { tile, ..*self }
    }

    pub fn is_on_field(&self) -> bool {
        self.status == UnitStatus::OnField
    }

    /// Returns whether the unit is still on the map, visible or not.
    pub fn is_in_play(&self) -> bool {
        matches!(self.status, UnitStatus::OnField | UnitStatus::Unseen)
    }
}
