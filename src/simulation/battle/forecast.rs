//! Runs the rules on a copy of a state, for previews and for the AI.

use super::{
    AbilitySlot, BattleCommand, BattleEvent, BattleState, CommandError, DelayedAttack, Unit,
    executor::Executor, validation::validate_command,
};
use crate::simulation::map::TileId;

/// A sequence of events, and the state after them.
#[derive(Clone, Debug)]
pub struct Forecast {
    pub events: Vec<BattleEvent>,
    pub after: BattleState,
}

/// Returns the result of `command`, without advancing the timeline past the current turn.
pub fn forecast_command(
    state: &BattleState,
    command: BattleCommand,
) -> Result<Forecast, CommandError> {
    let command = validate_command(state, command)?;
    let mut executor = Executor::new(state.clone());
    executor.execute_command(&command);
    executor.finish_command(&command);
    Ok(executor.into_forecast())
}

/// Returns the result of an ability, with `user` replacing the unit of the same id in `state`.
/// Does not validate `target`.
pub fn simulate_ability(
    state: &BattleState,
    user: &Unit,
    slot: AbilitySlot,
    target: TileId,
) -> Forecast {
    let mut executor = Executor::new(state.with_units(&[*user]));
    executor.use_ability(user.id, slot, target);
    executor.resolve_casualties();
    executor.into_forecast()
}

/// Returns the result of `attack` if no unit moves before it lands.
pub fn simulate_delayed_attack(state: &BattleState, attack: &DelayedAttack) -> Forecast {
    let mut executor = Executor::new(state.clone());
    executor.resolve_delayed_attack(attack);
    executor.into_forecast()
}

/// Extends `forecast` until a side has to act or the battle is over.
pub fn advance_to_next_turn(forecast: Forecast) -> Forecast {
    let mut executor = Executor { events: forecast.events, state: forecast.after };
    executor.advance_to_next_turn();
    executor.into_forecast()
}
