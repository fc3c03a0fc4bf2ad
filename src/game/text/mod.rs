//! Formats the text that several screens show.

pub mod battle_text;
mod unit_text;

pub use unit_text::{
    capitalize, format_ability_summary, format_movement_stats, format_tile_summary,
};
