//! Each unit's destination, and the route cost from every tile to it.

use std::{cell::OnceCell, cmp::Reverse};

use rustc_hash::FxHashMap;

use super::{breach::Breach, breach_routes::BreachRoutes};
use crate::simulation::{
    battle::{BattleState, Unit, movement, victory},
    content::{Cost, ObjectiveKind},
    map::{Hex, Side, TileId},
    nav::{BreakPower, NavGraph},
};

/// How many moves a field extends beyond the farthest unit that uses it.
const FIELD_MARGIN_MOVES: i32 = 2;
/// Bounds the search on a large map where the destination is unreachable.
const MAX_FIELD_TILES: usize = 20_000;
/// How far from its start a camper looks for a hill.
const CAMP_RADIUS_HEXES: u32 = 4;
/// Added for a unit that stands in front of a breach and cannot open it, so that it makes room.
const OBSTRUCTION_COST: Cost = Cost(4);

/// Created once for each decision. A unit's field is computed on first use.
pub(super) struct DistanceFields<'a> {
    pub state: &'a BattleState,
    camping_side: Option<Side>,
    /// Indexed by unit id: the index of the first unit with the same side and movement profile,
    /// whose field it shares.
    field_indices: Vec<usize>,
    fields: Vec<OnceCell<DistanceField>>,
    breach_routes: Option<BreachRoutes>,
}

pub(super) struct DistanceField {
    pub costs: FxHashMap<TileId, Cost>,
    /// The index in [`DistanceFields::list_destinations`] that it leads to, if any is reachable.
    pub destination_index: Option<usize>,
    /// What `costs` assume can be broken.
    pub break_power: BreakPower,
    /// The base cost of a tile outside `costs`.
    fallback_cost: Cost,
    /// A tile outside `costs` adds its hex distance to this goal.
    fallback_goal: Option<Hex>,
}

impl DistanceField {
    /// A walking route. `fallback_goal` is the hex to head for from tiles outside `costs`.
    pub fn new(
        costs: FxHashMap<TileId, Cost>,
        destination_index: Option<usize>,
        fallback_goal: Option<Hex>,
    ) -> Self {
        let max_cost = costs.values().copied().max().unwrap_or_default();
        Self {
            costs,
            destination_index,
            break_power: BreakPower::Nothing,
            fallback_cost: max_cost + Cost(1),
            fallback_goal,
        }
    }

    /// Marks `costs` as computed with `break_power`.
    pub fn with_break_power(self, break_power: BreakPower) -> Self {
        Self { break_power, ..self }
    }

    /// The cost from `tile`, which lies in `hex`, to the destination.
    fn estimate_cost(&self, tile: TileId, hex: Hex) -> Cost {
        self.costs.get(&tile).copied().unwrap_or_else(|| {
            let distance = self.fallback_goal.map_or(0, |goal| goal.distance(hex));
            self.fallback_cost + Cost(distance as i32)
        })
    }
}

impl<'a> DistanceFields<'a> {
    pub fn new(state: &'a BattleState, camping_side: Option<Side>) -> Self {
        let units = state.all_units();
        let find_field_index =
            |unit| units.iter().position(|other| can_share_field(state, unit, other)).unwrap_or(0);
        Self {
            state,
            camping_side,
            field_indices: units.iter().map(find_field_index).collect(),
            fields: units.iter().map(|_| OnceCell::new()).collect(),
            breach_routes: BreachRoutes::new(state),
        }
    }

    /// Returns empty fields with the same settings, for a `state` whose map has changed.
    pub fn with_state<'b>(&self, state: &'b BattleState) -> DistanceFields<'b> {
        DistanceFields::new(state, self.camping_side)
    }

    pub fn is_contesting_zone(&self, side: Side) -> bool {
        self.camping_side != Some(side)
    }

    pub fn estimate_cost_to_go(&self, unit: &Unit, hex: Hex) -> Cost {
        let breach_route =
            self.breach_routes.as_ref().and_then(|routes| routes.get_route(self, unit));
        let field = breach_route.unwrap_or_else(|| self.get_walking_route(unit));
        let cost = field.estimate_cost(unit.tile, hex);
        let mut breaches = self.get_breaches(unit.side).iter();
        let is_obstructing = breaches.any(|breach| breach.is_obstructed_by(self.state, unit));
        if is_obstructing { cost + OBSTRUCTION_COST } else { cost }
    }

    /// The blocked steps that the units of `side` need opened next.
    pub fn get_breaches(&self, side: Side) -> &[Breach] {
        self.breach_routes.as_ref().map_or(&[], |routes| routes.get_breaches(self, side))
    }

    pub fn get_walking_route(&self, unit: &Unit) -> &DistanceField {
        let field_index = self.field_indices[usize::from(unit.id.0)];
        self.fields[field_index]
            .get_or_init(|| self.build_field(&self.state.all_units()[field_index]))
    }

    /// Builds the field for the first destination that `unit`, or a unit that shares its field, can
    /// reach.
    fn build_field(&self, unit: &Unit) -> DistanceField {
        let destinations = self.list_destinations(unit);
        let mut cost_maps = destinations
            .iter()
            .map(|goals| self.compute_costs(unit, goals, BreakPower::Nothing))
            .enumerate();
        let members =
            || self.state.units().filter(|other| can_share_field(self.state, unit, other));
        let is_reachable =
            |costs: &FxHashMap<_, _>| members().any(|member| costs.contains_key(&member.tile));
        let (destination_index, costs) = cost_maps.find(|(_, costs)| is_reachable(costs)).unzip();
        let costs = costs.unwrap_or_default();
        let fallback_goal = destinations.iter().flatten().next().filter(|_| costs.is_empty());
        DistanceField::new(
            costs,
            destination_index,
            fallback_goal.map(|&tile| self.state.map()[tile].hex),
        )
    }

    pub fn list_destinations(&self, unit: &Unit) -> [Vec<TileId>; 2] {
        let state = self.state;
        let objective = state.objective();
        // An unseen enemy's `tile` is its last known position.
        let enemies = || {
            state.all_units().iter().filter(|other| other.is_in_play() && other.side != unit.side)
        };
        let enemy_tiles = enemies().map(|enemy| enemy.tile).collect();
        let key_unit = victory::key_unit(state)
            .filter(|key_unit| key_unit.side != unit.side && key_unit.is_on_field());
        let is_defender = victory::defending_side(state) == Some(unit.side);
        let objective_tiles = match objective.kind {
            _ if self.camping_side == Some(unit.side) => self.find_camp_tiles(unit.side),
            ObjectiveKind::Escort | ObjectiveKind::Escape if !is_defender => objective.exit.clone(),
            ObjectiveKind::Escort | ObjectiveKind::Slay if key_unit.is_some() => {
                key_unit.iter().map(|key_unit| key_unit.tile).collect()
            }
            ObjectiveKind::Escape | ObjectiveKind::Slay
                if state.enemies_of(unit.side).next().is_some() =>
            {
                state.enemies_of(unit.side).map(|enemy| enemy.tile).collect()
            }
            _ => objective.capture_zone.clone(),
        };
        [objective_tiles, enemy_tiles]
    }

    /// The highest tiles near the start of `side`, outside the capture zone.
    fn find_camp_tiles(&self, side: Side) -> Vec<TileId> {
        let state = self.state;
        let map = state.map();
        let graph = NavGraph::for_standard_unit(map);
        let Some(start) = state.scenario().starts_of(side).next() else { return Vec::new() };
        let mut tiles: Vec<_> = map
            .tiles_within(map[start].hex, CAMP_RADIUS_HEXES)
            .filter(|&tile| {
                graph.can_stand(tile) && !state.objective().capture_zone.contains(&tile)
            })
            .collect();
        tiles.sort_by_key(|&tile| Reverse(map[tile].height));
        tiles.truncate(2 * state.squad_of(side).count());
        tiles
    }

    pub fn compute_costs(
        &self,
        unit: &Unit,
        goals: &[TileId],
        power: BreakPower,
    ) -> FxHashMap<TileId, Cost> {
        let state = self.state;
        let map = state.map();
        let graph = state.nav_graph_for(unit).with_break_power(power);
        // A large unit may not fit on a goal, so the tiles around it count as goals too.
        let nearby_tiles = goals
            .iter()
            .flat_map(|&goal| map.tiles_within(map[goal].hex, 2 * state.footprint_radius(unit)));
        let goals: Vec<_> =
            if state.is_large(unit) { nearby_tiles.collect() } else { goals.to_vec() };
        let members = state.units().filter(|other| can_share_field(state, unit, other));
        let mut unreached_tiles: Vec<_> = members.map(|other| other.tile).collect();
        let mut max_cost = None;
        let reached_tiles =
            graph.search_backward_from(&goals).take(MAX_FIELD_TILES).take_while(|reached| {
                unreached_tiles.retain(|&tile| tile != reached.tile);
                if unreached_tiles.is_empty() && max_cost.is_none() {
                    max_cost = Some(
                        reached.cost + movement::movement_budget(state, unit) * FIELD_MARGIN_MOVES,
                    );
                }
                max_cost.is_none_or(|max_cost| reached.cost <= max_cost)
            });
        reached_tiles.map(|reached| (reached.tile, reached.cost)).collect()
    }
}

pub(super) fn can_share_field(state: &BattleState, a: &Unit, b: &Unit) -> bool {
    a.side == b.side
        && state.unit_type_of(a).movement_profile == state.unit_type_of(b).movement_profile
}
