//! Routes through breakable obstacles, for units that have no walking route or only a long detour.

use std::cell::OnceCell;

use super::{
    breach::{Breach, get_break_power},
    distance_fields::{DistanceField, DistanceFields, can_share_field},
};
use crate::simulation::{
    battle::{BattleState, Unit},
    content::Cost,
    map::{Side, TileId},
    nav::{BreakPower, FLIMSY_BREAK_COST, NavGraph},
};

/// How much cheaper than walking a route through obstacles must be, break costs included.
const MIN_SAVING: Cost = Cost(3);

/// Computed lazily for one decision, like the walking routes of [`DistanceFields`].
pub(super) struct BreachRoutes {
    /// Indexed by unit id.
    powers: Vec<BreakPower>,
    /// Indexed by unit id: the index of the first unit with the same side, movement profile and
    /// power.
    group_indices: Vec<usize>,
    /// Indexed by group. `None` means that the group walks.
    routes: Vec<OnceCell<Option<DistanceField>>>,
    /// Indexed by side index.
    breaches: Vec<OnceCell<Vec<Breach>>>,
}

impl BreachRoutes {
    /// `None` if the map has nothing to break.
    pub fn new(state: &BattleState) -> Option<Self> {
        let map = state.map();
        let mut changed_tiles = map.changed_hexes().iter().flat_map(|&hex| map.tiles_in_hex(hex));
        if !NavGraph::for_standard_unit(&state.scenario().map).has_any_breakable()
            && !changed_tiles.any(|tile| NavGraph::for_standard_unit(map).has_breakable(tile))
        {
            return None;
        }
        let units = state.all_units();
        let powers: Vec<_> = units.iter().map(|unit| get_break_power(state, unit)).collect();
        let find_group = |index: usize| {
            let is_in_group = |&other: &usize| {
                powers[other] == powers[index]
                    && can_share_field(state, &units[other], &units[index])
            };
            (0..index).find(is_in_group).unwrap_or(index)
        };
        Some(Self {
            group_indices: (0..units.len()).map(find_group).collect(),
            routes: units.iter().map(|_| OnceCell::new()).collect(),
            breaches: state.sides().map(|_| OnceCell::new()).collect(),
            powers,
        })
    }

    /// The route of `unit` through obstacles, or `None` if it should walk.
    pub fn get_route(&self, fields: &DistanceFields, unit: &Unit) -> Option<&DistanceField> {
        let index = self.get_group_index(unit);
        let plan = || self.plan_route(fields, &fields.state.all_units()[index]);
        self.routes[index].get_or_init(plan).as_ref()
    }

    /// The next breach of each unit of `side`, without duplicates.
    pub fn get_breaches(&self, fields: &DistanceFields, side: Side) -> &[Breach] {
        let state = fields.state;
        let Some(cell) = self.breaches.get(state.side_index(side)) else { return &[] };
        cell.get_or_init(|| {
            let mut breaches = Vec::new();
            for unit in state.units_of(side) {
                let breach = self.get_route(fields, unit).and_then(|route| {
                    let graph = state.nav_graph_for(unit).with_break_power(route.break_power);
                    Breach::find_first(graph, &route.costs, unit.tile)
                });
                breaches.extend(breach.filter(|breach| !breaches.contains(breach)));
            }
            breaches
        })
    }

    fn plan_route(&self, fields: &DistanceFields, unit: &Unit) -> Option<DistanceField> {
        let state = fields.state;
        if state.is_large(unit) {
            return None;
        }
        let walking_route = fields.get_walking_route(unit);
        let list_members = || {
            state.units().filter(|other| self.get_group_index(other) == self.get_group_index(unit))
        };
        for (destination_index, mut goals) in fields.list_destinations(unit).into_iter().enumerate()
        {
            goals.retain(|&goal| state.nav_graph_for(unit).can_stand(goal));
            let is_walking_destination = walking_route.destination_index == Some(destination_index);
            let get_walking_cost = |member: &Unit| {
                walking_route.costs.get(&member.tile).copied().filter(|_| is_walking_destination)
            };
            let is_saving = |member: &Unit, cost: Cost| {
                get_walking_cost(member).is_none_or(|walking| walking >= cost + MIN_SAVING)
            };
            let could_save = list_members().any(|member| {
                estimate_min_cost(state, member, &goals).is_some_and(|cost| is_saving(member, cost))
            });
            if could_save {
                let is_stranded = list_members().any(|member| get_walking_cost(member).is_none());
                for break_power in self.list_available_powers(fields, unit, is_stranded) {
                    let costs = fields.compute_costs(unit, &goals, break_power);
                    if list_members().any(|member| {
                        costs.get(&member.tile).is_some_and(|&cost| is_saving(member, cost))
                    }) {
                        let field = DistanceField::new(costs, Some(destination_index), None);
                        return Some(field.with_break_power(break_power));
                    }
                }
            }
            if is_walking_destination {
                break;
            }
        }
        None
    }

    /// The powers to plan with, in order. A unit relies on a stronger ally only if that ally also
    /// has a breach route, or if `is_stranded`. Otherwise it would wait at an obstacle that no ally
    /// approaches.
    fn list_available_powers(
        &self,
        fields: &DistanceFields,
        unit: &Unit,
        is_stranded: bool,
    ) -> Vec<BreakPower> {
        let get_power = |unit: &Unit| self.powers[usize::from(unit.id.0)];
        let list_stronger_allies =
            || fields.state.units_of(unit.side).filter(|ally| get_power(ally) > get_power(unit));
        let breaching_allies =
            list_stronger_allies().filter(|ally| self.get_route(fields, ally).is_some());
        let mut powers = vec![breaching_allies.map(get_power).fold(get_power(unit), Ord::max)];
        powers.extend(list_stronger_allies().map(get_power).max().filter(|_| is_stranded));
        powers.retain(|&power| power != BreakPower::Nothing);
        powers.dedup();
        powers
    }

    fn get_group_index(&self, unit: &Unit) -> usize {
        self.group_indices[usize::from(unit.id.0)]
    }
}

/// A lower bound on the cost of any route from `unit` to `goals` that breaks something.
fn estimate_min_cost(state: &BattleState, unit: &Unit, goals: &[TileId]) -> Option<Cost> {
    let distances = goals.iter().map(|&goal| state.map()[goal].hex.distance(state.hex_of(unit)));
    Some(Cost(distances.min()? as i32) + FLIMSY_BREAK_COST)
}
