//! The identity of a position within one battle.

use std::hash::{Hash, Hasher};

use twox_hash::XxHash64;

use super::{BattleState, Unit};

/// A hash of all mutable state. It may differ between releases, so it is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(u64);

impl StateHash {
    pub fn from_state(state: &BattleState) -> Self {
        // Without `..`, a new field does not compile until it is hashed or explicitly skipped.
        let BattleState {
            // Constant after the opening.
            scenario: _,
            profiles: _,
            // Hashed through `changed_tiles` and `next_turn_time`. In a view, the queue's order of
            // tied units depends on when they were spotted, which is not part of the position.
            map: _,
            turn_queue: _,
            units,
            delayed_attacks,
            torches,
            deploying,
            fog,
            now,
            turn,
            next_scoring,
            deadline,
            points,
            outcome,
        } = state;
        let mut hasher = XxHash64::default();
        (delayed_attacks, deploying, fog, now, turn).hash(&mut hasher);
        (next_scoring, deadline, points.as_slice(), outcome).hash(&mut hasher);
        for unit in units {
            let Unit {
                id,
                unit_type,
                side,
                tile,
                move_origin,
                health,
                supplies,
                status,
                is_exposed,
            } = *unit;
            // Only the active unit's `move_origin` affects the rules. A view's others can be stale.
            let move_origin = turn.filter(|turn| turn.unit == id).map(|_| move_origin);
            (unit_type.index(), side, tile, move_origin, health).hash(&mut hasher);
            (supplies, status, is_exposed, state.next_turn_time(id)).hash(&mut hasher);
        }
        for torch in torches {
            (torch.tile, torch.radius).hash(&mut hasher);
        }
        for tile in state.changed_tiles() {
            (tile.hex, tile.height, tile.water_depth, tile.thickness).hash(&mut hasher);
            (tile.terrain.index(), tile.ladder()).hash(&mut hasher);
            for (edge, barrier) in tile.blocked_edges() {
                (edge.index(), barrier.index()).hash(&mut hasher);
            }
        }
        Self(hasher.finish())
    }
}
