//! The `stats` of the arena's report: the sources of damage, and the use of turns and abilities.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::{self, Display},
};

use serde::Serialize;

use super::report::format_percentage;
use crate::{
    file_io::to_printable,
    simulation::{
        battle::{BattleEvent, BattleState, DamageBreakdown, DamageSource},
        content::Health,
    },
    statistics::find_percentile,
};

/// The counts from the events of one battle.
#[derive(Default)]
pub(super) struct BattleCounts {
    pub turn_count: usize,
    /// The number of uses of each `unit type: ability` in the battle, including those with none.
    pub ability_use_counts: BTreeMap<String, usize>,
    idle_turn_count: usize,
    damage: BTreeMap<&'static str, usize>,
    attack_count: usize,
    height_attack_count: usize,
    /// For each defeated unit, the number of attacks that hit it.
    attacks_per_kill: Vec<usize>,
}

impl BattleCounts {
    /// `state` is the state after `events`, which are all the events of the battle.
    pub fn from_events<'a>(
        state: &BattleState,
        events: impl Iterator<Item = &'a BattleEvent>,
    ) -> Self {
        let format_ability = |unit, slot| {
            let unit_type = state.unit_type_of(&state[unit]);
            format!("{}: {}", unit_type.key, state.ability_in_slot(unit, slot).key)
        };
        let mut counts = Self::default();
        let mut lost_health = vec![Health::ZERO; state.all_units().len()];
        let mut hit_counts = vec![0; state.all_units().len()];
        for unit in state.all_units() {
            for (slot, _) in state.abilities_of(unit) {
                counts.ability_use_counts.insert(format_ability(unit.id, slot), 0);
            }
        }
        let mut is_turn_idle = false;
        for event in events {
            match *event {
                BattleEvent::TurnBegan { .. } => {
                    counts.turn_count += 1;
                    counts.idle_turn_count += 1;
                    is_turn_idle = true;
                }
                BattleEvent::Used { unit, slot, .. } => {
                    *counts.ability_use_counts.entry(format_ability(unit, slot)).or_default() += 1;
                    counts.idle_turn_count -= usize::from(is_turn_idle);
                    is_turn_idle = false;
                }
                BattleEvent::Hurt { unit, amount, source } => {
                    let lost = &mut lost_health[unit.index()];
                    let loss = amount.min(state.unit_type_of(&state[unit]).health - *lost);
                    *lost += loss;
                    *counts.damage.entry(get_source_key(source)).or_default() += loss.0 as usize;
                    if let DamageSource::Attack(breakdown) = source {
                        let level = DamageBreakdown {
                            height: Health::ZERO,
                            uphill: Health::ZERO,
                            ..breakdown
                        };
                        hit_counts[unit.index()] += 1;
                        counts.attack_count += 1;
                        counts.height_attack_count +=
                            usize::from(level.compute_total(state.rules()) != amount);
                    }
                }
                BattleEvent::Healed { unit, amount } => lost_health[unit.index()] += -amount,
                BattleEvent::Defeated { unit } => {
                    counts.attacks_per_kill.push(hit_counts[unit.index()]);
                }
                _ => {}
            }
        }
        counts
    }
}

fn get_source_key(source: DamageSource) -> &'static str {
    match source {
        DamageSource::Attack(_) => "attack",
        DamageSource::Fall { .. } => "fall",
        DamageSource::Collision | DamageSource::LandedOn => "collision",
        DamageSource::DeepWater => "water",
        DamageSource::Stranded => "stranded",
    }
}

/// The totals over all battles. An attack counts once for each unit that it damages.
#[derive(Default, Serialize)]
pub(super) struct ArenaStats {
    /// The health lost, by source. Damage beyond a unit's remaining health is excluded.
    damage: BTreeMap<&'static str, usize>,
    attack_count: usize,
    height_attack_count: usize,
    turn_count: usize,
    idle_turn_count: usize,
    /// `None` if no unit was defeated.
    median_attacks_per_kill: Option<usize>,
    unused_abilities: BTreeSet<String>,
}

impl ArenaStats {
    pub fn from_battles<'a>(battles: impl Iterator<Item = &'a BattleCounts> + Clone) -> Self {
        let mut stats = Self { damage: BTreeMap::from([("attack", 0)]), ..Self::default() };
        for battle in battles.clone() {
            for (&source, amount) in &battle.damage {
                *stats.damage.entry(source).or_default() += amount;
            }
            stats.attack_count += battle.attack_count;
            stats.height_attack_count += battle.height_attack_count;
            stats.turn_count += battle.turn_count;
            stats.idle_turn_count += battle.idle_turn_count;
        }
        let kills = battles.clone().flat_map(|battle| battle.attacks_per_kill.iter().copied());
        stats.median_attacks_per_kill = find_percentile(kills, 50);
        stats.unused_abilities = sum_ability_uses(battles)
            .into_iter()
            .filter_map(|(ability, use_count)| (use_count == 0).then_some(ability))
            .collect();
        stats
    }
}

pub(super) fn sum_ability_uses<'a>(
    battles: impl Iterator<Item = &'a BattleCounts>,
) -> BTreeMap<String, usize> {
    let mut use_counts = BTreeMap::new();
    for (ability, use_count) in battles.flat_map(|battle| &battle.ability_use_counts) {
        *use_counts.entry(ability.clone()).or_default() += use_count;
    }
    use_counts
}

impl Display for ArenaStats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { attack_count, turn_count, .. } = *self;
        let total_damage = self.damage.values().sum();
        for (source, &amount) in &self.damage {
            let share = format_percentage(amount, total_damage);
            writeln!(f, "{share} of {total_damage} damage: {source}")?;
        }
        let height_share = format_percentage(self.height_attack_count, attack_count);
        writeln!(f, "{height_share} of {attack_count} attacks had their damage changed by height")?;
        let idle_share = format_percentage(self.idle_turn_count, turn_count);
        writeln!(f, "{idle_share} of {turn_count} turns used no ability")?;
        if let Some(median) = self.median_attacks_per_kill {
            writeln!(f, "{median:6} attacks for a kill, at the median")?;
        }
        for ability in &self.unused_abilities {
            writeln!(f, "Never used: {}", to_printable(ability))?;
        }
        Ok(())
    }
}
