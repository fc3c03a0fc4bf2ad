//! Tests of `skirmish`.

mod deployment;
mod setup;
mod tutorial;
