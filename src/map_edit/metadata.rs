//! Edits the parts of a scenario other than its map: starts, squads, objective and properties.

use super::MapDraft;
use crate::simulation::{
    content::{MAX_SQUAD_SIZE, ObjectiveKind, TimeOfDay, UnitTypeId},
    map::{Objective, Scenario, Side, Squad, StartPosition, TileId},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioProperties {
    pub name: String,
    pub objective_kind: ObjectiveKind,
    pub start_time: TimeOfDay,
    pub fog: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ScenarioMetadata {
    properties: ScenarioProperties,
    starts: Vec<StartPosition>,
    squads: Vec<Squad>,
    objective: Objective,
}

impl ScenarioProperties {
    pub fn from_scenario(scenario: &Scenario) -> Self {
        Self {
            name: scenario.name.clone(),
            objective_kind: scenario.objective.kind,
            start_time: scenario.start_time,
            fog: scenario.fog,
        }
    }

    /// Writes the properties to `scenario`, and clears tile lists that `objective_kind` does not
    /// use.
    pub(super) fn apply_to(self, scenario: &mut Scenario) {
        let objective = &mut scenario.objective;
        if self.objective_kind == ObjectiveKind::Rout {
            objective.capture_zone.clear();
        }
        if !self.objective_kind.has_exit() {
            objective.exit.clear();
        }
        objective.kind = self.objective_kind;
        scenario.name = self.name;
        scenario.start_time = self.start_time;
        scenario.fog = self.fog;
    }
}

impl ScenarioMetadata {
    pub fn from_scenario(scenario: &Scenario) -> Self {
        let Scenario { starts, squads, objective, .. } = scenario;
        Self {
            properties: ScenarioProperties::from_scenario(scenario),
            starts: starts.clone(),
            squads: squads.clone(),
            objective: objective.clone(),
        }
    }

    /// Replaces the metadata of `scenario`, and returns its previous metadata.
    pub fn swap_into(self, scenario: &mut Scenario) -> Self {
        let previous = Self::from_scenario(scenario);
        self.properties.apply_to(scenario);
        scenario.starts = self.starts;
        scenario.squads = self.squads;
        scenario.objective = self.objective;
        previous
    }
}

impl MapDraft {
    /// Adds a start for `side` at `tile`, or removes a matching one. A squad is assigned to its
    /// starts by index, so specifying `kind` also fills the earlier entries with defaults.
    pub(super) fn toggle_start(&mut self, side: Side, kind: Option<UnitTypeId>, tile: TileId) {
        let scenario = &mut self.scenario;
        let existing_index = scenario.starts_of(side).position(|start_tile| start_tile == tile);
        let is_removal = existing_index.is_some_and(|index| {
            kind.is_none_or(|kind| scenario.squad_of(side).get(index) == Some(&kind))
        });
        remove_starts(scenario, |start_tile| start_tile == tile);
        let index = scenario.starts_of(side).count();
        if is_removal || index >= MAX_SQUAD_SIZE {
            return;
        }
        scenario.starts.push(StartPosition { side, tile });
        let has_squad = scenario.squads.iter().any(|squad| squad.side == side);
        if kind.is_some() || has_squad {
            let default_types = scenario.map.content().default_squad.iter().cycle();
            let mut unit_types =
                if has_squad { scenario.squad_of(side).to_vec() } else { Vec::new() };
            unit_types.extend(default_types.take(index + 1).skip(unit_types.len()));
            unit_types[index] = kind.unwrap_or(unit_types[index]);
            scenario.squads.retain(|squad| squad.side != side);
            scenario.squads.push(Squad::new(side, unit_types));
        }
    }

    /// Adds `tile` to the exit or the capture zone. Changes the objective's kind if it does not use
    /// that list.
    pub(super) fn add_objective_tile(&mut self, tile: TileId, is_exit: bool) {
        let objective = &mut self.scenario.objective;
        objective.kind = match objective.kind {
            current_kind if is_exit && !current_kind.has_exit() => ObjectiveKind::Escape,
            ObjectiveKind::Rout => ObjectiveKind::Hold,
            current_kind => current_kind,
        };
        let tiles = if is_exit { &mut objective.exit } else { &mut objective.capture_zone };
        if !tiles.contains(&tile) && tiles.len() < Objective::MAX_TILES {
            tiles.push(tile);
        }
    }

    pub(super) fn remove_dangling_markers(&mut self) {
        let map = self.map().clone();
        remove_markers(&mut self.scenario, |tile| !map.contains_tile(tile));
    }
}

pub(super) fn remove_markers(scenario: &mut Scenario, should_remove: impl Fn(TileId) -> bool) {
    scenario.objective.capture_zone.retain(|&tile| !should_remove(tile));
    scenario.objective.exit.retain(|&tile| !should_remove(tile));
    remove_starts(scenario, should_remove);
}

/// Removes the starts whose tile matches `should_remove`, and their squad entries.
fn remove_starts(scenario: &mut Scenario, should_remove: impl Fn(TileId) -> bool) {
    for squad in &mut scenario.squads {
        let mut tiles =
            scenario.starts.iter().filter(|start| start.side == squad.side).map(|start| start.tile);
        squad.unit_types.retain(|_| !tiles.next().is_some_and(&should_remove));
    }
    scenario.squads.retain(|squad| !squad.unit_types.is_empty());
    scenario.starts.retain(|start| !should_remove(start.tile));
}
