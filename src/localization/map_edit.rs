//! The options and errors of the map editor's operations.

use super::Localize;
use crate::{
    map_edit::{BrushSymmetry, MapBorder, ResizeError},
    simulation::map::MapSize,
    tr,
};

impl Localize for BrushSymmetry {
    fn localize(&self) -> String {
        match self {
            Self::None => tr!("map-edit-symmetry-none"),
            Self::EastWest => tr!("map-edit-symmetry-east-west"),
            Self::NorthSouth => tr!("map-edit-symmetry-north-south"),
            Self::HalfTurn => tr!("map-edit-symmetry-half-turn"),
            Self::FourWay => tr!("map-edit-symmetry-four-way"),
        }
    }
}

impl Localize for MapBorder {
    fn localize(&self) -> String {
        match self {
            Self::North => tr!("map-edit-border-north"),
            Self::East => tr!("map-edit-border-east"),
            Self::South => tr!("map-edit-border-south"),
            Self::West => tr!("map-edit-border-west"),
        }
    }
}

impl Localize for ResizeError {
    fn localize(&self) -> String {
        match *self {
            Self::InvalidSize { columns, rows } => tr!(
                "map-edit-resize-invalid-size",
                max = MapSize::MAX_SIDE_HEXES,
                columns = columns,
                rows = rows,
            ),
            Self::TileRejected(hex) => {
                tr!("map-edit-resize-tile-rejected", column = hex.col, row = hex.row)
            }
        }
    }
}
