//! Files that a save or a map refers to by name and content hash, and the store of their copies.
//!
//! Such a reference can be shared: it holds neither a path on the user's machine nor the content.

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Deserializer, Serialize, de};

use super::{FileError, create_directory, get_parent_directory, read_file, write_file_with};

/// A BLAKE3 hash, written as 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ContentHash(blake3::Hash);

/// Identifies one version of a file, and of the files that it names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AssetRef {
    pub name: String,
    pub hash: ContentHash,
    /// A model's materials, buffers and textures, by their names relative to the model.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub dependencies: BTreeMap<String, ContentHash>,
}

/// How a map or a save names another file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum FileRef {
    /// The current version of the file at this path.
    Path(String),
    Pinned(AssetRef),
}

/// An [`AssetRef`] with the contents that were read, which are never serialized.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AssetData {
    pub reference: AssetRef,
    #[serde(skip)]
    contents: Vec<(ContentHash, Arc<[u8]>)>,
}

/// A directory of files that are named by their hashes. The default store keeps nothing.
#[derive(Clone, Debug, Default)]
pub struct AssetStore {
    directory: Option<PathBuf>,
}

impl ContentHash {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes))
    }
}

impl From<ContentHash> for String {
    fn from(hash: ContentHash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for ContentHash {
    type Error = blake3::HexError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

impl FileRef {
    pub fn name(&self) -> &str {
        match self {
            Self::Path(name) | Self::Pinned(AssetRef { name, .. }) => name,
        }
    }

    /// Resolves the name relative to `directory`. Accepts `\` as a separator on any platform.
    pub fn to_path(&self, directory: &Path) -> PathBuf {
        directory.join(self.name().trim().replace('\\', "/"))
    }
}

/// `#[serde(untagged)]` would replace the cause of an error with a generic message.
impl<'de> Deserialize<'de> for FileRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FileRefVisitor)
    }
}

struct FileRefVisitor;

impl<'de> de::Visitor<'de> for FileRefVisitor {
    type Value = FileRef;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a path in quotes, or a `name` and a `hash`")
    }

    fn visit_str<E: de::Error>(self, path: &str) -> Result<FileRef, E> {
        Ok(FileRef::Path(path.into()))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, fields: A) -> Result<FileRef, A::Error> {
        AssetRef::deserialize(de::value::MapAccessDeserializer::new(fields)).map(FileRef::Pinned)
    }
}

impl AssetData {
    pub fn new(name: String, bytes: Arc<[u8]>) -> Self {
        let hash = ContentHash::from_bytes(&bytes);
        let reference = AssetRef { name, hash, dependencies: BTreeMap::new() };
        Self { reference, contents: vec![(hash, bytes)] }
    }

    pub fn is_loaded(&self) -> bool {
        !self.contents.is_empty()
    }

    pub fn add_dependency(&mut self, name: String, bytes: Arc<[u8]>) {
        let hash = ContentHash::from_bytes(&bytes);
        self.reference.dependencies.insert(name, hash);
        self.contents.push((hash, bytes));
    }
}

/// An asset whose contents were not found.
impl From<AssetRef> for AssetData {
    fn from(reference: AssetRef) -> Self {
        Self { reference, contents: Vec::new() }
    }
}

impl fmt::Debug for AssetData {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.reference.fmt(formatter)
    }
}

impl AssetStore {
    pub fn new(directory: PathBuf) -> Self {
        Self { directory: Some(directory) }
    }

    /// Copies the contents of `asset` into the store, unless they are there.
    pub fn insert(&self, asset: &AssetData) -> Result<(), FileError> {
        for (hash, bytes) in &asset.contents {
            if let Some(path) = self.get_path(*hash)
                && !path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64)
            {
                create_directory(get_parent_directory(&path))?;
                write_file_with(&path, |file| file.write_all(bytes))?;
            }
        }
        Ok(())
    }

    /// Returns the contents with `hash`, from the store or else from `fallback_path`.
    pub fn read_by_hash(
        &self,
        hash: ContentHash,
        fallback_path: &Path,
    ) -> Result<Vec<u8>, FileError> {
        let read_matching = |path: &Path| {
            read_file(path).ok().filter(|bytes| ContentHash::from_bytes(bytes) == hash)
        };
        let stored = self.get_path(hash).and_then(|path| read_matching(&path));
        stored.or_else(|| read_matching(fallback_path)).ok_or_else(|| {
            let state = if fallback_path.exists() { "has changed" } else { "is missing" };
            let cause = format!("{state}, and the asset store has no copy of the saved version");
            FileError::new(fallback_path.display(), cause)
        })
    }

    fn get_path(&self, hash: ContentHash) -> Option<PathBuf> {
        self.directory.as_ref().map(|directory| directory.join(hash.to_string()))
    }
}
