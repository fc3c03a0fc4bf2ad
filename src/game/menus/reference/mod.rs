//! The reference dialog: the unit types, terrains and rules in the content of the open map.

mod rules;
mod terrain;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Sense, Ui, vec2},
};
use enum_map::{Enum, EnumMap};

use crate::{
    game::{
        map_generation::Board,
        screens::Menu,
        text::capitalize,
        ui::{
            UiSystems,
            theme::{ACCENT_COLOR, OUTLINE_COLOR},
            widgets::{
                draw_dialog, draw_full_width, draw_menu_button, draw_tabs, scroll_to_if_focused,
                set_accessible_name,
            },
        },
        units::{Portraits, draw_unit_type_details},
    },
    localization::Localize,
    simulation::content::{Content, Rules},
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_reference_dialog.run_if(in_state(Menu::Reference)).in_set(UiSystems::Board),
    );
}

const DIALOG_WIDTH: f32 = 760.0;
const LIST_SIZE: egui::Vec2 = vec2(250.0, 430.0);
const PORTRAIT_SIZE: egui::Vec2 = vec2(55.0, 55.0);
/// Selects the team color of the portraits.
const PORTRAIT_SIDE_INDEX: usize = 0;

#[derive(Clone, Copy, Default, PartialEq, Eq, Enum)]
enum ReferenceTab {
    #[default]
    Units,
    Terrain,
    Rules,
}

fn draw_reference_dialog(
    mut contexts: EguiContexts,
    board: Res<Board>,
    portraits: Res<Portraits>,
    mut tab: Local<ReferenceTab>,
    mut selected_indices: Local<EnumMap<ReferenceTab, usize>>,
    mut commands: Commands,
) -> Result {
    let content = board.scenario.map.content();
    let tabs = [
        (ReferenceTab::Units, tr!("reference-units-tab")),
        (ReferenceTab::Terrain, tr!("reference-terrain-tab")),
        (ReferenceTab::Rules, tr!("reference-rules-tab")),
    ];
    draw_dialog(contexts.ctx_mut()?, "reference", DIALOG_WIDTH, |ui| {
        ui.heading(tr!("reference-heading"));
        draw_tabs(ui, &mut *tab, &tabs);
        ui.separator();
        let selected_index = &mut selected_indices[*tab];
        ui.horizontal_top(|ui| match *tab {
            ReferenceTab::Units => draw_units_tab(ui, content, &portraits, selected_index),
            ReferenceTab::Terrain => draw_terrain_tab(ui, content, selected_index),
            ReferenceTab::Rules => draw_rules_tab(ui, &content.rules, selected_index),
        });
        draw_menu_button(ui, &tr!("reference-close"), Menu::Closed, &mut commands);
    });
    Ok(())
}

fn draw_units_tab(
    ui: &mut Ui,
    content: &Content,
    portraits: &Portraits,
    selected_index: &mut usize,
) {
    let unit_types: Vec<_> = content.unit_types.iter().collect();
    draw_list_column(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.horizontal_wrapped(|ui| {
            for &(id, unit_type) in &unit_types {
                let name = unit_type.localize();
                let (rect, card) = ui.allocate_exact_size(PORTRAIT_SIZE, Sense::click());
                let card = set_accessible_name(card, &name).on_hover_text(capitalize(&name));
                if card.clicked() || card.has_focus() {
                    *selected_index = id.index();
                }
                let is_selected = id.index() == *selected_index;
                let outline = if is_selected { (2.0, ACCENT_COLOR) } else { (1.0, OUTLINE_COLOR) };
                portraits.draw_portrait(ui.painter(), rect, (id, PORTRAIT_SIDE_INDEX), outline);
            }
        });
    });
    if let Some(&(_, unit_type)) = get_or_first(&unit_types, *selected_index) {
        ui.vertical(|ui| draw_unit_type_details(ui, unit_type));
    }
}

fn draw_terrain_tab(ui: &mut Ui, content: &Content, selected_index: &mut usize) {
    let terrains: Vec<_> = content.terrains.iter().map(|(_, terrain)| terrain).collect();
    let labels = terrains.iter().map(|terrain| capitalize(&terrain.localize()));
    draw_selectable_list(ui, labels, selected_index);
    if let Some(terrain) = get_or_first(&terrains, *selected_index) {
        ui.vertical(|ui| terrain::draw_terrain_details(ui, content, terrain));
    }
}

fn draw_rules_tab(ui: &mut Ui, rules: &Rules, selected_index: &mut usize) {
    let topics = rules::list_rule_topics(rules);
    draw_selectable_list(ui, topics.iter().map(|topic| topic.title.clone()), selected_index);
    if let Some(topic) = get_or_first(&topics, *selected_index) {
        ui.vertical(|ui| {
            ui.heading(&topic.title);
            for paragraph in &topic.paragraphs {
                ui.label(paragraph);
            }
        });
    }
}

/// Draws a button for each of `labels`. A click or the focus selects it.
fn draw_selectable_list(
    ui: &mut Ui,
    labels: impl Iterator<Item = String>,
    selected_index: &mut usize,
) {
    draw_list_column(ui, |ui| {
        draw_full_width(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for (index, label) in labels.enumerate() {
                let button = egui::Button::new(label).selected(index == *selected_index);
                let response = scroll_to_if_focused(ui.add(button));
                if response.clicked() || response.has_focus() {
                    *selected_index = index;
                }
            }
        });
    });
}

fn draw_list_column(ui: &mut Ui, add_contents: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.set_width(LIST_SIZE.x);
        ui.set_height(LIST_SIZE.y);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, add_contents);
    });
    ui.add_space(10.0);
}

/// `index` can be out of range if it was selected on a map with more content.
fn get_or_first<T>(entries: &[T], index: usize) -> Option<&T> {
    entries.get(index).or(entries.first())
}
