//! Checks whether a command is legal.

use super::{
    AbilitySlot, BattleCommand, BattleState, CommandError, UnitId, deployment, movement, targeting,
};
use crate::simulation::{
    map::{Side, TileId},
    nav::Route,
};

/// A legal command, with the unit and the route that the executor needs.
pub(super) enum ValidatedCommand {
    Deploy { unit: UnitId, to: TileId },
    Ready(Side),
    Move { unit: UnitId, route: Route },
    Act { unit: UnitId, slot: AbilitySlot, target: TileId },
    EndTurn,
}

/// `state` must be the acting side's view, so that an error leaks no hidden information.
pub(super) fn validate_command(
    state: &BattleState,
    command: BattleCommand,
) -> Result<ValidatedCommand, CommandError> {
    if let BattleCommand::Deploy { to: tile, .. }
    | BattleCommand::Move { to: tile }
    | BattleCommand::Act { target: tile, .. } = command
        && !state.map().contains_tile(tile)
    {
        return Err(CommandError::NoSuchTile);
    }
    match state.deploying() {
        Some(side) => validate_deployment_command(state, side, command),
        None => validate_turn_command(state, command),
    }
}

fn validate_deployment_command(
    state: &BattleState,
    side: Side,
    command: BattleCommand,
) -> Result<ValidatedCommand, CommandError> {
    match command {
        BattleCommand::Deploy { unit, to } => {
            deployment::validate_deployment(state, side, unit, to)?;
            Ok(ValidatedCommand::Deploy { unit, to })
        }
        BattleCommand::EndTurn => Ok(ValidatedCommand::Ready(side)),
        BattleCommand::Move { .. } | BattleCommand::Act { .. } => Err(CommandError::StillDeploying),
    }
}

fn validate_turn_command(
    state: &BattleState,
    command: BattleCommand,
) -> Result<ValidatedCommand, CommandError> {
    let turn = state.turn().ok_or(CommandError::BattleOver)?;
    let unit = &state[turn.unit];
    match command {
        BattleCommand::Deploy { .. } => Err(CommandError::AlreadyDeployed),
        BattleCommand::Move { .. } if turn.has_moved => Err(CommandError::AlreadyMoved),
        BattleCommand::Move { to } => {
            let route = movement::find_route(state, unit, to)?;
            Ok(ValidatedCommand::Move { unit: unit.id, route })
        }
        BattleCommand::Act { .. } if turn.has_acted => Err(CommandError::AlreadyActed),
        BattleCommand::Act { slot, target } => {
            targeting::validate_target(state, unit, slot, target)?;
            Ok(ValidatedCommand::Act { unit: unit.id, slot, target })
        }
        BattleCommand::EndTurn => Ok(ValidatedCommand::EndTurn),
    }
}
