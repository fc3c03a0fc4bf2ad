//! Breakable obstacles in the AI's routes, in `map check`, and in the choice of zones and starts.

use highground::simulation::{
    ai::{AiLevel, AiPlayer},
    battle::{BattleCommand, BattleEvent, BattleState},
    lint::lint_scenario,
    map::{MapChange, Scenario, Side},
    skirmish::SkirmishSetup,
    worldgen::{find_fair_starts, find_opposing_start},
};

use crate::{battle::properties::play_battle, support::scenario_builder::*};

const ROW_COUNT: usize = 13;
const HOLD: &str = r#"Hold(["12,6", "12,7"])"#;

/// The barriers of a wall east of `column`, with `opening` as its kind at `opening_row`.
fn format_wall(column: usize, kind: &str, opening_row: usize, opening: &str) -> String {
    let format_row = |row| {
        let south_east = if row == opening_row { opening } else { kind };
        format!(
            r#"(at: "{column},{row}", edges: "NE", kind: "{kind}"),
               (at: "{column},{row}", edges: "SE", kind: "{south_east}"),"#
        )
    };
    (0..ROW_COUNT).map(format_row).collect()
}

/// `attackers` start in the west, and one harmless unit in the north-east corner.
fn build_siege(rows: &[String], barriers: &str, objective: &str, attackers: &[&str]) -> Scenario {
    parse_scenario(&format!(
        r#"(version: 1, rows: {rows:?}, barriers: [{barriers}], objective: {objective},
            starts: [(side: 1, at: "2,6"), (side: 2, at: "14,0")],
            squads: [(side: 1, units: {attackers:?}), (side: 2, units: ["dummy"])])"#
    ))
    .unwrap()
}

fn build_walled_siege(barriers: &str, objective: &str, attackers: &[&str]) -> Scenario {
    build_siege(&vec!["0grass ".repeat(15); ROW_COUNT], barriers, objective, attackers)
}

/// Plays side 1 at `level` against a passive side. Returns the map changes and the final state.
fn play_siege(base: &Scenario, level: AiLevel) -> (Vec<MapChange>, BattleState) {
    let mut battle = SkirmishSetup::from_scenario(base, level).start_match(base).unwrap().battle;
    let mut ai_player = AiPlayer::new(level, 1);
    play_battle(&mut battle, |_, view| match view.side() {
        Some(Side::ONE) => ai_player.choose_command(view),
        _ => BattleCommand::EndTurn,
    });
    let changes = battle.steps().flat_map(|step| &step.events).filter_map(|event| match event {
        BattleEvent::Reworked(change) => Some(*change),
        _ => None,
    });
    (changes.collect(), battle.true_state_after(battle.last_step_index()).clone())
}

fn get_winner(base: &Scenario, level: AiLevel) -> Option<Side> {
    play_siege(base, level).1.outcome().unwrap().winner
}

#[test]
fn every_level_breaks_a_door_off_the_straight_line() {
    let base = build_walled_siege(&format_wall(6, "wall", 1, "door"), HOLD, &[SOLDIER, "spearman"]);
    for level in [AiLevel::Easy, AiLevel::Normal, AiLevel::Hard] {
        assert_eq!(get_winner(&base, level), Some(Side::ONE), "{level}");
    }
}

#[test]
fn ai_breaks_a_door_and_a_fence_in_sequence_while_archers_make_room() {
    let barriers = format_wall(4, "wall", 8, "door") + &format_wall(8, "railing", 4, "fence");
    let base = build_walled_siege(&barriers, HOLD, &[ARCHER, ARCHER, SOLDIER]);
    assert_eq!(get_winner(&base, AiLevel::Normal), Some(Side::ONE));
}

#[test]
fn units_with_the_break_effect_open_a_wall_without_a_door() {
    for breaker in ["mason", "sapper", "catapult"] {
        let base =
            build_walled_siege(&format_wall(6, "wall", 0, "wall"), HOLD, &[SOLDIER, breaker]);
        assert_eq!(get_winner(&base, AiLevel::Normal), Some(Side::ONE), "{breaker}");
    }
}

#[test]
fn archers_shoot_a_gate_down() {
    let format_row = |row| {
        let obstacle = if row == 10 { "gate" } else { "masonry" };
        format!("{}0{obstacle} {}", "0grass ".repeat(7), "0grass ".repeat(7))
    };
    let rows: Vec<_> = (0..ROW_COUNT).map(format_row).collect();
    let base = build_siege(&rows, "", HOLD, &[ARCHER, ARCHER]);
    assert_eq!(get_winner(&base, AiLevel::Normal), Some(Side::ONE));
}

#[test]
fn escort_opens_the_door_for_the_envoy() {
    let objective = r#"Escort(ground: ["0,0"], exit: ["12,9", "12,10"])"#;
    let base = build_walled_siege(&format_wall(6, "wall", 10, "door"), objective, &[SOLDIER]);
    assert_eq!(get_winner(&base, AiLevel::Normal), Some(Side::ONE));
}

#[test]
fn ai_breaks_a_door_only_if_the_detour_is_long() {
    let count_broken_doors = |gap_row: usize| {
        let gap = format!(r#"(at: "6,{gap_row}", edges: "SE", kind: "wall"),"#);
        let barriers = format_wall(6, "wall", 0, "door").replace(&gap, "");
        let mut base = build_walled_siege(&barriers, r#"Hold(["9,0"])"#, &[SOLDIER]);
        base.starts[0].tile = require_tile(&base, "0,1");
        let (changes, final_state) = play_siege(&base, AiLevel::Normal);
        assert_eq!(final_state.outcome().unwrap().winner, Some(Side::ONE));
        changes.len()
    };
    assert_eq!(count_broken_doors(2), 0);
    assert_eq!(count_broken_doors(12), 1);
}

#[test]
fn lint_passes_through_what_the_squads_can_break() {
    let is_clean = |kind, opening, attacker| {
        lint_scenario(&build_walled_siege(&format_wall(6, kind, 3, opening), HOLD, &[attacker]))
            .is_empty()
    };
    assert!(is_clean("wall", "door", SOLDIER));
    assert!(is_clean("wall", "wall", "mason"));
    assert!(!is_clean("wall", "wall", SOLDIER));
    assert!(!is_clean("temple wall", "temple wall", "mason"));
}

#[test]
fn capture_zone_and_starts_are_chosen_across_a_door() {
    let door = r#"barriers: [(at: "0,1", edges: "S", kind: "door")]"#;
    let base = ScenarioBuilder::flat(1, 15)
        .with_field(door)
        .add_ally(SOLDIER, "0,0")
        .add_enemy(SOLDIER, "0,14")
        .scenario();
    let capture_zone = SkirmishSetup::from_scenario(&base, AiLevel::Easy)
        .build_scenario(&base)
        .objective
        .capture_zone;
    assert_eq!(capture_zone[0], require_tile(&base, "0,5"));
    assert_eq!(
        find_opposing_start(&base.map, base.starts[0]).unwrap().tile,
        require_tile(&base, "0,14")
    );
    let starts = find_fair_starts(&base.map, &[require_tile(&base, "0,5")]);
    let mut tiles: Vec<_> = starts.iter().map(|start| start.tile).collect();
    tiles.sort();
    assert_eq!(tiles, ["0,0", "0,14"].map(|coord| require_tile(&base, coord)));
}
