//! Turns pointer input into brush strokes.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    EditorState, EditorSystems,
    tool_kind::ToolKind,
    tool_settings::{StructureMapCache, ToolSettings},
};
use crate::{
    game::{
        camera::{CameraControlOptions, CameraRig},
        displayed_map::BuiltTileCenters,
        hex_mesh::ActiveMeshStyle,
        input::{BoardClicked, BoardPointer},
        map_generation::BoardOrigin,
        runtime::BuiltInContent,
        screens::{BoardState, GameSystems, Screen, is_menu_open},
    },
    map_edit::{Brush, BrushSample, BrushStroke},
    simulation::{content::Height, map::Map},
};

pub(super) fn plugin(app: &mut App) {
    // A key can open a menu or a test battle while the button is held, which ends the stroke.
    let is_same_draft = |origin: Res<BoardOrigin>| origin.is_draft;
    app.init_resource::<StrokeInput>().add_systems(
        OnExit(BoardState::Open),
        (end_stroke.run_if(is_same_draft), reset_stroke_input).chain(),
    );
    app.add_systems(
        Update,
        (
            end_stroke.run_if(is_menu_open),
            (update_brush, update_stroke, apply_eyedropper).chain().run_if(not(is_menu_open)),
        )
            .in_set(EditorSystems)
            .in_set(GameSystems::Picking),
    );
    app.add_systems(Update, reserve_primary_drag.before(GameSystems::Camera));
}

/// How far a picked point moves towards the center of its tile. On a cliff face, it would
/// otherwise be exactly between two hexes.
const TILE_CENTER_BIAS: f32 = 0.03;

#[derive(Resource, Default)]
pub(super) struct StrokeInput {
    /// What is under the pointer.
    pub sample: Option<BrushSample>,
    /// `None` for a tool that does not edit the map.
    pub brush: Option<Brush>,
    stroke: Option<BrushStroke>,
    /// The height of the last sample, which is used while the pointer is over a hole.
    last_height: Height,
}

impl StrokeInput {
    pub fn is_painting(&self) -> bool {
        self.stroke.is_some()
    }
}

/// Finds the brush sample at a position in the window.
#[derive(SystemParam)]
struct BrushPicker<'w> {
    pointer: Res<'w, BoardPointer>,
    rig: Res<'w, CameraRig>,
    style: Res<'w, ActiveMeshStyle>,
    tile_centers: ResMut<'w, BuiltTileCenters>,
}

impl BrushPicker<'_> {
    /// Where there is no tile, the sample is at `fallback_height`, up to one hex outside the map.
    fn pick_sample(
        &mut self,
        map: &Map,
        pixel: Vec2,
        fallback_height: Height,
    ) -> Option<BrushSample> {
        let ray = self.rig.current.screen_to_ray(pixel, self.pointer.window_size);
        let hit = self.tile_centers.pick_or_record(map, &self.style, ray, |_| true);
        if let Some(hit) = hit.filter(|hit| map.contains_tile(hit.tile)) {
            let center = BrushSample::from_tile(map, hit.tile);
            let point = ray.get_point(hit.distance).xz().lerp(center.point, TILE_CENTER_BIAS);
            return Some(BrushSample { point, ..center });
        }

        let distance = ray.intersect_horizontal_plane(fallback_height.to_world_units())?;
        let point = ray.get_point(distance).xz();
        let sample = BrushSample { point, height: fallback_height, is_on_floor: false };
        let is_near_map =
            sample.to_hex().hexes_within(1).any(|hex| map.size().index_of(hex).is_some());
        is_near_map.then_some(sample)
    }
}

fn reserve_primary_drag(
    screen: Res<State<Screen>>,
    tool_settings: Res<ToolSettings>,
    mut camera_options: ResMut<CameraControlOptions>,
) {
    camera_options.is_primary_drag_reserved =
        **screen == Screen::Editor && tool_settings.tool != ToolKind::Pan;
}

fn end_stroke(mut input: ResMut<StrokeInput>, mut editor: If<ResMut<EditorState>>) {
    if let Some(stroke) = input.stroke.take() {
        stroke.end(&mut editor.draft);
    }
}

fn reset_stroke_input(mut input: ResMut<StrokeInput>) {
    *input = default();
}

fn update_brush(
    content: Res<BuiltInContent>,
    tool_settings: Res<ToolSettings>,
    mut input: ResMut<StrokeInput>,
    mut structure_maps: Local<StructureMapCache>,
) {
    input.brush =
        tool_settings.create_brush(|structure| structure_maps.get_or_load(&content, structure));
}

fn update_stroke(
    mut picker: BrushPicker,
    mut editor: ResMut<EditorState>,
    mut input: ResMut<StrokeInput>,
) {
    let last_height = input.last_height;
    let press = picker.pointer.get_stroke();
    if !input.is_painting()
        && let Some((start_pixel, _)) = press
        && let Some(brush) = input.brush.clone()
        && let Some(start) = picker.pick_sample(editor.draft.map(), start_pixel, last_height)
    {
        input.stroke = Some(BrushStroke::begin(&mut editor.draft, brush, start));
    }

    // A stroke picks on the map as it was before, or rising terrain would shift the sample.
    let map = input.stroke.as_ref().map_or(editor.draft.map(), BrushStroke::original_map);
    let pixel =
        press.map(|(_, current_pixel)| current_pixel).or(picker.pointer.get_board_position());
    let sample = pixel.and_then(|pixel| picker.pick_sample(map, pixel, last_height));
    let has_moved = std::mem::replace(&mut input.sample, sample) != sample;
    if let Some(sample) = sample {
        input.last_height = sample.height;
        if has_moved && let Some(stroke) = &mut input.stroke {
            stroke.drag_to(&mut editor.draft, sample);
        }
    }

    if let Some(stroke) = input.stroke.take_if(|_| press.is_none()) {
        stroke.end(&mut editor.draft);
    }
}

fn apply_eyedropper(
    mut clicks: MessageReader<BoardClicked>,
    editor: Res<EditorState>,
    input: Res<StrokeInput>,
    mut tool_settings: ResMut<ToolSettings>,
) {
    if clicks.read().count() > 0
        && tool_settings.tool == ToolKind::Eyedropper
        && let Some(sample) = input.sample
    {
        tool_settings.pick_from_map(editor.draft.map(), sample);
    }
}
