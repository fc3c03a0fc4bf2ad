//! Builds one scanned hex: its tiles, its blocked edges and its solids.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::floors::{Floor, FloorScanner, GROUND_TOLERANCE};
use crate::{
    import::crop::HexCrop,
    simulation::{
        content::{BarrierId, Height, TerrainId},
        map::{Edge, Hex, Map, MapEditError, Slope, Solid, Tile, TileId},
    },
};

/// In model units: a wider gap blocks an edge.
const MAX_PASSABLE_EDGE_GAP: f32 = 0.101;
/// In model units: a wider gap that does not block causes a warning.
const MIN_REPORTED_GAP: f32 = 0.05;
/// In map units: without a data layer, a narrower gap does not block.
const MAX_SURFACE_GAP: f32 = 0.3;
/// Heights above the higher of two tiles at which an obstacle blocks movement, and sight.
const OBSTACLE_HEIGHTS: [f32; 2] = [0.45, 0.9];

pub(super) struct TileBuilder<'a> {
    pub scanner: &'a FloorScanner,
    pub crop: HexCrop,
    pub map: Map,
    /// Keyed by the hex before cropping.
    pub floors: FxHashMap<Hex, &'a [Floor]>,
    /// Indexed by object.
    pub terrains: Vec<Option<TerrainId>>,
    pub fence: BarrierId,
    pub wall: BarrierId,
    pub narrow_gaps: Vec<(TileId, String)>,
    pub open_walls: Vec<(TileId, String)>,
}

impl<'a> TileBuilder<'a> {
    pub fn add_tiles(
        &mut self,
        hex: Hex,
        floors: &[Floor],
        default_terrain: TerrainId,
    ) -> Result<(), MapEditError> {
        let mut below = None;
        for floor in floors {
            let terrain =
                floor.objects.iter().flatten().find_map(|&object| self.terrains[object as usize]);
            let mut tile = Tile::new(
                self.crop.to_map_hex(hex),
                Height::from_world_units(floor.y),
                terrain.unwrap_or(default_terrain),
            );
            tile.slope = Slope::from_gradient(floor.gradient);
            tile.water_depth = Height::from_world_units(floor.water);
            let thickness = floor
                .underside
                .map_or(Tile::DEFAULT_THICKNESS, |y| Height::from_world_units(floor.y - y));
            tile.thickness = below
                .replace(tile.height)
                .map(|below| thickness.max(Height(1)).min(tile.height - below));
            self.map.add_tile(tile)?;
        }
        Ok(())
    }

    /// Adds the solids in `map_hex`, and the barriers and solids on its N, NE and SE edges.
    pub fn add_obstacles(&mut self, map_hex: Hex) -> Result<(), MapEditError> {
        let hex = self.crop.to_source_hex(map_hex);
        let own_floors = self.get_floors(hex);
        let mut spans: Vec<_> = self
            .scanner
            .find_solid_spans(hex, own_floors)
            .into_iter()
            .map(|span| (None, span))
            .collect();
        for edge in [Edge::N, Edge::NE, Edge::SE] {
            let neighbor = hex.neighbor(edge);
            let walls = self.scanner.walls.find_spans(hex, edge);
            self.block_edge(hex, edge, &walls);
            self.block_edge(neighbor, edge.opposite(), &walls);
            // A cliff between two tiles already blocks as ground.
            let grounds = [own_floors, self.get_floors(neighbor)]
                .into_iter()
                .filter_map(|floors| Some(floors.first()?.y));
            let ground = grounds.reduce(f32::max).unwrap_or(f32::MIN);
            spans.extend(
                walls
                    .into_iter()
                    .filter(|wall| wall.end > ground + GROUND_TOLERANCE)
                    .map(|wall| (Some(edge), wall)),
            );
        }
        spans.into_iter().try_for_each(|(edge, span)| {
            let [bottom, top] = [span.start, span.end].map(Height::from_world_units);
            if bottom < top {
                self.map.add_solid(map_hex, Solid { edge, bottom, top })
            } else {
                Ok(())
            }
        })
    }

    /// Flags `edge` on each floor of `hex` that a gap or a wall separates from its nearest
    /// neighbor.
    fn block_edge(&mut self, hex: Hex, edge: Edge, walls: &[Range<f32>]) {
        let tiles: Vec<_> = self.map.tiles_in_hex(self.crop.to_map_hex(hex)).collect();
        let scale = self.scanner.scale;
        for (floor, id) in self.get_floors(hex).iter().zip(tiles) {
            let height_difference = |other: &Floor| (other.y - floor.y).abs();
            let neighbor = self
                .get_floors(hex.neighbor(edge))
                .iter()
                .min_by(|a, b| height_difference(a).total_cmp(&height_difference(b)));
            let Some(other) = neighbor else { continue };
            let Some(gap) = floor.measure_gap_to(edge, other) else {
                continue;
            };
            let [blocks_movement, blocks_sight] = OBSTACLE_HEIGHTS
                .map(|up| walls.iter().any(|wall| wall.contains(&(floor.y.max(other.y) + up))));
            let is_blocked = if self.scanner.has_data_layer() {
                gap / scale > MAX_PASSABLE_EDGE_GAP
            } else {
                gap > MAX_SURFACE_GAP.max(MAX_PASSABLE_EDGE_GAP * scale)
                    || blocks_movement
                    || blocks_sight
            };
            // Moving one side inward also moves the two adjacent sides slightly.
            let is_next_to_fence =
                [(floor, edge), (other, edge.opposite())].into_iter().any(|(floor, edge)| {
                    [1, 5].into_iter().any(|turn| {
                        floor.measure_gap_at(edge.rotate_clockwise(turn)) / scale
                            > MAX_PASSABLE_EDGE_GAP
                    })
                });
            if is_blocked {
                self.map.tile_mut(id).barriers[edge.index()] =
                    Some(if blocks_sight { self.wall } else { self.fence });
            } else if self.scanner.has_data_layer()
                && gap / scale > MIN_REPORTED_GAP
                && !is_next_to_fence
            {
                let text = format!(
                    "the gap of {:.2} to the {edge} does not block; it would above 0.1",
                    gap / scale
                );
                self.narrow_gaps.push((id, text));
            } else if blocks_movement
                && blocks_sight
                && height_difference(other) < 1.0
                && edge.index() < 3
            {
                self.open_walls.push((
                    id,
                    format!("units can walk through the wall to the {edge}: there is no gap"),
                ));
            }
        }
    }

    fn get_floors(&self, hex: Hex) -> &'a [Floor] {
        self.floors.get(&hex).copied().unwrap_or_default()
    }
}
