//! What a side is told of a battle, and which sides each event is for.

use serde::{Deserialize, Serialize};

use super::{BattleEvent, UnitId};
use crate::simulation::{content::Ticks, map::TileId};

/// One event of a side's view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ViewEvent {
    Battle(BattleEvent),
    /// A hidden unit has come into view.
    Spotted {
        unit: UnitId,
        tile: TileId,
        next_turn: Option<Ticks>,
    },
    Vanished {
        unit: UnitId,
    },
}

/// The sides that are told of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Audience {
    Everyone,
    /// Only the sides that see the unit.
    ObserversOf(UnitId),
    /// Everyone, after these units have been revealed to them.
    EveryoneRevealing(UnitId, Option<UnitId>),
}

impl ViewEvent {
    pub fn as_battle_event(&self) -> Option<&BattleEvent> {
        match self {
            Self::Battle(event) => Some(event),
            Self::Spotted { .. } | Self::Vanished { .. } => None,
        }
    }
}

impl BattleEvent {
    /// There is no wildcard arm, so that a new event cannot become public by default.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn audience(&self) -> Audience {
        match *self {
            Self::Deployed { unit, .. }
            | Self::TurnBegan { unit, .. }
            | Self::Walked { unit, .. }
            | Self::TurnEnded { unit, .. } => Audience::ObserversOf(unit),
            Self::Used { unit, .. }
            | Self::Hurt { unit, .. }
            | Self::Healed { unit, .. }
            | Self::Pushed { unit, .. }
            | Self::Thrown { unit, .. }
            | Self::Fell { unit, .. }
            | Self::Bumped { unit, .. }
            | Self::Resisted { unit, .. }
            | Self::Staggered { unit, .. }
            | Self::Scrambled { unit, .. }
            | Self::Defeated { unit }
            | Self::Fled { unit }
            | Self::Escaped { unit } => Audience::EveryoneRevealing(unit, None),
            Self::Swapped { unit, other } | Self::Surprised { unit, by: other } => {
                Audience::EveryoneRevealing(unit, Some(other))
            }
            // The squads at the start are public. A battle has no `Entered` after its opening.
            Self::Entered { .. }
            | Self::Opened { .. }
            | Self::Ready { .. }
            | Self::Marked(_)
            | Self::Landed { .. }
            | Self::Reworked(_)
            | Self::Kindled(_)
            | Self::Counted { .. }
            | Self::Ended(_) => Audience::Everyone,
        }
    }
}

impl Audience {
    pub fn revealed_units(self) -> impl Iterator<Item = UnitId> {
        let units = match self {
            Self::EveryoneRevealing(first, second) => [Some(first), second],
            Self::Everyone | Self::ObserversOf(_) => [None; 2],
        };
        units.into_iter().flatten()
    }

    /// The unit that a side must see in order to be told.
    pub fn observed_unit(self) -> Option<UnitId> {
        match self {
            Self::ObserversOf(unit) => Some(unit),
            Self::Everyone | Self::EveryoneRevealing(..) => None,
        }
    }
}
