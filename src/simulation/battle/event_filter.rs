//! Fog of war: reduces a command's events to those that one side observes. A [`SideView`] is
//! built from these events only.

use super::{
    BattleEvent, BattleState, SideView, Unit, UnitId, UnitStatus, ViewEvent, apply::apply_event,
    vision,
};
use crate::simulation::{map::Side, nav::Route};

/// The events of one command that a side observes, and the side's view after them.
#[derive(Clone, Debug)]
pub(super) struct FilteredStep {
    pub events: Vec<ViewEvent>,
    pub view: SideView,
}

/// `view` and `true_state` are the states before `events`.
pub(super) fn filter_step(
    side: Side,
    view: &SideView,
    true_state: &BattleState,
    events: &[BattleEvent],
) -> FilteredStep {
    let mut filter = EventFilter {
        side,
        true_state: true_state.clone(),
        output: FilteredStep { events: Vec::new(), view: view.clone() },
    };
    for event in events {
        match *event {
            BattleEvent::Walked { unit, ref route } if true_state.has_fog() => {
                filter.filter_walk(unit, route);
            }
            _ => filter.filter_event(event),
        }
    }
    filter.output
}

struct EventFilter {
    side: Side,
    true_state: BattleState,
    output: FilteredStep,
}

impl EventFilter {
    fn filter_event(&mut self, event: &BattleEvent) {
        let audience = event.audience();
        for unit in audience.revealed_units() {
            if !self.is_visible(unit) {
                self.reveal_unit(self.true_state[unit]);
            }
        }
        if audience.observed_unit().is_none_or(|unit| self.is_visible(unit)) {
            self.push_event(ViewEvent::Battle(event.clone()));
        }
        apply_event(&mut self.true_state, event);
        // Vision is incomplete until the last unit has spawned. During deployment, enemies are
        // hidden regardless of vision.
        if !matches!(event, BattleEvent::Entered { .. }) || self.true_state.deploying().is_some() {
            for unit in self.find_visibility_changes() {
                self.push_visibility_change(unit);
            }
        }
    }

    /// Splits `route` into segments that end wherever the visibility of any unit changes.
    fn filter_walk(&mut self, id: UnitId, route: &Route) {
        let tiles = route.tiles();
        let mut segment_start = 0;
        for (index, &tile) in tiles.iter().enumerate().skip(1) {
            self.true_state.unit_mut(id).tile = tile;
            let changed_units = self.find_visibility_changes();
            if changed_units.is_empty() && index < tiles.len() - 1 {
                continue;
            }
            let has_mover_changed = changed_units.iter().any(|unit| unit.id == id);
            let segment_end = if has_mover_changed { index - 1 } else { index };
            if self.is_visible(id) && segment_end > segment_start {
                let graph = self.true_state.nav_graph_for(&self.true_state[id]);
                let route = graph.build_route(&tiles[segment_start..=segment_end]);
                self.push_event(ViewEvent::Battle(BattleEvent::Walked { unit: id, route }));
            }
            segment_start = index;
            for unit in changed_units {
                self.push_visibility_change(unit);
            }
        }
        apply_event(&mut self.true_state, &BattleEvent::Walked { unit: id, route: route.clone() });
    }

    /// Returns the units whose visibility differs from that in the output view.
    fn find_visibility_changes(&self) -> Vec<Unit> {
        if !self.true_state.has_fog() {
            return Vec::new();
        }
        let vision = vision::compute_vision(&self.true_state, self.side);
        self.true_state
            .units()
            .filter(|unit| vision.can_see_unit(unit) != self.is_visible(unit.id))
            .copied()
            .collect()
    }

    fn push_visibility_change(&mut self, unit: Unit) {
        if self.is_visible(unit.id) {
            self.push_event(ViewEvent::Vanished { unit: unit.id });
        } else {
            self.reveal_unit(unit);
        }
    }

    fn reveal_unit(&mut self, Unit { id, tile, .. }: Unit) {
        let next_turn = self.true_state.next_turn_time(id);
        self.push_event(ViewEvent::Spotted { unit: id, tile, next_turn });
        if self.true_state.turn().is_some_and(|turn| turn.unit == id) {
            let at = self.true_state.now();
            self.push_event(ViewEvent::Battle(BattleEvent::TurnBegan { unit: id, at }));
        }
    }

    fn is_visible(&self, unit: UnitId) -> bool {
        self.output.view[unit].status != UnitStatus::Unseen
    }

    fn push_event(&mut self, event: ViewEvent) {
        self.output.view.apply_visible_event(&event);
        self.output.events.push(event);
    }
}
