//! Advisory locks, which keep two running copies of the game from writing the same file.
//!
//! An atomic write replaces a file's inode, so each lock is on a separate file that is named by
//! the hash of the protected path. The operating system releases it if the process is killed.

use std::{
    collections::HashMap,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, Weak},
};

use same_file::Handle;

use super::{ContentHash, paths::resolve_path};

/// The locks of one running game. Clones share them.
#[derive(Clone, Debug)]
pub struct FileLocks {
    directory: PathBuf,
    held_locks: Arc<Mutex<HashMap<PathBuf, Weak<FileLockGuard>>>>,
}

/// A path that no other copy of the game writes until the last clone is dropped.
#[derive(Clone, Debug)]
pub struct LockedFile {
    path: PathBuf,
    /// `None` where the file system cannot lock.
    _guard: Option<Arc<FileLockGuard>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is open in another copy of the game")]
pub struct FileInUseError;

#[derive(Debug)]
struct FileLockGuard {
    lock_path: PathBuf,
    _handle: Handle,
}

impl FileLocks {
    /// Removes the lock files that killed processes left in `directory`.
    pub fn new(directory: PathBuf) -> Self {
        for entry in fs::read_dir(&directory).into_iter().flatten().flatten() {
            drop(FileLockGuard::acquire(&entry.path()));
        }
        Self { directory, held_locks: Arc::default() }
    }

    /// Locks `path`, which need not exist. Succeeds if this game already holds the lock.
    pub fn lock(&self, path: &Path) -> Result<LockedFile, FileInUseError> {
        let hash = ContentHash::from_bytes(resolve_path(path).as_os_str().as_encoded_bytes());
        let lock_path = self.directory.join(hash.to_string());
        let mut held = self.held_locks.lock().unwrap_or_else(PoisonError::into_inner);
        held.retain(|_, guard| guard.strong_count() > 0);
        if let Some(guard) = held.get(&lock_path).and_then(Weak::upgrade) {
            return Ok(LockedFile { path: path.into(), _guard: Some(guard) });
        }
        _ = fs::create_dir_all(&self.directory);
        let guard = match FileLockGuard::acquire(&lock_path) {
            Ok(guard) => Some(Arc::new(guard)),
            Err(TryLockError::WouldBlock) => return Err(FileInUseError),
            Err(TryLockError::Error(_)) => None,
        };
        held.extend(guard.as_ref().map(|guard| (lock_path, Arc::downgrade(guard))));
        Ok(LockedFile { path: path.into(), _guard: guard })
    }

    /// Locks a `path` with a new random name, which no other process can have locked.
    pub fn lock_new_file(&self, path: PathBuf) -> LockedFile {
        self.lock(&path).unwrap_or(LockedFile { path, _guard: None })
    }
}

impl LockedFile {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl FileLockGuard {
    fn acquire(lock_path: &Path) -> Result<Self, TryLockError> {
        loop {
            let file = File::create(lock_path).map_err(TryLockError::Error)?;
            file.try_lock()?;
            let handle = Handle::from_file(file).map_err(TryLockError::Error)?;
            // The previous owner may have removed the file between `create` and `try_lock`.
            match Handle::from_path(lock_path) {
                Ok(current) if current == handle => {
                    return Ok(Self { lock_path: lock_path.into(), _handle: handle });
                }
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(TryLockError::Error(error));
                }
                _ => {}
            }
        }
    }
}

impl Drop for FileLockGuard {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.lock_path);
    }
}
