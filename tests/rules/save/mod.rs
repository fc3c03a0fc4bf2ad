//! Tests of `save`.

mod assets;
mod battles;
mod expeditions;
