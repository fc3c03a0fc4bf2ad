//! The unit file: unit types and their movement profiles.

use serde::{Deserialize, Serialize};

use super::{
    Ability, AbilityEffect, CatalogEntry, CatalogId, Content, Cost, Health, Percent, Price, Steps,
    validation::{check_length, check_range},
};
use crate::file_io::{FileError, FormatVersion, SourceText, quote_excerpt};

pub type UnitTypeId = CatalogId<UnitType>;

pub const MAX_SQUAD_SIZE: usize = 12;
const MAX_MOVEMENT: Cost = Cost(12);
const MAX_ABILITY_COUNT: usize = 4;
const MAX_MODEL_COUNT: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Kind", deny_unknown_fields)]
pub struct UnitType {
    /// The stable identifier.
    #[serde(rename = "name")]
    pub key: String,
    /// A literal display name, which overrides the localized one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// A literal description, which overrides the localized one.
    #[serde(rename = "about", default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// `None` if it cannot be bought.
    #[serde(default = "default_price")]
    pub price: Option<Price>,
    pub health: Health,
    /// The movement points for the one move of each turn.
    pub movement: Cost,
    /// Replaces `movement` when the move starts in water.
    #[serde(rename = "swimming")]
    pub swim_movement: Option<Cost>,
    /// Divides the delay between turns: 200 halves it.
    pub speed: Percent,
    /// A unit with less weight cannot push, pull or throw it.
    #[serde(default = "default_weight")]
    pub weight: u8,
    #[serde(rename = "gait")]
    pub movement_profile: MovementProfile,
    /// The number of uses in one battle, shared by all abilities with `uses_supply`.
    #[serde(default)]
    pub supplies: u8,
    /// The radius in hexes of the light source that it carries.
    #[serde(rename = "light")]
    pub light_radius: Option<u8>,
    pub abilities: Vec<Ability>,
    /// The keys of the models that are combined to draw it.
    pub models: Vec<String>,
}

fn default_price() -> Option<Price> {
    Some(Price(5))
}

fn default_weight() -> u8 {
    1
}

/// The limits that determine which edges of the navigation graph a unit type can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Gait")]
pub struct MovementProfile {
    #[serde(rename = "tall")]
    pub height: Steps,
    #[serde(rename = "climb")]
    pub max_climb: Steps,
    #[serde(rename = "drop")]
    pub max_drop: Steps,
    #[serde(rename = "wade")]
    pub max_wade_depth: Steps,
    #[serde(default)]
    pub footprint: Footprint,
    /// Whether it can enter water of any depth.
    #[serde(default)]
    #[serde(rename = "swims")]
    pub can_swim: bool,
    /// Whether it can pass over any outdoor tile. It lands at the end of its move.
    #[serde(default)]
    #[serde(rename = "flies")]
    pub can_fly: bool,
}

/// The tiles that a unit covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Footprint {
    #[default]
    One,
    /// Its tile and the six around it.
    Seven,
}

impl Footprint {
    /// In hexes from the center tile.
    pub fn radius(self) -> u32 {
        match self {
            Self::One => 0,
            Self::Seven => 1,
        }
    }
}

impl UnitType {
    /// A unit with a melee attack has a zone of control, which stops adjacent enemies.
    pub fn has_melee_attack(&self) -> bool {
        self.abilities
            .iter()
            .any(|ability| ability.delivery.is_melee() && ability.base_damage().is_some())
    }
}

impl CatalogEntry for UnitType {
    const NOUN: &'static str = "unit";

    fn key(&self) -> &str {
        &self.key
    }
}

#[derive(Deserialize)]
#[serde(rename = "Units", deny_unknown_fields)]
struct UnitFile<'a> {
    #[serde(rename = "version")]
    _version: FormatVersion<1>,
    #[serde(rename = "kinds")]
    unit_types: Vec<UnitType>,
    #[serde(borrow)]
    squad: Option<Vec<&'a str>>,
}

pub(super) fn load_unit_types(content: &mut Content, source: &SourceText) -> Result<(), FileError> {
    let UnitFile { unit_types, squad, .. } = source.parse_ron()?;
    for unit_type in &unit_types {
        unit_type.validate().map_err(|cause| source.error_at_substring(&unit_type.key, cause))?;
        let abilities = &unit_type.abilities;
        let projectile_models = abilities.iter().flat_map(|ability| &ability.projectile_model);
        for key in unit_type.models.iter().chain(projectile_models) {
            content.models.resolve_name(source, key)?;
        }
        let effects = abilities.iter().flat_map(|ability| &ability.effects);
        for key in effects.filter_map(AbilityEffect::terrain_name) {
            content.terrains.resolve_name(source, key)?;
        }
    }
    content.unit_types.add_entries(source, unit_types)?;
    if let Some(squad) = squad {
        check_length("squad", squad.len(), 1..=MAX_SQUAD_SIZE)
            .map_err(|cause| source.create_error(cause))?;
        content.default_squad = squad
            .iter()
            .map(|key| content.unit_types.resolve_name(source, key))
            .collect::<Result<_, _>>()?;
    }
    Ok(())
}

impl UnitType {
    /// The limits bound the cost of pathfinding, and the delay between turns.
    pub(super) fn validate(&self) -> Result<(), String> {
        check_range("health", self.health, Health(1)..=Health(999))?;
        check_range("speed", self.speed, Percent(10)..=Percent(400))?;
        check_range("weight", self.weight, 1..=9)?;
        if let Some(price) = self.price {
            check_range("price", price, Price(1)..=Price(99))?;
        }
        check_range("movement", self.movement, Cost::ZERO..=MAX_MOVEMENT)?;
        if let Some(movement) = self.swim_movement {
            check_range("swimming", movement, Cost::ZERO..=MAX_MOVEMENT)?;
        }
        check_range("gait.tall", self.movement_profile.height, Steps(1)..=Steps(20))?;
        if let Some(radius) = self.light_radius {
            check_range("light", radius, 0..=AbilityEffect::MAX_LIGHT_RADIUS_HEXES)?;
        }
        check_length("abilities", self.abilities.len(), 0..=MAX_ABILITY_COUNT)?;
        check_length("models", self.models.len(), 0..=MAX_MODEL_COUNT)?;
        for ability in &self.abilities {
            ability.validate().map_err(|cause| {
                format!("in the ability {}, {cause}", quote_excerpt(&ability.key))
            })?;
        }
        Ok(())
    }
}
