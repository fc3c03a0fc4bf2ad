//! Pathfinding: a height-aware graph for each movement profile, and searches over it.

mod best_costs;
mod breaking;
mod graph;
mod landmarks;
mod link_cache;
mod move_error;
mod region;
mod search;

pub use crate::simulation::content::BreakPower;
pub use breaking::FLIMSY_BREAK_COST;
pub use graph::{NavConnection, NavGraph, NavMove};
pub use move_error::MoveError;
pub use region::TileSet;
pub use search::{Passability, ReachedTile, Route, always_open};
