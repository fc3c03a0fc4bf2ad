//! The input of a battle, from a human or the AI.

use serde::{Deserialize, Serialize};

use super::UnitId;
use crate::simulation::map::TileId;

/// A turn has one move and one action, in either order, and ends automatically after both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattleCommand {
    /// Places `unit` before the first turn. An ally on `to` swaps tiles with it.
    Deploy {
        unit: UnitId,
        to: TileId,
    },
    Move {
        to: TileId,
    },
    Act {
        slot: AbilitySlot,
        target: TileId,
    },
    /// Also ends a side's deployment.
    EndTurn,
}

/// An index into a unit's abilities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AbilitySlot(pub usize);
