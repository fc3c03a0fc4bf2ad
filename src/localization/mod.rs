//! All text for players, from the Fluent files in `assets/locales/`.
//!
//! [`tr!`](crate::tr) formats a message by its key. The submodules turn the simulation's enums
//! into sentences.

pub mod battle;
mod bundle;
pub mod content;
pub mod expedition;
pub mod import;
pub mod map;
pub mod map_edit;
pub mod map_view;
pub mod skirmish;
pub mod worldgen;

pub use bundle::{find_message, format_message};
pub use fluent_bundle::FluentArgs;

/// A value that has a text for players.
pub trait Localize {
    fn localize(&self) -> String;
}

/// Returns the message with a literal `key` as a `String`: `tr!("save-done", name = name)`.
///
/// An argument is a string or a number. Pass numbers as numbers, so that plural rules apply.
#[macro_export]
macro_rules! tr {
    ($key:literal $(,)?) => {
        $crate::localization::format_message($key, None)
    };
    ($key:literal, $($name:ident = $value:expr),+ $(,)?) => {{
        let mut arguments = $crate::localization::FluentArgs::new();
        $(arguments.set(stringify!($name), $value);)+
        $crate::localization::format_message($key, Some(&arguments))
    }};
}
