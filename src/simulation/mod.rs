//! The rules and everything that they run on. Nothing here uses Bevy, accesses a file, or holds
//! text for players.

pub mod ai;
pub mod battle;
pub mod content;
pub mod expedition;
pub mod lint;
pub mod map;
pub mod map_format;
pub mod nav;
pub mod skirmish;
pub mod tutorial;
pub mod visibility;
pub mod worldgen;
