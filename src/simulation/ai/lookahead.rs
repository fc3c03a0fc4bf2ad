//! The search of the hard level: successive halving over playouts. Each stage plays the remaining
//! plans out with the normal level's policy for every unit, then discards the worse half.

use std::cmp::Reverse;

use rand::{RngExt, SeedableRng};

use super::{Evaluator, SeededRng, TurnPlan, TurnPlanner, weights::Score};
use crate::simulation::{
    battle::{BattleCommand, BattleEvent, BattleState, forecast},
    content::Ticks,
};

const MAX_CANDIDATES: usize = 12;
/// At most this many candidates differ only in the unit's final tile.
const MAX_CANDIDATES_PER_ACTION: usize = 5;
const MAX_PLANS_CONSIDERED: usize = 60;
/// Long enough for every unit to reply, and for the active unit to act again.
const PLAYOUT_HORIZON_TICKS: Ticks = Ticks(110);
/// In evaluated positions. A time limit would make the choice depend on the machine.
const EFFORT_BUDGET: u32 = 30_000;
/// Caps the playouts per plan when they are cheap, as more add no information.
const MAX_ROUNDS_PER_STAGE: Score = 8;

struct PlayoutCandidate {
    plan: TurnPlan,
    /// The planner's score, without playouts.
    static_score: Score,
    /// The sum of the scores of its playouts.
    playout_total: Score,
}

pub(super) fn choose_plan(planner: TurnPlanner, rng: &mut SeededRng) -> Option<TurnPlan> {
    let evaluator = &planner.evaluator;
    let mut candidates = select_candidates(&planner, rng);
    let stage_count = candidates.len().next_power_of_two().ilog2();
    let mut round_count = 0;
    for stage in 1..=stage_count {
        loop {
            // Uses one `seed` for all candidates (common random numbers) to reduce variance.
            let seed = rng.random();
            let effort_before = evaluator.context.effort();
            for candidate in &mut candidates {
                candidate.playout_total += run_playout(evaluator, candidate.plan, seed);
            }
            round_count += 1;
            let projected_effort = 2 * evaluator.context.effort() - effort_before;
            if projected_effort > EFFORT_BUDGET * stage / stage_count
                || round_count >= MAX_ROUNDS_PER_STAGE * stage as Score
            {
                break;
            }
        }
        candidates.sort_by_key(|candidate| {
            Reverse(candidate.playout_total + candidate.static_score * round_count / 2)
        });
        candidates.truncate(candidates.len().div_ceil(2));
    }
    candidates.first().map(|candidate| candidate.plan)
}

fn select_candidates(planner: &TurnPlanner, rng: &mut SeededRng) -> Vec<PlayoutCandidate> {
    let mut candidates = Vec::<PlayoutCandidate>::new();
    for (static_score, plan) in planner.find_best_plans(MAX_PLANS_CONSIDERED, rng) {
        let same_action_count = candidates
            .iter()
            .filter(|other| other.plan.find_action() == plan.find_action())
            .count();
        if same_action_count < MAX_CANDIDATES_PER_ACTION && candidates.len() < MAX_CANDIDATES {
            candidates.push(PlayoutCandidate { plan, static_score, playout_total: 0 });
        }
    }
    candidates
}

fn run_playout(evaluator: &Evaluator, plan: TurnPlan, seed: u64) -> Score {
    let mut state = simulate_plan(evaluator.before, plan);
    while state.now() <= evaluator.before.now() + PLAYOUT_HORIZON_TICKS
        && let Some(next_evaluator) = Evaluator::new(&state, evaluator.context)
    {
        let mut rng = SeededRng::seed_from_u64(seed ^ u64::from(next_evaluator.turn.unit.0));
        let reply = TurnPlanner::for_playout(next_evaluator)
            .find_best_plans(1, &mut rng)
            .first()
            .map_or(TurnPlan::WAIT, |&(_, plan)| plan);
        state = simulate_plan(&state, reply);
    }
    evaluator.score_state(&state, state.now())
}

/// Applies a plan to `state`, and returns the state at the start of the next turn.
fn simulate_plan(state: &BattleState, TurnPlan([first, second]): TurnPlan) -> BattleState {
    let mut state = state.clone();
    for command in [first, second, BattleCommand::EndTurn] {
        let Ok(forecast) = forecast::forecast_command(&state, command) else { continue };
        if forecast.events.iter().any(BattleEvent::is_turn_end) {
            return forecast::advance_to_next_turn(forecast).after;
        }
        state = forecast.after;
    }
    state
}
