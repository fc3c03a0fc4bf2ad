//! Squad budgets, and random squads within them.

use std::ops::RangeInclusive;

use rand::{RngExt, seq::IndexedRandom};

use super::SeededRng;
use crate::simulation::content::{Content, MAX_SQUAD_SIZE, ObjectiveKind, Price, UnitTypeId};

const MAX_UNITS_PER_TYPE: usize = 2;
const MAX_RANDOM_ATTEMPTS: usize = 400;

/// The budget and the unit count that one side's squad must meet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SquadLimits {
    pub budget: Price,
    pub size: RangeInclusive<usize>,
}

pub fn compute_squad_price(content: &Content, squad: &[UnitTypeId]) -> Price {
    squad.iter().filter_map(|&unit_type| content.unit_types[unit_type].price).sum()
}

impl SquadLimits {
    pub fn for_side(content: &Content, objective_kind: ObjectiveKind, side_index: usize) -> Self {
        let budget = content.rules.victory_terms(objective_kind).budget_for_side(side_index);
        let average_size =
            budget.0 as usize / usize::from(content.rules.squads.average_price.get());
        Self {
            budget,
            size: average_size.saturating_sub(1).max(1)..=(average_size + 1).min(MAX_SQUAD_SIZE),
        }
    }

    /// Limits for exactly `unit_count` units, at the average price each.
    pub fn for_size(content: &Content, unit_count: usize) -> Self {
        let unit_price = Price(content.rules.squads.average_price.get().into());
        Self { budget: unit_price * unit_count as i32, size: unit_count..=unit_count }
    }

    pub fn is_met_by(&self, content: &Content, squad: &[UnitTypeId]) -> bool {
        compute_squad_price(content, squad) == self.budget && self.size.contains(&squad.len())
    }

    pub fn can_add_unit(
        &self,
        content: &Content,
        squad: &[UnitTypeId],
        unit_type: UnitTypeId,
    ) -> bool {
        let remaining_budget = self.budget - compute_squad_price(content, squad);
        squad.len() < *self.size.end()
            && content.unit_types[unit_type].price.is_some_and(|price| price <= remaining_budget)
    }

    /// Returns the units of `squad` that fit the limits, taken in order.
    pub fn trim_squad(&self, content: &Content, squad: &[UnitTypeId]) -> Vec<UnitTypeId> {
        let mut trimmed = Vec::new();
        for &unit_type in squad {
            if self.can_add_unit(content, &trimmed, unit_type) {
                trimmed.push(unit_type);
            }
        }
        trimmed
    }

    /// Returns a random squad that spends the whole budget, or else the most expensive one found in
    /// `MAX_RANDOM_ATTEMPTS` attempts.
    pub fn generate_squad(&self, content: &Content, rng: &mut SeededRng) -> Vec<UnitTypeId> {
        let purchasable =
            content.unit_types.iter().filter(|(_, unit_type)| unit_type.price.is_some());
        let purchasable: Vec<_> = purchasable.map(|(id, _)| id).collect();
        let mut best = Vec::new();
        for _ in 0..MAX_RANDOM_ATTEMPTS {
            let size = rng.random_range(*self.size.start() as u32..=*self.size.end() as u32);
            let squad: Vec<_> =
                (0..size).filter_map(|_| purchasable.choose(rng).copied()).collect();
            let is_varied = squad
                .iter()
                .all(|a| squad.iter().filter(|&b| a == b).count() <= MAX_UNITS_PER_TYPE);
            let price = compute_squad_price(content, &squad);
            if is_varied && price <= self.budget && price > compute_squad_price(content, &best) {
                best = squad;
            }
            if self.is_met_by(content, &best) {
                break;
            }
        }
        if best.is_empty() { vec![content.standard_unit_type()] } else { best }
    }
}
