//! The tiles on which a click would use an ability. `movement` computes them.

use bevy::prelude::*;

use crate::simulation::{
    battle::{AbilitySlot, SideView, Unit},
    map::TileId,
};

/// Each tile with the ability that a click would use on it. Empty unless the player can act.
#[derive(Resource, Default, Deref)]
pub struct TargetableTiles(pub Vec<(TileId, AbilitySlot)>);

impl TargetableTiles {
    /// Yields each unit that occupies one of the tiles, with the ability for that tile.
    pub fn iter_units<'a>(
        &self,
        view: &'a SideView,
    ) -> impl Iterator<Item = (&'a Unit, AbilitySlot)> {
        view.units().filter_map(|unit| {
            let &(_, slot) = self.iter().find(|&&(tile, _)| view.is_occupying(unit, tile))?;
            Some((unit, slot))
        })
    }
}
