//! Creates expeditions and advances them in tests.

use highground::simulation::{
    ai::{AiLevel, AiPlayer},
    battle::{BattleState, UnitStatus},
    content::TimeOfDay,
    expedition::{
        Difficulty, Expedition, ExpeditionCommand, ExpeditionConfig, PartyTemplate, SiteId,
    },
    map::{MapSize, Season, Side},
    worldgen::WorldParams,
};

use crate::support::scenario_builder::CONTENT;

/// The AI levels of the party and the enemy with which the party almost always wins.
pub const WINNING_LEVELS: [AiLevel; 2] = [AiLevel::Normal, AiLevel::Random];
pub const LOSING_LEVELS: [AiLevel; 2] = [AiLevel::Random, AiLevel::Normal];

pub fn create_world_params(seed: u64) -> WorldParams {
    WorldParams { size: MapSize::new(96, 72).unwrap(), ..WorldParams::new(seed) }
}

pub fn create_expedition_on(params: WorldParams) -> Expedition {
    let config = ExpeditionConfig::load_built_in(&CONTENT).unwrap();
    let preset = &config.party_presets[params.seed as usize % 4];
    let party = PartyTemplate::from_preset(preset, &config, params.seed);
    let world_map = params.generate_world(&CONTENT).unwrap();
    Expedition::new(&world_map, &party, Difficulty::Normal, params.seed).unwrap()
}

pub fn create_expedition(seed: u64) -> Expedition {
    create_expedition_on(create_world_params(seed))
}

pub fn get_first_offer(expedition: &Expedition) -> SiteId {
    expedition.progress().offered_sites[0]
}

pub fn march_to(expedition: &mut Expedition, site: SiteId) {
    expedition.execute_command(ExpeditionCommand::March(expedition.history()[site].hex)).unwrap();
}

pub fn start_battle_at(expedition: &mut Expedition, site: SiteId) {
    march_to(expedition, site);
    expedition.execute_command(ExpeditionCommand::StartBattle).unwrap();
}

/// Returns the initial state of a battle at the party's position, without changing `expedition`.
pub fn preview_battle(expedition: &Expedition) -> BattleState {
    let mut expedition = expedition.clone();
    expedition.execute_command(ExpeditionCommand::StartBattle).unwrap();
    expedition.active_match.unwrap().battle.true_state_after(0).clone()
}

pub fn retreat_from_sites(expedition: &mut Expedition, site_count: usize) {
    for _ in 0..site_count {
        let site = *expedition.progress().offered_sites.last().unwrap();
        start_battle_at(expedition, site);
        expedition.execute_command(ExpeditionCommand::Retreat).unwrap();
    }
}

/// Plays the active battle to its end without concluding it, and returns the final state.
pub fn play_battle(expedition: &mut Expedition, levels: [AiLevel; 2]) -> BattleState {
    let battle = &mut expedition.active_match.as_mut().unwrap().battle;
    let mut players = levels.map(|level| AiPlayer::new(level, 1));
    while let Some(side) = battle.side_to_act() {
        let player = &mut players[usize::from(side != Side::ONE)];
        let command = player.choose_command(battle.side_view(side));
        battle.submit_command(command).unwrap();
    }
    battle.true_state_after(battle.last_step_index()).clone()
}

/// Fights and concludes a battle at the first offer. Returns the names of the defeated soldiers.
pub fn fight_first_offer(expedition: &mut Expedition, levels: [AiLevel; 2]) -> Vec<String> {
    let site = get_first_offer(expedition);
    start_battle_at(expedition, site);
    let state = play_battle(expedition, levels);
    expedition.execute_command(ExpeditionCommand::ConcludeBattle).unwrap();
    state
        .squad_of(Side::ONE)
        .filter(|unit| unit.status == UnitStatus::Defeated)
        .filter_map(|unit| state.customization_of(unit).label.clone())
        .collect()
}

pub fn wait_until_hour(expedition: &mut Expedition, hour: u8) {
    let time = TimeOfDay::from_hour_minute(hour, 0);
    expedition.execute_command(ExpeditionCommand::WaitUntil(time)).unwrap();
}

/// Waits one day at a time, until `condition` holds.
pub fn wait_until(expedition: &mut Expedition, condition: impl Fn(&Expedition) -> bool) {
    while !condition(expedition) {
        wait_until_hour(expedition, 0);
        wait_until_hour(expedition, 12);
    }
}

pub fn wait_until_season(expedition: &mut Expedition, season: Season) {
    wait_until(expedition, |expedition| expedition.progress().now.season() == season);
}
