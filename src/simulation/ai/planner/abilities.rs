//! Generates the plans that use an ability on units, or on the ground near them.

use std::cmp::Reverse;

use super::{PlanCandidate, TurnPlan, TurnPlanner};
use crate::simulation::{
    battle::{AbilitySlot, BattleCommand, Unit, forecast, movement, targeting},
    content::{Ability, AbilityEffect, TargetFilter},
    map::TileId,
};

/// The effort of simulating one ability, in evaluated positions.
const ABILITY_SIMULATION_EFFORT: u32 = 2;

impl TurnPlanner<'_> {
    /// The uses of `ability` on each selected target, from the current tile and from `positions`.
    pub(super) fn generate_ability_candidates(
        &self,
        positions: &[Unit],
        slot: AbilitySlot,
        ability: &Ability,
    ) -> Vec<PlanCandidate> {
        let state = self.evaluator.before;
        let range = targeting::compute_max_range(state, &self.unit, ability.delivery) + 1;
        let targets = self.select_targets(positions, slot, ability, range);
        let evaluate_target = |target| {
            let hex = state.map()[target].hex;
            let can_hit_target = move |user: &&Unit| {
                state.hex_of(user).distance(hex) <= range
                    && targeting::validate_target(state, user, slot, target).is_ok()
            };
            let moved =
                positions.iter().filter(|user| user.tile != self.unit.tile).filter(can_hit_target);
            let users = [&self.unit]
                .into_iter()
                .filter(can_hit_target)
                .chain(moved.take(self.limits.max_attack_positions));
            users.map(move |user| self.evaluate_action(user, slot, target))
        };
        let self_targeted = (positions.iter().filter(|_| ability.delivery.range_bounds().0 == 0))
            .filter(|user| targeting::validate_target(state, user, slot, user.tile).is_ok())
            .take(self.limits.max_attack_positions)
            .map(|user| self.evaluate_action(user, slot, user.tile));
        targets.into_iter().flat_map(evaluate_target).chain(self_targeted).collect()
    }

    /// The candidate target tiles of `ability`, for any of `positions`.
    fn select_targets(
        &self,
        positions: &[Unit],
        slot: AbilitySlot,
        ability: &Ability,
        range: u32,
    ) -> Vec<TileId> {
        let state = self.evaluator.before;
        let map = state.map();
        let max_distance = range
            + movement::movement_budget(state, &self.unit).0.unsigned_abs()
            + u32::from(ability.radius);
        let is_relevant = |other: &&Unit| match ability.targets {
            TargetFilter::Ground => (other.side == self.unit.side) != ability.is_attack(),
            filter => targeting::matches_target_filter(filter, &self.unit, other),
        };
        let units = (state.units().filter(is_relevant)).filter(|other| {
            other.id != self.unit.id && state.distance_between(&self.unit, other) <= max_distance
        });
        if ability.targets != TargetFilter::Ground {
            return units.map(|other| other.tile).collect();
        }
        if !ability.is_attack()
            && ability.effects.iter().any(|effect| matches!(effect, AbilityEffect::Light(_)))
        {
            return self.scouting_tiles.clone();
        }
        let margin = u32::from(ability.radius > 0 && self.limits.max_ground_targets > 1);
        let mut tiles: Vec<_> = units
            .flat_map(|unit| {
                map.tiles_within(state.hex_of(unit), margin + state.footprint_radius(unit))
            })
            .collect();
        tiles.sort();
        tiles.dedup();
        let scored_targets = tiles.into_iter().filter_map(|target| {
            let user = positions
                .iter()
                .find(|user| targeting::validate_target(state, user, slot, target).is_ok())?;
            let baseline_score =
                self.evaluator.score_state(&state.with_units(&[*user]), state.now());
            let score = self.evaluate_action(user, slot, target).optimistic_score;
            Some((score - baseline_score, target))
        });
        let mut scored_targets: Vec<_> = scored_targets.collect();
        scored_targets.sort_by_key(|&(gain, _)| Reverse(gain));
        scored_targets
            .into_iter()
            .take(self.limits.max_ground_targets)
            .map(|(_, target)| target)
            .collect()
    }

    /// Evaluates moving to the tile of `user`, if needed, and then using `slot` on `target`.
    pub(super) fn evaluate_action(
        &self,
        user: &Unit,
        slot: AbilitySlot,
        target: TileId,
    ) -> PlanCandidate {
        self.evaluator.context.add_effort(ABILITY_SIMULATION_EFFORT);
        let move_command =
            (user.tile != self.unit.tile).then_some(BattleCommand::Move { to: user.tile });
        let after = forecast::simulate_ability(self.evaluator.before, user, slot, target).after;
        self.evaluate_plan(
            TurnPlan::from_commands(move_command, Some(BattleCommand::Act { slot, target })),
            after,
        )
    }
}
