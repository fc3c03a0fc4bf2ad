//! Text that any plugin can show to the player. `hud` draws it.

use std::path::PathBuf;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Notice>().init_resource::<Alerts>();
}

/// Text that is shown as a toast for a few seconds.
#[derive(Message)]
pub struct Notice(pub String);

/// Text that is shown in a dialog until the player dismisses it.
pub struct Alert {
    pub heading: String,
    pub text: String,
    /// A save that the dialog offers to load.
    pub save_path: Option<PathBuf>,
}

impl Alert {
    pub fn new(heading: String, text: String) -> Self {
        Self { heading, text, save_path: None }
    }
}

/// The alerts that have not been dismissed. The newest is shown first.
#[derive(Resource, Default)]
pub struct Alerts(Vec<Alert>);

impl Alerts {
    pub fn push(&mut self, alert: Alert) {
        self.0.push(alert);
    }

    pub fn current(&self) -> Option<&Alert> {
        self.0.last()
    }

    pub fn dismiss_current(&mut self) {
        self.0.pop();
    }
}
