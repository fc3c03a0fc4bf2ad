//! Tests of `map`.

mod lint;
mod pathfinding;
mod visibility;
