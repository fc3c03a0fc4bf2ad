//! The names and legends of map views.

use super::Localize;
use crate::{
    render_data::{ColorLegend, LegendLabel, LegendText, LegendTitle, MapView, Quadrant},
    simulation::{map::Season, visibility::LightLevel},
    tr,
};

pub fn localize_legend(legend: &ColorLegend) -> LegendText {
    let title = legend.title.localize();
    let title = match legend.quadrant {
        Some(quadrant) => format_quadrant_title(quadrant, title.to_lowercase()),
        None => title,
    };
    let entries = legend.entries.iter().map(|(color, label)| (*color, label.localize()));
    LegendText { title, entries: entries.collect() }
}

fn format_quadrant_title(quadrant: Quadrant, title: String) -> String {
    match quadrant {
        Quadrant::NorthWest => tr!("map-view-quadrant-north-west", title = title),
        Quadrant::NorthEast => tr!("map-view-quadrant-north-east", title = title),
        Quadrant::SouthWest => tr!("map-view-quadrant-south-west", title = title),
        Quadrant::SouthEast => tr!("map-view-quadrant-south-east", title = title),
    }
}

impl Localize for MapView {
    fn localize(&self) -> String {
        match self {
            Self::Terrain => tr!("map-view-name-terrain"),
            Self::Height => tr!("map-view-name-height"),
            Self::Light => tr!("map-view-name-light"),
            Self::Slope => tr!("map-view-name-slope"),
            Self::Temperature => tr!("map-view-name-temperature"),
            Self::Rainfall => tr!("map-view-name-rainfall"),
            Self::MoveCost => tr!("map-view-name-move-cost"),
            Self::Regions => tr!("map-view-name-regions"),
        }
    }
}

impl Localize for LegendTitle {
    fn localize(&self) -> String {
        match *self {
            Self::Terrain => tr!("map-view-title-terrain"),
            Self::Height { contour_interval_steps } => {
                tr!("map-view-title-height", interval = contour_interval_steps)
            }
            Self::Light => tr!("map-view-title-light"),
            Self::Slope => tr!("map-view-title-slope"),
            Self::Temperature(None) => tr!("map-view-title-temperature"),
            Self::Temperature(Some(Season::Spring)) => tr!("map-view-title-temperature-spring"),
            Self::Temperature(Some(Season::Summer)) => tr!("map-view-title-temperature-summer"),
            Self::Temperature(Some(Season::Autumn)) => tr!("map-view-title-temperature-autumn"),
            Self::Temperature(Some(Season::Winter)) => tr!("map-view-title-temperature-winter"),
            Self::Rainfall => tr!("map-view-title-rainfall"),
            Self::MoveCost => tr!("map-view-title-move-cost"),
            Self::Regions { region_count } => tr!("map-view-title-regions", count = region_count),
        }
    }
}

impl Localize for LegendLabel {
    fn localize(&self) -> String {
        match *self {
            Self::Terrain(ref terrain) => terrain.localize(),
            Self::Number(value) => value.to_string(),
            Self::AtLeast(value) => tr!("map-view-label-at-least", value = value),
            Self::Celsius(value) => tr!("map-view-label-celsius", value = value),
            Self::Centimeters(value) => tr!("map-view-label-centimeters", value = value),
            Self::Light { level, sight_range_hexes: range } => match level {
                LightLevel::Day => tr!("map-view-label-day", range = range),
                LightLevel::Twilight => tr!("map-view-label-twilight", range = range),
                LightLevel::Night => tr!("map-view-label-night", range = range),
            },
            Self::TileCount(count) => tr!("map-view-label-tile-count", count = count),
            Self::Impassable => tr!("map-view-label-impassable"),
            Self::NoClimate => tr!("map-view-label-no-climate"),
        }
    }
}
