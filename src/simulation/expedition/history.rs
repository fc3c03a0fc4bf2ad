//! Generates the factions and their wars, which decide who holds each site.

use std::ops::Index;

use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};
use serde::{Deserialize, Serialize};

use super::{
    Calendar, ConfigText, ExpeditionConfig, InvalidSaveError, PerkCatalog, SiteKind,
    name_generator::NameGenerator, perk_catalog::GodDomain, site_placement::SiteLayout,
    validation::validate_index,
};
use crate::simulation::{
    content::{CatalogId, Cost, ObjectiveKind},
    map::Hex,
    skirmish::SeededRng,
};

const FACTION_COUNT: u8 = 4;
const WAR_COUNT: u16 = 6;
const YEARS_BETWEEN_WARS: u16 = 60;
const MAX_CAPTURED_SITES_PER_WAR: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FactionId(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SiteId(u8);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorldHistory {
    #[serde(rename = "peoples")]
    factions: Vec<Faction>,
    /// The lair is first.
    sites: Vec<ExpeditionSite>,
    /// Oldest first.
    pub wars: Vec<War>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Faction {
    pub name: String,
    pub god: String,
    pub domain: CatalogId<GodDomain>,
    pub calendar: Calendar,
    /// An index into `ExpeditionConfig::armies`.
    #[serde(rename = "host")]
    pub(super) army_index: usize,
    /// An index into `ExpeditionConfig::building_styles`.
    #[serde(rename = "masonry")]
    pub(super) building_style_index: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExpeditionSite {
    pub name: String,
    pub kind: SiteKind,
    pub hex: Hex,
    #[serde(rename = "goal")]
    pub objective_kind: ObjectiveKind,
    pub founder: FactionId,
    /// `None` if beasts occupy the site.
    pub holder: Option<FactionId>,
    /// An index into the relics of the founder's domain, modulo their count.
    #[serde(rename = "relic")]
    pub(super) relic_index: usize,
    #[serde(rename = "to_the_lair")]
    pub(super) cost_to_lair: Cost,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct War {
    pub years_ago: u16,
    pub victor: FactionId,
    pub loser: FactionId,
    #[serde(rename = "quarrel")]
    pub cause: ConfigText,
    #[serde(rename = "spoils")]
    pub captured_sites: Vec<SiteId>,
    #[serde(rename = "is_a_fall")]
    pub is_loser_eliminated: bool,
}

impl SiteId {
    pub const LAIR: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

impl FactionId {
    fn index(self) -> usize {
        self.0.into()
    }
}

impl WorldHistory {
    pub(super) fn generate(
        layout: &SiteLayout,
        config: &ExpeditionConfig,
        perks: &PerkCatalog,
        rng: &mut SeededRng,
    ) -> Self {
        let all_generators = config.faction_name_generators();
        let generators: Vec<_> = assign_to_factions(all_generators.len(), rng)
            .into_iter()
            .map(|index| &all_generators[index])
            .collect();
        let mut used_names = Vec::new();
        let factions = generate_factions(&generators, config, perks, &mut used_names, rng);
        let capitals = choose_capitals(layout);
        let sites = generate_sites(layout, &capitals, &generators, config, &mut used_names, rng);

        let mut history = Self { factions, sites, wars: Vec::new() };
        for later_war_count in (0..WAR_COUNT).rev() {
            history.simulate_war(later_war_count, &capitals, config, rng);
        }
        history
    }

    pub fn factions(&self) -> impl Iterator<Item = FactionId> + use<> {
        (0..=u8::MAX).take(self.factions.len()).map(FactionId)
    }

    pub fn sites(&self) -> impl Iterator<Item = SiteId> + use<> {
        (0..=u8::MAX).take(self.sites.len()).map(SiteId)
    }

    pub fn find_eliminating_war(&self, faction: FactionId) -> Option<&War> {
        self.wars.iter().find(|war| war.is_loser_eliminated && war.loser == faction)
    }

    /// Checks every index, since a save can be corrupt.
    pub(super) fn validate(
        &self,
        config: &ExpeditionConfig,
        perks: &PerkCatalog,
    ) -> Result<(), InvalidSaveError> {
        if self.sites.is_empty() {
            return Err(InvalidSaveError::EmptyList { field: "sites" });
        }
        for (index, faction) in self.factions.iter().enumerate() {
            let references = [
                ("domain", faction.domain.index(), "domain", perks.domains.iter().count()),
                ("host", faction.army_index, "army", config.armies.len()),
                ("masonry", faction.building_style_index, "style", config.building_styles.len()),
            ];
            for (field, value, noun, count) in references {
                validate_index(format!("peoples[{index}].{field}"), noun, value, count)?;
            }
        }
        for (index, site) in self.sites.iter().enumerate() {
            self.validate_faction(format!("sites[{index}].founder"), site.founder)?;
            if let Some(holder) = site.holder {
                self.validate_faction(format!("sites[{index}].holder"), holder)?;
            }
        }
        for (index, war) in self.wars.iter().enumerate() {
            self.validate_faction(format!("wars[{index}].victor"), war.victor)?;
            self.validate_faction(format!("wars[{index}].loser"), war.loser)?;
            for (site_index, &site) in war.captured_sites.iter().enumerate() {
                self.validate_site(format!("wars[{index}].spoils[{site_index}]"), site)?;
            }
        }
        Ok(())
    }

    pub(super) fn validate_site(&self, field: String, id: SiteId) -> Result<(), InvalidSaveError> {
        validate_index(field, "site", id.index(), self.sites.len())
    }

    fn validate_faction(&self, field: String, id: FactionId) -> Result<(), InvalidSaveError> {
        validate_index(field, "faction", id.index(), self.factions.len())
    }

    /// The second to last war eliminates its loser: the victor takes all of the loser's sites,
    /// except that the ziggurats are left without a holder.
    fn simulate_war(
        &mut self,
        later_war_count: u16,
        capitals: &[Hex],
        config: &ExpeditionConfig,
        rng: &mut SeededRng,
    ) {
        let mut surviving_factions: Vec<_> =
            self.factions().filter(|&id| self.find_eliminating_war(id).is_none()).collect();
        surviving_factions.shuffle(rng);
        let &[victor, loser, ..] = surviving_factions.as_slice() else { return };
        let is_loser_eliminated = later_war_count == 1;

        let capital = capitals.get(victor.index()).copied().unwrap_or_default();
        let mut captured_sites: Vec<_> =
            self.sites().filter(|&id| self[id].holder == Some(loser)).collect();
        captured_sites.sort_by_key(|&id| self[id].hex.distance(capital));
        if !is_loser_eliminated {
            captured_sites.truncate(MAX_CAPTURED_SITES_PER_WAR);
        }
        for id in &captured_sites {
            let site = &mut self.sites[id.index()];
            let is_abandoned = is_loser_eliminated && site.kind == SiteKind::Ziggurat;
            site.holder = (!is_abandoned).then_some(victor);
        }

        let years_ago = YEARS_BETWEEN_WARS * later_war_count + rng.random_range(3..50);
        let cause = config.war_causes.choose(rng).cloned().unwrap_or_default();
        self.wars.push(War {
            years_ago,
            victor,
            loser,
            cause,
            captured_sites,
            is_loser_eliminated,
        });
    }
}

/// Returns a random index below `option_count` for each faction, distinct if there are enough.
fn assign_to_factions(option_count: usize, rng: &mut SeededRng) -> Vec<usize> {
    let mut indices: Vec<_> = (0..option_count).collect();
    indices.shuffle(rng);
    indices.into_iter().cycle().take(FACTION_COUNT.into()).collect()
}

/// `generators` has one entry for each faction.
fn generate_factions(
    generators: &[&NameGenerator],
    config: &ExpeditionConfig,
    perks: &PerkCatalog,
    used_names: &mut Vec<String>,
    rng: &mut SeededRng,
) -> Vec<Faction> {
    let domains: Vec<_> = perks.domains.iter().map(|(id, _)| id).collect();
    let domain_indices = assign_to_factions(domains.len(), rng);
    let army_indices = assign_to_factions(config.armies.len(), rng);
    let building_style_indices = assign_to_factions(config.building_styles.len(), rng);
    generators
        .iter()
        .enumerate()
        .map(|(index, generator)| Faction {
            name: generator.generate_name(used_names, rng),
            god: generator.generate_name(used_names, rng),
            domain: domains[domain_indices[index]],
            calendar: Calendar::generate(generator, used_names, rng),
            army_index: army_indices[index],
            building_style_index: building_style_indices[index],
        })
        .collect()
}

/// The faction with the nearest capital founds each site.
fn generate_sites(
    layout: &SiteLayout,
    capitals: &[Hex],
    generators: &[&NameGenerator],
    config: &ExpeditionConfig,
    used_names: &mut Vec<String>,
    rng: &mut SeededRng,
) -> Vec<ExpeditionSite> {
    let mut sites = Vec::<ExpeditionSite>::new();
    for placed in &layout.sites {
        let founder = (0..)
            .zip(capitals)
            .min_by_key(|(_, capital)| capital.distance(placed.hex))
            .map_or(FactionId(0), |(index, _)| FactionId(index));
        let name = generators[founder.index()].generate_name(used_names, rng);
        let objective_kinds = &config.get_site_config(placed.kind).objective_kinds;
        let relic_index = sites
            .iter()
            .filter(|site| matches!(site.kind, SiteKind::Ruins | SiteKind::Ziggurat))
            .filter(|site| site.founder == founder)
            .count();
        sites.push(ExpeditionSite {
            name,
            kind: placed.kind,
            hex: placed.hex,
            objective_kind: objective_kinds.choose(rng).copied().unwrap_or_default(),
            founder,
            holder: (!matches!(placed.kind, SiteKind::Ruins | SiteKind::Lair)).then_some(founder),
            relic_index,
            cost_to_lair: placed.cost_to_lair,
        });
    }
    sites
}

/// Farthest-point sampling of the sites, starting from the party's home.
fn choose_capitals(layout: &SiteLayout) -> Vec<Hex> {
    let mut capitals = vec![layout.home];
    for _ in 1..FACTION_COUNT {
        let farthest = layout
            .sites
            .iter()
            .map(|site| site.hex)
            .max_by_key(|&hex| capitals.iter().map(|capital| capital.distance(hex)).min());
        capitals.extend(farthest);
    }
    capitals
}

impl Index<FactionId> for WorldHistory {
    type Output = Faction;

    fn index(&self, id: FactionId) -> &Faction {
        &self.factions[id.index()]
    }
}

impl Index<SiteId> for WorldHistory {
    type Output = ExpeditionSite;

    fn index(&self, id: SiteId) -> &ExpeditionSite {
        &self.sites[id.index()]
    }
}
