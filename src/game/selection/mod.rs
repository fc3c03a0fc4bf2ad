//! Tracks the hovered tile and the selected unit, and keeps them visible to the camera.

mod camera_focus;
mod cursor;
mod floor_cutaway;
mod occlusion;
mod picking;
mod targetable_tiles;

use bevy::prelude::*;

pub use floor_cutaway::FloorSelection;
pub use picking::{BADGE_OFFSET_POINTS, BADGE_RADIUS_POINTS};
pub use targetable_tiles::TargetableTiles;

use crate::{
    game::{
        match_session::DisplayedView,
        screens::{GameSystems, ScopedResourceExt},
    },
    simulation::{
        battle::{BattleState, Unit, UnitId},
        map::TileId,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_match_resource::<HoveredTile>()
        .init_match_resource::<SelectedUnit>()
        .init_match_resource::<TargetableTiles>();
    app.add_plugins((
        picking::plugin,
        cursor::plugin,
        camera_focus::plugin,
        floor_cutaway::plugin,
        occlusion::plugin,
    ));
    app.add_systems(
        Update,
        clear_removed_hovered_tile
            .run_if(resource_exists_and_changed::<DisplayedView>)
            .after(GameSystems::BattleUpdate)
            .before(GameSystems::BattleSync),
    );
}

/// The tile under the mouse, or under the keyboard and gamepad cursor.
#[derive(Resource, Default)]
pub struct HoveredTile {
    pub tile: Option<TileId>,
    /// The world position at which the mouse ray hits it. Writing it is not detected as a change.
    pub hit_point: Option<Vec3>,
}

/// The unit that the player has clicked to inspect.
#[derive(Resource, Default, PartialEq, Eq)]
pub struct SelectedUnit(pub Option<UnitId>);

impl SelectedUnit {
    /// Returns `None` if the unit has left the field.
    pub fn get_unit<'a>(&self, state: &'a BattleState) -> Option<&'a Unit> {
        self.0.map(|id| &state[id]).filter(|unit| unit.is_on_field())
    }

    /// Falls back to the active unit, and then to the first unit of the side that is deploying.
    pub fn get_unit_or_active<'a>(&self, state: &'a BattleState) -> Option<&'a Unit> {
        self.get_unit(state)
            .or(state.active_unit())
            .or_else(|| state.units_of(state.deploying()?).next())
    }
}

/// An undo or a terrain effect can remove the hovered tile.
fn clear_removed_hovered_tile(view: Res<DisplayedView>, mut hovered: ResMut<HoveredTile>) {
    if hovered.tile.is_some_and(|tile| !view.map().contains_tile(tile)) {
        *hovered = HoveredTile::default();
    }
}
