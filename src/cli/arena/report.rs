//! The report of `highground arena`. A player is identified by its index in `--ai`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::{self, Display},
    time::Duration,
};

use serde::Serialize;

use super::stats::{ArenaStats, BattleCounts, sum_ability_uses};
use crate::{
    file_io::to_printable,
    simulation::{
        ai::AiLevel,
        battle::{OutcomeReason, StateDigest},
        content::ObjectiveKind,
        map::Side,
        skirmish::{Arena, ArenaBattle},
    },
    statistics::find_percentile,
};

/// The result of one battle.
#[derive(Serialize)]
pub(super) struct ArenaBattleRow {
    seed: u64,
    objective: ObjectiveKind,
    winner: Option<usize>,
    reason: Option<OutcomeReason>,
    #[serde(rename = "first")]
    first_player: Option<usize>,
    /// The player of each side, in the order of the sides.
    sides: Vec<usize>,
    /// The unit type keys of each player's squad.
    squads: Vec<Vec<String>>,
    turns: usize,
    digest: StateDigest,
    #[serde(skip)]
    counts: BattleCounts,
    /// The player and the computation time of each command.
    #[serde(skip)]
    decision_times: Vec<(usize, Duration)>,
}

impl ArenaBattleRow {
    pub fn from_battle(arena_battle: &ArenaBattle) -> Self {
        let ArenaBattle { seed, finished_match, player_indices, decision_times } = arena_battle;
        let battle = &finished_match.battle;
        let state = battle.true_state_after(battle.last_step_index());
        let get_player = |side: Side| player_indices[state.side_index(side)];

        let mut squads = vec![Vec::new(); player_indices.len()];
        for unit in state.all_units() {
            squads[get_player(unit.side)].push(state.unit_type_of(unit).key.clone());
        }
        let counts = BattleCounts::from_events(state, battle.steps().flat_map(|step| &step.events));
        Self {
            seed: *seed,
            objective: state.objective().kind,
            winner: state.outcome().and_then(|outcome| outcome.winner).map(get_player),
            reason: state.outcome().map(|outcome| outcome.reason),
            first_player: state.all_units().first().map(|unit| get_player(unit.side)),
            sides: player_indices.clone(),
            squads,
            turns: counts.turn_count,
            digest: battle.compute_digest(),
            counts,
            decision_times: decision_times.clone(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct ArenaReport {
    seed: u64,
    ai: Vec<AiLevel>,
    wins: Vec<usize>,
    draws: usize,
    /// The number of battles won by the player who moved first.
    #[serde(rename = "first_wins")]
    first_player_wins: usize,
    first_side_wins: usize,
    median_turns: usize,
    /// For each unit type, the results of the squads that had it while some enemy squad did not.
    #[serde(rename = "kinds")]
    unit_types: BTreeMap<String, UnitTypeWinCount>,
    #[serde(rename = "uses")]
    ability_use_counts: BTreeMap<String, usize>,
    stats: ArenaStats,
    /// The 99th percentile of each player's decision times.
    #[serde(rename = "thinking_ms", skip_serializing_if = "Option::is_none")]
    decision_times_ms: Option<Vec<f64>>,
    battles: Vec<ArenaBattleRow>,
}

#[derive(Default, Serialize)]
struct UnitTypeWinCount {
    battles: usize,
    wins: usize,
}

impl ArenaReport {
    pub fn new(arena: &Arena, battles: Vec<ArenaBattleRow>, includes_timing: bool) -> Self {
        let players = 0..arena.levels.len();
        let count_battles = |predicate: &dyn Fn(&ArenaBattleRow) -> bool| {
            battles.iter().filter(|row| predicate(row)).count()
        };
        let count_wins = |player| count_battles(&|row| row.winner == Some(player));
        let counts = battles.iter().map(|row| &row.counts);
        let mut ability_use_counts = sum_ability_uses(counts.clone());
        ability_use_counts.retain(|_, use_count| *use_count > 0);
        Self {
            seed: arena.seed,
            ai: arena.levels.clone(),
            wins: players.clone().map(count_wins).collect(),
            draws: count_battles(&|row| row.winner.is_none()),
            first_player_wins: count_battles(&|row| row.winner == row.first_player),
            first_side_wins: count_battles(&|row| row.winner == row.sides.first().copied()),
            median_turns: find_percentile(battles.iter().map(|row| row.turns), 50).unwrap_or(0),
            unit_types: count_wins_by_unit_type(&battles),
            ability_use_counts,
            stats: ArenaStats::from_battles(counts),
            decision_times_ms: includes_timing.then(|| {
                players.map(|player| compute_p99_decision_time_ms(&battles, player)).collect()
            }),
            battles,
        }
    }
}

fn compute_p99_decision_time_ms(battles: &[ArenaBattleRow], player: usize) -> f64 {
    let durations = battles
        .iter()
        .flat_map(|row| &row.decision_times)
        .filter(|&&(deciding_player, _)| deciding_player == player)
        .map(|&(_, duration)| duration);
    find_percentile(durations, 99).unwrap_or_default().as_micros() as f64 / 1000.0
}

fn count_wins_by_unit_type(battles: &[ArenaBattleRow]) -> BTreeMap<String, UnitTypeWinCount> {
    let mut counts = BTreeMap::<_, UnitTypeWinCount>::new();
    for row in battles {
        let is_in_every_squad = |key: &String| row.squads.iter().all(|squad| squad.contains(key));
        for (player, squad) in row.squads.iter().enumerate() {
            let keys: BTreeSet<_> = squad.iter().filter(|key| !is_in_every_squad(key)).collect();
            for key in keys {
                let count = counts.entry(key.clone()).or_default();
                count.battles += 1;
                count.wins += usize::from(row.winner == Some(player));
            }
        }
    }
    counts
}

impl Display for ArenaReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { seed, median_turns, .. } = self;
        let battle_count = self.battles.len();
        let format_rate = |count| format_percentage(count, battle_count);
        writeln!(f, "{battle_count} battles from seed {seed}, {median_turns} turns at the median")?;
        for (player, (level, &wins)) in self.ai.iter().zip(&self.wins).enumerate() {
            write!(f, "{} {level} won {wins}", format_rate(wins))?;
            if let Some(times_ms) = &self.decision_times_ms {
                write!(f, ", thinking up to {} ms", times_ms[player])?;
            }
            writeln!(f)?;
        }
        writeln!(f, "{} drawn", format_rate(self.draws))?;
        writeln!(f, "{} won by whoever moved first", format_rate(self.first_player_wins))?;
        writeln!(f, "{} won by the first side", format_rate(self.first_side_wins))?;

        write!(f, "\n{}", self.stats)?;
        writeln!(f, "\nWon by squads with a kind that the enemy lacked:")?;
        for (key, &UnitTypeWinCount { battles, wins }) in &self.unit_types {
            writeln!(
                f,
                "{} of {battles:4} {}",
                format_percentage(wins, battles),
                to_printable(key)
            )?;
        }
        Ok(())
    }
}

pub(super) fn format_percentage(count: usize, total: usize) -> String {
    format!("{:5.1}%", 100.0 * count as f64 / total.max(1) as f64)
}
