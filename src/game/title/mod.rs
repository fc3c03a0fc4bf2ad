//! The main menu, over a demo battle between two AI sides.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, Ui},
};

use crate::{
    game::{
        editor::DEFAULT_BLANK_MAP,
        map_generation::{BoardLoadTask, LoadBoard},
        match_session::DisplayedView,
        runtime::QuitRequest,
        screens::{GameSystems, Menu, Screen, is_menu_open},
        settings::Settings,
        storage::{SaveList, SaveListEntry},
        ui::{
            UiSystems,
            theme::{self, ACCENT_COLOR},
            widgets::{
                create_panel, create_primary_button, draw_full_width, draw_menu_button,
                to_caption_text,
            },
        },
        world::{PartySelection, RequestedWorldParams},
    },
    import::MapOrigin,
    localization::Localize,
    simulation::{tutorial::LessonId, worldgen::WorldParams},
    tr,
};

pub(super) fn plugin(app: &mut App) {
    let is_visible = || in_state(Screen::Title).and_then(not(is_menu_open));
    app.add_systems(
        Update,
        load_next_demo_battle
            .run_if(is_visible().and_then(not(resource_exists::<BoardLoadTask>)))
            .in_set(GameSystems::BattleUpdate),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        draw_title_screen.run_if(is_visible()).in_set(UiSystems::Board),
    );
}

const MENU_WIDTH: f32 = 290.0;

/// Waits while `requests` is not empty, as the last request wins and the player's must not be lost.
fn load_next_demo_battle(view: Res<DisplayedView>, mut requests: ResMut<Messages<LoadBoard>>) {
    if view.outcome().is_some() && requests.is_empty() {
        requests.write(LoadBoard::for_title_screen().into_unconfirmed());
    }
}

fn draw_title_screen(
    mut contexts: EguiContexts,
    save_list: Res<SaveList>,
    settings: Res<Settings>,
    world_params: Res<RequestedWorldParams>,
    mut commands: Commands,
) -> Result {
    let area = egui::Area::new("title".into())
        .anchor(Align2::LEFT_CENTER, [56.0, 0.0])
        .fade_in(false)
        .sense(egui::Sense::CLICK);
    area.show(contexts.ctx_mut()?, |ui| {
        create_panel().inner_margin(26).show(ui, |ui| {
            ui.set_width(MENU_WIDTH);
            ui.spacing_mut().item_spacing.y = 9.0;
            ui.spacing_mut().interact_size.y = 38.0;
            draw_full_width(ui, |ui| {
                draw_heading(ui);
                // The buttons wait for the list, as Continue would move them when it appears.
                let Some(saves) = &save_list.entries else { return };
                if let Some(newest_save) = saves.first() {
                    draw_continue_button(ui, newest_save, &mut commands);
                }
                draw_quick_start_buttons(ui, &settings, !saves.is_empty(), &mut commands);
                draw_screen_buttons(ui, world_params.0, &mut commands);
                draw_menu_buttons(ui, &mut commands);
            });
        });
    });
    Ok(())
}

fn draw_heading(ui: &mut Ui) {
    let name = RichText::new(tr!("title-game-name"));
    ui.label(name.font(theme::get_bold_font(44.0)).color(ACCENT_COLOR));
    ui.weak(tr!("title-tagline"));
    ui.add_space(8.0);
}

fn draw_continue_button(ui: &mut Ui, save: &SaveListEntry, commands: &mut Commands) {
    if ui.add(create_primary_button(tr!("title-continue"))).clicked() {
        commands.write_message(LoadBoard::from_save(save.path.clone(), Screen::Battle));
    }
    let description = match &save.header {
        Ok(header) => tr!(
            "title-continue-description",
            name = header.name.as_str(),
            summary = header.summary.localize(),
        ),
        Err(error) => error.cause.clone(),
    };
    ui.add(egui::Label::new(to_caption_text(description.replace(char::is_control, " "))).wrap());
}

/// The screen has one primary button: Continue if `has_save`, else Tutorial while a lesson is
/// left, else Quick battle.
fn draw_quick_start_buttons(
    ui: &mut Ui,
    settings: &Settings,
    has_save: bool,
    commands: &mut Commands,
) {
    let next_lesson = LessonId::from_number(settings.lessons_won.saturating_add(1));
    let create_button = |label: String, is_suggested: bool| {
        if is_suggested && !has_save {
            create_primary_button(label)
        } else {
            egui::Button::new(label)
        }
    };

    let tutorial = create_button(tr!("title-tutorial"), next_lesson.is_some());
    if ui.add(tutorial).on_hover_text(tr!("title-tutorial-tooltip")).clicked() {
        commands.write_message(LoadBoard::from_lesson(next_lesson.unwrap_or(LessonId::FIRST)));
    }
    let quick_battle = create_button(tr!("title-quick-battle"), next_lesson.is_none());
    if ui.add(quick_battle).on_hover_text(tr!("title-quick-battle-tooltip")).clicked() {
        commands.write_message(LoadBoard::from_map(MapOrigin::from_seed(None), Screen::Battle));
    }
}

fn draw_screen_buttons(ui: &mut Ui, world_params: WorldParams, commands: &mut Commands) {
    let world = MapOrigin::World(world_params);
    ui.columns_const(|[left, right]| {
        if draw_column_button(left, tr!("title-expedition"), tr!("title-expedition-tooltip")) {
            commands.insert_resource(PartySelection::default());
            commands.write_message(LoadBoard::from_map(world.clone(), Screen::World));
        }
        if draw_column_button(right, tr!("title-skirmish"), tr!("title-skirmish-tooltip")) {
            open_without_party(MapOrigin::from_seed(None), Screen::Setup, commands);
        }
    });
    ui.columns_const(|[left, right]| {
        if draw_column_button(left, tr!("title-worlds"), tr!("title-worlds-tooltip")) {
            open_without_party(world, Screen::World, commands);
        }
        if draw_column_button(right, tr!("title-editor"), tr!("title-editor-tooltip")) {
            open_without_party(DEFAULT_BLANK_MAP, Screen::Editor, commands);
        }
    });
}

/// Returns whether the button was clicked.
fn draw_column_button(ui: &mut Ui, label: String, tooltip: String) -> bool {
    draw_full_width(ui, |ui| ui.button(label)).on_hover_text(tooltip).clicked()
}

/// Loads `origin` on `screen`, and discards the party selection of an unstarted expedition.
fn open_without_party(origin: MapOrigin, screen: Screen, commands: &mut Commands) {
    commands.remove_resource::<PartySelection>();
    commands.write_message(LoadBoard::from_map(origin, screen));
}

fn draw_menu_buttons(ui: &mut Ui, commands: &mut Commands) {
    let rows = [
        [(tr!("title-load"), Menu::Saves), (tr!("title-replays"), Menu::Replays)],
        [(tr!("title-reference"), Menu::Reference), (tr!("title-settings"), Menu::Settings)],
    ];
    for row in rows {
        ui.columns(2, |columns| {
            for (ui, (label, menu)) in columns.iter_mut().zip(row) {
                draw_full_width(ui, |ui| draw_menu_button(ui, &label, menu, commands));
            }
        });
    }
    if ui.button(tr!("title-quit")).clicked() {
        commands.write_message(QuitRequest);
    }
}
