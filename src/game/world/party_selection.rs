//! The right panel, which selects the party and the difficulty of a new expedition, and starts it.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Sense, Ui, vec2},
};

use super::{WorldUiSystems, params_panel::draw_seed_row};
use crate::{
    game::{
        map_generation::{Board, BoardLoadTask, LoadBoard},
        runtime::{BackgroundTask, BuiltInContent, Notice, schedule_redraws},
        screens::{GameSystems, Screen, is_menu_open},
        storage::{ActiveExpedition, SaveList, SaveStorage},
        text::capitalize,
        ui::{
            theme::OUTLINE_COLOR,
            widgets::{
                create_docked_area, create_panel, create_primary_button, draw_full_width,
                draw_tabs, list_enum_options, scroll_to_if_focused, to_bold_text,
            },
        },
        units::Portraits,
    },
    localization::{
        Localize,
        expedition::{PartyOption, list_party_options},
    },
    simulation::{
        content::Content,
        expedition::{Difficulty, Expedition, ExpeditionConfig, ExpeditionError, PartyTemplate},
        worldgen::random_seed,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            load_expedition_config.run_if(not(resource_exists::<BuiltInExpeditionConfig>)),
            open_created_expedition,
            schedule_redraws.run_if(is_creating_expedition),
        )
            .chain()
            .run_if(in_state(Screen::World).and_then(not(is_menu_open)))
            .run_if(resource_exists::<PartySelection>)
            .in_set(GameSystems::Presentation),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        draw_party_selection
            .run_if(resource_exists::<PartySelection>)
            .run_if(resource_exists::<BuiltInExpeditionConfig>)
            .in_set(WorldUiSystems),
    );
}

const PANEL_WIDTH: f32 = 262.0;
const PARTY_LIST_HEIGHT: f32 = 150.0;
const PARTY_SIDE_INDEX: usize = 0;

/// Exists while the world screen is used to start an expedition instead of a skirmish.
#[derive(Resource)]
pub struct PartySelection {
    seed: u64,
    /// An index into the result of `list_party_options`.
    selected_index: usize,
    difficulty: Difficulty,
    creation_task: BackgroundTask<Result<Expedition, ExpeditionError>>,
}

impl PartySelection {
    /// `seed` determines the soldiers' names, the sites and the history.
    pub fn new(seed: u64) -> Self {
        Self { seed, selected_index: 0, difficulty: default(), creation_task: default() }
    }

    fn spawn_creation_task(&mut self, board: &Board, party: PartyTemplate) {
        let world_map = board.scenario.clone();
        let Self { difficulty, seed, .. } = *self;
        self.creation_task =
            BackgroundTask::spawn(move || Expedition::new(&world_map, &party, difficulty, seed));
    }
}

impl Default for PartySelection {
    fn default() -> Self {
        Self::new(random_seed())
    }
}

/// Parsed when the panel first opens.
#[derive(Resource, Deref)]
struct BuiltInExpeditionConfig(ExpeditionConfig);

fn load_expedition_config(content: Res<BuiltInContent>, mut commands: Commands) -> Result {
    commands.insert_resource(BuiltInExpeditionConfig(ExpeditionConfig::load_built_in(&content)?));
    Ok(())
}

fn is_creating_expedition(selection: Option<Res<PartySelection>>) -> bool {
    selection.is_some_and(|selection| selection.creation_task.is_pending())
}

fn open_created_expedition(
    storage: Res<SaveStorage>,
    mut selection: ResMut<PartySelection>,
    mut commands: Commands,
) {
    match selection.creation_task.take_result() {
        Some(Ok(expedition)) => {
            let active = ActiveExpedition { expedition, file: storage.create_expedition_file() };
            commands.write_message(LoadBoard::from_expedition(active));
            selection.seed = random_seed();
        }
        Some(Err(error)) => {
            commands.write_message(Notice(capitalize(&error.localize())));
        }
        None => {}
    }
}

fn draw_party_selection(
    mut contexts: EguiContexts,
    board: Res<Board>,
    config: Res<BuiltInExpeditionConfig>,
    portraits: Res<Portraits>,
    save_list: Res<SaveList>,
    load_task: Option<Res<BoardLoadTask>>,
    mut selection: ResMut<PartySelection>,
) -> Result {
    let headers = save_list.entries.iter().flatten().filter_map(|entry| entry.header.as_ref().ok());
    let options = list_party_options(&config, headers, selection.seed);
    let Some(party) = options.get(selection.selected_index).or(options.last()) else {
        return Ok(());
    };
    let can_start = !selection.creation_task.is_pending() && load_task.is_none();

    create_docked_area("party_selection", Align2::RIGHT_TOP).show(contexts.ctx_mut()?, |ui| {
        create_panel().show(ui, |ui| {
            ui.set_width(PANEL_WIDTH);
            ui.heading(tr!("world-expedition-heading"));
            ui.small(tr!("world-expedition-hint"));
            draw_party_list(ui, &options, &mut selection.selected_index);
            ui.small(&party.description);
            draw_party_members(ui, &party.template, board.scenario.map.content(), &portraits);
            draw_seed_row(ui, &mut selection.seed, &tr!("world-randomize-expedition-seed"));
            draw_tabs(ui, &mut selection.difficulty, &list_enum_options());
            ui.small(config.get_difficulty_config(selection.difficulty).localize());

            let button =
                create_primary_button(tr!("world-start-expedition")).min_size(vec2(0.0, 38.0));
            if draw_full_width(ui, |ui| ui.add_enabled(can_start, button)).clicked() {
                selection.spawn_creation_task(&board, party.template.clone());
            }
        });
    });
    Ok(())
}

fn draw_party_list(ui: &mut Ui, options: &[PartyOption], selected_index: &mut usize) {
    let scroll_area = egui::ScrollArea::vertical()
        .min_scrolled_height(PARTY_LIST_HEIGHT)
        .max_height(PARTY_LIST_HEIGHT);
    scroll_area.show(ui, |ui| {
        ui.vertical_centered_justified(|ui| {
            ui.spacing_mut().button_padding.y = 4.0;
            for (index, option) in options.iter().enumerate() {
                let is_selected = index == *selected_index;
                let button =
                    egui::Button::new(&option.template.name).selected(is_selected).truncate();
                if scroll_to_if_focused(ui.add(button)).clicked() {
                    *selected_index = index;
                }
            }
        });
    });
}

fn draw_party_members(
    ui: &mut Ui,
    party: &PartyTemplate,
    content: &Content,
    portraits: &Portraits,
) {
    ui.columns(2, |columns| {
        for (index, (name, class_key)) in party.soldiers.iter().enumerate() {
            // A party from a save can have a class that the world's content lacks.
            let unit_type = content.unit_types.find_id(class_key);
            let class_name =
                unit_type.map_or_else(|| class_key.clone(), |id| content.unit_types[id].localize());
            columns[index % 2].horizontal(|ui| {
                ui.spacing_mut().item_spacing = vec2(5.0, 0.0);
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                let (rect, _) = ui.allocate_exact_size(vec2(34.0, 34.0), Sense::hover());
                if let Some(unit_type) = unit_type {
                    let portrait = (unit_type, PARTY_SIDE_INDEX);
                    portraits.draw_portrait(ui.painter(), rect, portrait, (1.0, OUTLINE_COLOR));
                }
                ui.vertical(|ui| {
                    ui.label(to_bold_text(name));
                    ui.small(class_name);
                });
            });
        }
    });
}
