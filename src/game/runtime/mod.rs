//! Services that every other plugin can use: startup resources, background tasks, notifications
//! and redraw scheduling.

mod background_task;
mod environment;
mod exit;
mod idle_redraw;
mod notifications;

use bevy::prelude::*;

pub use background_task::BackgroundTask;
pub use environment::{ActiveLaunchOptions, AppDirectories, BuiltInContent};
pub use exit::{QuitRequest, report_fatal_error};
pub use idle_redraw::schedule_redraws;
pub use notifications::{Alert, Alerts, Notice};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((idle_redraw::plugin, notifications::plugin, exit::plugin));
}
