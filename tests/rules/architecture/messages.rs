//! Every `tr!` call matches a Fluent message, and every message is used.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::{ast::Entry, parser, serializer};

use super::{is_identifier_character, read_project_files, read_source_files, split_list};

/// The code builds these keys from content keys.
const CONTENT_KEY_PREFIXES: [&str; 4] =
    ["content-unit-", "content-ability-", "content-terrain-", "content-barrier-"];

/// Returns the variables of each message, by key.
fn load_messages() -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::new();
    for file in read_project_files("assets/locales/en", "ftl") {
        let resource = parser::parse_runtime(file.text.as_str())
            .unwrap_or_else(|(_, errors)| panic!("{}: {errors:?}", file.path.display()));
        for entry in resource.body {
            let Entry::Message(message) = &entry else { continue };
            let key = message.id.name.to_owned();
            let text = serializer::serialize(&fluent_syntax::ast::Resource { body: vec![entry] });
            let variables = (text.split('$').skip(1))
                .map(|rest| {
                    rest.chars()
                        .take_while(|&character| is_identifier_character(character))
                        .collect()
                })
                .collect();
            assert!(messages.insert(key.clone(), variables).is_none(), "{key} is defined twice");
        }
    }
    messages
}

#[test]
fn every_call_passes_the_variables_of_its_message() {
    let messages = load_messages();
    let mut mismatches = Vec::new();
    for file in read_source_files() {
        let calls = file.text.match_indices("tr!(");
        for (index, name) in
            calls.filter(|&(index, _)| !file.text[..index].ends_with(is_identifier_character))
        {
            let items = split_list(&file.text[index + name.len()..]);
            let key = items[0].trim_matches('"');
            let arguments: BTreeSet<_> =
                (items[1..].iter().filter_map(|item| item.split_once('=')))
                    .map(|(name, _)| name.trim().to_owned())
                    .collect();
            if !messages.get(key).is_some_and(|variables| variables.is_subset(&arguments)) {
                let path = file.path.display();
                mismatches.push(format!(
                    "{path}: {key} gets {arguments:?}, needs {:?}",
                    messages.get(key)
                ));
            }
        }
    }
    assert!(mismatches.is_empty(), "{mismatches:#?}");
}

#[test]
fn every_message_is_used() {
    let files = read_source_files().into_iter().chain(read_project_files("assets", "ron"));
    let text: String = files.map(|file| file.text).collect();
    let fluent_text: String =
        read_project_files("assets/locales/en", "ftl").into_iter().map(|file| file.text).collect();
    let mut unused_keys: Vec<_> = load_messages().into_keys().collect();
    unused_keys.retain(|key| {
        !CONTENT_KEY_PREFIXES.iter().any(|prefix| key.starts_with(prefix))
            && !text.contains(&format!("\"{key}\""))
            && !fluent_text.contains(&format!("{{ {key} }}"))
    });
    assert!(unused_keys.is_empty(), "{unused_keys:#?}");
}
