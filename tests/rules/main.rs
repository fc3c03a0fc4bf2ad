//! Everything that can be tested without a window. The modules mirror those of `src/`.

#![cfg(test)]

mod ai;
mod architecture;
mod audio_synthesis;
mod battle;
mod cli;
mod content;
mod expedition;
mod file_io;
mod host;
mod import;
mod map;
mod map_edit;
mod render_data;
mod save;
mod skirmish;
#[path = "../support/mod.rs"]
mod support;
mod worldgen;
