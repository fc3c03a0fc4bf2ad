//! Measures the path and the line of sight between two tiles.

use bevy::prelude::*;

use super::{
    EditorState, EditorSystems, stroke_input::StrokeInput, tool_kind::ToolKind,
    tool_settings::ToolSettings,
};
use crate::{
    game::{
        input::BoardClicked,
        runtime::BackgroundTask,
        screens::{GameSystems, ScopedResourceExt},
    },
    simulation::{
        content::Steps,
        map::{Map, TileId},
        nav::{NavGraph, Route, always_open},
        visibility::Viewpoint,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_board_resource::<Ruler>().add_systems(
        Update,
        (spawn_landmark_task, update_ruler).in_set(EditorSystems).in_set(GameSystems::Presentation),
    );
}

/// From this hex count on, a long search needs landmarks to keep up with the pointer.
const MIN_LANDMARK_MAP_HEXES: usize = 128 * 128;

/// The first click sets `start`. The end follows the pointer until a second click pins it.
#[derive(Resource, Default)]
pub(super) struct Ruler {
    pub start: Option<TileId>,
    pinned_end: Option<TileId>,
    pub measurement: Option<RulerMeasurement>,
}

pub(super) struct RulerMeasurement {
    pub endpoints: [TileId; 2],
    pub route: Option<Route>,
    pub hex_distance: u32,
    pub height_difference: Steps,
    pub has_line_of_sight: bool,
}

impl RulerMeasurement {
    fn new(map: &Map, endpoints: [TileId; 2], tool_settings: &ToolSettings) -> Self {
        let [from, to] = endpoints;
        let profile = tool_settings.resolve_unit_type(map.content()).movement_profile;
        let [viewer, target] = endpoints.map(|tile| Viewpoint::new(map, tile, profile.height));
        Self {
            endpoints,
            route: NavGraph::new(map, profile).find_route(from, to, always_open),
            hex_distance: map[from].hex.distance(map[to].hex),
            height_difference: map.height_difference(from, to),
            has_line_of_sight: viewer.has_line_of_sight(map, target),
        }
    }
}

/// The task has no result: it fills a cache that the clone of the map shares with the draft.
fn spawn_landmark_task(
    editor: Res<EditorState>,
    tool_settings: Res<ToolSettings>,
    mut task: Local<BackgroundTask<()>>,
    mut is_stale: Local<bool>,
) {
    task.take_result();
    *is_stale |= editor.is_changed() || tool_settings.is_changed();
    let map = editor.draft.map();
    let needs_landmarks =
        tool_settings.tool == ToolKind::Ruler && map.size().hex_count() >= MIN_LANDMARK_MAP_HEXES;
    if needs_landmarks && *is_stale && !task.is_pending() {
        let profile = tool_settings.resolve_unit_type(map.content()).movement_profile;
        let map = map.clone();
        *task = BackgroundTask::spawn(move || NavGraph::new(&map, profile).precompute_landmarks());
        *is_stale = false;
    }
}

fn update_ruler(
    editor: Res<EditorState>,
    stroke_input: Res<StrokeInput>,
    tool_settings: Res<ToolSettings>,
    mut clicks: MessageReader<BoardClicked>,
    mut ruler: ResMut<Ruler>,
) {
    let map = editor.draft.map();
    let is_active = tool_settings.tool == ToolKind::Ruler;
    let hovered_tile =
        stroke_input.sample.filter(|_| is_active).and_then(|sample| sample.find_tile(map));
    if clicks.read().count() > 0 && is_active {
        if ruler.start.is_some() && ruler.pinned_end.is_none() {
            ruler.pinned_end = hovered_tile;
        } else {
            ruler.start = hovered_tile;
            ruler.pinned_end = None;
        }
    }

    let end = ruler.pinned_end.or(hovered_tile);
    let endpoints = (ruler.start.zip(end).map(<[_; 2]>::from))
        .filter(|endpoints| endpoints.iter().all(|&tile| map.contains_tile(tile)));
    let has_moved =
        endpoints != ruler.measurement.as_ref().map(|measurement| measurement.endpoints);
    let is_edited = editor.is_changed() && !stroke_input.is_painting();
    let is_stale = endpoints.is_some() && (is_edited || tool_settings.is_changed());
    if has_moved || is_stale {
        ruler.measurement =
            endpoints.map(|endpoints| RulerMeasurement::new(map, endpoints, &tool_settings));
    }
}
