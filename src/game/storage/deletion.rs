//! Deletes a save, unless another copy of the game has it open.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{SaveStorage, save_job::SaveJob, save_writer::SaveWriter};
use crate::{
    game::{
        runtime::{Alert, Alerts},
        screens::GameSystems,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<DeleteSaveRequest>()
        .add_systems(Update, queue_deletions.in_set(GameSystems::Presentation));
}

#[derive(Message)]
pub struct DeleteSaveRequest(pub PathBuf);

fn queue_deletions(
    mut requests: MessageReader<DeleteSaveRequest>,
    storage: Res<SaveStorage>,
    mut writer: ResMut<SaveWriter>,
    mut alerts: ResMut<Alerts>,
) {
    for DeleteSaveRequest(path) in requests.read() {
        match storage.locks.lock(path) {
            Ok(file) => writer.push_job(SaveJob::Delete(file)),
            Err(error) => alerts.push(Alert::new(
                tr!("save-in-use"),
                tr!("save-not-deleted", cause = error.to_string()),
            )),
        }
    }
}
