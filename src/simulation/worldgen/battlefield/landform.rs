//! Assigns each [`Landform`] its generator, its title and its probability.

use crate::simulation::worldgen::Landform;

/// A landform that is laid out around a river.
#[derive(Clone, Copy)]
pub(super) enum RiverLandform {
    Peak,
    Valley,
    Slope,
    Crossing,
    Coast,
    Canyon,
}

/// A landform that is composed of levels with ledges between them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum UplandLandform {
    Mesa,
    Terraces,
    Switchbacks,
    Crater,
    SeaStacks,
    Dam,
    CliffTown,
    TwinPeaks,
}

#[derive(Clone, Copy)]
pub(super) enum LandformFamily {
    River(RiverLandform),
    Upland(UplandLandform),
}

impl LandformFamily {
    /// A structure occupies the area of an upland's relief, so if `has_structure` is set, an upland
    /// is replaced by the most similar river landform.
    pub fn from_landform(landform: Landform, has_structure: bool) -> Self {
        let (river, upland) = match landform {
            Landform::Peak => (RiverLandform::Peak, None),
            Landform::Valley => (RiverLandform::Valley, None),
            Landform::Slope => (RiverLandform::Slope, None),
            Landform::Crossing => (RiverLandform::Crossing, None),
            Landform::Coast => (RiverLandform::Coast, None),
            Landform::Canyon => (RiverLandform::Canyon, None),
            Landform::Mesa => (RiverLandform::Peak, Some(UplandLandform::Mesa)),
            Landform::Terraces => (RiverLandform::Slope, Some(UplandLandform::Terraces)),
            Landform::Switchbacks => (RiverLandform::Slope, Some(UplandLandform::Switchbacks)),
            Landform::Crater => (RiverLandform::Valley, Some(UplandLandform::Crater)),
            Landform::SeaStacks => (RiverLandform::Coast, Some(UplandLandform::SeaStacks)),
            Landform::Dam => (RiverLandform::Canyon, Some(UplandLandform::Dam)),
            Landform::CliffTown => (RiverLandform::Canyon, Some(UplandLandform::CliffTown)),
            Landform::TwinPeaks => (RiverLandform::Peak, Some(UplandLandform::TwinPeaks)),
        };
        upland.filter(|_| !has_structure).map_or(Self::River(river), Self::Upland)
    }
}

/// Returns the relative probability that a seed selects `landform`. It is 0 for those whose
/// capture zone is a bridge below the start positions.
pub(super) fn get_weight(landform: Landform) -> usize {
    match landform {
        Landform::Valley | Landform::Crossing => 0,
        Landform::Peak | Landform::Slope | Landform::Coast | Landform::Canyon => 1,
        Landform::Mesa
        | Landform::Terraces
        | Landform::Switchbacks
        | Landform::Crater
        | Landform::SeaStacks
        | Landform::Dam
        | Landform::CliffTown
        | Landform::TwinPeaks => 6,
    }
}

/// Returns the first part of a generated map's `name`. It is written to files, so it is not
/// localized.
pub(super) fn get_title(landform: Landform) -> &'static str {
    match landform {
        Landform::Peak => "Isle of the peak",
        Landform::Valley => "River valley",
        Landform::Slope => "High bluff",
        Landform::Crossing => "River crossing",
        Landform::Coast => "Headland",
        Landform::Canyon => "Gorge",
        Landform::Mesa => "Mesa",
        Landform::Terraces => "Terraces",
        Landform::Switchbacks => "Switchbacks",
        Landform::Crater => "Crater",
        Landform::SeaStacks => "Sea stacks",
        Landform::Dam => "Dam",
        Landform::CliffTown => "Cliff town",
        Landform::TwinPeaks => "Twin peaks",
    }
}
