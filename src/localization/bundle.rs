//! Loads the embedded Fluent files, and formats their messages.

use std::sync::LazyLock;

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use include_dir::{Dir, include_dir};

const LANGUAGE: &str = "en";
static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/locales/en");
static BUNDLE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(load_bundle);

/// Returns the message with `key`, or `key` itself if there is none.
pub fn format_message(key: &str, arguments: Option<&FluentArgs>) -> String {
    find_message(key, arguments).unwrap_or_else(|| key.to_owned())
}

/// For keys that come from content, where a map's own entry has no message.
pub fn find_message(key: &str, arguments: Option<&FluentArgs>) -> Option<String> {
    let pattern = BUNDLE.get_message(key)?.value()?;
    // A missing argument is shown as `{$name}`, and a test checks that there is none.
    Some(BUNDLE.format_pattern(pattern, arguments, &mut Vec::new()).into_owned())
}

fn load_bundle() -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(vec![LANGUAGE.parse().unwrap_or_default()]);
    // egui would draw the bidirectional isolation marks as boxes.
    bundle.set_use_isolating(false);
    for text in FILES.files().filter_map(|file| file.contents_utf8()) {
        let parsed = FluentResource::try_new(text.to_owned());
        bundle.add_resource_overriding(parsed.unwrap_or_else(|(valid_part, _)| valid_part));
    }
    bundle
}
