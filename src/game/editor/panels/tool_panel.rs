//! The bottom panel: the tool buttons, with the hint and the options of the active tool.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Sense, Ui, vec2},
};
use strum::VariantArray;

use super::{EditorUiSystems, tool_options::draw_tool_options};
use crate::{
    game::{
        editor::{EditorState, ruler::Ruler, tool_kind::ToolKind, tool_settings::ToolSettings},
        ui::{
            theme::{self, ACCENT_COLOR, OUTLINE_COLOR, PANEL_COLOR, TEXT_COLOR, WIDGET_COLOR},
            widgets::{
                create_docked_area, create_panel, draw_rounded_rect, find_icon_glyph,
                set_accessible_name,
            },
        },
        units::Portraits,
    },
    localization::Localize,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_tool_panel.in_set(EditorUiSystems));
}

const BUTTON_SIZE: egui::Vec2 = vec2(66.0, 40.0);
const BUTTON_GAP: f32 = 3.0;
const BUTTONS_PER_ROW: usize = 9;

fn draw_tool_panel(
    mut contexts: EguiContexts,
    editor: Res<EditorState>,
    ruler: Res<Ruler>,
    portraits: Res<Portraits>,
    mut tool_settings: ResMut<ToolSettings>,
) -> Result {
    let content = editor.draft.map().content();
    // The widgets edit a copy, so that the resource is marked as changed only if a value differs.
    let mut settings = tool_settings.clone();
    create_docked_area("tools", Align2::CENTER_BOTTOM).show(contexts.ctx_mut()?, |ui| {
        create_panel().inner_margin(7).show(ui, |ui| {
            ui.set_width((BUTTON_SIZE.x + BUTTON_GAP) * BUTTONS_PER_ROW as f32 - BUTTON_GAP);
            ui.spacing_mut().item_spacing = vec2(BUTTON_GAP, BUTTON_GAP);
            ui.small(settings.tool.format_hint());
            ui.scope(|ui| draw_tool_options(ui, &mut settings, content, &portraits, &ruler));
            for row in ToolKind::VARIANTS.chunks(BUTTONS_PER_ROW) {
                ui.horizontal(|ui| {
                    for &tool in row {
                        if draw_tool_button(ui, tool, tool == settings.tool).clicked() {
                            settings.tool = tool;
                        }
                    }
                });
            }
        });
    });
    tool_settings.set_if_neq(settings);
    Ok(())
}

fn draw_tool_button(ui: &mut Ui, tool: ToolKind, is_active: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(BUTTON_SIZE, Sense::click());
    let fill_color = if is_active {
        ACCENT_COLOR
    } else if response.hovered() {
        OUTLINE_COLOR
    } else {
        WIDGET_COLOR
    };
    let text_color = if is_active { PANEL_COLOR } else { TEXT_COLOR };
    let name = tool.localize();
    draw_rounded_rect(ui.painter(), rect, fill_color, (1.0, OUTLINE_COLOR));
    ui.painter().text(
        rect.center_top() + vec2(0.0, 4.0),
        Align2::CENTER_TOP,
        find_icon_glyph(tool.icon_name()),
        theme::get_icon_font(18.0),
        text_color,
    );
    ui.painter().text(
        rect.center_bottom() - vec2(0.0, 3.0),
        Align2::CENTER_BOTTOM,
        &name,
        theme::get_regular_font(11.5),
        text_color,
    );
    set_accessible_name(response, &name)
}
