//! Tracks which ability a click uses, and on which tiles.

use bevy::prelude::*;

use super::hovered_command::{ForecastRefreshSystems, ForecastSystems};
use crate::{
    game::{
        bindings::InputAction,
        input::ActionPressed,
        match_session::{DisplayedView, EventPlayed, Playback, ViewerChanged},
        screens::{GameSystems, ScopedResourceExt},
        selection::{SelectedUnit, TargetableTiles},
    },
    simulation::{
        battle::{AbilitySlot, BattleEvent, CommandError, SideView, Unit, targeting},
        content::TargetFilter,
        map::TileId,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_match_resource::<SelectedAbility>().add_systems(
        Update,
        (
            select_ability.before(ForecastSystems).in_set(GameSystems::BattleUpdate),
            (clear_stale_selection, update_targetable_tiles)
                .chain()
                .before(ForecastRefreshSystems)
                .in_set(GameSystems::BattleSync),
        ),
    );
}

/// The ability that the player has selected. With `None`, a click on an enemy uses
/// [`find_default_attack`].
#[derive(Resource, Default, Deref, PartialEq, Eq)]
pub struct SelectedAbility(pub Option<AbilitySlot>);

impl SelectedAbility {
    /// Whether the ability is ready and targets the ground, so that no click moves the unit.
    pub fn is_ground_targeted(&self, view: &SideView) -> bool {
        self.0.zip(view.active_unit()).is_some_and(|(slot, unit)| {
            targeting::check_ability_ready(view, unit, slot)
                .is_ok_and(|ability| ability.targets == TargetFilter::Ground)
        })
    }
}

/// Returns the first attack of `user` that is valid on `tile`, or else the error of its first attack.
pub fn find_default_attack(
    view: &SideView,
    user: &Unit,
    tile: TileId,
) -> Result<AbilitySlot, CommandError> {
    let is_occupied = view.unit_at(tile).is_some();
    let mut first_error = None;
    for (slot, ability) in view.abilities_of(user) {
        if ability.is_attack() && (is_occupied || ability.targets != TargetFilter::Ground) {
            match targeting::validate_target(view, user, slot, tile) {
                Ok(()) => return Ok(slot),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
    }
    Err(first_error.unwrap_or(CommandError::NoSuchAbility))
}

/// Returns the active unit, if it is the viewer's and has not used its action.
fn find_ready_unit(view: &SideView) -> Option<&Unit> {
    let can_act = view.is_own_turn() && view.turn().is_some_and(|turn| !turn.has_acted);
    view.active_unit().filter(|_| can_act)
}

fn select_ability(
    mut presses: MessageReader<ActionPressed>,
    view: Res<DisplayedView>,
    mut selected_ability: ResMut<SelectedAbility>,
) {
    for &ActionPressed(action) in presses.read() {
        let Some(unit) = find_ready_unit(&view) else { continue };
        let previous_slot = selected_ability.0;
        let mut ready_slots = view
            .abilities_of(unit)
            .map(|(slot, _)| slot)
            .filter(|&slot| targeting::check_ability_ready(&view, unit, slot).is_ok());
        selected_ability.0 = match action {
            // Selecting the same ability again deselects it.
            InputAction::Arm(index) => {
                ready_slots.find(|&slot| slot.0 == index && Some(slot) != previous_slot)
            }
            InputAction::NextAbility => {
                ready_slots.find(|slot| previous_slot.is_none_or(|previous| slot.0 > previous.0))
            }
            _ => continue,
        };
    }
}

fn clear_stale_selection(
    mut played: MessageReader<EventPlayed>,
    mut viewer_changes: MessageReader<ViewerChanged>,
    mut selected_ability: ResMut<SelectedAbility>,
    mut selected_unit: ResMut<SelectedUnit>,
) {
    let ends_selection = |event: &&EventPlayed| {
        matches!(
            event.as_battle_event(),
            Some(
                BattleEvent::TurnBegan { .. }
                    | BattleEvent::Used { .. }
                    | BattleEvent::Ready { .. }
            )
        )
    };
    // `count` consumes every message, so none is left for the next frame.
    let has_selection_ended = played.read().filter(ends_selection).count() > 0;
    let has_viewer_changed = viewer_changes.read().count() > 0;
    if has_selection_ended || has_viewer_changed {
        selected_ability.set_if_neq(SelectedAbility(None));
        selected_unit.set_if_neq(SelectedUnit(None));
    }
}

fn update_targetable_tiles(
    view: Res<DisplayedView>,
    playback: Res<Playback>,
    selected_ability: Res<SelectedAbility>,
    mut targets: ResMut<TargetableTiles>,
) {
    if !(view.is_changed() || playback.is_changed() || selected_ability.is_changed()) {
        return;
    }
    let user = find_ready_unit(&view).filter(|_| playback.is_idle());
    targets.0 = match (user, selected_ability.0) {
        (None, _) => Vec::new(),
        (Some(user), Some(slot)) => targeting::find_valid_targets(&view, user, slot)
            .into_iter()
            .map(|tile| (tile, slot))
            .collect(),
        (Some(user), None) => view
            .enemies_of(user.side)
            .filter_map(|enemy| {
                let slot = find_default_attack(&view, user, enemy.tile).ok()?;
                Some((enemy.tile, slot))
            })
            .collect(),
    };
}
