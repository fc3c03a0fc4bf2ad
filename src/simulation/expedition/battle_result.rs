//! Applies a battle's result to the party: wounds, deaths, experience and rewards.

use rand::seq::IteratorRandom;
use serde::{Deserialize, Serialize};

use super::{
    Expedition, ExpeditionTime, Experience, MAX_PARTY_SIZE, Minutes, Reward, RngStream, SiteId,
    Soldier, SoldierCondition, SoldierId,
};
use crate::simulation::{
    battle::{BattleState, UnitStatus},
    map::Side,
};

const RECRUIT_CANDIDATE_COUNT: usize = 2;

/// The chronicle's record of one battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattleSummary {
    pub site: SiteId,
    #[serde(rename = "at")]
    pub start_time: ExpeditionTime,
    #[serde(rename = "fortune")]
    pub result: EncounterResult,
    pub wounded: Vec<SoldierId>,
    pub killed: Vec<SoldierId>,
    #[serde(rename = "joined")]
    pub recruited: Option<SoldierId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EncounterResult {
    Victory,
    Defeat,
    Retreat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExpeditionEnding {
    /// The battle in the lair was won.
    Victory,
    /// The battle in the lair was lost.
    LairDefeat,
    /// Every soldier died before the lair.
    PartyDead,
}

impl BattleSummary {
    pub(super) fn iter_soldiers(&self) -> impl Iterator<Item = SoldierId> {
        self.wounded.iter().chain(&self.killed).chain(&self.recruited).copied()
    }
}

impl Expedition {
    pub fn find_ending(&self) -> Option<ExpeditionEnding> {
        match self.progress.battle_summaries.last() {
            Some(BattleSummary {
                site: SiteId::LAIR, result: EncounterResult::Victory, ..
            }) => Some(ExpeditionEnding::Victory),
            Some(BattleSummary { site: SiteId::LAIR, .. }) => Some(ExpeditionEnding::LairDefeat),
            _ if self.iter_living_soldiers().next().is_none() => Some(ExpeditionEnding::PartyDead),
            _ => None,
        }
    }

    pub fn iter_won_sites(&self) -> impl Iterator<Item = SiteId> {
        self.progress
            .battle_summaries
            .iter()
            .filter(|summary| summary.result == EncounterResult::Victory)
            .map(|summary| summary.site)
    }

    pub fn get_site_rewards(&self, site: SiteId) -> &[Reward] {
        &self.world.config.get_site_config(self.history()[site].kind).rewards
    }

    /// A relic is identified by the site at which it was won.
    pub fn iter_won_relics(&self) -> impl Iterator<Item = SiteId> {
        self.iter_won_rewards().filter(|&(_, reward)| reward == Reward::Relic).map(|(site, _)| site)
    }

    /// Returns the candidates for the next recruitment, each of a different class.
    pub fn generate_recruits(&self) -> Vec<Soldier> {
        let mut used_names =
            self.iter_soldiers().map(|(_, soldier)| soldier.name.clone()).collect();
        let mut rng = self.create_rng(RngStream::Recruits);
        let classes = self.world.perks.classes.iter().sample(&mut rng, RECRUIT_CANDIDATE_COUNT);
        let generator = self.world.config.party_name_generator();
        classes
            .into_iter()
            .map(|(class, _)| {
                Soldier::new(generator.generate_name(&mut used_names, &mut rng), class)
            })
            .collect()
    }

    pub(super) fn iter_won_rewards(&self) -> impl Iterator<Item = (SiteId, Reward)> {
        self.iter_won_sites()
            .flat_map(|site| self.get_site_rewards(site).iter().map(move |&reward| (site, reward)))
    }

    /// A `final_state` without an outcome counts as a retreat.
    pub(super) fn conclude_battle(&mut self, site: SiteId, final_state: &BattleState) {
        let result = match final_state.outcome() {
            Some(outcome) if outcome.winner == Some(Side::ONE) => EncounterResult::Victory,
            Some(_) => EncounterResult::Defeat,
            None => EncounterResult::Retreat,
        };
        let mut summary = BattleSummary {
            site,
            start_time: self.progress.now,
            result,
            wounded: Vec::new(),
            killed: Vec::new(),
            recruited: None,
        };
        self.apply_casualties_and_experience(final_state, &mut summary);

        let minute_count = final_state.rules().ticks_to_minutes(final_state.now()).max(0);
        self.advance_time(Minutes(minute_count as u32));
        if result == EncounterResult::Victory {
            let rewards = self.get_site_rewards(site).to_vec();
            for reward in rewards {
                self.apply_reward(reward, &mut summary);
            }
        } else if site != SiteId::LAIR {
            self.advance_time(self.world.config.camp.retreat_days);
        }
        self.progress.battle_summaries.push(summary);
        self.ensure_nonempty_squad();
        self.progress.offered_sites = self.choose_offers();
    }

    pub(super) fn add_soldier(&mut self, soldier: Soldier) -> SoldierId {
        self.progress.soldiers.push(soldier);
        SoldierId(self.progress.soldiers.len() - 1)
    }

    pub(super) fn heal_soldiers(&mut self) {
        for soldier in self.iter_living_soldiers_mut() {
            soldier.condition = SoldierCondition::Healthy;
        }
    }

    fn apply_casualties_and_experience(
        &mut self,
        final_state: &BattleState,
        summary: &mut BattleSummary,
    ) {
        let experience = match summary.result {
            EncounterResult::Victory => self.world.config.experience.victory,
            EncounterResult::Defeat => self.world.config.experience.defeat,
            EncounterResult::Retreat => Experience(0),
        };
        for id in self.select_squad() {
            let is_defeated = final_state.squad_of(Side::ONE).any(|unit| {
                unit.status == UnitStatus::Defeated
                    && final_state.customization_of(unit).roster_index == Some(id.0)
            });
            let soldier = &mut self.progress.soldiers[id.0];
            soldier.add_experience(experience);
            if !is_defeated {
                continue;
            }
            if soldier.condition == SoldierCondition::Healthy {
                soldier.condition = SoldierCondition::Wounded;
                summary.wounded.push(id);
            } else {
                soldier.condition = SoldierCondition::Dead(summary.site);
                soldier.relic = None;
                summary.killed.push(id);
            }
        }
    }

    fn apply_reward(&mut self, reward: Reward, summary: &mut BattleSummary) {
        match reward {
            Reward::Recruit if self.iter_living_soldiers().count() < MAX_PARTY_SIZE => {
                let experience = self
                    .iter_living_soldiers()
                    .map(|(_, soldier)| soldier.experience)
                    .min()
                    .unwrap_or_default();
                if let Some(recruit) = self.generate_recruits().pop() {
                    summary.recruited = Some(self.add_soldier(Soldier { experience, ..recruit }));
                }
            }
            Reward::Healing => self.heal_soldiers(),
            Reward::Experience(amount) => {
                for soldier in self.iter_living_soldiers_mut() {
                    soldier.add_experience(amount);
                }
            }
            // Guides and relics are derived from the won sites whenever they are needed.
            Reward::Recruit | Reward::Guides(_) | Reward::Relic => {}
        }
    }

    fn ensure_nonempty_squad(&mut self) {
        if self.select_squad().is_empty() {
            for soldier in &mut self.progress.soldiers {
                soldier.is_in_reserve = false;
            }
        }
    }

    fn iter_living_soldiers_mut(&mut self) -> impl Iterator<Item = &mut Soldier> {
        self.progress.soldiers.iter_mut().filter(|soldier| soldier.is_alive())
    }
}
