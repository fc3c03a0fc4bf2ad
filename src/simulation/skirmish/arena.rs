//! Deterministic AI-versus-AI battles, for measuring strength and balance.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use super::{Match, Seat, SeededRng, SideSetup, SkirmishSetup, SquadLimits, StartMode};
use crate::simulation::{
    ai::AiLevel,
    battle::{BattleCommand, BattleSetupError, CommandError},
    content::{Content, ObjectiveKind, TimeOfDay},
    map::Scenario,
    worldgen::{self, BattlefieldParams, GenerateError},
};

/// A series of battles. Each map is played once from every side, with the same squads on it.
#[derive(Clone, Debug)]
pub struct Arena {
    pub content: Arc<Content>,
    /// `None` generates a battlefield for each round.
    pub map: Option<Scenario>,
    pub seed: u64,
    /// The level of each of the two to four players.
    pub levels: Vec<AiLevel>,
    pub conditions: ArenaConditions,
}

/// Overrides for the map's settings. `None` keeps the map's value.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArenaConditions {
    pub objective_kind: Option<ObjectiveKind>,
    pub start_time: Option<TimeOfDay>,
    pub fog: Option<bool>,
    /// The unit count of every squad. `None` uses the map's squads or the objective's budget.
    pub squad_size: Option<usize>,
    /// Whether each round draws the objective, start time and fog that are not overridden.
    pub is_randomized: bool,
    pub starts: StartMode,
}

/// One finished battle.
#[derive(Clone, Debug)]
pub struct ArenaBattle {
    pub seed: u64,
    pub finished_match: Match,
    /// For each side, the index of its player in [`Arena::levels`].
    pub player_indices: Vec<usize>,
    /// For each command, the index of its player and the time taken to choose it.
    pub decision_times: Vec<(usize, Duration)>,
}

#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error("battle {battle_index} cannot be set up: {error}")]
    Setup { battle_index: usize, error: BattleSetupError },
    #[error("in battle {battle_index}, the AI's command {command:?} was rejected: {error:?}")]
    CommandRejected { battle_index: usize, command: BattleCommand, error: CommandError },
    #[error(
        "the objective {objective_kind} has {} sides, so {player_count} players cannot play it",
        objective_kind.max_sides()
    )]
    TooManyPlayers { objective_kind: ObjectiveKind, player_count: usize },
}

impl Arena {
    /// Fails if the objective, from the conditions or from the map, has fewer sides than players.
    pub fn check_player_count(&self) -> Result<(), ArenaError> {
        let player_count = self.levels.len();
        let map = self.map.as_ref().filter(|_| !self.conditions.is_randomized);
        match self.conditions.objective_kind.or(map.map(|map| map.objective.kind)) {
            Some(objective_kind) if objective_kind.max_sides() < player_count => {
                Err(ArenaError::TooManyPlayers { objective_kind, player_count })
            }
            _ => Ok(()),
        }
    }

    /// Plays the battle at `battle_index`. Battles are independent, and can run in any order.
    pub fn run_battle(&self, battle_index: usize) -> Result<ArenaBattle, ArenaError> {
        self.check_player_count()?;
        let side_count = self.levels.len();
        let seed = self.seed.wrapping_add((battle_index / side_count) as u64);
        let rotation = battle_index % side_count;
        let base = match &self.map {
            Some(scenario) => scenario.clone(),
            None => worldgen::generate_battlefield(&self.content, BattlefieldParams::new(seed))?,
        };
        let player_indices: Vec<_> =
            (0..side_count).map(|side_index| (side_index + rotation) % side_count).collect();
        let mut setup =
            self.build_setup(&base, &player_indices, &mut SeededRng::seed_from_u64(!seed));
        setup.seed = setup.seed.wrapping_add(rotation as u64);
        let mut game =
            setup.start_match(&base).map_err(|error| ArenaError::Setup { battle_index, error })?;

        let mut ai_players: Vec<_> =
            game.seats().filter_map(|(side, _)| game.create_ai_player(side)).collect();
        let mut decision_times = Vec::new();
        while let Some(side) = game.battle.side_to_act() {
            let view = game.battle.side_view(side);
            let side_index = view.side_index(side);
            let start_time = Instant::now();
            let command = ai_players[side_index].choose_command(view);
            decision_times.push((player_indices[side_index], start_time.elapsed()));
            game.battle.submit_command(command).map_err(|error| ArenaError::CommandRejected {
                battle_index,
                command,
                error,
            })?;
        }
        Ok(ArenaBattle { seed, finished_match: game, player_indices, decision_times })
    }

    fn build_setup(
        &self,
        base: &Scenario,
        player_indices: &[usize],
        rng: &mut SeededRng,
    ) -> SkirmishSetup {
        let content = base.map.content();
        let side_count = player_indices.len();
        let conditions = self.conditions.resolve_random_values(side_count, rng);
        let objective_kind = conditions.objective_kind.unwrap_or(base.objective.kind);
        let first_side_index = rng.random_range(0..side_count as u32) as usize;
        let seed = rng.random();

        let mut sides = Vec::new();
        for (side_index, &player_index) in player_indices.iter().enumerate() {
            let side = base.sides().get(side_index).copied();
            let map_squad = base.squads.iter().find(|squad| Some(squad.side) == side);
            let squad = match (conditions.squad_size, map_squad) {
                (Some(size), _) => {
                    SquadLimits::for_size(content, size).generate_squad(content, rng)
                }
                (None, Some(squad)) => squad.unit_types.clone(),
                (None, None) => SquadLimits::for_side(content, objective_kind, side_index)
                    .generate_squad(content, rng),
            };
            sides.push(SideSetup { seat: Seat::Ai(self.levels[player_index]), squad });
        }
        SkirmishSetup {
            objective_kind,
            start_time: conditions.start_time.unwrap_or(base.start_time),
            fog: conditions.fog.or(base.fog),
            sides,
            first_side_index,
            has_deployment: false,
            starts: conditions.starts,
            seed,
        }
    }
}

impl ArenaConditions {
    /// Fills the unset objective, start time and fog from `rng` if `is_randomized` is true.
    ///
    /// Always draws all three, so that later draws from `rng` do not depend on the conditions.
    fn resolve_random_values(mut self, side_count: usize, rng: &mut SeededRng) -> Self {
        let objective_kinds: Vec<_> =
            ObjectiveKind::ALL.into_iter().filter(|kind| kind.max_sides() >= side_count).collect();
        let objective_kind = objective_kinds.choose(rng).copied();
        let start_time = TimeOfDay::from_hour_minute(rng.random_range(0..24), 0);
        let fog: bool = rng.random();
        if self.is_randomized {
            self.objective_kind = self.objective_kind.or(objective_kind);
            self.start_time.get_or_insert(start_time);
            self.fog.get_or_insert(fog);
        }
        self
    }
}
