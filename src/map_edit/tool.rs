//! The editor's tools and brush settings.

use std::sync::Arc;

use super::{BrushSample, BrushSymmetry};
use crate::simulation::{
    content::{BarrierId, Steps, TerrainId, UnitTypeId},
    map::{Hex, Map, Side, StampOrientation, StampTransform, Tile},
};

#[derive(Clone, Debug)]
pub enum BrushTool {
    /// Raises each hex by this amount, once per stroke.
    Raise(Steps),
    Lower(Steps),
    /// Sets tiles to the height at the stroke's start.
    Flatten,
    Smooth,
    /// Builds a constant slope from the stroke's start to the pointer.
    Ramp,
    Terrain(TerrainId),
    /// Flood-fills the connected tiles that have the same terrain.
    Fill(TerrainId),
    /// Adds water of this depth. Its surface is one step below the ground at the stroke's start, or
    /// level with the water there.
    Water(Steps),
    /// Removes floors, barriers, ladders, markers and water.
    Erase,
    /// Removes every tile of a hex.
    RemoveGround,
    /// Places barriers along edges, or removes them if `None`.
    Barrier(Option<BarrierId>),
    /// Adds floors this many steps above the stroke's start. Zero steps builds a bridge.
    Floor(TerrainId, Steps),
    RemoveFloor,
    /// Connects the tile at the stroke's start to the tile under the pointer.
    Ladder,
    Stamp(Arc<Map>, StampOrientation),
    /// Toggles a start position, optionally for a specific unit type.
    Start(Side, Option<UnitTypeId>),
    /// Adds tiles to the capture zone, or removes them if the stroke starts on one.
    CaptureZone,
    /// Adds tiles to the exit, or removes them if the stroke starts on one.
    Exit,
}

#[derive(Clone, Debug)]
pub struct Brush {
    pub tool: BrushTool,
    /// In hexes. Zero covers only the hex under the pointer.
    pub radius: u32,
    pub symmetry: BrushSymmetry,
}

impl BrushTool {
    pub fn has_radius(&self) -> bool {
        use BrushTool::*;
        !matches!(self, Fill(_) | Barrier(_) | Ladder | Stamp(..) | Start(..))
    }

    /// Returns whether each pointer move reverts the stroke and applies the tool again.
    pub(super) fn is_reapplied_on_drag(&self) -> bool {
        matches!(self, Self::Ramp | Self::Ladder | Self::Stamp(..))
    }
}

impl Brush {
    pub(super) fn list_covered_hexes(&self, center: Hex) -> impl Iterator<Item = Hex> + use<> {
        center.hexes_within(if self.tool.has_radius() { self.radius } else { 0 })
    }

    /// Returns the tiles that a click at `sample` would change or add, with symmetric copies.
    pub fn list_preview_tiles(&self, map: &Map, sample: BrushSample) -> Vec<Tile> {
        let mut tiles = Vec::new();
        for transform in self.symmetry.list_transforms(map.size()) {
            let sample = transform.transform_sample(sample);
            if let BrushTool::Stamp(structure, orientation) = &self.tool {
                let placement = compute_stamp_placement(
                    structure,
                    sample,
                    orientation.compose_with(transform.orientation),
                );
                tiles.extend(
                    structure.tile_ids().map(|id| placement.transform_tile(&structure[id])),
                );
                continue;
            }
            let create_placeholder = |hex| Tile::new(hex, sample.height, TerrainId::default());
            let find_preview_tile = |hex| {
                sample
                    .find_tile_in_hex(map, hex)
                    .map_or(create_placeholder(hex), |id| map[id].clone())
            };
            tiles.extend(self.list_covered_hexes(sample.to_hex()).map(find_preview_tile));
        }
        tiles.retain(|tile| map.size().index_of(tile.hex).is_some());
        tiles
    }
}

pub(super) fn compute_stamp_placement(
    structure: &Map,
    sample: BrushSample,
    orientation: StampOrientation,
) -> StampTransform {
    StampTransform {
        source_origin: structure.size().center_hex(),
        target_origin: sample.to_hex(),
        orientation,
        height_offset: sample.height,
    }
}
