//! Chooses the command for a click on the hovered tile, and forecasts its result.

use bevy::prelude::*;

use super::{SelectedAbility, find_default_attack};
use crate::{
    game::{
        match_session::{DisplayedView, MatchSystems, Playback},
        screens::{GameSystems, ScopedResourceExt},
        selection::{HoveredTile, SelectedUnit},
    },
    simulation::{
        battle::{
            BattleCommand, BattleEvent, CommandError, DelayedAttack, Forecast, SideView, Threat,
            Unit,
            forecast::{forecast_command, simulate_delayed_attack},
            threat::find_threats_to,
        },
        map::TileId,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_match_resource::<HoveredCommand>();
    app.add_systems(
        Update,
        update_hovered_command
            .before(MatchSystems::Requests)
            .in_set(ForecastSystems)
            .in_set(GameSystems::BattleUpdate),
    );
    app.add_systems(
        Update,
        update_hovered_command
            .run_if(
                resource_exists_and_changed::<DisplayedView>.or_else(resource_changed::<Playback>),
            )
            .in_set(ForecastRefreshSystems)
            .in_set(GameSystems::BattleSync),
    );
}

/// Updates [`HoveredCommand`] for this frame's cursor, before a click reads it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ForecastSystems;

/// Updates [`HoveredCommand`] again, if this frame's playback has changed the view.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ForecastRefreshSystems;

/// `None` unless it is the player's turn and a tile is hovered.
#[derive(Resource, Default, Deref)]
pub struct HoveredCommand(Option<Result<CommandPreview, CommandError>>);

impl HoveredCommand {
    /// Returns `None` if a click would give no command.
    pub fn get_preview(&self) -> Option<&CommandPreview> {
        self.0.as_ref()?.as_ref().ok()
    }
}

pub struct CommandPreview {
    pub command: BattleCommand,
    pub forecast: Forecast,
    /// The delayed attack that the command starts, and its result if no unit moves before it lands.
    pub delayed_attack: Option<(DelayedAttack, Forecast)>,
    /// The enemies that could damage the active unit after the command.
    pub threats: Vec<Threat>,
    /// The tiles in fog that the forecast depends on.
    pub fogged_tiles: Vec<TileId>,
}

impl CommandPreview {
    fn new(view: &SideView, command: BattleCommand) -> Result<Self, CommandError> {
        let forecast = forecast_command(view, command)?;
        let after = &forecast.after;
        let delayed_attack = forecast.events.iter().find_map(|event| match event {
            BattleEvent::Marked(attack) => {
                Some((DelayedAttack::clone(attack), simulate_delayed_attack(after, attack)))
            }
            _ => None,
        });
        let threats = view
            .active_unit()
            .map(|unit| &after[unit.id])
            .filter(|unit| unit.is_on_field())
            .map_or_default(|unit| find_threats_to(after, unit).collect());
        let fogged_tiles = view.find_blind_spots(&forecast);
        Ok(Self { command, forecast, delayed_attack, threats, fogged_tiles })
    }

    /// Returns the forecast of the delayed attack if there is one, or else that of the command.
    pub fn get_final_forecast(&self) -> &Forecast {
        self.delayed_attack.as_ref().map_or(&self.forecast, |(_, forecast)| forecast)
    }
}

fn update_hovered_command(
    view: Res<DisplayedView>,
    playback: Res<Playback>,
    hovered: Res<HoveredTile>,
    selected_unit: Res<SelectedUnit>,
    selected_ability: Res<SelectedAbility>,
    mut hovered_command: ResMut<HoveredCommand>,
) {
    let is_stale = view.is_changed()
        || playback.is_changed()
        || hovered.is_changed()
        || selected_unit.is_changed()
        || selected_ability.is_changed();
    if !is_stale {
        return;
    }
    let tile = hovered.tile.filter(|_| view.is_own_turn() && playback.is_idle());
    hovered_command.0 = tile.and_then(|tile| {
        Some(if view.deploying().is_some() {
            preview_deployment(&view, selected_unit.get_unit_or_active(&view)?, tile)
        } else {
            preview_turn_command(&view, view.active_unit()?, &selected_ability, tile)
        })
    });
}

fn preview_deployment(
    view: &SideView,
    unit: &Unit,
    tile: TileId,
) -> Result<CommandPreview, CommandError> {
    match view.unit_at(tile) {
        Some(_) => Err(CommandError::AlreadyThere),
        None => CommandPreview::new(view, BattleCommand::Deploy { unit: unit.id, to: tile }),
    }
}

fn preview_turn_command(
    view: &SideView,
    unit: &Unit,
    selected_ability: &SelectedAbility,
    tile: TileId,
) -> Result<CommandPreview, CommandError> {
    let preview_ability =
        |slot| CommandPreview::new(view, BattleCommand::Act { slot, target: tile });
    let preview_move = || CommandPreview::new(view, BattleCommand::Move { to: tile });
    let preview_attack = || find_default_attack(view, unit, tile).and_then(preview_ability);
    let other_unit = view.unit_at(tile).filter(|occupant| occupant.id != unit.id);

    match (other_unit, selected_ability.0) {
        (Some(_), Some(slot)) => preview_ability(slot),
        (None, Some(slot)) if selected_ability.is_ground_targeted(view) => preview_ability(slot),
        (None, Some(slot)) => preview_ability(slot).or_else(|_| preview_move()),
        (Some(other), None) if view.is_own_unit(other) => Err(CommandError::NotAnEnemy),
        (Some(_), None) if view.turn().is_some_and(|turn| turn.has_acted) => {
            Err(CommandError::AlreadyActed)
        }
        (Some(_), None) => preview_attack(),
        (None, None) if view.unit_at(tile).is_some() => preview_move(),
        (None, None) => preview_move().or_else(|error| match error {
            // An attack may be able to destroy the obstacle.
            CommandError::Unwalkable(_) | CommandError::PathBlocked { .. } => {
                preview_attack().or(Err(error))
            }
            _ => Err(error),
        }),
    }
}
