//! The party's soldiers, with their skills, relics and wounds.

use derive_more::Display;
use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use super::{
    ClassId, ExpeditionConfig, ExpeditionError, ExpeditionWorld, Perk, PerkCatalog, SiteId,
    SkillBranch, config::PartyPreset,
};
use crate::simulation::{
    content::{UnitCustomization, UnitType, UnitTypeId},
    skirmish::SeededRng,
};

/// Counts only living soldiers.
pub const MAX_PARTY_SIZE: usize = 7;

#[derive(
    Clone, Copy, Debug, Default, Display, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Experience(pub u8);

/// An index into the party's roster. Dead soldiers stay in the roster, so an id is never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SoldierId(pub(super) usize);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Soldier {
    pub name: String,
    pub class: ClassId,
    pub experience: Experience,
    /// The choice for each tier learned so far.
    pub skills: Vec<SkillBranch>,
    /// The site at which the equipped relic was won.
    pub relic: Option<SiteId>,
    pub condition: SoldierCondition,
    /// Soldiers in reserve are not selected for battles.
    pub is_in_reserve: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SoldierCondition {
    #[serde(rename = "Fit")]
    Healthy,
    /// Has unchanged stats, but dies if defeated again.
    Wounded,
    /// Died in the battle at this site.
    Dead(SiteId),
}

/// A starting party, independent of any world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartyTemplate {
    pub name: String,
    /// The name and the class key of each soldier.
    pub soldiers: Vec<(String, String)>,
}

impl SoldierId {
    /// The `roster_index` of the soldier's unit in a battle.
    pub fn index(self) -> usize {
        self.0
    }
}

impl PartyTemplate {
    /// `seed` determines the soldiers' names.
    pub fn from_preset(preset: &PartyPreset, config: &ExpeditionConfig, seed: u64) -> Self {
        let generator = config.party_name_generator();
        let mut used_names = Vec::new();
        let mut rng = SeededRng::seed_from_u64(seed);
        let soldiers = preset
            .classes
            .iter()
            .map(|class| (generator.generate_name(&mut used_names, &mut rng), class.clone()))
            .collect();
        Self { name: preset.name.clone(), soldiers }
    }

    pub fn has_valid_size(&self) -> bool {
        (1..=MAX_PARTY_SIZE).contains(&self.soldiers.len())
    }

    pub(super) fn create_soldiers(
        &self,
        perks: &PerkCatalog,
    ) -> Result<Vec<Soldier>, ExpeditionError> {
        if !self.has_valid_size() {
            return Err(ExpeditionError::InvalidPartySize(self.soldiers.len()));
        }
        let mut soldiers = Vec::<Soldier>::new();
        for (name, class) in &self.soldiers {
            if soldiers.iter().any(|soldier| soldier.name == *name) {
                return Err(ExpeditionError::DuplicateSoldierName(name.clone()));
            }
            soldiers.push(Soldier::new(name.clone(), perks.classes.require_id(class)?));
        }
        Ok(soldiers)
    }
}

impl Soldier {
    pub(super) fn new(name: String, class: ClassId) -> Self {
        Self {
            name,
            class,
            experience: Experience(0),
            skills: Vec::new(),
            relic: None,
            condition: SoldierCondition::Healthy,
            is_in_reserve: false,
        }
    }

    pub fn is_alive(&self) -> bool {
        !matches!(self.condition, SoldierCondition::Dead(_))
    }

    /// Returns the index of the next tier, if the soldier has enough experience to learn it.
    pub fn find_pending_skill_tier(&self, config: &ExpeditionConfig) -> Option<usize> {
        let tier_index = self.skills.len();
        let threshold = *config.experience.tier_thresholds.get(tier_index)?;
        (self.is_alive() && self.experience >= threshold).then_some(tier_index)
    }

    /// The skills by tier, then the relic.
    pub fn iter_perks<'a>(&'a self, world: &'a ExpeditionWorld) -> impl Iterator<Item = &'a Perk> {
        let tiers = world.perks.classes[self.class].tiers.iter();
        let skills = tiers.zip(&self.skills).map(|(tier, branch)| branch.select_skill(tier));
        skills.chain(self.relic.map(|site| world.get_site_relic(site)))
    }

    pub fn get_base_unit_type(&self, world: &ExpeditionWorld) -> UnitTypeId {
        let key = &world.perks.classes[self.class].unit_type;
        world.content.unit_types.find_id(key).unwrap_or(world.content.standard_unit_type())
    }

    /// The result has no `roster_index`, since a candidate recruit has none.
    pub fn to_customization(&self, world: &ExpeditionWorld) -> UnitCustomization {
        UnitCustomization {
            label: Some(self.name.clone()),
            is_wounded: self.condition == SoldierCondition::Wounded,
            modifiers: self.iter_perks(world).flat_map(|perk| &perk.modifiers).cloned().collect(),
            ..Default::default()
        }
    }

    /// Returns the soldier's stats in battle, with all perks applied.
    pub fn to_unit_type(&self, world: &ExpeditionWorld) -> UnitType {
        let base = &world.content.unit_types[self.get_base_unit_type(world)];
        self.to_customization(world).resolve_stats(base)
    }

    pub(super) fn add_experience(&mut self, amount: Experience) {
        self.experience.0 = self.experience.0.saturating_add(amount.0);
    }
}
