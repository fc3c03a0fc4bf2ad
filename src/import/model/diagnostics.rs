//! Collects the warnings and notes of one model, without duplicates and up to a limit.

use std::collections::BTreeSet;

use crate::{file_io::quote_excerpt, simulation::lint::MapWarning};

const MAX_MESSAGE_COUNT: usize = 40;
const MAX_LISTED_NAME_COUNT: usize = 6;

#[derive(Default)]
pub(super) struct ModelDiagnostics {
    /// What was ignored or guessed.
    pub warnings: ModelMessageList,
    /// Descriptions that need no action.
    pub notes: ModelMessageList,
}

#[derive(Default)]
pub(super) struct ModelMessageList {
    messages: Vec<String>,
    omitted_count: usize,
}

impl ModelMessageList {
    pub fn push(&mut self, message: impl Into<String>) {
        let message = message.into();
        if self.messages.contains(&message) {
            return;
        }
        if self.messages.len() < MAX_MESSAGE_COUNT {
            self.messages.push(message);
        } else {
            self.omitted_count += 1;
        }
    }

    /// Adds `description` followed by the first few of `names`, unless `names` is empty.
    pub fn push_names<'a>(&mut self, description: &str, names: impl IntoIterator<Item = &'a str>) {
        let names: BTreeSet<_> = names.into_iter().collect();
        let listed: Vec<_> =
            names.iter().take(MAX_LISTED_NAME_COUNT).map(|name| quote_excerpt(name)).collect();
        match names.len() - listed.len() {
            _ if names.is_empty() => {}
            0 => self.push(format!("{description}: {}", listed.join(", "))),
            rest => self.push(format!("{description}: {} and {rest} more", listed.join(", "))),
        }
    }

    pub fn into_warnings(mut self) -> impl Iterator<Item = MapWarning> {
        if self.omitted_count > 0 {
            self.messages.push(format!("and {} more about the model", self.omitted_count));
        }
        self.messages.into_iter().map(MapWarning::without_coord)
    }
}
