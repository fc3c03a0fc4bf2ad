//! Queues the saves that the host's policy requires, and those that the player asks for.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::session::MatchSession;
use crate::{
    file_io::LockedFile,
    game::{
        map_generation::{Board, BoardOrigin},
        screens::{GameSystems, MatchState, Screen},
        storage::{MatchSave, SaveJob, SaveStorage, SaveWriter},
        text::battle_text::format_winner,
    },
    host::{MatchSnapshot, PendingSave, SaveDetails},
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SaveAsRequest>()
        .add_systems(OnEnter(MatchState::Active), choose_replay_path)
        .add_systems(
            Update,
            (queue_named_saves, queue_pending_save)
                .run_if(in_state(Screen::Battle))
                .in_set(GameSystems::BattleSync),
        );
}

/// Requests a save of the battle under `name`.
#[derive(Message)]
pub struct SaveAsRequest {
    pub name: String,
    /// See [`SaveDetails::embeds_external_files`].
    pub embeds_external_files: bool,
}

/// One for each board, so that opening another board overwrites nothing and a restart adds no file.
#[derive(Resource)]
pub(super) struct AutosaveFile(pub LockedFile);

/// One for each match, so that finishing it again after a rewind replaces its replay.
#[derive(Resource)]
struct ReplayPath(PathBuf);

/// Describes the board for a save.
#[derive(SystemParam)]
struct MatchSaveBuilder<'w> {
    board: Res<'w, Board>,
    origin: Res<'w, BoardOrigin>,
}

impl MatchSaveBuilder<'_> {
    fn build_save(&self, name: String, snapshot: MatchSnapshot) -> Box<MatchSave> {
        let details = SaveDetails {
            scenery: self.board.scenery.clone(),
            is_generated: self.origin.seed.is_some(),
            embeds_external_files: false,
        };
        Box::new(MatchSave { name, snapshot, details })
    }
}

fn choose_replay_path(storage: Res<SaveStorage>, mut commands: Commands) {
    commands.insert_resource(ReplayPath(storage.replays.generate_battle_path("replay")));
}

fn queue_named_saves(
    mut requests: MessageReader<SaveAsRequest>,
    session: Res<MatchSession>,
    builder: MatchSaveBuilder,
    storage: Res<SaveStorage>,
    mut writer: ResMut<SaveWriter>,
) {
    for request in requests.read() {
        let mut save = builder.build_save(request.name.clone(), session.create_snapshot());
        save.details.embeds_external_files = request.embeds_external_files;
        let path = storage.saves.generate_battle_path("save");
        writer.push_job(SaveJob::NamedSave { path, save });
    }
}

fn queue_pending_save(
    mut session: ResMut<MatchSession>,
    builder: MatchSaveBuilder,
    autosave_file: Res<AutosaveFile>,
    replay_path: Res<ReplayPath>,
    mut writer: ResMut<SaveWriter>,
) {
    let Some(pending) = session.bypass_change_detection().take_pending_save() else { return };
    let file = autosave_file.0.clone();
    writer.push_job(match pending {
        PendingSave::Autosave(snapshot) => {
            SaveJob::Autosave { file, save: builder.build_save(tr!("save-autosave"), snapshot) }
        }
        PendingSave::Replay(snapshot) => {
            let view = session.client().current_view();
            let name = view.outcome().map_or_default(|outcome| format_winner(view, outcome));
            let save = builder.build_save(name, snapshot);
            SaveJob::Replay { path: replay_path.0.clone(), save, autosave: file }
        }
    });
}
