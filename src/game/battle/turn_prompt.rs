//! Draws a hint at what the player can do next, above the action bar.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, vec2},
};

use super::action_bar::{ACTION_BAR_HEIGHT, describe_ability};
use crate::{
    game::{
        bindings::InputAction,
        input::InputHints,
        map_generation::ActiveLesson,
        match_session::{DisplayedView, Playback},
        movement::SelectedAbility,
        screens::Screen,
        selection::{SelectedUnit, TargetableTiles},
        storage::ActiveExpedition,
        text::battle_text::{format_unit_name, format_unit_name_without_team},
        ui::{
            UiSystems,
            widgets::{create_offset_area, create_panel},
        },
    },
    localization::Localize,
    simulation::battle::{
        Turn, Unit,
        preview::is_engaged,
        targeting::{check_ability_ready, list_legal_actions},
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_turn_prompt
            .run_if(in_state(Screen::Battle).and_then(not(resource_exists::<ActiveLesson>)))
            .in_set(UiSystems::Battle),
    );
}

/// In points.
pub(super) const PROMPT_WIDTH: f32 = 440.0;

fn draw_turn_prompt(mut contexts: EguiContexts, prompt: TurnPrompt) -> Result {
    let Some(text) = prompt.format_text() else { return Ok(()) };
    let area = create_offset_area("prompt", Align2::CENTER_BOTTOM, ACTION_BAR_HEIGHT);
    area.show(contexts.ctx_mut()?, |ui| {
        create_panel().inner_margin(vec2(12.0, 5.0)).show(ui, |ui| {
            ui.set_max_width(PROMPT_WIDTH);
            ui.add(egui::Label::new(text).halign(egui::Align::Center).wrap())
        });
    });
    Ok(())
}

/// Everything that the text of the prompt depends on.
#[derive(SystemParam)]
struct TurnPrompt<'w> {
    view: Res<'w, DisplayedView>,
    playback: Res<'w, Playback>,
    selected_unit: Res<'w, SelectedUnit>,
    selected_ability: Res<'w, SelectedAbility>,
    targets: Res<'w, TargetableTiles>,
    expedition: Option<Res<'w, ActiveExpedition>>,
    hints: InputHints<'w>,
}

impl TurnPrompt<'_> {
    fn format_text(&self) -> Option<String> {
        let view = &self.view;
        if view.outcome().is_some() {
            return None;
        }
        let device = self.hints.device_name();
        match view.turn() {
            None if view.is_own_turn() => Some(tr!("battle-ui-prompt-deploy", device = device)),
            None if view.has_fog() && self.playback.is_idle() => {
                Some(tr!("battle-ui-prompt-hidden-turn"))
            }
            None => None,
            Some(turn) if !view.is_own_turn() => {
                let unit = format_unit_name(view, turn.unit);
                Some(tr!("battle-ui-prompt-other-turn", unit = unit, device = device))
            }
            Some(_) if !self.playback.is_idle() => None,
            Some(turn) if self.is_inactive_ally_selected(turn) => {
                Some(tr!("battle-ui-prompt-inactive-unit"))
            }
            Some(turn) => Some(
                self.format_ability_hint(&view[turn.unit])
                    .unwrap_or_else(|| self.format_turn_hint(turn)),
            ),
        }
    }

    fn is_inactive_ally_selected(&self, turn: Turn) -> bool {
        self.selected_unit
            .get_unit(&self.view)
            .is_some_and(|unit| unit.id != turn.unit && self.view.is_own_unit(unit))
    }

    /// Returns `None` unless an ability is selected and ready.
    fn format_ability_hint(&self, unit: &Unit) -> Option<String> {
        let slot = (**self.selected_ability)?;
        let ability = check_ability_ready(&self.view, unit, slot).ok()?.localize();
        let description = describe_ability(&self.view, unit, slot, self.expedition.as_deref());
        let instruction = if self.targets.is_empty() {
            tr!("battle-ui-prompt-ability-no-target", ability = ability)
        } else {
            let device = self.hints.device_name();
            tr!("battle-ui-prompt-ability-target", ability = ability, device = device)
        };
        Some(format!("{description}\n{instruction}"))
    }

    fn format_turn_hint(&self, turn: Turn) -> String {
        let unit = &self.view[turn.unit];
        let device = self.hints.device_name();
        // Such as " (Space)", or empty if the action has no binding.
        let binding = self.hints.append_binding("", InputAction::EndTurn);
        let has_target = !self.targets.is_empty();
        let is_blocked = !has_target && !turn.has_acted && is_engaged(&self.view, unit);
        match (turn.has_moved, has_target) {
            (false, _) if is_blocked => tr!("battle-ui-prompt-engaged"),
            (true, _) if is_blocked => tr!("battle-ui-prompt-engaged-moved", binding = binding),
            (false, true) => tr!("battle-ui-prompt-move-or-attack", device = device),
            (false, false) if turn.has_acted => {
                tr!("battle-ui-prompt-move-or-end", device = device, binding = binding)
            }
            (false, false) => {
                let name = format_unit_name_without_team(&self.view, unit);
                tr!("battle-ui-prompt-move", unit = name, device = device)
            }
            (true, true) => {
                tr!("battle-ui-prompt-attack-or-end", device = device, binding = binding)
            }
            (true, false) if list_legal_actions(&self.view).is_empty() => {
                tr!("battle-ui-prompt-nothing-in-range", binding = binding)
            }
            (true, false) => tr!("battle-ui-prompt-ability-or-end", binding = binding),
        }
    }
}
