//! The map editor: edits a draft, and keeps the board in sync with it.

mod draft;
mod lint_task;
mod panels;
mod previews;
mod recovery;
mod ruler;
mod save;
mod stroke_input;
mod test_play;
mod tool_kind;
mod tool_settings;

use bevy::prelude::*;
pub use draft::EditorState;

use crate::{
    game::{
        map_generation::PendingMatch,
        screens::{LoadSystems, Screen},
    },
    import::MapOrigin,
    simulation::map::MapSize,
};

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        PreUpdate,
        (
            DraftSystems::Open.run_if(resource_exists::<PendingMatch>),
            DraftSystems::Opened
                .run_if(resource_exists::<PendingMatch>.and_then(resource_exists::<EditorState>)),
            DraftSystems::Reopen,
        )
            .chain()
            .in_set(LoadSystems::PrepareBoard),
    );
    app.configure_sets(
        Update,
        EditorSystems.run_if(in_state(Screen::Editor).and_then(resource_exists::<EditorState>)),
    );
    app.add_plugins((
        draft::plugin,
        test_play::plugin,
        tool_settings::plugin,
        stroke_input::plugin,
        ruler::plugin,
        previews::plugin,
        save::plugin,
        recovery::plugin,
        lint_task::plugin,
        panels::plugin,
    ));
}

/// The column count is odd, so that every hex has an east-west mirror image.
const DEFAULT_MAP_SIZE: MapSize = MapSize::new_unchecked(23, 17);
pub const DEFAULT_BLANK_MAP: MapOrigin = MapOrigin::Blank(DEFAULT_MAP_SIZE);

/// Runs in `Update` while the draft is being edited, and so not during a test battle.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct EditorSystems;

/// Parts of `LoadSystems::PrepareBoard`. `State<Screen>` is still that of the previous frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum DraftSystems {
    /// Inserts or removes [`EditorState`] for a board that has just been loaded.
    Open,
    /// Runs if `Open` has inserted a new [`EditorState`].
    Opened,
    /// Reopens the board from the current draft.
    Reopen,
}

/// A run condition for [`DraftSystems::Reopen`]. A board that has opened in this frame takes
/// precedence, as the request was made for the previous one.
fn can_reopen_draft(
    editor: Option<Res<EditorState>>,
    pending_match: Option<Res<PendingMatch>>,
) -> bool {
    editor.is_some() && pending_match.is_none()
}
