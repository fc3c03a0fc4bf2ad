//! Text for players in configuration files and saves.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a text in quotes, or `(key: \"message-key\")`")]
pub enum ConfigText {
    /// Shown as it is. Version 1 saves have only literals.
    Literal(String),
    /// A message in `assets/locales/`, written `(key: "expedition-perk-lunge")`.
    Message { key: String },
}

impl Default for ConfigText {
    fn default() -> Self {
        Self::Literal(String::new())
    }
}

impl ConfigText {
    /// The key or the literal, for lookups and diagnostics.
    pub fn as_identifier(&self) -> &str {
        match self {
            Self::Literal(text) => text,
            Self::Message { key } => key,
        }
    }
}
