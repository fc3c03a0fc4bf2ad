//! Reads `settings.ron` at startup, and writes it when the settings change.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use ron::{extensions::Extensions, ser::PrettyConfig};

use super::Settings;
use crate::{
    file_io::{self, FileError, SourceText},
    game::runtime::{Alert, Alerts, AppDirectories},
    tr,
};

pub(super) fn plugin(app: &mut App) {
    let path = app.world().resource::<AppDirectories>().settings.join("settings.ron");
    let file = match read_settings(&path) {
        Ok(settings) => SettingsFile { path: Some(path), settings },
        Err(error) => {
            let backup_path = back_up_invalid_file(&path);
            let alert = create_unreadable_alert(&error, backup_path.as_deref());
            app.world_mut().resource_mut::<Alerts>().push(alert);
            SettingsFile { path: backup_path.map(|_| path), settings: default() }
        }
    };
    app.insert_resource(file.settings.clone())
        .insert_resource(file)
        .add_systems(Last, save_changed_settings);
}

#[derive(Resource)]
struct SettingsFile {
    /// `None` if the file must not, or cannot, be overwritten.
    path: Option<PathBuf>,
    /// The settings as they were last read or written.
    settings: Settings,
}

fn read_settings(path: &Path) -> Result<Settings, FileError> {
    if path.exists() {
        SourceText::decode(path, &file_io::read_file(path)?).parse_ron()
    } else {
        Ok(default())
    }
}

/// Renames the file at `path` to the first free backup name, and returns that.
fn back_up_invalid_file(path: &Path) -> Option<PathBuf> {
    let mut names = (1..1000).map(|number| path.with_extension(format!("damaged-{number}.ron")));
    names.find(|name| !name.exists()).filter(|name| fs::rename(path, name).is_ok())
}

fn create_unreadable_alert(error: &FileError, backup_path: Option<&Path>) -> Alert {
    let cause = error.to_string();
    let text = match backup_path {
        Some(path) => {
            tr!("settings-file-backed-up", cause = cause, path = path.display().to_string())
        }
        None => tr!("settings-file-not-backed-up", cause = cause),
    };
    Alert::new(tr!("settings-file-unreadable"), text)
}

/// Does not write while the mouse button is held, as a slider changes in every frame.
fn save_changed_settings(
    settings: Res<Settings>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut file: ResMut<SettingsFile>,
    mut alerts: ResMut<Alerts>,
) {
    if *settings == file.settings || mouse.pressed(MouseButton::Left) {
        return;
    }
    let previous = std::mem::replace(&mut file.settings, settings.clone());
    let Some(path) = &file.path else { return };
    // Another copy of the game may have changed other fields since the file was read.
    let merged = match read_settings(path) {
        Ok(stored) if path.exists() => stored.with_changes(&previous, &settings),
        _ => settings.clone(),
    };
    if let Err(error) = write_settings(&merged, path) {
        file.path = None;
        alerts.push(Alert::new(tr!("settings-file-unwritable"), error.to_string()));
    }
}

fn write_settings(settings: &Settings, path: &Path) -> Result<(), FileError> {
    let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let text = ron
        .to_string_pretty(settings, PrettyConfig::new().depth_limit(2))
        .map_err(|error| FileError::new(path.display(), error))?;
    file_io::create_directory(file_io::get_parent_directory(path))?;
    file_io::write_file(path, text.as_bytes())
}
