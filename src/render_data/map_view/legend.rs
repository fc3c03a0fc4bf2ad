//! The legend of a map view, as data. `localization::map_view` converts it to text.

use strum::VariantArray;

use crate::simulation::{
    content::{Rgba, Terrain},
    map::{Hex, MapSize, Season},
    visibility::LightLevel,
};

#[derive(Clone, Debug)]
pub struct ColorLegend {
    pub title: LegendTitle,
    /// The part of the map that the legend describes, if the view is split.
    pub quadrant: Option<Quadrant>,
    pub entries: Vec<(Rgba, LegendLabel)>,
}

/// A [`ColorLegend`] with its title and labels formatted for display.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegendText {
    pub title: String,
    pub entries: Vec<(Rgba, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LegendTitle {
    Terrain,
    Height {
        contour_interval_steps: i32,
    },
    Light,
    Slope,
    /// The season is `None` if the map has no climate.
    Temperature(Option<Season>),
    Rainfall,
    MoveCost,
    Regions {
        region_count: usize,
    },
}

#[derive(Clone, Debug)]
pub enum LegendLabel {
    Terrain(Box<Terrain>),
    Number(i32),
    /// The last stop of a scale, whose color is also used for all higher values.
    AtLeast(i32),
    Celsius(i32),
    Centimeters(i32),
    Light {
        level: LightLevel,
        sight_range_hexes: u32,
    },
    TileCount(usize),
    Impassable,
    NoClimate,
}

/// A quarter of the map in a split view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Quadrant {
    NorthWest,
    NorthEast,
    SouthWest,
    SouthEast,
}

impl ColorLegend {
    pub(super) fn new(title: LegendTitle, entries: Vec<(Rgba, LegendLabel)>) -> Self {
        Self { title, quadrant: None, entries }
    }
}

impl Quadrant {
    pub(super) fn from_hex(hex: Hex, size: MapSize) -> Self {
        let is_south = 2 * hex.row >= size.rows();
        let is_east = 2 * hex.col >= size.columns();
        match (is_south, is_east) {
            (false, false) => Self::NorthWest,
            (false, true) => Self::NorthEast,
            (true, false) => Self::SouthWest,
            (true, true) => Self::SouthEast,
        }
    }
}
