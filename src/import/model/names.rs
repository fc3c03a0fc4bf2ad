//! Matches the names of objects and materials against `water`, `data` and `startN`.

use crate::simulation::map::Side;

/// Words that can follow `water` or `data` without naming a different thing.
const QUALIFIERS: &[&str] = &[
    "area", "blue", "body", "circle", "clear", "cube", "cylinder", "dark", "deep", "east", "flat",
    "geo", "geometry", "green", "grid", "hex", "hexes", "high", "lake", "layer", "left", "level",
    "light", "lod", "low", "lower", "main", "mat", "material", "mesh", "moat", "mtl", "north",
    "obj", "object", "ocean", "plane", "pond", "pool", "right", "river", "sea", "sg", "shader",
    "shallow", "shape", "south", "still", "stream", "surface", "tex", "texture", "tile", "tiles",
    "top", "upper", "volume", "water", "west",
];
/// With `water` after them, these do not name water.
const NON_WATER_PREFIXES: &[&str] = &["above", "break", "cut", "no", "non", "over", "under"];

/// How clearly a name contains a keyword, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NameMatch {
    None,
    /// Inside another word: `Watermill`, `Database`.
    Substring,
    /// A whole word that may describe the next: `WaterTower`, `DataCenter`.
    Modifier,
    /// `Water.001`, `PondWater`, `seawater`, `Water_Plane`, `DataLayer`.
    Certain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StartNameMatch {
    None,
    /// Resembles a start but names no side: `start`, `start0`, `Start2ndFloor`.
    Invalid,
    Side(Side),
}

pub(super) fn match_water(name: &str) -> NameMatch {
    if !name.as_bytes().windows(5).any(|window| window.eq_ignore_ascii_case(b"water")) {
        return NameMatch::None;
    }
    let words = split_words(name);
    let matches = words.iter().enumerate().filter_map(|(index, word)| {
        let (prefix, suffix) = word.split_once("water")?;
        let previous = words[..index].last().filter(|_| prefix.is_empty());
        Some(if NON_WATER_PREFIXES.contains(&previous.map_or(prefix, String::as_str)) {
            NameMatch::Substring
        } else {
            match_remainder(suffix, &words[index + 1..])
        })
    });
    matches.max().unwrap_or(NameMatch::None)
}

/// Only the beginning of `name` can match.
pub(super) fn match_data(name: &str) -> NameMatch {
    if strip_keyword(name, "data").is_none() {
        return NameMatch::None;
    }
    let words = split_words(name);
    let suffix = words.first().and_then(|word| word.strip_prefix("data"));
    suffix.map_or(NameMatch::Substring, |suffix| match_remainder(suffix, &words[1..]))
}

pub(super) fn match_start(name: &str) -> StartNameMatch {
    let Some(rest) = strip_keyword(name, "start") else { return StartNameMatch::None };
    let rest = rest.trim_start_matches([' ', '_', '-']);
    let suffix = rest.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = &rest[..rest.len() - suffix.len()];
    // One letter distinguishes the starts of a side: `start1a`, `start1b`.
    let continues_with_word =
        suffix.chars().take_while(|character| character.is_alphabetic()).count() > 1;
    match digits.parse() {
        Ok(number) if !continues_with_word => StartNameMatch::Side(Side(number)),
        _ if digits.is_empty() && suffix.contains(char::is_alphabetic) => StartNameMatch::None,
        _ => StartNameMatch::Invalid,
    }
}

fn strip_keyword<'a>(name: &'a str, keyword: &str) -> Option<&'a str> {
    let (prefix, rest) = name.split_at_checked(keyword.len())?;
    prefix.eq_ignore_ascii_case(keyword).then_some(rest)
}

/// `suffix` follows the keyword inside its word, and `next_words` follow that word.
fn match_remainder(suffix: &str, next_words: &[String]) -> NameMatch {
    let is_qualifier = |word: &str| word.len() <= 1 || QUALIFIERS.contains(&word);
    if !is_qualifier(suffix) {
        NameMatch::Substring
    } else if next_words.iter().all(|word| is_qualifier(word)) {
        NameMatch::Certain
    } else {
        NameMatch::Modifier
    }
}

/// Lowercase words, split at non-letters and at camel-case boundaries.
fn split_words(name: &str) -> Vec<String> {
    let mut separated = String::new();
    let mut follows_lowercase = false;
    for character in name.chars() {
        if follows_lowercase && character.is_uppercase() {
            separated.push(' ');
        }
        separated.push(if character.is_alphabetic() { character } else { ' ' });
        follows_lowercase = character.is_lowercase();
    }
    separated.split_whitespace().map(str::to_lowercase).collect()
}
