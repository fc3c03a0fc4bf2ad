//! The setup that a player starts from on a map, and what is kept when they choose another map.

use super::SkirmishSetup;
use crate::simulation::{ai::AiLevel, map::Scenario};

impl SkirmishSetup {
    /// Returns the setup of `scenario` with deployment enabled. If it has no squads of its own,
    /// those of the AI sides are random.
    pub fn suggest_for_map(scenario: &Scenario) -> Self {
        let mut setup =
            Self { has_deployment: true, ..Self::from_scenario(scenario, AiLevel::Normal) };
        if scenario.squads.is_empty() {
            setup.randomize_squads(scenario.map.content(), 1);
        }
        setup
    }

    /// Returns this setup, which was made for `previous`, adapted to `next`.
    ///
    /// If `next` has squads of its own, nothing is kept. Otherwise the squads lose only the unit
    /// types that `next` lacks, and the start time and fog change only if the maps differ in them.
    pub fn carry_over_to_map(&self, previous: &Scenario, next: &Scenario) -> Self {
        let suggested = Self::suggest_for_map(next);
        if !next.squads.is_empty() {
            return suggested;
        }
        let mut setup = Self { seed: suggested.seed, ..self.clone() };
        if next.start_time != previous.start_time || next.fog != previous.fog {
            setup.start_time = next.start_time;
            setup.fog = next.fog;
        }
        let previous_types = &previous.map.content().unit_types;
        let next_types = &next.map.content().unit_types;
        for side in &mut setup.sides {
            let keys = side.squad.iter().map(|&unit_type| &previous_types[unit_type].key);
            side.squad = keys.filter_map(|key| next_types.find_id(key)).collect();
        }
        setup
    }
}
