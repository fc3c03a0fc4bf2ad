//! The order of systems within a frame.

use bevy::prelude::*;

use super::lifecycle::{BoardState, MatchState};

pub(super) fn plugin(app: &mut App) {
    use GameSystems::*;

    app.configure_sets(
        PreUpdate,
        (LoadSystems::OpenBoard, LoadSystems::PrepareBoard, LoadSystems::StartMatch).chain(),
    );
    app.configure_sets(
        Update,
        (Input, Camera, Picking, BattleUpdate, BattleSync, Presentation).chain(),
    )
    .configure_sets(Update, (Camera, Picking, Presentation).run_if(in_state(BoardState::Open)))
    .configure_sets(Update, (BattleUpdate, BattleSync).run_if(in_state(MatchState::Active)));
}

/// In `PreUpdate`, so that the state transitions that they request apply in the same frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LoadSystems {
    /// Loads start and finish, and the board's resources are replaced.
    OpenBoard,
    /// A screen adjusts the new board before any `OnEnter` system reads it.
    PrepareBoard,
    StartMatch,
}

/// In `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameSystems {
    /// Devices are read, and turned into actions and clicks.
    Input,
    Camera,
    /// Finds the tile under the cursor.
    Picking,
    /// Requests go to the host, and its updates are played. Runs only during a match.
    BattleUpdate,
    /// Refreshes what was derived from the view. An undo can remove a tile, so no `TileId` from
    /// before `BattleUpdate` is valid until this has run. Runs only during a match.
    BattleSync,
    Presentation,
}
