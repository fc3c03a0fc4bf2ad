//! The units and tiles that a side can see.

use super::{
    BattleState, Unit,
    delivery::{self, AimTarget, DEFAULT_TARGET_HEIGHT},
};
use crate::simulation::{
    content::Steps,
    map::{Side, TileId},
    visibility::{Flame, LightLevel, Lighting},
};

/// Visibility queries for one side in one state.
pub struct SideVision<'a> {
    state: &'a BattleState,
    side: Side,
    lighting: Lighting<'a>,
}

pub fn sun_light_level(state: &BattleState) -> LightLevel {
    LightLevel::from_time_of_day(state.rules(), state.time_of_day())
}

/// Combines the sun, the placed torches, and the lights that units carry.
pub fn compute_lighting(state: &BattleState) -> Lighting<'_> {
    let carried_flames = state.units().filter_map(|unit| {
        Some(Flame { tile: unit.tile, radius: state.unit_type_of(unit).light_radius? })
    });
    let flames = state.torches().iter().copied().chain(carried_flames).collect();
    Lighting { map: state.map(), sun: sun_light_level(state), flames }
}

pub fn compute_vision(state: &BattleState, side: Side) -> SideVision<'_> {
    SideVision { state, side, lighting: compute_lighting(state) }
}

impl SideVision<'_> {
    /// Under fog, enemies are hidden during deployment, which would otherwise allow scouting.
    pub fn can_see_unit(&self, unit: &Unit) -> bool {
        let state = self.state;
        if unit.side == self.side || unit.is_exposed || !state.has_fog() {
            return true;
        }
        let height = self.get_height(unit);
        let tiles = state.occupied_tiles(unit);
        state.deploying().is_none()
            && state.units_of(self.side).any(|observer| {
                delivery::validate_melee(state, observer, AimTarget::Unit(unit)).is_ok()
                    || tiles.iter().any(|&tile| self.can_unit_see(observer, tile, height))
            })
    }

    pub fn can_see_tile(&self, tile: TileId) -> bool {
        !self.state.has_fog()
            || self.state.units_of(self.side).any(|observer| self.is_in_view_of(observer, tile))
    }

    pub fn is_in_view_of(&self, observer: &Unit, tile: TileId) -> bool {
        self.can_unit_see(observer, tile, DEFAULT_TARGET_HEIGHT)
    }

    /// Returns the union of the units' fields of view, sorted by id, even if fog is disabled.
    pub fn compute_visible_tiles(&self) -> Vec<TileId> {
        let mut tiles = Vec::new();
        for observer in self.state.units_of(self.side) {
            let viewpoint = (observer.tile, self.get_height(observer));
            tiles.extend(self.lighting.compute_visible_tiles(viewpoint, DEFAULT_TARGET_HEIGHT));
        }
        tiles.sort();
        tiles.dedup();
        tiles
    }

    fn can_unit_see(&self, observer: &Unit, tile: TileId, target_height: Steps) -> bool {
        self.lighting.can_see((observer.tile, self.get_height(observer)), (tile, target_height))
    }

    fn get_height(&self, unit: &Unit) -> Steps {
        self.state.unit_type_of(unit).movement_profile.height
    }
}
