//! Battle errors and unit names.

use super::{Localize, skirmish::format_move_error};
use crate::{
    simulation::{
        battle::{BattleSetupError, CommandError, Resistance},
        content::{Content, UnitCustomization, UnitType},
    },
    tr,
};

/// Returns a name such as "archer", "veteran archer" or "archer Eda (wounded)".
pub fn format_unit_name(unit_type: &UnitType, customization: &UnitCustomization) -> String {
    let mut name = unit_type.localize();
    if let Some(label) = &customization.label {
        name = tr!("battle-unit-labeled", kind = name, label = label.as_str());
    }
    if customization.is_veteran {
        name = tr!("battle-unit-veteran", name = name);
    }
    if customization.is_wounded {
        name = tr!("battle-unit-wounded", name = name);
    }
    name
}

/// Returns the message for `error`, without a final period. `content` has the terrain and barrier
/// names.
pub fn format_command_error(error: CommandError, content: &Content) -> String {
    match error {
        CommandError::BattleOver => tr!("battle-error-battle-over"),
        CommandError::NoSuchTile => tr!("battle-error-no-such-tile"),
        CommandError::NothingToUndo => tr!("battle-error-nothing-to-undo"),
        CommandError::EnemyRevealed => tr!("battle-error-enemy-revealed"),
        CommandError::NothingToRewind => tr!("battle-error-nothing-to-rewind"),
        CommandError::NoRewindLeft => tr!("battle-error-no-rewind-left"),
        CommandError::StillDeploying => tr!("battle-error-still-deploying"),
        CommandError::AlreadyDeployed => tr!("battle-error-already-deployed"),
        CommandError::OutsideDeploymentZone => tr!("battle-error-outside-deployment-zone"),
        CommandError::AlreadyMoved => tr!("battle-error-already-moved"),
        CommandError::AlreadyActed => tr!("battle-error-already-acted"),
        CommandError::AlreadyThere => tr!("battle-error-already-there"),
        CommandError::Occupied => tr!("battle-error-occupied"),
        CommandError::BlockedByEnemy => tr!("battle-error-blocked-by-enemy"),
        CommandError::NoSuchAbility => tr!("battle-error-no-such-ability"),
        CommandError::NoTarget => tr!("battle-error-no-target"),
        CommandError::NotAnEnemy => tr!("battle-error-not-an-enemy"),
        CommandError::NotAdjacent => tr!("battle-error-not-adjacent"),
        CommandError::WalledOff => tr!("battle-error-walled-off"),
        CommandError::NoLineOfSight => tr!("battle-error-no-line-of-sight"),
        CommandError::Engaged => tr!("battle-error-engaged"),
        CommandError::CannotSwap => tr!("battle-error-cannot-swap"),
        CommandError::NoSupplies => tr!("battle-error-no-supplies"),
        CommandError::DelayedAttackPending => tr!("battle-error-delayed-attack-pending"),
        CommandError::NotAnAlly => tr!("battle-error-not-an-ally"),
        CommandError::NotInLine => tr!("battle-error-not-in-line"),
        CommandError::LineBlockedByUnit => tr!("battle-error-line-blocked-by-unit"),
        CommandError::BlockedByCeiling => tr!("battle-error-blocked-by-ceiling"),
        CommandError::AtFullHealth => tr!("battle-error-at-full-health"),
        CommandError::TooLargeToMove => tr!("battle-error-too-large-to-move"),
        CommandError::Resisted(cause) => cause.localize(),
        CommandError::ProtectedTile => tr!("battle-error-protected-tile"),
        CommandError::NotOpenGround => tr!("battle-error-not-open-ground"),
        CommandError::HeightLimitReached => tr!("battle-error-height-limit-reached"),
        CommandError::NothingToBreak => tr!("battle-error-nothing-to-break"),
        CommandError::NothingToBridge => tr!("battle-error-nothing-to-bridge"),
        CommandError::NoRoomToBuild => tr!("battle-error-no-room-to-build"),
        CommandError::Unwalkable(cause)
        | CommandError::PathBlocked { cause, detour_cost: None } => {
            format_move_error(cause, content)
        }
        CommandError::PathBlocked { cause, detour_cost: Some(cost) } => {
            tr!(
                "battle-error-path-blocked",
                cause = format_move_error(cause, content),
                cost = cost.0
            )
        }
        CommandError::TooFar { cost: Some(cost), movement } => {
            tr!("battle-error-too-far", cost = cost.0, movement = movement.0)
        }
        CommandError::TooFar { cost: None, .. } => tr!("battle-error-no-path"),
        CommandError::OutOfMeleeReach { height_difference, limit } => {
            tr!(
                "battle-error-out-of-melee-reach",
                difference = height_difference.0,
                limit = limit.0
            )
        }
        CommandError::OutOfRange { distance, min_range, max_range } if min_range == max_range => {
            tr!("battle-error-out-of-exact-range", distance = distance, range = min_range)
        }
        CommandError::OutOfRange { distance, min_range, max_range } => {
            tr!("battle-error-out-of-range", distance = distance, min = min_range, max = max_range)
        }
        CommandError::InvalidLadderHeight { min_height, max_height } => {
            tr!("battle-error-invalid-ladder-height", min = min_height.0, max = max_height.0)
        }
    }
}

impl Localize for Resistance {
    fn localize(&self) -> String {
        match *self {
            Self::TooHeavy => tr!("battle-error-too-heavy"),
            Self::TooHigh { limit } => tr!("battle-error-too-high", limit = limit.0),
        }
    }
}

impl Localize for BattleSetupError {
    fn localize(&self) -> String {
        match *self {
            Self::TooFewSides => tr!("battle-setup-too-few-sides"),
            Self::TooFewStarts(count) => tr!("battle-setup-too-few-starts", count = count),
            Self::NoRoom(shortfall) => tr!(
                "battle-setup-no-room",
                deployed = shortfall.deployed_count,
                total = shortfall.squad_size,
                side = shortfall.side.0.get(),
            ),
            Self::InvalidUnit { side, index } => {
                tr!("battle-setup-invalid-unit", number = index + 1, side = side.0.get())
            }
        }
    }
}
