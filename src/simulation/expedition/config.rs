//! The schema of `assets/expedition/lore.ron`: balance values and the tables for factions.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::{
    ConfigText, Days, Experience, PerkCatalog, SKILL_TIER_COUNT, SiteKind,
    name_generator::NameGenerator, perk_catalog::require_entries, travel_graph::MAX_SIGHT_HEXES,
};
use crate::{
    file_io::{FileError, FormatVersion, SourceText},
    simulation::{
        ai::AiLevel,
        content::{Content, Cost, Modifier, ObjectiveKind, Percent, Price},
        worldgen::ReplacementTable,
    },
};

/// The text of the configuration files. A save embeds it, so later edits do not affect the save.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Books")]
pub struct ExpeditionSources {
    #[serde(rename = "lore")]
    config: SourceText,
    perks: SourceText,
    pub(super) lair: SourceText,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Lore", deny_unknown_fields)]
pub struct ExpeditionConfig {
    #[serde(rename = "version")]
    _version: FormatVersion<1>,
    pub travel: TravelConfig,
    pub camp: CampConfig,
    #[serde(rename = "learning")]
    pub experience: ExperienceConfig,
    difficulties: DifficultyTable,
    sites: SiteConfigTable,
    pub(super) veteran: VeteranConfig,
    /// Applied to every enemy except the dragon in a battle that starts at night.
    #[serde(rename = "sleepy")]
    pub(super) night_modifiers: Vec<Modifier>,
    pub(super) dragon: DragonConfig,
    #[serde(rename = "companies")]
    pub party_presets: Vec<PartyPreset>,
    /// Never empty. The first is the party's.
    #[serde(rename = "tongues")]
    name_generators: Vec<NameGenerator>,
    #[serde(rename = "hosts")]
    pub(super) armies: Vec<ArmyConfig>,
    /// The keys of the unit types at a site without a holder.
    pub(super) beasts: Vec<String>,
    #[serde(rename = "masonries")]
    pub(super) building_styles: Vec<BuildingStyle>,
    #[serde(rename = "quarrels")]
    pub(super) war_causes: Vec<ConfigText>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Travel", deny_unknown_fields)]
pub struct TravelConfig {
    /// Added for each hex of water that is one step deep.
    #[serde(rename = "ford")]
    pub(super) ford_cost: Cost,
    /// Added for each hex of deeper water.
    #[serde(rename = "raft")]
    pub(super) raft_cost: Cost,
    /// Added for each hex whose terrain key is in `snow_terrains`.
    #[serde(rename = "snow")]
    pub(super) snow_cost: Cost,
    #[serde(rename = "snowy")]
    pub(super) snow_terrains: Vec<String>,
    /// The approximate marching time of the shortest expedition, on a world of any size.
    #[serde(rename = "marching")]
    pub(super) total_march_days: Days,
    /// In hexes, at sea level.
    #[serde(rename = "sight")]
    pub(super) sight_radius: u8,
    /// The steps above sea level that add one hex to `sight_radius`.
    pub(super) steps_per_extra_sight: NonZeroU8,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Camp", deny_unknown_fields)]
pub struct CampConfig {
    #[serde(rename = "rest")]
    pub rest_days: Days,
    #[serde(rename = "recruiting")]
    pub recruit_days: Days,
    /// Also spent after a defeat.
    #[serde(rename = "flight")]
    pub retreat_days: Days,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Learning", deny_unknown_fields)]
pub struct ExperienceConfig {
    pub victory: Experience,
    pub defeat: Experience,
    #[serde(rename = "tiers")]
    pub tier_thresholds: [Experience; SKILL_TIER_COUNT],
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Difficulties", deny_unknown_fields)]
struct DifficultyTable {
    easy: DifficultyConfig,
    normal: DifficultyConfig,
    hard: DifficultyConfig,
}

/// Budgets are in the price points of a skirmish.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Odds", deny_unknown_fields)]
pub struct DifficultyConfig {
    #[serde(rename = "enemy")]
    pub enemy_ai_level: AiLevel,
    #[serde(rename = "first")]
    pub(super) initial_budget: u8,
    /// Added for each victory, in tenths of a point.
    #[serde(rename = "growth")]
    pub(super) budget_growth_tenths: u8,
    /// Excludes the dragon.
    #[serde(rename = "guards")]
    pub(super) lair_budget: u8,
    #[serde(rename = "days")]
    pub days_until_dragon_wakes: Days,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Sites", deny_unknown_fields)]
struct SiteConfigTable {
    village: SiteConfig,
    fort: SiteConfig,
    pass: SiteConfig,
    ruins: SiteConfig,
    ziggurat: SiteConfig,
    lair: SiteConfig,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Stakes", deny_unknown_fields)]
pub struct SiteConfig {
    /// Scales the enemy's budget.
    pub strength: Percent,
    /// Each site gets one of these at random.
    #[serde(rename = "goals")]
    pub(super) objective_kinds: Vec<ObjectiveKind>,
    pub rewards: Vec<Reward>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Reward {
    /// A recruit with the lowest experience of any living soldier.
    Recruit,
    /// Heals every wound.
    Healing,
    /// For every living soldier, in addition to the battle's experience.
    Experience(Experience),
    /// Added to the speed of every later march.
    Guides(Percent),
    Relic,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Veteran", deny_unknown_fields)]
pub(super) struct VeteranConfig {
    /// The unspent budget that promotes one enemy.
    pub price: Price,
    #[serde(rename = "boons")]
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Dragon", deny_unknown_fields)]
pub(super) struct DragonConfig {
    #[serde(rename = "drowsy")]
    pub drowsy_modifiers: Vec<Modifier>,
    #[serde(rename = "awake")]
    pub awake_modifiers: Vec<Modifier>,
}

/// A starting party without its soldiers' names.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Charter", deny_unknown_fields)]
pub struct PartyPreset {
    /// A proper name, which is not translated.
    pub name: String,
    #[serde(rename = "about")]
    pub description: ConfigText,
    pub(super) classes: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Host", deny_unknown_fields)]
pub(super) struct ArmyConfig {
    #[serde(rename = "manner")]
    pub description: ConfigText,
    /// Keys, sampled uniformly: a repeated key has a higher weight.
    #[serde(rename = "kinds")]
    pub unit_types: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Masonry", deny_unknown_fields)]
pub(super) struct BuildingStyle {
    #[serde(rename = "manner")]
    pub description: ConfigText,
    /// Applied to the ziggurat prefab.
    #[serde(rename = "swaps")]
    pub replacements: ReplacementTable,
}

impl ExpeditionSources {
    pub fn built_in() -> Self {
        let config = include_str!("../../../assets/expedition/lore.ron");
        let perks = include_str!("../../../assets/expedition/perks.ron");
        let lair = include_str!("../../../assets/expedition/lair.ron");
        Self {
            config: SourceText::new("lore.ron", config),
            perks: SourceText::new("perks.ron", perks),
            lair: SourceText::new("lair.ron", lair),
        }
    }

    pub fn parse_config(
        &self,
        content: &Content,
    ) -> Result<(ExpeditionConfig, PerkCatalog), FileError> {
        let config: ExpeditionConfig = self.config.parse_ron()?;
        config.validate(&self.config, content)?;
        Ok((config, PerkCatalog::from_source(&self.perks, content)?))
    }
}

impl ExpeditionConfig {
    pub fn load_built_in(content: &Content) -> Result<Self, FileError> {
        let (config, _) = ExpeditionSources::built_in().parse_config(content)?;
        Ok(config)
    }

    pub fn get_difficulty_config(&self, difficulty: Difficulty) -> &DifficultyConfig {
        match difficulty {
            Difficulty::Easy => &self.difficulties.easy,
            Difficulty::Normal => &self.difficulties.normal,
            Difficulty::Hard => &self.difficulties.hard,
        }
    }

    pub fn get_site_config(&self, kind: SiteKind) -> &SiteConfig {
        match kind {
            SiteKind::Village => &self.sites.village,
            SiteKind::Fort => &self.sites.fort,
            SiteKind::Pass => &self.sites.pass,
            SiteKind::Ruins => &self.sites.ruins,
            SiteKind::Ziggurat => &self.sites.ziggurat,
            SiteKind::Lair => &self.sites.lair,
        }
    }

    pub(super) fn party_name_generator(&self) -> &NameGenerator {
        &self.name_generators[0]
    }

    /// All generators except the party's, unless that is the only one.
    pub(super) fn faction_name_generators(&self) -> &[NameGenerator] {
        match self.name_generators.as_slice() {
            [_, others @ ..] if !others.is_empty() => others,
            all => all,
        }
    }

    fn validate(&self, source: &SourceText, content: &Content) -> Result<(), FileError> {
        for key in self.armies.iter().flat_map(|army| &army.unit_types).chain(&self.beasts) {
            content.unit_types.resolve_name(source, key)?;
        }
        require_entries(source, "companies", &self.party_presets)?;
        require_entries(source, "tongues", &self.name_generators)?;
        require_entries(source, "hosts", &self.armies)?;
        require_entries(source, "beasts", &self.beasts)?;
        require_entries(source, "masonries", &self.building_styles)?;
        require_entries(source, "quarrels", &self.war_causes)?;
        for (index, army) in self.armies.iter().enumerate() {
            require_entries(source, &format!("hosts[{index}].kinds"), &army.unit_types)?;
        }
        let sight_radius = self.travel.sight_radius;
        if u32::from(sight_radius) > MAX_SIGHT_HEXES {
            return Err(source.create_error(format!(
                "travel.sight is {sight_radius}; expected at most {MAX_SIGHT_HEXES}"
            )));
        }
        Ok(())
    }
}
