//! Describes an expedition's sites, rewards, battles and known history.

use crate::{
    localization::Localize,
    simulation::{
        content::UnitCustomization,
        expedition::{
            BattleSummary, EncounterResult, Expedition, ExpeditionEnding, FactionId, Reward,
            SiteId, SiteKind, SoldierId, War,
        },
    },
    tr,
};

pub struct ChronicleEntry {
    pub heading: String,
    pub text: String,
}

/// Text that depends on the names in an [`Expedition`].
pub trait ExpeditionText {
    /// Such as "Fort Kaldvik".
    fn format_site_title(&self, site: SiteId) -> String;

    /// Such as "the Urash" or "beasts".
    fn format_site_holder(&self, site: SiteId) -> String;

    /// Such as "Tide bell of Ninanna".
    fn format_relic_name(&self, site: SiteId) -> String;

    fn describe_reward(&self, site: SiteId, reward: Reward) -> String;

    /// Returns a line for each perk that modifies the first ability of the unit that has
    /// `customization`. Empty unless the unit is one of the party's soldiers.
    fn describe_attack_perks(&self, customization: &UnitCustomization) -> Vec<String>;

    fn describe_battle(&self, summary: &BattleSummary) -> ChronicleEntry;

    /// Returns `None` while the expedition is in progress.
    fn describe_ending(&self) -> Option<ChronicleEntry>;

    fn describe_known_factions(&self) -> Vec<ChronicleEntry>;

    fn describe_known_wars(&self) -> Vec<ChronicleEntry>;
}

impl ExpeditionText for Expedition {
    fn format_site_title(&self, site: SiteId) -> String {
        let name = self.history()[site].name.as_str();
        match self.history()[site].kind {
            SiteKind::Village => tr!("expedition-site-title-village", name = name),
            SiteKind::Fort => tr!("expedition-site-title-fort", name = name),
            SiteKind::Pass => tr!("expedition-site-title-pass", name = name),
            SiteKind::Ruins => tr!("expedition-site-title-ruins", name = name),
            SiteKind::Ziggurat => tr!("expedition-site-title-ziggurat", name = name),
            SiteKind::Lair => tr!("expedition-site-title-lair", name = name),
        }
    }

    fn format_site_holder(&self, site: SiteId) -> String {
        match self.history()[site].holder {
            Some(holder) => {
                tr!("expedition-holder-faction", name = self.history()[holder].name.as_str())
            }
            None if site == SiteId::LAIR => tr!("expedition-holder-dragon"),
            None => tr!("expedition-holder-beasts"),
        }
    }

    fn format_relic_name(&self, site: SiteId) -> String {
        let founder = &self.history()[self.history()[site].founder];
        let relic = self.world.get_site_relic(site);
        tr!("expedition-relic-name", relic = relic.name.localize(), god = founder.god.as_str())
    }

    fn describe_reward(&self, site: SiteId, reward: Reward) -> String {
        match reward {
            Reward::Recruit => tr!("expedition-reward-recruit"),
            Reward::Healing => tr!("expedition-reward-healing"),
            Reward::Experience(amount) => tr!("expedition-reward-experience", amount = amount.0),
            Reward::Guides(bonus) => tr!("expedition-reward-guides", percent = bonus.0),
            Reward::Relic => tr!(
                "expedition-reward-relic",
                name = self.format_relic_name(site),
                description = self.world.get_site_relic(site).description.localize(),
            ),
        }
    }

    fn describe_attack_perks(&self, customization: &UnitCustomization) -> Vec<String> {
        // The unit type of a soldier from a version 1 save has no modifiers, and has these lines
        // in its description already.
        if customization.modifiers.is_empty() {
            return Vec::new();
        }
        self.iter_soldiers()
            .filter(|(id, _)| customization.roster_index == Some(id.index()))
            .flat_map(|(_, soldier)| soldier.iter_perks(&self.world))
            .filter(|perk| perk.modifies_attack())
            .map(|perk| {
                tr!(
                    "expedition-attack-perk",
                    name = perk.name.localize(),
                    description = perk.description.localize(),
                )
            })
            .collect()
    }

    fn describe_battle(&self, summary: &BattleSummary) -> ChronicleEntry {
        let holder = self.format_site_holder(summary.site);
        let mut sentences = vec![match summary.result {
            EncounterResult::Victory => tr!("expedition-battle-victory", holder = holder),
            EncounterResult::Defeat => tr!("expedition-battle-defeat", holder = holder),
            EncounterResult::Retreat => tr!("expedition-battle-retreat", holder = holder),
        }];
        let format_names =
            |ids: &[SoldierId]| format_list(ids.iter().map(|&id| self[id].name.as_str()));
        if let Some(names) = format_names(&summary.wounded) {
            let count = summary.wounded.len();
            sentences.push(tr!("expedition-battle-wounded", names = names, count = count));
        }
        if let Some(names) = format_names(&summary.killed) {
            let count = summary.killed.len();
            sentences.push(tr!("expedition-battle-killed", names = names, count = count));
        }
        if let Some(id) = summary.recruited {
            sentences.push(tr!("expedition-battle-recruited", name = self[id].name.as_str()));
        }
        let heading = tr!(
            "expedition-battle-heading",
            day = self.get_day_number(summary.start_time),
            site = self.format_site_title(summary.site),
        );
        ChronicleEntry { heading, text: sentences.join(" ") }
    }

    fn describe_ending(&self) -> Option<ChronicleEntry> {
        let party = self.progress().party_name.as_str();
        let day = self.get_day_number(self.progress().now);
        Some(match self.find_ending()? {
            ExpeditionEnding::Victory => ChronicleEntry {
                heading: tr!("expedition-ending-victory-heading"),
                text: tr!("expedition-ending-victory", day = day, party = party),
            },
            ExpeditionEnding::LairDefeat => ChronicleEntry {
                heading: tr!("expedition-ending-lair-defeat-heading"),
                text: tr!("expedition-ending-lair-defeat", day = day, party = party),
            },
            ExpeditionEnding::PartyDead => ChronicleEntry {
                heading: tr!("expedition-ending-party-dead-heading"),
                text: tr!("expedition-ending-party-dead", day = day, party = party),
            },
        })
    }

    fn describe_known_factions(&self) -> Vec<ChronicleEntry> {
        self.iter_known_factions().map(|id| describe_faction(self, id)).collect()
    }

    fn describe_known_wars(&self) -> Vec<ChronicleEntry> {
        self.iter_known_wars().map(|war| describe_war(self, war)).collect()
    }
}

fn describe_faction(expedition: &Expedition, id: FactionId) -> ChronicleEntry {
    let world = &expedition.world;
    let faction = &world.history()[id];
    let god = faction.god.as_str();
    let domain = world.perks.domains[faction.domain].name.localize();
    let style = world.get_building_style_description(id).localize();
    let sentences = if let Some(war) = world.history().find_eliminating_war(id) {
        [
            tr!("expedition-faction-fall", years = war.years_ago),
            tr!("expedition-faction-past-culture", god = god, domain = domain, style = style),
        ]
    } else {
        let calendar = &faction.calendar;
        let army = world.get_army_description(id).localize();
        let months =
            format_list(calendar.months.iter().map(|(name, _)| name.as_str())).unwrap_or_default();
        let date = calendar.find_date(expedition.progress().now);
        let date = date.map(|date| date.localize()).unwrap_or_default();
        [
            tr!(
                "expedition-faction-culture",
                god = god,
                domain = domain,
                style = style,
                army = army
            ),
            tr!("expedition-faction-calendar", months = months, date = date),
        ]
    };
    ChronicleEntry {
        heading: tr!("expedition-faction-heading", name = faction.name.as_str()),
        text: sentences.join(" "),
    }
}

/// Names only the captured sites that the party knows.
fn describe_war(expedition: &Expedition, war: &War) -> ChronicleEntry {
    let history = expedition.history();
    let victor = history[war.victor].name.as_str();
    let loser = history[war.loser].name.as_str();
    let mut sentences =
        vec![tr!("expedition-war", victor = victor, loser = loser, cause = war.cause.localize())];
    let known_sites = war.captured_sites.iter().filter(|&&site| expedition.is_site_known(site));
    if let Some(sites) = format_list(known_sites.map(|&site| history[site].name.as_str())) {
        sentences.push(tr!("expedition-war-captured-sites", sites = sites));
    }
    if war.is_loser_eliminated {
        sentences.push(tr!("expedition-war-elimination", loser = loser));
    }
    ChronicleEntry {
        heading: tr!("expedition-war-heading", years = war.years_ago),
        text: sentences.join(" "),
    }
}

/// Such as "A, B and C". Returns `None` if `items` is empty.
fn format_list<'a>(items: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut items = items.peekable();
    let mut list = items.next()?.to_owned();
    while let Some(item) = items.next() {
        list = match items.peek() {
            Some(_) => tr!("expedition-list-middle", items = list, item = item),
            None => tr!("expedition-list-end", items = list, item = item),
        };
    }
    Some(list)
}
