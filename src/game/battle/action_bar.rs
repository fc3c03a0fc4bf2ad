//! Draws a button for each ability of the active unit, at the bottom center.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Sense, Ui, vec2},
};

use super::button_rects::store_button_rect;
use crate::{
    game::{
        bindings::InputAction,
        input::{ActionPressed, InputHints},
        match_session::DisplayedView,
        movement::SelectedAbility,
        screens::Screen,
        storage::ActiveExpedition,
        text::format_ability_summary,
        ui::{
            UiSystems,
            theme::{self, ACCENT_COLOR, MUTED_COLOR, OUTLINE_COLOR, PANEL_COLOR, TEXT_COLOR},
            widgets::{
                create_docked_area, draw_rounded_rect, find_icon_glyph, set_accessible_name,
            },
        },
    },
    localization::{
        Localize, battle::format_command_error, content::get_ability_description,
        expedition::ExpeditionText,
    },
    simulation::{
        battle::{AbilitySlot, BattleState, Unit, targeting::check_ability_ready},
        content::Ability,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_action_bar.run_if(in_state(Screen::Battle)).in_set(UiSystems::Battle),
    );
}

const BUTTON_SIZE: egui::Vec2 = vec2(76.0, 66.0);
/// The height of the bar and the gap above it, in points.
pub(super) const ACTION_BAR_HEIGHT: f32 = BUTTON_SIZE.y + 8.0;

fn draw_action_bar(
    mut contexts: EguiContexts,
    view: Res<DisplayedView>,
    selected_ability: Res<SelectedAbility>,
    expedition: Option<Res<ActiveExpedition>>,
    hints: InputHints,
    mut presses: MessageWriter<ActionPressed>,
) -> Result {
    let Some(turn) = view.turn().filter(|_| view.is_own_turn()) else { return Ok(()) };
    let unit = &view[turn.unit];
    create_docked_area("abilities", Align2::CENTER_BOTTOM).show(contexts.ctx_mut()?, |ui| {
        ui.horizontal(|ui| {
            for (slot, ability) in view.abilities_of(unit) {
                let action = InputAction::Arm(slot.0);
                let color = if turn.has_acted || check_ability_ready(&view, unit, slot).is_err() {
                    OUTLINE_COLOR
                } else if Some(slot) == **selected_ability {
                    ACCENT_COLOR
                } else {
                    TEXT_COLOR
                };
                let binding = hints
                    .format_binding(action)
                    .or_else(|| hints.format_binding(InputAction::NextAbility))
                    .unwrap_or_default();

                let button = draw_ability_button(ui, unit, ability, &binding, color);
                store_button_rect(&button, action);
                let tooltip = format_ability_tooltip(&view, unit, slot, expedition.as_deref());
                if button.on_hover_text(tooltip).clicked() {
                    presses.write(ActionPressed(action));
                }
            }
        });
    });
    Ok(())
}

/// Returns the description of the ability in `slot`. In an `expedition`, that of the first ability
/// is followed by a line for each perk that modifies it.
pub(super) fn describe_ability(
    state: &BattleState,
    unit: &Unit,
    slot: AbilitySlot,
    expedition: Option<&ActiveExpedition>,
) -> String {
    let mut lines = vec![get_ability_description(state.ability_in_slot(unit.id, slot))];
    if slot.0 == 0
        && let Some(expedition) = expedition
    {
        lines.extend(expedition.describe_attack_perks(state.customization_of(unit)));
    }
    lines.join("\n")
}

fn format_ability_tooltip(
    state: &BattleState,
    unit: &Unit,
    slot: AbilitySlot,
    expedition: Option<&ActiveExpedition>,
) -> String {
    let ability = state.ability_in_slot(unit.id, slot);
    let mut lines =
        vec![format_ability_summary(ability), describe_ability(state, unit, slot, expedition)];
    if let Err(error) = check_ability_ready(state, unit, slot) {
        lines.push(format_command_error(error, state.map().content()));
    } else if ability.uses_supply {
        lines.push(tr!("battle-ui-ability-uses-supply", count = unit.supplies));
    }
    lines.join("\n")
}

fn draw_ability_button(
    ui: &mut Ui,
    unit: &Unit,
    ability: &Ability,
    binding: &str,
    color: Color32,
) -> egui::Response {
    let name = ability.localize();
    let (rect, response) = ui.allocate_exact_size(BUTTON_SIZE, Sense::CLICK);
    let is_highlighted = color == ACCENT_COLOR || response.hovered();
    let outline = if is_highlighted { (2.0, color) } else { (1.0, OUTLINE_COLOR) };

    let painter = ui.painter();
    draw_rounded_rect(painter, rect, PANEL_COLOR, outline);
    painter.text(
        rect.min + vec2(8.0, 5.0),
        Align2::LEFT_TOP,
        binding,
        theme::get_regular_font(11.0),
        MUTED_COLOR,
    );
    painter.text(
        rect.center() - vec2(0.0, 8.0),
        Align2::CENTER_CENTER,
        find_icon_glyph(&ability.icon),
        theme::get_icon_font(28.0),
        color,
    );
    painter.text(
        rect.center_bottom() - vec2(0.0, 6.0),
        Align2::CENTER_BOTTOM,
        &name,
        theme::get_bold_font(13.0),
        color,
    );
    if ability.uses_supply {
        painter.text(
            rect.right_top() + vec2(-7.0, 5.0),
            Align2::RIGHT_TOP,
            tr!("battle-ui-ability-supply-count", count = unit.supplies),
            theme::get_bold_font(11.0),
            color,
        );
    }
    set_accessible_name(response, &name)
}
