//! The settings dialog. Every change takes effect immediately.

mod controls;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Sense, Ui, vec2},
};

use crate::{
    game::{
        input::PendingRebind,
        screens::Menu,
        settings::{
            ClampedPercent, Settings,
            palette::{ColorPalette, Team},
        },
        ui::{
            UiSystems, theme,
            widgets::{draw_dialog, draw_menu_button, draw_tabs, draw_team_emblem},
        },
    },
    launch::GraphicsPreset,
    localization::Localize,
    tr,
};
use controls::draw_controls_tab;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_settings_dialog.run_if(in_state(Menu::Settings)).in_set(UiSystems::Board),
    );
}

const DIALOG_WIDTH: f32 = 620.0;
const TAB_HEIGHT: f32 = 400.0;
const SLIDER_WIDTH: f32 = 280.0;
const SLIDER_STEP_PERCENT: f64 = 10.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum SettingsTab {
    #[default]
    Display,
    Sound,
    Controls,
}

fn draw_settings_dialog(
    mut contexts: EguiContexts,
    mut settings: ResMut<Settings>,
    rebind: Option<Res<PendingRebind>>,
    mut tab: Local<SettingsTab>,
    mut commands: Commands,
) -> Result {
    let tabs = [
        (SettingsTab::Display, tr!("menus-settings-display-tab")),
        (SettingsTab::Sound, tr!("menus-settings-sound-tab")),
        (SettingsTab::Controls, tr!("menus-settings-controls-tab")),
    ];
    // The widgets edit a copy, so that `Settings` is marked as changed only if it differs.
    let mut edited = settings.clone();
    draw_dialog(contexts.ctx_mut()?, "settings", DIALOG_WIDTH, |ui| {
        ui.heading(tr!("menus-settings-heading"));
        draw_tabs(ui, &mut *tab, &tabs);
        ui.separator();
        ui.vertical(|ui| {
            ui.set_height(TAB_HEIGHT);
            match *tab {
                SettingsTab::Display => draw_grid(ui, |ui| draw_display_rows(ui, &mut edited)),
                SettingsTab::Sound => draw_grid(ui, |ui| draw_sound_rows(ui, &mut edited)),
                SettingsTab::Controls => {
                    draw_controls_tab(ui, &mut edited.bindings, rebind.as_deref(), &mut commands);
                }
            }
        });
        draw_menu_button(ui, &tr!("menus-close"), Menu::Closed, &mut commands);
    });
    settings.set_if_neq(edited);
    Ok(())
}

fn draw_grid(ui: &mut Ui, draw_rows: impl FnOnce(&mut Ui)) {
    egui::Grid::new("settings").spacing([24.0, 14.0]).min_col_width(150.0).show(ui, draw_rows);
}

fn draw_display_rows(ui: &mut Ui, settings: &mut Settings) {
    let presets = [
        (None, tr!("menus-settings-graphics-automatic")),
        (Some(GraphicsPreset::Low), tr!("menus-settings-graphics-low")),
        (Some(GraphicsPreset::High), tr!("menus-settings-graphics-high")),
    ];
    let palettes = [
        (ColorPalette::Standard, tr!("menus-settings-palette-standard")),
        (ColorPalette::RedGreen, tr!("menus-settings-palette-red-green")),
        (ColorPalette::BlueYellow, tr!("menus-settings-palette-blue-yellow")),
    ];

    draw_toggle_row(ui, &tr!("menus-settings-full-screen"), &mut settings.full_screen);
    draw_toggle_row(ui, &tr!("menus-settings-vsync"), &mut settings.vsync);
    draw_choice_row(ui, &tr!("menus-settings-graphics"), &mut settings.graphics, &presets);
    draw_slider_row(ui, &tr!("menus-settings-interface-scale"), &mut settings.interface_scale);
    if theme::is_scale_limited(ui.ctx()) {
        ui.label("");
        ui.small(tr!("menus-settings-interface-scale-limited"));
        ui.end_row();
    }
    draw_slider_row(ui, &tr!("menus-settings-animation-speed"), &mut settings.animation_speed);
    draw_toggle_row(ui, &tr!("menus-settings-reduced-motion"), &mut settings.reduced_motion);
    draw_choice_row(ui, &tr!("menus-settings-palette"), &mut settings.palette, &palettes);
    ui.label("");
    ui.horizontal(draw_palette_preview);
}

fn draw_palette_preview(ui: &mut Ui) {
    for team in Team::ALL {
        let (emblem_rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
        draw_team_emblem(ui.painter(), emblem_rect.center(), team);
        ui.colored_label(theme::get_team_text_color(ui.ctx(), team), team.localize());
    }
}

fn draw_sound_rows(ui: &mut Ui, settings: &mut Settings) {
    draw_slider_row(ui, &tr!("menus-settings-music"), &mut settings.music);
    draw_slider_row(ui, &tr!("menus-settings-effects"), &mut settings.effects);
    draw_slider_row(ui, &tr!("menus-settings-ambience"), &mut settings.ambience);
}

fn draw_toggle_row(ui: &mut Ui, label: &str, is_on: &mut bool) {
    let label_id = ui.label(label).id;
    let text = if *is_on { tr!("menus-settings-on") } else { tr!("menus-settings-off") };
    let button = egui::Button::new(text).selected(*is_on).min_size(vec2(64.0, 0.0));
    *is_on ^= ui.add(button).labelled_by(label_id).clicked();
    ui.end_row();
}

fn draw_choice_row<T: PartialEq + Copy>(
    ui: &mut Ui,
    label: &str,
    current: &mut T,
    choices: &[(T, String)],
) {
    ui.label(label);
    draw_tabs(ui, current, choices);
    ui.end_row();
}

fn draw_slider_row<const MIN: u16, const MAX: u16>(
    ui: &mut Ui,
    label: &str,
    ClampedPercent(percent): &mut ClampedPercent<MIN, MAX>,
) {
    ui.label(label);
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = SLIDER_WIDTH;
        let slider = egui::Slider::new(percent, MIN..=MAX).step_by(SLIDER_STEP_PERCENT);
        let response = ui.add(slider.show_value(false));
        response.widget_info(|| {
            let name = tr!("menus-settings-slider-accessible-name", label = label);
            egui::WidgetInfo::slider(true, f64::from(*percent), name)
        });
        ui.label(tr!("menus-settings-percent", percent = *percent));
    });
    ui.end_row();
}
