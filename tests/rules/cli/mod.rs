//! Tests of `cli`.

mod commands;
