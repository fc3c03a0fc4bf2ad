//! Fonts, colors, the UI scale and the style of egui's built-in widgets.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{
        self, Color32, FontData, FontFamily, FontId, Stroke, TextStyle,
        epaint::text::VariationCoords,
    },
};

use crate::{
    game::settings::{
        Settings,
        palette::{self, ColorPalette, Team},
    },
    simulation::content::Rgba,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (install_theme.run_if(run_once), apply_ui_settings));
}

pub const ACCENT_COLOR: Color32 = to_color32(palette::ACCENT_COLOR);
pub const PANEL_COLOR: Color32 = to_color32(palette::PANEL_COLOR);
pub const TEXT_COLOR: Color32 = to_color32(palette::TEXT_COLOR);
pub const MUTED_COLOR: Color32 = Color32::from_rgb(0xa9, 0xb2, 0xc6);
pub const DANGER_COLOR: Color32 = Color32::from_rgb(0xff, 0x94, 0x85);
pub const WARNING_COLOR: Color32 = Color32::from_rgb(0xff, 0xa2, 0x4d);
pub const SUCCESS_COLOR: Color32 = Color32::from_rgb(0x8f, 0xe8, 0xa8);
pub const OUTLINE_COLOR: Color32 = Color32::from_rgb(0x46, 0x53, 0x70);
pub const WIDGET_COLOR: Color32 = Color32::from_rgb(0x2a, 0x35, 0x4c);
pub const CORNER_RADIUS: u8 = 9;
/// The window size at which one point is one pixel.
const REFERENCE_WINDOW_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// Panels overlap in less space than this, so it limits the UI scale.
const MIN_LAYOUT_SIZE_POINTS: Vec2 = Vec2::new(1200.0, 660.0);

pub const fn to_color32(Rgba([red, green, blue, _]): Rgba) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Returns the color of `team` in the selected palette.
pub fn get_team_color(egui: &egui::Context, team: Team) -> Color32 {
    to_color32(get_palette(egui).get_team_color(team))
}

/// Returns the color of `team`, lightened for text on a panel.
pub fn get_team_text_color(egui: &egui::Context, team: Team) -> Color32 {
    to_color32(get_palette(egui).get_team_color(team).lerp(Rgba::WHITE, 0.3))
}

fn get_palette(egui: &egui::Context) -> ColorPalette {
    egui.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
}

pub fn get_regular_font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn get_bold_font(size: f32) -> FontId {
    FontId::new(size, get_bold_family())
}

fn get_bold_family() -> FontFamily {
    FontFamily::Name("bold".into())
}

/// A run condition. egui applies new fonts one pass later, and panics on an unknown font family.
pub fn are_fonts_ready(mut pass_count: Local<u8>) -> bool {
    *pass_count = pass_count.saturating_add(1);
    *pass_count > 1
}

fn install_theme(mut contexts: EguiContexts) -> Result {
    let egui = contexts.ctx_mut()?;
    egui.set_fonts(create_font_definitions());
    egui.set_theme(egui::Theme::Dark);
    egui.all_styles_mut(configure_style);
    egui.options_mut(|options| options.zoom_with_keyboard = false);
    Ok(())
}

fn apply_ui_settings(
    mut contexts: EguiContexts,
    window: Single<&Window>,
    settings: Res<Settings>,
) -> Result {
    let egui = contexts.ctx_mut()?;
    let window_scale = (window.size() / REFERENCE_WINDOW_SIZE).min_element();
    egui.data_mut(|data| data.insert_temp(egui::Id::NULL, settings.palette));
    // Panels grow more slowly than the window, to leave more of a large one to the board.
    let requested_scale =
        window_scale.min(window_scale.powf(0.7)) * settings.interface_scale.to_factor();
    // Rescaling during a drag would move the scale slider under the pointer.
    if egui.dragged_id().is_none() {
        egui.set_zoom_factor(
            requested_scale.min((window.size() / MIN_LAYOUT_SIZE_POINTS).min_element()).max(0.5),
        );
    }
    Ok(())
}

/// Whether the UI scale is at the maximum that the window size allows.
pub fn is_scale_limited(egui: &egui::Context) -> bool {
    let size = egui.content_rect().size();
    size.x <= MIN_LAYOUT_SIZE_POINTS.x + 1.0 || size.y <= MIN_LAYOUT_SIZE_POINTS.y + 1.0
}

fn create_font_definitions() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, weight, family) in
        [("regular", 440.0, FontFamily::Proportional), ("bold", 660.0, get_bold_family())]
    {
        let tweak =
            egui::FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..default() };
        let inter = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE).tweak(tweak);
        fonts.font_data.insert(name.into(), inter.into());
        fonts.families.insert(family, [vec![name.into()], fallbacks.clone()].concat());
    }
    // Inter has glyphs at the icons' code points, so the icons need a family of their own.
    fonts.families.insert(get_icon_family(), vec!["phosphor".into(), "regular".into()]);
    fonts
}

pub fn get_icon_font(size: f32) -> FontId {
    FontId::new(size, get_icon_family())
}

fn get_icon_family() -> FontFamily {
    FontFamily::Name("phosphor".into())
}

fn configure_style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Heading, get_bold_font(18.0)),
        (TextStyle::Body, get_regular_font(13.5)),
        (TextStyle::Button, get_regular_font(14.0)),
        (TextStyle::Small, get_regular_font(12.0)),
    ]);
    style.animation_time = 0.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.1;
    style.spacing.scroll = egui::style::ScrollStyle::solid();
    style.spacing.icon_width = 18.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();
    style.spacing.item_spacing = egui::vec2(8.0, 4.0);
    style.spacing.button_padding = egui::vec2(12.0, 6.0);
    let visuals = &mut style.visuals;
    visuals.window_fill = PANEL_COLOR;
    visuals.window_stroke = Stroke::new(1.0, OUTLINE_COLOR);
    visuals.selection.bg_fill = ACCENT_COLOR;
    visuals.selection.stroke.color = PANEL_COLOR;
    visuals.panel_fill = PANEL_COLOR;
    visuals.extreme_bg_color = WIDGET_COLOR;
    visuals.slider_trailing_fill = true;
    visuals.faint_bg_color = WIDGET_COLOR.gamma_multiply(0.5);
    visuals.disabled_alpha = 0.4;
    visuals.weak_text_color = Some(MUTED_COLOR);
    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, PANEL_COLOR, OUTLINE_COLOR),
        (&mut widgets.inactive, WIDGET_COLOR, OUTLINE_COLOR),
        (&mut widgets.hovered, OUTLINE_COLOR, TEXT_COLOR),
        (&mut widgets.active, OUTLINE_COLOR, ACCENT_COLOR),
        (&mut widgets.open, OUTLINE_COLOR, ACCENT_COLOR),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        (widget.bg_stroke, widget.fg_stroke.color) = (Stroke::new(1.0, outline), TEXT_COLOR);
        widget.corner_radius = CORNER_RADIUS.into();
        widget.expansion = 0.0;
    }
}
