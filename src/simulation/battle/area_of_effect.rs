//! The tiles that an ability covers.

use super::{
    BattleState, Unit,
    delivery::{self, AimTarget},
};
use crate::simulation::{
    content::{Ability, Delivery},
    map::TileId,
};

/// Returns the tiles that `ability` covers when `user` aims it at `target`. The result is not
/// empty if `target` is valid.
pub fn compute_affected_tiles(
    state: &BattleState,
    user: &Unit,
    ability: &Ability,
    target: TileId,
) -> Vec<TileId> {
    let map = state.map();
    let has_line_of_sight = |from: AimTarget, to: TileId| {
        from.to_viewpoint(state).has_line_of_sight(map, AimTarget::Tile(to).to_viewpoint(state))
    };
    match ability.delivery {
        Delivery::Thrust(length) => {
            delivery::trace_thrust_line(state, user, target, length).to_vec()
        }
        Delivery::Cone(length) => {
            let origin = state.hex_of(user);
            let footprint_radius = state.footprint_radius(user);
            map.tiles_within(origin, u32::from(length) + footprint_radius)
                .filter(|&tile| origin.distance(map[tile].hex) > footprint_radius)
                .filter(|&tile| origin.is_in_cone(map[target].hex, map[tile].hex))
                .filter(|&tile| has_line_of_sight(AimTarget::Unit(user), tile))
                .collect()
        }
        _ if ability.radius == 0 => vec![target],
        // Cliffs, walls and floors stop a blast.
        _ => {
            let max_height_difference = state.rules().attacks.melee_reach;
            map.tiles_within(map[target].hex, ability.radius.into())
                .filter(|&tile| map.height_difference(target, tile).abs() <= max_height_difference)
                .filter(|&tile| tile == target || has_line_of_sight(AimTarget::Tile(target), tile))
                .collect()
        }
    }
}
