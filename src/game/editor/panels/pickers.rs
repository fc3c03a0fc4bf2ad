//! The terrain palette and the unit type picker of the tool panel.

use bevy_egui::egui::{self, Align2, Button, Response, RichText, Sense, Ui, vec2};

use crate::{
    game::{
        text::capitalize,
        ui::{
            theme::{ACCENT_COLOR, OUTLINE_COLOR, to_color32},
            widgets::set_accessible_name,
        },
        units::Portraits,
    },
    localization::Localize,
    simulation::content::{Content, Terrain, TerrainId, UnitTypeId},
    tr,
};

const PALETTE_HEIGHT: f32 = 78.0;
const SWATCH_SIZE: egui::Vec2 = vec2(100.0, 20.0);
const PORTRAIT_SIZE: egui::Vec2 = vec2(30.0, 30.0);

pub(super) fn draw_terrain_palette(ui: &mut Ui, content: &Content, selected: &mut TerrainId) {
    let scroll_area =
        egui::ScrollArea::vertical().min_scrolled_height(PALETTE_HEIGHT).max_height(PALETTE_HEIGHT);
    scroll_area.show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
            for (id, terrain) in content.terrains.iter() {
                if draw_terrain_swatch(ui, terrain, id == *selected).clicked() {
                    *selected = id;
                }
            }
        });
    });
}

fn draw_terrain_swatch(ui: &mut Ui, terrain: &Terrain, is_selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(SWATCH_SIZE, Sense::click());
    let painter = ui.painter();
    if is_selected || response.hovered() {
        let outline_color = if is_selected { ACCENT_COLOR } else { OUTLINE_COLOR };
        painter.rect_stroke(rect, 5, (1.5, outline_color), egui::StrokeKind::Inside);
    }
    let color = terrain.map_color.unwrap_or(terrain.appearances[0].color);
    painter.circle_filled(rect.left_center() + vec2(11.0, 0.0), 6.0, to_color32(color));
    let name = terrain.localize();
    painter.text(
        rect.left_center() + vec2(21.0, 0.0),
        Align2::LEFT_CENTER,
        &name,
        egui::TextStyle::Small.resolve(ui.style()),
        ui.visuals().text_color(),
    );
    set_accessible_name(response, &name).on_hover_text(format_terrain_tooltip(terrain))
}

fn format_terrain_tooltip(terrain: &Terrain) -> String {
    match (terrain.cost, terrain.cover) {
        (Some(cost), false) => tr!("editor-terrain-cost", cost = cost.0),
        (Some(cost), true) => tr!("editor-terrain-cost-with-cover", cost = cost.0),
        (None, false) => tr!("editor-terrain-impassable"),
        (None, true) => tr!("editor-terrain-impassable-with-cover"),
    }
}

/// The portraits have the team color of `side_index`.
pub(super) fn draw_unit_type_picker(
    ui: &mut Ui,
    content: &Content,
    portraits: &Portraits,
    side_index: usize,
    selected: &mut Option<UnitTypeId>,
) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
        let any_button = Button::new(RichText::new(tr!("editor-option-any-unit")).size(13.0))
            .selected(selected.is_none())
            .min_size(vec2(0.0, PORTRAIT_SIZE.y));
        if ui.add(any_button).on_hover_text(tr!("editor-option-any-unit-tooltip")).clicked() {
            *selected = None;
        }
        for (id, unit_type) in content.unit_types.iter() {
            let (rect, response) = ui.allocate_exact_size(PORTRAIT_SIZE, Sense::click());
            let outline =
                if *selected == Some(id) { (2.0, ACCENT_COLOR) } else { (1.0, OUTLINE_COLOR) };
            portraits.draw_portrait(ui.painter(), rect, (id, side_index), outline);
            let name = unit_type.localize();
            if set_accessible_name(response, &name).on_hover_text(capitalize(&name)).clicked() {
                *selected = Some(id);
            }
        }
    });
}
