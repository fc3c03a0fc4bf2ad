//! Saves the expedition, including its battle, to its one file after every change.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::game::{
    screens::GameSystems,
    storage::{ActiveExpedition, SaveJob, SaveWriter},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        queue_expedition_save
            .run_if(resource_exists_and_changed::<ActiveExpedition>)
            .in_set(GameSystems::Presentation),
    );
}

/// Opening an existing file does not write it.
fn queue_expedition_save(
    expedition: Res<ActiveExpedition>,
    mut writer: ResMut<SaveWriter>,
    mut last_path: Local<PathBuf>,
) {
    let path = expedition.file.path();
    let previous_path = std::mem::replace(&mut *last_path, path.into());
    let is_newly_opened = previous_path != path || expedition.is_added();
    if !(is_newly_opened && path.exists()) {
        writer.push_job(SaveJob::Expedition(Box::new(expedition.clone())));
    }
}
