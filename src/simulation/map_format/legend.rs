//! Assigns the keys of the `legend` field.

use super::syntax::{format_collection, quote_string};
use crate::simulation::{
    content::TerrainId,
    map::{Map, TileId},
};

/// Short keys for the terrains of a map's ground.
pub(super) struct TerrainLegend {
    entries: Vec<(String, TerrainId)>,
    /// The index in `entries` of each terrain's key, by the terrain's index.
    entry_indices: Vec<Option<usize>>,
}

impl TerrainLegend {
    pub fn new(map: &Map, previous_entries: &[(&str, &str)]) -> Self {
        let terrains = &map.content().terrains;
        let resolve = |&(key, name): &(&str, &str)| Some((key.to_owned(), terrains.find_id(name)?));
        let entries = previous_entries.iter().filter_map(resolve).collect();
        let mut legend = Self { entries, entry_indices: Vec::new() };
        for (id, terrain) in terrains.iter() {
            let is_ground = |tile: TileId| map[tile].terrain == id && map[tile].thickness.is_none();
            let mut index = legend.entries.iter().position(|&(_, other_id)| other_id == id);
            if index.is_none() && map.tile_ids().any(is_ground) {
                index = Some(legend.entries.len());
                legend.entries.push((legend.find_free_key(&terrain.key), id));
            }
            legend.entry_indices.push(index);
        }
        legend
    }

    /// Returns the shortest prefix of the letters of `name` that is not a key yet.
    fn find_free_key(&self, name: &str) -> String {
        let mut letters = name.chars().filter(char::is_ascii_alphabetic);
        let mut key = String::new();
        while key.is_empty()
            || self.entries.iter().any(|(other, _)| other.eq_ignore_ascii_case(&key))
        {
            key.push(letters.next().unwrap_or('x').to_ascii_lowercase());
        }
        key
    }

    pub fn get_key(&self, terrain: TerrainId) -> &str {
        self.entry_indices[terrain.index()].map_or("", |index| &self.entries[index].0)
    }

    pub fn format(&self, map: &Map) -> String {
        let terrains = &map.content().terrains;
        let format_entry = |(key, id): &(String, TerrainId)| {
            format!("{}: {}", quote_string(key), quote_string(&terrains[*id].key))
        };
        format_collection("legend", ['{', '}'], self.entries.iter().map(format_entry))
    }
}
