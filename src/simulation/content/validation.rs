//! Range checks for the values in content files.

use std::{fmt::Display, ops::RangeInclusive};

/// Fails unless `value` is in `range`. The error names `field` as the file spells it.
pub(super) fn check_range<T: PartialOrd + Display>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), String> {
    if range.contains(&value) {
        Ok(())
    } else {
        Err(format!("`{field}` is {value}; expected {} to {}", range.start(), range.end()))
    }
}

/// Fails unless `length`, the number of entries in the list `field`, is in `range`.
pub(super) fn check_length(
    field: &str,
    length: usize,
    range: RangeInclusive<usize>,
) -> Result<(), String> {
    if range.contains(&length) {
        Ok(())
    } else {
        let (min, max) = range.into_inner();
        Err(format!("`{field}` has {length} entries; expected {min} to {max}"))
    }
}
