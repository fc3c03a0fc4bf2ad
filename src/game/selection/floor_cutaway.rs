//! Hides the upper floors of a building, to show the inside of one floor.
//!
//! In order of precedence, that is the floor that the player has requested, the floor of the active
//! unit, and the floor at whose door the pointer entered, until it leaves the building.

use bevy::prelude::*;

use super::HoveredTile;
use crate::{
    game::{
        bindings::InputAction,
        displayed_map::DisplayedMap,
        hex_mesh::{HiddenFloors, MAX_HIDDEN_FLOORS},
        input::{InputDevice, on_action},
        match_session::DisplayedView,
        screens::{GameSystems, ScopedResourceExt},
    },
    render_data::occlusion::{find_nearby_stories, find_roof_tiles, is_inside_room},
    simulation::{
        map::{Map, TileId},
        nav::{NavConnection, NavGraph},
    },
    tr,
};

pub(super) fn plugin(app: &mut App) {
    let is_next_floor_requested =
        on_action(InputAction::NextFloor).and_then(resource_equals(InputDevice::Mouse));
    app.init_match_resource::<FloorSelection>().add_systems(
        Update,
        (
            find_nearby_floors.run_if(resource_exists_and_changed::<DisplayedView>),
            select_next_floor.run_if(is_next_floor_requested),
            update_hidden_floors,
        )
            .chain()
            .in_set(GameSystems::BattleSync),
    );
}

/// Each floor is represented by one of its tiles.
#[derive(Resource, Default)]
pub struct FloorSelection {
    active_unit_tile: Option<TileId>,
    /// The floors of a building near the active unit, lowest first.
    nearby_floors: Vec<TileId>,
    /// An index into `nearby_floors`, or its length for the roof.
    requested_index: Option<usize>,
    displayed_floor: Option<TileId>,
}

impl FloorSelection {
    /// Names the displayed floor. Returns `None` if no building is near the active unit.
    pub fn format_label(&self, map: &Map) -> Option<String> {
        let floor_count = self.nearby_floors.len();
        if floor_count == 0 {
            return None;
        }
        Some(match self.find_displayed_index(map) {
            Some(index) => tr!("selection-floor", number = index + 1, count = floor_count),
            None => tr!("selection-roof"),
        })
    }

    /// Returns the index in `nearby_floors` that is level with `displayed_floor`.
    fn find_displayed_index(&self, map: &Map) -> Option<usize> {
        let displayed_floor = self.displayed_floor.filter(|&tile| map.is_valid_tile_id(tile))?;
        self.nearby_floors.iter().position(|&floor| {
            map.is_valid_tile_id(floor)
                && map.height_difference(floor, displayed_floor).0.abs() <= 1
        })
    }

    fn choose_floor(
        &self,
        map: &Map,
        hovered_tile: Option<TileId>,
        device: &InputDevice,
    ) -> Option<TileId> {
        let is_indoors = |&tile: &TileId| map.contains_tile(tile) && is_inside_room(map, tile);
        let hovered_tile = hovered_tile.filter(|&tile| map.contains_tile(tile));
        // The keyboard and gamepad cursor must always be visible.
        if *device != InputDevice::Mouse {
            return hovered_tile.filter(is_indoors);
        }
        if let Some(index) = self.requested_index {
            return self.nearby_floors.get(index).copied().filter(is_indoors);
        }
        let is_over_building =
            hovered_tile.is_some_and(|tile| map.tiles_in_hex(map[tile].hex).count() > 1);
        let previous_floor = self.displayed_floor.filter(|_| is_over_building);
        [self.active_unit_tile, previous_floor, hovered_tile]
            .into_iter()
            .flatten()
            .find(is_indoors)
            .or_else(|| find_adjacent_room(map, hovered_tile.filter(|_| !is_over_building)?))
    }
}

/// Returns an indoor tile that is one step from `tile`, without using a ladder.
fn find_adjacent_room(map: &Map, tile: TileId) -> Option<TileId> {
    NavGraph::for_standard_unit(map)
        .moves_from(tile)
        .filter(|step| step.via != NavConnection::Ladder)
        .map(|step| step.to)
        .find(|&to| is_inside_room(map, to))
}

fn find_nearby_floors(view: Res<DisplayedView>, mut selection: ResMut<FloorSelection>) {
    let active_unit_tile = view.active_unit().map(|unit| unit.tile);
    if active_unit_tile != selection.active_unit_tile {
        let nearby_floors =
            active_unit_tile.map_or_default(|tile| find_nearby_stories(view.map(), tile));
        *selection = FloorSelection { active_unit_tile, nearby_floors, ..default() };
    }
}

/// Cycles upwards through the floors, and then the roof.
fn select_next_floor(view: Res<DisplayedView>, mut selection: ResMut<FloorSelection>) {
    let next_index = selection.find_displayed_index(view.map()).map_or(0, |index| index + 1);
    selection.requested_index = Some(next_index);
}

fn update_hidden_floors(
    map: Res<DisplayedMap>,
    view: Res<DisplayedView>,
    hovered: Res<HoveredTile>,
    device: Res<InputDevice>,
    mut selection: ResMut<FloorSelection>,
    mut hidden_floors: ResMut<HiddenFloors>,
) {
    selection.displayed_floor = selection.choose_floor(&map, hovered.tile, &device);
    let mut tiles: Vec<_> = (selection.displayed_floor.into_iter())
        .flat_map(|floor| find_roof_tiles(&map, floor))
        .filter(|&tile| view.unit_at(tile).is_none())
        .take(MAX_HIDDEN_FLOORS)
        .collect();
    tiles.sort();
    hidden_floors.set_if_neq(HiddenFloors(tiles));
}
