//! Error recovery for entries that no longer match a map's `source`.

use super::schema::MapFile;
use crate::file_io::FileError;

/// Locating an error takes time linear in its offset, so a file with more errors is rejected.
const MAX_SKIPPED_ENTRIES: usize = 200;

/// Downgrades the errors of single entries to warnings in a file that the editor wrote, because
/// its `source` may have changed since. In a handwritten file they remain errors.
pub(super) struct SkippedEntries<'a> {
    /// `None` for a file without `source_size`.
    warnings: Option<&'a mut Vec<String>>,
}

impl<'a> SkippedEntries<'a> {
    pub fn new(file: &MapFile, warnings: &'a mut Vec<String>) -> Self {
        Self { warnings: file.source_size.map(|_| warnings) }
    }

    pub fn downgrade_error(&mut self, result: Result<(), FileError>) -> Result<(), FileError> {
        match (result, &mut self.warnings) {
            (Err(error), Some(warnings)) if warnings.len() < MAX_SKIPPED_ENTRIES => {
                warnings.push(format!("{error}; the entry is skipped"));
                Ok(())
            }
            (result, _) => result,
        }
    }

    /// Calls `apply_entry` for each of `entries`, and downgrades its errors.
    pub fn apply_each<T>(
        &mut self,
        entries: &[T],
        mut apply_entry: impl FnMut(&T) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        entries.iter().try_for_each(|entry| self.downgrade_error(apply_entry(entry)))
    }
}
