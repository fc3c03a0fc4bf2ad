//! Tests of `map_edit`.

mod documents;
mod tools;
