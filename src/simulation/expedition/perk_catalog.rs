//! The schema of `assets/expedition/perks.ron`: classes with skills, and domains with relics.

use serde::{Deserialize, Serialize};

use super::{ConfigText, Perk};
use crate::{
    file_io::{FileError, FormatVersion, SourceText},
    simulation::content::{Catalog, CatalogEntry, CatalogId, Content},
};

pub const SKILL_TIER_COUNT: usize = 3;

pub type ClassId = CatalogId<SoldierClass>;

#[derive(Clone, Debug)]
pub struct PerkCatalog {
    pub classes: Catalog<SoldierClass>,
    pub domains: Catalog<GodDomain>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Class", deny_unknown_fields)]
pub struct SoldierClass {
    /// The key of the unit type that gives the base stats.
    #[serde(rename = "kind")]
    pub unit_type: String,
    /// The two skills of each tier, in the order of [`SkillBranch::ALL`].
    pub tiers: [[Perk; 2]; SKILL_TIER_COUNT],
}

/// Selects one of the two skills of a tier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SkillBranch {
    #[serde(rename = "Either")]
    First,
    #[serde(rename = "Or")]
    Second,
}

/// A god's domain, such as the sky or war.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Domain", deny_unknown_fields)]
pub struct GodDomain {
    pub name: ConfigText,
    /// Never empty.
    pub relics: Vec<Perk>,
}

#[derive(Deserialize)]
#[serde(rename = "Perks", deny_unknown_fields)]
struct PerkFile {
    #[serde(rename = "version")]
    _version: FormatVersion<1>,
    classes: Vec<SoldierClass>,
    domains: Vec<GodDomain>,
}

impl PerkCatalog {
    pub(super) fn from_source(source: &SourceText, content: &Content) -> Result<Self, FileError> {
        let PerkFile { classes, domains, .. } = source.parse_ron()?;
        for class in &classes {
            content.unit_types.resolve_name(source, &class.unit_type)?;
        }
        require_entries(source, "classes", &classes)?;
        require_entries(source, "domains", &domains)?;
        for (index, domain) in domains.iter().enumerate() {
            require_entries(source, &format!("domains[{index}].relics"), &domain.relics)?;
        }
        Ok(Self {
            classes: Catalog::from_entries(source, classes)?,
            domains: Catalog::from_entries(source, domains)?,
        })
    }
}

impl SkillBranch {
    pub const ALL: [Self; 2] = [Self::First, Self::Second];

    pub fn select_skill(self, tier: &[Perk; 2]) -> &Perk {
        let [first, second] = tier;
        match self {
            Self::First => first,
            Self::Second => second,
        }
    }
}

impl CatalogEntry for SoldierClass {
    const NOUN: &'static str = "class";

    fn key(&self) -> &str {
        &self.unit_type
    }
}

impl CatalogEntry for GodDomain {
    const NOUN: &'static str = "domain";

    fn key(&self) -> &str {
        self.name.as_identifier()
    }
}

/// Fails if `list`, which is the value of `field` in `source`, is empty.
pub(super) fn require_entries<T>(
    source: &SourceText,
    field: &str,
    list: &[T],
) -> Result<(), FileError> {
    if list.is_empty() {
        return Err(source.create_error(format!("{field} is empty; expected at least 1 entry")));
    }
    Ok(())
}
