//! One side's view of a battle. The UI, forecasts and the AI read nothing else.

use std::{ops::Deref, sync::Arc};

use super::{
    BattleEvent, BattleState, Forecast, Unit, ViewEvent, apply::apply_view_event, targeting, vision,
};
use crate::simulation::map::{Scenario, Side, TileId};

/// A state built from the events that one side has observed. The map, the score and every unit's
/// health are public. A hidden unit's tile and next turn time are not.
#[derive(Clone, Debug)]
pub struct SideView {
    /// `None` is a spectator who observes everything.
    side: Option<Side>,
    state: BattleState,
    /// Whether the viewer cannot command `side`, as in a replay.
    pub is_spectator: bool,
}

impl SideView {
    pub(super) fn new(side: Option<Side>, state: BattleState) -> Self {
        Self { side, state, is_spectator: false }
    }

    /// Returns the view before the first event. `side` is `None` for a spectator.
    pub fn from_scenario(scenario: Arc<Scenario>, side: Option<Side>) -> Self {
        Self::new(side, BattleState::from_scenario(scenario))
    }

    pub fn side(&self) -> Option<Side> {
        self.side
    }

    pub fn is_own_unit(&self, unit: &Unit) -> bool {
        self.side == Some(unit.side)
    }

    /// Returns whether the viewer has to issue the next command.
    pub fn is_own_turn(&self) -> bool {
        !self.is_spectator && self.side.is_some() && self.side_to_act() == self.side
    }

    /// Applies one event, so that playback can advance the view event by event.
    pub fn apply_visible_event(&mut self, event: &ViewEvent) {
        apply_view_event(&mut self.state, event);
    }

    /// Returns the tiles of `forecast` on which a hidden unit could change the result.
    pub fn find_blind_spots(&self, forecast: &Forecast) -> Vec<TileId> {
        let has_hidden_units =
            self.all_units().iter().any(|unit| unit.is_in_play() && !unit.is_on_field());
        let Some(side) = self.side.filter(|_| has_hidden_units) else { return Vec::new() };
        let vision = vision::compute_vision(self, side);
        forecast
            .events
            .iter()
            .flat_map(|event| self.list_event_tiles(event))
            .filter(|&tile| self.map().is_valid_tile_id(tile))
            .filter(|&tile| !vision.can_see_tile(tile) && self.unit_at(tile).is_none())
            .collect()
    }

    /// Returns the tiles that `event` moves a unit onto, or covers with an ability.
    fn list_event_tiles(&self, event: &BattleEvent) -> Vec<TileId> {
        match *event {
            BattleEvent::Walked { ref route, .. } => route.tiles().to_vec(),
            BattleEvent::Used { unit, slot, target } => {
                let ability = self.ability_in_slot(unit, slot);
                targeting::compute_affected_tiles(self, &self[unit], ability, target)
            }
            BattleEvent::Pushed { to, .. }
            | BattleEvent::Thrown { to, .. }
            | BattleEvent::Fell { to, .. }
            | BattleEvent::Scrambled { to, .. } => vec![to],
            _ => Vec::new(),
        }
    }
}

impl Deref for SideView {
    type Target = BattleState;

    fn deref(&self) -> &BattleState {
        &self.state
    }
}
