//! The chronicle of known history and fought battles, and the summary after the ending.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, RichText, Sense, Ui},
};

use super::{ExpeditionUiSystems, site_offers, widgets::draw_soldier_portrait};
use crate::{
    game::{
        map_generation::LoadBoard,
        screens::{Menu, is_menu_open},
        storage::ActiveExpedition,
        ui::{
            theme::{self, ACCENT_COLOR, DANGER_COLOR},
            widgets::{
                create_docked_area, create_panel, create_primary_button, draw_dialog,
                draw_menu_button, draw_tabs, scroll_to_if_focused, to_bold_text,
            },
        },
        units::Portraits,
        world::PartySelection,
    },
    localization::expedition::{ChronicleEntry, ExpeditionText},
    simulation::{
        expedition::{Expedition, ExpeditionEnding, SoldierCondition},
        worldgen::random_seed,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            draw_chronicle_dialog.run_if(in_state(Menu::Chronicle)),
            draw_expedition_summary.run_if(not(is_menu_open)),
        )
            .in_set(ExpeditionUiSystems::WorldMap),
    );
}

const DIALOG_WIDTH: f32 = 560.0;
const DIALOG_LIST_HEIGHT: f32 = 400.0;
/// The height of everything in the summary panel except its list, including the margins.
const SUMMARY_FIXED_HEIGHT: f32 = 274.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum ChronicleTab {
    #[default]
    Factions,
    Wars,
    Battles,
}

fn draw_chronicle_dialog(
    mut contexts: EguiContexts,
    expedition: Res<ActiveExpedition>,
    mut tab: Local<ChronicleTab>,
    mut commands: Commands,
) -> Result {
    draw_dialog(contexts.ctx_mut()?, "chronicle", DIALOG_WIDTH, |ui| {
        ui.heading(tr!("expedition-ui-chronicle-heading"));
        let tabs = [
            (ChronicleTab::Factions, tr!("expedition-ui-chronicle-factions")),
            (ChronicleTab::Wars, tr!("expedition-ui-chronicle-wars")),
            (ChronicleTab::Battles, tr!("expedition-ui-chronicle-battles")),
        ];
        draw_tabs(ui, &mut *tab, &tabs);
        let entries = match *tab {
            ChronicleTab::Factions => expedition.describe_known_factions(),
            ChronicleTab::Wars => expedition.describe_known_wars(),
            ChronicleTab::Battles => describe_battles(&expedition),
        };
        draw_scroll_area(ui, DIALOG_LIST_HEIGHT, |ui| {
            for entry in &entries {
                draw_chronicle_entry(ui, entry);
            }
            if entries.is_empty() {
                ui.weak(tr!("expedition-ui-chronicle-empty"));
            }
        });
        draw_menu_button(ui, &tr!("expedition-ui-close"), Menu::Closed, &mut commands);
    });
    Ok(())
}

fn draw_expedition_summary(
    mut contexts: EguiContexts,
    expedition: Res<ActiveExpedition>,
    portraits: Res<Portraits>,
    mut commands: Commands,
) -> Result {
    let Some(ending) = expedition.describe_ending() else { return Ok(()) };
    let context = contexts.ctx_mut()?;
    let list_height = context.content_rect().height() - SUMMARY_FIXED_HEIGHT;
    let is_victory = expedition.find_ending() == Some(ExpeditionEnding::Victory);
    let color = if is_victory { ACCENT_COLOR } else { DANGER_COLOR };

    create_docked_area("expedition_summary", Align2::LEFT_TOP).show(context, |ui| {
        create_panel().show(ui, |ui| {
            ui.set_width(site_offers::PANEL_WIDTH);
            ui.label(RichText::new(ending.heading).font(theme::get_bold_font(26.0)).color(color));
            ui.label(ending.text);
            ui.horizontal_wrapped(|ui| draw_survivors(ui, &expedition, &portraits, color));
            ui.separator();
            draw_scroll_area(ui, list_height, |ui| {
                draw_chronicle_entry(ui, &describe_casualties(&expedition));
                for entry in describe_battles(&expedition).iter().rev() {
                    draw_chronicle_entry(ui, entry);
                }
            });
            ui.vertical_centered_justified(|ui| {
                if ui.add(create_primary_button(tr!("expedition-ui-new-expedition"))).clicked() {
                    commands.init_resource::<PartySelection>();
                    commands.write_message(LoadBoard::from_world_seed(random_seed()));
                }
                if ui.button(tr!("expedition-ui-title-screen")).clicked() {
                    commands.write_message(LoadBoard::for_title_screen());
                }
            });
        });
    });
    Ok(())
}

fn draw_survivors(ui: &mut Ui, expedition: &Expedition, portraits: &Portraits, color: Color32) {
    ui.spacing_mut().item_spacing.x = 4.0;
    for (_, soldier) in expedition.iter_living_soldiers() {
        let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(40.0), Sense::hover());
        draw_soldier_portrait(ui.painter(), rect, expedition, soldier, portraits, (1.0, color));
        response.on_hover_text(&soldier.name);
    }
}

fn describe_battles(expedition: &Expedition) -> Vec<ChronicleEntry> {
    let summaries = &expedition.progress().battle_summaries;
    summaries.iter().map(|summary| expedition.describe_battle(summary)).collect()
}

fn describe_casualties(expedition: &Expedition) -> ChronicleEntry {
    let lines: Vec<_> = expedition
        .iter_soldiers()
        .filter_map(|(_, soldier)| match soldier.condition {
            SoldierCondition::Dead(site) => Some(tr!(
                "expedition-ui-casualty",
                name = soldier.name.as_str(),
                site = expedition.format_site_title(site),
            )),
            SoldierCondition::Healthy | SoldierCondition::Wounded => None,
        })
        .collect();
    let text = if lines.is_empty() { tr!("expedition-ui-no-casualties") } else { lines.join("\n") };
    ChronicleEntry { heading: tr!("expedition-ui-casualties-heading"), text }
}

fn draw_scroll_area(ui: &mut Ui, height: f32, add_contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(height)
        .max_height(height)
        .show(ui, |ui| ui.vertical(add_contents));
}

/// The heading is focusable, so that a keyboard or a gamepad can scroll the list.
fn draw_chronicle_entry(ui: &mut Ui, entry: &ChronicleEntry) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let heading = egui::Label::new(to_bold_text(&entry.heading)).sense(Sense::FOCUSABLE);
    scroll_to_if_focused(ui.add(heading));
    ui.label(&entry.text);
    ui.add_space(7.0);
}
