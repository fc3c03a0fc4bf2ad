//! Visibility: line of sight, field of view, and the lighting that limits sight range.

mod field_of_view;
mod height_cache;
mod lighting;
mod line_of_sight;
mod rays;

pub use lighting::{Flame, LightLevel, Lighting};
pub use line_of_sight::Viewpoint;
