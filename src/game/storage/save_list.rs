//! Reads the list of saves or replays in the background, whenever a page that shows it opens.

use std::path::PathBuf;

use bevy::prelude::*;
use image::RgbImage;

use super::{SaveStorage, save_writer::SaveWriter};
use crate::{
    file_io::{FileError, decode_image},
    game::{
        runtime::{BackgroundTask, schedule_redraws},
        screens::{GameSystems, Menu, Screen},
    },
    save::SaveHeader,
};

pub(super) fn plugin(app: &mut App) {
    let is_reading = |list: Res<SaveList>| list.task.is_pending();
    app.init_resource::<SaveList>().add_systems(
        Update,
        (refresh_save_list, schedule_redraws.run_if(is_reading))
            .chain()
            .in_set(GameSystems::Presentation),
    );
}

/// A larger thumbnail was not written by the game, and is not shown.
const MAX_THUMBNAIL_PIXELS: u32 = 512;

/// Is marked as changed only when `entries` is replaced.
#[derive(Resource, Default)]
pub struct SaveList {
    /// The newest first. `None` while they are being read.
    pub entries: Option<Vec<SaveListEntry>>,
    is_stale: bool,
    task: BackgroundTask<Vec<SaveListEntry>>,
}

pub struct SaveListEntry {
    pub path: PathBuf,
    pub header: Result<SaveHeader, FileError>,
    pub thumbnail: Option<RgbImage>,
}

impl SaveListEntry {
    fn from_path(path: PathBuf) -> Self {
        let header = SaveHeader::load(&path);
        let png = header.as_ref().ok().and_then(|header| header.thumbnail.as_ref());
        let thumbnail = png
            .and_then(|png| decode_image(&path, &png.0).ok())
            .filter(|image| image.width().max(image.height()) <= MAX_THUMBNAIL_PIXELS)
            .map(|image| image.into_rgb8());
        Self { path, header, thumbnail }
    }
}

fn refresh_save_list(
    storage: Res<SaveStorage>,
    writer: Res<SaveWriter>,
    menu: Res<State<Menu>>,
    screen: Res<State<Screen>>,
    mut save_list: ResMut<SaveList>,
) {
    let (directory, max_count) = match (**menu, **screen) {
        (Menu::Replays, _) => (&storage.replays, usize::MAX),
        // The world screen offers the parties of earlier expeditions.
        (Menu::Saves, _) | (Menu::Closed, Screen::World) => (&storage.saves, usize::MAX),
        // Continue needs only the newest.
        (Menu::Closed, Screen::Title) => (&storage.saves, 1),
        _ => {
            // A task that is never polled would keep the window from becoming idle.
            save_list.bypass_change_detection().task = default();
            return;
        }
    };
    if menu.is_changed() || screen.is_changed() {
        *save_list = SaveList { is_stale: true, ..default() };
    }
    let list = save_list.bypass_change_detection();
    if !writer.is_idle() {
        list.is_stale = true;
    } else if std::mem::take(&mut list.is_stale) {
        let directory = directory.clone();
        list.task = BackgroundTask::spawn(move || {
            let paths = directory.list_saves().into_iter().take(max_count);
            paths.map(SaveListEntry::from_path).collect()
        });
    } else if let Some(entries) = list.task.take_result() {
        save_list.entries = Some(entries);
    }
}
