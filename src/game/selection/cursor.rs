//! Moves [`HoveredTile`] with a keyboard or a gamepad: hex by hex, or from target to target.

use std::f32::consts::FRAC_PI_3;

use bevy::prelude::*;

use super::{HoveredTile, SelectedUnit, TargetableTiles};
use crate::{
    game::{
        bindings::{InputAction, InputDirection},
        camera::CameraRig,
        input::{ActionPressed, BoardClicked, HeldActions, InputDevice, MenuFocus},
        match_session::{DisplayedView, EventPlayed, ViewerChanged},
        screens::{GameSystems, MatchState, Screen},
    },
    simulation::{
        battle::{BattleEvent, SideView},
        content::Health,
        map::{Edge, Hex, Map, TileId},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (move_cursor_to_active_unit, repeat_held_direction, handle_cursor_actions)
            .chain()
            .run_if(not(resource_equals(InputDevice::Mouse)).and_then(in_state(MatchState::Active)))
            .in_set(GameSystems::Picking),
    );
}

const KEY_REPEAT_DELAY_SECONDS: f32 = 0.35;
const KEY_REPEAT_INTERVAL_SECONDS: f32 = 0.09;
/// How far the cursor searches for a tile across hexes that have none.
const MAX_GAP_HEXES: usize = 32;

/// Applies when one of the viewer's turns begins, the viewer changes, or no tile is hovered.
fn move_cursor_to_active_unit(
    mut played: MessageReader<EventPlayed>,
    mut viewer_changes: MessageReader<ViewerChanged>,
    view: Res<DisplayedView>,
    selected_unit: Res<SelectedUnit>,
    hovered: ResMut<HoveredTile>,
) {
    let is_own_turn_start = |event: &&EventPlayed| match event.as_battle_event() {
        Some(&BattleEvent::TurnBegan { unit, .. }) => view.is_own_unit(&view[unit]),
        _ => false,
    };
    // `count` consumes every message, so none is left for the next frame.
    let has_own_turn_begun = played.read().filter(is_own_turn_start).count() > 0;
    let has_viewer_changed = viewer_changes.read().count() > 0;
    if has_own_turn_begun || has_viewer_changed || hovered.tile.is_none() {
        let unit =
            view.active_unit().or(selected_unit.get_unit_or_active(&view)).or(view.units().next());
        hovered.map_unchanged(|hovered| &mut hovered.tile).set_if_neq(unit.map(|unit| unit.tile));
    }
}

fn repeat_held_direction(
    actions: HeldActions,
    menu_focus: MenuFocus,
    time: Res<Time>,
    mut seconds_until_repeat: Local<f32>,
    mut presses: MessageWriter<ActionPressed>,
) {
    let held_action = InputDirection::ALL
        .into_iter()
        .map(InputAction::Cursor)
        .find(|action| actions.pressed(action) && !actions.just_pressed(action));
    let Some(action) = held_action else {
        *seconds_until_repeat = KEY_REPEAT_DELAY_SECONDS;
        return;
    };
    *seconds_until_repeat -= time.delta_secs();
    if *seconds_until_repeat <= 0.0 && !menu_focus.is_active() {
        *seconds_until_repeat = KEY_REPEAT_INTERVAL_SECONDS;
        presses.write(ActionPressed(action));
    }
}

fn handle_cursor_actions(
    mut presses: MessageReader<ActionPressed>,
    view: Res<DisplayedView>,
    targets: Res<TargetableTiles>,
    rig: Res<CameraRig>,
    screen: Res<State<Screen>>,
    mut hovered: ResMut<HoveredTile>,
    mut clicks: MessageWriter<BoardClicked>,
) {
    let map = view.map();
    for &ActionPressed(action) in presses.read() {
        let Some(tile) = hovered.tile else { continue };
        let next_tile = match action {
            // In a replay, these actions seek.
            InputAction::Cursor(_) if **screen == Screen::Replay => continue,
            InputAction::Cursor(direction) => find_next_tile(map, tile, direction, rig.target.yaw),
            InputAction::NextFloor => {
                let floors: Vec<_> = map.tiles_in_hex(map[tile].hex).collect();
                find_next_in_cycle(&floors, tile)
            }
            InputAction::NextTarget => {
                find_next_in_cycle(&list_target_cycle(&view, &targets), tile)
            }
            InputAction::Confirm => {
                clicks.write(BoardClicked);
                continue;
            }
            _ => continue,
        };
        *hovered = HoveredTile { tile: next_tile.or(Some(tile)), hit_point: None };
    }
}

/// Returns the targets with the lowest health first, or the tiles of all units if there are none.
fn list_target_cycle(view: &SideView, targets: &TargetableTiles) -> Vec<TileId> {
    if targets.is_empty() {
        return view.units().map(|unit| unit.tile).collect();
    }
    let mut tiles: Vec<_> = targets.iter().map(|&(tile, _)| tile).collect();
    tiles.sort_by_key(|&tile| view.unit_at(tile).map_or(Health(i32::MAX), |unit| unit.health));
    tiles
}

/// Returns the first of `tiles` if `current` is the last one, or is not among them.
fn find_next_in_cycle(tiles: &[TileId], current: TileId) -> Option<TileId> {
    let next_index = tiles.iter().position(|&tile| tile == current).map_or(0, |index| index + 1);
    tiles.get(next_index).or(tiles.first()).copied()
}

/// Returns the tile nearest in height to `from`, in the next hex in the screen `direction`.
fn find_next_tile(
    map: &Map,
    from: TileId,
    direction: InputDirection,
    camera_yaw: f32,
) -> Option<TileId> {
    // The camera's rotation, in steps of 60 degrees.
    let rotation_steps = (-camera_yaw / FRAC_PI_3).round().rem_euclid(6.0) as usize;
    let column_axis = [0, 2, 1][rotation_steps % 3];
    let get_next_hex = |hex: &Hex| {
        // A row of hexes zigzags. Alternating by column keeps to the same row in both directions.
        let is_odd_column = hex.to_axial().to_cubic_array()[column_axis] & 1 == 1;
        let edge = match (direction, is_odd_column) {
            (InputDirection::Up, _) => Edge::N,
            (InputDirection::Down, _) => Edge::S,
            (InputDirection::Right, true) => Edge::NE,
            (InputDirection::Right, false) => Edge::SE,
            (InputDirection::Left, true) => Edge::NW,
            (InputDirection::Left, false) => Edge::SW,
        };
        Some(hex.neighbor(edge.rotate_clockwise(rotation_steps)))
    };
    std::iter::successors(Some(map[from].hex), get_next_hex).skip(1).take(MAX_GAP_HEXES).find_map(
        |hex| map.tiles_in_hex(hex).min_by_key(|&to| map.height_difference(from, to).abs()),
    )
}
