//! A single battle on any map: its setup, and the match between human and AI players.

mod arena;
mod layout;
mod map_change;
mod match_state;
mod relocation;
mod squads;
mod start_mode;
mod start_ring;

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

pub use crate::simulation::ai::SeededRng;
pub use arena::{Arena, ArenaBattle, ArenaConditions, ArenaError};
pub use match_state::{Match, MatchSettings};
pub use squads::{SquadLimits, compute_squad_price};
pub use start_mode::StartMode;

use crate::simulation::{
    ai::AiLevel,
    battle::{Battle, BattleSetupError, OpeningOptions, compute_approach_time},
    content::{Content, ObjectiveKind, TimeOfDay, UnitTypeId},
    map::{Scenario, Squad},
};

/// The controller of a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    #[serde(rename = "Person")]
    Human,
    #[serde(rename = "Computer")]
    Ai(AiLevel),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideSetup {
    pub seat: Seat,
    /// Excludes the objective's key unit, which [`SkirmishSetup::build_scenario`] adds.
    pub squad: Vec<UnitTypeId>,
}

/// All settings of a battle, except the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkirmishSetup {
    pub objective_kind: ObjectiveKind,
    pub start_time: TimeOfDay,
    /// `None` enables fog at night and indoors.
    pub fog: Option<bool>,
    /// One for each side, in order.
    pub sides: Vec<SideSetup>,
    /// The index in `sides` of the side that moves first.
    pub first_side_index: usize,
    /// Whether human players deploy their units before the first turn.
    pub has_deployment: bool,
    pub starts: StartMode,
    /// Seeds the AI players and the random squads.
    pub seed: u64,
}

impl SkirmishSetup {
    /// The setup that `scenario` describes, with a human on the first side and `opponent` on the
    /// others.
    pub fn from_scenario(scenario: &Scenario, opponent: AiLevel) -> Self {
        let objective_kind = scenario.objective.kind;
        let content = scenario.map.content();
        let mut rng = SeededRng::seed_from_u64(scenario.map.seed);
        let mut sides = Vec::new();
        for (side_index, side) in scenario.participating_sides().into_iter().enumerate() {
            let limits = SquadLimits::for_side(content, objective_kind, side_index);
            let map_squad = scenario.squad_of(side);
            let uses_map_squad = scenario.squads.iter().any(|squad| squad.side == side)
                || objective_kind.defending_side_index().is_none()
                || limits.is_met_by(content, map_squad);
            let squad = if uses_map_squad {
                map_squad.to_vec()
            } else {
                limits.generate_squad(content, &mut rng)
            };
            let seat = if side_index == 0 { Seat::Human } else { Seat::Ai(opponent) };
            sides.push(SideSetup { seat, squad });
        }
        Self {
            objective_kind,
            start_time: scenario.start_time,
            fog: scenario.fog,
            sides,
            first_side_index: 0,
            has_deployment: false,
            starts: StartMode::default(),
            seed: rng.random(),
        }
    }

    /// Sets the objective and removes the sides beyond its maximum. If a side's limits change, a
    /// human's squad is trimmed to the new budget, and an AI's is regenerated.
    pub fn set_objective_kind(&mut self, content: &Content, objective_kind: ObjectiveKind) {
        let previous_kind = std::mem::replace(&mut self.objective_kind, objective_kind);
        let mut rng = SeededRng::seed_from_u64(self.seed);
        self.sides.truncate(objective_kind.max_sides());
        for (side_index, setup) in self.sides.iter_mut().enumerate() {
            let limits = SquadLimits::for_side(content, objective_kind, side_index);
            setup.squad.retain(|&unit_type| content.unit_types[unit_type].price.is_some());
            if limits != SquadLimits::for_side(content, previous_kind, side_index) {
                let previous_squad =
                    if setup.seat == Seat::Human { setup.squad.as_slice() } else { &[] };
                setup.squad = limits.trim_squad(content, previous_squad);
            }
            if setup.squad.is_empty() {
                setup.squad = limits.generate_squad(content, &mut rng);
            }
        }
    }

    /// Generates a random squad for every side from `first_side_index` on.
    pub fn randomize_squads(&mut self, content: &Content, first_side_index: usize) {
        let mut rng = SeededRng::seed_from_u64(self.seed);
        for (side_index, setup) in self.sides.iter_mut().enumerate().skip(first_side_index) {
            setup.squad = SquadLimits::for_side(content, self.objective_kind, side_index)
                .generate_squad(content, &mut rng);
        }
    }

    /// Whether the two values of [`Self::starts`] give different starts on `base`.
    pub fn has_start_choice(&self, base: &Scenario) -> bool {
        self.relocate_starts(base).is_some()
    }

    fn relocate_starts(&self, base: &Scenario) -> Option<Scenario> {
        start_mode::relocate_if_needed(base, self.sides.len().min(self.objective_kind.max_sides()))
    }

    /// Returns `base` with the starts, objective tiles, squads, start time and fog of this setup.
    pub fn build_scenario(&self, base: &Scenario) -> Scenario {
        let content = base.map.content();
        let relocated = match self.starts {
            StartMode::Automatic => self.relocate_starts(base),
            StartMode::MapDefined => None,
        };
        let mut scenario = layout::lay_out_scenario(
            relocated.as_ref().unwrap_or(base),
            self.objective_kind,
            self.sides.len(),
        );
        let squads = scenario.sides().into_iter().zip(&self.sides).enumerate();
        scenario.squads = squads
            .map(|(side_index, (side, setup))| {
                let has_key_unit = setup
                    .squad
                    .first()
                    .is_some_and(|&unit_type| content.unit_types[unit_type].price.is_none());
                let key_unit = find_key_unit_type(content, self.objective_kind, side_index)
                    .filter(|_| !has_key_unit);
                Squad::new(side, key_unit.into_iter().chain(setup.squad.iter().copied()).collect())
            })
            .collect();
        scenario.start_time = self.compute_start_time(&scenario);
        scenario.fog = self.fog;
        scenario
    }

    /// Under `Survive`, the start time is chosen so that the deadline falls on sunrise.
    fn compute_start_time(&self, scenario: &Scenario) -> TimeOfDay {
        let rules = &scenario.map.content().rules;
        match self.objective_kind {
            ObjectiveKind::Survive => {
                let duration = rules.victory_terms(self.objective_kind).deadline
                    + compute_approach_time(scenario);
                rules.sight.sunrise.add_minutes(-rules.ticks_to_minutes(duration))
            }
            _ => self.start_time,
        }
    }

    pub fn start_match(&self, base: &Scenario) -> Result<Match, BattleSetupError> {
        self.start_built_scenario(self.build_scenario(base))
    }

    /// Starts a match on `scenario`, which must come from [`Self::build_scenario`].
    pub fn start_built_scenario(&self, scenario: Scenario) -> Result<Match, BattleSetupError> {
        let list_sides = || scenario.participating_sides().into_iter().zip(&self.sides);
        if list_sides().count() < self.sides.len().min(self.objective_kind.max_sides()) {
            return Err(BattleSetupError::TooFewStarts(self.sides.len()));
        }
        let deploying_sides =
            list_sides().filter(|(_, setup)| self.has_deployment && setup.seat == Seat::Human);
        let opening = OpeningOptions {
            first_side_index: self.first_side_index,
            deploying_sides: deploying_sides.map(|(side, _)| side).collect(),
        };
        let seats = list_sides().map(|(_, setup)| setup.seat).collect();
        Ok(Match::new(Battle::new(Arc::new(scenario), opening)?, seats, self.seed))
    }
}

/// The key unit type (the envoy or the beast), if `objective_kind` gives one to the side at
/// `side_index`.
pub fn find_key_unit_type(
    content: &Content,
    objective_kind: ObjectiveKind,
    side_index: usize,
) -> Option<UnitTypeId> {
    let squads = &content.rules.squads;
    let name = if objective_kind == ObjectiveKind::Slay { &squads.beast } else { &squads.envoy };
    content
        .unit_types
        .find_id(name)
        .filter(|_| objective_kind.key_unit_side_index() == Some(side_index))
}
