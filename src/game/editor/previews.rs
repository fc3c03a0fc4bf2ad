//! Shows the units at their starts, the tiles that the brush would change, and the ruler.

use bevy::{ecs::system::SystemParam, light::NotShadowCaster, prelude::*};

use super::{
    EditorState, EditorSystems, ruler::Ruler, stroke_input::StrokeInput,
    tool_settings::ToolSettings,
};
use crate::{
    game::{
        displayed_map::DisplayedMap,
        gpu_data::MeshLayer,
        hex_mesh::MeshSpawner,
        map_generation::Board,
        screens::{BoardState, GameSystems},
        settings::{
            Settings,
            palette::{ACCENT_COLOR, PANEL_COLOR, TEXT_COLOR, Team},
        },
        units::UNIT_MODEL_SCALE,
    },
    map_edit::{BrushSample, BrushTool, find_nearest_edge},
    render_data::{MeshData, SurfaceKind, get_tile_center, highlight_mesh},
    simulation::{
        content::{Height, Rgba},
        map::{Edge, Hex, Map},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            spawn_start_unit_models.run_if(resource_exists_and_changed::<DisplayedMap>),
            update_tool_preview,
        )
            .in_set(EditorSystems)
            .in_set(GameSystems::Presentation),
    );
}

// Inner and outer radii, as fractions of the radius of a hex.
const BARRIER_BAND_RADII: [f32; 2] = [0.76, 1.0];
const BRUSH_RING_RADII: [f32; 2] = [0.86, 0.93];
const RULER_RING_RADII: [f32; 2] = [0.6, 0.85];

const BRUSH_FILL_OPACITY: f32 = 0.3;
/// Above the tiles at its ends, in world units.
const SIGHT_LINE_HEIGHT: f32 = 0.9;
const SIGHT_LINE_HALF_WIDTH: f32 = 0.05;

#[derive(Component)]
struct StartUnitModel;

/// Replaces the models. Each start shows the unit that would be deployed on it.
fn spawn_start_unit_models(
    board: Res<Board>,
    settings: Res<Settings>,
    stale_models: Query<Entity, With<StartUnitModel>>,
    mut spawner: MeshSpawner,
    mut commands: Commands,
) {
    for entity in &stale_models {
        commands.entity(entity).despawn();
    }
    let scenario = &board.scenario;
    let content = scenario.map.content();
    for side in scenario.sides() {
        let team = Team::from_side_index(usize::from(side.0.get() - 1));
        let color = settings.palette.get_team_color(team);
        let squad = scenario.squad_of(side).iter().copied();
        let unit_types = squad.chain(std::iter::repeat(content.standard_unit_type()));
        for (tile, unit_type) in scenario.starts_of(side).zip(unit_types) {
            let mesh = board.style.models.build_unit_mesh(&content.unit_types[unit_type], color);
            let transform = Transform::from_translation(get_tile_center(&scenario.map[tile]))
                .with_scale(Vec3::splat(UNIT_MODEL_SCALE));
            if let Some(bundle) = spawner.create_bundle(&mesh, MeshLayer::Dynamic) {
                commands.spawn((
                    StartUnitModel,
                    DespawnOnExit(BoardState::Open),
                    bundle,
                    transform,
                ));
            }
        }
    }
}

#[derive(Component)]
struct ToolPreview;

#[derive(SystemParam)]
struct PreviewInputs<'w> {
    editor: Res<'w, EditorState>,
    stroke_input: Res<'w, StrokeInput>,
    tool_settings: Res<'w, ToolSettings>,
    ruler: Res<'w, Ruler>,
}

/// The parts of a `BrushSample` that the preview depends on.
#[derive(Clone, Copy, PartialEq)]
struct PreviewPosition {
    hex: Hex,
    nearest_edge: Edge,
    height: Height,
}

impl From<BrushSample> for PreviewPosition {
    fn from(sample: BrushSample) -> Self {
        let (_, nearest_edge) = find_nearest_edge(sample.point);
        Self { hex: sample.to_hex(), nearest_edge, height: sample.height }
    }
}

fn update_tool_preview(
    inputs: PreviewInputs,
    stale_previews: Query<Entity, With<ToolPreview>>,
    mut last_position: Local<Option<PreviewPosition>>,
    mut spawner: MeshSpawner,
    mut commands: Commands,
) {
    let PreviewInputs { editor, stroke_input, tool_settings, ruler } = inputs;
    let position = stroke_input.sample.map(PreviewPosition::from);
    let has_moved = std::mem::replace(&mut *last_position, position) != position;
    if !(has_moved || editor.is_changed() || tool_settings.is_changed() || ruler.is_changed()) {
        return;
    }

    for entity in &stale_previews {
        commands.entity(entity).despawn();
    }
    let mut mesh = MeshData::default();
    add_brush_preview(&mut mesh, editor.draft.map(), &stroke_input);
    add_ruler_preview(&mut mesh, editor.draft.map(), &ruler);
    if let Some(bundle) = spawner.create_bundle(&mesh, MeshLayer::Highlights) {
        commands.spawn((ToolPreview, DespawnOnExit(BoardState::Open), NotShadowCaster, bundle));
    }
}

fn add_brush_preview(mesh: &mut MeshData, map: &Map, input: &StrokeInput) {
    let Some((brush, sample)) = input.brush.as_ref().zip(input.sample) else { return };
    let tiles = brush.list_preview_tiles(map, sample);
    match (&brush.tool, tiles.first()) {
        (BrushTool::Barrier(_), Some(tile)) => {
            let (_, edge) = find_nearest_edge(sample.point);
            highlight_mesh::add_edge_band(mesh, tile, edge, BARRIER_BAND_RADII, ACCENT_COLOR);
        }
        (BrushTool::Stamp(..), _) if input.is_painting() => {}
        _ => {
            let [fill_radius, _] = BRUSH_RING_RADII;
            let fill_color = TEXT_COLOR.with_opacity(BRUSH_FILL_OPACITY);
            for tile in &tiles {
                highlight_mesh::add_hex_fill(
                    mesh,
                    tile,
                    fill_radius,
                    fill_color,
                    SurfaceKind::Unlit,
                );
                highlight_mesh::add_hex_ring(mesh, tile, BRUSH_RING_RADII, TEXT_COLOR);
            }
        }
    }
}

/// `ruler` can be one frame behind `map`, so each of its tile ids is checked.
fn add_ruler_preview(mesh: &mut MeshData, map: &Map, ruler: &Ruler) {
    if let Some(start) = ruler.start.filter(|&tile| map.contains_tile(tile)) {
        highlight_mesh::add_hex_ring(mesh, &map[start], RULER_RING_RADII, ACCENT_COLOR);
    }
    let Some(measurement) = &ruler.measurement else { return };
    if !measurement.endpoints.iter().all(|&tile| map.contains_tile(tile)) {
        return;
    }
    if let Some(route) = &measurement.route
        && route.tiles().iter().all(|&tile| map.is_valid_tile_id(tile))
    {
        highlight_mesh::add_path_line(mesh, map, route.tiles(), Rgba::WHITE);
    }

    let [from, to] =
        measurement.endpoints.map(|tile| get_tile_center(&map[tile]) + Vec3::Y * SIGHT_LINE_HEIGHT);
    let half_width = (to - from).cross(Vec3::Y).normalize_or(Vec3::X) * SIGHT_LINE_HALF_WIDTH;
    let color = if measurement.has_line_of_sight { ACCENT_COLOR } else { PANEL_COLOR };
    highlight_mesh::add_line_segment(mesh, [from, to], half_width, color);
    let [_, end] = measurement.endpoints;
    highlight_mesh::add_hex_ring(mesh, &map[end], RULER_RING_RADII, ACCENT_COLOR);
}
