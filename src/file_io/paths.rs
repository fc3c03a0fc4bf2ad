//! The user's directories, and comparisons of paths that follow symlinks.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use directories::ProjectDirs;

use super::{AssetStore, FileLocks};

/// Linux's limit, which ends a cycle of symlinks.
const MAX_SYMLINK_DEPTH: usize = 40;

/// The directories of the user's own files.
#[derive(Clone, Debug)]
pub struct UserDirectories {
    /// Holds maps, saves, replays and the asset store.
    pub data: PathBuf,
    pub settings: PathBuf,
}

impl UserDirectories {
    /// Returns the platform's directories, or `./highground` for a user with no home directory.
    pub fn from_environment() -> Self {
        match ProjectDirs::from("", "", "Highground") {
            Some(directories) => Self {
                data: directories.data_dir().into(),
                settings: directories.config_dir().into(),
            },
            None => Self { data: "highground".into(), settings: "highground".into() },
        }
    }

    pub fn maps_directory(&self) -> PathBuf {
        self.data.join("maps")
    }

    pub fn crashes_directory(&self) -> PathBuf {
        self.data.join("crashes")
    }

    pub fn create_asset_store(&self) -> AssetStore {
        AssetStore::new(self.data.join("assets"))
    }

    pub fn create_file_locks(&self) -> FileLocks {
        FileLocks::new(self.data.join("locks"))
    }
}

/// Returns `.` for a bare file name.
pub fn get_parent_directory(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn get_file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Like [`Path::canonicalize`], but `path` need not exist and may be a dangling symlink.
pub(super) fn resolve_path(path: &Path) -> PathBuf {
    if let Ok(canonical) = path.canonicalize() {
        return canonical;
    }
    let mut path = path.to_owned();
    for _ in 0..MAX_SYMLINK_DEPTH {
        let Ok(target) = path.read_link() else { break };
        path = get_parent_directory(&path).join(target);
    }
    let existing_prefix = path.ancestors().skip(1).find_map(|ancestor| {
        let canonical = Path::new(".").join(ancestor).canonicalize().ok()?;
        Some(canonical.join(path.strip_prefix(ancestor).ok()?))
    });
    existing_prefix.unwrap_or(path)
}

/// Whether `file` is in `directory` or below it, after following symlinks.
pub fn is_inside_directory(file: &Path, directory: &Path) -> bool {
    let file = resolve_path(file);
    file.strip_prefix(resolve_path(directory))
        .is_ok_and(|rest| rest.iter().all(|component| component != ".."))
}

/// Returns the path from `directory` to `file` with `/` as the separator. If `file` is itself a
/// symlink, it keeps its own name.
pub fn to_relative_name(file: &Path, directory: &Path) -> String {
    let file = resolve_path(get_parent_directory(file)).join(file.file_name().unwrap_or_default());
    let relative = pathdiff::diff_paths(&file, resolve_path(directory)).unwrap_or(file);
    relative.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
