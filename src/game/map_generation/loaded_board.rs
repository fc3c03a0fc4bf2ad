//! Builds everything that a board needs from its source. This runs off the main thread.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use super::{
    board::{
        ActiveLesson, Board, BoardOrigin, BoardSource, BoardWarnings, PendingDocument,
        PendingMatch, PendingModel, enter_board,
    },
    load_request::LoadBoard,
};
use crate::{
    file_io::LockedFile,
    game::{
        gpu_data::PreparedModel,
        runtime::{Alert, Alerts, Notice},
        screens::Screen,
        storage::{ActiveExpedition, SaveStorage},
    },
    host::{AutosavePolicy, LoadedMatch, MatchHost},
    import::{ImportProgress, LoadedMap, MapLoadError, MapOrigin},
    launch::BattleOptions,
    localization::{Localize, map::list_lint_warnings},
    map_edit::MapDocument,
    render_data::{MeshStyle, ModelScene},
    save::ExpeditionSave,
    simulation::{
        battle::BattleSetupError,
        content::Content,
        lint::MapWarning,
        map::Scenario,
        skirmish::SkirmishSetup,
        tutorial::{Lesson, LessonId},
    },
    tr,
};

/// The most warnings that the alert about missing files quotes.
const MAX_ALERT_LINES: usize = 3;

/// The inputs of a load, other than its request.
pub(super) struct BoardLoader {
    pub content: Arc<Content>,
    pub options: BattleOptions,
    pub storage: SaveStorage,
    pub progress: ImportProgress,
}

/// A board that is ready to be opened.
pub struct LoadedBoard {
    pub board: Board,
    pub origin: BoardOrigin,
    pub screen: Screen,
    warnings: BoardWarnings,
    /// `None` if `screen` has no battle.
    host: Option<Result<MatchHost, BattleSetupError>>,
    autosave_file: Option<LockedFile>,
    lesson: Option<Lesson>,
    model: Option<PreparedModel>,
    document: Option<MapDocument>,
    alerts: Vec<Alert>,
}

impl BoardLoader {
    pub fn load_board(&self, request: LoadBoard) -> Result<LoadedBoard, MapLoadError> {
        match request.source {
            BoardSource::Map(origin) => self.load_map(origin, request.screen),
            BoardSource::Save(path) if ExpeditionSave::is_expedition_path(&path) => {
                self.load_expedition(&path)
            }
            BoardSource::Save(path) => self.load_battle_save(&path, request.screen),
            BoardSource::Lesson(id) => self.load_lesson(id),
            BoardSource::Expedition(expedition) => Ok(LoadedBoard::from_expedition(*expedition)),
        }
    }

    fn load_map(&self, origin: MapOrigin, mut screen: Screen) -> Result<LoadedBoard, MapLoadError> {
        let LoadedMap { mut scenario, warnings, notes, scene, links, native_file } =
            origin.load_with_progress(&self.content, &self.storage.asset_store, &self.progress)?;
        let lint_warnings = list_lint_warnings(&scenario);
        if screen != Screen::Editor {
            scenario.start_time = self.options.start_time.unwrap_or(scenario.start_time);
            if scenario.map.is_world() {
                screen = Screen::World;
            }
        }
        let seed = matches!(origin, MapOrigin::Generated(_)).then_some(scenario.map.seed);
        let mut loaded = LoadedBoard::new(BoardSource::Map(origin), Arc::new(scenario), screen);
        if links.scenery.is_some() && scene.is_none() {
            loaded.alerts.extend(create_missing_files_alert(&warnings));
        }
        loaded.origin.seed = seed;
        loaded.warnings = BoardWarnings { warnings, notes };
        loaded.prepare_model(scene);
        loaded.warnings.warnings.extend(lint_warnings);
        loaded.host = screen.has_battle().then(|| self.create_host(&loaded.board.scenario, screen));
        loaded.board.scenery.clone_from(&links.scenery);
        loaded.document = (screen == Screen::Editor).then(|| MapDocument::new(native_file, links));
        Ok(loaded)
    }

    fn create_host(
        &self,
        scenario: &Scenario,
        screen: Screen,
    ) -> Result<MatchHost, BattleSetupError> {
        let content = scenario.map.content();
        let mut setup = SkirmishSetup::from_scenario(scenario, self.options.ai_level);
        setup.starts = self.options.start_mode;
        if let Some(kind) = self.options.objective_kind.filter(|&kind| kind != setup.objective_kind)
        {
            setup.set_objective_kind(content, kind);
            if kind.defending_side_index().is_some() && scenario.squads.is_empty() {
                setup.randomize_squads(content, 0);
            }
        }
        if screen == Screen::Title {
            setup.randomize_squads(content, 0);
        }
        match screen {
            Screen::Title | Screen::Setup => MatchHost::for_preview(&setup, scenario),
            _ => MatchHost::from_setup(&setup, scenario, AutosavePolicy::Enabled),
        }
    }

    fn load_battle_save(&self, path: &Path, screen: Screen) -> Result<LoadedBoard, MapLoadError> {
        let store = &self.storage.asset_store;
        // The lock comes first, so that no other copy of the game writes the file after it is read.
        let lock = self.storage.is_autosave(path).then(|| self.storage.locks.lock(path));
        let LoadedMatch { host, mut details, missing_files } = MatchHost::load(path, store)?;
        let info = host.info();
        let screen = match screen {
            _ if host.is_finished() => Screen::Replay,
            // The replay of any one side would reveal its units to the other humans.
            Screen::Replay if host.has_hidden_information() && info.human_sides.len() > 1 => {
                Screen::Battle
            }
            screen => screen,
        };
        let mut warnings: Vec<_> = missing_files
            .iter()
            .map(|error| MapWarning::without_coord(error.to_string()))
            .collect();
        let scene = (details.scenery.as_mut())
            .and_then(|scenery| scenery.load_scene(&info.scenario.map, store, &mut warnings));

        let mut loaded = LoadedBoard::new(BoardSource::Save(path.into()), info.scenario, screen);
        match lock.filter(|_| screen == Screen::Battle) {
            Some(Ok(file)) => loaded.autosave_file = Some(file),
            Some(Err(_)) => {
                loaded.alerts.push(Alert::new(tr!("load-copy"), tr!("load-copy-battle")))
            }
            None => {}
        }
        loaded.alerts.extend(create_missing_files_alert(&warnings));
        loaded.warnings.warnings = warnings;
        loaded.prepare_model(scene);
        loaded.origin.seed = details.is_generated.then_some(loaded.board.scenario.map.seed);
        loaded.board.scenery = details.scenery;
        loaded.host = Some(Ok(host));
        Ok(loaded)
    }

    fn load_expedition(&self, path: &Path) -> Result<LoadedBoard, MapLoadError> {
        let lock = self.storage.locks.lock(path);
        let expedition = ExpeditionSave::load(path, &self.storage.asset_store)?;
        let is_open_elsewhere = lock.is_err();
        let file = lock.unwrap_or_else(|_| self.storage.create_expedition_file());
        let mut loaded = LoadedBoard::from_expedition(ActiveExpedition { expedition, file });
        if is_open_elsewhere {
            loaded.alerts.push(Alert::new(tr!("load-copy"), tr!("load-copy-expedition")));
        }
        Ok(loaded)
    }

    fn load_lesson(&self, id: LessonId) -> Result<LoadedBoard, MapLoadError> {
        let lesson = Lesson::load(id, &self.content)?;
        let loaded =
            LoadedBoard::from_host(BoardSource::Lesson(id), MatchHost::from_lesson(&lesson));
        Ok(LoadedBoard { lesson: Some(lesson), ..loaded })
    }
}

impl LoadedBoard {
    fn new(source: BoardSource, scenario: Arc<Scenario>, screen: Screen) -> Self {
        let style = Arc::new(MeshStyle::new(&scenario.map));
        Self {
            board: Board { scenario, style, model_min_y: None, scenery: None },
            origin: BoardOrigin { source, seed: None, is_reload: false, is_draft: false },
            screen,
            warnings: default(),
            host: None,
            autosave_file: None,
            lesson: None,
            model: None,
            document: None,
            alerts: Vec::new(),
        }
    }

    fn from_host(source: BoardSource, host: MatchHost) -> Self {
        let scenario = host.info().scenario;
        Self { host: Some(Ok(host)), ..Self::new(source, scenario, Screen::Battle) }
    }

    /// Shows the battle that `expedition` is in, or else its world.
    fn from_expedition(expedition: ActiveExpedition) -> Self {
        if let Some(host) = MatchHost::from_expedition(&expedition) {
            return Self::from_host(BoardSource::Expedition(Box::new(expedition)), host);
        }
        let world_map = expedition.current_world_map().clone();
        Self::new(BoardSource::Expedition(Box::new(expedition)), world_map, Screen::Expedition)
    }

    fn prepare_model(&mut self, scene: Option<ModelScene>) {
        self.model = scene.map(|scene| PreparedModel::new(&scene, &mut self.warnings.warnings));
        self.board.model_min_y = self.model.as_ref().map(|model| model.min_y);
    }

    /// Replaces the open board. Must run in `LoadSystems::OpenBoard`.
    pub(super) fn open_in_world(self, world: &mut World) {
        world.insert_resource(self.board);
        world.insert_resource(self.origin);
        world.insert_resource(self.warnings);
        world.insert_resource(PendingModel(self.model));
        world.insert_resource(PendingDocument(self.document));
        match self.lesson {
            Some(lesson) => world.insert_resource(ActiveLesson(lesson)),
            None => _ = world.remove_resource::<ActiveLesson>(),
        }
        for alert in self.alerts {
            world.resource_mut::<Alerts>().push(alert);
        }
        let host = self.host.transpose().unwrap_or_else(|error| {
            world.write_message(Notice(tr!("load-no-battle", cause = error.localize())));
            None
        });
        let pending_match =
            PendingMatch { host, autosave_file: self.autosave_file, screen: self.screen };
        enter_board(world, pending_match);
    }
}

fn create_missing_files_alert(warnings: &[MapWarning]) -> Option<Alert> {
    let lines: Vec<_> = warnings.iter().take(MAX_ALERT_LINES).map(ToString::to_string).collect();
    (!lines.is_empty()).then(|| Alert::new(tr!("load-files-missing"), lines.join("\n\n")))
}
