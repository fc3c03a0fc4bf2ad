//! Map views. Each assigns a color to every tile, and has a legend.

mod color_scale;
mod data_views;
mod legend;
pub(super) mod terrain;

pub use legend::{ColorLegend, LegendLabel, LegendText, LegendTitle, Quadrant};
use rayon::prelude::*;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::simulation::{
    content::Rgba,
    map::{Map, Scenario, TileId},
    visibility::{LightLevel, Lighting},
};

/// The exclusive upper bound of one view's contour bands. A split view offsets each quadrant by a
/// multiple of it, so that a contour line is drawn between the quadrants.
const CONTOUR_BANDS_PER_VIEW: u8 = 60;
const MIN_TILES_PER_TASK: usize = 4096;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum MapView {
    #[default]
    Terrain,
    /// Height, with contour lines.
    Height,
    /// The `LightLevel` that the visibility rules use.
    Light,
    /// The largest height difference to a neighbor.
    Slope,
    /// A world's temperature in its current season.
    Temperature,
    /// A world's annual rainfall.
    Rainfall,
    /// The entry cost for the standard unit.
    MoveCost,
    /// The strongly connected components of the standard unit's navigation graph.
    Regions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapViewOptions {
    pub view: MapView,
    /// Whether to show `view` and the next three views, one in each quadrant.
    pub split: bool,
    /// Whether to interpolate colors between adjacent hexes.
    pub blend: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileTint {
    pub color: Rgba,
    /// A contour line or coastline is drawn between tiles whose bands differ.
    pub contour_band: u8,
}

#[derive(Clone, Debug)]
pub struct MapColoring {
    /// Indexed by `TileId`.
    pub tints: Vec<TileTint>,
    /// One legend, or one for each quadrant of a split view.
    pub legends: Vec<ColorLegend>,
}

impl MapView {
    /// Returns the next variant, wrapping around after the last.
    pub fn next(self) -> Self {
        let mut following = Self::VARIANTS.iter().skip_while(|&&view| view != self).skip(1);
        following.next().copied().unwrap_or_default()
    }

    fn colorize_map(self, lighting: &Lighting) -> (Vec<TileTint>, ColorLegend) {
        let map = lighting.map;
        match self {
            Self::Terrain => terrain::colorize_terrain(map),
            Self::Height => data_views::colorize_height(map),
            Self::Light => data_views::colorize_light(lighting),
            Self::Slope => data_views::colorize_slope(map),
            Self::Temperature => data_views::colorize_temperature(map),
            Self::Rainfall => data_views::colorize_rainfall(map),
            Self::MoveCost => data_views::colorize_move_cost(map),
            Self::Regions => data_views::colorize_regions(map),
        }
    }
}

impl MapViewOptions {
    /// Returns whether any view other than [`MapView::Terrain`] is shown.
    pub fn is_data_view(self) -> bool {
        self.split || self.view != MapView::Terrain
    }

    pub fn colorize_map(self, lighting: &Lighting) -> MapColoring {
        let (mut tints, legend) = self.view.colorize_map(lighting);
        if !self.split {
            return MapColoring { tints, legends: vec![legend] };
        }

        let map = lighting.map;
        let mut legends = vec![ColorLegend { quadrant: Some(Quadrant::NorthWest), ..legend }];
        let mut view = self.view;
        for (&quadrant, quadrant_index) in Quadrant::VARIANTS.iter().zip(0u8..).skip(1) {
            view = view.next();
            let (view_tints, legend) = view.colorize_map(lighting);
            for id in map.tile_ids() {
                if Quadrant::from_hex(map[id].hex, map.size()) == quadrant {
                    let mut tint = view_tints[id.index()];
                    tint.contour_band += CONTOUR_BANDS_PER_VIEW * quadrant_index;
                    tints[id.index()] = tint;
                }
            }
            legends.push(ColorLegend { quadrant: Some(quadrant), ..legend });
        }
        MapColoring { tints, legends }
    }

    /// Colors the map of `scenario` as it is lit at `scenario.start_time`.
    pub fn colorize_scenario(self, scenario: &Scenario) -> MapColoring {
        let map = &scenario.map;
        let sun = LightLevel::from_time_of_day(&map.content().rules, scenario.start_time);
        self.colorize_map(&Lighting { map, sun, flames: Vec::new() })
    }
}

/// Calls `compute_tint` for every tile, in parallel.
fn compute_tile_tints(
    map: &Map,
    compute_tint: impl Fn(TileId) -> TileTint + Sync + Send,
) -> Vec<TileTint> {
    let tile_ids: Vec<_> = map.tile_ids().collect();
    tile_ids.into_par_iter().with_min_len(MIN_TILES_PER_TASK).map(compute_tint).collect()
}
