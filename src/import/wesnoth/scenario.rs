//! Finds a scenario's own map in a WML document, and reports the content that is dropped.

use std::collections::BTreeMap;

use super::wml::{WmlAttribute, WmlDocument, WmlTag};
use crate::{
    file_io::{FileError, SourceText, quote_excerpt},
    import::ImportContext,
    simulation::lint::MapWarning,
};

const SCENARIO_TAGS: [&str; 4] = ["scenario", "multiplayer", "test", "tutorial"];
const MAX_LISTED_NAMES: usize = 8;

pub(super) enum MapData<'a> {
    /// `key` is the position for errors, in case `text` was concatenated from several strings.
    Inline {
        key: &'a str,
        text: &'a str,
    },
    File(SourceText),
}

/// The first scenario tag with a map, or else the root, where Wesnoth's editor writes a scenario.
pub(super) fn find_scenario<'a, 'text>(document: &'a WmlDocument<'text>) -> &'a WmlTag<'text> {
    let root = &document.root;
    let mut candidates = list_scenarios(root).chain([root]);
    let with_map = candidates.find(|tag| find_map_attribute(tag).is_some());
    with_map.or_else(|| list_scenarios(root).next()).unwrap_or(root)
}

fn list_scenarios<'a, 'text>(root: &'a WmlTag<'text>) -> impl Iterator<Item = &'a WmlTag<'text>> {
    root.children.iter().filter(|tag| SCENARIO_TAGS.contains(&tag.name))
}

/// As in Wesnoth, `map_data` overrides `map_file`. Version 1.11 wrote `[map] data=`.
fn find_map_attribute<'a, 'text>(scenario: &'a WmlTag<'text>) -> Option<&'a WmlAttribute<'text>> {
    scenario
        .get_attribute("map_data")
        .or_else(|| scenario.get_attribute("map_file"))
        .or_else(|| scenario.children.iter().find(|tag| tag.name == "map")?.get_attribute("data"))
}

/// `scenario` is a tag of `document`, which was parsed from `source`.
pub(super) fn load_map_data<'a>(
    context: &ImportContext,
    source: &SourceText,
    document: &'a WmlDocument,
    scenario: &'a WmlTag,
) -> Result<MapData<'a>, FileError> {
    let Some(WmlAttribute { key, value }) = find_map_attribute(scenario) else {
        // Campaigns wrap `map_data` in a macro of their own, such as `{MAP 01_Fort.map}`.
        return match scenario.macro_calls.iter().find_map(|call| find_map_argument(call)) {
            Some(name) => read_map_file(context, source, name, name),
            None => Err(source.error_at_substring(
                scenario.name,
                "there is no scenario with a `map_data` or `map_file` of its own",
            )),
        };
    };
    let call = value.trim().strip_prefix('{').and_then(|call| call.strip_suffix('}'));
    match call.map(str::trim) {
        None if *key == "map_file" => read_map_file(context, source, key, value.trim()),
        None => Ok(MapData::Inline { key, text: value }),
        Some(call) => match document.definitions.get(call) {
            Some(body) if *key == "map_file" => read_map_file(context, source, key, body.trim()),
            Some(body) => Ok(MapData::Inline { key, text: body.trim().trim_matches('"') }),
            None => read_map_file(context, source, key, find_map_argument(call).unwrap_or(call)),
        },
    }
}

fn find_map_argument(macro_call: &str) -> Option<&str> {
    let mut words = macro_call.split_whitespace().map(|word| word.trim_matches(['"', '(', ')']));
    words.find(|word| word.ends_with(".map"))
}

/// Wesnoth resolves `name` against its data directory or an add-on's `maps` directory. Neither is
/// known here, so the usual locations relative to the scenario are tried. `key` positions the error.
fn read_map_file(
    context: &ImportContext,
    source: &SourceText,
    key: &str,
    name: &str,
) -> Result<MapData<'static>, FileError> {
    let name = name.trim_start_matches(['~', '@']).replace('\\', "/");
    let in_maps = name.rsplit_once("maps/").map_or(name.as_str(), |(_, suffix)| suffix);
    let file_name = name.rsplit('/').next().unwrap_or_default();
    let candidates = [
        name.clone(),
        format!("../maps/{in_maps}"),
        format!("maps/{in_maps}"),
        format!("../../maps/{in_maps}"),
        file_name.to_owned(),
    ];
    let map = candidates
        .iter()
        .find_map(|candidate| context.read_text(&context.resolve_relative_path(candidate)).ok());
    map.map(MapData::File).ok_or_else(|| {
        let cause = format!(
            "the map {} cannot be read from the scenario's directory, `maps`, `../maps` or \
             `../../maps`",
            quote_excerpt(file_name)
        );
        source.error_at_substring(key, cause)
    })
}

/// Names everything in `document` other than the map and the sides of `scenario`.
pub(super) fn list_dropped_content(document: &WmlDocument, scenario: &WmlTag) -> Vec<MapWarning> {
    let sides = scenario.children.iter().filter(|tag| tag.name == "side");
    let mut parents: Vec<_> = sides.clone().chain([scenario]).collect();
    if !std::ptr::eq(scenario, &document.root) {
        parents.push(&document.root);
    }
    let (events, other_tags): (Vec<_>, Vec<_>) = parents
        .iter()
        .flat_map(|parent| &parent.children)
        .filter(|&tag| !std::ptr::eq(tag, scenario) && !matches!(tag.name, "side" | "map"))
        .partition(|tag| tag.name == "event");
    let event_names = events.iter().map(|event| event.get_value("name").unwrap_or("unnamed"));
    let macro_calls = parents.iter().flat_map(|parent| &parent.macro_calls);
    let messages = [
        describe_dropped("events", event_names),
        describe_dropped("leader units", sides.filter_map(|side| side.get_value("type"))),
        describe_dropped("tags", other_tags.iter().map(|tag| tag.name)),
        describe_dropped("macros", macro_calls.filter_map(|call| call.split_whitespace().next())),
        document.has_conditionals.then(|| {
            "conditions such as `#ifdef` were read as for the normal difficulty".to_owned()
        }),
    ];
    messages.into_iter().flatten().map(MapWarning::without_coord).collect()
}

/// `None` if `names` is empty.
fn describe_dropped<'a>(category: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    let mut entries: Vec<_> = counts
        .iter()
        .take(MAX_LISTED_NAMES)
        .map(|(name, &count)| match count {
            1 => quote_excerpt(name),
            _ => format!("{} ({count} times)", quote_excerpt(name)),
        })
        .collect();
    if counts.len() > MAX_LISTED_NAMES {
        entries.push(format!("and {} more", counts.len() - MAX_LISTED_NAMES));
    }
    (!entries.is_empty())
        .then(|| format!("the scenario's {category} were dropped: {}", entries.join(", ")))
}
