//! The parameters of the battlefield generator.

use serde::Deserialize;
use strum::{Display, IntoStaticStr, VariantArray};

use super::Structure;
use crate::simulation::{
    content::TimeOfDay,
    map::{Celsius, MapSize, Season},
};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Biome {
    Plains,
    Forest,
    Taiga,
    Tundra,
    Mountains,
    Swamp,
    Savanna,
    Desert,
    Jungle,
}

/// The shape of a battlefield. A seed selects one by index, so the order of the variants is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Landform {
    /// A river forks around a summit.
    Peak,
    /// The sides descend opposite slopes to a bridge.
    Valley,
    /// Both sides cross a river and climb the far bank.
    Slope,
    /// A long bridge over a wide river, in low land.
    Crossing,
    /// A headland with cliffs over the sea.
    Coast,
    /// A high bridge over a gorge.
    Canyon,
    /// A flat top above cliffs and gullies, with ramps.
    Mesa,
    /// Fields that climb a hillside in ledges.
    Terraces,
    /// Hairpin roads up a steep spur.
    Switchbacks,
    /// A rim around a lake, with a peak in its middle.
    Crater,
    /// Pillars in a bay, joined by high bridges.
    SeaStacks,
    /// A wall between a reservoir and a gorge.
    Dam,
    /// Streets on a ridge between two ravines.
    CliffTown,
    /// A high saddle between two summits.
    TwinPeaks,
}

/// `seed` selects each of `biome`, `landform` and `season` that is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BattlefieldParams {
    pub seed: u64,
    pub size: MapSize,
    pub biome: Option<Biome>,
    pub landform: Option<Landform>,
    pub season: Option<Season>,
    pub structure: Option<Structure>,
    pub hour: TimeOfDay,
    /// The annual mean, which determines snow and ice. `None` uses the biome's default.
    pub temperature: Option<Celsius>,
    /// Whether the fords are too deep to wade.
    pub is_flooded: bool,
}

impl BattlefieldParams {
    /// Returns the defaults: the default size, the afternoon, and no structure.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            size: MapSize::DEFAULT_BATTLEFIELD,
            biome: None,
            landform: None,
            season: None,
            structure: None,
            hour: TimeOfDay::AFTERNOON,
            temperature: None,
            is_flooded: false,
        }
    }
}
