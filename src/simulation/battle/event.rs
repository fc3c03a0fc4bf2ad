//! The output of the rules, with enough detail to update a state, animate it and log it.
//!
//! Saves store events, so existing variants and their serde names must stay readable.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AbilitySlot, BattleOutcome, DamageBreakdown, Resistance, UnitId};
use crate::simulation::{
    content::{Health, Steps, Ticks, UnitCustomization, UnitTypeId},
    map::{Edge, MapChange, Side, TileId},
    nav::Route,
    visibility::Flame,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BattleEvent {
    Opened {
        #[serde(rename = "first_count")]
        first_scoring: Ticks,
        deadline: Ticks,
        fog: bool,
        deploying: Vec<Side>,
    },
    /// A unit spawns, and gets the next unused id.
    Entered {
        #[serde(rename = "kind")]
        unit_type: UnitTypeId,
        side: Side,
        tile: TileId,
        first_turn: Ticks,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        customization: Option<Arc<UnitCustomization>>,
    },
    Deployed {
        unit: UnitId,
        to: TileId,
    },
    /// A side has finished its deployment.
    Ready {
        side: Side,
    },
    TurnBegan {
        unit: UnitId,
        at: Ticks,
    },
    Walked {
        unit: UnitId,
        route: Route,
    },
    Used {
        unit: UnitId,
        slot: AbilitySlot,
        target: TileId,
    },
    /// A delayed attack is scheduled.
    Marked(Arc<DelayedAttack>),
    /// A delayed attack takes effect.
    Landed {
        at: Ticks,
        unit: UnitId,
        slot: AbilitySlot,
    },
    Hurt {
        unit: UnitId,
        amount: Health,
        #[serde(rename = "harm")]
        source: DamageSource,
    },
    Healed {
        unit: UnitId,
        amount: Health,
    },
    /// `unit` is pushed or pulled by one hex.
    Pushed {
        unit: UnitId,
        to: TileId,
    },
    Thrown {
        unit: UnitId,
        to: TileId,
    },
    /// The floor under `unit` has collapsed.
    Fell {
        unit: UnitId,
        to: TileId,
    },
    /// An obstacle stops a push, a pull or a throw.
    Bumped {
        unit: UnitId,
        toward: Edge,
    },
    /// A push, a pull or a throw has no effect on `unit`.
    Resisted {
        unit: UnitId,
        cause: Resistance,
    },
    /// A long fall postpones the next turn of `unit` by `delay`.
    Staggered {
        unit: UnitId,
        delay: Ticks,
    },
    /// `unit` cannot stand on its tile, and moves to the nearest free one.
    Scrambled {
        unit: UnitId,
        to: TileId,
    },
    Swapped {
        unit: UnitId,
        other: UnitId,
    },
    Reworked(MapChange),
    Kindled(Flame),
    /// The command of `unit` differed from its forecast because of the hidden unit `by`.
    Surprised {
        unit: UnitId,
        by: UnitId,
    },
    Defeated {
        unit: UnitId,
    },
    /// A unit of a routed side leaves the map.
    Fled {
        unit: UnitId,
    },
    Escaped {
        unit: UnitId,
    },
    TurnEnded {
        unit: UnitId,
        returns_at: Ticks,
    },
    /// The capture zone is scored.
    Counted {
        at: Ticks,
        scorer: Option<Side>,
    },
    Ended(BattleOutcome),
}

/// An ability that takes effect on `tiles` at the time `lands_at`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DelayedAttack {
    pub unit: UnitId,
    pub slot: AbilitySlot,
    pub from: TileId,
    pub target: TileId,
    pub tiles: Vec<TileId>,
    #[serde(rename = "at")]
    pub lands_at: Ticks,
}

/// The cause of a loss of health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DamageSource {
    #[serde(rename = "Blow")]
    Attack(DamageBreakdown),
    Fall {
        drop: Steps,
        into_water: bool,
    },
    Collision,
    /// A unit or a floor has fallen on the unit.
    LandedOn,
    DeepWater,
    /// No tile within the scramble radius can hold the unit.
    Stranded,
}

impl BattleEvent {
    /// Returns whether this is the last event of a turn. Later events come from the timeline.
    pub fn is_turn_end(&self) -> bool {
        matches!(self, Self::TurnEnded { .. } | Self::Ready { .. } | Self::Ended(_))
    }
}
