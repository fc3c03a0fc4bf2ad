//! The terrains and barriers that the generator builds with.

use crate::simulation::content::{BarrierId, Content, TerrainId, UnknownNameError};

pub(super) struct TerrainPalette {
    pub grass: TerrainId,
    pub meadow: TerrainId,
    pub forest: TerrainId,
    pub pinewood: TerrainId,
    pub sand: TerrainId,
    pub riverbed: TerrainId,
    pub rock: TerrainId,
    pub snow: TerrainId,
    pub cliff: TerrainId,
    pub shallows: TerrainId,
    pub deep: TerrainId,
    pub crag: TerrainId,
    pub road: TerrainId,
    pub field: TerrainId,
    pub house: TerrainId,
    pub stone: TerrainId,
    pub planks: TerrainId,
    pub fence: BarrierId,
    pub railing: BarrierId,
}

impl TerrainPalette {
    pub fn new(Content { terrains, barriers, .. }: &Content) -> Result<Self, UnknownNameError> {
        Ok(Self {
            grass: terrains.require_id("grass")?,
            meadow: terrains.require_id("meadow")?,
            forest: terrains.require_id("forest")?,
            pinewood: terrains.require_id("pinewood")?,
            sand: terrains.require_id("sand")?,
            riverbed: terrains.require_id("riverbed")?,
            rock: terrains.require_id("rock")?,
            snow: terrains.require_id("snow")?,
            cliff: terrains.require_id("cliff")?,
            shallows: terrains.require_id("shallows")?,
            deep: terrains.require_id("deep")?,
            crag: terrains.require_id("crag")?,
            road: terrains.require_id("road")?,
            field: terrains.require_id("field")?,
            house: terrains.require_id("house")?,
            stone: terrains.require_id("stone")?,
            planks: terrains.require_id("planks")?,
            fence: barriers.require_id("fence")?,
            railing: barriers.require_id("railing")?,
        })
    }

    pub fn is_pasture(&self, terrain: TerrainId) -> bool {
        [self.grass, self.meadow].contains(&terrain)
    }

    /// Whether `terrain` is dry land without a road, a field or a building.
    pub fn is_undeveloped(&self, terrain: TerrainId) -> bool {
        self.is_pasture(terrain) || [self.forest, self.pinewood, self.sand].contains(&terrain)
    }
}
