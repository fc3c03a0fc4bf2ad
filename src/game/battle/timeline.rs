//! Draws the turn order at the top center, as it would be after the hovered command.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Painter, Rect, Response, Sense, Ui, vec2},
};
use egui_phosphor::regular::{EYE_SLASH, FLAG, HOURGLASS};

use crate::{
    game::{
        bindings::InputAction,
        input::ActionPressed,
        match_session::DisplayedView,
        movement::{CommandPreview, HoveredCommand},
        selection::SelectedUnit,
        settings::palette::Team,
        text::battle_text::format_unit_name,
        ui::{
            UiSystems,
            theme::{self, ACCENT_COLOR, MUTED_COLOR, PANEL_COLOR, TEXT_COLOR, WARNING_COLOR},
            widgets::{create_docked_area, draw_rounded_rect, draw_team_emblem, find_icon_glyph},
        },
        units::Portraits,
    },
    localization::Localize,
    simulation::{
        battle::{BattleState, TimelineEntry, Unit, UnitStatus, preview::list_planned_entries},
        content::Ticks,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_timeline.in_set(UiSystems::Battle));
}

const MAX_CARD_COUNT: usize = 12;
const CARD_SIZE: egui::Vec2 = vec2(42.0, 42.0);
const CURRENT_TURN_CARD_SIZE: egui::Vec2 = vec2(58.0, 58.0);
/// A later deadline is hidden, because it would look imminent at the end of one round of turns.
const DEADLINE_LOOKAHEAD_TICKS: Ticks = Ticks(120);

fn draw_timeline(
    mut contexts: EguiContexts,
    view: Res<DisplayedView>,
    hovered_command: Res<HoveredCommand>,
    portraits: Res<Portraits>,
    mut selected_unit: ResMut<SelectedUnit>,
    mut presses: MessageWriter<ActionPressed>,
) -> Result {
    if view.outcome().is_some() {
        return Ok(());
    }
    let entries = list_visible_entries(&view, hovered_command.get_preview());
    create_docked_area("timeline", Align2::CENTER_TOP).show(contexts.ctx_mut()?, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.horizontal_top(|ui| {
            for (index, &(time, entry)) in entries.iter().enumerate() {
                let is_current_turn = index == 0 && view.turn().is_some();
                let card = draw_entry_card(ui, &view, &portraits, entry, is_current_turn)
                    .on_hover_text(describe_entry(&view, entry, time));
                if card.clicked()
                    && let TimelineEntry::Turn(unit) = entry
                {
                    selected_unit.0 = Some(unit);
                    presses.write(ActionPressed(InputAction::Focus));
                }
            }
            draw_hidden_enemies_card(ui, &view);
        });
    });
    Ok(())
}

fn list_visible_entries(
    state: &BattleState,
    preview: Option<&CommandPreview>,
) -> Vec<(Ticks, TimelineEntry)> {
    let command = preview.map(|preview| preview.command);
    let delayed_attack =
        preview.and_then(|preview| preview.delayed_attack.as_ref()).map(|(attack, _)| attack);
    let mut entries = list_planned_entries(state, command, delayed_attack);
    entries.retain(|&(time, entry)| {
        entry != TimelineEntry::Deadline || time - state.now() <= DEADLINE_LOOKAHEAD_TICKS
    });
    entries.truncate(MAX_CARD_COUNT);
    entries
}

fn describe_entry(state: &BattleState, entry: TimelineEntry, time: Ticks) -> String {
    let ticks = (time - state.now()).0;
    match entry {
        TimelineEntry::Turn(unit) => {
            tr!("battle-ui-timeline-turn", unit = format_unit_name(state, unit), ticks = ticks)
        }
        TimelineEntry::DelayedAttack(unit, slot) => tr!(
            "battle-ui-timeline-delayed-attack",
            unit = format_unit_name(state, unit),
            ability = state.ability_in_slot(unit, slot).localize().to_lowercase(),
            ticks = ticks,
        ),
        TimelineEntry::Scoring => tr!("battle-ui-timeline-scoring", ticks = ticks),
        TimelineEntry::Deadline => tr!("battle-ui-timeline-deadline", ticks = ticks),
    }
}

fn draw_entry_card(
    ui: &mut Ui,
    state: &BattleState,
    portraits: &Portraits,
    entry: TimelineEntry,
    is_current_turn: bool,
) -> Response {
    let size = if is_current_turn { CURRENT_TURN_CARD_SIZE } else { CARD_SIZE };
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    // The painter of `ui` would clip the caption below the card.
    let painter = ui.ctx().layer_painter(ui.layer_id());
    match entry {
        TimelineEntry::Turn(unit) => {
            draw_turn_card(&painter, rect, state, portraits, &state[unit], is_current_turn);
        }
        TimelineEntry::DelayedAttack(unit, slot) => {
            let glyph = find_icon_glyph(&state.ability_in_slot(unit, slot).icon);
            draw_icon_card(&painter, rect, glyph, WARNING_COLOR);
        }
        TimelineEntry::Scoring => draw_icon_card(&painter, rect, FLAG, ACCENT_COLOR),
        TimelineEntry::Deadline => draw_icon_card(&painter, rect, HOURGLASS, ACCENT_COLOR),
    }
    response
}

fn draw_turn_card(
    painter: &Painter,
    rect: Rect,
    state: &BattleState,
    portraits: &Portraits,
    unit: &Unit,
    is_current_turn: bool,
) {
    let team = Team::from_side(state, unit.side);
    let is_next_turn_of_active_unit =
        !is_current_turn && state.turn().is_some_and(|turn| turn.unit == unit.id);
    let outline = if is_current_turn {
        (2.5, ACCENT_COLOR)
    } else if is_next_turn_of_active_unit {
        (1.5, TEXT_COLOR)
    } else {
        (2.0, theme::get_team_color(painter.ctx(), team))
    };
    portraits.draw_portrait(painter, rect, (unit.unit_type, state.side_index(unit.side)), outline);
    draw_team_emblem(painter, rect.right_bottom() - vec2(5.0, 5.0), team);
    if is_next_turn_of_active_unit {
        draw_card_caption(painter, rect, &tr!("battle-ui-timeline-again"));
    }
}

/// Draws one card for all unseen enemies, whose turn times are unknown.
fn draw_hidden_enemies_card(ui: &mut Ui, state: &BattleState) {
    let count = state.all_units().iter().filter(|unit| unit.status == UnitStatus::Unseen).count();
    if count == 0 {
        return;
    }
    let (rect, response) = ui.allocate_exact_size(CARD_SIZE, Sense::hover());
    let painter = ui.ctx().layer_painter(ui.layer_id());
    draw_icon_card(&painter, rect, EYE_SLASH, MUTED_COLOR);
    draw_card_caption(&painter, rect, &tr!("battle-ui-timeline-hidden-count", count = count));
    response.on_hover_text(tr!("battle-ui-timeline-hidden-tooltip"));
}

fn draw_icon_card(painter: &Painter, rect: Rect, glyph: &str, color: Color32) {
    draw_rounded_rect(painter, rect, PANEL_COLOR, (1.5, color));
    painter.text(rect.center(), Align2::CENTER_CENTER, glyph, theme::get_icon_font(24.0), color);
}

fn draw_card_caption(painter: &Painter, card: Rect, text: &str) {
    let center = card.center_bottom() + vec2(0.0, 9.0);
    painter.rect_filled(Rect::from_center_size(center, vec2(CARD_SIZE.x, 14.0)), 4, PANEL_COLOR);
    painter.text(center, Align2::CENTER_CENTER, text, theme::get_regular_font(11.0), MUTED_COLOR);
}
