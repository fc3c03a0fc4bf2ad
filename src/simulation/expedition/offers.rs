//! Chooses the offered sites: near the party, of different kinds, and toward the lair.

use super::{EncounterEnemy, Expedition, MarchPlan, SiteId};
use crate::simulation::content::Cost;

/// Includes the battle in the lair.
pub const MIN_BATTLES: usize = 8;
/// Includes the battle in the lair.
pub const MAX_BATTLES: usize = 12;
pub(super) const MAX_OFFERS: usize = 3;
/// Only this many of the nearest sites are scored.
const MAX_CANDIDATE_SITES: usize = 20;

/// What the player may know about a site before marching to it.
#[derive(Clone, Debug)]
pub struct SiteOffer {
    pub site: SiteId,
    pub march: Option<MarchPlan>,
    /// `None` until the site has been scouted.
    pub enemies: Option<Vec<EncounterEnemy>>,
}

/// The strength of a site's enemies, relative to the other kinds of site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteRisk {
    Low,
    Medium,
    High,
    FinalBattle,
}

impl Expedition {
    pub fn get_site_risk(&self, site: SiteId) -> SiteRisk {
        if site == SiteId::LAIR {
            return SiteRisk::FinalBattle;
        }
        let strength_percent =
            self.world.config.get_site_config(self.history()[site].kind).strength.0;
        match strength_percent {
            ..95 => SiteRisk::Low,
            95..=105 => SiteRisk::Medium,
            _ => SiteRisk::High,
        }
    }
    /// Plans a march to each offered site. Returns nothing during a battle.
    pub fn list_site_offers(&self) -> Vec<SiteOffer> {
        if self.is_in_battle() {
            return Vec::new();
        }
        let sites = self.progress.offered_sites.iter();
        sites
            .map(|&site| self.create_site_offer(site, self.plan_march(self.history()[site].hex)))
            .collect()
    }

    pub fn create_site_offer(&self, site: SiteId, march: Option<MarchPlan>) -> SiteOffer {
        let enemies = self.has_scouted(site).then(|| self.generate_enemies(site));
        SiteOffer { site, march, enemies }
    }

    /// Returns the number of battles that remain until the lair is offered.
    pub fn count_battles_before_lair(&self) -> usize {
        (MIN_BATTLES - 1).saturating_sub(self.progress.battle_summaries.len())
    }

    /// The scouted sites that are not offered. The party can fight at these too.
    pub fn iter_discovered_sites(&self) -> impl Iterator<Item = SiteId> {
        let is_available = self.can_fight_outside_lair() && self.find_ending().is_none();
        self.iter_unfought_sites().filter(move |site| {
            is_available && !self.progress.offered_sites.contains(site) && self.has_scouted(*site)
        })
    }

    /// If the party is at a discovered site, offers it, replacing the last offer of a full list.
    pub(super) fn offer_discovered_site(&mut self) {
        let current_site =
            self.iter_discovered_sites().find(|&site| self.history()[site].hex == self.position());
        if let Some(site) = current_site {
            self.progress.offered_sites.truncate(MAX_OFFERS - 1);
            self.progress.offered_sites.push(site);
        }
    }

    pub(super) fn choose_offers(&self) -> Vec<SiteId> {
        let mut offers = Vec::new();
        if self.find_ending().is_some() {
            return offers;
        }
        if self.count_battles_before_lair() == 0 {
            offers.push(SiteId::LAIR);
        }
        let history = self.history();
        let mut candidates = self.find_nearest_sites();
        while offers.len() < MAX_OFFERS && self.can_fight_outside_lair() {
            let best = candidates.iter().min_by_key(|&&(site, cost)| {
                let is_kind_offered =
                    offers.iter().any(|&offer| history[offer].kind == history[site].kind);
                (is_kind_offered, cost + self.compute_detour_penalty(site))
            });
            let Some(&(best_site, _)) = best else { break };
            candidates.retain(|&(site, _)| site != best_site);
            offers.push(best_site);
        }
        offers
    }

    fn can_fight_outside_lair(&self) -> bool {
        self.progress.battle_summaries.len() < MAX_BATTLES - 1
    }

    /// Excludes the lair.
    fn iter_unfought_sites(&self) -> impl Iterator<Item = SiteId> {
        self.history().sites().filter(|&site| site != SiteId::LAIR && !self.has_fought_at(site))
    }

    /// Returns unfought sites with the cost of the route to each, nearest first.
    fn find_nearest_sites(&self) -> Vec<(SiteId, Cost)> {
        let graph = self.world.create_travel_graph(self.progress.now.season());
        let Some(start) = graph.map.ground_tile(self.position()) else { return Vec::new() };
        let sites: Vec<_> = self.iter_unfought_sites().collect();
        graph
            .iter_reachable(start)
            .filter_map(|reached| {
                let hex = graph.map[reached.tile].hex;
                let site = sites.iter().find(|&&site| self.history()[site].hex == hex)?;
                Some((*site, reached.cost))
            })
            .take(MAX_CANDIDATE_SITES.min(sites.len()))
            .collect()
    }

    /// Penalizes the difference between the site's cost to the lair and the cost that a party
    /// would have left if it advanced equally with each battle.
    fn compute_detour_penalty(&self, site: SiteId) -> Cost {
        let history = self.history();
        let max_cost = history.sites().map(|id| history[id].cost_to_lair.0).max().unwrap_or(0);
        let expected_cost =
            max_cost * (self.count_battles_before_lair() as i32 + 1) / (MIN_BATTLES as i32 + 2);
        // Lagging has a weight above 1; otherwise the last march would be the longest.
        let lag = history[site].cost_to_lair.0 - expected_cost;
        Cost(if lag > 0 { lag * 3 / 2 } else { -lag })
    }
}
