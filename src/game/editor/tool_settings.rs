//! The active tool and its options, and the input actions that change them.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    DraftSystems, EditorState, EditorSystems, stroke_input::StrokeInput, tool_kind::ToolKind,
};
use crate::{
    game::{
        bindings::InputAction, input::ActionPressed, runtime::BuiltInContent, screens::GameSystems,
    },
    map_edit::{Brush, BrushSample, BrushSymmetry, BrushTool, find_nearest_edge},
    simulation::{
        content::{BarrierId, Content, Steps, TerrainId, UnitType, UnitTypeId},
        map::{Map, Side, StampOrientation},
        worldgen::{self, Structure},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ToolSettings>()
        .add_systems(PreUpdate, reset_tool_settings.in_set(DraftSystems::Opened))
        .add_systems(
            Update,
            handle_editor_actions.in_set(EditorSystems).in_set(GameSystems::Picking),
        );
}

/// The eyedropper picks a barrier within this distance of the midpoint of its edge, in world units.
const BARRIER_PICK_DISTANCE: f32 = 0.4;

/// Each option keeps its value while another tool is active.
#[derive(Resource, Clone, PartialEq)]
pub(super) struct ToolSettings {
    pub tool: ToolKind,
    /// In hexes around the center, for all tools but `Water`.
    radius: u32,
    /// Separate from `radius`, as a river is usually narrower than a hill.
    water_radius: u32,
    pub symmetry: BrushSymmetry,
    /// The height change of `Raise` and `Lower`.
    pub strength: Steps,
    pub terrain: TerrainId,
    pub water_depth: Steps,
    pub erases_ground: bool,
    /// `None` removes barriers.
    pub barrier: Option<BarrierId>,
    /// The height above the start of the stroke. `None` removes floors.
    pub floor_offset: Option<Steps>,
    pub floor_terrain: TerrainId,
    pub structure: Structure,
    pub orientation: StampOrientation,
    pub side: Side,
    /// For `Start` and `Ruler`.
    pub unit_type: Option<UnitTypeId>,
    /// Whether `Objective` paints the exit, instead of the capture zone.
    pub marks_exit: bool,
}

impl FromWorld for ToolSettings {
    fn from_world(world: &mut World) -> Self {
        Self::new(world.resource::<BuiltInContent>())
    }
}

impl ToolSettings {
    pub const MAX_RADIUS: u32 = 8;

    fn new(content: &Content) -> Self {
        let find_terrain = |key| content.terrains.find_id(key).unwrap_or_default();
        Self {
            tool: ToolKind::Raise,
            radius: 1,
            water_radius: 0,
            symmetry: BrushSymmetry::None,
            strength: Steps(1),
            terrain: find_terrain("forest"),
            water_depth: Steps(2),
            erases_ground: false,
            barrier: content.barriers.find_id("parapet"),
            floor_offset: Some(Steps(0)),
            floor_terrain: find_terrain("planks"),
            structure: Structure::Fort,
            orientation: StampOrientation::default(),
            side: Side::ONE,
            unit_type: None,
            marks_exit: false,
        }
    }

    fn radius(&self) -> u32 {
        if self.tool == ToolKind::Water { self.water_radius } else { self.radius }
    }

    pub fn radius_mut(&mut self) -> &mut u32 {
        if self.tool == ToolKind::Water { &mut self.water_radius } else { &mut self.radius }
    }

    pub fn rotate_stamp(&mut self) {
        self.orientation.rotation_sixths = (self.orientation.rotation_sixths + 1) % 6;
    }

    /// Returns the standard unit type if none is selected.
    pub fn resolve_unit_type<'a>(&self, content: &'a Content) -> &'a UnitType {
        &content.unit_types[self.unit_type.unwrap_or(content.standard_unit_type())]
    }

    /// Returns `None` for a tool that does not edit the map, or if `load_structure` does.
    pub fn create_brush(
        &self,
        load_structure: impl FnOnce(Structure) -> Option<Arc<Map>>,
    ) -> Option<Brush> {
        let tool = match self.tool {
            ToolKind::Raise => BrushTool::Raise(self.strength),
            ToolKind::Lower => BrushTool::Lower(self.strength),
            ToolKind::Flatten => BrushTool::Flatten,
            ToolKind::Smooth => BrushTool::Smooth,
            ToolKind::Ramp => BrushTool::Ramp,
            ToolKind::Terrain => BrushTool::Terrain(self.terrain),
            ToolKind::Fill => BrushTool::Fill(self.terrain),
            ToolKind::Water => BrushTool::Water(self.water_depth),
            ToolKind::Erase if self.erases_ground => BrushTool::RemoveGround,
            ToolKind::Erase => BrushTool::Erase,
            ToolKind::Barrier => BrushTool::Barrier(self.barrier),
            ToolKind::Floor => match self.floor_offset {
                Some(offset) => BrushTool::Floor(self.floor_terrain, offset),
                None => BrushTool::RemoveFloor,
            },
            ToolKind::Ladder => BrushTool::Ladder,
            ToolKind::Stamp => BrushTool::Stamp(load_structure(self.structure)?, self.orientation),
            ToolKind::Start => BrushTool::Start(self.side, self.unit_type),
            ToolKind::Objective if self.marks_exit => BrushTool::Exit,
            ToolKind::Objective => BrushTool::CaptureZone,
            ToolKind::Eyedropper | ToolKind::Ruler | ToolKind::Pan => return None,
        };
        let radius = if self.tool.has_radius() { self.radius() } else { 0 };
        Some(Brush { tool, radius, symmetry: self.symmetry })
    }

    /// Selects the tool that paints what is at `sample`: a barrier, else water, a floor or terrain.
    pub fn pick_from_map(&mut self, map: &Map, sample: BrushSample) {
        let Some(tile_id) = sample.find_tile(map) else { return };
        let tile = &map[tile_id];
        let (hex, edge) = find_nearest_edge(sample.point);
        let neighbor_barrier = sample
            .find_tile_in_hex(map, hex.neighbor(edge))
            .and_then(|neighbor| map[neighbor].barrier_at(edge.opposite()));
        let barrier = tile.barrier_at(edge).or(neighbor_barrier);
        let is_near_edge = hex.edge_midpoint(edge).distance(sample.point) < BARRIER_PICK_DISTANCE;

        if barrier.is_some() && is_near_edge {
            self.tool = ToolKind::Barrier;
            self.barrier = barrier;
        } else if tile.is_wet() {
            self.tool = ToolKind::Water;
            self.water_depth = tile.water_depth.to_steps().max(Steps(1));
        } else if tile.thickness.is_some() {
            self.tool = ToolKind::Floor;
            self.floor_terrain = tile.terrain;
            self.floor_offset = Some(Steps(0));
        } else {
            self.tool = ToolKind::Terrain;
            self.terrain = tile.terrain;
        }
    }
}

/// The maps of the structures that have been used. They are valid on every map, as a map's content
/// only extends the built-in content.
#[derive(Default)]
pub(super) struct StructureMapCache(Vec<(Structure, Arc<Map>)>);

impl StructureMapCache {
    pub fn get_or_load(
        &mut self,
        content: &BuiltInContent,
        structure: Structure,
    ) -> Option<Arc<Map>> {
        if let Some((_, map)) = self.0.iter().find(|(cached, _)| *cached == structure) {
            return Some(map.clone());
        }
        let map = Arc::new(worldgen::load_structure(content, structure).ok()?.map);
        self.0.push((structure, map.clone()));
        Some(map)
    }
}

/// The terrain and unit type ids of the previous map may not exist in the new one.
fn reset_tool_settings(content: Res<BuiltInContent>, mut tool_settings: ResMut<ToolSettings>) {
    *tool_settings = ToolSettings::new(&content);
}

/// Actions during a stroke are ignored.
fn handle_editor_actions(
    mut presses: MessageReader<ActionPressed>,
    stroke_input: Res<StrokeInput>,
    mut tool_settings: ResMut<ToolSettings>,
    mut editor: ResMut<EditorState>,
) {
    for &ActionPressed(action) in presses.read().filter(|_| !stroke_input.is_painting()) {
        let radius = tool_settings.radius();
        match action {
            InputAction::Undo => editor.draft.undo(),
            InputAction::Redo => editor.draft.redo(),
            InputAction::SmallerBrush => *tool_settings.radius_mut() = radius.saturating_sub(1),
            InputAction::LargerBrush => {
                *tool_settings.radius_mut() = ToolSettings::MAX_RADIUS.min(radius + 1);
            }
            InputAction::NextAbility => tool_settings.rotate_stamp(),
            InputAction::PickUp => {
                if let Some(sample) = stroke_input.sample {
                    tool_settings.pick_from_map(editor.draft.map(), sample);
                }
            }
            _ => {}
        }
    }
}
