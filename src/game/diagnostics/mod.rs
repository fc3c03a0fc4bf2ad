//! Screenshots, frame rate measurement and crash reports.

mod capture;
mod crash_report;

use bevy::prelude::*;

pub use crash_report::install_crash_handler;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((capture::plugin, crash_report::plugin));
}
