//! A piecewise linear mapping from numbers to colors.

use super::LegendLabel;
use crate::simulation::content::Rgba;

/// At least two stops, in ascending order of value.
pub(super) struct ColorScale(Vec<(i32, Rgba)>);

impl ColorScale {
    /// Spaces `colors` evenly from `min` to `max`. Skips some if the range has fewer integers.
    pub fn new(min: i32, max: i32, colors: &[u32]) -> Self {
        let last_color_index = colors.len() as i32 - 1;
        let interval_count = last_color_index.min(max - min).max(1);
        let create_stop = |index: i32| {
            let color = colors[(index * last_color_index / interval_count) as usize];
            (min + (max - min).max(1) * index / interval_count, Rgba::from_hex(color))
        };
        Self((0..=interval_count).map(create_stop).collect())
    }

    /// Appends the stops of `higher`, whose values must all exceed those of `self`.
    pub fn concat(self, higher: Self) -> Self {
        Self([self.0, higher.0].concat())
    }

    /// Interpolates between the stops around `value`, which is clamped to the scale's range.
    pub fn sample_color(&self, value: f32) -> Rgba {
        let upper_index =
            self.0.partition_point(|&(stop, _)| (stop as f32) < value).clamp(1, self.0.len() - 1);
        let (lower_value, lower_color) = self.0[upper_index - 1];
        let (upper_value, upper_color) = self.0[upper_index];
        let fraction = (value - lower_value as f32) / (upper_value - lower_value) as f32;
        lower_color.lerp(upper_color, fraction.clamp(0.0, 1.0))
    }

    /// Returns a legend entry for each stop, in descending order of value.
    pub fn to_legend_entries(
        &self,
        to_label: impl Fn(i32) -> LegendLabel,
    ) -> Vec<(Rgba, LegendLabel)> {
        self.0.iter().rev().map(|&(value, color)| (color, to_label(value))).collect()
    }
}
