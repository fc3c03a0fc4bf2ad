//! Expedition: a party crosses a world, from battle to battle, to the dragon on its highest peak.
//!
//! Every player action is an [`ExpeditionCommand`]. Each RNG is derived from the seed and the
//! progress, so reloading a save cannot change a random result.

mod autopilot;
mod battle_result;
mod calendar;
mod chronicle;
mod command;
mod config;
mod config_text;
mod encounter;
mod history;
mod march;
mod name_generator;
mod offers;
mod party;
mod perk;
mod perk_catalog;
mod site_placement;
mod travel_graph;
mod validation;
mod world;

use std::{ops::Index, sync::Arc};

use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

pub use autopilot::{Autopilot, AutopilotError};
pub use battle_result::{BattleSummary, EncounterResult, ExpeditionEnding};
pub use calendar::{Calendar, CalendarDate, Days, ExpeditionTime, Minutes};
pub use command::{ExpeditionCommand, ExpeditionCommandError};
pub use config::{Difficulty, DifficultyConfig, ExpeditionConfig, ExpeditionSources, Reward};
pub use config_text::ConfigText;
pub use encounter::EncounterEnemy;
pub use history::{ExpeditionSite, Faction, FactionId, SiteId, War, WorldHistory};
pub use march::{MarchPlan, TrailPoint};
pub use offers::{MAX_BATTLES, MIN_BATTLES, SiteOffer, SiteRisk};
pub use party::{Experience, MAX_PARTY_SIZE, PartyTemplate, Soldier, SoldierCondition, SoldierId};
pub use perk::Perk;
pub use perk_catalog::{ClassId, PerkCatalog, SKILL_TIER_COUNT, SkillBranch};
pub use site_placement::SiteKind;
pub use validation::InvalidSaveError;
pub use world::{ExpeditionWorld, StoredExpeditionWorld};

use crate::{
    file_io::FileError,
    simulation::{
        battle::BattleSetupError,
        content::UnknownNameError,
        map::{Hex, Scenario},
        skirmish::{Match, SeededRng},
        worldgen::GenerateError,
    },
};

/// Cheap to clone, since the world is shared.
#[derive(Clone, Debug)]
pub struct Expedition {
    pub world: Arc<ExpeditionWorld>,
    progress: ExpeditionProgress,
    /// The battle at the party's position, from `StartBattle` to `Retreat` or `ConcludeBattle`.
    pub active_match: Option<Match>,
}

/// The mutable state of an expedition, other than its active battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExpeditionProgress {
    pub seed: u64,
    pub difficulty: Difficulty,
    #[serde(rename = "company")]
    pub party_name: String,
    soldiers: Vec<Soldier>,
    pub now: ExpeditionTime,
    /// Every hex visited, starting at home. Never empty.
    trail: Vec<TrailPoint>,
    /// The sites at which the next battle can be fought.
    #[serde(rename = "offers")]
    pub offered_sites: Vec<SiteId>,
    /// Oldest first.
    #[serde(rename = "deeds")]
    pub battle_summaries: Vec<BattleSummary>,
}

/// Why an expedition or one of its battles cannot be created or restored.
#[derive(Debug, thiserror::Error)]
pub enum ExpeditionError {
    #[error("this world has too little land for an expedition")]
    TooLittleLand,
    #[error("the party has {0} soldiers; expected 1 to {MAX_PARTY_SIZE}")]
    InvalidPartySize(usize),
    #[error("several soldiers are named `{0}`; expected unique names")]
    DuplicateSoldierName(String),
    #[error("invalid expedition save: {0}")]
    InvalidSave(#[from] InvalidSaveError),
    #[error(transparent)]
    UnknownName(#[from] UnknownNameError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Setup(#[from] BattleSetupError),
}

/// Selects one of the independent random sequences of an expedition.
#[derive(Clone, Copy)]
enum RngStream {
    Enemies(SiteId),
    Recruits,
    Battle,
}

impl Expedition {
    /// `seed` determines the sites, the history and the day of departure.
    pub fn new(
        world_map: &Scenario,
        party: &PartyTemplate,
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<Self, ExpeditionError> {
        let mut rng = SeededRng::seed_from_u64(seed);
        let world = ExpeditionWorld::generate(world_map, ExpeditionSources::built_in(), &mut rng)?;
        let soldiers = party.create_soldiers(&world.perks)?;
        let now = ExpeditionTime::random_departure(&mut rng);
        let progress = ExpeditionProgress {
            seed,
            difficulty,
            party_name: party.name.clone(),
            soldiers,
            now,
            trail: vec![TrailPoint { hex: world.start_hex(), arrival_time: now }],
            offered_sites: Vec::new(),
            battle_summaries: Vec::new(),
        };
        let mut expedition = Self::from_parts(world, progress);
        expedition.progress.offered_sites = expedition.choose_offers();
        Ok(expedition)
    }

    /// Validates the parts of a save. A saved battle is added by [`Self::restore_encounter`].
    pub fn restore(
        world: StoredExpeditionWorld,
        progress: ExpeditionProgress,
    ) -> Result<Self, ExpeditionError> {
        let expedition = Self::from_parts(ExpeditionWorld::from_stored(world)?, progress);
        expedition.validate_progress()?;
        Ok(expedition)
    }

    pub fn restore_encounter(self, active_match: Match) -> Result<Self, ExpeditionError> {
        let expedition = Self { active_match: Some(active_match), ..self };
        expedition.validate_encounter()?;
        Ok(expedition)
    }

    pub fn progress(&self) -> &ExpeditionProgress {
        &self.progress
    }

    pub fn history(&self) -> &WorldHistory {
        self.world.history()
    }

    /// The world map in the current season.
    pub fn current_world_map(&self) -> &Arc<Scenario> {
        self.world.get_seasonal_map(self.progress.now.season())
    }

    pub fn trail(&self) -> &[TrailPoint] {
        &self.progress.trail
    }

    pub fn position(&self) -> Hex {
        self.trail().last().map_or(self.world.start_hex(), |point| point.hex)
    }

    /// Whether the party has made its first march.
    pub fn has_departed(&self) -> bool {
        self.trail().len() > 1
    }

    pub fn is_in_battle(&self) -> bool {
        self.active_match.is_some()
    }

    /// Returns the offered site at the party's position.
    pub fn find_current_site(&self) -> Option<SiteId> {
        let mut offered_sites = self.progress.offered_sites.iter().copied();
        offered_sites.find(|&site| self.history()[site].hex == self.position())
    }

    /// The day of departure is day 1.
    pub fn get_day_number(&self, time: ExpeditionTime) -> u32 {
        time.day_number_since(self.departure_time())
    }

    pub fn dragon_wake_time(&self) -> ExpeditionTime {
        self.departure_time().add_duration(self.difficulty_config().days_until_dragon_wakes)
    }

    pub fn is_dragon_awake(&self) -> bool {
        self.progress.now >= self.dragon_wake_time()
    }

    /// Includes dead soldiers.
    pub fn iter_soldiers(&self) -> impl Iterator<Item = (SoldierId, &Soldier)> {
        (0..).map(SoldierId).zip(&self.progress.soldiers)
    }

    pub fn iter_living_soldiers(&self) -> impl Iterator<Item = (SoldierId, &Soldier)> {
        self.iter_soldiers().filter(|(_, soldier)| soldier.is_alive())
    }

    /// Returns the names and classes of the living soldiers, for a new expedition.
    pub fn to_party_template(&self) -> PartyTemplate {
        let classes = &self.world.perks.classes;
        let soldiers = self
            .iter_living_soldiers()
            .map(|(_, soldier)| (soldier.name.clone(), classes[soldier.class].unit_type.clone()))
            .collect();
        PartyTemplate { name: self.progress.party_name.clone(), soldiers }
    }

    fn from_parts(world: ExpeditionWorld, progress: ExpeditionProgress) -> Self {
        Self { world: Arc::new(world), progress, active_match: None }
    }

    fn departure_time(&self) -> ExpeditionTime {
        self.trail().first().map_or(self.progress.now, |point| point.arrival_time)
    }

    fn difficulty_config(&self) -> &DifficultyConfig {
        self.world.config.get_difficulty_config(self.progress.difficulty)
    }

    fn advance_time(&mut self, duration: impl Into<Minutes>) {
        self.progress.now = self.progress.now.add_duration(duration);
    }

    fn create_rng(&self, stream: RngStream) -> SeededRng {
        let (stream_id, index) = match stream {
            RngStream::Enemies(site) => (1, site.index()),
            RngStream::Recruits => (2, self.progress.soldiers.len()),
            RngStream::Battle => (3, self.progress.battle_summaries.len()),
        };
        let base_seed: u64 = SeededRng::seed_from_u64(self.progress.seed).random();
        SeededRng::seed_from_u64(base_seed ^ (stream_id << 32 | index as u64))
    }
}

impl Index<SoldierId> for Expedition {
    type Output = Soldier;

    fn index(&self, id: SoldierId) -> &Soldier {
        &self.progress.soldiers[id.0]
    }
}
