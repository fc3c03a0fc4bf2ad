//! The damage of an attack, with its bonuses and penalties.

use serde::{Deserialize, Serialize};

use super::{
    BattleState, Unit,
    delivery::{self, AimTarget},
};
use crate::simulation::{
    content::{Ability, Delivery, Health, MomentumBonus, Rules},
    map::Edge,
};

/// The terms of an attack's damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DamageBreakdown {
    pub base: Health,
    pub height: Health,
    pub momentum: Health,
    pub flank: Health,
    pub wading: Health,
    /// Subtracted.
    pub cover: Health,
    /// Subtracted. Absent from the saves of rules without `uphill_penalty`.
    #[serde(default)]
    pub uphill: Health,
}

impl DamageBreakdown {
    /// Sums the terms. The result is at least `min_damage`, and fits the 16 bits of a save file.
    pub fn compute_total(self, rules: &Rules) -> Health {
        let sum = self.base + self.height + self.momentum + self.flank + self.wading
            - self.cover
            - self.uphill;
        sum.clamp(rules.attacks.min_damage, u16::MAX.into())
    }
}

pub(super) fn compute_damage(
    state: &BattleState,
    user: &Unit,
    ability: &Ability,
    base: Health,
    target: &Unit,
) -> DamageBreakdown {
    let map = state.map();
    let rules = &state.rules().attacks;
    let is_melee = ability.delivery.is_melee();
    let is_shot = matches!(ability.delivery, Delivery::Shot { .. });
    let is_bolt = matches!(ability.delivery, Delivery::Bolt { .. });
    let uses_height =
        (is_melee || is_shot || is_bolt) && !state.unit_type_of(user).movement_profile.can_fly;
    let steps_above = map.height_difference(target.tile, user.tile);
    let is_uphill = steps_above.0 < 0 && -steps_above >= rules.high_ground;
    let is_wading =
        map[target.tile].is_wet() && !state.unit_type_of(target).movement_profile.can_swim;
    DamageBreakdown {
        base,
        height: apply_if(uses_height, rules.compute_height_bonus(steps_above)),
        momentum: ability
            .momentum
            .map_or(Health::ZERO, |momentum| compute_momentum_bonus(state, user, momentum)),
        flank: apply_if(is_melee && is_flanked(state, user, target), rules.flank_bonus),
        wading: apply_if(is_wading, rules.wading_bonus),
        cover: apply_if(is_shot && has_cover(state, user, target), rules.cover),
        uphill: apply_if(uses_height && is_uphill, rules.uphill_penalty),
    }
}

fn apply_if(condition: bool, amount: Health) -> Health {
    if condition { amount } else { Health::ZERO }
}

fn compute_momentum_bonus(state: &BattleState, user: &Unit, momentum: MomentumBonus) -> Health {
    let map = state.map();
    match momentum {
        MomentumBonus::Charge { hexes, bonus } => {
            let distance = map[user.move_origin].hex.distance(state.hex_of(user));
            apply_if(distance >= hexes.into(), bonus)
        }
        MomentumBonus::Leap { drop, bonus } => {
            apply_if(map.height_difference(user.tile, user.move_origin) >= drop, bonus)
        }
    }
}

/// Returns whether an ally of `user` is in melee reach on the opposite side of `target`.
fn is_flanked(state: &BattleState, user: &Unit, target: &Unit) -> bool {
    state.units_of(user.side).filter(|ally| ally.id != user.id).any(|ally| {
        delivery::validate_melee(state, ally, AimTarget::Unit(target)).is_ok()
            && state.direction_between(target.tile, ally.tile)
                == state.direction_between(target.tile, user.tile).opposite()
    })
}

/// Returns whether `target` is on terrain with cover, or behind a barrier that the shot crosses.
fn has_cover(state: &BattleState, user: &Unit, target: &Unit) -> bool {
    let map = state.map();
    let hex = state.hex_of(target);
    let has_barrier = |edge: Edge| {
        map[target.tile].barrier_at(edge).is_some()
            || map
                .tiles_in_hex(hex.neighbor(edge))
                .filter(|&neighbor| map.height_difference(target.tile, neighbor).0.abs() <= 1)
                .any(|neighbor| map[neighbor].barrier_at(edge.opposite()).is_some())
    };
    // A line through a vertex crosses either of two edges, depending on its bias.
    let mut incoming_edges = [1.0, -1.0]
        .into_iter()
        .filter_map(|bias| hex.edge_to(hex.line_to(state.hex_of(user), bias).nth(1)?));
    map.terrain_of(target.tile).cover || incoming_edges.any(has_barrier)
}
