//! Finds the files that a model references, whose paths were often written on another computer.

use std::{
    collections::HashMap,
    ffi::{OsStr, OsString},
    path::{Component, Path, PathBuf},
};

use super::diagnostics::ModelDiagnostics;
use crate::{
    file_io::{FileError, quote_excerpt},
    import::ImportContext,
};

/// Charged to the import's byte budget for each reference, which bounds their number.
const LOOKUP_COST_BYTES: u64 = 64 << 10;
const MAX_REFERENCE_LENGTH: usize = 4096;

pub(super) struct ResolvedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

pub(super) struct FileResolver<'a> {
    context: &'a ImportContext<'a>,
    /// The entries of each listed directory, by lowercase name.
    listings: HashMap<PathBuf, HashMap<String, OsString>>,
}

impl<'a> FileResolver<'a> {
    pub fn new(context: &'a ImportContext<'a>) -> Self {
        Self { context, listings: HashMap::new() }
    }

    /// Reads `reference`, relative to the file `referrer` or else to the model. Falls back on its
    /// last two components, then on its file name, then on each of those in any letter case.
    /// The error is that of the path as written.
    pub fn read_file(
        &mut self,
        referrer: &Path,
        reference: &str,
        diagnostics: &mut ModelDiagnostics,
    ) -> Result<ResolvedFile, FileError> {
        self.context.consume_byte_budget(LOOKUP_COST_BYTES)?;
        let unreadable =
            |cause| self.context.create_error(format!("{} {cause}", quote_excerpt(reference)));
        if reference.len() > MAX_REFERENCE_LENGTH {
            return Err(unreadable("is too long for a path"));
        }
        let normalized = reference.trim().trim_matches('"').replace('\\', "/");
        let normalized = normalized.strip_prefix("file://").unwrap_or(&normalized);
        let candidates = list_candidates([referrer, self.context.path], normalized);
        let mut first_error = None;
        for ignores_case in [false, true] {
            for (index, (directory, relative)) in candidates.iter().enumerate() {
                let mut path = directory.join(relative);
                if ignores_case {
                    match self.find_ignoring_case(directory, relative) {
                        Some(found) if found != path => path = found,
                        _ => continue,
                    }
                }
                match self.context.read_bytes(&path) {
                    Ok(bytes) => {
                        if ignores_case || index > 0 {
                            let note = format!("{normalized} was found as {}", path.display());
                            diagnostics.notes.push(note);
                        }
                        return Ok(ResolvedFile { path, bytes });
                    }
                    Err(error) => first_error = first_error.or(Some(error)),
                }
            }
        }
        Err(first_error.unwrap_or_else(|| self.context.create_error("it references an empty path")))
    }

    /// The only direct file-system access of the model importers. Called after every read failed.
    fn find_ignoring_case(&mut self, directory: &Path, relative: &Path) -> Option<PathBuf> {
        let to_key = |name: &OsStr| name.to_string_lossy().to_lowercase();
        let mut path = directory.to_owned();
        for component in relative.components() {
            match component {
                Component::Normal(name) => {
                    let listing = self.listings.entry(path.clone()).or_insert_with(|| {
                        let entries = Path::new(".").join(&path).read_dir().into_iter().flatten();
                        let mut names: Vec<_> =
                            entries.flatten().map(|entry| entry.file_name()).collect();
                        // Makes the choice among names that differ only in case deterministic.
                        names.sort();
                        names.into_iter().map(|name| (to_key(&name), name)).collect()
                    });
                    path.push(listing.get(&to_key(name))?);
                }
                Component::CurDir | Component::ParentDir => path.push(component),
                Component::Prefix(_) | Component::RootDir => return None,
            }
        }
        Some(path)
    }
}

/// Pairs of a directory and a path relative to it, in order of preference.
fn list_candidates<'a>(referrers: [&'a Path; 2], reference: &'a str) -> Vec<(&'a Path, &'a Path)> {
    let get_suffix = |index| {
        reference.rmatch_indices('/').nth(index).map(|(offset, _)| &reference[offset + 1..])
    };
    // Opening a UNC path would contact the host that it names.
    let as_written = Some(reference).filter(|path| !path.starts_with("//"));
    let mut candidates = Vec::new();
    for suffix in [as_written, get_suffix(1), get_suffix(0)].into_iter().flatten() {
        for referrer in referrers {
            let candidate = (referrer.parent().unwrap_or(Path::new("")), Path::new(suffix));
            if !suffix.is_empty() && !candidates.contains(&candidate) {
                candidates.push(candidate);
            }
        }
    }
    candidates
}
