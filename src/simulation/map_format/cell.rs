//! One hex in a row of a map file: `3g`, `1r~`, `0r~2`, or `.` for no ground.

use std::{fmt, str::FromStr};

use serde::Deserialize;

use crate::{file_io::quote_excerpt, simulation::content::Height};

pub(super) const NO_GROUND_CELL: &str = ".";
const MAX_HEIGHT_STEPS: f64 = (Height::MAX_MAGNITUDE.0 / Height::STEP.0) as f64;

/// A height in the unit of map files: steps, with decimals where needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct HeightInSteps(pub Height);

impl TryFrom<f64> for HeightInSteps {
    type Error = String;

    fn try_from(steps: f64) -> Result<Self, String> {
        if steps.abs() <= MAX_HEIGHT_STEPS {
            Ok(Self(Height((steps * f64::from(Height::STEP.0)).round() as i32)))
        } else {
            Err(format!(
                "a height must be between -{MAX_HEIGHT_STEPS} and {MAX_HEIGHT_STEPS} steps, \
                 but is {steps:?}"
            ))
        }
    }
}

impl FromStr for HeightInSteps {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let steps =
            text.parse::<f64>().map_err(|_| format!("{} is not a number", quote_excerpt(text)));
        steps?.try_into()
    }
}

impl fmt::Display for HeightInSteps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", f64::from(self.0.0) / f64::from(Height::STEP.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MapCell<'a> {
    pub height: Height,
    /// A key in the legend, or a terrain's name.
    pub terrain: &'a str,
    pub water_depth: Height,
}

impl<'a> MapCell<'a> {
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let (ground, water_depth) = match text.split_once('~') {
            None => (text, Height::ZERO),
            Some((ground, "")) => (ground, Height::STEP),
            Some((ground, depth)) => (ground, depth.parse::<HeightInSteps>()?.0),
        };
        let Some(terrain_offset @ 1..) = ground.find(char::is_alphabetic) else {
            let cell = quote_excerpt(text);
            return Err(format!("{cell} is not a cell: write a height and a terrain, such as 3g"));
        };
        validate_water_depth(water_depth)?;
        let (height, terrain) = ground.split_at(terrain_offset);
        Ok(Self { height: height.parse::<HeightInSteps>()?.0, terrain, water_depth })
    }
}

impl fmt::Display for MapCell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", HeightInSteps(self.height), self.terrain)?;
        match self.water_depth {
            Height::ZERO => Ok(()),
            Height::STEP => write!(f, "~"),
            depth => write!(f, "~{}", HeightInSteps(depth)),
        }
    }
}

pub(super) fn validate_water_depth(depth: Height) -> Result<(), String> {
    if depth < Height::ZERO {
        let depth = HeightInSteps(depth);
        return Err(format!("the depth of water cannot be negative, but is {depth}"));
    }
    Ok(())
}
