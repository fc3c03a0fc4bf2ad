//! Draws the forecast of the hovered command, inside the tooltip.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    game::{
        movement::CommandPreview,
        text::{
            battle_text::{
                format_damage_source, format_resistance, format_stagger, format_terrain_change,
                format_unit_name, format_unit_name_without_team, format_winner,
            },
            format_tile_summary,
        },
        ui::{
            theme::{ACCENT_COLOR, DANGER_COLOR, SUCCESS_COLOR, WARNING_COLOR},
            widgets::{draw_value_row, to_bold_text},
        },
    },
    localization::Localize,
    simulation::{
        battle::{
            BattleEvent, BattleState, DamageBreakdown, DamageSource, SideView, UnitStatus,
            ViewEvent,
            movement::movement_budget,
            preview::{DelayedHit, Lethality, assess_danger, count_attackable_enemies},
            timeline::can_dodge,
        },
        content::Health,
    },
    tr,
};

pub(super) fn draw_forecast(ui: &mut Ui, view: &SideView, preview: &CommandPreview) {
    draw_events(ui, view, preview);
    draw_health_changes(ui, view, preview);
    draw_targets_and_threats(ui, view, preview);
}

fn draw_events(ui: &mut Ui, view: &SideView, preview: &CommandPreview) {
    let delayed_events = preview.delayed_attack.iter().flat_map(|(_, forecast)| &forecast.events);
    let mut state = view.clone();
    let mut first_victim = None;
    let mut terrain_lines = Vec::new();
    for event in preview.forecast.events.iter().chain(delayed_events) {
        match *event {
            // Only the first victim's damage is itemized. `draw_health_changes` lists all totals.
            BattleEvent::Hurt { unit, amount, source } => {
                if *first_victim.get_or_insert(unit) == unit {
                    draw_damage_breakdown(ui, amount, source);
                }
            }
            BattleEvent::Reworked(change) => {
                let line = format_terrain_change(state.map(), change);
                if !terrain_lines.contains(&line) {
                    ui.weak(&line);
                    terrain_lines.push(line);
                }
            }
            _ => draw_event_heading(ui, &state, event),
        }
        state.apply_visible_event(&ViewEvent::Battle(event.clone()));
    }
}

/// `state` is the state before `event`.
fn draw_event_heading(ui: &mut Ui, state: &BattleState, event: &BattleEvent) {
    match *event {
        BattleEvent::Walked { unit, ref route } => {
            let budget = movement_budget(state, &state[unit]);
            let cost = tr!("battle-ui-forecast-move-cost", cost = route.cost.0, budget = budget.0);
            draw_value_row(ui, to_bold_text(tr!("battle-ui-forecast-move")), cost);
            ui.weak(format_tile_summary(state.map(), route.destination()));
        }
        BattleEvent::Deployed { unit, to } => {
            let name = format_unit_name_without_team(state, &state[unit]);
            ui.label(to_bold_text(tr!("battle-ui-forecast-deploy", unit = name)));
            ui.weak(format_tile_summary(state.map(), to));
        }
        BattleEvent::Used { unit, slot, target } => {
            let ability = state.ability_in_slot(unit, slot).localize();
            let heading = match state.unit_at(target) {
                Some(target) => {
                    let target = format_unit_name(state, target.id);
                    tr!("battle-ui-forecast-ability-on-unit", ability = ability, target = target)
                }
                None => ability,
            };
            ui.label(to_bold_text(heading));
        }
        BattleEvent::Marked(ref attack) => {
            let delay = attack.lands_at - state.now();
            ui.colored_label(WARNING_COLOR, tr!("battle-ui-forecast-delay", ticks = delay.0));
        }
        BattleEvent::Resisted { unit, cause } => {
            ui.colored_label(WARNING_COLOR, format_resistance(state, unit, cause));
        }
        BattleEvent::Staggered { unit, delay } => {
            ui.weak(format_stagger(state, unit, delay));
        }
        BattleEvent::Swapped { .. } => {
            ui.weak(tr!("battle-ui-forecast-swap"));
        }
        BattleEvent::Kindled(flame) => {
            ui.weak(tr!("battle-ui-forecast-light", radius = flame.radius));
        }
        BattleEvent::Escaped { .. } => {
            ui.colored_label(SUCCESS_COLOR, tr!("battle-ui-forecast-escape"));
        }
        _ => {}
    }
}

fn draw_damage_breakdown(ui: &mut Ui, amount: Health, source: DamageSource) {
    let DamageSource::Attack(breakdown) = source else {
        let label = format_damage_source(source).unwrap_or_default();
        draw_value_row(ui, RichText::new(label).weak(), amount.to_string());
        return;
    };
    let DamageBreakdown { base, height, momentum, flank, wading, cover, uphill } = breakdown;
    draw_value_row(ui, RichText::new(tr!("battle-ui-damage-base")).weak(), base.to_string());
    let modifiers = [
        (tr!("battle-ui-damage-height"), height),
        (tr!("battle-ui-damage-uphill"), -uphill),
        (tr!("battle-ui-damage-momentum"), momentum),
        (tr!("battle-ui-damage-flank"), flank),
        (tr!("battle-ui-damage-wading"), wading),
        (tr!("battle-ui-damage-cover"), -cover),
    ];
    for (label, modifier) in modifiers {
        if modifier != Health::ZERO {
            draw_value_row(ui, RichText::new(label).weak(), format!("{:+}", modifier.0));
        }
    }
}

fn draw_health_changes(ui: &mut Ui, view: &SideView, preview: &CommandPreview) {
    let after = &preview.get_final_forecast().after;
    let changed_units: Vec<_> =
        view.units().filter(|unit| after[unit.id].health != unit.health).collect();
    if !changed_units.is_empty() {
        ui.separator();
    } else if preview.delayed_attack.is_some() {
        ui.weak(tr!("battle-ui-forecast-no-hit"));
    }

    let mut has_footnote = false;
    for unit in changed_units {
        let final_health = after[unit.id].health;
        let color = if final_health > unit.health {
            SUCCESS_COLOR
        } else if view.is_own_unit(unit) {
            DANGER_COLOR
        } else {
            ACCENT_COLOR
        };
        let mut result = if after[unit.id].status == UnitStatus::Defeated {
            tr!("battle-ui-forecast-defeated")
        } else {
            tr!("battle-ui-forecast-health", before = unit.health.0, after = final_health.0)
        };
        if let Some((attack, _)) = &preview.delayed_attack
            && can_dodge(&preview.forecast.after, unit.id, attack.lands_at)
        {
            result.push('*');
            has_footnote = true;
        }
        let name = to_bold_text(format_unit_name(view, unit.id)).color(color);
        draw_value_row(ui, name, to_bold_text(result).color(color));
    }
    if has_footnote {
        ui.weak(tr!("battle-ui-forecast-dodge-footnote"));
    }
}

/// Draws what the active unit can attack after the command, and what can damage it.
fn draw_targets_and_threats(ui: &mut Ui, view: &SideView, preview: &CommandPreview) {
    let Some(unit) = view.active_unit() else { return };
    let after = &preview.forecast.after;
    if let Some(outcome) = after.outcome() {
        ui.label(to_bold_text(format_winner(after, outcome)).color(ACCENT_COLOR));
        return;
    }

    let is_active_on_new_tile =
        after.active_unit().is_some_and(|active| active.id == unit.id && active.tile != unit.tile);
    if is_active_on_new_tile && let count @ 1.. = count_attackable_enemies(after) {
        ui.colored_label(ACCENT_COLOR, tr!("battle-ui-forecast-targets", count = count));
    }

    let danger = assess_danger(view, after, unit.id, &preview.threats);
    for &hit in &danger.delayed_hits {
        ui.colored_label(WARNING_COLOR, format_delayed_hit(view, hit));
    }
    if !preview.threats.is_empty() {
        let lethality = match danger.threat_lethality {
            Lethality::Survivable => "survivable",
            Lethality::FatalWithDelayedHits => "combined",
            Lethality::Fatal => "fatal",
        };
        let text = tr!(
            "battle-ui-forecast-threats",
            count = preview.threats.len(),
            damage = danger.threat_damage.0,
            lethality = lethality,
        );
        ui.colored_label(DANGER_COLOR, text);
    }
    if !preview.fogged_tiles.is_empty() {
        ui.weak(tr!("battle-ui-forecast-fog"));
    }
}

fn format_delayed_hit(state: &BattleState, hit: DelayedHit) -> String {
    let ability = state.ability_in_slot(hit.attacker, hit.slot).localize();
    let lethality = if hit.is_fatal { "fatal" } else { "survivable" };
    if hit.can_dodge {
        tr!(
            "battle-ui-forecast-avoidable-hit",
            ability = ability,
            damage = hit.damage.0,
            lethality = lethality,
        )
    } else {
        tr!(
            "battle-ui-forecast-unavoidable-hit",
            ability = ability,
            damage = hit.damage.0,
            lethality = lethality,
        )
    }
}
