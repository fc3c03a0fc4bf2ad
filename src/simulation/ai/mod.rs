//! The AI player. It simulates candidate turns on its side's view with the real rules, and chooses
//! the one with the highest score. Higher levels use more evaluation terms and search further
//! ahead.

mod breach;
mod breach_routes;
mod distance_fields;
mod evaluator;
mod lookahead;
mod planner;
mod scouting;
mod weights;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use crate::simulation::battle::{
    BattleCommand, BattleState, SideView, StateHash, forecast, movement, targeting,
};
use distance_fields::DistanceFields;
use evaluator::{EvaluationContext, Evaluator};
use planner::{TurnPlan, TurnPlanner};
use weights::EvaluationWeights;

/// A portable generator, so that a seed gives the same battle on every platform.
pub type SeededRng = Xoshiro256PlusPlus;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum AiLevel {
    /// Chooses a random legal command. A baseline for measurements.
    Random,
    /// Like `Normal`, but stays on the hill nearest to its start. A baseline for measurements.
    Camper,
    /// Advances to the objective and attacks, ignoring counterattacks.
    Easy,
    /// Scores every plan for the turn, including the damage that enemies could then deal.
    Normal,
    /// Compares the best plans of `Normal` by playouts along the timeline.
    Hard,
}

/// The AI of one side. The same seed and the same views always give the same commands.
#[derive(Clone, Debug)]
pub struct AiPlayer {
    level: AiLevel,
    seed: u64,
    /// The second command of the current plan, with the hash of the state in which it is valid.
    planned_command: Option<(StateHash, BattleCommand)>,
}

impl AiPlayer {
    pub fn new(level: AiLevel, seed: u64) -> Self {
        Self { level, seed, planned_command: None }
    }

    /// Returns a legal command for the side to act in `view`.
    pub fn choose_command(&mut self, view: &SideView) -> BattleCommand {
        if let Some((expected_hash, command)) = self.planned_command.take()
            && expected_hash == StateHash::from_state(view)
        {
            return command;
        }
        let TurnPlan([first, second]) = self.plan_turn(view).unwrap_or(TurnPlan::WAIT);
        self.planned_command = forecast::forecast_command(view, first)
            .ok()
            .map(|forecast| (StateHash::from_state(&forecast.after), second));
        first
    }

    fn plan_turn(&self, view: &SideView) -> Option<TurnPlan> {
        let unit = view.active_unit()?;
        let turn_bits = (view.now().0 as u64) << 16 | u64::from(unit.id.0) << 8;
        let phase_bits =
            view.turn().map_or(0, |turn| u64::from(turn.has_moved) + 2 * u64::from(turn.has_acted));
        let mut rng = SeededRng::seed_from_u64(self.seed.rotate_left(40) ^ turn_bits ^ phase_bits);
        if self.level == AiLevel::Random {
            return plan_random_turn(view, &mut rng);
        }
        let distance_fields =
            DistanceFields::new(view, (self.level == AiLevel::Camper).then_some(unit.side));
        let weights = if self.level == AiLevel::Easy {
            &EvaluationWeights::EASY
        } else {
            &EvaluationWeights::NORMAL
        };
        let context = EvaluationContext::new(distance_fields, weights);
        let planner = TurnPlanner::for_full_search(Evaluator::new(view, &context)?);
        if self.level == AiLevel::Hard {
            lookahead::choose_plan(planner, &mut rng)
        } else {
            planner.find_best_plans(1, &mut rng).first().map(|&(_, plan)| plan)
        }
    }
}

fn plan_random_turn(state: &BattleState, rng: &mut SeededRng) -> Option<TurnPlan> {
    let first = choose_random_command(state, rng)?;
    let after = forecast::forecast_command(state, first).ok()?.after;
    let second = choose_random_command(&after, rng).unwrap_or(BattleCommand::EndTurn);
    Some(TurnPlan([first, second]))
}

fn choose_random_command(state: &BattleState, rng: &mut SeededRng) -> Option<BattleCommand> {
    [movement::list_legal_moves(state), targeting::list_legal_actions(state)]
        .concat()
        .choose(rng)
        .copied()
}
