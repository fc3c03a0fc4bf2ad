//! Executes an ability's effects, in order, on the units and tiles that it covers.

use std::{cmp::Reverse, sync::Arc};

use super::{
    AbilitySlot, BattleEvent, BattleState, CommandError, DamageSource, DelayedAttack, Unit, UnitId,
    damage, executor::Executor, targeting, terrain_effects,
};
use crate::simulation::{
    content::{Ability, AbilityEffect, Health, TargetFilter},
    map::TileId,
    visibility::Flame,
};

/// An ability at the time that it takes effect.
struct AbilityImpact<'a> {
    /// Its `tile` is the one that the ability was used from.
    user: Unit,
    ability: &'a Ability,
    target: TileId,
    tiles: &'a [TileId],
}

impl Executor {
    pub(super) fn use_ability(&mut self, unit: UnitId, slot: AbilitySlot, target: TileId) {
        // The shared handle keeps `ability` borrowed while events mutate the state.
        let profiles = self.state.profiles.clone();
        let ability = &profiles[unit.index()].stats.abilities[slot.0];
        let user = self.state[unit];
        let tiles = targeting::compute_affected_tiles(&self.state, &user, ability, target);
        let hits_terrain = ability.targets != TargetFilter::Ground
            && (self.state.unit_at(target).is_none()
                || terrain_effects::hits_high_barrier(&self.state, &user, ability, target));

        self.emit_event(BattleEvent::Used { unit, slot, target });
        if let Some(delay) = ability.delay {
            let lands_at = self.state.now() + delay;
            let attack = DelayedAttack { unit, slot, from: user.tile, target, tiles, lands_at };
            self.emit_event(BattleEvent::Marked(Arc::new(attack)));
        } else if hits_terrain {
            let changes =
                terrain_effects::plan_attack_destruction(&self.state, &user, ability, target);
            self.apply_map_changes(changes.unwrap_or_default());
        } else {
            self.resolve_impact(&AbilityImpact { user, ability, target, tiles: &tiles });
        }
    }

    pub(super) fn resolve_delayed_attack(&mut self, attack: &DelayedAttack) {
        let &DelayedAttack { unit, slot, from, target, ref tiles, lands_at } = attack;
        let profiles = self.state.profiles.clone();
        let ability = &profiles[unit.index()].stats.abilities[slot.0];
        let user = Unit { tile: from, move_origin: from, ..self.state[unit] };
        self.emit_event(BattleEvent::Landed { at: lands_at, unit, slot });
        self.resolve_impact(&AbilityImpact { user, ability, target, tiles });
        self.resolve_casualties();
    }

    fn resolve_impact(&mut self, impact: &AbilityImpact) {
        let affected_units = find_affected_units(&self.state, impact);
        for effect in &impact.ability.effects {
            for &unit in &affected_units {
                self.apply_unit_effect(impact, effect, unit);
            }
            if let AbilityEffect::Light(radius) = *effect {
                self.emit_event(BattleEvent::Kindled(Flame { tile: impact.target, radius }));
            }
            for &tile in impact.tiles {
                let changes =
                    terrain_effects::plan_terrain_effect(&self.state, &impact.user, effect, tile);
                self.apply_map_changes(changes.unwrap_or_default());
            }
        }
    }

    fn apply_unit_effect(&mut self, impact: &AbilityImpact, effect: &AbilityEffect, id: UnitId) {
        let &AbilityImpact { ref user, ability, target, .. } = impact;
        let state = &self.state;
        let victim = state[id];
        if let Err(error) = targeting::check_effect_applies(state, user, ability, effect, &victim) {
            if let CommandError::Resisted(cause) = error {
                self.emit_event(BattleEvent::Resisted { unit: id, cause });
            }
            return;
        }
        let center_distance = state.hex_of(&victim).distance(state.map()[target].hex);
        let push_origin =
            if ability.radius > 0 && center_distance > 0 { target } else { user.tile };
        let push_direction = state.direction_between(push_origin, victim.tile);
        match *effect {
            AbilityEffect::Damage(full_damage) => {
                let falloff_hexes = center_distance.saturating_sub(state.footprint_radius(&victim));
                let base = (full_damage - ability.falloff * falloff_hexes as i32).max(Health::ZERO);
                let breakdown = damage::compute_damage(state, user, ability, base, &victim);
                let amount = breakdown.compute_total(state.rules());
                self.deal_damage(id, amount, DamageSource::Attack(breakdown));
            }
            AbilityEffect::Heal(max_amount) => {
                let amount = max_amount.min(state.unit_type_of(&victim).health - victim.health);
                self.emit_event(BattleEvent::Healed { unit: id, amount });
            }
            AbilityEffect::Push(hexes) => self.push_unit(id, push_direction, hexes),
            AbilityEffect::Pull(hexes) => self.pull_unit(id, user, hexes),
            AbilityEffect::Throw(hexes) => self.throw_unit(id, user, push_direction, hexes),
            AbilityEffect::Swap => {
                // The user may have moved during a delay, or because of an earlier effect.
                if state[user.id].is_on_field() && state[user.id].tile == user.tile {
                    self.emit_event(BattleEvent::Swapped { unit: user.id, other: id });
                }
            }
            AbilityEffect::Light(_)
            | AbilityEffect::Raise(_)
            | AbilityEffect::Lower(_)
            | AbilityEffect::Wall(_)
            | AbilityEffect::Bridge(_)
            | AbilityEffect::Ladder
            | AbilityEffect::Break => {}
        }
    }
}

/// Returns the farthest unit first, so that a push finds its tile vacated. For a pull, returns the
/// nearest first.
fn find_affected_units(state: &BattleState, impact: &AbilityImpact) -> Vec<UnitId> {
    let &AbilityImpact { ref user, ability, target, tiles } = impact;
    // A cone or a line never hits its user, but a blast or a single-tile effect can.
    let excludes_user =
        ability.targets == TargetFilter::Ground && ability.radius == 0 && tiles.len() != 1;
    let mut units: Vec<_> = state
        .units()
        .filter(|unit| targeting::matches_target_filter(ability.targets, user, unit))
        .filter(|unit| !(excludes_user && unit.id == user.id))
        .filter(|unit| state.is_occupying_any(unit, tiles))
        .collect();

    let is_pull = ability.effects.iter().any(|effect| matches!(effect, AbilityEffect::Pull(_)));
    let origin = if ability.radius > 0 && !is_pull { target } else { user.tile };
    units.sort_by_key(|unit| Reverse(state.hex_of(unit).distance(state.map()[origin].hex)));
    if is_pull {
        units.reverse();
    }
    units.into_iter().map(|unit| unit.id).collect()
}
