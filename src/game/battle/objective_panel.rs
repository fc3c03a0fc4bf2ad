//! Draws the objective, the score and the name of the map, at the top left.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, Sense, Ui, vec2},
};

use crate::{
    game::{
        bindings::InputAction,
        debug_overlay::DebugOverlay,
        input::InputHints,
        map_generation::{Board, BoardOrigin, BoardSource, BoardWarnings},
        match_session::DisplayedView,
        settings::palette::Team,
        text::battle_text::format_objective,
        ui::{
            UiSystems,
            theme::{self, ACCENT_COLOR, OUTLINE_COLOR},
            widgets::{create_docked_area, create_panel},
        },
    },
    localization::{Localize, expedition::ExpeditionText},
    simulation::{
        battle::{BattleState, victory},
        map::Side,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_objective_panel.in_set(UiSystems::Battle));
}

const SCORE_BAR_SIZE: egui::Vec2 = vec2(112.0, 11.0);

fn draw_objective_panel(
    mut contexts: EguiContexts,
    board: Res<Board>,
    origin: Res<BoardOrigin>,
    warnings: Res<BoardWarnings>,
    view: Res<DisplayedView>,
    debug_overlay: Res<DebugOverlay>,
    hints: InputHints,
) -> Result {
    create_docked_area("objective", Align2::LEFT_TOP).show(contexts.ctx_mut()?, |ui| {
        create_panel().show(ui, |ui| {
            ui.set_width(236.0);
            ui.spacing_mut().interact_size.y = 0.0;
            let objective = format_objective(&view);
            ui.heading(objective.heading);
            ui.small(objective.task);
            draw_score(ui, &view);

            let title = RichText::new(format_board_title(&board, &origin)).small().weak();
            ui.add(egui::Label::new(title).truncate());
            if !warnings.warnings.is_empty() && !debug_overlay.is_enabled {
                let text = tr!(
                    "battle-ui-warning-count",
                    binding = hints.append_binding("", InputAction::DebugOverlay),
                    count = warnings.warnings.len(),
                );
                ui.label(RichText::new(text).small().color(ACCENT_COLOR));
            }
        });
    });
    Ok(())
}

/// Returns the name of the scenario or the title of the expedition's site, after the seed if any.
fn format_board_title(board: &Board, origin: &BoardOrigin) -> String {
    let name = if let BoardSource::Expedition(expedition) = &origin.source
        && let Some(site) = expedition.find_current_site()
    {
        expedition.format_site_title(site)
    } else {
        board.scenario.name.clone()
    };
    match origin.seed {
        // A Fluent number is an `f64`, which would round a large seed.
        Some(seed) => tr!("battle-ui-generated-map-title", seed = seed.to_string(), name = name),
        None => name,
    }
}

fn draw_score(ui: &mut Ui, state: &BattleState) {
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| {
        if state.next_scoring().is_some() {
            let defending_side = victory::defending_side(state);
            for side in state.sides().filter(|&side| Some(side) != defending_side) {
                draw_side_points(ui, state, side);
            }
        }
        if let (escaped, required @ 2..) = victory::count_escapes(state) {
            ui.small(tr!("battle-ui-escape-count", escaped = escaped, required = required));
        }
    });
}

/// Draws a pip for each point that is needed to win, or a number if points cannot end the battle.
fn draw_side_points(ui: &mut Ui, state: &BattleState, side: Side) {
    let team = Team::from_side(state, side);
    let points = state.points(side);
    let Some(points_to_win) = victory::victory_terms(state).points_to_win else {
        let text = tr!("battle-ui-team-points", team = team.localize(), points = points);
        ui.label(RichText::new(text).color(theme::get_team_text_color(ui.ctx(), team)));
        return;
    };

    let color = theme::get_team_color(ui.ctx(), team);
    let (rect, _) = ui.allocate_exact_size(SCORE_BAR_SIZE, Sense::hover());
    let pip_spacing = rect.width() / f32::from(points_to_win);
    for index in 0..points_to_win {
        let pip = egui::Rect::from_min_size(
            rect.min + vec2(pip_spacing * f32::from(index), 0.0),
            vec2(pip_spacing - 3.0, SCORE_BAR_SIZE.y),
        );
        let fill = if index < points { color } else { OUTLINE_COLOR.gamma_multiply(0.5) };
        ui.painter().rect(pip, 3, fill, (1.0, color), egui::StrokeKind::Inside);
    }
}
