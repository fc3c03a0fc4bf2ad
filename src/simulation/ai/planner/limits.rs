//! Bounds on the number of plans that the planner evaluates.

/// How many candidates of each category are evaluated, in descending order of estimated score.
pub(super) struct SearchLimits {
    /// Tiles to move to without acting, or after acting.
    pub max_moves: usize,
    /// Actions from the unit's current tile that are combined with a subsequent move.
    pub max_retreats: usize,
    /// Tiles from which to use one ability on one target.
    pub max_attack_positions: usize,
    /// Targets for an ability that is aimed at the ground.
    pub max_ground_targets: usize,
    /// Tiles from which to build or break. Each recomputes all distance fields.
    pub max_build_positions: usize,
    /// Plans for which the risk is computed.
    pub max_risk_evaluations: usize,
}

pub(super) const FULL_SEARCH_LIMITS: SearchLimits = SearchLimits {
    max_moves: usize::MAX,
    max_retreats: 2,
    max_attack_positions: usize::MAX,
    max_ground_targets: 4,
    max_build_positions: 2,
    max_risk_evaluations: 80,
};
pub(super) const PLAYOUT_SEARCH_LIMITS: SearchLimits = SearchLimits {
    max_moves: 5,
    max_retreats: 1,
    max_attack_positions: 3,
    max_ground_targets: 1,
    max_build_positions: 0,
    max_risk_evaluations: 4,
};
