//! Runs save jobs off the main thread, in order, and retries those that failed.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{
    SaveStorage,
    save_job::{SaveJob, SaveJobResult},
};
use crate::{
    console::report_error,
    file_io::FileError,
    game::{
        runtime::{Alert, Alerts, BackgroundTask, Notice, schedule_redraws},
        screens::GameSystems,
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SaveWriter>()
        .add_systems(
            Update,
            (run_save_jobs, schedule_redraws.run_if(|writer: Res<SaveWriter>| !writer.is_idle()))
                .chain()
                .after(GameSystems::Presentation),
        )
        .add_systems(
            Last,
            flush_on_exit.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems),
        );
}

#[derive(Resource, Default)]
pub struct SaveWriter {
    queue: VecDeque<SaveJob>,
    task: BackgroundTask<(SaveJob, SaveJobResult)>,
    /// They run again after the next job that succeeds, and before the game exits.
    failed_jobs: Vec<SaveJob>,
    /// The error of the last job, if it failed.
    last_error: Option<FileError>,
}

impl SaveWriter {
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty() && !self.task.is_pending()
    }

    pub fn last_error(&self) -> Option<&FileError> {
        self.last_error.as_ref()
    }

    /// Queues `job`, and drops the earlier jobs that it supersedes.
    pub fn push_job(&mut self, job: SaveJob) {
        self.queue.retain(|earlier| !job.supersedes(earlier));
        self.failed_jobs.retain(|earlier| !job.supersedes(earlier));
        self.queue.push_back(job);
    }

    /// Blocks until every queued or failed job has run. Returns whether all of them succeeded.
    pub fn flush(&mut self, storage: &SaveStorage) -> bool {
        if let Some((job, result)) = self.task.wait_for_result() {
            self.record_result(job, &result);
        }
        let mut jobs = std::mem::take(&mut self.failed_jobs);
        jobs.extend(self.queue.drain(..));
        for job in jobs {
            if let Err(error) = job.execute(&storage.asset_store) {
                self.record_result(job, &Err(error));
            }
        }
        self.failed_jobs.is_empty()
    }

    /// Call this only after the player has agreed to lose what could not be saved.
    pub fn discard_failed_jobs(&mut self) {
        self.failed_jobs.clear();
    }

    fn record_result(&mut self, job: SaveJob, result: &SaveJobResult) {
        self.last_error = result.as_ref().err().cloned();
        let is_superseded = self.queue.iter().any(|later| later.supersedes(&job));
        if result.is_ok() {
            self.queue.extend(self.failed_jobs.drain(..));
        } else if !is_superseded && !matches!(job, SaveJob::Delete(_)) {
            self.failed_jobs.push(job);
        }
    }
}

/// The first of consecutive failures raises an alert, and the others only a notice.
fn run_save_jobs(
    storage: Res<SaveStorage>,
    mut writer: ResMut<SaveWriter>,
    mut notices: MessageWriter<Notice>,
    mut alerts: ResMut<Alerts>,
) {
    if let Some((job, result)) = writer.task.take_result() {
        let was_failing = writer.last_error.is_some();
        writer.record_result(job, &result);
        match result {
            Ok(notice) => _ = notices.write_batch(notice.map(Notice)),
            Err(error) if was_failing => _ = notices.write(Notice(error.to_string())),
            Err(error) => alerts.push(Alert::new(
                tr!("save-failed"),
                tr!("save-failed-details", cause = error.to_string()),
            )),
        }
    }
    if !writer.task.is_pending()
        && let Some(job) = writer.queue.pop_front()
    {
        let store = storage.asset_store.clone();
        writer.task = BackgroundTask::spawn(move || {
            let result = job.execute(&store);
            (job, result)
        });
    }
}

/// Covers an exit that bypasses the quit dialog, such as one by SIGINT.
fn flush_on_exit(storage: Res<SaveStorage>, mut writer: ResMut<SaveWriter>) {
    if !writer.flush(&storage)
        && let Some(error) = writer.last_error()
    {
        _ = report_error(error);
    }
}
