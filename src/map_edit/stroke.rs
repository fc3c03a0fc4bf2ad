//! One drag of a brush, which is recorded as one undo step.

use glam::Vec2;
use rustc_hash::FxHashSet;

use super::{
    Brush, BrushTool, MapDraft, barriers::EdgeTracer, symmetry::SymmetryTransform,
    tool::compute_stamp_placement,
};
use crate::simulation::{
    content::Height,
    map::{Hex, Map, MapChange, TileId},
};

/// A pointer position on the map. There may be no tile at it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BrushSample {
    /// The world-space `(x, z)` position.
    pub point: Vec2,
    /// The height of the tile under the pointer, which selects among the floors of a hex.
    pub height: Height,
    pub is_on_floor: bool,
}

#[derive(Clone, Debug)]
pub struct BrushStroke {
    brush: Brush,
    transforms: Vec<SymmetryTransform>,
    pub(super) first_sample: BrushSample,
    last_sample: BrushSample,
    /// The map before the stroke. Tools read from it, so results do not depend on hex order.
    pub(super) original_map: Map,
    painted_hexes: FxHashSet<Hex>,
    /// Whether the stroke began on a tile that is already in the objective list that it paints.
    removes_markers: bool,
    edge_tracer: EdgeTracer,
}

impl BrushSample {
    pub fn from_tile(map: &Map, tile: TileId) -> Self {
        let tile = &map[tile];
        Self {
            point: tile.hex.center(),
            height: tile.height,
            is_on_floor: tile.thickness.is_some(),
        }
    }

    pub fn to_hex(self) -> Hex {
        Hex::from_world_position(self.point)
    }

    /// Returns the floor of `hex` nearest to `height` if `is_on_floor`, and otherwise its ground.
    pub fn find_tile_in_hex(self, map: &Map, hex: Hex) -> Option<TileId> {
        let candidates =
            map.tiles_in_hex(hex).filter(|&id| map[id].thickness.is_some() == self.is_on_floor);
        candidates.min_by_key(|&id| (map[id].height - self.height).0.abs())
    }

    pub fn find_tile(self, map: &Map) -> Option<TileId> {
        self.find_tile_in_hex(map, self.to_hex())
    }
}

impl BrushStroke {
    pub fn begin(draft: &mut MapDraft, brush: Brush, first: BrushSample) -> Self {
        draft.begin_step();
        let original_map = draft.map().clone();
        let objective = &draft.scenario().objective;
        let marked = if matches!(brush.tool, BrushTool::Exit) {
            &objective.exit
        } else {
            &objective.capture_zone
        };
        let removes_markers =
            first.find_tile(&original_map).is_some_and(|tile| marked.contains(&tile));
        let transforms = brush.symmetry.list_transforms(original_map.size());
        let edge_tracer = EdgeTracer::new(first.point);
        let mut stroke = Self {
            brush,
            transforms,
            first_sample: first,
            last_sample: first,
            original_map,
            painted_hexes: FxHashSet::default(),
            removes_markers,
            edge_tracer,
        };
        stroke.apply_sample(draft, first);
        stroke
    }

    /// Returns the map before the stroke, which picking uses while the stroke lasts.
    pub fn original_map(&self) -> &Map {
        &self.original_map
    }

    pub fn drag_to(&mut self, draft: &mut MapDraft, sample: BrushSample) {
        let has_moved = matches!(self.brush.tool, BrushTool::Barrier(_))
            || sample.to_hex() != self.last_sample.to_hex()
            || sample.height != self.last_sample.height;
        if has_moved && !matches!(self.brush.tool, BrushTool::Start(..) | BrushTool::Fill(_)) {
            self.apply_sample(draft, sample);
        }
    }

    pub fn end(self, draft: &mut MapDraft) {
        if let BrushTool::Barrier(barrier) = self.brush.tool
            && let Some(edge) = self.edge_tracer.find_clicked_edge()
        {
            for &transform in &self.transforms {
                draft.set_barrier(transform, edge, barrier, self.first_sample);
            }
        }
        draft.commit_step();
    }

    fn apply_sample(&mut self, draft: &mut MapDraft, sample: BrushSample) {
        if self.brush.tool.is_reapplied_on_drag() {
            draft.restart_step();
            self.painted_hexes.clear();
        }
        let edges = if matches!(self.brush.tool, BrushTool::Barrier(_)) {
            self.edge_tracer.trace_to(sample.point)
        } else {
            Vec::new()
        };
        let from = if self.brush.tool.is_reapplied_on_drag() {
            self.first_sample
        } else {
            self.last_sample
        };
        let line: Vec<_> = from.to_hex().line_to(sample.to_hex(), 1.0).collect();
        for transform in self.transforms.clone() {
            let first = transform.transform_sample(self.first_sample);
            let sample = transform.transform_sample(sample);
            let line: Vec<_> = line.iter().map(|&hex| transform.transform_hex(hex)).collect();
            match &self.brush.tool {
                &BrushTool::Barrier(barrier) => {
                    for &edge in &edges {
                        draft.set_barrier(transform, edge, barrier, self.first_sample);
                    }
                }
                BrushTool::Ramp => draft.build_ramp(
                    &line,
                    (first.height, sample.height),
                    &self.brush,
                    &mut self.painted_hexes,
                ),
                BrushTool::Ladder => draft.add_ladder(first, sample),
                BrushTool::Stamp(structure, orientation) => draft.stamp_structure(
                    structure,
                    compute_stamp_placement(
                        structure,
                        sample,
                        orientation.compose_with(transform.orientation),
                    ),
                ),
                &BrushTool::Fill(terrain) => {
                    draft.flood_fill_terrain(&self.original_map, first, terrain)
                }
                &BrushTool::Start(side, unit_type) => {
                    if let Some(tile) = first.find_tile(draft.map())
                        && self.painted_hexes.insert(first.to_hex())
                    {
                        draft.toggle_start(transform.transform_side(side), unit_type, tile);
                    }
                }
                _ => {
                    for hex in line.into_iter().flat_map(|hex| self.brush.list_covered_hexes(hex)) {
                        if self.original_map.size().index_of(hex).is_some()
                            && self.painted_hexes.insert(hex)
                        {
                            self.paint_hex(draft, hex);
                        }
                    }
                }
            }
        }
        draft.remove_dangling_markers();
        self.last_sample = sample;
    }

    fn paint_hex(&self, draft: &mut MapDraft, hex: Hex) {
        match (&self.brush.tool, self.first_sample.find_tile_in_hex(draft.map(), hex)) {
            (&BrushTool::Raise(steps), Some(tile)) => {
                draft.set_tile_height(tile, draft.map()[tile].height + steps.to_height())
            }
            (&BrushTool::Lower(steps), Some(tile)) => {
                draft.set_tile_height(tile, draft.map()[tile].height - steps.to_height())
            }
            (BrushTool::Flatten, tile) => draft.flatten_hex(self, hex, tile),
            (BrushTool::Smooth, Some(tile)) => draft.smooth_tile(self, tile),
            (&BrushTool::Terrain(terrain), Some(tile)) => {
                draft.apply_change(MapChange::Surface { tile, terrain })
            }
            (&BrushTool::Terrain(terrain), None) => {
                draft.add_ground(hex, self.first_sample, terrain)
            }
            (&BrushTool::Water(depth), _) => draft.add_water(self, hex, depth),
            (BrushTool::Erase, _) => draft.erase_hex(hex),
            (BrushTool::RemoveGround, _) => draft.remove_tiles(hex, |_| true),
            (&BrushTool::Floor(terrain, elevation), _) => {
                draft.add_floor(self, hex, terrain, elevation)
            }
            (BrushTool::RemoveFloor, _) => {
                let floor_sample = BrushSample { is_on_floor: true, ..self.first_sample };
                if let Some(tile) = floor_sample.find_tile_in_hex(draft.map(), hex) {
                    draft.apply_change(MapChange::Collapse { tile });
                }
            }
            (BrushTool::CaptureZone | BrushTool::Exit, _) => self.paint_objective(draft, hex),
            _ => {}
        }
    }

    /// Marks or unmarks the tile of `hex` whose height is nearest to that of `first_sample`.
    fn paint_objective(&self, draft: &mut MapDraft, hex: Hex) {
        let map = draft.map();
        let height_distance = |&id: &TileId| (map[id].height - self.first_sample.height).0.abs();
        let Some(tile) = map.tiles_in_hex(hex).min_by_key(height_distance) else { return };
        let is_exit = matches!(self.brush.tool, BrushTool::Exit);
        if self.removes_markers {
            let objective = &mut draft.scenario.objective;
            let marked = if is_exit { &mut objective.exit } else { &mut objective.capture_zone };
            marked.retain(|&other| other != tile);
        } else {
            draft.add_objective_tile(tile, is_exit);
        }
    }
}
