//! The parts of the world's history that the party has learned about.

use super::{Calendar, Expedition, FactionId, SiteId, War};

impl Expedition {
    /// Returns the name and the calendar of the faction that holds the nearest site.
    pub fn find_local_calendar(&self) -> Option<(&str, &Calendar)> {
        let history = self.history();
        let (_, holder) = history
            .sites()
            .filter_map(|id| Some((history[id].hex, history[id].holder?)))
            .min_by_key(|(hex, _)| hex.distance(self.position()))?;
        Some((&history[holder].name, &history[holder].calendar))
    }

    /// The factions that founded or hold a known site other than the lair.
    pub fn iter_known_factions(&self) -> impl Iterator<Item = FactionId> {
        self.history().factions().filter(|&faction| self.is_faction_known(faction))
    }

    /// The wars between two known factions, oldest first.
    pub fn iter_known_wars(&self) -> impl Iterator<Item = &War> {
        let wars = self.history().wars.iter();
        wars.filter(|war| self.is_faction_known(war.victor) && self.is_faction_known(war.loser))
    }

    /// Whether the party has fought at `site`, or `site` is on offer.
    pub fn is_site_known(&self, site: SiteId) -> bool {
        self.progress.offered_sites.contains(&site) || self.has_fought_at(site)
    }

    pub(super) fn has_fought_at(&self, site: SiteId) -> bool {
        self.progress.battle_summaries.iter().any(|summary| summary.site == site)
    }

    fn is_faction_known(&self, faction: FactionId) -> bool {
        let history = self.history();
        history
            .sites()
            .filter(|&id| id != SiteId::LAIR && self.is_site_known(id))
            .any(|id| history[id].founder == faction || history[id].holder == Some(faction))
    }
}
