//! Resources that are inserted before any plugin is built, and never change.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use crate::{file_io::UserDirectories, launch::LaunchOptions, simulation::content::Content};

/// The options that the game was started with.
#[derive(Resource, Deref)]
pub struct ActiveLaunchOptions(pub LaunchOptions);

#[derive(Resource, Clone, Deref)]
pub struct AppDirectories(pub UserDirectories);

impl AppDirectories {
    /// Where the editor keeps copies of unsaved maps.
    pub fn recovery_directory(&self) -> PathBuf {
        self.data.join("recovery")
    }
}

/// The content that is embedded in the binary.
#[derive(Resource, Deref)]
pub struct BuiltInContent(pub Arc<Content>);
