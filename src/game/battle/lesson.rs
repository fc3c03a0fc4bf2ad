//! Draws the prompt of the current tutorial step and an arrow at its target, and records a win.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Pos2, RichText, vec2},
};

use super::{
    action_bar::ACTION_BAR_HEIGHT, button_rects::get_button_rect, turn_prompt::PROMPT_WIDTH,
};
use crate::{
    game::{
        bindings::InputAction,
        camera::{CameraRig, project_to_screen},
        input::{InputDevice, InputHints},
        map_generation::ActiveLesson,
        match_session::{DisplayedView, MatchSession, is_awaiting_player_input},
        movement::{SelectedAbility, find_default_attack},
        screens::{GameSystems, Screen, is_menu_open},
        settings::Settings,
        ui::{
            UiSystems,
            theme::{self, ACCENT_COLOR, PANEL_COLOR},
            widgets::{create_offset_area, create_panel, draw_arrow},
        },
        units::get_model_height,
    },
    localization::Localize,
    render_data::get_tile_center,
    simulation::{battle::BattleCommand, map::TileId},
};

pub(super) fn plugin(app: &mut App) {
    let is_step_shown = resource_exists::<ActiveLesson>
        .and_then(in_state(Screen::Battle))
        .and_then(is_awaiting_player_input)
        .and_then(not(is_menu_open));
    app.add_systems(
        Update,
        record_lesson_win
            .run_if(resource_exists::<ActiveLesson>)
            .run_if(resource_exists_and_changed::<DisplayedView>)
            .in_set(GameSystems::Presentation),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (draw_lesson_prompt, draw_lesson_arrow).run_if(is_step_shown).in_set(UiSystems::Battle),
    );
}

/// The actions whose bindings the prompt lists for a keyboard or a gamepad.
const LISTED_ACTIONS: [InputAction; 4] =
    [InputAction::Confirm, InputAction::NextTarget, InputAction::NextAbility, InputAction::EndTurn];
/// The distance from a unit's head to the arrow, which clears the health bar and the badge.
const UNIT_CLEARANCE_POINTS: f32 = 42.0;

fn record_lesson_win(
    lesson: Res<ActiveLesson>,
    view: Res<DisplayedView>,
    mut settings: ResMut<Settings>,
) {
    let winner = view.outcome().and_then(|outcome| outcome.winner);
    let is_won = winner.is_some() && winner == view.side();
    if is_won && lesson.id.number() > settings.lessons_won {
        settings.lessons_won = lesson.id.number();
    }
}

fn draw_lesson_prompt(
    mut contexts: EguiContexts,
    lesson: Res<ActiveLesson>,
    session: Res<MatchSession>,
    hints: InputHints,
) -> Result {
    let prompt = lesson.get_prompt(session.status().lesson_step_index).localize();
    let area = create_offset_area("prompt", Align2::CENTER_BOTTOM, ACTION_BAR_HEIGHT);
    area.show(contexts.ctx_mut()?, |ui| {
        create_panel().stroke((2.0, ACCENT_COLOR)).show(ui, |ui| {
            ui.set_width(PROMPT_WIDTH);
            ui.label(RichText::new(lesson.id.localize()).small().color(ACCENT_COLOR));
            ui.label(RichText::new(prompt).font(theme::get_regular_font(15.5)));
            if *hints.device != InputDevice::Mouse {
                let bindings =
                    LISTED_ACTIONS.map(|action| hints.append_binding(&action.localize(), action));
                ui.small(bindings.join(" · "));
            }
        });
    });
    Ok(())
}

fn draw_lesson_arrow(
    mut contexts: EguiContexts,
    lesson: Res<ActiveLesson>,
    session: Res<MatchSession>,
    locator: ClickLocator,
    time: Res<Time>,
    settings: Res<Settings>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let Some(step) = lesson.get_step(session.status().lesson_step_index) else { return Ok(()) };
    let Some(mut tip) = locator.locate_next_click(context, step.command) else { return Ok(()) };
    if !settings.reduced_motion {
        tip.y -= (time.elapsed_secs_wrapped() * 5.0).sin().abs() * 7.0;
    }

    let painter = context.layer_painter(egui::LayerId::new(egui::Order::Debug, "lesson".into()));
    let stem = egui::Rect::from_min_max(tip + vec2(-7.0, -40.0), tip + vec2(7.0, -18.0));
    painter.rect(stem, 2, Color32::WHITE, (2.0, PANEL_COLOR), egui::StrokeKind::Outside);
    draw_arrow(&painter, tip, 25.0, Color32::WHITE);
    Ok(())
}

/// Finds the screen position of the button, tile or unit to click for a command.
#[derive(SystemParam)]
struct ClickLocator<'w> {
    view: Res<'w, DisplayedView>,
    rig: Res<'w, CameraRig>,
    selected_ability: Res<'w, SelectedAbility>,
}

impl ClickLocator<'_> {
    fn locate_next_click(&self, context: &egui::Context, command: BattleCommand) -> Option<Pos2> {
        let locate_button = |action| get_button_rect(context, action).map(|rect| rect.center_top());
        let selected_slot = **self.selected_ability;
        match command {
            BattleCommand::EndTurn => locate_button(InputAction::EndTurn),
            // A click on the tile would use the ability, so it must be deselected first.
            BattleCommand::Move { .. } if self.selected_ability.is_ground_targeted(&self.view) => {
                locate_button(InputAction::Arm(selected_slot?.0))
            }
            BattleCommand::Move { to } | BattleCommand::Deploy { to, .. } => {
                self.locate_tile(context, to)
            }
            BattleCommand::Act { slot, target } => {
                let unit = self.view.active_unit()?;
                let clicked_slot =
                    selected_slot.or_else(|| find_default_attack(&self.view, unit, target).ok());
                if clicked_slot == Some(slot) {
                    self.locate_tile(context, target)
                } else {
                    locate_button(InputAction::Arm(slot.0))
                }
            }
        }
    }

    /// Returns the center of `tile`, or a position above the unit on it.
    fn locate_tile(&self, context: &egui::Context, tile: TileId) -> Option<Pos2> {
        let center = get_tile_center(&self.view.map()[tile]);
        let Some(unit) = self.view.unit_at(tile) else {
            return project_to_screen(context, &self.rig, center);
        };
        let head = center + Vec3::Y * get_model_height(&self.view, unit);
        Some(project_to_screen(context, &self.rig, head)? - vec2(0.0, UNIT_CLEARANCE_POINTS))
    }
}
