//! Per-unit changes to the stats of a unit type.

use serde::{Deserialize, Serialize};

use super::{
    Ability, AbilityEffect, Cost, Delivery, Health, MomentumBonus, Steps, Ticks, UnitType,
};

const MAX_MODIFIER_COUNT: usize = 64;
const MAX_LABEL_CHARS: usize = 200;

/// What distinguishes one unit from the others of its type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UnitCustomization {
    /// A proper name, such as "Eda". It is never translated, and never used as an identifier.
    pub label: Option<String>,
    /// The unit's index in a roster that outlives the battle, such as an expedition's party.
    pub roster_index: Option<usize>,
    /// For display only.
    pub is_wounded: bool,
    /// For display only. A veteran's bonuses are in `modifiers`.
    pub is_veteran: bool,
    /// For display only: the keys of the perks that change the first ability.
    pub attack_perks: Vec<String>,
    /// Applied in order.
    pub modifiers: Vec<Modifier>,
}

/// One change to a unit's stats or abilities.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Modifier {
    Health(i8),
    Movement(Cost),
    /// Adds percentage points of speed.
    Speed(i8),
    /// Adds to both `max_climb` and `max_drop`.
    Climb(Steps),
    /// Enables swimming, with this movement in water.
    Swim(Cost),
    Fly,
    Supplies(u8),
    /// Sets a minimum light radius, in hexes.
    Light(u8),
    /// Adds an ability, or replaces the ability of the same name.
    #[serde(rename = "Learn")]
    AddAbility(Ability),
    /// Adds hexes of range to the first ability. Melee becomes a thrust.
    Reach(u8),
    /// Adds to the damage of the first ability.
    Damage(Health),
    /// Adds an effect to the first ability, unless it has that effect already.
    #[serde(rename = "Also")]
    AddEffect(AbilityEffect),
    /// Adds one hex of radius to the first ability, and sets its falloff.
    Splash(Health),
    /// Sets the delay of the first ability.
    #[serde(rename = "Fuse")]
    Delay(Ticks),
    /// Sets the momentum bonus of the first ability.
    Momentum(MomentumBonus),
}

impl UnitCustomization {
    /// Returns `base` with all modifiers applied.
    pub fn resolve_stats(&self, base: &UnitType) -> UnitType {
        let mut stats = base.clone();
        for modifier in &self.modifiers {
            modifier.apply_to_unit_type(&mut stats);
        }
        stats
    }

    /// Returns whether the resolved stats are within the limits of a unit file.
    pub fn is_valid_for(&self, base: &UnitType) -> bool {
        self.modifiers.len().max(self.attack_perks.len()) <= MAX_MODIFIER_COUNT
            && self.label.as_ref().is_none_or(|label| label.chars().count() <= MAX_LABEL_CHARS)
            && self.resolve_stats(base).validate().is_ok()
    }
}

impl Modifier {
    pub fn apply_to_unit_type(&self, stats: &mut UnitType) {
        match *self {
            Self::Health(amount) => stats.health.0 += i32::from(amount),
            Self::Movement(amount) => stats.movement += amount,
            Self::Speed(amount) => stats.speed.0 += i32::from(amount),
            Self::Climb(amount) => {
                stats.movement_profile.max_climb += amount;
                stats.movement_profile.max_drop += amount;
            }
            Self::Swim(movement) => {
                stats.movement_profile.can_swim = true;
                stats.swim_movement = Some(movement);
            }
            Self::Fly => stats.movement_profile.can_fly = true,
            Self::Supplies(amount) => stats.supplies = stats.supplies.saturating_add(amount),
            Self::Light(radius) => stats.light_radius = stats.light_radius.max(Some(radius)),
            Self::AddAbility(ref added) => {
                match stats.abilities.iter_mut().find(|ability| ability.key == added.key) {
                    Some(existing) => existing.clone_from(added),
                    None => stats.abilities.push(added.clone()),
                }
            }
            _ => {
                if let Some(attack) = stats.abilities.first_mut() {
                    self.apply_to_attack(attack);
                }
            }
        }
    }

    /// Returns whether the modifier changes what the unit's first ability does.
    pub fn is_attack_modifier(&self) -> bool {
        matches!(
            self,
            Self::Reach(_)
                | Self::Damage(_)
                | Self::AddEffect(_)
                | Self::Splash(_)
                | Self::Delay(_)
                | Self::Momentum(_)
        )
    }

    fn apply_to_attack(&self, attack: &mut Ability) {
        match *self {
            Self::Reach(hexes) => extend_range(&mut attack.delivery, hexes),
            Self::Damage(bonus) => {
                for effect in &mut attack.effects {
                    if let AbilityEffect::Damage(amount) = effect {
                        *amount += bonus;
                    }
                }
            }
            Self::AddEffect(ref effect) if !attack.effects.contains(effect) => {
                attack.effects.push(effect.clone());
            }
            Self::Splash(falloff) => {
                attack.radius = attack.radius.saturating_add(1);
                attack.falloff = falloff;
            }
            Self::Delay(delay) => attack.delay = Some(delay),
            Self::Momentum(momentum) => attack.momentum = Some(momentum),
            _ => {}
        }
    }
}

fn extend_range(delivery: &mut Delivery, hexes: u8) {
    match delivery {
        Delivery::Melee => *delivery = Delivery::Thrust(hexes.saturating_add(1)),
        Delivery::Thrust(farthest)
        | Delivery::Cone(farthest)
        | Delivery::Shot { farthest, .. }
        | Delivery::Bolt { farthest, .. }
        | Delivery::Lob { farthest, .. }
        | Delivery::Cast { farthest, .. } => *farthest = farthest.saturating_add(hexes),
    }
}
