//! Drives a battle by tile coordinates such as `"0,2"`, and returns event summaries.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use highground::simulation::{
    battle::{
        AbilitySlot, Battle, BattleCommand, BattleState, CommandError, OpeningOptions, SideView,
        UnitId, forecast, movement,
    },
    content::Health,
    map::{Scenario, Side, TileId},
};

use super::event_summary::EventSummary;

pub type CommandResult = Result<Vec<EventSummary>, CommandError>;

#[derive(Clone)]
pub struct BattleDriver(pub Battle);

impl BattleDriver {
    pub fn from_scenario(scenario: Scenario) -> Self {
        Self(Battle::new(Arc::new(scenario), OpeningOptions::default()).unwrap())
    }

    /// A copy of the view of side 1.
    pub fn ally_view(&self) -> SideView {
        self.side_view(Side::ONE).clone()
    }

    pub fn require_tile(&self, coord: &str) -> TileId {
        self.side_view(Side::ONE).map().require_tile(coord.parse().unwrap()).unwrap()
    }

    pub fn move_to(&mut self, coord: &str) -> CommandResult {
        self.submit_command(BattleCommand::Move { to: self.require_tile(coord) })
    }

    /// Uses the active unit's first ability.
    pub fn attack(&mut self, coord: &str) -> CommandResult {
        let target = self.require_tile(coord);
        self.submit_command(BattleCommand::Act { slot: AbilitySlot(0), target })
    }

    pub fn use_ability(&mut self, key: &str, coord: &str) -> CommandResult {
        let view = self.side_view(self.side_to_act().unwrap());
        let user = view.active_unit().unwrap();
        let (slot, _) = view.abilities_of(user).find(|(_, ability)| ability.key == key).unwrap();
        self.submit_command(BattleCommand::Act { slot, target: self.require_tile(coord) })
    }

    pub fn end_turn(&mut self) -> Vec<EventSummary> {
        self.submit_command(BattleCommand::EndTurn).unwrap()
    }

    /// Returns the unfiltered events of `command`.
    pub fn submit_command(&mut self, command: BattleCommand) -> CommandResult {
        let events = self.0.submit_command(command)?.to_vec();
        let map = self.side_view(Side::ONE).map();
        Ok(events.iter().filter_map(|event| EventSummary::from_event(map, event)).collect())
    }

    pub fn wait_for_turn(&mut self, expected_unit: UnitId) {
        self.wait_until(
            |event| matches!(*event, EventSummary::TurnBegan { unit, .. } if unit == expected_unit),
        );
    }

    /// Returns the events of the next delayed attack.
    pub fn wait_for_landing(&mut self) -> Vec<EventSummary> {
        self.wait_until(|event| matches!(event, EventSummary::AttackLanded { .. }))
    }

    /// Returns the `Ended` event.
    pub fn wait_for_outcome(&mut self) -> EventSummary {
        self.wait_until(|event| matches!(event, EventSummary::Ended(_))).remove(0)
    }

    /// Ends turns until an event matches `predicate`. Returns that event and those after it,
    /// up to the next `TurnBegan`.
    fn wait_until(&mut self, predicate: impl Fn(&EventSummary) -> bool) -> Vec<EventSummary> {
        loop {
            let events: Vec<_> = self
                .end_turn()
                .into_iter()
                .skip_while(|event| !predicate(event))
                .take_while(|event| {
                    predicate(event) || !matches!(event, EventSummary::TurnBegan { .. })
                })
                .collect();
            if !events.is_empty() {
                return events;
            }
        }
    }

    /// Returns the events of the last command that `side` observed.
    pub fn list_events_seen_by(&self, side: Side) -> Vec<EventSummary> {
        let map = self.side_view(Side::ONE).map();
        let events = self.list_visible_events(self.last_step_index(), Some(side));
        events.iter().filter_map(|event| EventSummary::from_view_event(map, event)).collect()
    }

    /// Returns the health that the unit on `coord` would lose to the active unit's first ability.
    pub fn forecast_damage(&self, coord: &str) -> Result<i32, CommandError> {
        let view = self.side_view(Side::ONE);
        let target = self.require_tile(coord);
        let command = BattleCommand::Act { slot: AbilitySlot(0), target };
        let after = forecast::forecast_command(view, command)?.after;
        let victim = view.unit_at(target).unwrap();
        Ok((victim.health - after[victim.id].health).0)
    }
}

impl Deref for BattleDriver {
    type Target = Battle;

    fn deref(&self) -> &Battle {
        &self.0
    }
}

impl DerefMut for BattleDriver {
    fn deref_mut(&mut self) -> &mut Battle {
        &mut self.0
    }
}

/// Asserts that every unit on the field is alive, can stand on its tile, and overlaps no other.
pub fn assert_valid_unit_tiles(state: &BattleState) {
    for unit in state.units() {
        assert!(state.map().contains_tile(unit.tile), "{unit:?} is on a removed tile");
        assert!(
            state.nav_graph_for(unit).can_stand(unit.tile),
            "{unit:?} cannot stand on its tile"
        );
        assert!(movement::has_room_for(state, unit), "{unit:?} overlaps another unit");
        assert!(unit.health > Health::ZERO, "{unit:?} is on the field with no health");
    }
}
