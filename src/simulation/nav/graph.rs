//! The navigation graph of one movement profile, and the cost of its edges.

use smallvec::SmallVec;

use super::{BreakPower, MoveError};
use crate::simulation::{
    content::{BarrierHeight, Cost, Footprint, Height, MovementProfile, Steps},
    map::{Edge, Map, TileId},
};

/// A map as a graph for one movement profile. It ignores other units.
#[derive(Clone, Copy, Debug)]
pub struct NavGraph<'a> {
    pub map: &'a Map,
    pub movement_profile: MovementProfile,
    pub(super) break_power: BreakPower,
}

/// One edge of the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NavMove {
    pub from: TileId,
    pub to: TileId,
    pub via: NavConnection,
    pub cost: Cost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NavConnection {
    Edge(Edge),
    Ladder,
}

impl<'a> NavGraph<'a> {
    pub fn new(map: &'a Map, movement_profile: MovementProfile) -> Self {
        Self { map, movement_profile, break_power: BreakPower::Nothing }
    }

    /// The graph for the first unit type of the default squad, which maps are generated and checked
    /// for.
    pub fn for_standard_unit(map: &'a Map) -> Self {
        let content = map.content();
        Self::new(map, content.unit_types[content.standard_unit_type()].movement_profile)
    }

    /// The standard unit's graph, with the lowest climb and drop limits of any purchasable unit
    /// type.
    pub fn least_agile(map: &'a Map) -> Self {
        let mut movement_profile = Self::for_standard_unit(map).movement_profile;
        for (_, unit_type) in
            map.content().unit_types.iter().filter(|(_, unit_type)| unit_type.price.is_some())
        {
            movement_profile.max_climb =
                movement_profile.max_climb.min(unit_type.movement_profile.max_climb);
            movement_profile.max_drop =
                movement_profile.max_drop.min(unit_type.movement_profile.max_drop);
        }
        Self::new(map, movement_profile)
    }

    /// Returns the cost of entering `tile` without climbing, or why the unit cannot stand there.
    pub fn entry_cost(self, tile: TileId) -> Result<Cost, MoveError> {
        if self.movement_profile.footprint != Footprint::One {
            let footprint_tiles = self
                .map
                .find_footprint_tiles(self.movement_profile.footprint, tile)
                .ok_or(MoveError::TooNarrow)?;
            if footprint_tiles[1..].iter().any(|&other| self.compute_ground_cost(other).is_err()) {
                return Err(MoveError::TooNarrow);
            }
        }
        self.compute_ground_cost(tile)
    }

    pub fn can_stand(self, tile: TileId) -> bool {
        self.entry_cost(tile).is_ok()
    }

    /// The height of the unit's feet on tile `id`. A swimmer floats in deep water.
    pub fn standing_height(self, id: TileId) -> Height {
        let tile = &self.map[id];
        let float_height = if self.movement_profile.can_swim {
            tile.water_depth - Height::STEP
        } else {
            Height::ZERO
        };
        tile.height + float_height.max(Height::ZERO)
    }

    /// Returns the move from `from` to `to` with its cost, or what blocks it. Previews, the AI and
    /// command execution all use this function.
    pub fn evaluate_move(
        self,
        from: TileId,
        via: NavConnection,
        to: TileId,
    ) -> Result<NavMove, MoveError> {
        if self.movement_profile.can_fly {
            return self.check_flight(from, via, to).map(|cost| NavMove { from, to, via, cost });
        }
        let entry_cost = self.entry_cost(to)?;
        let crossing_cost = match via {
            NavConnection::Edge(edge) => self.compute_crossing_cost(from, edge, to)?,
            NavConnection::Ladder => self.map.content().rules.movement.ladder,
        };
        Ok(NavMove { from, to, via, cost: entry_cost + crossing_cost })
    }

    /// The moves out of `from`.
    pub fn moves_from(self, from: TileId) -> impl Iterator<Item = NavMove> + use<> {
        self.collect_moves(from, |via, to| self.evaluate_move(from, via, to).ok())
    }

    /// The moves that end on `to`. They differ from [`Self::moves_from`], as drops can be one-way.
    pub fn moves_into(self, to: TileId) -> impl Iterator<Item = NavMove> + use<> {
        self.collect_moves(to, |via, from| {
            self.evaluate_move(from, via.reversed(), to).ok().filter(|_| self.can_pass(from))
        })
    }

    /// Whether the reverse of `step` is impossible.
    pub fn is_one_way(self, step: NavMove) -> bool {
        let has_ladder = self.map[step.to].ladder() == Some(step.from);
        !has_ladder && self.evaluate_move(step.to, step.via.reversed(), step.from).is_err()
    }

    /// Calls `create_move` for each tile that an edge or a ladder connects to `tile`.
    fn collect_moves(
        self,
        tile: TileId,
        create_move: impl Fn(NavConnection, TileId) -> Option<NavMove>,
    ) -> smallvec::IntoIter<NavMove, 8> {
        let mut moves = SmallVec::new();
        if self.can_pass(tile) {
            for (edge, other) in self.map.neighbor_tiles(tile) {
                moves.extend(create_move(NavConnection::Edge(edge), other));
            }
            moves.extend(
                self.map[tile].ladder().and_then(|other| create_move(NavConnection::Ladder, other)),
            );
        }
        moves.into_iter()
    }

    pub(super) fn can_pass(self, tile: TileId) -> bool {
        if self.movement_profile.can_fly {
            self.check_airspace(tile).is_ok()
        } else {
            self.can_stand(tile)
        }
    }

    /// The cost of flying into tile `id`.
    fn check_airspace(self, id: TileId) -> Result<Cost, MoveError> {
        let terrain = self.map.terrain_of(id);
        let mut cost = Cost(1);
        if terrain.cost.is_none() && (terrain.indoors || self.map.ceiling_height(id).is_some()) {
            cost = self
                .get_terrain_break_cost(id)
                .ok_or(MoveError::Impassable(self.map[id].terrain))?;
        }
        self.check_headroom(self.map.headroom(id)).map(|()| cost)
    }

    /// The cost of flying from `from` to `to`. Only ceilings, and high walls under a roof, block
    /// it.
    fn check_flight(self, from: TileId, via: NavConnection, to: TileId) -> Result<Cost, MoveError> {
        let mut cost = self.check_airspace(to)?;
        let NavConnection::Edge(edge) = via else { return Ok(cost) };
        let clearance = self.map.clearance_between(from, to);
        let is_roofed = clearance.is_some() || self.map.terrain_of(to).indoors;
        let barriers = self.map.barriers_between(from, edge, to);
        for wall in barriers.filter(|&id| {
            is_roofed && self.map.barrier_type(id).height_class == BarrierHeight::High
        }) {
            cost += self.get_barrier_break_cost(wall, from, to).ok_or(MoveError::Barrier(wall))?;
        }
        self.check_headroom(clearance).map(|()| cost)
    }

    fn compute_ground_cost(self, id: TileId) -> Result<Cost, MoveError> {
        let tile = &self.map[id];
        let cost = (self.map.terrain_of(id).cost)
            .or_else(|| self.get_terrain_break_cost(id))
            .ok_or(MoveError::Impassable(tile.terrain))?;
        if tile.slope.is_too_steep() {
            return Err(MoveError::TooSteep);
        }
        self.check_headroom(self.map.headroom(id))?;
        match tile.water_depth.to_steps() {
            _ if self.movement_profile.can_swim => Ok(cost),
            depth if depth > self.movement_profile.max_wade_depth => {
                Err(MoveError::TooDeep { depth, limit: self.movement_profile.max_wade_depth })
            }
            _ if tile.is_wet() => Ok(cost + self.map.content().rules.movement.wading),
            _ => Ok(cost),
        }
    }

    fn compute_crossing_cost(
        self,
        from: TileId,
        edge: Edge,
        to: TileId,
    ) -> Result<Cost, MoveError> {
        // One attack breaks the barriers on both sides of the edge.
        let mut break_cost = Cost::ZERO;
        for barrier in self.map.barriers_between(from, edge, to) {
            let cost = self
                .get_barrier_break_cost(barrier, from, to)
                .ok_or(MoveError::Barrier(barrier))?;
            break_cost = break_cost.max(cost);
        }
        if self.break_power != BreakPower::Nothing
            && self.map.terrain_of(to).cost.is_none()
            && !self.is_within_melee_reach(from, to)
        {
            return Err(MoveError::Impassable(self.map[to].terrain));
        }
        let rise = (self.standing_height(to) - self.standing_height(from)).to_steps();
        if rise > self.movement_profile.max_climb {
            return Err(MoveError::TooHigh { rise, limit: self.movement_profile.max_climb });
        }
        if -rise > self.movement_profile.max_drop {
            return Err(MoveError::TooFarDown {
                drop: -rise,
                limit: self.movement_profile.max_drop,
            });
        }
        self.check_headroom(self.map.clearance_between(from, to))?;
        let rules = &self.map.content().rules.movement;
        Ok(break_cost + rules.per_step_climbed * (rise - rules.free_climb).0.max(0))
    }

    fn check_headroom(self, headroom: Option<Steps>) -> Result<(), MoveError> {
        match headroom {
            Some(headroom) if headroom < self.movement_profile.height => {
                Err(MoveError::TooLow { headroom, unit_height: self.movement_profile.height })
            }
            _ => Ok(()),
        }
    }
}

impl NavConnection {
    fn reversed(self) -> Self {
        match self {
            Self::Edge(edge) => Self::Edge(edge.opposite()),
            Self::Ladder => Self::Ladder,
        }
    }
}
