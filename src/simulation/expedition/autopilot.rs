//! A simple policy that plays whole expeditions, to measure their balance.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use super::{
    Days, Expedition, ExpeditionCommand, ExpeditionCommandError, ExpeditionEnding, Minutes,
    SKILL_TIER_COUNT, SiteId, SkillBranch, SoldierCondition,
};
use crate::simulation::{
    ai::{AiLevel, AiPlayer},
    battle::CommandError,
    skirmish::{Match, SeededRng},
};

/// Far more commands than any expedition takes.
const MAX_COMMANDS: usize = 1000;
/// The time budgeted for one more site or a rest, in addition to the march to the lair.
const SAFETY_MARGIN_DAYS: Days = Days(14);
/// The policy recruits while fewer soldiers than this are alive.
const TARGET_PARTY_SIZE: usize = 5;

/// Stateless, so that it continues from a save exactly as it would have without one. The normal
/// AI plays its battles.
#[derive(Clone, Copy, Debug)]
pub struct Autopilot;

#[derive(Debug, thiserror::Error)]
pub enum AutopilotError {
    #[error("expedition command {0:?} was rejected: {1:?}")]
    CommandRejected(ExpeditionCommand, ExpeditionCommandError),
    #[error("a battle command was rejected: {0:?}")]
    BattleCommandRejected(CommandError),
    #[error("no command is valid, or there is no ending after {MAX_COMMANDS} commands")]
    NoProgress,
}

impl Autopilot {
    pub fn play_to_end(expedition: &mut Expedition) -> Result<ExpeditionEnding, AutopilotError> {
        for _ in 0..MAX_COMMANDS {
            if let Some(ending) = expedition.find_ending() {
                return Ok(ending);
            }
            Self::play_step(expedition)?;
        }
        Err(AutopilotError::NoProgress)
    }

    /// Plays the active battle to its end if it is unfinished, and otherwise executes one command.
    pub fn play_step(expedition: &mut Expedition) -> Result<(), AutopilotError> {
        if let Some(active_match) = &mut expedition.active_match
            && active_match.battle.outcome().is_none()
        {
            while active_match.battle.outcome().is_none() {
                Self::play_turn(active_match)?;
            }
            return Ok(());
        }
        let command = Self::choose_command(expedition).ok_or(AutopilotError::NoProgress)?;
        expedition
            .execute_command(command)
            .map_err(|error| AutopilotError::CommandRejected(command, error))
    }

    /// Plays one turn for the side that is to act.
    pub fn play_turn(active_match: &mut Match) -> Result<(), AutopilotError> {
        let Some(side) = active_match.battle.side_to_act() else { return Ok(()) };
        let mut player =
            active_match.create_ai_player(side).unwrap_or(AiPlayer::new(AiLevel::Normal, 0));
        let battle = &mut active_match.battle;
        loop {
            let command = player.choose_command(battle.side_view(side));
            let events =
                battle.submit_command(command).map_err(AutopilotError::BattleCommandRejected)?;
            if events.iter().any(|event| event.is_turn_end()) {
                return Ok(());
            }
        }
    }

    pub fn choose_command(expedition: &Expedition) -> Option<ExpeditionCommand> {
        let soldiers = || expedition.iter_living_soldiers().map(|(_, soldier)| soldier);
        let progress = expedition.progress();
        let skill_count: usize = soldiers().map(|soldier| soldier.skills.len()).sum();
        let stream = progress.battle_summaries.len() << 8 | skill_count;
        let mut rng = SeededRng::seed_from_u64(progress.seed.rotate_left(20) ^ stream as u64);
        let branch = SkillBranch::ALL[usize::from(rng.random::<bool>())];

        let has_spare_time = progress.now.add_duration(estimate_time_to_lair(expedition)?)
            < expedition.dragon_wake_time();
        let has_all_skills = soldiers().all(|soldier| soldier.skills.len() == SKILL_TIER_COUNT);
        let is_lair_offered = progress.offered_sites.contains(&SiteId::LAIR);
        let site = if is_lair_offered && (!has_spare_time || has_all_skills) {
            SiteId::LAIR
        } else {
            *progress.offered_sites.choose(&mut rng)?
        };
        let wounded_count =
            soldiers().filter(|soldier| soldier.condition == SoldierCondition::Wounded).count();
        let should_rest = site != SiteId::LAIR && wounded_count > usize::from(!has_spare_time);

        let commands_by_priority = [
            Some(ExpeditionCommand::ConcludeBattle),
            find_skill_command(expedition, branch),
            find_relic_command(expedition),
            Some(ExpeditionCommand::StartBattle),
            (soldiers().count() < TARGET_PARTY_SIZE).then_some(ExpeditionCommand::Recruit(0)),
            should_rest.then_some(ExpeditionCommand::Rest),
            Some(ExpeditionCommand::March(expedition.history()[site].hex)),
        ];
        commands_by_priority
            .into_iter()
            .flatten()
            .find(|&command| expedition.validate_command(command).is_ok())
    }
}

/// The direct march, plus the safety margin, plus a quarter of it for each battle still required.
fn estimate_time_to_lair(expedition: &Expedition) -> Option<Minutes> {
    let march = expedition.plan_march(expedition.history()[SiteId::LAIR].hex)?;
    let battle_count = expedition.count_battles_before_lair() as u32;
    let margin = Minutes::from(SAFETY_MARGIN_DAYS).0 * (4 + battle_count) / 4;
    Some(Minutes(march.duration.0.saturating_add(margin)))
}

fn find_skill_command(expedition: &Expedition, branch: SkillBranch) -> Option<ExpeditionCommand> {
    let (id, _) = expedition
        .iter_living_soldiers()
        .find(|(_, soldier)| soldier.find_pending_skill_tier(&expedition.world.config).is_some())?;
    Some(ExpeditionCommand::LearnSkill(id, branch))
}

/// Gives the first unequipped relic to the first soldier who has none.
fn find_relic_command(expedition: &Expedition) -> Option<ExpeditionCommand> {
    let relic = expedition.iter_won_relics().find(|&relic| {
        expedition.iter_living_soldiers().all(|(_, soldier)| soldier.relic != Some(relic))
    })?;
    let (id, _) = expedition.iter_living_soldiers().find(|(_, soldier)| soldier.relic.is_none())?;
    Some(ExpeditionCommand::EquipRelic(id, Some(relic)))
}
