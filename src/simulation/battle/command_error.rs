//! The reasons for rejecting a command. Their text is in `localization::battle`.

use serde::{Deserialize, Serialize};

use super::Resistance;
use crate::simulation::{
    content::{Cost, Steps},
    nav::MoveError,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CommandError {
    BattleOver,
    NoSuchTile,
    NothingToUndo,
    /// The command revealed an enemy, so undoing it would allow free scouting.
    EnemyRevealed,
    NothingToRewind,
    NoRewindLeft,
    StillDeploying,
    AlreadyDeployed,
    OutsideDeploymentZone,
    AlreadyMoved,
    AlreadyActed,
    AlreadyThere,
    Occupied,
    Unwalkable(MoveError),
    /// `cause` blocks the direct path. `detour_cost` is `None` if the search found no detour.
    PathBlocked {
        cause: MoveError,
        detour_cost: Option<Cost>,
    },
    /// `cost` is `None` if the bounded search found no path.
    TooFar {
        cost: Option<Cost>,
        movement: Cost,
    },
    /// The tile is within the movement budget, but enemies block the path or end the move.
    BlockedByEnemy,
    NoSuchAbility,
    NoTarget,
    NotAnEnemy,
    NotAdjacent,
    OutOfMeleeReach {
        height_difference: Steps,
        limit: Steps,
    },
    WalledOff,
    /// All three values are in hexes.
    OutOfRange {
        distance: u32,
        min_range: u32,
        max_range: u32,
    },
    NoLineOfSight,
    /// The shooter is in an enemy's zone of control.
    Engaged,
    CannotSwap,
    NoSupplies,
    /// The previous use of the ability has not landed yet.
    DelayedAttackPending,
    NotAnAlly,
    NotInLine,
    LineBlockedByUnit,
    BlockedByCeiling,
    AtFullHealth,
    TooLargeToMove,
    Resisted(Resistance),
    /// The tile is in the capture zone or the exit.
    ProtectedTile,
    NotOpenGround,
    HeightLimitReached,
    NothingToBreak,
    NothingToBridge,
    NoRoomToBuild,
    InvalidLadderHeight {
        min_height: Steps,
        max_height: Steps,
    },
}
