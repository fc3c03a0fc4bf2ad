//! The damage that a unit could deal on its next turn, if no other unit moved first.

use super::{BattleState, Unit, UnitId, damage, forecast, movement, targeting};
use crate::simulation::{
    content::{Ability, Health},
    map::{Hex, TileId},
};

/// The maximum damage that `attacker` can deal to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threat {
    pub attacker: UnitId,
    pub damage: Health,
}

/// A unit, and every tile that it can move to before it attacks.
#[derive(Clone, Debug)]
pub struct AttackPositions {
    unit: Unit,
    positions: Vec<(TileId, Hex)>,
}

pub fn compute_attack_positions(state: &BattleState, unit: &Unit) -> AttackPositions {
    let positions = movement::find_reachable_tiles(state, unit)
        .into_iter()
        .map(|reached| (reached.tile, state.map()[reached.tile].hex))
        .collect();
    AttackPositions { unit: Unit { move_origin: unit.tile, ..*unit }, positions }
}

/// Returns an upper bound, in hexes, on the distance of a tile that `unit` can attack immediately.
pub fn compute_threat_radius(state: &BattleState, unit: &Unit) -> u32 {
    state
        .abilities_of(unit)
        .filter(|(_, ability)| is_immediate_attack(ability))
        .map(|(_, ability)| targeting::compute_max_range(state, unit, ability.delivery))
        .max()
        .map_or(0, |range| range + movement::movement_budget(state, unit).0.unsigned_abs())
}

/// Returns the enemies that can move and damage `victim`, including by falls and collisions.
pub fn find_threats_to(state: &BattleState, victim: &Unit) -> impl Iterator<Item = Threat> {
    state
        .enemies_of(victim.side)
        .filter(|enemy| {
            state.distance_between(enemy, victim) <= compute_threat_radius(state, enemy)
        })
        .map(|enemy| Threat {
            attacker: enemy.id,
            damage: compute_attack_positions(state, enemy).compute_max_damage(state, victim),
        })
        .filter(|threat| threat.damage > Health::ZERO)
}

/// Returns the tiles on which `attacker` could damage `victim`, or aim a delayed attack at it.
pub fn find_threatened_tiles(state: &BattleState, attacker: &Unit, victim: &Unit) -> Vec<TileId> {
    let positions = compute_attack_positions(state, attacker);
    let max_range = state
        .abilities_of(attacker)
        .map(|(_, ability)| targeting::compute_max_range(state, attacker, ability.delivery))
        .max()
        .unwrap_or(0);
    let radius = max_range
        + movement::movement_budget(state, attacker).0.unsigned_abs()
        + state.footprint_radius(victim);
    state
        .map()
        .tiles_within(state.hex_of(attacker), radius)
        .filter(|&tile| state.nav_graph_for(victim).can_stand(tile))
        .filter(|&tile| {
            let victim = victim.with_tile(tile);
            let state = state.with_units(&[victim]);
            positions.compute_max_damage(&state, &victim) > Health::ZERO
                || positions.can_target_with_delayed_attack(&state, tile)
        })
        .collect()
}

impl AttackPositions {
    /// Returns the maximum damage to `victim`, which must equal the unit of its id in `state`.
    /// Delayed attacks are excluded, because they can be dodged.
    pub fn compute_max_damage(&self, state: &BattleState, victim: &Unit) -> Health {
        let victim_hex = state.hex_of(victim);
        let mut max_damage = Health::ZERO;
        for (slot, ability) in state.abilities_of(&self.unit) {
            if !is_immediate_attack(ability)
                || targeting::check_ability_ready(state, &self.unit, slot).is_err()
            {
                continue;
            }
            let range = targeting::compute_max_range(state, &self.unit, ability.delivery)
                + state.footprint_radius(victim);
            // An ability whose only effect is damage needs no simulation.
            let plain_damage = ability.base_damage().filter(|_| ability.effects.len() == 1);
            for &(tile, hex) in &self.positions {
                // A floor may have collapsed since `positions` was computed.
                if hex.distance(victim_hex) > range || !state.map().contains_tile(tile) {
                    continue;
                }
                let user = self.unit.with_tile(tile);
                let known_damage = plain_damage.map(|base| {
                    damage::compute_damage(state, &user, ability, base, victim)
                        .compute_total(state.rules())
                });
                if known_damage.is_some_and(|damage| damage <= max_damage)
                    || state.is_occupying(victim, tile)
                    || targeting::validate_unit_target(state, &user, ability, victim, victim.tile)
                        .is_err()
                {
                    continue;
                }
                let damage = known_damage.unwrap_or_else(|| {
                    let after = forecast::simulate_ability(state, &user, slot, victim.tile).after;
                    victim.health - after[victim.id].health
                });
                max_damage = max_damage.max(damage);
            }
        }
        max_damage
    }

    fn can_target_with_delayed_attack(&self, state: &BattleState, target: TileId) -> bool {
        state
            .abilities_of(&self.unit)
            .filter(|(_, ability)| ability.is_attack() && ability.delay.is_some())
            .any(|(slot, _)| {
                self.positions.iter().any(|&(tile, _)| {
                    targeting::validate_target(state, &self.unit.with_tile(tile), slot, target)
                        .is_ok()
                })
            })
    }
}

fn is_immediate_attack(ability: &Ability) -> bool {
    ability.is_attack() && ability.delay.is_none()
}
