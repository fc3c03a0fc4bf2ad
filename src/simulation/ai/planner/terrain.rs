//! Generates the plans that change the map: breaking obstacles, and building.

use std::cell::OnceCell;

use super::{PlanCandidate, TurnPlanner};
use crate::simulation::{
    ai::{
        evaluator::{EvaluationContext, Evaluator, REACH_SEARCH_EFFORT},
        weights::Score,
    },
    battle::{AbilitySlot, BattleState, Unit, targeting},
    content::Ability,
    map::TileId,
    nav::BreakPower,
};

/// The effort of recomputing all distance fields, in evaluated positions.
const TERRAIN_EVALUATION_EFFORT: u32 = 30 * REACH_SEARCH_EFFORT;
/// The maximum number of tiles from which an attack on one breach target is simulated. It is enough
/// for all the target's neighbors.
const MAX_BREACH_SIMULATIONS: usize = 6;

impl TurnPlanner<'_> {
    /// The uses of `ability` that break an obstacle on a route of the unit's side.
    pub(super) fn generate_breach_candidates(
        &self,
        positions: &[Unit],
        slot: AbilitySlot,
        ability: &Ability,
    ) -> Vec<PlanCandidate> {
        let state = self.evaluator.before;
        let breaches = self.evaluator.context.distance_fields.get_breaches(self.evaluator.side);
        let mut targets: Vec<_> = breaches
            .iter()
            .filter(|breach| BreakPower::from_ability(ability) >= breach.required_power)
            .filter(|breach| {
                state.map().contains_tile(breach.step.to)
                    && state.map().contains_tile(breach.step.from)
            })
            .flat_map(|breach| breach.list_targets(state.map(), ability))
            .collect();
        if targets.is_empty() {
            return Vec::new();
        }
        targets.sort();
        targets.dedup();
        let opened_count = self.evaluator.count_opened_breaches(state);
        let range = targeting::compute_max_range(state, &self.unit, ability.delivery);
        let list_actions = |target: TileId| {
            let moved = positions.iter().filter(|user| user.tile != self.unit.tile);
            ([&self.unit].into_iter().chain(moved))
                .filter(move |user| state.hex_of(user).distance(state.map()[target].hex) <= range)
                .filter(move |user| targeting::validate_target(state, user, slot, target).is_ok())
                .take(MAX_BREACH_SIMULATIONS)
                .map(move |user| self.evaluate_action(user, slot, target))
                .filter(move |action| {
                    self.evaluator.count_opened_breaches(&action.after) > opened_count
                })
                .take(self.limits.max_ground_targets)
        };
        targets.into_iter().flat_map(list_actions).collect()
    }

    /// The uses of `slot` that build on or break the empty tiles next to `user`.
    pub(super) fn generate_terrain_candidates(
        &self,
        user: &Unit,
        slot: AbilitySlot,
    ) -> impl Iterator<Item = PlanCandidate> {
        let state = self.evaluator.before;
        let baseline_score = OnceCell::new();
        let neighbors = state.map().neighbor_tiles(user.tile).map(|(_, tile)| tile);
        let is_empty =
            move |&tile: &TileId| state.unit_at(tile).is_none_or(|occupant| occupant.id == user.id);
        let targets = neighbors
            .filter(is_empty)
            .filter(move |&tile| targeting::validate_target(state, user, slot, tile).is_ok());
        targets.map(move |target| {
            let mut candidate = self.evaluate_action(user, slot, target);
            let baseline_score =
                *baseline_score.get_or_init(|| self.score_terrain(&state.with_units(&[*user])));
            candidate.optimistic_score += self.score_terrain(&candidate.after) - baseline_score;
            candidate
        })
    }

    /// Scores the terms that a map change affects: every unit's route cost, and the danger to
    /// allies.
    fn score_terrain(&self, state: &BattleState) -> Score {
        self.evaluator.context.add_effort(TERRAIN_EVALUATION_EFFORT);
        let context = EvaluationContext::new(
            self.evaluator.context.distance_fields.with_state(state),
            self.evaluator.weights,
        );
        let Some(evaluator) = Evaluator::new(state, &context) else { return 0 };
        let unit_scores = state.units().map(|unit| {
            let cost_to_go = evaluator.score_cost_to_go(state, unit);
            if unit.side == evaluator.side {
                -cost_to_go - evaluator.score_danger(state, unit)
            } else {
                cost_to_go
            }
        });
        unit_scores.sum()
    }
}
