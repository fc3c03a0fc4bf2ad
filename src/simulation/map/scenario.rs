//! A map with everything else that a battle needs: starts, squads and an objective.

use std::num::NonZeroU8;

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::{Map, TileId};
use crate::simulation::content::{ObjectiveKind, TimeOfDay, UnitCustomization, UnitTypeId};

/// A team in a battle, numbered from 1.
#[derive(
    Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Side(pub NonZeroU8);

impl Side {
    pub const ONE: Self = Self(NonZeroU8::MIN);
    pub const TWO: Self = Self(NonZeroU8::MIN.saturating_add(1));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StartPosition {
    pub side: Side,
    pub tile: TileId,
}

/// The units that one side starts a battle with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Squad {
    pub side: Side,
    pub unit_types: Vec<UnitTypeId>,
    /// Indexed like `unit_types`. A unit without an entry has the base stats of its type.
    pub customizations: Vec<UnitCustomization>,
}

impl Squad {
    pub fn new(side: Side, unit_types: Vec<UnitTypeId>) -> Self {
        Self { side, unit_types, customizations: Vec::new() }
    }

    /// Assigns `customizations` to the last units, so that a prepended key unit has none.
    pub fn customize_last_units(&mut self, customizations: Vec<UnitCustomization>) {
        let plain_count = self.unit_types.len().saturating_sub(customizations.len());
        self.customizations = vec![UnitCustomization::default(); plain_count];
        self.customizations.extend(customizations);
    }
}

/// The victory condition and its tiles. A skirmish chooses the tiles that a map omits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Objective {
    #[serde(rename = "goal")]
    pub kind: ObjectiveKind,
    /// Scores for the side with the most units in it.
    #[serde(rename = "ground")]
    pub capture_zone: Vec<TileId>,
    /// Where the first side leaves the map under `Escort` or `Escape`.
    pub exit: Vec<TileId>,
}

impl Objective {
    /// The maximum length of `capture_zone`, and of `exit`.
    pub const MAX_TILES: usize = 256;

    pub fn from_capture_zone(capture_zone: Vec<TileId>) -> Self {
        Self { kind: ObjectiveKind::Hold, capture_zone, exit: Vec::new() }
    }

    /// The capture zone and the exit, which terrain effects cannot change.
    pub fn tiles(&self) -> impl Iterator<Item = TileId> {
        self.capture_zone.iter().chain(&self.exit).copied()
    }
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub name: String,
    pub map: Map,
    /// A side's units take its starts in order. Surplus units spawn near the first start.
    pub starts: Vec<StartPosition>,
    /// Whether the map file lists no starts, so that `starts` are imported or generated.
    pub inherits_starts: bool,
    pub squads: Vec<Squad>,
    pub objective: Objective,
    pub start_time: TimeOfDay,
    /// Whether fog of war is enabled. `None` enables it at night and indoors.
    pub fog: Option<bool>,
}

impl Scenario {
    /// Returns a scenario with no name, starts or squads.
    pub fn from_map(map: Map) -> Self {
        Self {
            name: String::new(),
            map,
            starts: Vec::new(),
            inherits_starts: false,
            squads: Vec::new(),
            objective: Objective::default(),
            start_time: TimeOfDay::AFTERNOON,
            fog: None,
        }
    }

    /// Returns whether the map file defines starts together with an objective or squads.
    pub fn has_authored_starts(&self) -> bool {
        !self.inherits_starts && (self.objective != Objective::default() || !self.squads.is_empty())
    }

    /// Every side that has a start, in ascending order.
    pub fn sides(&self) -> Vec<Side> {
        let mut sides: Vec<_> = self.starts.iter().map(|start| start.side).collect();
        sides.sort();
        sides.dedup();
        sides
    }

    /// The lowest sides, up to the objective's `max_sides`.
    pub fn participating_sides(&self) -> Vec<Side> {
        self.sides().into_iter().take(self.objective.kind.max_sides()).collect()
    }

    pub fn starts_of(&self, side: Side) -> impl Iterator<Item = TileId> {
        self.starts.iter().filter(move |start| start.side == side).map(|start| start.tile)
    }

    /// The unit types of `side`, or the content's default squad if `squads` has no entry for it.
    pub fn squad_of(&self, side: Side) -> &[UnitTypeId] {
        self.find_squad(side).map_or(&self.map.content().default_squad, |squad| &squad.unit_types)
    }

    /// Returns the customization of the unit at `index` in the squad of `side`.
    pub fn find_customization(&self, side: Side, index: usize) -> Option<&UnitCustomization> {
        self.find_squad(side)?.customizations.get(index)
    }

    fn find_squad(&self, side: Side) -> Option<&Squad> {
        self.squads.iter().find(|squad| squad.side == side)
    }
}
