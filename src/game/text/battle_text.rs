//! Formats a battle's units, events, objective and outcome.

use crate::{
    game::settings::palette::Team,
    localization::{self, Localize},
    simulation::{
        battle::{
            BOTTOMLESS_DROP, BattleEvent, BattleOutcome, BattleState, DamageSource, OutcomeReason,
            Resistance, SideView, Unit, UnitId, ViewEvent, victory,
        },
        content::{ObjectiveKind, Ticks},
        map::{Map, MapChange, Side, TileId},
    },
    tr,
};

/// The objective, as one side is told it.
pub struct ObjectiveText {
    pub heading: String,
    /// The conditions for winning, in a few sentences.
    pub task: String,
}

/// Returns the name of `unit` with its team, such as "Blue archer".
pub fn format_unit_name(state: &BattleState, unit: UnitId) -> String {
    let unit = &state[unit];
    let team = format_team_name(state, unit.side);
    tr!("text-unit-name", team = team, name = format_unit_name_without_team(state, unit))
}

/// Returns a name such as "archer" or "archer Eda (wounded)".
pub fn format_unit_name_without_team(state: &BattleState, unit: &Unit) -> String {
    localization::battle::format_unit_name(state.unit_type_of(unit), state.customization_of(unit))
}

fn format_team_name(state: &BattleState, side: Side) -> String {
    Team::from_side(state, side).localize()
}

fn format_coord(state: &BattleState, tile: TileId) -> String {
    state.map().coord(tile).to_string()
}

/// Returns a label for `source`, or `None` for an attack.
pub fn format_damage_source(source: DamageSource) -> Option<String> {
    Some(match source {
        DamageSource::Attack(_) => return None,
        DamageSource::Fall { drop, .. } if drop >= BOTTOMLESS_DROP => {
            tr!("text-damage-bottomless-fall")
        }
        DamageSource::Fall { drop, into_water: true } => {
            tr!("text-damage-fall-into-water", steps = drop.0)
        }
        DamageSource::Fall { drop, into_water: false } => tr!("text-damage-fall", steps = drop.0),
        DamageSource::Collision => tr!("text-damage-collision"),
        DamageSource::LandedOn => tr!("text-damage-landed-on"),
        DamageSource::DeepWater => tr!("text-damage-deep-water"),
        DamageSource::Stranded => tr!("text-damage-stranded"),
    })
}

pub fn format_resistance(state: &BattleState, unit: UnitId, cause: Resistance) -> String {
    tr!("text-event-resisted", unit = format_unit_name(state, unit), cause = cause.localize())
}

pub fn format_stagger(state: &BattleState, unit: UnitId, delay: Ticks) -> String {
    tr!("text-event-staggered", unit = format_unit_name(state, unit), ticks = delay.0)
}

/// Describes `change`, which has not been applied to `map` yet.
pub fn format_terrain_change(map: &Map, change: MapChange) -> String {
    match change {
        MapChange::Surface { terrain, .. } if map.content().terrains[terrain].cost.is_none() => {
            tr!("text-terrain-build", name = map.content().terrains[terrain].localize())
        }
        MapChange::Surface { tile, .. } => {
            tr!("text-terrain-break", name = map.terrain_of(tile).localize())
        }
        MapChange::Unbar { tile, edge } => match map[tile].barrier_at(edge) {
            Some(barrier) => tr!("text-terrain-break", name = map.barrier_type(barrier).localize()),
            None => tr!("text-terrain-break-barrier"),
        },
        MapChange::Level { tile, height, .. } if height > map[tile].height => {
            tr!("text-terrain-raise", height = height.to_steps().0)
        }
        MapChange::Level { height, .. } => tr!("text-terrain-sink", height = height.to_steps().0),
        MapChange::Span { height, .. } => tr!("text-terrain-deck", height = height.to_steps().0),
        MapChange::Ladder { .. } => tr!("text-terrain-ladder"),
        MapChange::Collapse { .. } => tr!("text-terrain-collapse"),
    }
}

/// Returns the log line for `event`, if it has one. `state` is the state after `event`.
pub fn format_event(state: &BattleState, event: &ViewEvent) -> Option<String> {
    match *event {
        ViewEvent::Battle(ref event) => format_battle_event(state, event),
        ViewEvent::Spotted { unit, tile, .. } => Some(tr!(
            "text-event-spotted",
            unit = format_unit_name(state, unit),
            coord = format_coord(state, tile),
        )),
        ViewEvent::Vanished { unit } => {
            Some(tr!("text-event-vanished", unit = format_unit_name(state, unit)))
        }
    }
}

fn format_battle_event(state: &BattleState, event: &BattleEvent) -> Option<String> {
    let name_of = |unit| format_unit_name(state, unit);
    let coord_of = |tile| format_coord(state, tile);
    Some(match *event {
        BattleEvent::Deployed { unit, to } => {
            tr!("text-event-deployed", unit = name_of(unit), coord = coord_of(to))
        }
        BattleEvent::Walked { unit, ref route } => {
            tr!("text-event-walked", unit = name_of(unit), coord = coord_of(route.destination()))
        }
        BattleEvent::Used { unit, slot, target } => {
            let ability = state.ability_in_slot(unit, slot).localize();
            match state.unit_at(target) {
                Some(target) => tr!(
                    "text-event-used-on-unit",
                    unit = name_of(unit),
                    ability = ability,
                    target = name_of(target.id),
                ),
                None => tr!("text-event-used", unit = name_of(unit), ability = ability),
            }
        }
        BattleEvent::Landed { unit, slot, .. } => {
            let ability = state.ability_in_slot(unit, slot).localize();
            tr!("text-event-landed", unit = name_of(unit), ability = ability)
        }
        BattleEvent::Hurt { unit, amount, source } => match format_damage_source(source) {
            Some(cause) => {
                tr!("text-event-hurt-by", unit = name_of(unit), amount = amount.0, cause = cause)
            }
            None => tr!("text-event-hurt", unit = name_of(unit), amount = amount.0),
        },
        BattleEvent::Healed { unit, amount } => {
            tr!("text-event-healed", unit = name_of(unit), amount = amount.0)
        }
        BattleEvent::Pushed { unit, to } => {
            tr!("text-event-pushed", unit = name_of(unit), coord = coord_of(to))
        }
        BattleEvent::Thrown { unit, to } => {
            tr!("text-event-thrown", unit = name_of(unit), coord = coord_of(to))
        }
        BattleEvent::Fell { unit, to } => {
            tr!("text-event-fell", unit = name_of(unit), coord = coord_of(to))
        }
        BattleEvent::Resisted { unit, cause } => format_resistance(state, unit, cause),
        BattleEvent::Staggered { unit, delay } => format_stagger(state, unit, delay),
        BattleEvent::Scrambled { unit, to } => {
            tr!("text-event-scrambled", unit = name_of(unit), coord = coord_of(to))
        }
        BattleEvent::Reworked(change) => {
            tr!("text-event-terrain-changed", coord = coord_of(change.tile()))
        }
        BattleEvent::Surprised { unit, by } => {
            tr!("text-event-surprised", unit = name_of(unit), enemy = name_of(by))
        }
        BattleEvent::Defeated { unit } => tr!("text-event-defeated", unit = name_of(unit)),
        BattleEvent::Fled { unit } => tr!("text-event-fled", unit = name_of(unit)),
        BattleEvent::Escaped { unit } => tr!("text-event-escaped", unit = name_of(unit)),
        BattleEvent::Counted { scorer: Some(side), .. } => {
            tr!("text-event-scored", team = format_team_name(state, side))
        }
        BattleEvent::Counted { scorer: None, .. } => tr!("text-event-nobody-scored"),
        BattleEvent::TurnBegan { unit, at: time } => tr!(
            "text-event-turn-began",
            tick = time.0,
            unit = name_of(unit),
            coord = coord_of(state[unit].tile),
        ),
        BattleEvent::Ended(outcome) => format_winner(state, outcome),
        _ => return None,
    })
}

/// Returns whether `event` belongs in the player's log, which omits movement and turn changes.
pub fn is_player_log_event(event: &ViewEvent) -> bool {
    use BattleEvent::*;

    matches!(
        event.as_battle_event(),
        Some(
            Used { .. }
                | Landed { .. }
                | Hurt { .. }
                | Healed { .. }
                | Resisted { .. }
                | Staggered { .. }
                | Surprised { .. }
                | Defeated { .. }
                | Fled { .. }
                | Escaped { .. }
                | Counted { scorer: Some(_), .. }
                | Ended(_)
        )
    )
}

/// Returns a headline such as "Blue wins".
pub fn format_winner(state: &BattleState, outcome: BattleOutcome) -> String {
    match outcome.winner {
        Some(side) => tr!("text-winner", team = format_team_name(state, side)),
        None => tr!("text-no-winner"),
    }
}

/// Returns a sentence that says why the battle ended.
pub fn format_outcome(state: &BattleState, outcome: BattleOutcome) -> String {
    let Some(winner) = outcome.winner else { return tr!("text-outcome-draw") };
    let team = format_team_name(state, winner);
    match (outcome.reason, state.objective().kind) {
        (OutcomeReason::Rout, _) => tr!("text-outcome-rout", team = team),
        (OutcomeReason::Points, _) => tr!("text-outcome-points", team = team),
        (OutcomeReason::Escape, ObjectiveKind::Escort) => tr!("text-outcome-escorted"),
        (OutcomeReason::Escape, _) => tr!("text-outcome-escaped", team = team),
        (OutcomeReason::Slain, _) => match victory::key_unit(state) {
            Some(unit) => {
                tr!("text-outcome-slain", unit = format_unit_name_without_team(state, unit))
            }
            None => tr!("text-outcome-leader-slain"),
        },
        (OutcomeReason::Deadline, ObjectiveKind::Survive) => {
            tr!("text-outcome-survived", team = team)
        }
        (OutcomeReason::Deadline, ObjectiveKind::Hold | ObjectiveKind::Rout) => {
            tr!("text-outcome-ahead-at-deadline", team = team)
        }
        (OutcomeReason::Deadline, _) => tr!("text-outcome-held-out", team = team),
    }
}

/// Returns the objective of the viewer's side, or of the first side for a spectator.
pub fn format_objective(view: &SideView) -> ObjectiveText {
    let kind = view.objective().kind;
    let is_first_side = view.side().is_none_or(|side| view.side_index(side) == 0);
    let points = victory::victory_terms(view).points_to_win.unwrap_or_default();
    let (_, escape_count) = victory::count_escapes(view);

    let heading = match kind {
        ObjectiveKind::Escort if !is_first_side => tr!("text-objective-stop-escort"),
        ObjectiveKind::Escape if !is_first_side => tr!("text-objective-stop-escape"),
        ObjectiveKind::Survive if !is_first_side => tr!("text-objective-stop-survive"),
        ObjectiveKind::Slay if !is_first_side => tr!("text-objective-stop-slay"),
        _ => kind.localize(),
    };
    let task = match (kind, is_first_side) {
        (ObjectiveKind::Hold, _) => tr!("text-task-hold", points = points),
        (ObjectiveKind::Rout, _) => tr!("text-task-rout"),
        (ObjectiveKind::Escort, true) => tr!("text-task-escort", points = points),
        (ObjectiveKind::Escort, false) => tr!("text-task-stop-escort", points = points),
        (ObjectiveKind::Escape, true) => {
            tr!("text-task-escape", count = escape_count, points = points)
        }
        (ObjectiveKind::Escape, false) => {
            tr!("text-task-stop-escape", count = escape_count, points = points)
        }
        (ObjectiveKind::Survive, true) => tr!("text-task-survive", points = points),
        (ObjectiveKind::Survive, false) => tr!("text-task-stop-survive", points = points),
        (ObjectiveKind::Slay, true) => tr!("text-task-slay", points = points),
        (ObjectiveKind::Slay, false) => tr!("text-task-stop-slay", points = points),
    };
    ObjectiveText { heading, task }
}
