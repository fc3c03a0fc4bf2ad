//! The dialog that lists the saves or the replays, each with its thumbnail and date.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align, Layout, Sense, TextureHandle, Ui, vec2},
};
use egui_phosphor::regular::TRASH;
use jiff::{Timestamp, tz::TimeZone};
use rustc_hash::FxHashMap;

use crate::{
    game::{
        map_generation::LoadBoard,
        screens::{Menu, Screen},
        storage::{DeleteSaveRequest, SaveList, SaveListEntry, SaveStorage},
        ui::{
            UiSystems,
            theme::{CORNER_RADIUS, DANGER_COLOR, WIDGET_COLOR},
            widgets::{
                create_primary_button, draw_dialog, draw_fitted_image, draw_icon_button,
                draw_menu_button, scroll_to_if_focused, to_bold_text, upload_texture,
            },
        },
    },
    localization::Localize,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    let is_open = in_state(Menu::Saves).or_else(in_state(Menu::Replays));
    app.add_systems(
        EguiPrimaryContextPass,
        draw_save_browser.run_if(is_open).in_set(UiSystems::Board),
    );
}

const DIALOG_WIDTH: f32 = 620.0;
const THUMBNAIL_SIZE: egui::Vec2 = vec2(104.0, 76.0);
/// Includes the row's margins and the gap to the next row.
const ROW_HEIGHT: f32 = THUMBNAIL_SIZE.y + 20.0;
const MAX_LIST_HEIGHT: f32 = 420.0;
const SUMMARY_WIDTH: f32 = 280.0;

/// Is reset whenever the [`SaveList`] is replaced, which includes each opening of the dialog.
#[derive(Default)]
struct SaveBrowserState {
    thumbnails: FxHashMap<PathBuf, TextureHandle>,
    /// The entry whose delete button has been clicked, and awaits confirmation.
    pending_deletion: Option<PathBuf>,
}

fn draw_save_browser(
    mut contexts: EguiContexts,
    save_list: Res<SaveList>,
    storage: Res<SaveStorage>,
    menu: Res<State<Menu>>,
    mut browser: Local<SaveBrowserState>,
    mut commands: Commands,
) -> Result {
    if save_list.is_changed() {
        *browser = default();
    }
    let lists_replays = **menu == Menu::Replays;
    let directory = if lists_replays { &storage.replays } else { &storage.saves };
    let screen = if lists_replays { Screen::Replay } else { Screen::Battle };
    draw_dialog(contexts.ctx_mut()?, "save browser", DIALOG_WIDTH, |ui| {
        ui.heading(if lists_replays {
            tr!("menus-replays-heading")
        } else {
            tr!("menus-saves-heading")
        });
        if save_list.entries.as_ref().is_some_and(Vec::is_empty) {
            ui.label(if lists_replays {
                tr!("menus-replays-empty")
            } else {
                tr!("menus-saves-empty")
            });
        }
        let entries = save_list.entries.as_deref().unwrap_or_default();
        browser.draw_list(ui, entries, screen, &mut commands);
        ui.weak(directory.0.display().to_string());
        draw_menu_button(ui, &tr!("menus-close"), Menu::Closed, &mut commands);
    });
    Ok(())
}

impl SaveBrowserState {
    /// `screen` is the one that an entry opens on.
    fn draw_list(
        &mut self,
        ui: &mut Ui,
        entries: &[SaveListEntry],
        screen: Screen,
        commands: &mut Commands,
    ) {
        let height = (entries.len() as f32 * ROW_HEIGHT).min(MAX_LIST_HEIGHT);
        let list =
            egui::ScrollArea::vertical().min_scrolled_height(height).max_height(MAX_LIST_HEIGHT);
        let row_frame =
            egui::Frame::new().fill(WIDGET_COLOR).corner_radius(CORNER_RADIUS).inner_margin(6);
        list.show(ui, |ui| {
            for entry in entries {
                row_frame.show(ui, |ui| {
                    ui.horizontal(|ui| self.draw_row(ui, entry, screen, commands));
                });
            }
        });
    }

    fn draw_row(
        &mut self,
        ui: &mut Ui,
        entry: &SaveListEntry,
        screen: Screen,
        commands: &mut Commands,
    ) {
        self.draw_thumbnail(ui, entry);
        ui.vertical(|ui| draw_save_summary(ui, entry));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let label = match screen {
                Screen::Replay => tr!("menus-replays-watch"),
                _ => tr!("menus-saves-load"),
            };
            let load_button = ui.add_enabled(entry.header.is_ok(), create_primary_button(label));
            if scroll_to_if_focused(load_button).clicked() {
                commands.write_message(LoadBoard::from_save(entry.path.clone(), screen));
            }
            self.draw_delete_button(ui, entry, commands);
        });
    }

    /// Uploads the image only once its row is visible.
    fn draw_thumbnail(&mut self, ui: &mut Ui, entry: &SaveListEntry) {
        let (rect, _) = ui.allocate_exact_size(THUMBNAIL_SIZE, Sense::hover());
        if let Some(image) = &entry.thumbnail
            && ui.is_rect_visible(rect)
        {
            let texture = self
                .thumbnails
                .entry(entry.path.clone())
                .or_insert_with(|| upload_texture(ui.ctx(), image));
            draw_fitted_image(ui, texture, rect);
        }
    }

    fn draw_delete_button(&mut self, ui: &mut Ui, entry: &SaveListEntry, commands: &mut Commands) {
        if self.pending_deletion.as_ref() == Some(&entry.path) {
            let label = to_bold_text(tr!("menus-saves-confirm-delete")).color(DANGER_COLOR);
            if scroll_to_if_focused(ui.button(label)).clicked() {
                commands.write_message(DeleteSaveRequest(entry.path.clone()));
            }
        } else if draw_icon_button(ui, TRASH, &tr!("menus-saves-delete")).clicked() {
            self.pending_deletion = Some(entry.path.clone());
        }
    }
}

fn draw_save_summary(ui: &mut Ui, entry: &SaveListEntry) {
    ui.set_width(SUMMARY_WIDTH);
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    ui.add_space(8.0);
    match &entry.header {
        Ok(header) => {
            ui.label(to_bold_text(header.name.replace(char::is_control, " ")));
            ui.label(header.summary.localize().replace(char::is_control, " "));
            ui.weak(header.saved_at.and_then(format_timestamp).unwrap_or_default());
        }
        Err(error) => {
            ui.label(to_bold_text(entry.path.file_name().unwrap_or_default().to_string_lossy()));
            ui.colored_label(DANGER_COLOR, &error.cause);
        }
    }
}

/// Formats `unix_seconds` in the user's time zone. Returns `None` if it is out of range.
fn format_timestamp(unix_seconds: u64) -> Option<String> {
    let timestamp = Timestamp::from_second(unix_seconds.try_into().ok()?).ok()?;
    let local_time = timestamp.to_zoned_datetime(TimeZone::system());
    jiff::fmt::strtime::format(tr!("menus-saves-date-format"), &local_time).ok()
}
