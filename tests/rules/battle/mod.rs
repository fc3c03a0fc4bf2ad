//! Tests of `battle`.

pub mod abilities;
pub mod customization;
pub mod damage;
pub mod fog;
pub mod forced_movement;
mod height;
pub mod movement;
pub mod objectives;
pub mod properties;
pub mod terrain_effects;
pub mod turns;
