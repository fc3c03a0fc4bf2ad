//! Range, line of sight and melee reach: whether an ability gets from its user to a target.

use std::iter;

use smallvec::SmallVec;

use super::{BattleState, CommandError, Unit, movement};
use crate::simulation::{
    content::{Delivery, Height, Steps},
    map::{Hex, TileId},
    visibility::Viewpoint,
};

/// An empty tile is aimed at as if a unit of this height stood on it.
pub(super) const DEFAULT_TARGET_HEIGHT: Steps = Steps(2);

#[derive(Clone, Copy)]
pub(super) enum AimTarget<'a> {
    Unit(&'a Unit),
    Tile(TileId),
}

impl AimTarget<'_> {
    pub fn to_viewpoint(self, state: &BattleState) -> Viewpoint {
        let height = match self {
            Self::Unit(unit) => state.unit_type_of(unit).movement_profile.height,
            Self::Tile(_) => DEFAULT_TARGET_HEIGHT,
        };
        Viewpoint::new(state.map(), self.center_tile(), height)
    }

    fn center_tile(self) -> TileId {
        match self {
            Self::Unit(unit) => unit.tile,
            Self::Tile(tile) => tile,
        }
    }

    fn list_tiles(self, state: &BattleState) -> SmallVec<TileId, 7> {
        match self {
            Self::Unit(unit) => state.occupied_tiles(unit),
            Self::Tile(tile) => SmallVec::from([tile]),
        }
    }

    /// Returns the distance in hexes from the nearest tile of `user`.
    fn compute_distance(self, state: &BattleState, user: &Unit) -> u32 {
        match self {
            Self::Unit(unit) => state.distance_between(user, unit),
            Self::Tile(tile) => {
                let distance = state.hex_of(user).distance(state.map()[tile].hex);
                distance.saturating_sub(state.footprint_radius(user))
            }
        }
    }
}

pub(super) fn validate_delivery(
    state: &BattleState,
    user: &Unit,
    delivery: Delivery,
    target: AimTarget,
) -> Result<(), CommandError> {
    if delivery == Delivery::Melee {
        return validate_melee(state, user, target);
    }
    let target_tile = target.center_tile();
    let distance = target.compute_distance(state, user);
    let min_range = delivery.range_bounds().0.into();
    let max_range = compute_range_to(state, user, delivery, target_tile);
    if !(min_range..=max_range).contains(&distance) {
        return Err(CommandError::OutOfRange { distance, min_range, max_range });
    }
    let is_projectile =
        matches!(delivery, Delivery::Shot { .. } | Delivery::Bolt { .. } | Delivery::Lob { .. });
    if is_projectile && movement::is_engaged(state, user) {
        return Err(CommandError::Engaged);
    }

    let map = state.map();
    let from = AimTarget::Unit(user).to_viewpoint(state);
    let to = target.to_viewpoint(state);
    let has_ceiling = |tile| map.ceiling_height(tile).is_some();
    match delivery {
        Delivery::Thrust(length) => validate_thrust(state, user, target, length),
        Delivery::Lob { .. } if has_ceiling(user.tile) || has_ceiling(target_tile) => {
            Err(CommandError::BlockedByCeiling)
        }
        Delivery::Lob { .. } => Ok(()),
        Delivery::Cast { .. } if is_open_neighbor(state, user.tile, target_tile) => Ok(()),
        _ if !from.has_line_of_sight(map, to) => Err(CommandError::NoLineOfSight),
        Delivery::Bolt { .. }
            if !from.has_line_of_sight_with(map, to, build_occlusion_test(state, user, target)) =>
        {
            Err(CommandError::LineBlockedByUnit)
        }
        _ => Ok(()),
    }
}

/// Returns an upper bound on the range of `delivery`, in hexes from the center of `user`.
pub fn compute_max_range(state: &BattleState, user: &Unit, delivery: Delivery) -> u32 {
    let extra_range = match delivery {
        Delivery::Shot { .. } => state.rules().attacks.max_extra_range,
        _ => 0,
    };
    u32::from(delivery.range_bounds().1) + u32::from(extra_range) + state.footprint_radius(user)
}

/// Returns the range toward `target` in hexes. A shot from high ground has extra range.
fn compute_range_to(state: &BattleState, user: &Unit, delivery: Delivery, target: TileId) -> u32 {
    let base_range = u32::from(delivery.range_bounds().1);
    if !matches!(delivery, Delivery::Shot { .. })
        || state.unit_type_of(user).movement_profile.can_fly
    {
        return base_range;
    }
    let rules = &state.rules().attacks;
    let steps_above = state.map().height_difference(target, user.tile).0.max(0).unsigned_abs();
    let extra_range = steps_above / u32::from(rules.steps_per_extra_range.get());
    base_range + extra_range.min(rules.max_extra_range.into())
}

/// Returns whether two tiles are adjacent, at any heights, with no wall or floor between them.
fn is_open_neighbor(state: &BattleState, from: TileId, to: TileId) -> bool {
    let map = state.map();
    map[from].hex.edge_to(map[to].hex).is_some_and(|edge| !map.is_walled_off(from, edge, to))
}

/// Succeeds if any tile of `user` is in melee reach of any tile of `target`.
pub(super) fn validate_melee(
    state: &BattleState,
    user: &Unit,
    target: AimTarget,
) -> Result<(), CommandError> {
    if target.compute_distance(state, user) > 1 {
        return Err(CommandError::NotAdjacent);
    }
    let mut most_specific_error = CommandError::NotAdjacent;
    for from in state.occupied_tiles(user) {
        for to in target.list_tiles(state) {
            match validate_melee_reach(state, from, to) {
                Ok(()) => return Ok(()),
                Err(CommandError::NotAdjacent) => {}
                Err(error) => most_specific_error = error,
            }
        }
    }
    Err(most_specific_error)
}

fn validate_melee_reach(state: &BattleState, from: TileId, to: TileId) -> Result<(), CommandError> {
    let map = state.map();
    if map[from].hex == map[to].hex {
        return Err(CommandError::WalledOff);
    }
    let edge = map[from].hex.edge_to(map[to].hex).ok_or(CommandError::NotAdjacent)?;
    let height_difference = map.height_difference(from, to).abs();
    let limit = state.rules().attacks.melee_reach;
    if height_difference > limit {
        return Err(CommandError::OutOfMeleeReach { height_difference, limit });
    }
    if map.is_walled_off(from, edge, to) {
        return Err(CommandError::WalledOff);
    }
    Ok(())
}

fn validate_thrust(
    state: &BattleState,
    user: &Unit,
    target: AimTarget,
    length: u8,
) -> Result<(), CommandError> {
    let line = trace_thrust_line(state, user, target.center_tile(), length);
    if target.list_tiles(state).iter().any(|tile| line.contains(tile)) {
        return Ok(());
    }
    match validate_melee(state, user, target) {
        Ok(()) | Err(CommandError::NotAdjacent) => Err(CommandError::NotInLine),
        Err(error) => Err(error),
    }
}

/// Returns up to `length` tiles from `user` toward `target`, ending on the first obstacle.
pub(super) fn trace_thrust_line(
    state: &BattleState,
    user: &Unit,
    target: TileId,
    length: u8,
) -> SmallVec<TileId, 4> {
    let map = state.map();
    let melee_reach = state.rules().attacks.melee_reach;
    let edge = state.direction_between(user.tile, target);
    let find_next_tile = |&from: &TileId| {
        if map.terrain_of(from).cost.is_none() && map.obstacle_top(from) > map[from].height {
            return None;
        }
        map.tiles_in_hex(map[from].hex.neighbor(edge))
            .filter(|&to| map.height_difference(user.tile, to).abs() <= melee_reach)
            .filter(|&to| !map.is_walled_off(from, edge, to))
            .min_by_key(|&to| map.height_difference(from, to).abs())
    };
    iter::successors(Some(user.tile), find_next_tile)
        .skip(1 + state.footprint_radius(user) as usize)
        .take(length.into())
        .collect()
}

/// Returns a predicate for whether a point is inside a unit other than `user` and `target`.
fn build_occlusion_test(
    state: &BattleState,
    user: &Unit,
    target: AimTarget,
) -> impl Fn(Hex, Height) -> bool {
    let user_id = user.id;
    let target_id = match target {
        AimTarget::Unit(unit) => Some(unit.id),
        AimTarget::Tile(tile) => state.unit_at(tile).map(|unit| unit.id),
    };
    move |hex, height| {
        state.units().filter(|unit| unit.id != user_id && Some(unit.id) != target_id).any(|unit| {
            let bottom = state.map()[unit.tile].height;
            let top = bottom + state.unit_type_of(unit).movement_profile.height.to_height();
            state.hex_of(unit).distance(hex) <= state.footprint_radius(unit)
                && (bottom..top).contains(&height)
        })
    }
}
