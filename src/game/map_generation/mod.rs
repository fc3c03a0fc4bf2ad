//! Generates or loads a map off the main thread, and opens it as the [`Board`].

mod board;
mod file_watcher;
mod hot_reload;
mod load_request;
mod loaded_board;
mod loading;

use bevy::prelude::*;

pub use board::{
    ActiveLesson, Board, BoardOrigin, BoardSource, BoardWarnings, PendingDocument, PendingMatch,
    PendingModel, ReopenBoardWithDraft,
};
pub use hot_reload::MapSaved;
pub use load_request::LoadBoard;
pub use loading::{BoardLoadTask, ConfirmPendingLoad, PendingLoad, UnsavedWork, would_lose_edits};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((load_request::plugin, loading::plugin, hot_reload::plugin));
}
