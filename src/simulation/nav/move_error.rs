//! The reasons for which a unit cannot stand on a tile or move to it.

use crate::simulation::content::{BarrierId, Steps, TerrainId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum MoveError {
    Impassable(TerrainId),
    TooSteep,
    TooDeep {
        depth: Steps,
        limit: Steps,
    },
    TooLow {
        headroom: Steps,
        unit_height: Steps,
    },
    /// The unit's footprint does not fit.
    TooNarrow,
    Barrier(BarrierId),
    TooHigh {
        rise: Steps,
        limit: Steps,
    },
    TooFarDown {
        drop: Steps,
        limit: Steps,
    },
}
