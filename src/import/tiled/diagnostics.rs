//! Collects warnings and notes, without duplicates and up to a limit.

use std::collections::BTreeMap;

use crate::{file_io::quote_excerpt, simulation::lint::MapWarning};

/// For each [`MessageTopic`], so that many messages on one do not displace the others.
const MAX_MESSAGE_COUNT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MessageTopic {
    Files,
    Layers,
    Objects,
    Starts,
    Properties,
    Tiles,
    TerrainNames,
}

/// Keeps one message more than the limit for each topic, to record that some were omitted.
#[derive(Default)]
pub(super) struct TiledMessageList(BTreeMap<MessageTopic, Vec<String>>);

impl TiledMessageList {
    pub fn add(&mut self, topic: MessageTopic, message: impl Into<String>) {
        let messages = self.0.entry(topic).or_default();
        let message = message.into();
        if messages.len() <= MAX_MESSAGE_COUNT && !messages.contains(&message) {
            messages.push(message);
        }
    }

    pub fn into_warnings(mut self) -> Vec<MapWarning> {
        for messages in self.0.values_mut() {
            if let Some(excess) = messages.get_mut(MAX_MESSAGE_COUNT) {
                *excess = "and more like the last".to_owned();
            }
        }
        self.0.into_values().flatten().map(MapWarning::without_coord).collect()
    }
}

/// The name of a layer, tileset or object, as it appears in a message.
pub(super) fn quote_name(name: Option<&str>) -> String {
    name.map_or_else(|| "(unnamed)".to_owned(), quote_excerpt)
}
