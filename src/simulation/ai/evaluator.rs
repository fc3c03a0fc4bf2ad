//! The static evaluation function: scores a battle state for one side.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::{
    DistanceFields,
    weights::{EvaluationWeights, Score, VICTORY_SCORE},
};
use crate::simulation::{
    battle::{
        AttackPositions, BattleState, Turn, Unit, UnitId, UnitStatus, forecast, threat, timeline,
        victory,
    },
    content::{Delivery, Health, ObjectiveKind, Price, Ticks},
    map::{Side, TileId},
};

/// The price used for a unit type that has none.
const DEFAULT_UNIT_PRICE: Price = Price(8);
/// The effort of one reachability search, in evaluated positions.
pub(super) const REACH_SEARCH_EFFORT: u32 = 16;
/// The effort of finding one enemy's maximum damage from its cached attack positions.
const DAMAGE_ESTIMATE_EFFORT: u32 = 2;

/// The data that all evaluators of one decision share.
pub(super) struct EvaluationContext<'a> {
    pub distance_fields: DistanceFields<'a>,
    pub weights: &'a EvaluationWeights,
    /// Cached by unit and tile. As an approximation, entries stay valid when other units move.
    attack_positions: RefCell<FxHashMap<(UnitId, TileId), AttackPositions>>,
    effort: Cell<u32>,
}

impl<'a> EvaluationContext<'a> {
    pub fn new(distance_fields: DistanceFields<'a>, weights: &'a EvaluationWeights) -> Self {
        Self {
            distance_fields,
            weights,
            attack_positions: RefCell::default(),
            effort: Cell::new(0),
        }
    }

    /// The work done so far, in evaluated positions. Slower operations count as several.
    pub fn effort(&self) -> u32 {
        self.effort.get()
    }

    pub fn add_effort(&self, position_count: u32) {
        self.effort.set(self.effort.get() + position_count);
    }
}

/// Scores the possible results of `turn`, relative to `before`, for the active `side`.
pub(super) struct Evaluator<'a> {
    pub before: &'a BattleState,
    pub turn: Turn,
    pub side: Side,
    pub context: &'a EvaluationContext<'a>,
    pub weights: &'a EvaluationWeights,
}

impl<'a> Evaluator<'a> {
    /// Returns `None` if no unit is active in `before`.
    pub fn new(before: &'a BattleState, context: &'a EvaluationContext<'a>) -> Option<Self> {
        let turn = before.turn()?;
        Some(Self { before, turn, side: before[turn.unit].side, context, weights: context.weights })
    }

    /// A cheap score for the tile of `unit` that ignores other units. Used for move ordering.
    pub fn estimate_tile_score(&self, state: &BattleState, unit: &Unit) -> Score {
        let is_in_zone = victory::is_in_capture_zone(state, unit)
            && self.context.distance_fields.is_contesting_zone(self.side);
        let is_targeted =
            state.delayed_attacks().any(|attack| state.is_occupying_any(unit, &attack.tiles));
        self.score_position(state, unit)
            + (Score::from(is_in_zone) - Score::from(is_targeted)) * self.weights.zone_unit
    }

    /// Scores `state`, excluding [`Self::score_danger`]. The active unit acts again at
    /// `next_turn_time`.
    pub fn score_state(&self, state: &BattleState, next_turn_time: Ticks) -> Score {
        self.context.add_effort(1);
        let unit_scores = state.all_units().iter().map(|unit| {
            self.apply_side_sign(
                unit.side,
                self.score_unit_value(state, unit) + self.score_position(state, unit)
                    - self.score_stagger(state, unit.id),
            )
        });
        let outcome_score = state
            .outcome()
            .and_then(|outcome| outcome.winner)
            .map_or(0, |side| self.apply_side_sign(side, VICTORY_SCORE));
        let aggression_score = self.score_aggression(self.before, state);
        let breach_score = self.count_opened_breaches(state) as Score * self.weights.breach;
        unit_scores.sum::<Score>()
            + aggression_score
            + outcome_score
            + breach_score
            + self.score_capture_zone(state, next_turn_time)
            + self.score_delayed_attacks(state, next_turn_time)
    }

    /// How many of the side's breaches have an obstacle broken in `state`, or about to be.
    pub fn count_opened_breaches(&self, state: &BattleState) -> usize {
        let breaches = self.context.distance_fields.get_breaches(self.side).iter();
        breaches.filter(|breach| breach.has_progress(state)).count()
    }

    /// The expected loss, as a positive score, from the attacks that enemies could make on `unit`.
    pub fn score_danger(&self, state: &BattleState, unit: &Unit) -> Score {
        let EvaluationWeights { damage_risk_percent, death_risk_percent, .. } = *self.weights;
        let is_key_unit = victory::key_unit(state).is_some_and(|key_unit| key_unit.id == unit.id);
        // The key unit under `Slay` ignores danger; otherwise it avoids combat until the deadline.
        let is_slay_target = is_key_unit && state.objective().kind == ObjectiveKind::Slay;
        if damage_risk_percent == 0
            || is_slay_target
            || !unit.is_on_field()
            || state.outcome().is_some()
        {
            return 0;
        }
        let nearby_enemies = state.enemies_of(self.side).filter(|enemy| {
            state.distance_between(enemy, unit) <= threat::compute_threat_radius(state, enemy)
        });
        let damage: Health =
            nearby_enemies.map(|enemy| self.compute_max_damage(state, enemy, unit)).sum();
        let wounded = Unit { health: (unit.health - damage).max(Health::ZERO), ..*unit };
        let death_loss =
            if is_key_unit { VICTORY_SCORE / 2 } else { self.score_unit_value(state, &wounded) };
        let loss = self.score_unit_value(state, unit) - self.score_unit_value(state, &wounded);
        (loss * damage_risk_percent
            + Score::from(damage >= unit.health) * death_loss * death_risk_percent)
            / 100
    }

    fn compute_max_damage(&self, state: &BattleState, enemy: &Unit, victim: &Unit) -> Health {
        let mut cache = self.context.attack_positions.borrow_mut();
        let attack_positions = cache.entry((enemy.id, enemy.tile)).or_insert_with(|| {
            self.context.add_effort(REACH_SEARCH_EFFORT);
            // Prefers `before`, so that the cached entry does not depend on the candidate move.
            let is_tile_in_before = self.before.map().contains_tile(enemy.tile);
            let reference_state = if is_tile_in_before { self.before } else { state };
            threat::compute_attack_positions(reference_state, enemy)
        });
        self.context.add_effort(DAMAGE_ESTIMATE_EFFORT);
        attack_positions.compute_max_damage(state, victim)
    }

    /// Returns `-aggression` if any ally lost health, or else `aggression` if any enemy did.
    fn score_aggression(&self, before: &BattleState, after: &BattleState) -> Score {
        let damaged_units =
            after.all_units().iter().filter(|unit| unit.health < before[unit.id].health);
        damaged_units
            .map(|unit| self.apply_side_sign(unit.side, -self.weights.aggression))
            .min()
            .unwrap_or(0)
    }

    fn apply_side_sign(&self, side: Side, score: Score) -> Score {
        if side == self.side { score } else { -score }
    }

    /// The value is concave in health, which makes a squad focus its attacks on one enemy.
    fn score_unit_value(&self, state: &BattleState, unit: &Unit) -> Score {
        let unit_type = state.unit_type_of(unit);
        let weights = self.weights;
        let health = unit.health.0;
        let max_health = unit_type.health.0;
        let price = unit_type.price.unwrap_or(DEFAULT_UNIT_PRICE).0;
        let health_score = match unit_type.price {
            Some(_) => {
                weights.health * price * health / max_health * (5 * max_health - health)
                    / (4 * max_health)
            }
            None => weights.key_unit_health * health,
        };
        let value =
            weights.unit_alive * price + health_score + weights.supply * Score::from(unit.supplies);
        match unit.status {
            UnitStatus::OnField | UnitStatus::Unseen => value,
            UnitStatus::Escaped => value + weights.escape,
            UnitStatus::Defeated | UnitStatus::Fled => 0,
        }
    }

    /// The penalty, as a positive score, for the ticks by which falls have postponed the next turn
    /// of `unit`. It is 0 in a later turn, because a playout includes the delay's consequences.
    fn score_stagger(&self, state: &BattleState, unit: UnitId) -> Score {
        match (self.before.next_turn_time(unit), state.next_turn_time(unit)) {
            (Some(before), Some(after))
                if state.turn().is_some_and(|turn| turn.unit == self.turn.unit)
                    && state.now() == self.before.now() =>
            {
                (after - before).0 * self.weights.stagger
            }
            _ => 0,
        }
    }

    /// Scores the progress of `unit` toward its destination and its gain in height since `before`.
    fn score_position(&self, state: &BattleState, unit: &Unit) -> Score {
        let unit_before = &self.before[unit.id];
        if !unit.is_on_field()
            || (unit.tile == unit_before.tile && state.map().changed_hexes().is_empty())
        {
            return 0;
        }
        let is_shooter = state.abilities_of(unit).any(|(_, ability)| {
            ability.is_attack()
                && matches!(ability.delivery, Delivery::Shot { .. } | Delivery::Bolt { .. })
        });
        let height_weight =
            if is_shooter { self.weights.shooter_height } else { self.weights.height };
        let rise =
            (state.map()[unit.tile].height - self.before.map()[unit_before.tile].height).to_steps();
        let progress =
            self.score_cost_to_go(self.before, unit_before) - self.score_cost_to_go(state, unit);
        progress + rise.0 * height_weight
    }

    /// The penalty, as a positive score, for the remaining route cost of `unit`.
    pub fn score_cost_to_go(&self, state: &BattleState, unit: &Unit) -> Score {
        let multiplier = if victory::can_use_exit(state, unit) { 2 } else { 1 };
        self.context.distance_fields.estimate_cost_to_go(unit, state.hex_of(unit)).0
            * self.weights.cost_to_go
            * multiplier
    }

    fn score_capture_zone(&self, state: &BattleState, next_turn_time: Ticks) -> Score {
        let weights = self.weights;
        let Some(scoring_time) = state
            .next_scoring()
            .filter(|_| self.context.distance_fields.is_contesting_zone(self.side))
        else {
            return 0;
        };
        let list_opponents = || state.sides().filter(|&side| side != self.side);
        let count_units = |side| victory::count_units_in_zone(state, side) as Score;
        let unit_lead =
            count_units(self.side) - list_opponents().map(count_units).max().unwrap_or(0);
        let point_lead = Score::from(state.points(self.side))
            - Score::from(list_opponents().map(|side| state.points(side)).max().unwrap_or(0));
        let urgency = if scoring_time <= next_turn_time { 2 } else { 1 };
        let control_score =
            unit_lead * weights.zone_unit + unit_lead.signum() * weights.zone_majority * urgency;
        // Under other objectives, the zone only discourages stalling.
        let is_secondary = victory::key_unit(state).is_some() || state.objective().kind.has_exit();
        (control_score + point_lead * weights.victory_point) / if is_secondary { 4 } else { 1 }
    }

    /// Scores the expected damage of pending delayed attacks, discounted for units that can dodge.
    fn score_delayed_attacks(&self, state: &BattleState, next_turn_time: Ticks) -> Score {
        let threatening_attacks = state
            .delayed_attacks()
            .filter(|attack| state.units().any(|unit| state.is_occupying_any(unit, &attack.tiles)));
        let score = threatening_attacks.map(|attack| {
            let after = forecast::simulate_delayed_attack(state, attack).after;
            let losses = state.units().map(|unit| {
                let can_dodge = timeline::has_turn_before(
                    state,
                    unit.id,
                    attack.lands_at,
                    Some(next_turn_time),
                );
                let percent = if can_dodge {
                    self.weights.dodgeable_attack_percent
                } else {
                    self.weights.unavoidable_attack_percent
                };
                let loss = self.score_unit_value(state, unit)
                    - self.score_unit_value(&after, &after[unit.id]);
                self.apply_side_sign(unit.side, -loss * percent / 100)
            });
            losses.sum::<Score>() + self.score_aggression(state, &after)
        });
        score.sum()
    }
}
