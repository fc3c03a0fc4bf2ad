//! A skill or a relic.

use serde::Deserialize;

use super::ConfigText;
use crate::simulation::content::Modifier;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Perk {
    pub name: ConfigText,
    /// The name of a Phosphor icon.
    pub icon: String,
    #[serde(rename = "about")]
    pub description: ConfigText,
    /// Applied in order.
    #[serde(rename = "boons")]
    pub modifiers: Vec<Modifier>,
}

impl Perk {
    /// Whether the perk changes the unit's first ability.
    pub fn modifies_attack(&self) -> bool {
        self.modifiers.iter().any(Modifier::is_attack_modifier)
    }
}
