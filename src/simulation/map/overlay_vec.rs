//! A copy-on-write vector that copies single items instead of the whole buffer.

use std::{ops::Index, sync::Arc};

/// At this many overrides, a clone copies the shared buffer and merges them into it.
const MAX_OVERRIDES: usize = 2048;

/// A buffer that clones share, plus the items that this clone overrides or appends.
#[derive(Clone, Debug)]
pub(super) struct OverlayVec<T> {
    shared: Arc<Vec<T>>,
    /// Sorted by index.
    overrides: Vec<(usize, T)>,
    /// Bit `index % 64` is set for every override, so that most reads skip the binary search.
    override_mask: u64,
    len: usize,
}

impl<T: Clone> OverlayVec<T> {
    pub fn new(items: Vec<T>) -> Self {
        Self { len: items.len(), shared: Arc::new(items), overrides: Vec::new(), override_mask: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, item: T) {
        self.flatten_if_full();
        if self.is_uniquely_owned() {
            Arc::make_mut(&mut self.shared).push(item);
        } else {
            self.insert_override(self.overrides.len(), self.len, item);
        }
        self.len += 1;
    }

    pub fn get_mut(&mut self, index: usize) -> &mut T {
        self.flatten_if_full();
        if self.is_uniquely_owned() {
            return &mut Arc::make_mut(&mut self.shared)[index];
        }
        let position = self.find_override(index).unwrap_or_else(|position| {
            self.insert_override(position, index, self.shared[index].clone());
            position
        });
        &mut self.overrides[position].1
    }

    fn flatten_if_full(&mut self) {
        if self.overrides.len() >= MAX_OVERRIDES {
            let items = Arc::make_mut(&mut self.shared);
            for (index, item) in self.overrides.drain(..) {
                match items.get_mut(index) {
                    Some(old) => *old = item,
                    None => items.push(item),
                }
            }
            self.override_mask = 0;
        }
    }

    fn is_uniquely_owned(&self) -> bool {
        self.overrides.is_empty() && Arc::strong_count(&self.shared) == 1
    }

    fn insert_override(&mut self, position: usize, index: usize, item: T) {
        self.overrides.insert(position, (index, item));
        self.override_mask |= 1 << (index % 64);
    }
}

impl<T> OverlayVec<T> {
    /// Returns the position of `index` in `overrides`, or else the position at which to insert it.
    fn find_override(&self, index: usize) -> Result<usize, usize> {
        self.overrides.binary_search_by_key(&index, |&(other, _)| other)
    }
}

impl<T> Index<usize> for OverlayVec<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        if self.override_mask & 1 << (index % 64) != 0
            && let Ok(position) = self.find_override(index)
        {
            return &self.overrides[position].1;
        }
        &self.shared[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_to_a_clone_leave_the_original_unchanged() {
        // The second length exceeds `MAX_OVERRIDES`, so the clone is flattened.
        for length in [10, MAX_OVERRIDES + 10] {
            let original = OverlayVec::new(vec![0; length]);
            let mut clone = original.clone();
            clone.push(length);
            for index in (0..length).rev() {
                *clone.get_mut(index) = index;
            }
            assert_eq!(original.len(), length);
            assert!((0..length).all(|index| original[index] == 0));
            assert!((0..=length).all(|index| clone[index] == index));
        }
    }
}
