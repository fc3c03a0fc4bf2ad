//! The `import: (…)` field of a map file: parameters for the importer of its `source`.

use serde::{Deserialize, Serialize};

use crate::simulation::map::MapSize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[serde(rename = "Options")]
pub struct ImportOptions {
    /// The number of hexes on the long side, for a heightmap or a model that has no hex tiles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u16>,
    /// For a heightmap, the steps from black to white. For a model, hex radii per model unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f32>,
    /// The fraction of a heightmap's range that is under water. At 0 there is no sea.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sea_level: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub up: Option<UpAxis>,
    /// Whether a model has a data layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_layer: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UpAxis {
    #[serde(alias = "y")]
    Y,
    #[serde(alias = "z")]
    Z,
}

#[derive(Debug, thiserror::Error)]
#[error("`{field}` must be {expected_range}, but is {value}")]
pub(crate) struct OptionRangeError {
    pub field: &'static str,
    value: f32,
    expected_range: &'static str,
}

impl ImportOptions {
    /// Returns the names of the options that are set.
    pub(crate) fn list_specified_names(self) -> impl Iterator<Item = &'static str> {
        let Self { size, scale, sea_level, up, data_layer } = self;
        let names = [
            size.map(|_| "size"),
            scale.map(|_| "scale"),
            sea_level.map(|_| "sea_level"),
            up.map(|_| "up"),
            data_layer.map(|_| "data_layer"),
        ];
        names.into_iter().flatten()
    }

    /// Returns an error for the first option that is out of range.
    pub(crate) fn validate(self) -> Result<(), OptionRangeError> {
        let reject =
            |field, value, expected_range| Err(OptionRangeError { field, value, expected_range });
        if let Some(size) = self.size
            && !(2..=MapSize::MAX_SIDE_HEXES).contains(&size.into())
        {
            return reject("size", f32::from(size), "from 2 to 1024");
        }
        if let Some(scale) = self.scale
            && !(1e-4..=1000.0).contains(&scale)
        {
            return reject("scale", scale, "from 0.0001 to 1000");
        }
        if let Some(sea_level) = self.sea_level
            && !(0.0..1.0).contains(&sea_level)
        {
            return reject("sea_level", sea_level, "at least 0 and below 1");
        }
        Ok(())
    }
}
