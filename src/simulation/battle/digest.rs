//! The checksum of a stored battle. To compare states in memory, use `StateHash`.

use std::{fmt, hash::Hasher, num::ParseIntError};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use super::BattleState;
use crate::simulation::map::Side;

/// Identical on every platform and in every release, and serialized as 16 hexadecimal digits.
///
/// Saves store it, so the list and the order of the hashed fields must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct StateDigest(u64);

impl StateDigest {
    pub fn from_state(state: &BattleState) -> Self {
        let mut hasher = XxHash64::default();
        let mut write = |values: &[i32]| {
            for value in values {
                hasher.write(&value.to_le_bytes());
            }
        };
        let encode_side = |side: Side| i32::from(side.0.get());

        let winner = state.outcome().map_or(-1, |outcome| outcome.winner.map_or(0, encode_side));
        write(&[state.now().0, winner]);
        for side in state.sides() {
            write(&[state.points(side).into()]);
        }
        if let Some(turn) = state.turn() {
            write(&[turn.unit.0.into(), turn.has_moved.into(), turn.has_acted.into()]);
        }
        for unit in state.all_units() {
            write(&[
                unit.unit_type.index() as i32,
                encode_side(unit.side),
                unit.tile.index() as i32,
            ]);
            write(&[unit.health.0, unit.supplies.into(), unit.status as i32]);
            write(&[
                unit.is_exposed.into(),
                state.next_turn_time(unit.id).map_or(-1, |time| time.0),
            ]);
        }
        for attack in state.delayed_attacks() {
            write(&[attack.unit.0.into(), attack.target.index() as i32, attack.lands_at.0]);
        }
        for torch in state.torches() {
            write(&[torch.tile.index() as i32, torch.radius.into()]);
        }
        for tile in state.changed_tiles() {
            write(&[tile.hex.col, tile.hex.row, tile.height.0, tile.terrain.index() as i32]);
            write(&[tile.blocked_edges().count() as i32, tile.ladder().is_some().into()]);
        }
        Self(hasher.finish())
    }
}

impl fmt::Display for StateDigest {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl From<StateDigest> for String {
    fn from(digest: StateDigest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for StateDigest {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, ParseIntError> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}
