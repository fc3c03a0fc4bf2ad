//! One blocked step of a route, which the squad has to break open.

use rustc_hash::FxHashMap;

use crate::simulation::{
    battle::{BattleState, Unit, forecast},
    content::{Ability, Cost},
    map::{Map, TileId},
    nav::{BreakPower, NavGraph, NavMove},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Breach {
    pub step: NavMove,
    /// The power that its first obstacle requires.
    pub required_power: BreakPower,
    /// The barriers and terrain that blocked `step` when the route was planned.
    obstacle_count: usize,
}

impl Breach {
    /// The first blocked step from `start`, along descending `costs` that were computed on `graph`.
    pub fn find_first(
        graph: NavGraph,
        costs: &FxHashMap<TileId, Cost>,
        start: TileId,
    ) -> Option<Self> {
        let walking_graph = graph.with_break_power(BreakPower::Nothing);
        let is_blocked =
            |step: &NavMove| walking_graph.evaluate_move(step.from, step.via, step.to).is_err();
        let find_next_step = |tile: TileId| {
            let cost = *costs.get(&tile)?;
            (graph.moves_from(tile))
                .filter(|step| costs.get(&step.to) == Some(&(cost - step.cost)))
                .min_by_key(is_blocked)
        };
        let step = std::iter::successors(find_next_step(start), |step| find_next_step(step.to))
            .find(is_blocked)?;
        let list_obstacles = || graph.list_breakables(step.from, step.via, step.to);
        Some(Self {
            step,
            required_power: list_obstacles().next()?,
            obstacle_count: list_obstacles().count(),
        })
    }

    /// Whether one of its obstacles is broken in `state`, or will be when a delayed attack lands.
    pub fn has_progress(&self, state: &BattleState) -> bool {
        let NavMove { from, to, .. } = self.step;
        self.has_fewer_obstacles(state.map())
            || (state.delayed_attacks())
                .filter(|attack| attack.tiles.contains(&from) || attack.tiles.contains(&to))
                .any(|attack| {
                    self.has_fewer_obstacles(
                        forecast::simulate_delayed_attack(state, attack).after.map(),
                    )
                })
    }

    /// The tiles at which `ability` could be aimed to open it.
    pub fn list_targets(&self, map: &Map, ability: &Ability) -> Vec<TileId> {
        let mut targets: Vec<_> =
            map.tiles_within(map[self.step.to].hex, ability.radius.into()).collect();
        if !ability.delivery.is_melee() && !targets.contains(&self.step.from) {
            targets.push(self.step.from);
        }
        targets
    }

    /// Whether `unit` occupies the tile in front of it, and cannot break it from there.
    pub fn is_obstructed_by(&self, state: &BattleState, unit: &Unit) -> bool {
        unit.tile == self.step.from
            && !list_usable_abilities(state, unit).any(|ability| {
                ability.delivery.range_bounds().0 <= 1
                    && BreakPower::from_ability(ability) >= self.required_power
            })
    }

    fn has_fewer_obstacles(&self, map: &Map) -> bool {
        let NavMove { from, via, to, .. } = self.step;
        NavGraph::for_standard_unit(map).list_breakables(from, via, to).count()
            < self.obstacle_count
            && map.contains_tile(from)
            && map.contains_tile(to)
    }
}

/// What `unit` can break. A large unit plans no breaches, because it would not fit through one.
pub(super) fn get_break_power(state: &BattleState, unit: &Unit) -> BreakPower {
    let powers = list_usable_abilities(state, unit).map(BreakPower::from_ability);
    powers.max().filter(|_| !state.is_large(unit)).unwrap_or_default()
}

fn list_usable_abilities<'a>(
    state: &'a BattleState,
    unit: &Unit,
) -> impl Iterator<Item = &'a Ability> {
    let has_supplies = unit.supplies > 0;
    state
        .unit_type_of(unit)
        .abilities
        .iter()
        .filter(move |ability| has_supplies || !ability.uses_supply)
}
