//! Atomic writes.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
    time::Duration,
};

use atomic_write_file::AtomicWriteFile;

use super::{
    FileError,
    paths::{get_file_name, get_parent_directory, resolve_path},
};

/// A temporary file that is younger than this may belong to a write in progress.
const MIN_STALE_TEMPORARY_AGE: Duration = Duration::from_mins(1);
/// The length of the random suffix in a temporary file's name, `.NAME.xxxxxx`.
const TEMPORARY_SUFFIX_LENGTH: usize = 6;

/// Like [`write_file_with`], and removes the temporary files that interrupted writes of `path` left.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let target = resolve_path(path);
    let target_name = get_file_name(&target);
    remove_stale_temporaries(get_parent_directory(&target), |name| name == target_name);
    write_file_with(path, |file| file.write_all(bytes))
}

/// Replaces the file at `path` with the output of `fill` in one step, so that a failed write
/// leaves the old file intact. Follows symlinks, and writes directly to a device or a pipe.
pub fn write_file_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let replace = || match path.metadata() {
        Ok(metadata) if !metadata.is_file() => fill(&mut File::options().write(true).open(path)?),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => {
            let mut file = AtomicWriteFile::open(resolve_path(path))?;
            fill(&mut file)?;
            file.commit()
        }
    };
    replace().map_err(|error| FileError::new(path.display(), format!("cannot be written: {error}")))
}

/// Removes from `directory` the temporary files of interrupted writes whose target's name
/// satisfies `is_target`. A file that cannot be removed is left for the next call.
pub fn remove_stale_temporaries(directory: &Path, is_target: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().and_then(parse_target_name).is_some_and(&is_target)
            && let Ok(modified) = entry.metadata().and_then(|metadata| metadata.modified())
            && modified.elapsed().is_ok_and(|age| age >= MIN_STALE_TEMPORARY_AGE)
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

fn parse_target_name(temporary_name: &str) -> Option<&str> {
    let (target_name, suffix) = temporary_name.strip_prefix('.')?.rsplit_once('.')?;
    let is_random = suffix.len() == TEMPORARY_SUFFIX_LENGTH
        && suffix.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_random.then_some(target_name)
}
