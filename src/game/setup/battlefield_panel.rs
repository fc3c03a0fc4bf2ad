//! The panel for the map, the objective, the start time and the fog.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui, vec2};
use egui_phosphor::regular::DICE_FIVE;

use crate::{
    game::{
        map_generation::{BoardSource, LoadBoard},
        screens::{Menu, Screen},
        ui::widgets::{
            draw_cycle_button, draw_menu_button, draw_seed_field, list_enum_options_with_none,
            set_accessible_name, to_bold_text, to_icon_text,
        },
    },
    import::MapOrigin,
    localization::Localize,
    simulation::{
        content::{Content, ObjectiveKind, Rules, TimeOfDay},
        map::Scenario,
        skirmish::{SkirmishSetup, StartMode},
        visibility::LightLevel,
        worldgen::{BattlefieldParams, random_seed},
    },
    tr,
};

const PANEL_WIDTH: f32 = 250.0;
/// Fits two lines, so that choosing another objective does not move the widgets below.
const OBJECTIVE_DESCRIPTION_HEIGHT: f32 = 34.0;

pub(super) fn draw_battlefield_panel(
    ui: &mut Ui,
    scenario: &Scenario,
    source: &BoardSource,
    setup: &mut SkirmishSetup,
    commands: &mut Commands,
) {
    let content = scenario.map.content();
    ui.set_width(PANEL_WIDTH);
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.heading(tr!("setup-heading"));
    draw_map_picker(ui, scenario, source, commands);
    ui.separator();
    draw_objective_picker(ui, content, setup);
    ui.separator();
    draw_time_slider(ui, &content.rules, setup);
    ui.label(to_bold_text(tr!("setup-fog")));
    ui.horizontal(|ui| {
        ui.selectable_value(&mut setup.fog, None, tr!("setup-fog-automatic"));
        ui.selectable_value(&mut setup.fog, Some(true), tr!("setup-fog-always"));
        ui.selectable_value(&mut setup.fog, Some(false), tr!("setup-fog-never"));
    });
    ui.checkbox(&mut setup.has_deployment, tr!("setup-deployment"));
}

pub(super) fn draw_start_mode_checkbox(ui: &mut Ui, start_mode: &mut StartMode) {
    let mut uses_map_starts = *start_mode == StartMode::MapDefined;
    ui.checkbox(&mut uses_map_starts, tr!("setup-map-starts"))
        .on_hover_text(tr!("setup-map-starts-tooltip"));
    *start_mode = if uses_map_starts { StartMode::MapDefined } else { StartMode::Automatic };
}

fn draw_map_picker(
    ui: &mut Ui,
    scenario: &Scenario,
    source: &BoardSource,
    commands: &mut Commands,
) {
    let title = tr!(
        "setup-map-title",
        name = scenario.name.as_str(),
        size = scenario.map.size().to_string()
    );
    ui.add(egui::Label::new(to_bold_text(title)).truncate());

    let current_params = match *source {
        BoardSource::Map(MapOrigin::Generated(params)) => Some(params),
        _ => None,
    };
    let mut edited_params = current_params;
    ui.horizontal(|ui| {
        let button = ui.button(to_icon_text(DICE_FIVE, 17.0));
        let button = set_accessible_name(button, &tr!("setup-generate"));
        if button.on_hover_text(tr!("setup-generate-tooltip")).clicked() {
            let seed = random_seed();
            edited_params.get_or_insert_with(|| BattlefieldParams::new(seed)).seed = seed;
        }
        if let Some(params) = &mut edited_params {
            draw_seed_field(ui, &mut params.seed);
        }
        draw_menu_button(ui, &tr!("setup-maps"), Menu::Maps, commands);
    });

    let Some(mut params) = edited_params else { return };
    ui.scope(|ui| draw_generator_options(ui, &mut params));
    if Some(params) != current_params {
        commands.write_message(LoadBoard::from_map(MapOrigin::Generated(params), Screen::Setup));
    }
}

fn draw_generator_options(ui: &mut Ui, params: &mut BattlefieldParams) {
    let previous_biome = params.biome;
    let any_label = tr!("setup-option-any");
    let biomes = list_enum_options_with_none(&any_label);
    let landforms = list_enum_options_with_none(&any_label);
    let seasons = list_enum_options_with_none(&any_label);
    let structures = list_enum_options_with_none(&tr!("setup-no-structure"));

    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.spacing_mut().button_padding = vec2(2.0, 2.0);
    ui.columns_const(|[left, right]| {
        draw_cycle_button(left, &tr!("setup-biome"), &mut params.biome, &biomes);
        draw_cycle_button(right, &tr!("setup-landform"), &mut params.landform, &landforms);
        draw_cycle_button(left, &tr!("setup-season"), &mut params.season, &seasons);
        draw_cycle_button(right, &tr!("setup-structure"), &mut params.structure, &structures);
    });
    // A temperature that came from a world hex applies only to the biome of that hex.
    if params.biome != previous_biome {
        params.temperature = None;
    }
}

fn draw_objective_picker(ui: &mut Ui, content: &Content, setup: &mut SkirmishSetup) {
    ui.label(to_bold_text(tr!("setup-objective")));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding = vec2(2.0, 4.0);
        ui.columns(2, |columns| {
            for (index, kind) in ObjectiveKind::ALL.into_iter().enumerate() {
                let ui = &mut columns[index % 2];
                let label = egui::RichText::new(kind.localize()).size(11.5);
                let button = egui::Button::new(label).selected(setup.objective_kind == kind);
                if ui.add_sized([ui.available_width(), 26.0], button.truncate()).clicked() {
                    setup.set_objective_kind(content, kind);
                }
            }
        });
    });
    ui.allocate_ui(vec2(PANEL_WIDTH, OBJECTIVE_DESCRIPTION_HEIGHT), |ui| {
        ui.set_min_height(OBJECTIVE_DESCRIPTION_HEIGHT);
        ui.small(describe_objective(setup.objective_kind));
    });
}

fn describe_objective(kind: ObjectiveKind) -> String {
    match kind {
        ObjectiveKind::Hold => tr!("setup-objective-hold"),
        ObjectiveKind::Rout => tr!("setup-objective-rout"),
        ObjectiveKind::Escort => tr!("setup-objective-escort"),
        ObjectiveKind::Escape => tr!("setup-objective-escape"),
        ObjectiveKind::Survive => tr!("setup-objective-survive"),
        ObjectiveKind::Slay => tr!("setup-objective-slay"),
    }
}

fn draw_time_slider(ui: &mut Ui, rules: &Rules, setup: &mut SkirmishSetup) {
    // Under `Survive`, the start time is derived from the deadline.
    let is_adjustable = setup.objective_kind != ObjectiveKind::Survive;
    ui.label(to_bold_text(if is_adjustable {
        format_start_time(rules, setup.start_time)
    } else {
        tr!("setup-time-before-dawn")
    }));
    let mut hour = (setup.start_time.minutes_since_midnight() / 60) as u8;
    ui.spacing_mut().slider_width = PANEL_WIDTH;
    let slider = egui::Slider::new(&mut hour, 0..=23).show_value(false);
    if ui.add_enabled(is_adjustable, slider).changed() {
        setup.start_time = TimeOfDay::from_hour_minute(hour, 0);
    }
}

fn format_start_time(rules: &Rules, start_time: TimeOfDay) -> String {
    let time = start_time.localize();
    match LightLevel::from_time_of_day(rules, start_time) {
        LightLevel::Day => tr!("setup-time-day", time = time),
        LightLevel::Twilight => tr!("setup-time-twilight", time = time),
        LightLevel::Night => tr!("setup-time-night", time = time),
    }
}
