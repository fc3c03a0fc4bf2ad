//! File access: bounded reads, atomic writes, locks, and errors with a line and a column.

mod asset;
mod atomic_write;
mod base64_bytes;
mod error;
mod image_codec;
mod lock;
mod panics;
mod paths;
mod source_text;
mod version;

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

pub use asset::{AssetData, AssetRef, AssetStore, ContentHash, FileRef};
pub use atomic_write::{remove_stale_temporaries, write_file, write_file_with};
pub use base64_bytes::Base64Bytes;
pub use error::{FileError, TextPosition, is_terminal_control, quote_excerpt, to_printable};
pub use image_codec::{decode_image, encode_png, write_png};
pub use lock::{FileInUseError, FileLocks, LockedFile};
pub use panics::{catch_panic, set_panic_callback};
pub use paths::{
    UserDirectories, get_file_name, get_parent_directory, is_inside_directory, to_relative_name,
};
pub use source_text::SourceText;
pub use version::FormatVersion;

const MAX_FILE_MIB: u64 = 1024;

/// Reads a whole file. Rejects a device, a pipe or a file over `MAX_FILE_MIB` without reading it.
pub fn read_file(path: &Path) -> Result<Vec<u8>, FileError> {
    let read = || {
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        if metadata.len() > MAX_FILE_MIB << 20 {
            return Err(io::Error::other(format!(
                "it is larger than the limit of {MAX_FILE_MIB} MiB"
            )));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|error| FileError::new(path.display(), format!("cannot be read: {error}")))
}

/// Creates the directory `path` and its missing ancestors.
pub fn create_directory(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path)
        .map_err(|error| FileError::new(path.display(), format!("cannot be made: {error}")))
}
