//! Lists of entries with stable keys, and the typed ids that index them.

use std::{fmt, marker::PhantomData, num::NonZeroU16, ops::Index};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::file_io::{FileError, SourceText, quote_excerpt};

/// Ids could address more entries. This limit bounds the cost of the linear lookups by key.
pub const MAX_CATALOG_ENTRIES: usize = 4096;

/// An entry that files refer to by its key.
pub trait CatalogEntry {
    /// The word for this type of entry in error messages.
    const NOUN: &'static str;

    /// The stable identifier. Lookups ignore ASCII case and surrounding whitespace.
    fn key(&self) -> &str;
}

/// The index of an entry in its [`Catalog`], which is also how it is serialized.
pub struct CatalogId<T> {
    /// Nonzero, so that `Option<CatalogId>` takes two bytes: each tile has six of them.
    index_plus_one: NonZeroU16,
    entry_type: PhantomData<fn() -> T>,
}

impl<T> CatalogId<T> {
    fn from_index(index: u16) -> Option<Self> {
        let index_plus_one = NonZeroU16::MIN.checked_add(index)?;
        Some(Self { index_plus_one, entry_type: PhantomData })
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.index_plus_one.get() - 1)
    }
}

// Deriving the following traits would require them of `T`.
impl<T> Clone for CatalogId<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for CatalogId<T> {}

/// The id of the first entry.
impl<T> Default for CatalogId<T> {
    fn default() -> Self {
        Self { index_plus_one: NonZeroU16::MIN, entry_type: PhantomData }
    }
}

impl<T> PartialEq for CatalogId<T> {
    fn eq(&self, other: &Self) -> bool {
        self.index_plus_one == other.index_plus_one
    }
}

impl<T> Eq for CatalogId<T> {}

impl<T> fmt::Debug for CatalogId<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.index())
    }
}

impl<T> Serialize for CatalogId<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u16(self.index_plus_one.get() - 1)
    }
}

impl<'de, T> Deserialize<'de> for CatalogId<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let index = u16::deserialize(deserializer)?;
        Self::from_index(index).ok_or_else(|| {
            de::Error::custom(format!("id is {index}; expected less than {MAX_CATALOG_ENTRIES}"))
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {noun} called {quoted_name}; there are: {known_keys}")]
pub struct UnknownNameError {
    noun: &'static str,
    quoted_name: String,
    known_keys: String,
}

/// Up to [`MAX_CATALOG_ENTRIES`] entries with distinct keys.
#[derive(Clone, Debug)]
pub struct Catalog<T>(Vec<T>);

impl<T: CatalogEntry> Catalog<T> {
    pub(super) const EMPTY: Self = Self(Vec::new());

    pub fn from_entries(source: &SourceText, entries: Vec<T>) -> Result<Self, FileError> {
        let mut catalog = Self::EMPTY;
        catalog.add_entries(source, entries)?;
        Ok(catalog)
    }

    /// Adds the `entries` of the file `source`. Each replaces an earlier file's entry with the same
    /// key, and takes its id.
    pub(super) fn add_entries(
        &mut self,
        source: &SourceText,
        entries: Vec<T>,
    ) -> Result<(), FileError> {
        let noun = T::NOUN;
        let mut added_indices = Vec::new();
        for entry in entries {
            let key = entry.key();
            let index = self.find_id(key).map_or(self.0.len(), CatalogId::index);
            if added_indices.contains(&index) {
                let cause = format!("the {noun} {} is defined twice", quote_excerpt(key));
                return Err(source.error_at_substring(key, cause));
            }
            if index >= MAX_CATALOG_ENTRIES {
                let cause = format!(
                    "the {noun} {} exceeds the limit of {MAX_CATALOG_ENTRIES} entries",
                    quote_excerpt(key)
                );
                return Err(source.error_at_substring(key, cause));
            }
            added_indices.push(index);
            match self.0.get_mut(index) {
                Some(existing) => *existing = entry,
                None => self.0.push(entry),
            }
        }
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = (CatalogId<T>, &T)> {
        (0..=u16::MAX).map_while(CatalogId::from_index).zip(&self.0)
    }

    /// Whether `id`, which may come from an untrusted file, refers to an entry.
    pub fn contains_id(&self, id: CatalogId<T>) -> bool {
        id.index() < self.0.len()
    }

    pub fn find_id(&self, key: &str) -> Option<CatalogId<T>> {
        self.iter()
            .find(|(_, entry)| entry.key().trim().eq_ignore_ascii_case(key.trim()))
            .map(|(id, _)| id)
    }

    /// Like [`Self::find_id`], with an error that lists the known keys.
    pub fn require_id(&self, key: &str) -> Result<CatalogId<T>, UnknownNameError> {
        self.find_id(key)
            .ok_or_else(|| UnknownNameError::new(T::NOUN, key, self.0.iter().map(T::key)))
    }

    /// Like [`Self::require_id`], with an error at the position of `key` in `source`.
    pub fn resolve_name(&self, source: &SourceText, key: &str) -> Result<CatalogId<T>, FileError> {
        self.require_id(key).map_err(|error| source.error_at_substring(key, error))
    }
}

impl UnknownNameError {
    pub(super) fn new(
        noun: &'static str,
        name: &str,
        known_keys: impl Iterator<Item = impl Into<String>>,
    ) -> Self {
        let known_keys = known_keys.map(Into::into).collect::<Vec<String>>().join(", ");
        Self { noun, quoted_name: quote_excerpt(name), known_keys }
    }
}

impl<T> Index<CatalogId<T>> for Catalog<T> {
    type Output = T;

    fn index(&self, id: CatalogId<T>) -> &T {
        &self.0[id.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn optional_id_takes_two_bytes() {
        assert_eq!(size_of::<Option<CatalogId<()>>>(), 2);
    }

    #[test]
    fn id_is_serialized_as_its_index() {
        let id: CatalogId<()> = ron::from_str("300").unwrap();
        assert_eq!(id.index(), 300);
        assert_eq!(ron::to_string(&id).unwrap(), "300");
        assert!(ron::from_str::<CatalogId<()>>("65535").is_err());
    }
}
