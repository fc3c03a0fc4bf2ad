//! The request for a new board, which a file that is dropped on the window also sends.

use std::path::PathBuf;

use bevy::prelude::*;

use super::board::BoardSource;
use crate::{
    game::{
        screens::{LoadSystems, Screen},
        storage::ActiveExpedition,
    },
    import::{self, MapOrigin},
    save,
    simulation::{tutorial::LessonId, worldgen::WorldParams},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<LoadBoard>()
        .add_systems(PreUpdate, load_dropped_file.before(LoadSystems::OpenBoard));
}

/// Requests a new board. The current one stays until the new one is ready.
#[derive(Message, Clone)]
pub struct LoadBoard {
    pub source: BoardSource,
    pub screen: Screen,
    /// Whether the player has agreed to leave a battle in progress for it.
    pub is_confirmed: bool,
}

impl LoadBoard {
    fn new(source: BoardSource, screen: Screen) -> Self {
        Self { source, screen, is_confirmed: true }
    }

    pub fn from_map(origin: MapOrigin, screen: Screen) -> Self {
        Self::new(BoardSource::Map(origin), screen)
    }

    pub fn from_save(path: PathBuf, screen: Screen) -> Self {
        Self::new(BoardSource::Save(path), screen)
    }

    pub fn from_lesson(id: LessonId) -> Self {
        Self::new(BoardSource::Lesson(id), Screen::Battle)
    }

    pub fn from_world_seed(seed: u64) -> Self {
        Self::from_map(MapOrigin::World(WorldParams::new(seed)), Screen::World)
    }

    /// Opens the battle that `expedition` is in, or else its world.
    pub fn from_expedition(expedition: ActiveExpedition) -> Self {
        Self::new(BoardSource::Expedition(Box::new(expedition)), Screen::Expedition)
    }

    pub fn for_title_screen() -> Self {
        Self::from_map(MapOrigin::from_seed(None), Screen::Title)
    }

    /// Stays on `screen` if that is the setup or the editor, and otherwise starts a battle.
    pub fn for_current_screen(screen: Screen, origin: MapOrigin) -> Self {
        let is_kept = matches!(screen, Screen::Setup | Screen::Editor);
        Self::from_map(origin, if is_kept { screen } else { Screen::Battle })
    }

    pub fn into_unconfirmed(self) -> Self {
        Self { is_confirmed: false, ..self }
    }
}

fn load_dropped_file(
    mut drops: MessageReader<FileDragAndDrop>,
    screen: Res<State<Screen>>,
    mut requests: MessageWriter<LoadBoard>,
) {
    let paths = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    // If a model is dropped together with its materials and textures, the model is the map.
    let map_path = paths.min_by_key(|path| import::find_format_index(path).unwrap_or(usize::MAX));
    let Some(path) = map_path else { return };
    let request = if save::is_save_path(&path) {
        LoadBoard::from_save(path, Screen::Battle)
    } else {
        LoadBoard::for_current_screen(**screen, MapOrigin::File(path))
    };
    requests.write(request.into_unconfirmed());
}
