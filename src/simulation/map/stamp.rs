//! Copies one map into another, with rotation and mirroring.

use super::{Edge, Hex, Map, Slope, Solid, Tile, TileId};
use crate::simulation::content::Height;

/// First mirrored from east to west, and then rotated clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StampOrientation {
    pub is_mirrored: bool,
    pub rotation_sixths: usize,
}

/// Maps the hexes and heights of a source map to those of a target map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StampTransform {
    /// The center of rotation, which is mapped to `target_origin`.
    pub source_origin: Hex,
    pub target_origin: Hex,
    pub orientation: StampOrientation,
    pub height_offset: Height,
}

impl StampOrientation {
    pub fn transform_edge(self, edge: Edge) -> Edge {
        let mirrored =
            if self.is_mirrored { Edge::N.rotate_clockwise(6 - edge.index()) } else { edge };
        mirrored.rotate_clockwise(self.rotation_sixths)
    }

    pub fn compose_with(self, other: Self) -> Self {
        let sixths = other.transform_edge(self.transform_edge(Edge::N)).index();
        Self { is_mirrored: self.is_mirrored != other.is_mirrored, rotation_sixths: sixths }
    }
}

impl StampTransform {
    pub fn transform_hex(self, hex: Hex) -> Hex {
        let offset = hex.to_axial() - self.source_origin.to_axial();
        let [q, r] =
            [Edge::SE, Edge::S].map(|edge| self.orientation.transform_edge(edge).to_axial());
        Hex::from_axial(self.target_origin.to_axial() + q * offset.x + r * offset.y)
    }

    /// Returns a transformed copy of `source` without its ladder. Of slopes, only ramps rotate.
    pub fn transform_tile(self, source: &Tile) -> Tile {
        let hex = self.transform_hex(source.hex);
        let mut tile = Tile::new(hex, source.height + self.height_offset, source.terrain);
        tile.slope = match source.slope.to_ramp() {
            Some((up, rise)) => Slope::from_ramp(self.orientation.transform_edge(up), rise),
            None => source.slope,
        };
        tile.water_depth = source.water_depth;
        tile.thickness = source.thickness;
        for (edge, barrier) in source.blocked_edges() {
            tile.barriers[self.orientation.transform_edge(edge).index()] = Some(barrier);
        }
        tile
    }

    fn transform_solid(self, solid: Solid) -> Solid {
        Solid {
            edge: solid.edge.map(|edge| self.orientation.transform_edge(edge)),
            bottom: solid.bottom + self.height_offset,
            top: solid.top + self.height_offset,
        }
    }
}

impl Map {
    /// Copies `source` into this map. Hexes for which `source` has no tile keep their tiles, and
    /// whatever does not fit is skipped. Returns the id of each source tile's copy, by source id.
    pub(crate) fn stamp_map(
        &mut self,
        source: &Map,
        transform: StampTransform,
    ) -> Vec<Option<TileId>> {
        let mut copies = vec![None; source.tile_ids().len()];
        for hex in source.size().hexes() {
            let target_hex = transform.transform_hex(hex);
            let replaced_ground = source.ground_tile(hex).and_then(|lowest| {
                self.clear_hex_for_stamp(target_hex, source[lowest].thickness.is_none())
            });
            for id in source.tiles_in_hex(hex) {
                let tile = transform.transform_tile(&source[id]);
                copies[id.index()] = match replaced_ground {
                    Some(ground) if tile.thickness.is_none() => {
                        *self.tile_mut(ground) = tile;
                        Some(ground)
                    }
                    _ => self.add_tile(tile).ok(),
                };
            }
            for &solid in source.solids(hex) {
                _ = self.add_solid(target_hex, transform.transform_solid(solid));
            }
        }
        for id in source.tile_ids() {
            // Both ends store the ladder, so only the end with the lower id adds it.
            if let Some(other) = source[id].ladder().filter(|&other| other > id)
                && let (Some(from), Some(to)) = (copies[id.index()], copies[other.index()])
            {
                _ = self.add_ladder(from, to);
            }
        }
        copies
    }

    /// Removes the floors of `hex`. If `replaces_ground`, also removes the ladder of its ground
    /// tile, and returns that tile.
    fn clear_hex_for_stamp(&mut self, hex: Hex, replaces_ground: bool) -> Option<TileId> {
        let floors: Vec<_> =
            self.tiles_in_hex(hex).filter(|&id| self[id].thickness.is_some()).collect();
        for floor in floors {
            self.remove_tile(floor);
        }
        let ground = self.ground_tile(hex).filter(|_| replaces_ground)?;
        self.remove_ladder(ground);
        Some(ground)
    }
}
