//! The file panel, the warnings under it and the toolbar; and the button that ends a test battle.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, vec2},
};
use egui_phosphor::regular::{ARROW_U_UP_LEFT, ARROW_U_UP_RIGHT, BUG, GRID_FOUR, LIST, PALETTE};

use super::EditorUiSystems;
use crate::{
    game::{
        bindings::InputAction,
        camera::CameraRig,
        debug_overlay::{DebugOverlay, draw_map_warnings},
        editor::{EditorState, save::SaveMapRequest},
        input::{ActionPressed, InputHints},
        map_generation::{Board, BoardWarnings},
        match_session::DisplayedView,
        screens::{Menu, Screen, is_menu_open},
        ui::{
            UiSystems,
            theme::{ACCENT_COLOR, SUCCESS_COLOR},
            widgets::{
                create_docked_area, create_offset_area, create_panel, create_primary_button,
                draw_full_width, draw_icon_button, draw_menu_button, to_bold_text, to_caption_text,
            },
        },
    },
    localization::Localize,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    // The debug overlay lists the warnings itself, at the same position.
    let is_overlay_disabled = |overlay: Res<DebugOverlay>| !overlay.is_enabled;
    let is_test_battle = resource_exists::<EditorState>.and_then(not(in_state(Screen::Editor)));
    app.add_systems(
        EguiPrimaryContextPass,
        (
            (draw_file_panel, draw_editor_toolbar, draw_warnings_panel.run_if(is_overlay_disabled))
                .in_set(EditorUiSystems),
            draw_return_to_editor_button
                .run_if(is_test_battle.and_then(not(is_menu_open)))
                .in_set(UiSystems::Battle),
        ),
    );
}

const PANEL_WIDTH: f32 = 236.0;
const TOOLBAR_BUTTON_WIDTH: f32 = 34.0;
const TOOLBAR_GAP: f32 = 4.0;
const WARNINGS_TOP_OFFSET: f32 = 112.0;
const WARNING_LIST_HEIGHT: f32 = 130.0;
const RETURN_BUTTON_BOTTOM_OFFSET: f32 = 136.0;

fn draw_file_panel(
    mut contexts: EguiContexts,
    editor: Res<EditorState>,
    hints: InputHints,
    mut commands: Commands,
) -> Result {
    create_docked_area("file", Align2::LEFT_TOP).show(contexts.ctx_mut()?, |ui| {
        create_panel().show(ui, |ui| {
            ui.set_width(PANEL_WIDTH);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.heading(&editor.draft.scenario().name);
            ui.label(to_caption_text(format_file_status(&editor)));
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.spacing_mut().button_padding.x = 7.0;
                ui.style_mut().wrap_mode = None;
                let tooltip =
                    hints.append_binding(&tr!("editor-save-tooltip"), InputAction::QuickSave);
                if ui.button(tr!("editor-save")).on_hover_text(tooltip).clicked() {
                    commands.write_message(SaveMapRequest::Only);
                }
                draw_menu_button(
                    ui,
                    &tr!("editor-open-map-details"),
                    Menu::MapDetails,
                    &mut commands,
                );
                draw_menu_button(ui, &tr!("editor-open-new-map"), Menu::NewMap, &mut commands);
                draw_menu_button(ui, &tr!("editor-open-map-list"), Menu::Maps, &mut commands);
            });
        });
    });
    Ok(())
}

fn format_file_status(editor: &EditorState) -> String {
    let size = editor.draft.map().size().to_string();
    let file_name = editor.document.path().and_then(|path| path.file_name());
    match file_name.map(|name| name.display().to_string()) {
        Some(name) if editor.is_unsaved() => tr!("editor-file-changed", size = size, name = name),
        Some(name) => tr!("editor-file-saved", size = size, name = name),
        None => tr!("editor-file-new", size = size),
    }
}

fn draw_editor_toolbar(
    mut contexts: EguiContexts,
    editor: Res<EditorState>,
    hints: InputHints,
    mut presses: MessageWriter<ActionPressed>,
) -> Result {
    let buttons = [
        (ARROW_U_UP_LEFT, InputAction::Undo, editor.draft.can_undo()),
        (ARROW_U_UP_RIGHT, InputAction::Redo, editor.draft.can_redo()),
        (BUG, InputAction::DebugOverlay, true),
        (PALETTE, InputAction::NextView, true),
        (GRID_FOUR, InputAction::Grid, true),
        (LIST, InputAction::Menu, true),
    ];
    create_docked_area("history", Align2::RIGHT_TOP).show(contexts.ctx_mut()?, |ui| {
        ui.spacing_mut().item_spacing = vec2(TOOLBAR_GAP, 6.0);
        ui.set_width(buttons.len() as f32 * (TOOLBAR_BUTTON_WIDTH + TOOLBAR_GAP) - TOOLBAR_GAP);
        let test_button = create_primary_button(tr!("editor-test-play")).min_size(vec2(0.0, 40.0));
        let tooltip = hints.append_binding(&tr!("editor-test-play-tooltip"), InputAction::TestPlay);
        if draw_full_width(ui, |ui| ui.add(test_button)).on_hover_text(tooltip).clicked() {
            presses.write(ActionPressed(InputAction::TestPlay));
        }
        ui.horizontal(|ui| {
            for (icon, action, is_enabled) in buttons {
                let description = hints.append_binding(&action.localize(), action);
                let button =
                    ui.add_enabled_ui(is_enabled, |ui| draw_icon_button(ui, icon, &description));
                if button.inner.clicked() {
                    presses.write(ActionPressed(action));
                }
            }
        });
    });
    Ok(())
}

fn draw_warnings_panel(
    mut contexts: EguiContexts,
    board: Res<Board>,
    warnings: Res<BoardWarnings>,
    mut rig: ResMut<CameraRig>,
) -> Result {
    let area = create_offset_area("notes", Align2::LEFT_TOP, WARNINGS_TOP_OFFSET);
    area.show(contexts.ctx_mut()?, |ui| {
        create_panel().inner_margin(vec2(13.0, 6.0)).show(ui, |ui| {
            ui.set_width(PANEL_WIDTH);
            if warnings.warnings.is_empty() {
                ui.label(RichText::new(tr!("editor-no-warnings")).small().color(SUCCESS_COLOR));
                return;
            }
            ui.label(to_bold_text(tr!("editor-warnings-heading")).color(ACCENT_COLOR));
            ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
            egui::ScrollArea::vertical()
                .min_scrolled_height(WARNING_LIST_HEIGHT)
                .max_height(WARNING_LIST_HEIGHT)
                .show(ui, |ui| draw_map_warnings(ui, &board, &warnings, &mut rig));
        });
    });
    Ok(())
}

fn draw_return_to_editor_button(
    mut contexts: EguiContexts,
    view: Res<DisplayedView>,
    hints: InputHints,
    mut presses: MessageWriter<ActionPressed>,
) -> Result {
    if view.outcome().is_some() {
        return Ok(());
    }
    let label = hints.append_binding(&tr!("editor-test-play-return"), InputAction::TestPlay);
    let area =
        create_offset_area("return to editor", Align2::LEFT_BOTTOM, RETURN_BUTTON_BOTTOM_OFFSET);
    area.show(contexts.ctx_mut()?, |ui| {
        if ui.button(label).clicked() {
            presses.write(ActionPressed(InputAction::TestPlay));
        }
    });
    Ok(())
}
