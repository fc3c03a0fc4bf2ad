//! Flags changes near a set of files, and wakes the window if it is idle.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use notify_debouncer_full::{
    DebounceEventResult, Debouncer, RecommendedCache, new_debouncer,
    notify::{self, RecommendedWatcher, RecursiveMode},
};

/// An exporter can write a file in several parts.
const DEBOUNCE_TIMEOUT: Duration = Duration::from_millis(150);

type FileDebouncer = Debouncer<RecommendedWatcher, RecommendedCache>;

#[derive(Resource, Default)]
pub(super) struct FileWatcher {
    directories: BTreeSet<PathBuf>,
    /// Watches until it is dropped. `None` if there are no `directories`.
    debouncer: Option<FileDebouncer>,
    has_change: Arc<AtomicBool>,
}

impl FileWatcher {
    /// Replaces the watched set. It watches directories, as many programs save by renaming. Call it
    /// again after each change, as a directory can have been created or replaced.
    pub fn watch_files<'a>(
        &mut self,
        paths: impl Iterator<Item = &'a Path>,
        event_loop: Option<&EventLoopProxyWrapper>,
    ) -> notify::Result<()> {
        let directories: BTreeSet<_> = paths.flat_map(list_containing_directories).collect();
        if directories != self.directories {
            self.directories = directories;
            self.debouncer = None;
        }
        if self.debouncer.is_none() && !self.directories.is_empty() {
            self.debouncer = Some(self.create_debouncer(event_loop)?);
        }
        if let Some(debouncer) = &mut self.debouncer {
            for directory in &self.directories {
                debouncer.watch(directory, RecursiveMode::NonRecursive)?;
            }
        }
        Ok(())
    }

    pub fn set_change_flag(&self) {
        self.has_change.store(true, Ordering::Relaxed);
    }

    /// Returns whether any watched file may have changed since the last call.
    pub fn take_change_flag(&self) -> bool {
        self.has_change.swap(false, Ordering::Relaxed)
    }

    fn create_debouncer(
        &self,
        event_loop: Option<&EventLoopProxyWrapper>,
    ) -> notify::Result<FileDebouncer> {
        let has_change = self.has_change.clone();
        let event_loop = event_loop.map(|proxy| (**proxy).clone());
        new_debouncer(DEBOUNCE_TIMEOUT, None, move |result: DebounceEventResult| {
            if result.is_ok_and(|events| events.iter().all(|event| event.kind.is_access())) {
                return;
            }
            has_change.store(true, Ordering::Relaxed);
            if let Some(event_loop) = &event_loop {
                // This fails only after the window has closed.
                _ = event_loop.send_event(WinitUserEvent::WakeUp);
            }
        })
    }
}

/// Returns the nearest existing ancestor of `path`, and that of its target if it is a symlink.
fn list_containing_directories(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    [std::path::absolute(path), path.canonicalize()].into_iter().flatten().filter_map(|path| {
        path.ancestors().skip(1).find_map(|directory| directory.canonicalize().ok())
    })
}
