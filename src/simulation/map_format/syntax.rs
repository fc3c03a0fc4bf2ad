//! RON syntax for the writer.

pub(super) fn format_list(field: &str, items: impl Iterator<Item = String>) -> String {
    format_collection(field, ['[', ']'], items)
}

/// Returns a field with one item per line, or nothing if there are no items.
pub(super) fn format_collection(
    field: &str,
    [open, close]: [char; 2],
    items: impl Iterator<Item = String>,
) -> String {
    let lines: String = items.map(|item| format!("        {item},\n")).collect();
    if lines.is_empty() { lines } else { format!("    {field}: {open}\n{lines}    {close},\n") }
}

pub(super) fn join_strings(items: impl Iterator<Item = String>, separator: &str) -> String {
    items.collect::<Vec<_>>().join(separator)
}

/// RON's string escapes are the same as Rust's.
pub(crate) fn quote_string(text: &str) -> String {
    format!("{text:?}")
}
