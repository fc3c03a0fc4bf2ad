//! Pushes, pulls and throws, and the falls, collisions and drowning that they cause.

use std::iter;

use super::{BattleEvent, BattleState, DamageSource, Unit, UnitId, executor::Executor, movement};
use crate::simulation::{
    content::{Health, Steps},
    map::{Edge, Hex, TileId},
    nav::MoveError,
};

/// The `drop` of a fall through a floor that has no tile below it.
pub const BOTTOMLESS_DROP: Steps = Steps(99);
/// The search radius for a free tile, for a unit that cannot stand on its own.
const SCRAMBLE_RADIUS_HEXES: u32 = 8;

impl Executor {
    pub(super) fn push_unit(&mut self, id: UnitId, direction: Edge, hexes: u8) {
        for _ in 0..hexes {
            if !self.push_one_hex(id, direction) {
                break;
            }
        }
    }

    /// Stops when the unit is adjacent to `user`.
    pub(super) fn pull_unit(&mut self, id: UnitId, user: &Unit, hexes: u8) {
        for _ in 0..hexes {
            let unit = self.state[id];
            let direction = self.state.direction_between(unit.tile, user.tile);
            if self.state.distance_between(user, &unit) <= 1 || !self.push_one_hex(id, direction) {
                break;
            }
        }
    }

    /// Throws the unit to the farthest tile within `hexes` that it can land on. Walls, and cliffs
    /// taller than `user`, end the trajectory.
    pub(super) fn throw_unit(&mut self, id: UnitId, user: &Unit, direction: Edge, hexes: u8) {
        let state = &self.state;
        let map = state.map();
        let unit = &state[id];
        let max_rise = state.unit_type_of(user).movement_profile.height;
        let find_next_tile = |&from: &TileId| {
            let to = find_top_tile(state, map[from].hex.neighbor(direction), user.tile, max_rise)?;
            (!map.is_walled_off(from, direction, to)).then_some(to)
        };
        let destination = iter::successors(Some(unit.tile), find_next_tile)
            .skip(1)
            .take(hexes.into())
            .filter(|&to| can_land_on(state, unit, to))
            .last();
        match destination {
            Some(to) => {
                let drop = map.height_difference(to, user.tile) + state.rules().falls.throw_height;
                self.emit_event(BattleEvent::Thrown { unit: id, to });
                self.resolve_landing(id, drop);
            }
            None => self.resolve_collision(id, direction, None),
        }
    }

    /// Returns whether the push or pull can continue.
    fn push_one_hex(&mut self, id: UnitId, direction: Edge) -> bool {
        let state = &self.state;
        let unit = &state[id];
        let Some(to) = find_push_destination(state, unit, direction) else {
            self.resolve_collision(id, direction, None);
            return false;
        };
        let drop = state.map().height_difference(to, unit.tile);
        let occupant = state.unit_at(to).map(|occupant| occupant.id);
        if occupant.is_some() && drop <= state.rules().falls.max_safe_drop {
            self.resolve_collision(id, direction, occupant);
            return false;
        }
        self.emit_event(BattleEvent::Pushed { unit: id, to });
        self.resolve_landing(id, drop)
    }

    fn resolve_collision(&mut self, id: UnitId, direction: Edge, other: Option<UnitId>) {
        let amount = self.state.rules().falls.collision;
        self.emit_event(BattleEvent::Bumped { unit: id, toward: direction });
        self.deal_damage(id, amount, DamageSource::Collision);
        if let Some(other) = other {
            self.deal_damage(other, amount, DamageSource::Collision);
        }
    }

    /// Drops a unit from the collapsed tile `floor` to `below`.
    pub(super) fn fall_through_floor(&mut self, id: UnitId, floor: TileId, below: Option<TileId>) {
        let drop =
            below.map_or(BOTTOMLESS_DROP, |to| self.state.map().height_difference(to, floor));
        if let Some(to) = below
            && self.state[id].tile == floor
        {
            self.emit_event(BattleEvent::Fell { unit: id, to });
        }
        self.resolve_landing(id, drop);
    }

    /// Resolves a fall of `drop` onto the unit's current tile. Returns whether the drop was safe
    /// and the unit can stay there.
    pub(super) fn resolve_landing(&mut self, id: UnitId, drop: Steps) -> bool {
        let unit = self.state[id];
        let rules = self.state.rules().falls.clone();
        let units_below: Vec<_> =
            movement::find_overlapping_units(&self.state, &unit).map(|other| other.id).collect();
        if !self.state.unit_type_of(&unit).movement_profile.can_fly {
            let into_water = self.state.map()[unit.tile].is_wet();
            let amount = compute_fall_damage(&self.state, drop, into_water);
            self.deal_damage(id, amount, DamageSource::Fall { drop, into_water });
            let entry_cost = self.state.nav_graph_for(&unit).entry_cost(unit.tile);
            if matches!(entry_cost, Err(MoveError::TooDeep { .. })) {
                self.deal_damage(id, rules.drowning, DamageSource::DeepWater);
            }
            if let Some(long_fall) = rules.long_fall
                && drop >= long_fall.min_drop
                && self.state[id].health > Health::ZERO
                && self.state.next_turn_time(id).is_some()
            {
                self.emit_event(BattleEvent::Staggered { unit: id, delay: long_fall.delay });
            }
        }
        for other in units_below {
            self.deal_damage(other, rules.landed_on, DamageSource::LandedOn);
        }
        self.ensure_valid_tile(id) && drop <= rules.max_safe_drop
    }

    /// Moves a living unit off a tile that it cannot stay on. Returns whether the tile was valid.
    pub(super) fn ensure_valid_tile(&mut self, id: UnitId) -> bool {
        let state = &self.state;
        let unit = &state[id];
        let can_stay = state.map().contains_tile(unit.tile)
            && state.nav_graph_for(unit).can_stand(unit.tile)
            && movement::find_overlapping_units(state, unit)
                .all(|other| other.health == Health::ZERO);
        if !can_stay && unit.health > Health::ZERO {
            match find_nearest_free_tile(state, unit) {
                Some(to) => self.emit_event(BattleEvent::Scrambled { unit: id, to }),
                None => self.deal_damage(id, unit.health, DamageSource::Stranded),
            }
        }
        can_stay
    }
}

/// Returns `None` if a cliff, a barrier, a ceiling or an obstacle blocks the push.
fn find_push_destination(state: &BattleState, unit: &Unit, direction: Edge) -> Option<TileId> {
    let map = state.map();
    let from = unit.tile;
    let max_rise = state.rules().falls.min_wall_height - Steps(1);
    let to = find_top_tile(state, map[from].hex.neighbor(direction), from, max_rise)?;
    let is_blocked = map[from].barrier_at(direction).is_some()
        || map[to].barrier_at(direction.opposite()).is_some_and(|barrier| {
            map.barrier_type(barrier).height_class.to_steps() >= map.height_difference(to, from)
        })
        || map
            .clearance_between(from, to)
            .is_some_and(|clearance| clearance < state.unit_type_of(unit).movement_profile.height)
        || !can_land_on(state, unit, to);
    (!is_blocked).then_some(to)
}

/// Returns the highest tile of `hex` that is at most `max_rise` above `origin`.
fn find_top_tile(state: &BattleState, hex: Hex, origin: TileId, max_rise: Steps) -> Option<TileId> {
    let map = state.map();
    map.tiles_in_hex(hex).take_while(|&tile| map.height_difference(origin, tile) <= max_rise).last()
}

/// A unit can land in deep water, and on an impassable tile far enough below it, such as a pit.
fn can_land_on(state: &BattleState, unit: &Unit, to: TileId) -> bool {
    let map = state.map();
    match state.nav_graph_for(unit).entry_cost(to) {
        Ok(_) | Err(MoveError::TooDeep { .. }) => true,
        Err(_) => {
            let drop = (map[unit.tile].height - map.obstacle_top(to)).to_steps();
            drop > state.rules().falls.max_safe_drop
        }
    }
}

fn compute_fall_damage(state: &BattleState, drop: Steps, into_water: bool) -> Health {
    let rules = &state.rules().falls;
    let unsafe_steps = (drop - rules.max_safe_drop).0.max(0);
    let damage = (rules.damage_per_step * unsafe_steps).min(rules.max_damage);
    if into_water { Health(damage.0 / 2) } else { damage }
}

/// Minimizes the distance in hexes plus the difference of the surface heights in steps.
fn find_nearest_free_tile(state: &BattleState, unit: &Unit) -> Option<TileId> {
    let map = state.map();
    let graph = state.nav_graph_for(unit);
    let origin = &map[unit.tile];
    map.tiles_within(origin.hex, SCRAMBLE_RADIUS_HEXES)
        .filter(|&to| graph.can_stand(to) && movement::has_room_for(state, &unit.with_tile(to)))
        .min_by_key(|&to| {
            let rise = (map[to].surface_height() - origin.surface_height()).to_steps();
            let distance = origin.hex.distance(map[to].hex);
            (distance + rise.0.unsigned_abs(), distance, map[to].is_wet(), to)
        })
}
