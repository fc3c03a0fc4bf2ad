//! The conditions under which a push, a pull or a throw has no effect.

use serde::{Deserialize, Serialize};

use super::{BattleState, Unit};
use crate::simulation::content::{AbilityEffect, Delivery, Steps};

/// The reason that a unit is not moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resistance {
    /// The target's weight exceeds the user's.
    TooHeavy,
    /// The target is more than `limit` above the user.
    TooHigh { limit: Steps },
}

/// Returns `None` if `effect` can move `target`, or is not forced movement.
///
/// A lob ignores weight and height, and a flying `user` ignores height.
pub(super) fn find_resistance(
    state: &BattleState,
    user: &Unit,
    delivery: Delivery,
    effect: &AbilityEffect,
    target: &Unit,
) -> Option<Resistance> {
    let max_rise = match effect {
        _ if matches!(delivery, Delivery::Lob { .. }) => return None,
        AbilityEffect::Push(_) => state.rules().falls.max_push_rise,
        AbilityEffect::Pull(_) => state.rules().falls.max_pull_rise,
        AbilityEffect::Throw(_) => None,
        _ => return None,
    };
    let user_type = state.unit_type_of(user);
    if state.unit_type_of(target).weight > user_type.weight {
        return Some(Resistance::TooHeavy);
    }
    let limit = max_rise.filter(|_| !user_type.movement_profile.can_fly)?;
    (state.map().height_difference(user.tile, target.tile) > limit)
        .then_some(Resistance::TooHigh { limit })
}
