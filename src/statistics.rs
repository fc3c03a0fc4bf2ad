//! Order statistics, which are robust against outliers.

use std::cmp::Ordering;

/// Returns the value that `fraction` of `values` lie below.
///
/// Returns `None` if `values` is empty, or if `fraction` is 1 or more.
pub fn find_quantile(values: impl IntoIterator<Item = f32>, fraction: f32) -> Option<f32> {
    let values: Vec<_> = values.into_iter().collect();
    let rank = (values.len() as f32 * fraction) as usize;
    select_by_rank(values, rank, f32::total_cmp)
}

/// Like [`find_quantile`], but returns 0 instead of `None`.
pub fn compute_quantile(values: impl IntoIterator<Item = f32>, fraction: f32) -> f32 {
    find_quantile(values, fraction).unwrap_or_default()
}

/// Returns the upper median of `values`, or 0 if it is empty.
pub fn compute_median(values: impl IntoIterator<Item = f32>) -> f32 {
    compute_quantile(values, 0.5)
}

/// Like [`find_quantile`], for ordered types such as counts and durations, with an exact rank.
pub fn find_percentile<T: Ord + Copy>(
    values: impl IntoIterator<Item = T>,
    percent: usize,
) -> Option<T> {
    let values: Vec<_> = values.into_iter().collect();
    let rank = values.len() * percent / 100;
    select_by_rank(values, rank, T::cmp)
}

/// Returns the value that would be at index `rank` if `values` were sorted, in linear time.
fn select_by_rank<T: Copy>(
    mut values: Vec<T>,
    rank: usize,
    compare: impl FnMut(&T, &T) -> Ordering,
) -> Option<T> {
    (rank < values.len()).then(|| *values.select_nth_unstable_by(rank, compare).1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn median_of_even_count_is_upper_middle_value() {
        assert_eq!(compute_median([4.0, 1.0, 3.0, 2.0]), 3.0);
    }

    #[test]
    fn quantile_with_rank_out_of_range_is_none() {
        assert_eq!(find_quantile([], 0.5), None);
        assert_eq!(find_quantile([1.0, 2.0], 1.0), None);
    }

    #[test]
    fn percentile_selects_value_at_exact_rank() {
        assert_eq!(find_percentile((0..200).rev(), 99), Some(198));
    }
}
