//! Which barriers and terrains a route can break through, and what that adds to its cost.

use super::{BreakPower, NavConnection, NavGraph};
use crate::simulation::{
    content::{Ability, AbilityEffect, BarrierId, Content, Cost, TargetFilter, UnitTypeId},
    map::TileId,
};

/// The route cost of breaking a fragile obstacle: about one turn of movement.
pub const FLIMSY_BREAK_COST: Cost = Cost(4);
/// The route cost of breaking something that needs `AbilityEffect::Break`, which few units have.
const STURDY_BREAK_COST: Cost = Cost(8);

impl BreakPower {
    pub fn from_ability(ability: &Ability) -> Self {
        if ability.effects.contains(&AbilityEffect::Break) {
            Self::Sturdy
        } else if ability.targets == TargetFilter::Ground || ability.base_damage().is_none() {
            Self::Nothing
        } else if ability.delivery.is_melee() {
            Self::Flimsy
        } else {
            Self::FlimsyTerrain
        }
    }

    /// The power of the strongest ability in `squad`.
    pub fn from_squad(content: &Content, squad: &[UnitTypeId]) -> Self {
        let abilities =
            squad.iter().flat_map(|&unit_type| &content.unit_types[unit_type].abilities);
        abilities.map(Self::from_ability).max().unwrap_or_default()
    }

    /// The cost of breaking an obstacle that needs `required`, or `None` if `self` is weaker.
    fn get_break_cost(self, required: Self) -> Option<Cost> {
        let cost = if required == Self::Sturdy { STURDY_BREAK_COST } else { FLIMSY_BREAK_COST };
        (self >= required).then_some(cost)
    }
}

impl NavGraph<'_> {
    /// Returns a graph that routes through whatever `power` breaks. Its [`Self::can_stand`] accepts
    /// a tile whose terrain must be broken first, so use it for routes and never to position a
    /// unit.
    pub fn with_break_power(self, power: BreakPower) -> Self {
        Self { break_power: power, ..self }
    }

    /// The power that each obstacle of one step requires: its barriers, then the terrain of `to`.
    pub fn list_breakables(
        self,
        from: TileId,
        via: NavConnection,
        to: TileId,
    ) -> impl Iterator<Item = BreakPower> {
        let barriers = match via {
            NavConnection::Edge(edge) => Some(self.map.barriers_between(from, edge, to)),
            NavConnection::Ladder => None,
        };
        (barriers.into_iter().flatten())
            .filter_map(move |barrier| self.get_barrier_requirement(barrier))
            .chain(self.get_terrain_requirement(to).map(|(required, _)| required))
    }

    /// Whether `tile` has a breakable barrier or breakable impassable terrain.
    pub fn has_breakable(self, tile: TileId) -> bool {
        self.get_terrain_requirement(tile).is_some()
            || self.map[tile]
                .barriers
                .iter()
                .flatten()
                .any(|&id| self.map.barrier_type(id).breakable)
    }

    /// The cost of breaking `barrier` between `from` and `to`, or `None` if it cannot be broken.
    pub(super) fn get_barrier_break_cost(
        self,
        barrier: BarrierId,
        from: TileId,
        to: TileId,
    ) -> Option<Cost> {
        let cost = self.break_power.get_break_cost(self.get_barrier_requirement(barrier)?)?;
        self.is_within_melee_reach(from, to).then_some(cost)
    }

    /// The cost of breaking the impassable terrain of `tile` and entering it, or `None` if it
    /// cannot be broken.
    pub(super) fn get_terrain_break_cost(self, tile: TileId) -> Option<Cost> {
        if self.break_power == BreakPower::Nothing {
            return None;
        }
        let (required, entry_cost) = self.get_terrain_requirement(tile)?;
        Some(self.break_power.get_break_cost(required)? + entry_cost)
    }

    pub(super) fn is_within_melee_reach(self, from: TileId, to: TileId) -> bool {
        self.map.height_difference(from, to).abs() <= self.map.content().rules.attacks.melee_reach
    }

    fn get_barrier_requirement(self, id: BarrierId) -> Option<BreakPower> {
        let barrier = self.map.barrier_type(id);
        let required = if barrier.fragile { BreakPower::Flimsy } else { BreakPower::Sturdy };
        barrier.breakable.then_some(required)
    }

    /// For impassable terrain with passable remains: the required power and the remains' cost.
    fn get_terrain_requirement(self, tile: TileId) -> Option<(BreakPower, Cost)> {
        let terrain = self.map.terrain_of(tile);
        let terrains = &self.map.content().terrains;
        let remains = terrain.destroyed_terrain.as_deref().filter(|_| terrain.cost.is_none())?;
        let required = if terrain.fragile { BreakPower::FlimsyTerrain } else { BreakPower::Sturdy };
        Some((required, terrains[terrains.find_id(remains)?].cost?))
    }
}
