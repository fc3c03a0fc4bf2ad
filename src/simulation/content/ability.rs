//! Abilities as data: a delivery, a target filter and a list of effects.

use serde::{Deserialize, Serialize};

use super::{
    Health, Steps, Ticks,
    validation::{check_length, check_range},
};

// These limits bound the cost of targeting and of the AI's search.
const MAX_RANGE_HEXES: u8 = 16;
const MAX_RADIUS_HEXES: u8 = 4;
const MAX_THROW_HEXES: u8 = 8;
const MAX_EFFECT_COUNT: usize = 8;
const MAX_DELAY: Ticks = Ticks(999);
const MAX_HEALTH_CHANGE: Health = Health(999);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    /// The stable identifier.
    #[serde(rename = "name")]
    pub key: String,
    /// A literal display name, which overrides the localized one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The name of a Phosphor icon.
    pub icon: String,
    /// A literal description, which overrides the localized one.
    #[serde(rename = "about", default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    pub delivery: Delivery,
    pub targets: TargetFilter,
    /// The radius of the area of effect around the target, in hexes.
    #[serde(default)]
    pub radius: u8,
    /// Subtracted from the damage for each hex of distance from the target.
    #[serde(default)]
    pub falloff: Health,
    /// The time between marking the affected tiles and applying the effects.
    pub delay: Option<Ticks>,
    /// Whether each use consumes one of the unit's supplies.
    #[serde(rename = "spends", default)]
    pub uses_supply: bool,
    pub momentum: Option<MomentumBonus>,
    /// The key of the projectile's model. `None` is an arrow.
    #[serde(rename = "missile")]
    pub projectile_model: Option<String>,
    /// Applied in order.
    pub effects: Vec<AbilityEffect>,
}

/// How an ability reaches its target. Distances are in hexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Delivery {
    Melee,
    /// A melee attack on every tile of a straight line of this length.
    Thrust(u8),
    /// Arcs over units along a line of sight, and gains range from higher ground.
    Shot {
        nearest: u8,
        farthest: u8,
    },
    /// Flies straight: units block it, and it ignores cover.
    Bolt {
        nearest: u8,
        farthest: u8,
    },
    /// Indirect fire, which ignores heights and obstacles.
    Lob {
        nearest: u8,
        farthest: u8,
    },
    /// Needs only a line of sight, and gains nothing from height.
    Cast {
        nearest: u8,
        farthest: u8,
    },
    /// Affects the tiles with a line of sight in a 60° sector of this length.
    Cone(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TargetFilter {
    Enemies,
    /// Includes the user if the minimum range is 0.
    Friends,
    Anyone,
    /// A tile, and any unit on it.
    Ground,
}

/// Extra damage that depends on the move before the attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MomentumBonus {
    Charge { hexes: u8, bonus: Health },
    Leap { drop: Steps, bonus: Health },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AbilityEffect {
    Damage(Health),
    Heal(Health),
    /// Moves the target this many hexes away from the user, or from the center of the area.
    Push(u8),
    /// Moves the target up to this many hexes toward the user.
    Pull(u8),
    /// Moves the target this many hexes away from the user, over obstacles.
    Throw(u8),
    /// Exchanges the tiles of the user and the target.
    Swap,
    /// Creates a light source with this radius in hexes.
    Light(u8),
    Raise(Steps),
    Lower(Steps),
    /// Replaces the tile's terrain with the one that has this key.
    Wall(String),
    /// Adds a floor of the terrain with this key above the tile, at the user's height.
    Bridge(String),
    /// Adds a ladder from the user's tile to the target tile.
    Ladder,
    /// Destroys breakable terrain, barriers and floors.
    Break,
}

impl Delivery {
    /// Returns the minimum and maximum range on level ground.
    pub fn range_bounds(self) -> (u8, u8) {
        match self {
            Self::Melee => (1, 1),
            Self::Thrust(length) | Self::Cone(length) => (1, length),
            Self::Shot { nearest, farthest }
            | Self::Bolt { nearest, farthest }
            | Self::Lob { nearest, farthest }
            | Self::Cast { nearest, farthest } => (nearest, farthest),
        }
    }

    pub fn is_melee(self) -> bool {
        matches!(self, Self::Melee | Self::Thrust(_))
    }
}

impl AbilityEffect {
    pub const MAX_LIGHT_RADIUS_HEXES: u8 = 8;

    /// Whether the effect can move a unit so that it takes fall or collision damage.
    pub fn can_displace_units(&self) -> bool {
        match self {
            Self::Push(_) | Self::Pull(_) | Self::Throw(_) | Self::Lower(_) | Self::Break => true,
            Self::Damage(_) | Self::Heal(_) | Self::Swap | Self::Light(_) => false,
            Self::Raise(_) | Self::Wall(_) | Self::Bridge(_) | Self::Ladder => false,
        }
    }

    /// Returns the key of the terrain that the effect builds.
    pub fn terrain_name(&self) -> Option<&str> {
        match self {
            Self::Wall(name) | Self::Bridge(name) => Some(name),
            _ => None,
        }
    }

    fn validate(&self) -> Result<(), String> {
        match *self {
            Self::Damage(amount) => check_range("Damage", amount, Health::ZERO..=MAX_HEALTH_CHANGE),
            Self::Heal(amount) => check_range("Heal", amount, Health::ZERO..=MAX_HEALTH_CHANGE),
            Self::Light(radius) => check_range("Light", radius, 0..=Self::MAX_LIGHT_RADIUS_HEXES),
            Self::Throw(distance) => check_range("Throw", distance, 0..=MAX_THROW_HEXES),
            // The map's size and `Rules` bound these.
            Self::Push(_) | Self::Pull(_) | Self::Raise(_) | Self::Lower(_) => Ok(()),
            Self::Swap | Self::Wall(_) | Self::Bridge(_) | Self::Ladder | Self::Break => Ok(()),
        }
    }
}

impl Ability {
    /// Returns the damage before modifiers such as height and cover.
    pub fn base_damage(&self) -> Option<Health> {
        self.effects.iter().find_map(|effect| match *effect {
            AbilityEffect::Damage(amount) => Some(amount),
            _ => None,
        })
    }

    /// Whether the ability can damage an enemy, directly or by displacing it.
    pub fn is_attack(&self) -> bool {
        self.targets != TargetFilter::Friends
            && (self.base_damage().is_some()
                || self.effects.iter().any(AbilityEffect::can_displace_units))
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        check_length("effects", self.effects.len(), 0..=MAX_EFFECT_COUNT)?;
        let (min_range, max_range) = self.delivery.range_bounds();
        if min_range > max_range || max_range > MAX_RANGE_HEXES {
            return Err(format!(
                "`delivery` has a range of {min_range} to {max_range}; expected the minimum first, \
                 and a maximum of at most {MAX_RANGE_HEXES}"
            ));
        }
        check_range("radius", self.radius, 0..=MAX_RADIUS_HEXES)?;
        if let Some(delay) = self.delay {
            check_range("delay", delay, Ticks(1)..=MAX_DELAY)?;
            if self.targets != TargetFilter::Ground {
                return Err(format!(
                    "`targets` is {:?}; expected Ground, because `delay` is set",
                    self.targets
                ));
            }
        }
        self.effects.iter().try_for_each(AbilityEffect::validate)
    }
}
