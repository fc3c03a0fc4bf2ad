//! The hex map as the rules see it, independent of rendering, and the scenario played on it.

mod cache;
mod change;
mod clearance;
mod climate;
mod edge;
mod footprint;
mod hex;
mod hex_snapshot;
mod overlay_vec;
mod scenario;
mod size;
mod slope;
mod stamp;
mod tile;
mod tile_cache;
mod tile_coord;
mod tile_map;

pub(crate) use cache::{HexHeights, Landmarks, LinkTable, PackedLinks};
pub use change::MapChange;
pub use climate::{Celsius, Climate, Rainfall, Season, Weather};
pub use edge::Edge;
pub use hex::Hex;
pub use hex_snapshot::HexSnapshot;
pub use scenario::{Objective, Scenario, Side, Squad, StartPosition};
pub use size::MapSize;
pub use slope::Slope;
pub use stamp::{StampOrientation, StampTransform};
pub use tile::{Tile, TileId};
pub(crate) use tile_cache::PagedTileCache;
pub use tile_coord::TileCoord;
pub use tile_map::{Map, MapEditError, Solid};
