//! Tags, by which game logic recognizes a terrain without knowing its key.

use derive_more::Display;
use serde::Deserialize;
use strum::VariantArray;

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Deserialize, VariantArray)]
#[display(rename_all = "lowercase")]
pub enum TerrainTag {
    /// Frozen water. In a world it counts as water, and no site is placed on it.
    Ice,
    // Each of the following marks a site of that type on an expedition's world map.
    Village,
    Fort,
    Ruins,
    Ziggurat,
    Pass,
    Lair,
}

/// Returns the tags of a terrain that has no `tags` field, as in files that predate the field.
///
/// Game logic used to recognize such a terrain by its `key`, which was the tag's name.
pub(super) fn infer_tags_from_key(key: &str) -> Vec<TerrainTag> {
    let matches_key = |tag: &TerrainTag| tag.to_string().eq_ignore_ascii_case(key.trim());
    TerrainTag::VARIANTS.iter().copied().filter(matches_key).collect()
}
