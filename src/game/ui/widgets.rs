//! Reusable egui widgets, frames and text styles.

use std::f32::consts::TAU;

use bevy::prelude::{Commands, CommandsStatesExt};
use bevy_egui::egui::{self, Align2, Color32, Painter, Rect, RichText, Stroke, Ui, vec2};

use strum::VariantArray;

use super::theme::{self, ACCENT_COLOR, CORNER_RADIUS, OUTLINE_COLOR, PANEL_COLOR};
use crate::{
    game::{screens::Menu, settings::palette::Team},
    localization::Localize,
    simulation::content::Health,
    tr,
};

/// The gap between a panel and the edge of the window, in points.
const WINDOW_MARGIN: f32 = 14.0;

/// Returns an area that is anchored to a corner or a side of the window.
pub fn create_docked_area(name: &'static str, anchor: Align2) -> egui::Area {
    create_offset_area(name, anchor, 0.0)
}

/// Like [`create_docked_area`], but `offset` points farther from the top or the bottom.
pub fn create_offset_area(name: &'static str, anchor: Align2, offset: f32) -> egui::Area {
    egui::Area::new(name.into())
        .anchor(anchor, -anchor.to_sign() * vec2(WINDOW_MARGIN, WINDOW_MARGIN + offset))
        .fade_in(false)
        .sense(egui::Sense::CLICK)
}

pub fn create_panel() -> egui::Frame {
    egui::Frame::new()
        .fill(PANEL_COLOR)
        .stroke((1.0, OUTLINE_COLOR))
        .corner_radius(CORNER_RADIUS)
        .inner_margin(vec2(13.0, 10.0))
}

/// Draws a modal panel in the center of the window, over a backdrop that takes all pointer input.
pub fn draw_dialog<R>(
    egui: &egui::Context,
    name: &'static str,
    width: f32,
    add_contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let screen = egui.content_rect();
    egui::Area::new(egui::Id::new((name, "backdrop")))
        .order(egui::Order::Foreground)
        .fixed_pos(screen.min)
        .sense(egui::Sense::CLICK)
        .show(egui, |ui| {
            ui.allocate_rect(screen, egui::Sense::CLICK | egui::Sense::DRAG);
            ui.painter().rect_filled(screen, 0, Color32::from_black_alpha(110));
        });
    let area = egui::Area::new(name.into())
        .order(egui::Order::Tooltip)
        .sense(egui::Sense::CLICK)
        .anchor(Align2::CENTER_CENTER, [0.0; 2]);
    egui.memory_mut(|memory| memory.set_modal_layer(area.layer()));
    let framed = |ui: &mut Ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.vertical_centered_justified(add_contents).inner
    };
    area.show(egui, |ui| create_panel().inner_margin(22).show(ui, framed).inner).inner
}

pub fn create_primary_button(text: impl Into<String>) -> egui::Button<'static> {
    egui::Button::new(RichText::new(text).font(theme::get_bold_font(15.0)).color(PANEL_COLOR))
        .fill(ACCENT_COLOR)
}

pub fn to_bold_text(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::get_bold_font(14.0))
}

/// Stretches the widgets of `add` to the panel's width, and centers their text.
pub fn draw_full_width<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.vertical_centered_justified(add).inner
}

/// Returns small text in the muted color.
pub fn to_caption_text(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

/// Returns `glyph` in the icon font.
pub fn to_icon_text(glyph: &str, size: f32) -> RichText {
    RichText::new(glyph).font(theme::get_icon_font(size))
}

/// Draws a square icon button. `description` is its tooltip and its accessible name.
pub fn draw_icon_button(ui: &mut Ui, icon: &str, description: &str) -> egui::Response {
    ui.spacing_mut().button_padding = egui::Vec2::ZERO;
    let button =
        ui.add(egui::Button::new(to_icon_text(icon, 18.0)).min_size(egui::Vec2::splat(34.0)));
    set_accessible_name(button, description).on_hover_text(description)
}

/// Names a custom-painted widget for screen readers, and scrolls to it when it has focus.
pub fn set_accessible_name(response: egui::Response, name: &str) -> egui::Response {
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Button, response.enabled(), name)
    });
    scroll_to_if_focused(response)
}

pub fn scroll_to_if_focused(response: egui::Response) -> egui::Response {
    if response.has_focus() {
        // No animation: egui's focus navigation uses widget positions, which must be final.
        response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
    }
    response
}

/// Draws the shape that identifies `team` without its color.
pub fn draw_team_emblem(painter: &Painter, center: egui::Pos2, team: Team) {
    let (corner_count, radius, rotation) =
        [(16u8, 4.0, 0.0), (3, 5.8, 0.0), (4, 5.2, 0.0), (4, 5.0, 0.5)][team.index()];
    let corner = |index| {
        let angle = (f32::from(index) + rotation) / f32::from(corner_count) * TAU;
        center + vec2(angle.sin(), -angle.cos()) * radius
    };
    painter.circle_filled(center, 7.0, PANEL_COLOR);
    let color = theme::get_team_text_color(painter.ctx(), team);
    painter.add(egui::Shape::convex_polygon(
        (0..corner_count).map(corner).collect(),
        color,
        Stroke::NONE,
    ));
}

/// Draws a triangle that points down at `tip`.
pub fn draw_arrow(painter: &Painter, tip: egui::Pos2, size: f32, fill: Color32) {
    let corners =
        [vec2(-0.7, -1.0), vec2(0.7, -1.0), vec2(0.0, 0.0)].map(|corner| tip + corner * size);
    painter.add(egui::Shape::convex_polygon(corners.into(), fill, (2.0, PANEL_COLOR)));
}

/// Draws a row of buttons, one for each choice, with `current` selected.
pub fn draw_tabs<T: PartialEq + Copy>(ui: &mut Ui, current: &mut T, choices: &[(T, String)]) {
    ui.horizontal(|ui| {
        for &(choice, ref label) in choices {
            if ui.add(egui::Button::new(label).selected(*current == choice)).clicked() {
                *current = choice;
            }
        }
    });
}

/// Draws `image` centered in `frame`, at the largest size that keeps its aspect ratio.
pub fn draw_fitted_image(ui: &Ui, image: &egui::TextureHandle, frame: Rect) {
    let size = image.size_vec2() * (frame.size() / image.size_vec2()).min_elem();
    egui::Image::new(image).paint_at(ui, Rect::from_center_size(frame.center(), size));
}

pub fn upload_texture(egui: &egui::Context, image: &image::RgbImage) -> egui::TextureHandle {
    let size = [image.width(), image.height()].map(|pixels| pixels as usize);
    egui.load_texture("thumbnail", egui::ColorImage::from_rgb(size, image), Default::default())
}

/// Draws `label` on the left and `value` on the right.
pub fn draw_value_row(
    ui: &mut Ui,
    label: impl Into<egui::WidgetText>,
    value: impl Into<egui::WidgetText>,
) {
    let sides = egui::Sides::new().height(ui.spacing().interact_size.y).shrink_left().truncate();
    sides.show(ui, |ui| ui.label(label), |ui| ui.label(value));
}

/// Draws one pip for each point of `maximum`. Those from `forecast` to `current` are highlighted.
pub fn draw_health_pips(
    painter: &Painter,
    rect: Rect,
    [forecast, current, maximum]: [Health; 3],
    color: Color32,
) {
    let width = rect.width() / maximum.0 as f32;
    let gap = if width > 2.2 { (width * 0.25).min(1.5) } else { 0.0 };
    for pip in 0..maximum.0 {
        let fill = match Health(pip) {
            pip if pip < forecast => color,
            pip if pip < current => ACCENT_COLOR,
            _ => OUTLINE_COLOR,
        };
        let corner = rect.min + vec2(width * pip as f32, 0.0);
        let pip = Rect::from_min_size(corner, vec2(width - gap, rect.height()));
        painter.add(egui::epaint::RectShape::filled(pip, 0, fill).with_round_to_pixels(false));
    }
}

/// Draws the background of an icon or a portrait.
pub fn draw_rounded_rect(painter: &Painter, rect: Rect, fill: Color32, outline: impl Into<Stroke>) {
    painter.rect(rect, CORNER_RADIUS, fill, outline, egui::StrokeKind::Inside);
}

/// Returns the Phosphor glyph with `name`, such as `arrow-line-right`, or a star if there is none.
pub fn find_icon_glyph(name: &str) -> &'static str {
    let name = name.replace('-', "_");
    let found =
        egui_phosphor::regular::ICONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
    found.map_or(egui_phosphor::regular::STAR, |&(_, glyph)| glyph)
}

/// Draws a button that shows the `current` choice, and selects the next one when clicked.
pub fn draw_cycle_button<T: PartialEq + Copy>(
    ui: &mut Ui,
    name: &str,
    current: &mut T,
    choices: &[(T, String)],
) {
    let index = choices.iter().position(|(choice, _)| choice == current);
    let value = index.map_or_else(|| tr!("ui-other-choice"), |index| choices[index].1.clone());
    let label = tr!("ui-cycle-button", name = name, value = value);
    let button = egui::Button::new(RichText::new(label).size(13.0));
    if ui.add_sized([ui.available_width(), 24.0], button.truncate()).clicked() {
        *current = choices[index.map_or(0, |index| index + 1) % choices.len()].0;
    }
}

/// Returns every variant of `T` with its label.
pub fn list_enum_options<T: VariantArray + Localize + Copy>() -> Vec<(T, String)> {
    T::VARIANTS.iter().map(|variant| (*variant, variant.localize())).collect()
}

/// Like [`list_enum_options`], with `None` first.
pub fn list_enum_options_with_none<T: VariantArray + Localize + Copy>(
    none_label: &str,
) -> Vec<(Option<T>, String)> {
    let variants = list_enum_options().into_iter().map(|(variant, label)| (Some(variant), label));
    std::iter::once((None, none_label.to_owned())).chain(variants).collect()
}

pub fn draw_seed_field(ui: &mut Ui, seed: &mut u64) {
    let field = egui::DragValue::new(seed).prefix(tr!("ui-seed-prefix"));
    ui.add(field.speed(0.0).update_while_editing(false)).on_hover_text(tr!("ui-seed-tooltip"));
}

/// Draws a button that opens `menu`.
pub fn draw_menu_button(ui: &mut Ui, label: &str, menu: Menu, commands: &mut Commands) {
    if ui.button(label).clicked() {
        commands.set_state(menu);
    }
}
