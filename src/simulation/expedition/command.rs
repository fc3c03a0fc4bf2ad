//! The player's commands, their validation and their execution.

use super::{
    Expedition, ExpeditionError, MAX_PARTY_SIZE, MarchPlan, SiteId, SkillBranch, SoldierCondition,
    SoldierId,
};
use crate::simulation::{content::TimeOfDay, map::Hex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExpeditionCommand {
    /// Marches to an offered site, or to any explored hex of dry, passable land.
    March(Hex),
    WaitUntil(TimeOfDay),
    /// Heals every wound.
    Rest,
    /// Recruits the candidate at this index of [`Expedition::generate_recruits`].
    Recruit(usize),
    LearnSkill(SoldierId, SkillBranch),
    /// Equips the relic, taking it from any soldier who has it. `None` unequips.
    EquipRelic(SoldierId, Option<SiteId>),
    /// A soldier who leaves the reserve for a full squad replaces its last member.
    SetReserve(SoldierId, bool),
    /// Starts the battle for the site at the party's position.
    StartBattle,
    /// Abandons an unfinished battle.
    Retreat,
    /// Applies the result of a finished battle.
    ConcludeBattle,
}

/// Why an [`ExpeditionCommand`] is rejected.
#[derive(Debug)]
pub enum ExpeditionCommandError {
    ExpeditionOver,
    InBattle,
    /// `Retreat` without an unfinished battle, or `ConcludeBattle` without a finished one.
    NoBattle,
    /// `Retreat` in the lair.
    RetreatForbidden,
    Unexplored,
    /// The destination is water or impassable terrain.
    InvalidDestination,
    NoRoute,
    AlreadyAtDestination,
    /// `StartBattle` where there is no offered site.
    NoSite,
    NobodyWounded,
    /// `Rest` or `Recruit` after the dragon has woken.
    DragonAwake,
    PartyFull,
    UnknownSoldierOrRelic,
    InsufficientExperience,
    /// `SetReserve` would leave the squad empty.
    LastSquadMember,
    BattleSetup(ExpeditionError),
}

impl Expedition {
    /// Does not search for a route or generate a battlefield, so a valid command can still fail
    /// with `NoRoute` or `BattleSetup`.
    pub fn validate_command(
        &self,
        command: ExpeditionCommand,
    ) -> Result<(), ExpeditionCommandError> {
        use ExpeditionCommandError as Error;

        require(self.find_ending().is_none(), Error::ExpeditionOver)?;
        let is_battle_finished =
            self.active_match.as_ref().map(|active_match| active_match.battle.outcome().is_some());
        match command {
            ExpeditionCommand::Retreat => {
                require(self.find_current_site() != Some(SiteId::LAIR), Error::RetreatForbidden)?;
                require(is_battle_finished == Some(false), Error::NoBattle)
            }
            ExpeditionCommand::ConcludeBattle => {
                require(is_battle_finished == Some(true), Error::NoBattle)
            }
            _ if self.is_in_battle() => Err(Error::InBattle),
            ExpeditionCommand::March(destination) => self.validate_destination(destination),
            ExpeditionCommand::WaitUntil(_) => Ok(()),
            ExpeditionCommand::StartBattle => {
                require(self.find_current_site().is_some(), Error::NoSite)
            }
            ExpeditionCommand::Rest => {
                require(!self.is_dragon_awake(), Error::DragonAwake)?;
                let has_wounded = self
                    .iter_living_soldiers()
                    .any(|(_, soldier)| soldier.condition == SoldierCondition::Wounded);
                require(has_wounded, Error::NobodyWounded)
            }
            ExpeditionCommand::Recruit(index) => {
                require(!self.is_dragon_awake(), Error::DragonAwake)?;
                require(self.iter_living_soldiers().count() < MAX_PARTY_SIZE, Error::PartyFull)?;
                require(index < self.generate_recruits().len(), Error::UnknownSoldierOrRelic)
            }
            ExpeditionCommand::LearnSkill(id, _) => {
                self.validate_living_soldier(id)?;
                let tier = self[id].find_pending_skill_tier(&self.world.config);
                require(tier.is_some(), Error::InsufficientExperience)
            }
            ExpeditionCommand::EquipRelic(id, relic) => {
                self.validate_living_soldier(id)?;
                let is_owned =
                    relic.is_none_or(|relic| self.iter_won_relics().any(|won| won == relic));
                require(is_owned, Error::UnknownSoldierOrRelic)
            }
            ExpeditionCommand::SetReserve(id, is_in_reserve) => {
                self.validate_living_soldier(id)?;
                require(!is_in_reserve || self.select_squad() != [id], Error::LastSquadMember)
            }
        }
    }

    /// A rejected command changes nothing.
    pub fn execute_command(
        &mut self,
        command: ExpeditionCommand,
    ) -> Result<(), ExpeditionCommandError> {
        self.validate_command(command)?;
        match command {
            ExpeditionCommand::March(destination) => {
                let march = self.plan_march(destination).ok_or(ExpeditionCommandError::NoRoute)?;
                self.progress.trail.extend(march.steps);
                self.advance_time(march.duration);
                self.offer_discovered_site();
            }
            ExpeditionCommand::WaitUntil(hour) => {
                self.progress.now = self.progress.now.advance_to_hour(hour);
            }
            ExpeditionCommand::Rest => {
                self.heal_soldiers();
                self.advance_time(self.world.config.camp.rest_days);
            }
            ExpeditionCommand::Recruit(index) => {
                self.add_soldier(self.generate_recruits().swap_remove(index));
                self.advance_time(self.world.config.camp.recruit_days);
            }
            ExpeditionCommand::LearnSkill(id, branch) => {
                self.progress.soldiers[id.0].skills.push(branch);
            }
            ExpeditionCommand::EquipRelic(id, relic) => self.equip_relic(id, relic),
            ExpeditionCommand::SetReserve(id, true) => {
                self.progress.soldiers[id.0].is_in_reserve = true;
            }
            ExpeditionCommand::SetReserve(id, false) => self.add_to_squad(id),
            ExpeditionCommand::StartBattle => {
                let site = self.find_current_site().ok_or(ExpeditionCommandError::NoSite)?;
                let encounter =
                    self.create_encounter(site).map_err(ExpeditionCommandError::BattleSetup)?;
                self.active_match = Some(encounter);
            }
            ExpeditionCommand::Retreat | ExpeditionCommand::ConcludeBattle => {
                let site = self.find_current_site().ok_or(ExpeditionCommandError::NoBattle)?;
                let battle =
                    self.active_match.take().ok_or(ExpeditionCommandError::NoBattle)?.battle;
                self.conclude_battle(site, battle.true_state_after(battle.last_step_index()));
            }
        }
        Ok(())
    }

    /// Returns the march that `March(destination)` would make, or the error that it would give.
    pub fn try_plan_march(&self, destination: Hex) -> Result<MarchPlan, ExpeditionCommandError> {
        self.validate_command(ExpeditionCommand::March(destination))?;
        self.plan_march(destination).ok_or(ExpeditionCommandError::NoRoute)
    }

    fn equip_relic(&mut self, id: SoldierId, relic: Option<SiteId>) {
        for soldier in &mut self.progress.soldiers {
            if soldier.relic == relic {
                soldier.relic = None;
            }
        }
        self.progress.soldiers[id.0].relic = relic;
    }

    /// Moves the last members of the squad to the reserve until it includes `id`.
    fn add_to_squad(&mut self, id: SoldierId) {
        self.progress.soldiers[id.0].is_in_reserve = false;
        loop {
            let squad = self.select_squad();
            match squad.last() {
                Some(last) if !squad.contains(&id) => {
                    self.progress.soldiers[last.0].is_in_reserve = true;
                }
                _ => return,
            }
        }
    }

    fn validate_living_soldier(&self, id: SoldierId) -> Result<(), ExpeditionCommandError> {
        let is_alive = self.iter_living_soldiers().any(|(living_id, _)| living_id == id);
        require(is_alive, ExpeditionCommandError::UnknownSoldierOrRelic)
    }

    fn validate_destination(&self, destination: Hex) -> Result<(), ExpeditionCommandError> {
        require(destination != self.position(), ExpeditionCommandError::AlreadyAtDestination)?;
        if self.progress.offered_sites.iter().any(|&site| self.history()[site].hex == destination) {
            return Ok(());
        }
        require(self.is_explored(destination), ExpeditionCommandError::Unexplored)?;
        let map = &self.current_world_map().map;
        let is_passable_land = map
            .ground_tile(destination)
            .is_some_and(|tile| !map[tile].is_wet() && map.terrain_of(tile).cost.is_some());
        require(is_passable_land, ExpeditionCommandError::InvalidDestination)
    }
}

fn require(condition: bool, error: ExpeditionCommandError) -> Result<(), ExpeditionCommandError> {
    if condition { Ok(()) } else { Err(error) }
}
