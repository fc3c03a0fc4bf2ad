//! Generates proper names from syllables.

use rand::seq::IndexedRandom;
use serde::Deserialize;

use crate::simulation::skirmish::SeededRng;

const CANDIDATE_COUNT: usize = 50;

/// The prefixes and the suffixes, each as a list separated by spaces.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Tongue")]
pub(super) struct NameGenerator(String, String);

impl NameGenerator {
    /// Returns a name that is not in `used_names`, and appends it to them. Prefers the initial
    /// that the fewest used names have.
    pub fn generate_name(&self, used_names: &mut Vec<String>, rng: &mut SeededRng) -> String {
        let syllable_lists =
            [&self.0, &self.1].map(|list| list.split_whitespace().collect::<Vec<_>>());
        let count_same_initial = |name: &String| {
            used_names.iter().filter(|used| used.chars().next() == name.chars().next()).count()
        };
        let name = (0..CANDIDATE_COUNT)
            .map(|_| {
                let syllables = syllable_lists.iter().filter_map(|list| list.choose(rng).copied());
                syllables.collect::<String>()
            })
            .filter(|candidate| !used_names.contains(candidate))
            .min_by_key(count_same_initial)
            .unwrap_or_else(|| format!("Nameless {}", used_names.len()));
        used_names.push(name.clone());
        name
    }
}
