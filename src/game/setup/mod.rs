//! The skirmish setup screen: the battlefield's options on the left, and the sides on the right.

mod battlefield_panel;
mod draft;
mod sides_panel;
mod unit_cards;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, Button, Ui, vec2},
};

use crate::{
    game::{
        map_generation::{Board, BoardOrigin, LoadBoard},
        match_session::StartMatch,
        screens::{Screen, is_menu_open},
        text::capitalize,
        ui::{
            UiSystems,
            theme::DANGER_COLOR,
            widgets::{create_docked_area, create_panel, create_primary_button},
        },
        units::Portraits,
    },
    host::{AutosavePolicy, MatchHost},
    localization::Localize,
    tr,
};
use battlefield_panel::{draw_battlefield_panel, draw_start_mode_checkbox};
use draft::SkirmishDraft;
use sides_panel::SidesPanel;

pub(super) fn plugin(app: &mut App) {
    let is_visible = in_state(Screen::Setup)
        .and_then(resource_exists::<SkirmishDraft>)
        .and_then(not(is_menu_open));
    app.add_plugins(draft::plugin).add_systems(
        EguiPrimaryContextPass,
        draw_setup_screen.run_if(is_visible).in_set(UiSystems::Board),
    );
}

fn draw_setup_screen(
    mut contexts: EguiContexts,
    board: Res<Board>,
    origin: Res<BoardOrigin>,
    portraits: Res<Portraits>,
    draft: ResMut<SkirmishDraft>,
    mut selected_side_index: Local<usize>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    // The panels edit a copy, so that only a real change triggers a new preview.
    let mut setup = draft.setup.clone();
    create_docked_area("battlefield", Align2::LEFT_TOP).show(context, |ui| {
        create_panel().show(ui, |ui| {
            draw_battlefield_panel(ui, &board.scenario, &origin.source, &mut setup, &mut commands);
            if draft.has_start_choice {
                draw_start_mode_checkbox(ui, &mut setup.starts);
            }
        });
    });
    create_docked_area("sides", Align2::RIGHT_TOP).show(context, |ui| {
        let mut panel = SidesPanel {
            content: board.scenario.map.content(),
            portraits: &portraits,
            selected_side_index: &mut selected_side_index,
        };
        create_panel().show(ui, |ui| panel.draw_contents(ui, &mut setup));
    });
    create_docked_area("start", Align2::CENTER_BOTTOM).show(context, |ui| {
        create_panel()
            .inner_margin(6)
            .show(ui, |ui| draw_start_buttons(ui, &board, &draft, &mut commands));
    });
    draft.map_unchanged(|draft| &mut draft.setup).set_if_neq(setup);
    Ok(())
}

fn draw_start_buttons(ui: &mut Ui, board: &Board, draft: &SkirmishDraft, commands: &mut Commands) {
    let error_text = format_setup_error(draft);
    if let Some(text) = &error_text {
        ui.colored_label(DANGER_COLOR, text);
    }
    ui.horizontal(|ui| {
        if ui.add(Button::new(tr!("setup-back")).min_size(vec2(80.0, 42.0))).clicked() {
            commands.write_message(LoadBoard::for_title_screen());
        }
        let start_button = create_primary_button(tr!("setup-start")).min_size(vec2(170.0, 42.0));
        if ui.add_enabled(error_text.is_none(), start_button).clicked()
            && let Ok(host) =
                MatchHost::from_setup(&draft.setup, &board.scenario, AutosavePolicy::Enabled)
        {
            commands
                .write_message(StartMatch::New { host: Box::new(host), screen: Screen::Battle });
        }
    });
}

fn format_setup_error(draft: &SkirmishDraft) -> Option<String> {
    if draft.setup.sides.iter().any(|side| side.squad.is_empty()) {
        return Some(tr!("setup-empty-squad"));
    }
    draft.error.as_ref().map(|error| capitalize(&error.localize()))
}
