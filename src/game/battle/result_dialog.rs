//! Draws the result of a battle, with buttons for what to play next.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Color32, RichText, Ui},
};

use crate::{
    game::{
        bindings::InputAction,
        expedition::ExpeditionRequest,
        input::ActionPressed,
        map_generation::{ActiveLesson, BoardOrigin, BoardSource, LoadBoard},
        match_session::{
            DisplayedView, MatchSession, Playback, SpectateRequest, StartMatch,
            is_awaiting_defeat_choice,
        },
        menus::draw_new_skirmish_and_exit_buttons,
        screens::{Screen, is_menu_open},
        settings::palette::Team,
        text::battle_text::{format_outcome, format_winner},
        ui::{
            UiSystems,
            theme::{self, ACCENT_COLOR, DANGER_COLOR, TEXT_COLOR},
            widgets::{create_primary_button, draw_dialog, draw_value_row},
        },
    },
    import::MapOrigin,
    localization::Localize,
    simulation::{
        battle::{BattleState, UnitStatus},
        expedition::ExpeditionCommand,
        tutorial::LessonId,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (draw_result_dialog, draw_elimination_dialog.run_if(is_awaiting_defeat_choice))
            .run_if(in_state(Screen::Battle).and_then(not(is_menu_open)))
            .in_set(UiSystems::Battle),
    );
}

const DIALOG_WIDTH: f32 = 300.0;

fn draw_result_dialog(
    mut contexts: EguiContexts,
    origin: Res<BoardOrigin>,
    lesson: Option<Res<ActiveLesson>>,
    session: Res<MatchSession>,
    view: Res<DisplayedView>,
    mut commands: Commands,
) -> Result {
    let Some(outcome) = view.outcome() else { return Ok(()) };
    // With several humans, the result is not a victory or a defeat for everyone at the screen.
    let player_side = view.side().filter(|_| session.human_count() == 1);
    let has_player_won = player_side.is_some() && outcome.winner == player_side;
    let (title, color) = match (outcome.winner, player_side) {
        (None, _) => (tr!("battle-ui-result-draw"), TEXT_COLOR),
        (Some(_), None) => (format_winner(&view, outcome), ACCENT_COLOR),
        _ if has_player_won => (tr!("battle-ui-result-victory"), ACCENT_COLOR),
        _ => (tr!("battle-ui-result-defeat"), DANGER_COLOR),
    };
    let can_rewind = player_side.is_some() && !has_player_won && session.status().rewind.is_ok();
    let won_lesson = lesson.filter(|_| has_player_won).map(|lesson| lesson.id);

    draw_dialog(contexts.ctx_mut()?, "result", DIALOG_WIDTH, |ui| {
        draw_title(ui, title, color);
        ui.label(format_outcome(&view, outcome));
        draw_side_results(ui, &view);
        draw_continue_button(ui, &origin, won_lesson, &mut commands);
        if can_rewind {
            draw_rewind_button(ui, &mut commands);
        }
        if !matches!(origin.source, BoardSource::Expedition(_)) {
            if ui.button(tr!("battle-ui-result-watch-replay")).clicked() {
                commands.write_message(StartMatch::Replay);
            }
            draw_new_skirmish_and_exit_buttons(ui, &mut commands);
        }
    });
    Ok(())
}

/// Shown when the last human side is eliminated while two or more AI sides remain.
fn draw_elimination_dialog(
    mut contexts: EguiContexts,
    session: Res<MatchSession>,
    view: Res<DisplayedView>,
    playback: Res<Playback>,
    mut commands: Commands,
) -> Result {
    if !playback.is_idle() {
        return Ok(());
    }
    draw_dialog(contexts.ctx_mut()?, "elimination", DIALOG_WIDTH, |ui| {
        draw_title(ui, tr!("battle-ui-result-defeat"), DANGER_COLOR);
        ui.label(tr!("battle-ui-result-eliminated"));
        draw_side_results(ui, &view);
        draw_restart_button(ui, &mut commands);
        if session.status().rewind.is_ok() {
            draw_rewind_button(ui, &mut commands);
        }
        if ui.button(tr!("battle-ui-result-spectate")).clicked() {
            commands.write_message(SpectateRequest);
        }
        draw_new_skirmish_and_exit_buttons(ui, &mut commands);
    });
    Ok(())
}

fn draw_title(ui: &mut Ui, title: String, color: Color32) {
    ui.label(RichText::new(title).font(theme::get_bold_font(36.0)).color(color));
}

fn draw_side_results(ui: &mut Ui, state: &BattleState) {
    ui.separator();
    for side in state.sides() {
        let team = Team::from_side(state, side);
        let name = RichText::new(team.localize()).color(theme::get_team_text_color(ui.ctx(), team));
        let defeated_count =
            state.squad_of(side).filter(|unit| unit.status == UnitStatus::Defeated).count();
        let result = tr!(
            "battle-ui-result-side",
            lost = defeated_count,
            total = state.squad_of(side).count(),
            points = state.points(side),
        );
        draw_value_row(ui, name, result);
    }
    ui.separator();
}

/// Draws the primary button, whose action depends on where the battle came from.
fn draw_continue_button(
    ui: &mut Ui,
    origin: &BoardOrigin,
    won_lesson: Option<LessonId>,
    commands: &mut Commands,
) {
    if matches!(origin.source, BoardSource::Expedition(_)) {
        if ui.add(create_primary_button(tr!("battle-ui-result-continue"))).clicked() {
            commands.write_message(ExpeditionRequest(ExpeditionCommand::ConcludeBattle));
        }
    } else if origin.is_draft {
        if ui.add(create_primary_button(tr!("battle-ui-result-back-to-editor"))).clicked() {
            commands.write_message(ActionPressed(InputAction::TestPlay));
        }
    } else if let Some(next_lesson) = won_lesson.and_then(LessonId::next) {
        if ui.add(create_primary_button(tr!("battle-ui-result-next-lesson"))).clicked() {
            commands.write_message(LoadBoard::from_lesson(next_lesson));
        }
    } else if won_lesson.is_some() {
        if ui.add(create_primary_button(tr!("battle-ui-result-first-skirmish"))).clicked() {
            commands.write_message(LoadBoard::from_map(MapOrigin::from_seed(None), Screen::Battle));
        }
    } else {
        draw_restart_button(ui, commands);
    }
}

fn draw_restart_button(ui: &mut Ui, commands: &mut Commands) {
    if ui.add(create_primary_button(tr!("battle-ui-result-restart"))).clicked() {
        commands.write_message(StartMatch::Restart);
    }
}

fn draw_rewind_button(ui: &mut Ui, commands: &mut Commands) {
    if ui.button(tr!("battle-ui-result-rewind")).clicked() {
        commands.write_message(ActionPressed(InputAction::Rewind));
    }
}
