//! Generates and ranks the plans for one turn.

mod abilities;
mod limits;
mod terrain;

use std::cmp::Reverse;

use rand::RngExt;

use super::{
    Evaluator, SeededRng, evaluator::REACH_SEARCH_EFFORT, scouting::find_scouting_tiles,
    weights::Score,
};
use crate::simulation::{
    battle::{
        BattleCommand, BattleState, Turn, Unit, forecast, movement, targeting, timeline, victory,
        vision,
    },
    content::{AbilityEffect, TargetFilter},
    map::TileId,
};
use limits::{FULL_SEARCH_LIMITS, PLAYOUT_SEARCH_LIMITS, SearchLimits};

/// A turn's commands. The second is not needed if the first ends the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TurnPlan(pub [BattleCommand; 2]);

impl TurnPlan {
    pub const WAIT: Self = Self([BattleCommand::EndTurn; 2]);

    fn from_commands(first: Option<BattleCommand>, second: Option<BattleCommand>) -> Self {
        let mut commands = first.into_iter().chain(second);
        Self([(); 2].map(|()| commands.next().unwrap_or(BattleCommand::EndTurn)))
    }

    pub fn find_action(self) -> Option<BattleCommand> {
        self.0.into_iter().find(|command| matches!(command, BattleCommand::Act { .. }))
    }
}

/// A plan and its resulting state. `optimistic_score` excludes the risk, so it is an upper bound.
struct PlanCandidate {
    plan: TurnPlan,
    optimistic_score: Score,
    after: BattleState,
}

pub(super) struct TurnPlanner<'a> {
    pub evaluator: Evaluator<'a>,
    unit: Unit,
    limits: &'static SearchLimits,
    scouting_tiles: Vec<TileId>,
}

impl<'a> TurnPlanner<'a> {
    /// A narrow search for turns inside a playout. It neither builds nor scouts.
    pub fn for_playout(evaluator: Evaluator<'a>) -> Self {
        Self {
            unit: evaluator.before[evaluator.turn.unit],
            evaluator,
            limits: &PLAYOUT_SEARCH_LIMITS,
            scouting_tiles: Vec::new(),
        }
    }

    pub fn for_full_search(evaluator: Evaluator<'a>) -> Self {
        Self {
            scouting_tiles: find_scouting_tiles(evaluator.before, evaluator.side),
            limits: &FULL_SEARCH_LIMITS,
            ..Self::for_playout(evaluator)
        }
    }

    /// Up to `count` plans with their scores, the best first.
    pub fn find_best_plans(&self, count: usize, rng: &mut SeededRng) -> Vec<(Score, TurnPlan)> {
        let mut candidates = self.generate_candidates();
        for candidate in &mut candidates {
            candidate.optimistic_score += rng.random_range(0..=self.evaluator.weights.max_noise);
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.optimistic_score));
        let mut best = Vec::<(Score, TurnPlan)>::new();
        for PlanCandidate { plan, optimistic_score, after } in
            candidates.into_iter().take(self.limits.max_risk_evaluations)
        {
            if best
                .get(count - 1)
                .is_some_and(|&(cutoff_score, _)| cutoff_score >= optimistic_score)
            {
                break;
            }
            let score = optimistic_score - self.score_risk(&after);
            best.insert(best.partition_point(|&(other, _)| other >= score), (score, plan));
        }
        best.truncate(count);
        best
    }

    fn generate_candidates(&self) -> Vec<PlanCandidate> {
        let Evaluator { before: state, turn, .. } = self.evaluator;
        let positions = self.rank_positions(state);
        let mut candidates = vec![self.evaluate_plan(TurnPlan::WAIT, state.clone())];
        candidates.extend(self.generate_move_candidates(state, &positions, None));
        if turn.has_acted {
            return candidates;
        }
        let mut actions = Vec::new();
        for (slot, ability) in state
            .abilities_of(&self.unit)
            .filter(|&(slot, _)| targeting::check_ability_ready(state, &self.unit, slot).is_ok())
        {
            let is_construction = ability
                .effects
                .iter()
                .any(|effect| effect.terrain_name().is_some() || *effect == AbilityEffect::Ladder);
            if !is_construction {
                actions.extend(self.generate_ability_candidates(&positions, slot, ability));
                actions.extend(self.generate_breach_candidates(&positions, slot, ability));
            }
            if is_construction
                || (ability.base_damage().is_some() && ability.targets != TargetFilter::Ground)
            {
                actions.extend(
                    positions
                        .iter()
                        .take(self.limits.max_build_positions)
                        .flat_map(|user| self.generate_terrain_candidates(user, slot)),
                );
            }
        }
        actions.sort_by_key(|candidate| Reverse(candidate.optimistic_score));
        let stationary_actions =
            actions.iter().filter(|action| action.plan.0[1] == BattleCommand::EndTurn);
        for PlanCandidate { plan, after, .. } in stationary_actions.take(self.limits.max_retreats) {
            let is_layout_unchanged = after.map().changed_hexes().len()
                == state.map().changed_hexes().len()
                && after.all_units().iter().all(|unit| {
                    unit.tile == state[unit.id].tile && unit.status == state[unit.id].status
                });
            let new_positions = (!is_layout_unchanged).then(|| self.rank_positions(after));
            candidates.extend(self.generate_move_candidates(
                after,
                new_positions.as_ref().unwrap_or(&positions),
                plan.find_action(),
            ));
        }
        candidates.extend(actions);
        candidates
    }

    /// Returns a copy of the active unit on each reachable tile, in descending order of estimated
    /// score.
    fn rank_positions(&self, state: &BattleState) -> Vec<Unit> {
        let unit = state[self.unit.id];
        if self.evaluator.turn.has_moved || !unit.is_on_field() || state.outcome().is_some() {
            return vec![unit];
        }
        self.evaluator.context.add_effort(REACH_SEARCH_EFFORT);
        let mut positions: Vec<_> = movement::find_reachable_tiles(state, &unit)
            .into_iter()
            .map(|to| unit.with_tile(to.tile))
            .collect();
        positions
            .sort_by_cached_key(|unit| Reverse(self.evaluator.estimate_tile_score(state, unit)));
        positions
    }

    /// The moves that can follow `first`, which has led to `state`.
    fn generate_move_candidates(
        &self,
        state: &BattleState,
        positions: &[Unit],
        first: Option<BattleCommand>,
    ) -> Vec<PlanCandidate> {
        let unit = &state[self.unit.id];
        let evaluate_move = |to| {
            let plan = TurnPlan::from_commands(first, Some(BattleCommand::Move { to }));
            let is_escaping =
                victory::can_use_exit(state, unit) && state.objective().exit.contains(&to);
            let after = if is_escaping
                && let Ok(forecast) = forecast::forecast_command(state, BattleCommand::Move { to })
            {
                forecast.after
            } else {
                state.with_units(&[unit.with_tile(to)])
            };
            self.evaluate_plan(plan, after)
        };
        let destinations =
            positions.iter().map(|position| position.tile).filter(|&to| to != unit.tile);
        destinations.take(self.limits.max_moves).map(evaluate_move).collect()
    }

    fn evaluate_plan(&self, plan: TurnPlan, after: BattleState) -> PlanCandidate {
        let Evaluator { before: state, turn, .. } = self.evaluator;
        let has_moved = turn.has_moved
            || plan.0.iter().any(|command| matches!(command, BattleCommand::Move { .. }));
        let next_turn_time = timeline::compute_next_turn_time(
            state,
            Turn { has_moved, has_acted: turn.has_acted || plan.find_action().is_some(), ..turn },
        );
        let weights = self.evaluator.weights;
        let delay_penalty = (next_turn_time - state.now()).0 * weights.turn_delay;
        let action_penalty = Score::from(plan.find_action().is_some()) * weights.action_penalty;
        let optimistic_score =
            self.evaluator.score_state(&after, next_turn_time) - delay_penalty - action_penalty;
        PlanCandidate { plan, optimistic_score, after }
    }

    /// The penalty for the danger to the active unit and to allies that it displaced, and for
    /// scouting tiles that remain unseen.
    fn score_risk(&self, after: &BattleState) -> Score {
        let evaluator = &self.evaluator;
        let before = evaluator.before;
        let moved = after
            .units_of(evaluator.side)
            .filter(|ally| ally.id != self.unit.id && ally.tile != before[ally.id].tile);
        let added_dangers = moved.map(|ally| {
            (evaluator.score_danger(after, ally) - evaluator.score_danger(before, &before[ally.id]))
                .max(0)
        });
        let mut risk =
            evaluator.score_danger(after, &after[self.unit.id]) + added_dangers.sum::<Score>();
        if !self.scouting_tiles.is_empty() {
            let vision = vision::compute_vision(after, evaluator.side);
            let unseen_count =
                self.scouting_tiles.iter().filter(|&&tile| !vision.can_see_tile(tile)).count();
            risk += unseen_count as Score * evaluator.weights.unscouted_tile;
        }
        risk
    }
}
