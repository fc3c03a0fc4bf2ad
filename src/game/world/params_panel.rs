//! The left panel, with the world generator's parameters. Each change regenerates the world.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, Ui, vec2},
};
use egui_phosphor::regular::DICE_FIVE;

use super::{WorldUiSystems, party_selection::PartySelection, structure_badges::draw_badge_legend};
use crate::{
    game::{
        map_generation::{Board, BoardOrigin, BoardSource, LoadBoard},
        runtime::AppDirectories,
        screens::{BoardState, GameSystems, Menu, Screen},
        storage::{SaveJob, SaveWriter},
        ui::widgets::{
            create_docked_area, create_panel, draw_cycle_button, draw_menu_button, draw_seed_field,
            draw_value_row, list_enum_options, set_accessible_name, to_icon_text,
        },
    },
    import::MapOrigin,
    simulation::{
        content::Percent,
        map::MapSize,
        worldgen::{WorldParams, random_seed},
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(RequestedWorldParams(WorldParams::new(random_seed())))
        .add_message::<SaveWorldRequest>()
        .add_systems(OnEnter(BoardState::Open), copy_params_from_board)
        .add_systems(
            Update,
            queue_world_save
                .run_if(on_message::<SaveWorldRequest>)
                .in_set(GameSystems::Presentation),
        )
        .add_systems(EguiPrimaryContextPass, draw_params_panel.in_set(WorldUiSystems));
}

const PANEL_WIDTH: f32 = 210.0;
const WORLD_SIZES: [MapSize; 5] = [
    MapSize::new_unchecked(96, 72),
    WorldParams::DEFAULT.size,
    MapSize::new_unchecked(320, 220),
    MapSize::new_unchecked(512, 512),
    MapSize::new_unchecked(1024, 1024),
];

/// The parameters in the panel. They are kept on other screens, so the same world can be reopened.
#[derive(Resource)]
pub struct RequestedWorldParams(pub WorldParams);

/// Requests that the world is saved in the maps directory, under an unused name.
#[derive(Message)]
struct SaveWorldRequest;

/// Skips a board that replaces another on the world screen, as the player may have changed the
/// parameters again while it was being generated.
fn copy_params_from_board(
    origin: Res<BoardOrigin>,
    screen: Res<State<Screen>>,
    mut params: ResMut<RequestedWorldParams>,
    mut last_screen: Local<Option<Screen>>,
) {
    let previous_screen = last_screen.replace(**screen);
    if previous_screen != Some(Screen::World)
        && let BoardSource::Map(MapOrigin::World(board_params)) = &origin.source
    {
        params.0 = *board_params;
    }
}

fn queue_world_save(
    board: Res<Board>,
    directories: Res<AppDirectories>,
    mut writer: ResMut<SaveWriter>,
) {
    let directory = directories.maps_directory();
    writer.push_job(SaveJob::World { world: board.scenario.clone(), directory });
}

fn draw_params_panel(
    mut contexts: EguiContexts,
    board: Res<Board>,
    origin: Res<BoardOrigin>,
    party_selection: Option<Res<PartySelection>>,
    mut params: ResMut<RequestedWorldParams>,
    mut needs_regeneration: Local<bool>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    let previous_params = params.0;
    let is_generated = matches!(origin.source, BoardSource::Map(MapOrigin::World(_)));
    // An expedition has its own calendar, so the season would have no effect on it.
    let shows_season = party_selection.is_none();

    create_docked_area("world_params", Align2::LEFT_TOP).show(context, |ui| {
        create_panel().show(ui, |ui| {
            ui.set_width(PANEL_WIDTH);
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.add(egui::Label::new(RichText::new(&board.scenario.name).heading()).truncate());
            if is_generated {
                ui.scope(|ui| draw_params(ui, &mut params.0, shows_season));
            } else if ui.button(tr!("world-generate")).clicked() {
                *needs_regeneration = true;
            }
            ui.horizontal(|ui| {
                if ui.button(tr!("world-back")).clicked() {
                    commands.write_message(LoadBoard::for_title_screen());
                }
                draw_menu_button(ui, &tr!("world-open"), Menu::Maps, &mut commands);
                if is_generated && ui.button(tr!("world-save")).clicked() {
                    commands.write_message(SaveWorldRequest);
                }
            });
            ui.scope(draw_badge_legend);
        });
    });

    *needs_regeneration |= params.0 != previous_params;
    // Waits for the release of a dragged slider.
    if *needs_regeneration && !context.input(|input| input.pointer.any_down()) {
        *needs_regeneration = false;
        commands.write_message(LoadBoard::from_map(MapOrigin::World(params.0), Screen::World));
    }
    Ok(())
}

fn draw_params(ui: &mut Ui, params: &mut WorldParams, shows_season: bool) {
    draw_seed_row(ui, &mut params.seed, &tr!("world-randomize-seed"));

    ui.spacing_mut().button_padding = vec2(2.0, 2.0);
    let sizes = WORLD_SIZES.map(|size| (size, size.to_string()));
    draw_cycle_button(ui, &tr!("world-size"), &mut params.size, &sizes);
    draw_cycle_button(ui, &tr!("world-layout"), &mut params.layout, &list_enum_options());
    draw_cycle_button(ui, &tr!("world-climate"), &mut params.climate, &list_enum_options());
    if shows_season {
        draw_cycle_button(ui, &tr!("world-season"), &mut params.season, &list_enum_options());
    }

    ui.spacing_mut().interact_size.y = 16.0;
    for (label, percent, range) in [
        (tr!("world-land"), &mut params.land, WorldParams::LAND_PERCENT_RANGE),
        (tr!("world-mountains"), &mut params.tectonics, WorldParams::AMOUNT_RANGE),
        (tr!("world-forests"), &mut params.forests, WorldParams::AMOUNT_RANGE),
        (tr!("world-rivers"), &mut params.rivers, WorldParams::AMOUNT_RANGE),
    ] {
        draw_percent_slider(ui, &label, percent, range);
    }
    ui.add_space(4.0);
}

/// Draws a button that randomizes `seed`, and a field that edits it.
pub(super) fn draw_seed_row(ui: &mut Ui, seed: &mut u64, button_description: &str) {
    ui.horizontal(|ui| {
        let button =
            set_accessible_name(ui.button(to_icon_text(DICE_FIVE, 17.0)), button_description);
        if button.on_hover_text(button_description).clicked() {
            *seed = random_seed();
        }
        draw_seed_field(ui, seed);
    });
}

fn draw_percent_slider(
    ui: &mut Ui,
    label: &str,
    percent: &mut Percent,
    range: RangeInclusive<i32>,
) {
    draw_value_row(ui, label, tr!("world-percent", percent = percent.0));
    ui.spacing_mut().slider_width = PANEL_WIDTH;
    let slider = egui::Slider::new(&mut percent.0, range)
        .clamping(egui::SliderClamping::Edits)
        .step_by(5.0)
        .show_value(false);
    ui.add(slider).widget_info(|| {
        egui::WidgetInfo::slider(true, f64::from(percent.0), tr!("world-slider", label = label))
    });
}
