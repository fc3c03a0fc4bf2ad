//! The dialog that shows the [`MapList`] as a grid of cards.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Sense, TextureHandle, Ui, vec2},
};
use rustc_hash::FxHashMap;

use super::map_list::{MapList, MapListEntry};
use crate::{
    game::{
        map_generation::LoadBoard,
        screens::{Menu, Screen},
        ui::{
            UiSystems,
            theme::{
                self, ACCENT_COLOR, DANGER_COLOR, MUTED_COLOR, OUTLINE_COLOR, TEXT_COLOR,
                WIDGET_COLOR,
            },
            widgets::{
                create_primary_button, draw_dialog, draw_fitted_image, draw_menu_button,
                draw_rounded_rect, set_accessible_name, upload_texture,
            },
        },
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MapThumbnails>().add_systems(OnEnter(Menu::Maps), clear_thumbnails);
    app.add_systems(
        EguiPrimaryContextPass,
        draw_map_browser.run_if(in_state(Menu::Maps)).in_set(UiSystems::Board),
    );
}

const CARD_SIZE: egui::Vec2 = vec2(184.0, 168.0);
/// The height of the text at the bottom of a card, in points.
const CAPTION_HEIGHT: f32 = 44.0;
const COLUMN_COUNT: usize = 4;
const DIALOG_WIDTH: f32 = (CARD_SIZE.x + 8.0) * COLUMN_COUNT as f32;
/// A partly visible row shows that the grid scrolls.
const MAX_VISIBLE_ROWS: f32 = 2.3;

/// The uploaded thumbnails, by index in [`MapList::maps`].
#[derive(Resource, Default)]
struct MapThumbnails(FxHashMap<usize, TextureHandle>);

impl MapThumbnails {
    /// Returns `None` while the preview of `map` is loading, and if it failed to load.
    fn get_or_upload(
        &mut self,
        ui: &Ui,
        index: usize,
        map: &MapListEntry,
    ) -> Option<&TextureHandle> {
        let preview = map.preview.as_ref()?.as_ref().ok()?;
        Some(self.0.entry(index).or_insert_with(|| upload_texture(ui.ctx(), &preview.thumbnail)))
    }
}

fn clear_thumbnails(mut thumbnails: ResMut<MapThumbnails>) {
    thumbnails.0.clear();
}

fn draw_map_browser(
    mut contexts: EguiContexts,
    map_list: Res<MapList>,
    screen: Res<State<Screen>>,
    mut thumbnails: ResMut<MapThumbnails>,
    mut commands: Commands,
) -> Result {
    let visible_rows = if map_list.maps.len() > COLUMN_COUNT { MAX_VISIBLE_ROWS } else { 1.0 };
    let height = CARD_SIZE.y * visible_rows;
    draw_dialog(contexts.ctx_mut()?, "maps", DIALOG_WIDTH, |ui| {
        ui.heading(tr!("menus-maps-heading"));
        let grid = egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height);
        grid.show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (index, map) in map_list.maps.iter().enumerate() {
                    let thumbnail = thumbnails.get_or_upload(ui, index, map);
                    if draw_map_card(ui, map, thumbnail).clicked() {
                        let request = LoadBoard::for_current_screen(**screen, map.origin.clone());
                        commands.write_message(request);
                    }
                }
            });
        });
        ui.weak(tr!("menus-maps-hint", directory = map_list.directory.display().to_string()));
        ui.horizontal(|ui| {
            if ui.add(create_primary_button(tr!("menus-maps-open-file"))).clicked() {
                commands.set_state(Menu::OpenFile);
            }
            draw_menu_button(ui, &tr!("menus-close"), Menu::Closed, &mut commands);
        });
    });
    Ok(())
}

fn draw_map_card(
    ui: &mut Ui,
    map: &MapListEntry,
    thumbnail: Option<&TextureHandle>,
) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(CARD_SIZE, Sense::click());
    let response = set_accessible_name(response, &map.label);
    let outline = if response.hovered() { (2.0, ACCENT_COLOR) } else { (1.0, OUTLINE_COLOR) };
    draw_rounded_rect(ui.painter(), rect, WIDGET_COLOR, outline);

    let image_rect = rect.shrink(8.0).with_max_y(rect.max.y - CAPTION_HEIGHT);
    if let Some(thumbnail) = thumbnail {
        draw_fitted_image(ui, thumbnail, image_rect);
    }

    let (status, status_color) = match &map.preview {
        None => ("…".to_owned(), MUTED_COLOR),
        Some(Ok(preview)) => (tr!("menus-maps-size", size = preview.size.to_string()), MUTED_COLOR),
        Some(Err(_)) => (tr!("menus-maps-load-failed"), DANGER_COLOR),
    };
    let painter = ui.painter_at(rect.shrink(6.0));
    painter.text(
        image_rect.left_bottom() + vec2(2.0, 5.0),
        Align2::LEFT_TOP,
        &map.label,
        theme::get_bold_font(13.5),
        TEXT_COLOR,
    );
    painter.text(
        image_rect.left_bottom() + vec2(2.0, 22.0),
        Align2::LEFT_TOP,
        status,
        theme::get_regular_font(12.0),
        status_color,
    );

    match &map.preview {
        Some(Err(error)) => response.on_hover_text(error.to_string()),
        _ => response,
    }
}
