//! The lifetimes of a board and of a match, as states.
//!
//! Replacing a board or a match is a transition from a state to itself, so `OnEnter` runs and
//! `DespawnOnExit` entities are despawned for each one.

use bevy::{prelude::*, state::state::EnterSchedules};

pub(super) fn plugin(app: &mut App) {
    app.init_state::<BoardState>().init_state::<MatchState>().configure_sets(
        StateTransition,
        EnterSchedules::<MatchState>::default().after(EnterSchedules::<BoardState>::default()),
    );
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BoardState {
    /// The first map is still loading.
    #[default]
    Empty,
    /// `Board`, `BoardOrigin` and `BoardWarnings` exist.
    Open,
}

/// Opening a board always ends the previous match. Its `OnEnter` runs after that of the board.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MatchState {
    #[default]
    Inactive,
    /// `MatchSession` and `DisplayedView` exist.
    Active,
}

/// Initializes resources that return to their defaults with each board or match.
pub trait ScopedResourceExt {
    fn init_board_resource<R: Resource + Default>(&mut self) -> &mut Self;

    /// Also resets `R` for a board without a match.
    fn init_match_resource<R: Resource + Default>(&mut self) -> &mut Self;
}

impl ScopedResourceExt for App {
    fn init_board_resource<R: Resource + Default>(&mut self) -> &mut Self {
        self.init_resource::<R>().add_systems(OnExit(BoardState::Open), reset_resource::<R>)
    }

    fn init_match_resource<R: Resource + Default>(&mut self) -> &mut Self {
        self.init_board_resource::<R>().add_systems(OnExit(MatchState::Active), reset_resource::<R>)
    }
}

/// Runs on exit, so that `OnEnter` systems can fill the resource without an ordering constraint.
fn reset_resource<R: Resource + Default>(mut commands: Commands) {
    commands.insert_resource(R::default());
}
