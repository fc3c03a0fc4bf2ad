//! The resources that describe the open board. All of them are replaced when a board opens.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use crate::{
    file_io::LockedFile,
    game::{
        gpu_data::PreparedModel,
        screens::{BoardState, Screen},
        storage::ActiveExpedition,
    },
    host::MatchHost,
    import::{MapOrigin, SceneryLink},
    map_edit::MapDocument,
    render_data::MeshStyle,
    simulation::{
        lint::MapWarning,
        map::Scenario,
        tutorial::{Lesson, LessonId},
    },
};

/// The map as it was before the battle, and how it is drawn.
#[derive(Resource)]
pub struct Board {
    pub scenario: Arc<Scenario>,
    pub style: Arc<MeshStyle>,
    /// The lowest point of the imported model, if one is drawn in place of the hexes.
    pub model_min_y: Option<f32>,
    /// The file that the imported model came from, even if it could not be loaded.
    pub scenery: Option<SceneryLink>,
}

impl Board {
    pub fn has_model(&self) -> bool {
        self.model_min_y.is_some()
    }
}

/// Where the board came from. It is marked as changed only in the frame in which a board opens.
#[derive(Resource, Clone)]
pub struct BoardOrigin {
    pub source: BoardSource,
    /// The seed, if the battlefield was generated.
    pub seed: Option<u64>,
    /// Whether it is a new version of the previous board, so that the camera should not move.
    pub is_reload: bool,
    /// Whether the editor reopened it from its draft, for a test battle or after a resize.
    pub is_draft: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BoardSource {
    Map(MapOrigin),
    /// The path of a save or a replay.
    Save(PathBuf),
    Lesson(LessonId),
    Expedition(Box<ActiveExpedition>),
}

/// What the importer and the linter report about the map.
#[derive(Resource, Default)]
pub struct BoardWarnings {
    pub warnings: Vec<MapWarning>,
    /// Information that indicates no error.
    pub notes: Vec<MapWarning>,
}

/// Exists while the board is that of a tutorial lesson.
#[derive(Resource, Deref)]
pub struct ActiveLesson(pub Lesson);

/// The imported model of a new board, until `hex_mesh` takes it.
#[derive(Resource, Default)]
pub struct PendingModel(pub Option<PreparedModel>);

/// The document of a board that was opened for editing, until `editor` takes it.
#[derive(Resource, Default)]
pub struct PendingDocument(pub Option<MapDocument>);

/// The match of a new board, until `match_session` removes this resource.
#[derive(Resource)]
pub struct PendingMatch {
    /// `None` for a board without a battle.
    pub host: Option<MatchHost>,
    /// The autosave that the match was loaded from, and continues in.
    pub autosave_file: Option<LockedFile>,
    pub screen: Screen,
}

/// A command that reopens the board with the editor's draft. The imported model stays.
pub struct ReopenBoardWithDraft {
    pub scenario: Arc<Scenario>,
    pub style: Arc<MeshStyle>,
    /// With a host the screen becomes `Battle`, and otherwise `Editor`.
    pub test_battle: Option<MatchHost>,
}

impl ReopenBoardWithDraft {
    /// Must run in `LoadSystems::PrepareBoard`.
    pub fn apply_to_world(self, world: &mut World) {
        let mut board = world.resource_mut::<Board>();
        board.scenario = self.scenario;
        board.style = self.style;
        let mut origin = world.resource_mut::<BoardOrigin>();
        origin.is_reload = true;
        origin.is_draft = true;
        let screen = if self.test_battle.is_some() { Screen::Battle } else { Screen::Editor };
        enter_board(world, PendingMatch { host: self.test_battle, autosave_file: None, screen });
    }
}

/// Requests the state transitions for a board whose resources are in place.
pub(super) fn enter_board(world: &mut World, pending_match: PendingMatch) {
    world.resource_mut::<NextState<BoardState>>().set(BoardState::Open);
    world.resource_mut::<NextState<Screen>>().set(pending_match.screen);
    world.insert_resource(pending_match);
}
