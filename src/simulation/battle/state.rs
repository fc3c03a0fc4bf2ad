//! The mutable data of a battle, and its accessors.

use std::{ops::Index, sync::Arc};

use smallvec::SmallVec;

use super::{
    AbilitySlot, BattleOutcome, DelayedAttack, Unit, UnitId, timeline::TurnQueue, unit::UnitProfile,
};
use crate::simulation::{
    content::{Ability, Footprint, Rules, Ticks, TimeOfDay, UnitCustomization, UnitType},
    map::{Edge, Hex, Map, Objective, Scenario, Side, StartPosition, Tile, TileId},
    nav::NavGraph,
    visibility::Flame,
};

/// Cheap to clone, because the scenario, the map and the unit profiles are shared.
#[derive(Clone, Debug)]
pub struct BattleState {
    pub(super) scenario: Arc<Scenario>,
    pub(super) map: Arc<Map>,
    /// Indexed by `UnitId`. Includes the units that have left the map.
    pub(super) units: Vec<Unit>,
    /// Indexed by `UnitId`.
    pub(super) profiles: Arc<Vec<UnitProfile>>,
    pub(super) turn_queue: TurnQueue,
    pub(super) delayed_attacks: Vec<Arc<DelayedAttack>>,
    pub(super) torches: Vec<Flame>,
    /// The sides that have yet to deploy, in order.
    pub(super) deploying: Vec<Side>,
    pub(super) fog: bool,
    pub(super) now: Ticks,
    pub(super) turn: Option<Turn>,
    pub(super) next_scoring: Ticks,
    pub(super) deadline: Ticks,
    /// In ascending order of side.
    pub(super) points: SmallVec<(Side, u8), 4>,
    pub(super) outcome: Option<BattleOutcome>,
}

/// The active unit, and the parts of its turn that it has used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    pub unit: UnitId,
    pub has_moved: bool,
    pub has_acted: bool,
}

impl BattleState {
    /// Returns the state before the first event, which has no units.
    pub(super) fn from_scenario(scenario: Arc<Scenario>) -> Self {
        Self {
            map: Arc::new(scenario.map.clone()),
            points: scenario.participating_sides().into_iter().map(|side| (side, 0)).collect(),
            scenario,
            units: Vec::new(),
            profiles: Arc::default(),
            turn_queue: TurnQueue::default(),
            delayed_attacks: Vec::new(),
            torches: Vec::new(),
            deploying: Vec::new(),
            fog: false,
            now: Ticks::ZERO,
            turn: None,
            next_scoring: Ticks::ZERO,
            deadline: Ticks::ZERO,
            outcome: None,
        }
    }

    /// The initial scenario, whose map has no terrain effects applied.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub fn objective(&self) -> &Objective {
        &self.scenario.objective
    }

    /// The current map, with all terrain effects applied.
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// The tiles of every hex that a terrain effect has changed.
    pub(super) fn changed_tiles(&self) -> impl Iterator<Item = &Tile> {
        let hexes = self.map.changed_hexes().iter();
        hexes.flat_map(|&hex| self.map.tiles_in_hex(hex)).map(|id| &self.map[id])
    }

    pub fn rules(&self) -> &Rules {
        &self.map.content().rules
    }

    pub fn now(&self) -> Ticks {
        self.now
    }

    pub fn time_of_day(&self) -> TimeOfDay {
        self.scenario.start_time.add_minutes(self.rules().ticks_to_minutes(self.now))
    }

    pub fn has_fog(&self) -> bool {
        self.fog
    }

    pub fn turn(&self) -> Option<Turn> {
        self.turn
    }

    pub fn active_unit(&self) -> Option<&Unit> {
        self.turn.map(|turn| &self[turn.unit])
    }

    /// `None` for the active unit, and for a unit that is not on the field.
    pub fn next_turn_time(&self, unit: UnitId) -> Option<Ticks> {
        self.turn_queue.find_turn_time(unit)
    }

    /// The side that is placing its units.
    pub fn deploying(&self) -> Option<Side> {
        self.deploying.first().copied()
    }

    /// The side that has to issue the next command.
    pub fn side_to_act(&self) -> Option<Side> {
        self.deploying().or(self.active_unit().map(|unit| unit.side))
    }

    pub fn outcome(&self) -> Option<BattleOutcome> {
        self.outcome
    }

    /// The participating sides, in ascending order.
    pub fn sides(&self) -> impl Iterator<Item = Side> {
        self.points.iter().map(|&(side, _)| side)
    }

    /// The index of `side` in [`Self::sides`].
    pub fn side_index(&self, side: Side) -> usize {
        self.sides().take_while(|&other| other != side).count()
    }

    pub fn points(&self, side: Side) -> u8 {
        self.points.get(self.side_index(side)).map_or(0, |&(_, points)| points)
    }

    /// The time at which the capture zone is next scored, or `None` without a capture zone.
    pub fn next_scoring(&self) -> Option<Ticks> {
        (!self.objective().capture_zone.is_empty()).then_some(self.next_scoring)
    }

    pub fn deadline(&self) -> Ticks {
        self.deadline
    }

    /// The delayed attacks that have not landed yet.
    pub fn delayed_attacks(&self) -> impl Iterator<Item = &DelayedAttack> {
        self.delayed_attacks.iter().map(Arc::as_ref)
    }

    pub fn find_delayed_attack(&self, unit: UnitId, slot: AbilitySlot) -> Option<&DelayedAttack> {
        self.delayed_attacks().find(|attack| attack.unit == unit && attack.slot == slot)
    }

    /// The light sources that abilities have placed on the map.
    pub fn torches(&self) -> &[Flame] {
        &self.torches
    }

    /// Every unit that started the battle, whatever its status.
    pub fn all_units(&self) -> &[Unit] {
        &self.units
    }

    /// Every unit of `side`, whatever its status.
    pub fn squad_of(&self, side: Side) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(move |unit| unit.side == side)
    }

    /// The units on the field. In a side's view, this excludes hidden units.
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.is_on_field())
    }

    pub fn units_of(&self, side: Side) -> impl Iterator<Item = &Unit> {
        self.units().filter(move |unit| unit.side == side)
    }

    pub fn enemies_of(&self, side: Side) -> impl Iterator<Item = &Unit> {
        self.units().filter(move |unit| unit.side != side)
    }

    pub(super) fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        &mut self.units[id.index()]
    }

    /// The stats of `unit`: its base type with its modifiers applied. Read every stat from here.
    pub fn unit_type_of(&self, unit: &Unit) -> &UnitType {
        &self.profiles[unit.id.index()].stats
    }

    pub fn customization_of(&self, unit: &Unit) -> &UnitCustomization {
        &self.profiles[unit.id.index()].customization
    }

    pub fn abilities_of(
        &self,
        unit: &Unit,
    ) -> impl Iterator<Item = (AbilitySlot, &Ability)> + use<'_> {
        (0..).map(AbilitySlot).zip(&self.unit_type_of(unit).abilities)
    }

    /// `slot` must be a valid index into the abilities of `unit`.
    pub fn ability_in_slot(&self, unit: UnitId, slot: AbilitySlot) -> &Ability {
        &self.unit_type_of(&self[unit]).abilities[slot.0]
    }

    pub fn nav_graph_for(&self, unit: &Unit) -> NavGraph<'_> {
        NavGraph::new(&self.map, self.unit_type_of(unit).movement_profile)
    }

    pub fn hex_of(&self, unit: &Unit) -> Hex {
        self.map[unit.tile].hex
    }

    pub fn is_large(&self, unit: &Unit) -> bool {
        self.unit_type_of(unit).movement_profile.footprint != Footprint::One
    }

    /// In hexes from the unit's center.
    pub fn footprint_radius(&self, unit: &Unit) -> u32 {
        self.unit_type_of(unit).movement_profile.footprint.radius()
    }

    /// The distance in hexes between the nearest tiles of two footprints.
    pub fn distance_between(&self, first: &Unit, second: &Unit) -> u32 {
        let center_distance = self.hex_of(first).distance(self.hex_of(second));
        center_distance.saturating_sub(self.footprint_radius(first) + self.footprint_radius(second))
    }

    /// The edge of the hex of `from` that faces `to`.
    pub(super) fn direction_between(&self, from: TileId, to: TileId) -> Edge {
        self.map[from].hex.edge_toward(self.map[to].hex)
    }

    /// The tiles of the unit's footprint, or only its center if the footprint does not fit.
    pub fn occupied_tiles(&self, unit: &Unit) -> SmallVec<TileId, 7> {
        let footprint = self.unit_type_of(unit).movement_profile.footprint;
        let tiles = self.map.find_footprint_tiles(footprint, unit.tile);
        tiles.unwrap_or_else(|| SmallVec::from([unit.tile]))
    }

    pub fn is_occupying(&self, unit: &Unit, tile: TileId) -> bool {
        unit.tile == tile
            || (self.is_large(unit)
                && self.hex_of(unit).distance(self.map[tile].hex) == 1
                && self.occupied_tiles(unit).contains(&tile))
    }

    #[inline]
    pub fn is_occupying_any(&self, unit: &Unit, tiles: &[TileId]) -> bool {
        if self.is_large(unit) {
            self.occupied_tiles(unit).iter().any(|tile| tiles.contains(tile))
        } else {
            tiles.contains(&unit.tile)
        }
    }

    pub fn unit_at(&self, tile: TileId) -> Option<&Unit> {
        self.units().find(|unit| self.is_occupying(unit, tile))
    }

    /// Returns a scenario with the current map, and a start on each unit's tile.
    pub fn to_scenario(&self) -> Scenario {
        let starts =
            self.units().map(|unit| StartPosition { side: unit.side, tile: unit.tile }).collect();
        Scenario { map: Map::clone(&self.map), starts, ..Scenario::clone(&self.scenario) }
    }

    /// Returns a copy in which each of `units` replaces the unit with the same id.
    pub fn with_units(&self, units: &[Unit]) -> Self {
        let mut state = self.clone();
        for unit in units {
            *state.unit_mut(unit.id) = *unit;
        }
        state
    }
}

impl Index<UnitId> for BattleState {
    type Output = Unit;

    fn index(&self, id: UnitId) -> &Unit {
        &self.units[id.index()]
    }
}
